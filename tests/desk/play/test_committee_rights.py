"""G30: what the committee has decided or written, only the committee changes."""

import pytest

from rummyclub.desk.billing import member_dues
from rummyclub.desk.core.callers import ATTENDANT, COMMITTEE, SCOREKEEPER, Caller
from rummyclub.desk.floor import door, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending import undo
from rummyclub.desk.play import corrections, disputes, sheet_import
from rummyclub.desk.play.disputes import Outcome
from rummyclub.errors import NotAllowed
from rummyclub.exchange.sheet import read_sheet
from tests.accounts import hire, quick_hashes  # noqa: F401
from tests.club import Club

STAFF = Caller("Uma", frozenset({SCOREKEEPER, ATTENDANT}))
ON_COMMITTEE = Caller("Vikram", frozenset({COMMITTEE}))
DEAL = {"Asha": "W", "Bharat": 40, "Chitra": 20}


def by(club, actor):
    club.sign_in(actor)
    return club.desk.because("So it was")


def last_line(club, table):
    return club.record(table).sheet.lines[-1].id


def decided(stands):
    def make(club, table):
        club.deal(table, "DISPUTED", **DEAL)
        by(club, ON_COMMITTEE).do(
            disputes.decide_dispute, 1, Outcome.STANDS if stands else Outcome.VOID
        )

    return make


def corrected(club, table):
    deal = club.deal(table, **DEAL)
    by(club, ON_COMMITTEE).do(
        corrections.correct_deal, table, deal, club.line(**DEAL | {"Chitra": 2})
    )


def added_late(club, table):
    by(club, ON_COMMITTEE).do(corrections.insert_deal, table, None, club.line(**DEAL))


@pytest.mark.parametrize("write", [decided(True), decided(False), corrected, added_late])
def test_only_the_committee_corrects_or_voids_its_own_deal(club, write):
    table = club.open(3)
    write(club, table)
    points, other = club.points(table), club.line(Asha=5, Bharat="W", Chitra=5)
    for change in ((corrections.correct_deal, other), (corrections.void_deal,)):
        with pytest.raises(NotAllowed, match="Rule G30: the committee has decided or written"):
            by(club, STAFF).do(change[0], table, last_line(club, table), *change[1:])
    assert club.points(table) == points
    by(club, ON_COMMITTEE).do(corrections.correct_deal, table, last_line(club, table), other)
    assert club.points(table)["Bharat"] == 10


@pytest.mark.parametrize("write", [decided(False), corrected])
def test_a_deal_that_the_committee_replaced_is_not_added_again(club, write, tmp_path):
    table = club.open(3)
    write(club, table)
    points, paper = club.points(table), tmp_path / "sheet.csv"
    with pytest.raises(NotAllowed, match="these very entries"):
        by(club, STAFF).do(corrections.insert_deal, table, None, club.line(**DEAL))
    paper.write_text("Asha,Bharat,Chitra\nW,40,20\n")
    assert club.desk.do(sheet_import.import_sheet, table, read_sheet(paper)).id == 0
    paper.write_text("Asha,Bharat,Chitra\n1,W,1\nW,40,20\n")
    with pytest.raises(NotAllowed, match="these very entries"):
        club.desk.do(sheet_import.import_sheet, table, read_sheet(paper))
    assert club.points(table) == points


def test_a_scorekeeper_corrects_a_scorekeepers_correction(club):
    table = club.open(3)
    club.deal(table, **DEAL)
    for count in (3, 4):
        line = club.line(**DEAL | {"Chitra": count})
        by(club, STAFF).do(corrections.correct_deal, table, last_line(club, table), line)
    assert club.points(table)["Chitra"] == -4


def test_undo_does_not_reach_what_the_committee_did(club, quick_hashes):  # noqa: F811
    table = club.open(3)
    hire(club.desk)
    by(club, ON_COMMITTEE).do(sittings.close_table, table)
    with pytest.raises(NotAllowed, match="the committee did this"):
        by(club, STAFF).do(undo.undo, club.desk.latest())


@pytest.mark.on_both
def test_undo_does_not_reach_a_fee_that_the_committee_wrote_off(location):
    club = Club(location, card_fee=50_00)
    with club.desk:
        by(club, STAFF).do(door.check_in, Arrival(club["Asha"]))
        admission = club.desk.latest()
        by(club, ON_COMMITTEE).do(member_dues.write_off, club["Asha"], 50_00)
        with pytest.raises(NotAllowed, match="has since dealt with this"):
            by(club, STAFF).do(undo.undo, admission)
