import re
from dataclasses import fields, replace
from pathlib import Path

import pytest

from rummyclub import limits
from rummyclub.desk.admin import setup
from rummyclub.desk.billing import drawer, receipts
from rummyclub.desk.core import lookups, people
from rummyclub.desk.core.people import Person
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.discipline import cases, fines, orders, proceedings
from rummyclub.desk.floor import door, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.members import merging, roster
from rummyclub.desk.mending import undo
from rummyclub.desk.play import deals, kitty
from rummyclub.desk.play.sheets import Evidence
from rummyclub.desk.records.verify import verify_at
from rummyclub.desk.reports.catalogue import build_report
from rummyclub.desk.reports.output import rendered
from rummyclub.desk.reports.scope import Order
from rummyclub.errors import BadInput
from rummyclub.exchange.roster import read_roster, write_roster
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer
from rummyclub.rules.procedure import Decision
from rummyclub.store import tables
from rummyclub.store.bounds import BOUNDS

pytestmark = pytest.mark.on_both
PAGE = (Path(__file__).parents[3] / "docs" / "limits.md").read_text("utf-8")


def test_every_stored_column_has_a_limit_or_is_declared_to_be_the_apps_own():
    for name, table in tables.metadata.tables.items():
        plain = {one.name for one in table.c if not (one.primary_key or one.foreign_keys)}
        declared = set(BOUNDS.get(name, ()))
        assert plain <= declared <= set(table.c.keys()), f"See {name} in store/bounds.py"
    assert set(BOUNDS["setting"]["value"]) == {field.name for field in fields(Settings)}
    assert set(BOUNDS["entry"]["evidence"]) == {field.name for field in fields(Evidence)}


def test_the_manual_states_every_limit():
    for limit in vars(limits).values():
        if isinstance(limit, limits.Limit):
            row = rf"^\| {re.escape(limit.field)}[^|]* \| {limit.written(limit.most)} \|$"
            assert re.search(row, PAGE, re.MULTILINE), limit


def save_settings(club, **changes):
    club.desk.do(setup.save_settings, replace(club.desk.ask(lookups.settings), **changes))


def add_person(club, **details):
    return club.desk.do(people.save_person, replace(Person("Zoya", "Z1"), **details)).id


def deal_with_hand(club, cards):
    line = replace(
        club.line(Asha="W", Bharat=9, Chitra=9), evidence={1: Evidence("W", cards=cards)}
    )
    club.desk.do(deals.record_deal, 1, line)


TEXTS = [
    ("name", 200, lambda c, text: add_person(c, name=text)),
    ("name", 200, lambda c, text: c.desk.do(door.check_in, Arrival(guest_name=text, host=1))),
    ("member number", 50, lambda c, text: add_person(c, member_no=text)),
    ("mobile number", 30, lambda c, text: add_person(c, member_no="Z2", mobile=text)),
    ("email address", 254, lambda c, text: add_person(c, member_no="Z3", email=text)),
    ("category", 100, lambda c, text: add_person(c, member_no="Z4", category=text)),
    ("club's name", 200, lambda c, text: save_settings(c, name=text)),
    ("club's address", 500, lambda c, text: save_settings(c, address=text)),
    ("table's name", 60, lambda c, text: c.desk.do(setup.set_tables, ["One", text])),
    ("reservation", 200, lambda c, text: c.desk.do(sittings.reserve_table, 2, text)),
    ("reason", 1000, lambda c, text: c.desk.because(text).do(drawer.add_float, 100)),
    ("reference", 100, lambda c, text: c.desk.do(receipts.take_payment, 1, 100, "upi", text)),
    ("complaint", 10_000, lambda c, text: c.desk.do(cases.complain, 1, "G3", text)),
    (
        "reply or decision",
        10_000,
        lambda c, text: c.desk.because("Admitted").do(proceedings.record_reply, 1, text),
    ),
    ("evidence", 500, deal_with_hand),
]


def test_each_text_is_taken_at_its_limit_and_refused_one_beyond(club):
    club.open(3)
    for field, most, give in TEXTS:
        before = club.desk.latest()
        sentence = f"{field} has {most + 1:,} characters, and the limit is {most:,}"
        with pytest.raises(BadInput, match=sentence):
            give(club, "क" * (most + 1))
        assert club.desk.latest() == before
        give(club, "क" * most)
        assert club.desk.latest() == before + 1
    with pytest.raises(BadInput, match="entry has 501 characters"):
        club.deal(1, Asha="W", Bharat="9" * 501, Chitra=9)
    with pytest.raises(BadInput, match="cannot be stored"):
        save_settings(club, address="half \ud83d")


AMOUNTS = [
    lambda c, paise: c.desk.do(receipts.take_payment, 1, paise, "cash"),
    lambda c, paise: c.desk.because("Why").do(drawer.add_float, paise),
    lambda c, paise: c.desk.do(kitty.buy_counters, 1, (1,), paise),
    lambda c, paise: c.desk.do(kitty.count_kitty, 1, paise),
    lambda c, paise: c.desk.do(kitty.count_kitty, 1, 0, paise),
    lambda c, paise: c.desk.because("Admitted").do(
        orders.decide_case, 1, Decision("fine", "Proved", paise)
    ),
    lambda c, paise: c.desk.do(sittings.close_table, 1, results={1: paise, 2: -paise, 3: 0}),
    lambda c, paise: save_settings(c, card_fee=paise),
    lambda c, paise: save_settings(c, stake_ceiling=paise),
]


def test_no_amount_overflows(club):
    club.open(3, own_score=True)
    club.desk.do(cases.complain, 1, "G3", "Noise")
    before = club.desk.latest()
    for give in AMOUNTS:
        for paise in (100_00_00_000_01, 2**63, 10**400):
            with pytest.raises(BadInput, match="and the limit is"):
                give(club, paise)
    assert club.desk.latest() == before


def test_a_balance_cannot_be_run_up_past_the_limit(club):
    most = Transfer(accounts.member(1), accounts.OPENING, 10**15, "opening")

    def post(work, *transfers):
        for one in transfers:
            work.write.post([one])

    club.desk.rehearse(post, most, most.reversed(), most)
    with pytest.raises(BadInput, match="would put in the books"):
        club.desk.rehearse(post, most, most._replace(paise=1))


def test_a_pasted_page_can_be_searched_for(club):
    assert club.desk.ask(people.search, "word " * 20_000 + "\ud83d") == []


def test_a_roster_past_a_limit_is_refused_by_its_row(club, tmp_path):
    file = tmp_path / "members.csv"
    file.write_text(f"Member No,Name\n71,Zoya\n72,{'x' * 7500}\n")
    with pytest.raises(
        BadInput, match="Row 3: The name has 7,500 characters, and the limit is 200"
    ):
        club.desk.do(roster.import_roster, read_roster(file))


def test_what_was_stored_before_the_limits_stays_usable(club, tmp_path, monkeypatch):
    desk, long = club.desk, "Abc " * 1874 + "Last"
    with monkeypatch.context() as before_limits:
        before_limits.setattr(limits.Limit, "fault", lambda *_: "")
        club.ids[long] = old = add_person(club, name=long, category="c" * 400)
        save_settings(club, address="a" * 600, card_fee=20_00_000_00)
        receipt = desk.do(receipts.take_payment, old, 500, "upi", "r" * 400).id
        desk.do(sittings.reserve_table, 4, "v" * 400)

    desk.do(sittings.reserve_table, 4, "")
    desk.do(undo.undo, desk.latest())
    save_settings(club, name="Renamed")
    desk.because("Wrong member").do(receipts.void_receipt, receipt)
    sitting = club.open([long, "Asha", "Bharat"])
    club.deal(sitting)
    desk.do(fines.fine, old, "G1")
    desk.do(sittings.close_table, sitting)
    desk.do(people.save_person, replace(desk.ask(people.person, old), mobile="9000000012"))
    for report in ("table-settlement", "member-statements"):
        assert rendered(desk.ask(build_report, Order(report)), ".pdf").startswith(b"%PDF")
    file = tmp_path / "members.xlsx"
    file.write_bytes(write_roster(desk.ask(roster.roster_rows), ".xlsx"))
    assert "0 changed" in desk.do(roster.import_roster, read_roster(file)).summary
    with pytest.raises(BadInput, match="7,501 characters"):
        desk.do(people.save_person, replace(desk.ask(people.person, old), name=long + "x"))

    desk.do(merging.merge_people, club["Ravi"], old)
    desk.do(people.save_person, replace(desk.ask(people.person, old), name="Zoya"))
    desk.do(merging.merge_people, old, club["Om"])
    assert desk.ask(people.person, club["Om"]).category == "c" * 400
    assert not verify_at(club.location).problems
