from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook
from PySide6.QtWidgets import QTabBar

from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ATTENDANT, Caller
from rummyclub.desk.discipline import fines
from rummyclub.desk.floor import door
from rummyclub.desk.members.chosen_columns import recall
from rummyclub.desk.mending import undo
from rummyclub.exchange.roster import open_roster, read_roster
from rummyclub.exchange.roster_layout import Choices
from rummyclub.money import accounts
from rummyclub.ui.widgets.form import Form
from tests.ui.driving import cells, click, control, dialog, fill, keys, settle, text

MEMBERS = Path(__file__).parents[1] / "cases" / "members.csv"


def history(window, name):
    bar = control(window, "History", QTabBar)
    bar.setCurrentIndex([bar.tabText(n) for n in range(bar.count())].index(name))
    settle()
    return cells(control(window, name))


def choose_file(window, path):
    keys(window, "<Ctrl+A>", str(path), "<Return>")


def preview(qtbot, window, path):
    click(window, "Import")
    choose_file(window, path)
    qtbot.waitUntil(lambda: isinstance(dialog(window), Form) and not dialog(window).busy)


@pytest.mark.on_both
def test_search_finds_guests_and_inactive_people(window, club, qtmodeltester):
    club.desk.do(people.save_person, people.Person("Ashok", "0099", active=False))
    club.desk.do(door.check_in, door.Arrival(guest_name="Ashwin", host=club["Hema"]))
    keys(window, "<Alt+5>")
    found = control(window, "People")
    qtmodeltester.check(found.model())
    keys(window, "ash")
    assert cells(found) == [["0001", "Asha"], ["0099", "Ashok (inactive)"], ["Guest", "Ashwin"]]
    keys(window, "<Down>", "<Down>")
    assert history(window, "Visits")[0][2] == "Hema"
    keys(window, "zz")
    assert "Nobody matches" in text(window)
    window.hub.go("members", person=club["Hema"])
    assert history(window, "Guests")[0][2] == "Ashwin"


def test_adding_and_editing_keep_what_was_typed_when_refused(window, club):
    window.hub.go("members")
    click(window, "Add…")
    keys(window, "हेमा जोशी", "<Tab>", "0001", "<Tab>", "+91 90000 00103", "<Tab>", "<Tab>")
    keys(window, "02/01/2021", "<Return>")
    assert "already Asha's" in text(dialog(window))
    fill(window, "Member number", "A-103")
    keys(window, "<Return>")
    assert "Member A-103" in text(window)
    click(window, "Edit")
    fill(window, "Email", "nonsense")
    keys(window, "<Return>")
    assert "not an email address" in text(dialog(window))
    fill(window, "Email", "hema@example.com")
    click(window, "Active")
    click(window, "Save")
    details = ("हेमा जोशी", "A-103", "9000000103", "hema@example.com", date(2021, 1, 2))
    assert club.desk.ask(people.person, 17) == people.Person(*details, active=False, id=17)


@pytest.mark.on_both
def test_payment_write_off_and_refund(window, club):
    club.desk.do(fines.fine, club["Om"], "G1")
    window.hub.go("members", person=club["Om"])
    assert "₹100 is due to the club" in text(window)
    click(window, "Write off")
    keys(window, "40", "<Tab>", "First offence", "<Return>")
    click(window, "Take payment")
    assert "All ₹60 (F9)" in text(dialog(window))
    keys(window, "100", "<Tab>", "<Down>", "<Return>", "<Return>")
    assert "Give the UPI reference" in text(dialog(window))
    keys(window, "4711", "<Return>")
    click(window, "Refund")
    keys(window, "<F9>")
    fill(window, "By", "UPI")
    fill(window, "UPI reference", "4712")
    fill(window, "Reason", "Paid too much")
    keys(window, "<Return>")
    assert [line[2:] for line in history(window, "Account")] == [
        ["₹40", "", "₹0"],
        ["", "₹100", "-₹40"],
        ["", "₹40", "₹60"],
        ["₹100", "", "₹100"],
    ]
    assert [row[3] for row in history(window, "Receipts")] == ["Refund, UPI 4712", "UPI 4711"]
    assert club.balance(accounts.UPI) == -60_00


@pytest.mark.on_both
def test_merging_shows_the_kept_record_with_the_duplicates_history(window, club):
    window.hub.go("members", person=club["Ravi"])
    click(window, "Fine…")
    keys(window, "<Return>", "<Alt+Y>")
    click(window, "Complaint")
    keys(window, "<Down>", "<Tab>", "Noise", "<Return>")
    click(window, "Merge")
    keys(window, "asha", "<Return>", "<Return>", "<Return>")
    assert "Ravi (0016) and Asha (0001) have different names" in text(dialog(window))
    keys(window, "<Alt+Y>")
    assert "Member 0001" in text(window)
    assert "₹100 is due" in text(window)
    assert (len(history(window, "Fines")), len(history(window, "Cases"))) == (1, 1)
    assert ["0016", "Ravi"] not in cells(control(window, "People"))


def test_import_previews_backs_up_and_changes_nothing_twice(window, club, qtbot, tmp_path):
    window.hub.go("members")
    preview(qtbot, window, MEMBERS)
    assert "5 new, 1 changed, 0 unchanged" in text(dialog(window))
    assert "name: Asha Mehta (was Mohan)" in cells(control(window, "Rows"))[0][4]
    assert club.desk.ask(people.search, "Irani") == []
    click(window, "One person: rename")
    click(window, "Import")
    qtbot.waitUntil(lambda: "Members imported" in window.message.text(), timeout=30_000)
    assert len(cells(control(window, "People"))) == 21
    assert list(tmp_path.rglob("*import*.sqlite"))
    preview(qtbot, window, MEMBERS)
    assert not control(window, "Import").isEnabled()


def test_a_bad_file_is_named_and_balances_need_the_committee(window, club, qtbot, tmp_path):
    file = tmp_path / "dues.csv"
    file.write_text("Member No,Name,Dues\n0001,Asha,lots\n")
    window.hub.sign_in(Caller("Door", frozenset({ATTENDANT})))
    window.hub.go("members")
    preview(qtbot, window, file)
    assert "Row 2" in text(dialog(window))
    assert not control(window, "Import").isEnabled()
    click(window, "Cancel")
    file.write_text("Member No,Name,Dues\n0001,Asha,500\n")
    preview(qtbot, window, file)
    click(window, "Import")
    qtbot.waitUntil(lambda: "for the committee" in text(dialog(window)))


@pytest.mark.on_both
def test_a_sheet_and_a_meaning_are_chosen_remembered_and_undone(window, club, qtbot, tmp_path):
    book, file = Workbook(), tmp_path / "dues.xlsx"
    for line in (["Member No", "Name"], ["70", "Last Year"]):
        book.active.append(line)
    sheet = book.create_sheet("2026")
    for line in (
        ["Member No", "Name", "Dues", "Closing Balance"],
        ["71", "Zoya", 40, 9],
        ["72", "Om", -15, 8],
    ):
        sheet.append(line)
    book.save(file)

    def pick(name, option):
        box = control(window, name)
        box.setCurrentText(option)
        qtbot.waitUntil(lambda: not dialog(window).busy)

    window.hub.go("members")
    preview(qtbot, window, file)
    pick("Sheet", "2026")
    assert not control(window, "Import").isEnabled()
    click(window, "Use only C ('Dues')")
    pick("Meaning of Dues", "Balance (plus means credit)")
    assert "Total of debts: ₹15. Total of credits: ₹40." in text(dialog(window))
    click(window, "Import")
    qtbot.waitUntil(lambda: "2 new" in window.message.text(), timeout=30_000)
    preview(qtbot, window, file)
    assert "0 new, 0 changed, 2 unchanged" in text(dialog(window))
    club.desk.do(undo.undo, club.desk.latest())
    assert club.desk.ask(recall, open_roster(file)) == Choices()


def test_export(window, qtbot, tmp_path):
    window.hub.go("members")
    click(window, "Export")
    choose_file(window, tmp_path / "all")
    qtbot.waitUntil(lambda: "16 members written" in window.message.text(), timeout=30_000)
    assert read_roster(tmp_path / "all.xlsx").members[0].member_no == "0001"
