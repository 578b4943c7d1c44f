"""The committee sets a rate, an item and GST, and the desk charges them."""

import pytest

from rummyclub.desk.core import people
from rummyclub.desk.floor import overview
from rummyclub.ui.floor.admitting import AdmitForm
from tests.desk.ledgers import due
from tests.ui.driving import cells, click, control, dialog, fill, keys, settle, text


def send(window, opener, fields, verb):
    click(window, opener)
    for name, typed in fields.items():
        fill(window, name, typed)
    click(window, verb)


@pytest.mark.on_both
def test_from_the_committees_list_to_a_waiver(club, window):
    club.open(3)
    window.hub.go("settings", tab="fees")
    settle()
    send(window, "Add a rate…", {"Game": "21", "Fee": "8000"}, "Add the rate")
    assert "₹8,000 each day of play is a large fee" in text(dialog(window))
    fill(window, "Fee", "80")
    click(window, "Add the rate")
    assert cells(control(window, "Card fees"))[2][1] == "₹80 each day of play"
    control(window, "Fees and GST").setCurrentIndex(1)
    send(window, "Add an item…", {"Item": "Tea & <b>", "Price": "20"}, "Save")
    control(window, "Fees and GST").setCurrentIndex(2)
    tax = {"Club's GSTIN": "27aapfu0939f1zv", "Charge": "Tea", "Rate": "5", "SAC": "996331"}
    click(window, "Set GST…")
    for name, typed in (tax | {"The price": "has GST added"}).items():
        fill(window, name, typed)
    assert "₹300 becomes ₹315" in text(dialog(window))
    click(window, "Save")
    assert "GSTIN is 27AAPFU0939F1ZV" in text(window)

    AdmitForm(window.hub, club.desk.ask(overview.floor), club.desk.ask(people.person, 5))
    settle()
    assert control(window, "Fee paid").currentText() == "₹80 on account"
    keys(window, "<Down>")
    assert control(window, "Fee paid").currentText() == "₹0 on account"
    keys(window, "<Escape>")

    window.hub.go("members", person=1)
    settle()
    click(window, "Charge…")
    fill(window, "Quantity", "3")
    assert control(window, "In all").currentText() == "₹63 on account"
    click(window, "Charge")
    assert due(club, "Asha") == 63_00
    history = control(window, "History")
    history.setCurrentIndex([history.tabText(n) for n in range(history.count())].index("Fees"))
    settle()
    control(window, "Fees").selectRow(0)
    send(window, "Waive…", {"Reason": "Spilt"}, "Waive")
    assert cells(control(window, "Fees"))[0][1:] == ["Charge: Tea & <b> × 3", "₹63", "Spilt"]
    assert due(club, "Asha") == 0
    history.setCurrentIndex(0)
    settle()
    assert cells(control(window, "Account"))[0][1] == "Charge waived: Spilt"
