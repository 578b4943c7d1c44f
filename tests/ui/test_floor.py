import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent

from rummyclub.money import accounts
from rummyclub.ui.floor.chips import PERSON_MIME
from tests.club import NAMES, Club
from tests.ui.driving import (
    click,
    close_window,
    control,
    dialog,
    fill,
    keys,
    open_window,
    pick,
    settle,
    text,
)
from tests.ui.playing import admit, enter_cut, open_table, seat_menu, seated, type_deal


def state_of(window, name):
    keys(window, "<Alt+1>")
    return control(window, name).face.state


@pytest.mark.parametrize(
    ("game", "dealt_in", "after_split", "arrivals"),
    [
        ("27 cards", 5, [4, 3], [["Table 2", "Table 1"], ["Table 1", "Table 2"]]),
        ("21 cards", 6, [4, 4], [["Table 1", "Table 2"], ["Table 2", "Table 1"]]),
        ("13 cards", 6, [4, 4], [["Table 1", "Table 2"], ["Table 2", "Table 1"]]),
    ],
)
def test_a_table_fills_waits_two_deals_and_splits(
    qtbot, club, game, dealt_in, after_split, arrivals
):
    window = open_window(club.desk)
    filler, waiter, *later = NAMES[dealt_in:]
    deal = ["W"] + [10] * (dealt_in - 1)
    open_table(window, NAMES[:dealt_in], game)
    assert admit(window, filler) == ["Table 1"]
    assert state_of(window, filler) == "Sits out"
    assert admit(window, waiter) == ["Queue"]
    assert state_of(window, f"1. {waiter}") == "Table 1 splits after 2 more deals"
    keys(window, "<Alt+2>")
    type_deal(window, *deal)
    keys(window, "<Ctrl+R>", "<Return>")
    assert window.message.text() == "Table 1: re-deal saved."

    close_window(window)
    club.restart()
    window = open_window(club.desk)
    assert state_of(window, f"1. {waiter}") == "Table 1 splits after 1 more deal"
    assert "Sits out" in state_of(window, "Asha")
    keys(window, "<Alt+2>")
    type_deal(window, *deal)
    keys(window, "<Alt+1>")
    assert "Table 1 is due to split." in text(window)

    keys(window, "<Ctrl+N>")
    everyone = NAMES[: dealt_in + 2]
    enter_cut(window, everyone)
    click(window, "Split the table")
    assert "To Table 2" in text(dialog(window))
    click(window, "Done")
    staying = after_split[0]
    assert seated(window) == {"Table 1": everyone[:staying], "Table 2": everyone[staying:]}
    assert [len(names) for names in seated(window).values()] == after_split
    assert [admit(window, name) for name in later[:2]] == arrivals
    close_window(window)


def test_a_known_member_is_seated_in_six_keys(window, club):
    club.open(4)
    window.hub.announce()
    assert keys(window, "0012", "<Return>", "<Return>") == 6
    assert seated(window)["Table 1"][-1] == "Mohan"


def test_undo_takes_back_the_seat(window, club):
    club.open(4)
    window.hub.announce()
    admit(window, "Mohan")
    keys(window, "<Ctrl+U>")
    assert seated(window) == {"Table 1": NAMES[:4]}
    assert window.message.text() == "Undone: Mohan to Table 1."


def test_leaving_early_shows_the_clause_and_needs_a_reason(window, club):
    sitting = club.open(4)
    club.deal(sitting)
    window.hub.announce()
    seat_menu(window, "Asha", "Leave")
    assert "Rule 21.5" in dialog(window).message.text()
    assert "Is owed ₹60" in text(dialog(window))
    click(window, "Leave the table")
    assert "Asha" in club.named(club.room.sitting(sitting).people)
    keys(window, "Had a train", "<Return>")
    assert "Case 1 opened: left early while ahead (21.7)" in window.message.text()
    assert "Table 1: Asha hands the kitty to Bharat." in text(window)


def test_a_guests_fine_takes_two_clicks_and_goes_to_the_host(window, club):
    club.open(4)
    window.hub.announce()
    keys(window, "<Ctrl+G>", "<b>Zoya</b> & Co", "<Return>", "0002", "<Return>", "<Return>")
    click(window, "<b>Zoya</b> & Co")
    pick(window, "Fine ₹100: talking")
    assert club.balance(accounts.member(club["Bharat"])) == -100_00


def test_dragging_a_player_to_another_table_asks_the_book(window, club):
    first, second = club.open(4), club.open(NAMES[4:7])
    club.deal(first)
    club.clock.advance(minutes=42)
    window.hub.announce()

    def drag():
        data = QMimeData()
        data.setData(PERSON_MIME, str(club["Bharat"]).encode())
        how = Qt.DropAction.MoveAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
        window.showing.room.cards[second].dropEvent(QDropEvent(QPointF(9, 9), *how))
        settle()
        return dialog(window).message.text()

    assert drag().endswith("Seated 42 minutes; free at 20:00.")
    keys(window, "<Escape>")
    club.clock.advance(minutes=18)
    assert drag() == "May change tables."
    click(window, "Move")
    assert seated(window)["Table 2"][-1] == "Bharat"


def test_entry_into_a_last_round_takes_a_vote(window, club):
    club.open(4)
    window.hub.announce()
    click(window, "Menu of Table 1")
    pick(window, "Last round")
    assert admit(window, "Mohan", choice=1) == ["Queue", "Table 1"]
    fill(window, "Players who agree", "2")
    keys(window, "<Return>")
    assert "3 of 4, and 2 agreed" in dialog(window).message.text()
    fill(window, "Players who agree", "3")
    keys(window, "<Return>")
    assert "Mohan" in seated(window)["Table 1"]


def test_a_party_waits_for_a_game_that_is_not_running_and_opens_it(window, club):
    keys(window, "0001", "<Return>", "<Down>", "<Return>")
    click(window, "27 cards · ₹1")
    control(window, "Add to the party").setFocus()
    keys(window, "0002", "<Return>", "0003", "<Return>", "<Return>")
    assert "3 wait for 27 cards and may open a table." in text(window)
    keys(window, "<Ctrl+N>", "<Return>")
    assert sorted(seated(window)["Table 1"]) == NAMES[:3]
    assert club.room.sittings[0].terms.stake == 100


def test_thin_tables_are_offered_a_merge(window, club):
    club.open(4), club.open(NAMES[4:7])
    window.hub.announce()
    keys(window, "<Ctrl+N>", "<Return>", "<Return>")
    assert seated(window) == {"Table 1": NAMES[:7]}


def test_away_substitute_announcement_and_removal_are_on_the_seat(window, club):
    sitting = club.open(5)
    window.hub.announce()
    seat_menu(window, "Bharat", "Away")
    assert state_of(window, "Bharat") == "Away"
    seat_menu(window, "Chitra", "Substitute")
    keys(window, "0012", "<Return>", "Unwell", "<Return>")
    assert state_of(window, "Chitra") == "Substitute"
    seat_menu(window, "Dinesh", "Will leave early")
    keys(window, "8:30", "<Tab>", "3", "<Return>")
    assert window.message.text() == "Dinesh may leave at 20:30."
    seat_menu(window, "Farida", "Asked to leave")
    keys(window, "<Ctrl+A>", "3", "<Tab>", "Swore at the table", "<Return>")
    assert club.named(club.room.sitting(sitting).people) == NAMES[:4]


def test_a_table_that_keeps_its_own_score_counts_deals_and_takes_results(window, club):
    open_table(window, NAMES[:4], ticks=["The table keeps its own score"])
    click(window, "Count a deal")
    assert window.showing.room.cards[1].felt[0] == "Deal 2"
    seat_menu(window, "Bharat", "Leave")
    keys(window, "-45")
    click(window, "It is an emergency")
    click(window, "Leave the table")
    keys(window, "<F9>", "<Return>")
    assert club.points(1)["Bharat"] == -45
    assert club.balance(accounts.kitty(1)) == -90_00


def test_a_reserved_table_says_for_whom(window, club):
    click(window, "Table 3")
    pick(window, "Reserve")
    keys(window, "Seniors", "<Return>")
    assert "Table 3: reserved for Seniors" in text(window)
    assert [table.id for table in club.room.free_tables] == [1, 2, 4]


def test_the_lobby_board_shows_tables_and_queue_but_no_amounts(window, club):
    club.open(7)
    club.queue("Imran")
    keys(window, "<F3>")
    board = window.lobby
    assert board.tables == [["Table 1", "21 cards · full", *NAMES[:6], "Hema (sits out)"]]
    assert board.queue[2:] == ["1. Imran", "     Table 1 splits after 2 more deals"]
    assert not board.grab().isNull()


def test_a_large_room_never_widens_the_window(qtbot, location):
    club = Club(location, tables=30)
    for first in range(0, 16, 2):
        club.open(NAMES[first : first + 2], "rapid-show")
    window = open_window(club.desk)
    room = window.showing.room
    assert window.width() == 1366
    assert [card.geometry().right() < room.width() for card in room.cards.values()] == [True] * 8
    assert control(window, "Table 30").geometry().right() < room.width()
    close_window(window)
    club.desk.close()
