from dataclasses import replace

import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from rummyclub.desk.admin import setup, staff
from rummyclub.desk.core import lookups
from rummyclub.desk.core.callers import ATTENDANT, SCOREKEEPER, Caller
from rummyclub.ui import theme
from rummyclub.ui.prefs import Prefs
from tests.accounts import CODE, PINS, hire, quick_hashes  # noqa: F401
from tests.ui.driving import cells, click, control, dialog, fill, keys, settle, text

pytestmark = pytest.mark.usefixtures("quick_hashes")


def turn_to(window, page):
    window.hub.go("settings", tab=page)
    settle()


def choose_row(window, listing, words):
    view = control(window, listing)
    view.selectRow([row[0] for row in cells(view)].index(words))
    return view


def load(window, file):
    click(window, "Load a file")
    window.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit").setText(str(file))
    window.findChild(QFileDialog).accept()
    settle()


def test_the_book_is_searched_as_you_type_and_follows_the_settings(club, window):
    keys(window, "<Alt+8>", "phone")
    book = control(window, "The rule book")
    assert book.toPlainText().count("fined ₹100") == 2
    assert "Television" not in book.toPlainText()
    window.hub.do(setup.save_settings, replace(club.desk.ask(lookups.settings), phone_fine=150_00))
    assert "fined ₹150" in book.toPlainText()
    fill(window, "Search the book", "21 cards packs")
    assert "house rule" in book.toPlainText()


def test_the_book_goes_to_the_printed_notice(window):
    turn_to(window, "book")
    click(window, "Print")
    assert "rules" in dialog(window).windowTitle().lower()


def test_each_card_saves_its_own_settings_and_keeps_anothers_change(club, window):
    turn_to(window, "club")
    click(window, "Change: Fees and fine")
    fill(window, "Guest's fee", "1,000")
    fill(window, "Charged", "once a month")
    club.desk.do(setup.save_settings, replace(club.desk.ask(lookups.settings), name="<b>Lake</b>"))
    keys(window, "<Return>")
    click(window, "Change: Stakes")
    click(window, "Points only")
    click(window, "Save")
    now = club.desk.ask(lookups.settings)
    assert (now.guest_fee, now.card_fee_period, now.points_only) == (1000_00, "monthly", True)
    assert "<b>Lake</b>" in text(window.showing)
    assert "guests ₹1,000" in text(window.showing)


@pytest.mark.parametrize("card", ["Name and day", "Tables", "Games", "Stakes", "Fees"])
def test_saving_an_untouched_form_changes_nothing(club, window, card):
    turn_to(window, "club")
    before = club.desk.latest()
    click(window, f"Change: {card}")
    click(window, "Save")
    assert (dialog(window), club.desk.latest()) == (None, before)


def test_tables_are_renamed_and_added_but_one_in_play_stays(club, window):
    club.open(3, table=4)
    turn_to(window, "club")
    click(window, "Change: Tables")
    for count, cause in (("3", "Table 4 is in play"), ("31", "from 1 to 30"), ("0", "from 1")):
        fill(window, "Number of tables", count)
        click(window, "Save")
        assert cause in text(dialog(window))
    fill(window, "Number of tables", "5")
    fill(window, "Name of table 1", "Window")
    click(window, "Save")
    assert club.desk.ask(setup.table_names) == ["Window", *(f"Table {n}" for n in range(2, 6))]


def test_a_rule_file_is_loaded_or_refused_with_its_fault(club, window, tmp_path):
    turn_to(window, "club")
    file = tmp_path / "sunday.toml"
    file.write_text('title = "Sunday 21"\nbased_on = "club-21"\n[scoring]\npack = 0\n')
    load(window, file)
    assert "from 1 to 500" in window.message.text()
    file.write_text(file.read_text().replace("= 0", "= 15"))
    load(window, file)
    assert club.desk.ask(lookups.settings).offered()["sunday"].scoring.pack == 15
    assert "Sunday 21" in text(window.showing)


def test_a_house_value_is_explained_refused_changed_and_reset(club, window):
    turn_to(window, "house")
    fill(window, "Game", "27 cards")
    view = choose_row(window, "House values", "Points for a pack")
    assert "before the first draw" in text(window.showing)
    view.setFocus()
    keys(window, "<Return>", "900", "<Return>")
    assert "from 1 to 500" in text(dialog(window))
    fill(window, "Value", "2.5")
    keys(window, "<Return>")
    assert "type a whole number" in text(dialog(window))
    fill(window, "Value", "35")
    assert all(cost in text(dialog(window)) for cost in ("-₹40 (P)", "-₹35 (P)"))
    keys(window, "<Return>")
    assert ["Points for a pack", "35", "40", "changed"] in cells(view)
    click(window, "Back to the default")
    choose_row(window, "House values", "Value cards are paid")
    click(window, "Change")
    fill(window, "Value", "yes")
    click(window, "Save")
    assert club.desk.ask(lookups.settings).house == {"club-27": {"scoring.value_cards": True}}
    click(window, "Reset all")
    click(window, "Reset")
    assert club.desk.ask(lookups.settings).house == {}
    assert window.message.text().startswith("House values saved for 27 cards.")


def test_house_values_are_searched_and_printed(window):
    turn_to(window, "house")
    fill(window, "Search the values", "SHORTFALL")
    ((found, *_),) = cells(control(window, "House values"))
    assert "loses in a deal" in found
    click(window, "Print the notice")
    assert "rules" in dialog(window).windowTitle().lower()


def test_others_may_look_but_are_told_who_may_change(club, window):
    window.hub.sign_in(Caller("Tarun", frozenset({ATTENDANT})))
    for page, press in (("club", "Change: Stakes"), ("house", "Change"), ("staff", "Add")):
        turn_to(window, page)
        click(window, press)
        assert dialog(window) is None
        assert "for the committee" in window.message.text()


def test_the_committee_adds_and_deactivates_staff(club, window):
    window.hub.sign_in(staff.sign_in(club.desk, hire(club.desk)["Vikram"], PINS["Vikram"]).caller)
    turn_to(window, "staff")
    click(window, "Add someone")
    keys(
        window, "Zoya", "<Tab>", "<Tab>", " ", "<Tab>", "<Tab>", "5555", "<Tab>", "5555", "<Return>"
    )
    view = choose_row(window, "Staff", "Tarun")
    click(window, "Change…")
    click(window, "Active")
    click(window, "Save")
    assert cells(view)[-2:] == [
        ["Zoya", "attendant, scorekeeper", "Active"],
        ["Tarun", "attendant", "Deactivated"],
    ]
    window.hub.sign_in(staff.sign_in(club.desk, 5, "5555").caller)
    assert window.hub.desk.caller.roles == {ATTENDANT, SCOREKEEPER}
    click(window, "Change my PIN")
    keys(window, "5555", "<Tab>", "6666", "<Tab>", "6666", "<Return>")
    assert staff.sign_in(club.desk, 5, "6666").done.id


@pytest.mark.on_both
def test_the_committee_replaces_a_lost_recovery_code(club, window):
    window.hub.sign_in(staff.sign_in(club.desk, hire(club.desk)["Vikram"], PINS["Vikram"]).caller)
    turn_to(window, "staff")
    click(window, "New recovery code")
    code = control(window, "Recovery code:").text()
    click(window, "I have printed it")
    click(window, "Replace the code")
    assert staff.recover(club.desk, 1, code, "9999", CODE).done.id


def test_the_look_is_this_desks_own(club, window):
    turn_to(window, "desk")
    before = club.desk.latest()
    try:
        fill(window, "Colours", "Dark")
        fill(window, "Text size", "18")
        assert (theme.colours(), theme.font().pixelSize()) == (theme.DARK, 18)
        assert Prefs.load() == Prefs(dark=True, text_size=18)
        assert club.desk.latest() == before
    finally:
        theme.apply_theme()
