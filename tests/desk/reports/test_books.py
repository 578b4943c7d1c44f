import shutil
from dataclasses import replace
from datetime import date
from types import SimpleNamespace

import pytest

from rummyclub.cli import main
from rummyclub.desk.admin import tariff
from rummyclub.desk.billing import charges, drawer, receipts
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.discipline import fines
from rummyclub.desk.members import merging
from rummyclub.desk.mending import undo
from rummyclub.desk.reports.books_export import export_to_tally
from rummyclub.desk.reports.books_names import name_ledgers
from rummyclub.errors import BadInput
from rummyclub.money.accounts import CASH, AccountKind, Method
from rummyclub.money.chart import HEADS
from rummyclub.money.prices import ChargeItem
from tests.club import Club
from tests.desk.reports.accountant import Tally, debits, paise, table
from tests.desk.reports.printed import csv_rows
from tests.releases.figures import RELEASES

EVER = date(2000, 1, 1), date(2100, 1, 1)


def exported(club, folder, first=None, last=None):
    export_to_tally(club.desk, first, last, str(folder))
    return folder


def closing(club, *days):
    rows = table(csv_rows(club, "trial-balance", *days), "Account", "Group")
    return debits(rows, "Closing debit", "Closing credit")


def test_the_chart_places_every_kind_of_account():
    assert set(HEADS) == set(AccountKind)


@pytest.mark.on_both
def test_exports_one_after_another_add_up_whatever_is_undone_renamed_or_merged(club, tmp_path):
    do, asha = club.desk.do, club["Asha"]
    club.deal(club.open(["Hema", "Imran", "Jaya"]))
    do(drawer.add_float, 500_00)
    do(fines.fine, asha, "G1")
    receipt = do(receipts.take_payment, asha, 60_00, Method.CASH).id
    do(fines.fine, club["Bharat"], "G1")
    early = exported(club, tmp_path / "early")
    do(undo.undo, club.desk.latest())
    do(fines.fine, club["Chitra"], "G1")
    march = exported(club, tmp_path / "march", None, date(2026, 3, 31))
    club.days_later(20)
    do(people.save_person, replace(club.desk.ask(people.person, asha), name="Usha", member_no="9"))
    club.desk.because("Wrong member").do(receipts.void_receipt, receipt)
    club.desk.because("One person").do(merging.merge_people, club["Chitra"], club["Dinesh"])
    april = exported(club, tmp_path / "april", date(2026, 4, 1))

    tally = Tally(early, march, april)
    expected = {
        "Cash": 500_00,
        "Bank": -500_00,
        "Asha (0001)": 100_00,
        "Dinesh (0004)": 100_00,
        "Fines": -200_00,
    }
    assert tally.debits() == expected == closing(club, date(2026, 4, 1), date(2026, 4, 30))
    assert debits(table(csv_rows(club, "journal", *EVER), "Day", "Voucher")) == expected
    assert tally.vouchers == Tally(exported(club, tmp_path / "all")).vouchers
    assert [(day, kind) for day, kind, lines in tally.vouchers.values() if "Cash" in lines] == [
        ("20260314", "Contra"),
        ("20260314", "Receipt"),
        ("20260403", "Payment"),
    ]
    assert (tally.group("Cash"), tally.group("Asha (0001)")) == ("Cash-in-Hand", "Sundry Debtors")


def test_names_stay_apart_and_stay_text_and_ids_are_the_clubs_own(club, tmp_path):
    awkward = [("A-Rao", "L-1x"), ("a rao (l", "1x)"), ("ARAO", "L1-X-"), ("आशा & <Co>", "7")]
    for name, number in awkward:
        person = club.desk.do(people.save_person, people.Person(name, number)).id
        club.desk.do(fines.fine, person, "G1")
    club.desk.because("Tea\x04 & {more}").do(drawer.add_float, 5)
    for taken in ("fi-nes", "a rao (l1x)", "Profit & Loss A/c"):
        with pytest.raises(BadInput, match="name of its own"):
            club.desk.do(name_ledgers, "", {CASH.key: taken})
    club.desk.do(name_ledgers, "R & C", {CASH.key: " Card room cash "})
    tally = Tally(exported(club, tmp_path / "out"))
    assert tally.company == "R & C"
    assert tally.debits()["Card room cash"] == 5
    assert tally.debits()["आशा & <Co> (7)"] == 100_00
    assert list(tally.debits().values()).count(100_00) == len(awkward)

    twins = [Club(tmp_path / f"{name}.sqlite") for name in "ab"]
    for at, twin in enumerate(twins):
        with twin.desk:
            twin.desk.do(drawer.add_float, 5)
            exported(twin, tmp_path / str(at))
    assert len(Tally(tmp_path / "0", tmp_path / "1").vouchers) == len(twins)


def test_an_item_taken_off_the_list_by_an_undo_keeps_a_ledger(club, tmp_path):
    item = club.desk.do(tariff.save_item, ChargeItem(0, "Tea", 20_00)).id
    added = club.desk.latest()
    club.desk.do(charges.post_charge, club["Asha"], item)
    club.desk.do(undo.undo, club.desk.latest())
    club.desk.do(undo.undo, added)
    tally = Tally(exported(club, tmp_path / "out"))
    assert (tally.group("Other charges #1"), tally.debits()) == ("Direct Incomes", {})


@pytest.mark.parametrize("stored", ["1.0.0", "1.1.0", "1.0.0-four-days/club"])
def test_a_released_club_exports_with_the_cash_books_cash(stored, tmp_path):
    file = shutil.copy(RELEASES / f"{stored}.sqlite", tmp_path)
    assert main(["--db", file, "tally", "--out", str(tmp_path / "new" / "out")]) == 0
    tally = Tally(tmp_path / "new" / "out")
    with Desk(file, COMMAND_LINE) as desk:
        club = SimpleNamespace(desk=desk)
        (cash,) = (row[1] for row in csv_rows(club, "cash-book", *EVER) if "Cash at the end" in row)
        assert tally.debits().get("Cash", 0) == paise(cash)
        assert tally.debits() == closing(club, *EVER) != {}


def test_a_refused_export_writes_neither_file(club, location, tmp_path, capsys):
    out = tmp_path / "out"
    out.mkdir()
    shutil.copy(RELEASES / "1.0.0.sqlite", out / "vouchers.xml")
    for words, cause in (
        (["--out", out], "is a database"),
        (["--out", location], "not a folder"),
        (["--out", f"{location}-journal"], "keeps its log"),
        (["--out", out, "--from", "2026-03-02", "--to", "2026-03-01"], "cannot begin"),
    ):
        assert main(["--db", str(location), "tally", *map(str, words)]) == 2
        assert cause in capsys.readouterr().err
    assert [file.name for file in out.iterdir()] == ["vouchers.xml"]
