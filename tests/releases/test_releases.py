"""Each file here was stored by a release. Its people and play are invented."""

import json
import shutil
from datetime import date

import pytest

from rummyclub.desk.admin import staff
from rummyclub.desk.billing import bill_register
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.discipline import orders, proceedings, registers
from rummyclub.desk.floor import sittings
from rummyclub.desk.play import pictures
from rummyclub.desk.play.sheets import sitting_sheets
from rummyclub.desk.records.verify import verify
from rummyclub.desk.reports.catalogue import REPORTS, build_report
from rummyclub.desk.reports.scope import Order
from rummyclub.rules.catalogue import BUILT_IN
from rummyclub.rules.procedure import Decision, StepKind
from tests.releases.figures import PIN, RELEASES, figures

PHONES_SITTING = 24


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0", "1.2.0"])
def test_a_released_club_opens_whole_and_plays_on(release, tmp_path):
    expected = json.loads((RELEASES / f"{release}.json").read_text())
    with Desk(shutil.copy(RELEASES / f"{release}.sqlite", tmp_path), create=False) as desk:
        stored_at = desk.read(lambda view: view.head.at)
        desk.clock = lambda: stored_at
        assert desk.read(figures) == expected
        assert verify(desk).problems == ()
        desk = desk.for_caller(staff.sign_in(desk, 1, PIN).caller)
        for name in REPORTS:
            assert desk.ask(build_report, Order(name)).club == "Gulmohar Card Club"
        for case in desk.ask(registers.decided_cases):
            if case.orders:
                desk.do(orders.review_order, case.id, Decision(StepKind.DISMISSAL, "Not proved"))
        for case in desk.ask(registers.open_cases):
            if not case.disputed_deal:
                desk.because("Begun earlier").do(proceedings.record_hearing, case.id, "All")
        desk.do(sittings.close_table, desk.read(lambda view: view.room.sittings[0].id))
        assert verify(desk).problems == ()


def test_bills_a_language_and_a_phones_disputed_deal_with_its_picture_are_kept(tmp_path):
    with Desk(shutil.copy(RELEASES / "1.2.0.sqlite", tmp_path), COMMAND_LINE) as desk:
        bills = desk.ask(bill_register.bills_for, date(2026, 10, 1), date(2026, 10, 31))
        assert len(bills) == 29
        assert desk.ask(people.person, bills[0].person).language == "hi"
        (line,) = desk.ask(sitting_sheets, PHONES_SITTING).sheet.lines
        assert [entry for _, entry in sorted(line.event.entries.items())] == ["W", "25", "P"]
        assert line.event.notes == ("DISPUTED",)
        (picture,) = desk.ask(pictures.pictures_of, PHONES_SITTING, line.first_id)
        assert picture.jpeg.startswith(b"\xff\xd8\xff")


def test_some_released_club_has_every_game():
    kept = [json.loads(file.read_text())["points"] for file in RELEASES.glob("*.json")]
    assert {sitting.split()[1] for points in kept for sitting in points} >= set(BUILT_IN)
