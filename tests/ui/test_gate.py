import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPdfWriter
from PySide6.QtTest import QTest

from rummyclub.desk.admin import setup, staff
from rummyclub.desk.core import lookups, staff_list
from rummyclub.desk.core.callers import (
    ATTENDANT,
    COMMAND_LINE,
    COMMITTEE,
    NOBODY,
    SCOREKEEPER,
    Role,
)
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.settings import Settings
from rummyclub.ui.staff.secret import CodePanel
from tests.accounts import CODE, PINS, hire, quick_hashes  # noqa: F401
from tests.printing.reading import pdf_text
from tests.ui.driving import (
    click,
    control,
    dialog,
    fill,
    keys,
    settle,
    text,
)

pytestmark = pytest.mark.usefixtures("quick_hashes")


@pytest.fixture
def staffed(club, launch):
    hire(club.desk)
    return launch(club.desk.for_caller(NOBODY))


def sign_in(window, name):
    keys(window, name[0], "<Tab>", PINS[name], "<Return>")


def new_pin(window, pin):
    fill(window, "New PIN", pin)
    fill(window, "The same again", pin)


def keep_code(window):
    (code,) = re.findall(r"\w{4}(?:-\w{4}){4}", text(dialog(window)))
    click(window, "I have printed it")
    keys(window, "<Return>")
    return code


def test_first_run_sets_the_club_up_in_one_action(new_desk, launch):
    window = launch(new_desk)
    keys(window, "<Return>")
    assert "Give the club's name." in text(dialog(window))
    keys(window, "Lake & Hill Club", "<Return>")
    keys(window, "2")
    fill(window, "Name of table 2", "Verandah")
    keys(window, "<Return>")
    click(window, "27 cards")
    fill(window, "13 cards", "Standard")
    keys(window, "<Return>")
    fill(window, "Stake 3", "Rs. 20/-")
    keys(window, "<Return>")
    assert "₹20 is above the ceiling of ₹10" in text(dialog(window))
    fill(window, "Highest stake", "20")
    keys(window, "<Return>")
    fill(window, "Member's card fee", "50")
    keys(window, "<Return>")
    fill(window, "21 cards: pack", "70")
    keys(window, "<Return>")
    assert "21 cards: A middle pack cannot cost less" in text(dialog(window))
    fill(window, "21 cards: pack", "20")
    keys(window, "<Return>", "Meera", "<Tab>", "1111", "<Tab>", "1112", "<Return>")
    assert "PINs differ" in text(dialog(window))
    new_pin(window, "1111")
    keys(window, "<Return>")
    click(window, "Finish")
    assert "tick the box" in text(dialog(window))
    assert new_desk.latest() == 0
    code = keep_code(window)

    assert (dialog(window), new_desk.latest()) == (None, 1)
    assert new_desk.ask(lookups.settings) == Settings(
        name="Lake & Hill Club",
        games=("club-21", "standard-13"),
        stakes=(100, 200, 2000),
        stake_ceiling=2000,
        card_fee=5000,
        house={"club-21": {"scoring.pack": 20}},
    )
    assert new_desk.ask(setup.table_names) == ["Table 1", "Verandah"]
    assert window.hub.desk.caller.roles == set(Role)
    assert window.showing.isVisible()
    assert staff.recover(new_desk, 1, code, "2222", CODE).done.id


def test_first_run_skips_the_packs_when_no_game_has_them(new_desk, launch):
    window = launch(new_desk)
    keys(window, "Tile Club", "<Return>", "<Return>")
    for game in ("21 cards", "27 cards", "Rummikub"):
        click(window, game)
    fill(window, "13 cards", "Not offered")
    keys(window, "<Return>", "<Return>", "<Return>")
    assert "Your name" in text(dialog(window))
    click(window, "Back")
    assert "Phone fine" in text(dialog(window))


def test_escape_asks_before_set_up_is_thrown_away(new_desk, launch):
    window = launch(new_desk)
    keys(window, "Tile Club", "<Return>", "<Escape>")
    assert "your answers would be lost" in text(dialog(window))
    keys(window, "<Escape>", "<Escape>", "<Return>")
    assert "Step 2 of 8" in text(dialog(window))
    click(window, "Back")
    assert control(window, "Club's name").text() == "Tile Club"
    click(window, "Not now")
    click(window, "Leave set-up")
    assert dialog(window) is None
    assert window.message.text() == "Set-up is not finished. Press F2 to begin it again."
    keys(window, "<F2>")
    assert "Step 1 of 8" in text(dialog(window))


def test_next_stays_under_the_pointer_through_set_up(new_desk, launch):
    window = launch(new_desk)
    keys(window, "Tile Club")
    places = set()
    for _ in range(6):
        click(window, "Next")
        button = control(window, "Next")
        places.add(button.mapToGlobal(button.rect().center()).toTuple())
    assert "Step 7 of 8" in text(dialog(window))
    assert len(places) == 1


def test_first_run_gives_way_when_the_club_is_set_up_elsewhere(qtbot, new_desk, launch):
    window = launch(new_desk)
    with Desk(new_desk.location, COMMAND_LINE) as other:
        hire(other)
    qtbot.waitUntil(lambda: dialog(window).windowTitle() == "Sign in")
    assert window.hub.desk.caller == NOBODY


def test_a_backup_restored_at_first_run_is_not_set_up_afresh(qtbot, club, launch, tmp_path):
    club.desk.close()
    with Desk(tmp_path / "new" / "club.sqlite") as desk:
        window = launch(desk)
        click(window, "Restore a backup")
        control(window, "Backup file").setText(str(club.location))
        click(window, "Restore")
        qtbot.waitUntil(lambda: "Test Club has no staff" in text(window), timeout=30_000)
        assert "Step 1 of 2" in text(dialog(window))
        window.hub.close()


def test_first_run_offers_to_join_a_shared_database(new_desk, launch):
    window = launch(new_desk)
    click(window, "Join a shared database")
    assert "PostgreSQL" in dialog(window).windowTitle()


def test_a_club_filled_from_the_command_line_is_asked_only_for_an_account(club, launch):
    before = club.desk.ask(lookups.settings)
    window = launch(club.desk.for_caller(NOBODY))
    keys(window, "Meera", "<Tab>", "1111", "<Tab>", "1111", "<Return>")
    keep_code(window)
    assert window.hub.desk.caller.name == "Meera"
    assert club.desk.ask(lookups.settings) == before
    assert len(club.desk.ask(setup.table_names)) == 4


def test_the_demo_needs_no_sign_in(club, launch):
    window = launch(club.desk, demo=True)
    window.hub.sign_in_wanted.emit()
    club.clock.advance(minutes=60)
    window.hub.announce()
    assert (dialog(window), window.hub.desk.caller.roles) == (None, set(Role))


def test_no_screen_shows_until_someone_signs_in(club, staffed):
    keys(staffed, "T", "<Tab>", "0000", "<Return>")
    assert "Wrong PIN or password for Tarun" in text(dialog(staffed))
    keys(staffed, "<Escape>", "<Alt+8>")
    assert not staffed.showing.isVisible()
    keys(staffed, "<F2>")
    sign_in(staffed, "Tarun")
    assert staffed.showing.isVisible()
    assert staffed.hub.desk.caller.roles == {ATTENDANT}


def test_switching_user_and_signing_out(club, staffed):
    sign_in(staffed, "Tarun")
    keys(staffed, "<F2>")
    sign_in(staffed, "Uma")
    assert "Uma (F2)" in text(staffed)
    keys(staffed, "<F2>")
    click(staffed, "Sign out")
    assert staffed.hub.desk.caller == NOBODY
    assert not staffed.showing.isVisible()
    assert "Sign out" not in text(dialog(staffed))


def test_five_idle_minutes_drop_committee_rights_only(qtbot, club, staffed):
    sign_in(staffed, "Meera")
    for _ in range(2):
        club.clock.advance(minutes=4, seconds=59)
        staffed.activateWindow()
        settle()
        QTest.keyClick(staffed.windowHandle(), Qt.Key.Key_Shift)
        assert COMMITTEE in staffed.hub.desk.caller.roles
    club.clock.advance(minutes=5)
    qtbot.waitUntil(lambda: "committee rights ended" in staffed.message.text())
    staffed.hub.announce()
    assert staffed.hub.desk.caller.roles == {ATTENDANT, SCOREKEEPER}
    assert staffed.showing.isVisible()
    keys(staffed, "<F2>", "<Tab>", PINS["Meera"], "<Return>")
    assert COMMITTEE in staffed.hub.desk.caller.roles


def test_an_idle_committee_member_with_no_other_role_is_signed_out(qtbot, club, staffed):
    sign_in(staffed, "Vikram")
    staffed.hub.go("settings", tab="club")
    click(staffed, "Change: Stakes")
    club.clock.advance(minutes=5)
    qtbot.waitUntil(lambda: staffed.hub.desk.caller == NOBODY)
    assert "committee rights ended" in staffed.message.text()
    keys(staffed, "<Escape>")
    assert dialog(staffed) is None


def test_an_account_deactivated_at_another_desk_is_signed_out(qtbot, club, staffed):
    sign_in(staffed, "Tarun")
    with Desk(club.location, COMMAND_LINE, club.clock) as office:
        office.do(staff.save_staff, staff_list.Staff("Tarun", frozenset({ATTENDANT}), False, 2))
    qtbot.waitUntil(lambda: staffed.hub.desk.caller == NOBODY)
    assert not staffed.showing.isVisible()


def test_a_forgotten_pin_is_recovered_and_a_new_code_shown(club, staffed):
    click(staffed, "Forgotten PIN")
    fill(staffed, "Recovery code", CODE)
    new_pin(staffed, "8888")
    keys(staffed, "<Return>")
    assert staffed.hub.desk.caller.name == "Meera"
    keys(staffed, "<Escape>")
    code = keep_code(staffed)
    assert code != CODE
    assert staff.recover(club.desk, 1, code, "9999", CODE).done.id


def test_the_recovery_code_prints(qtbot, tmp_path):
    qtbot.addWidget(panel := CodePanel(CODE))
    panel.print_on(QPdfWriter(str(tmp_path / "code.pdf")))
    assert CODE in pdf_text((tmp_path / "code.pdf").read_bytes())


def test_a_refusal_after_idleness_says_why_and_f2_mends_it(qtbot, club, staffed):
    sign_in(staffed, "Meera")
    staffed.hub.go("settings", tab="club")
    click(staffed, "Change: Name and day")
    form = dialog(staffed)
    fill(staffed, "Address", "1 Club Road")
    club.clock.advance(minutes=5)
    qtbot.waitUntil(lambda: "committee rights ended" in staffed.message.text())
    advice = "rights ended after 5 minutes without a key or click. Press F2"
    click(staffed, "Save")
    assert advice in text(form)
    assert not staffed.hub.allows(setup.save_settings)
    assert advice in staffed.message.text()
    keys(staffed, "<F2>", "<Tab>", PINS["Meera"], "<Return>")
    click(staffed, "Save")
    assert club.desk.ask(lookups.settings).address == "1 Club Road"

    keys(staffed, "<F2>")
    sign_in(staffed, "Tarun")
    assert not staffed.hub.allows(setup.save_settings)
    assert "rights ended" not in staffed.message.text()


def test_choosing_a_language_is_not_leaving_set_up(new_desk, launch):
    window = launch(new_desk)
    keys(window, "Tile Club")
    click(window, "English")
    assert control(window, "Club's name").text() == "Tile Club"
    assert "not finished" not in window.message.text()
