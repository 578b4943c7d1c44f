from concurrent.futures import CancelledError
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from rummyclub.desk.billing import receipts
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ATTENDANT, Caller
from rummyclub.desk.members import merging, roster
from rummyclub.desk.mending import undo
from rummyclub.desk.records.verify import verify
from rummyclub.errors import BadInput, NotAllowed, Refusal
from rummyclub.exchange.roster import Roster, read_roster
from rummyclub.exchange.roster_rows import RosterRow
from rummyclub.money import accounts

MEMBERS = Path(__file__).parents[2] / "cases" / "members.csv"


def listed(*rows):
    return Roster(
        tuple(RosterRow(n, *row[:2], **dict(*row[2:])) for n, row in enumerate(rows, 2)), ()
    )


def test_rows_are_matched_on_member_number_and_a_second_import_changes_nothing(club):
    file = read_roster(MEMBERS)
    assert club.desk.ask(roster.plan_import, file).tally == "5 new, 1 changed, 0 unchanged"
    club.desk.do(roster.import_roster, file)
    assert club.desk.ask(people.person, 12).name == "Asha Mehta"
    assert [p.member_no for p in club.desk.ask(people.search, "asha meh")] == ["0012", "0215"]
    latest = club.desk.latest()
    again = club.desk.do(roster.import_roster, file)
    assert again.summary == "Members imported from members.csv: 0 new, 0 changed, 6 unchanged."
    assert club.desk.latest() == latest


def test_a_blank_cell_wipes_nothing(club):
    details = {"mobile": "9000000001", "joined": date(2021, 1, 2)}
    club.desk.do(roster.import_roster, listed(("0001", "Asha", details)))
    club.desk.do(roster.import_roster, listed(("0001", "Asha  Rao", {"category": "Life"})))
    expected = people.Person("Asha Rao", "0001", category="Life", id=1, **details)
    assert club.desk.ask(people.person, 1) == expected


def test_a_number_that_lost_its_zeros_matches_only_under_the_same_name(club):
    plan = club.desk.ask(roster.plan_import, listed(("1", "Asha"), ("2", "Someone else")))
    assert [change.state for change in plan.changes] == ["unchanged", "new"]
    assert plan.notes == ("Row 2: 1 was taken as 0001.",)


def test_an_opening_balance_posts_only_its_difference(club):
    def balance_after(opening):
        club.desk.do(roster.import_roster, listed(("0001", "Asha", {"opening_paise": opening})))
        return club.balance(accounts.member(1))

    assert balance_after(500_00) == -500_00
    club.desk.do(receipts.take_payment, 1, 200_00, "cash")
    assert [balance_after(paise) for paise in (500_00, None, 450_00)] == [-300_00, -300_00, -250_00]
    assert balance_after(-100_00) == 300_00
    assert club.balance(accounts.OPENING) == -100_00
    assert club.desk.ask(roster.roster_rows)[0].opening_paise == -100_00


def test_opening_balances_are_the_committees(club):
    club.sign_in(Caller("Door", frozenset({ATTENDANT})))
    with pytest.raises(NotAllowed):
        club.desk.do(roster.import_roster, listed(("9", "New", {"opening_paise": 100})))
    assert club.desk.do(roster.import_roster, listed(("90", "New"))).summary.count("1 new")


def test_an_import_is_all_or_nothing(club):
    with pytest.raises(BadInput):
        club.desk.do(roster.import_roster, listed(("90", "Good"), ("91", "Bad\0")))
    assert club.desk.ask(people.search, "Good") == []


def test_a_stale_preview_is_refused(club):
    file = listed(("90", "New"))
    plan = club.desk.ask(roster.plan_import, file)
    club.desk.do(people.save_person, people.Person("Quicker", "90"))
    with pytest.raises(Refusal, match="changed since the preview"):
        club.desk.do(roster.import_roster, file, plan)


def test_a_merged_duplicate_is_neither_revived_nor_exported(club):
    club.desk.do(merging.merge_people, 2, 1)
    plan = club.desk.ask(roster.plan_import, listed(("0002", "Bharat")))
    assert plan.changes == ()
    assert plan.notes == ("Row 2 was skipped: member 0002 has been merged into Asha.",)
    assert "0002" not in [row.member_no for row in club.desk.ask(roster.roster_rows)]


def test_two_members_may_share_a_name(club):
    namesakes = Roster((RosterRow(2, "0101", "Om Shah"), RosterRow(3, "0102", "Om Shah")), ())
    assert "2 new" in club.desk.do(roster.import_roster, namesakes).summary
    assert "2 unchanged" in club.desk.do(roster.import_roster, namesakes).summary
    found = club.desk.ask(people.search, "Om Shah")
    assert [one.member_no for one in found] == ["0101", "0102"]


@pytest.mark.on_both
def test_an_import_is_undone_on_its_day_and_corrected_on_a_later_one(club):
    file = listed(
        ("0001", "Asha Rao", {"opening_paise": 500_00}),
        ("90", "New", {"opening_paise": -75_50, "category": "c" * 101, "mobile": "9000000090"}),
    )
    plan = club.desk.ask(roster.plan_import, file)
    assert plan.totals == "Total of debts: ₹500. Total of credits: ₹75.50."
    assert plan.notes == ("Row 3: The category has over 100 characters, and was left out.",)
    before = club.desk.ask(roster.roster_rows)
    club.desk.do(roster.import_roster, file, plan)
    mistake = club.desk.latest()
    assert club.desk.ask(roster.roster_rows)[-1] == replace(file.members[1], category="")
    club.desk.do(people.save_person, people.Person("Later", guest=True))
    door = club.desk.for_caller(Caller("Door", frozenset({ATTENDANT})))
    with pytest.raises(NotAllowed, match="for the committee"):
        door.because("Wrong file").do(undo.undo, mistake)
    club.desk.do(undo.undo, mistake)
    assert [row.name for row in club.desk.ask(roster.roster_rows)] == [row.name for row in before]
    assert club.balance(accounts.member(1)) == club.balance(accounts.OPENING) == 0

    club.desk.do(roster.import_roster, file)
    mistake = club.desk.latest()
    club.days_later(3)
    with pytest.raises(Refusal, match="only the difference is posted"):
        club.desk.do(undo.undo, mistake)
    club.desk.do(roster.import_roster, listed(("0001", "Asha Rao", {"opening_paise": 0})))
    assert club.balance(accounts.member(1)) == 0
    assert verify(club.desk).problems == ()


def test_cancelling_after_some_rows_are_written_changes_nothing(club):
    def cancel_midway(done, total):
        if 0 < done < total:
            raise CancelledError

    file = listed(*((f"N{number}", "Invented") for number in range(1001)))
    plan, latest = club.desk.ask(roster.plan_import, file), club.desk.latest()
    with pytest.raises(CancelledError):
        club.desk.do(roster.import_roster, file, plan, None, cancel_midway)
    assert (club.desk.latest(), club.desk.ask(people.search, "Invented")) == (latest, [])
