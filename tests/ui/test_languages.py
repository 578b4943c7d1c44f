"""Choosing a language at the desk: what follows it, and what must not."""

import re
import uuid
from dataclasses import replace
from itertools import count

import pytest
import sqlalchemy as sa
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QMenu

from rummyclub.desk.admin import setup
from rummyclub.desk.billing import drawer
from rummyclub.desk.core import desk, lookups, people
from rummyclub.desk.core.callers import NOBODY
from rummyclub.desk.days import day_close
from rummyclub.store import tables
from rummyclub.ui import theme
from rummyclub.ui.qt_words import word_qt
from rummyclub.ui.widgets.fields import Day
from tests.accounts import PINS, hire, quick_hashes  # noqa: F401
from tests.club import Club
from tests.printing.languages import MARK
from tests.ui.driving import click, control, dialog, fill, keys, pick, settle, text
from tests.ui.playing import leave, open_table, seat_menu, start_closing, type_deal
from tests.ui.test_gate import sign_in
from tests.ui.wording import bypassing, shown

pytestmark = pytest.mark.usefixtures("quick_hashes", "invented_languages")
FOUR = ["Asha", "Bharat", "Chitra", "Dinesh"]


@pytest.fixture(autouse=True)
def qt_in_english_afterwards():
    yield
    word_qt(english=True)


@pytest.fixture
def meeras(club, launch):
    hire(club.desk)
    window = launch(club.desk.for_caller(NOBODY))
    sign_in(window, "Meera")
    return window


def choose(window, language):
    keys(window, "<Ctrl+L>")
    pick(window, language)


@pytest.mark.on_both
def test_set_up_keeps_what_was_typed_and_names_the_tables_in_its_language(new_desk, launch):
    window = launch(new_desk)
    keys(window, "Lake Club", "<Return>", "2")
    fill(window, "Name of table 2", "Verandah")
    click(window, "Back")
    click(window, "loud")
    assert "TELL US ABOUT THE CLUB." in text(dialog(window))
    assert "Sign in" not in text(window)
    for _ in range(6):
        click(window, "NEXT")
    keys(window, "Meera")
    fill(window, "NEW PIN", "4321")
    fill(window, "THE SAME AGAIN", "4321")
    click(window, "NEXT")
    click(window, "I HAVE PRINTED IT")
    keys(window, "<Return>")
    club = window.hub.ask(lookups.settings)
    assert (club.name, club.language) == ("Lake Club", "loud")
    assert list(window.hub.ask(setup.table_names)) == ["TABLE 1", "Verandah"]


@pytest.mark.on_both
def test_each_of_the_staff_keeps_a_language_and_a_half_typed_deal_outlasts_it(club, meeras):
    table = club.open(4)
    meeras.hub.go("score", sitting=table)
    keys(meeras, "W", "<Return>", "20", "<Return>", "35")
    choose(meeras, "loud")
    assert "KEYS (F1)" in text(meeras)
    qts_own = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert qts_own.buttons()[0].text() == "CANCEL"
    keys(meeras, "40", "<Return>")
    assert club.points(table) == {"Asha": 95, "Bharat": -20, "Chitra": -35, "Dinesh": -40}
    keys(meeras, "<F2>")
    fill(meeras, "Name", "Tarun")
    fill(meeras, "PIN or password", PINS["Tarun"])
    keys(meeras, "<Return>")
    assert "Keys (F1)" in text(meeras)
    keys(meeras, "<F2>")
    control(meeras, "Name").setFocus()
    sign_in(meeras, "Meera")
    assert "KEYS (F1)" in text(meeras)


def test_a_change_at_another_desk_waits_for_an_open_form(club, window):
    window.hub.go("members")
    click(window, "Add")
    fill(window, "Name", "Zubin")
    club.desk.do(setup.save_settings, replace(club.desk.ask(lookups.settings), language="loud"))
    window.hub.announce()
    settle()
    assert control(window, "Name").text() == "Zubin"
    fill(window, "Member n", "0099")
    fill(window, "Language", "ગુજરાતી")
    dialog(window).ok.click()
    settle()
    (zubin,) = club.desk.ask(people.search, "Zubin")
    assert (zubin.member_no, zubin.language) == ("0099", "gu")
    assert "KEYS (F1)" in text(window)


def test_an_evening_is_stored_alike_in_every_language(tmp_path, launch, monkeypatch):
    def stored(language):
        club, made = Club(tmp_path / f"{language}.sqlite", card_fee=50_00), count()
        monkeypatch.setattr(desk, "uuid4", lambda: uuid.UUID(int=next(made)))
        window = launch(club.desk)
        window.hub.try_language(language)
        open_table(window, FOUR)
        keys(window, "<Alt+2>")
        type_deal(window, "W", "P", "15 ADV", "9 said 6")
        type_deal(window, 10, "W", 20, 30)
        seat_menu(window, "Asha", "Fine")
        click(window, "Undo")
        seat_menu(window, "Chitra", "Fine")
        leave(window, "Bharat", "A train to catch", paid=True)
        start_closing(window)
        keys(window, "<F9>")
        click(window, "Close the table")
        assert not club.room.sittings
        assert window.hub.do(day_close.close_day, 0)
        assert (MARK in text(window)) == (language == "marked")
        with club.desk.database.reading() as connection:
            rows = {
                t.name: connection.execute(sa.select(t)).all()
                for t in tables.metadata.sorted_tables
            }
        club.desk.close()
        return rows

    assert stored("marked") == stored("en")


def test_no_menu_nor_the_lobby_board_bypasses_the_catalogue(marked, window, club):
    club.deal(table := club.open(7))
    club.queue("Ravi")
    window.hub.announce()
    found = []

    def read_menu():
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        found.extend(bypassing(menu, club))
        menu.close()

    for name in ("Asha", "1. Ravi", "Menu of Table 1", "Table 2", "Language"):
        click(window, name)
        read_menu()
    window.hub.go("score", sitting=table)
    keys(window, "<Ctrl+M>")
    read_menu()
    window.hub.go("reports")
    control(window, "", Day).actions()[0].trigger()
    read_menu()
    keys(window, "<F3>")
    assert window.lobby.tables
    assert not found + bypassing(window.lobby, club, marked)


def test_amounts_keep_latin_digits_and_lakhs_on_a_marathi_computer(club, launch, qapp, monkeypatch):
    QLocale.setDefault(QLocale("mr_IN"))
    assert QLocale().toString(12) == "१२"
    monkeypatch.setattr(theme.QFontDatabase, "addApplicationFont", lambda _: 0)  # They are loaded.
    theme._set_up_once.__wrapped__(qapp)  # As when the app starts.
    club.desk.do(drawer.add_float, 12_34_567_00)
    window = launch(club.desk)
    window.hub.try_language("mr")
    window.hub.go("settle", tab="drawer")
    seen = set(shown(window))
    window.hub.go("reports")
    control(window, "", Day).actions()[0].trigger()
    seen.update(shown(menu := QApplication.activePopupWidget()))
    menu.close()
    seen = " ".join(one for one in seen if isinstance(one, str))
    assert "₹12,34,567" in seen
    assert not re.search("[०-९]", seen)
