"""The two forms that show what they would do before they do it."""

import pytest
from PySide6.QtCore import Qt

from rummyclub.desk.play import deals, pictures
from rummyclub.desk.play.sheets import Evidence, SheetLine
from tests.desk.ledgers import debts, leave_owing
from tests.photographs import jpeg
from tests.ui.driving import cells, click, control, dialog, fill, text


def test_a_rewrite_is_priced_as_it_is_typed_beside_the_evidence(window, club):
    table = club.open(6)
    counts = dict.fromkeys(club.named(club.room.sitting(table).people), 0)
    event = club.line("DISPUTED", **counts | {"Asha": "W", "Bharat": "?", "Chitra": 20}).event
    club.desk.do(pictures.keep_picture, table, jpeg())
    hand = Evidence("Counted", cards="4S 5S 6S", joker="9H", picture=pictures.digest_of(jpeg()))
    club.desk.do(deals.record_deal, table, SheetLine(event, {club["Bharat"]: hand}))
    window.hub.go("cases")
    click(window, "Decide")
    assert "Hand: 4S 5S 6S" in control(window, "Rulings and hands").toPlainText()
    assert not control(window, "The photograph").image.isNull()
    assert "cannot stand as written" in text(dialog(window))
    decide = control(window, "Decide")
    place = decide.mapToGlobal(decide.rect().topLeft())
    fill(window, "Entry for Bharat", "15")
    assert decide.mapToGlobal(decide.rect().topLeft()) == place
    assert "+35  ·  +₹70" in text(dialog(window))
    assert "Bharat owes Asha ₹30." in text(dialog(window))
    fill(window, "The committee's reasons", "Counted from the photograph")
    click(window, "Decide")
    assert club.points(table)["Asha"] == 35


def test_a_circle_is_cleared_when_all_agree_and_is_put_back(window, club):
    for pair in (("Asha", "Bharat"), ("Bharat", "Chitra"), ("Chitra", "Asha"), ("Om", "Asha")):
        leave_owing(club, *pair, 30)
    before = debts(club)
    window.hub.go("settle", tab="dues")
    assert not control(window, "Put old debts back").isEnabled()
    click(window, "Fewest payments")
    click(window, "All the ticked players agree")
    control(window, "Players").item(3).setCheckState(Qt.CheckState.Unchecked)
    assert (len(cells(control(window, "Debts now"))), cells(control(window, "Debts after"))) == (
        3,
        [],
    )
    click(window, "Replace the debts")
    assert "All 3 players must agree" in text(dialog(window))
    click(window, "All the ticked players agree")
    click(window, "Replace the debts")
    assert debts(club) == {("Om", "Asha"): 30_00}
    click(window, "Fewest payments")
    assert "None of these debts can be cleared in fewer" in window.message.text()
    click(window, "Put old debts back")
    fill(window, "Reason", "Chitra was not asked")
    click(window, "Put them back")
    assert debts(club) == before


@pytest.mark.on_both
def test_debts_outside_the_group_are_accounted_for(window, club):
    leave_owing(club, "Asha", "Bharat", 50)
    leave_owing(club, "Om", "Ravi", 30)
    leave_owing(club, "Ravi", "Priya", 30)
    window.hub.go("settle", tab="dues")
    click(window, "Fewest payments")
    assert "Outside this group, and not changed: 1 debt, ₹50." in text(dialog(window))
