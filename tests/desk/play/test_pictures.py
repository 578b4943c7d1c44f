"""Photographs as evidence: how long they stay, what they may cost, and where they travel."""

from dataclasses import replace

import pytest
import sqlalchemy as sa

from rummyclub.desk.core.callers import COMMAND_LINE, Caller
from rummyclub.desk.days import day_close
from rummyclub.desk.discipline import registers
from rummyclub.desk.floor import sittings
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.play import corrections, deals, disputes, pictures
from rummyclub.desk.play.disputes import Outcome
from rummyclub.desk.play.pictures import digest_of, keep_picture, pictures_of
from rummyclub.desk.play.sheets import Evidence
from rummyclub.desk.records import backups, restoring
from rummyclub.desk.records.verify import verify
from rummyclub.errors import BadInput, NotAllowed, Refusal
from rummyclub.store import tables
from tests.photographs import jpeg

DECLARED = Evidence("A valid rummy.", cards="3S 4S 5S", verdict="Valid.")
COUNTED = Evidence("Counted from a photograph.", cards="2C 9D")


def deal_with(club, sitting, number, kept, *notes):
    club.desk.do(keep_picture, sitting, jpeg(number))
    evidence = {club["Asha"]: replace(kept, picture=digest_of(jpeg(number)))}
    line = replace(club.line(*notes, Asha="W", Bharat=10, Chitra=20), evidence=evidence)
    return club.desk.do(deals.record_deal, sitting, line).id


def stored(club):
    digests = club.desk.read(lambda view: view.rows(sa.select(tables.picture.c.digest)))
    return [number for number in range(9) if (digest_of(jpeg(number)),) in digests]


@pytest.mark.on_both
def test_each_picture_stays_as_long_as_its_use(club):
    sitting = club.open(3)
    club.desk.do(keep_picture, sitting, jpeg(0))
    counted = deal_with(club, sitting, 1, COUNTED)
    declared = deal_with(club, sitting, 2, DECLARED)
    other_winner = club.line(Asha=10, Bharat="W", Chitra=20)
    club.desk.because("Misread").do(corrections.correct_deal, sitting, declared, other_winner)
    assert club.desk.ask(pictures_of, sitting, declared) == [
        ("From before a correction", jpeg(2), False)
    ]
    disputed = deal_with(club, sitting, 3, COUNTED, "DISPUTED")
    club.desk.do(keep_picture, sitting, jpeg(4), disputed)
    club.desk.do(keep_picture, sitting, jpeg(5), disputed)
    club.desk.do(undo, club.desk.latest())
    assert club.desk.ask(pictures_of, sitting, disputed) == [
        ("Asha's cards", jpeg(3), False),
        ("Added to the dispute", jpeg(4), True),
    ]
    club.desk.because("Disputed").do(sittings.close_table, sitting)
    assert stored(club) == [0, 1, 2, 3, 4, 5]
    club.desk.because("End of play").do(day_close.close_day, 0)
    assert stored(club) == [2, 3, 4]
    assert club.desk.ask(pictures_of, sitting, counted) == [("Asha's cards", b"", False)]

    club.days_later(90)
    later = club.open(3)
    club.desk.do(keep_picture, later, jpeg(6))
    assert stored(club) == [2, 3, 4, 6]
    club.days_later(1)
    club.desk.do(keep_picture, later, jpeg(7))
    assert stored(club) == [3, 4, 6, 7]  # The case is open, and so is the table.
    (case,) = club.desk.ask(registers.open_cases)
    club.desk.because("Heard").do(disputes.decide_dispute, case.id, Outcome.VOID)
    club.desk.do(keep_picture, later, jpeg(7))
    assert stored(club) == [6, 7]
    assert verify(club.desk).problems == ()


def test_when_room_runs_out_the_oldest_go_first_and_an_open_case_last(club, monkeypatch):
    monkeypatch.setattr(pictures, "PICTURES_BYTES", 3 * len(jpeg(8)) + 50)
    sitting = club.open(3)
    deal_with(club, sitting, 1, COUNTED, "DISPUTED")
    for number in (2, 3, 4):
        deal_with(club, sitting, number, DECLARED)
    assert stored(club) == [1, 3, 4]


def test_a_full_sitting_gives_up_only_what_is_not_evidence(club, monkeypatch):
    monkeypatch.setattr(pictures, "PICTURES_A_SITTING", 2)
    sitting = club.open(3)
    deal_with(club, sitting, 1, DECLARED)
    deal_with(club, sitting, 2, COUNTED)
    deal_with(club, sitting, 3, DECLARED)
    with pytest.raises(Refusal, match="already has 2 photographs"):
        club.desk.do(keep_picture, sitting, jpeg(4))
    assert stored(club) == [1, 3]


def test_what_is_not_kept(club):
    sitting = club.open(3)
    for wrong in (b"GIF89a", jpeg() + bytes(150_000)):
        with pytest.raises(BadInput, match="not a picture"):
            club.desk.do(keep_picture, sitting, wrong)
    with pytest.raises(Refusal, match="not disputed"):
        club.desk.do(keep_picture, sitting, jpeg(), club.deal(sitting))
    with pytest.raises(NotAllowed):
        club.desk.for_caller(Caller("Table 2", sitting=sitting + 1)).do(
            keep_picture, sitting, jpeg()
        )
    assert stored(club) == []


@pytest.mark.on_both
def test_a_backup_carries_pictures_and_verify_notices_one_that_was_swapped(club, tmp_path):
    """A backup is an SQLite file, so from a server the picture crosses over and back."""
    sitting = club.open(3)
    line = deal_with(club, sitting, 1, DECLARED)
    backups.back_up_to(club.location, backup := tmp_path / "backup.sqlite")
    with club.desk.database.writing() as connection:
        connection.execute(tables.picture.update().values(jpeg=jpeg(2)))
        connection.commit()
    (problem,) = verify(club.desk).problems
    assert problem.endswith(f"at sitting {sitting}, was altered or damaged.")
    club.desk.close()
    restoring.restore(club.location, backup, COMMAND_LINE, club.clock)
    club.restart()
    assert club.desk.ask(pictures_of, sitting, line) == [("Asha's cards", jpeg(1), False)]
