"""A figure means the same in whichever script its digits were typed."""

from datetime import date

import argon2
import pytest

from rummyclub.desk.admin import credentials, rule_book
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.members import roster
from rummyclub.desk.records import audit
from rummyclub.errors import Refusal
from rummyclub.exchange.fields import parse_date
from rummyclub.exchange.roster import Roster, read_roster
from rummyclub.exchange.roster_rows import RosterRow
from rummyclub.exchange.sheet import read_sheet
from rummyclub.money.amounts import parse_amount
from rummyclub.money.gst import checked_gstin
from rummyclub.money.prices import typed_rate
from rummyclub.rules.cards import parse_card
from rummyclub.store import tables
from rummyclub.text.messages import msg
from tests.accounts import quick_hashes  # noqa: F401

ZEROS = "०০੦૦୦௦౦೦൦"


@pytest.mark.parametrize("zero", ZEROS)
def test_amounts_rates_cards_and_files(zero, tmp_path):
    def typed(text):
        return text.translate({ord("0") + n: ord(zero) + n for n in range(10)})

    assert parse_amount(typed("1,234.50")) == 1234_50
    assert typed_rate(typed("2.5")) == 250
    assert checked_gstin(typed("27AAPFU0939F1ZV")) == "27AAPFU0939F1ZV"
    assert parse_card(typed("10H")) == parse_card("10H")
    assert parse_date(typed("02/01/2021")) == date(2021, 1, 2)
    file = tmp_path / "typed.csv"
    file.write_text(typed("Deal,Asha,Bharat\n1,W,WR 41"), "utf-8")
    assert [(row.deal, *row.cells) for row in read_sheet(file).rows] == [("1", "W", "WR 41")]
    file.write_text(typed("Member No,Name,Mobile,Dues\n012,आशा 2,9876543210,50 Cr"), "utf-8")
    assert read_roster(file).members == (
        RosterRow(2, "012", typed("आशा 2"), "9876543210", opening_paise=-50_00),
    )


def test_a_deal(club):
    sitting = club.open(3)
    club.deal(sitting, Asha="W", Bharat="३४", Chitra="૯ said ૬")
    assert club.points(sitting) == {"Asha": 52, "Bharat": -34, "Chitra": -18}


def test_searches(club):
    for typed in ("०००७", "૭", "णओईअ०००००००७"):
        assert [one.name for one in club.desk.ask(people.search, typed)][:1] == ["Hema"]
    assert [one.number for one in rule_book.clauses(Settings()) if one.matches("G१४")] == ["G14"]
    club.open(3, table=2)
    assert club.desk.ask(audit.trail, "Table २ Chitra") == club.desk.ask(
        audit.trail, "Table 2 Chitra"
    )
    assert club.desk.ask(audit.trail, "Table २").entries


@pytest.mark.usefixtures("quick_hashes")
def test_a_pin_matches_in_any_script_and_as_an_earlier_release_kept_it():
    assert credentials.matches("૪૭૧૧", credentials.hashed("४७११"))
    assert not credentials.matches("४७१२", credentials.hashed("4711"))
    assert credentials.matches("४७११", argon2.PasswordHasher().hash("४७११"))


def test_a_member_number_is_taken_once_however_it_was_stored(club):
    with pytest.raises(Refusal, match="0001 is already Asha's"):
        club.desk.do(people.save_person, people.Person("Zoya", "०००१"))

    @use_case(ActionKind.PERSON, COMMITTEE)
    def as_an_earlier_release(work):
        work.write.update(tables.person, club["Asha"], member_no="११४", number_key="११४")
        work.say(msg("{name} saved.", name="Asha"))

    club.desk.do(as_an_earlier_release)
    with pytest.raises(Refusal, match="११४ is already Asha's"):
        club.desk.do(people.save_person, people.Person("Zoya", "११४"))
    plan = club.desk.ask(roster.plan_import, Roster((RosterRow(2, "114", "Asha Rao"),), ()))
    assert plan.tally == "0 new, 1 changed, 0 unchanged"
