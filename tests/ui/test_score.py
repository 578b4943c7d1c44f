from dataclasses import replace
from pathlib import Path

import pytest

from rummyclub.desk.admin import setup
from rummyclub.desk.core import lookups
from rummyclub.desk.floor import sittings
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.money import accounts
from tests.club import NAMES
from tests.ui.driving import (
    cells,
    choose_file,
    click,
    close_window,
    control,
    dialog,
    fill,
    keys,
    open_window,
    pick,
    text,
)
from tests.ui.playing import admit, leave, totals, type_deal

# With sevens wild: three pure sequences, two trios, and 9S 2H 4D KC 9H 3D left, which count 37.
# At its best the KC joins the other kings, and the count is 27.
SHOWN = "3S 4S 5S | 9H 10H JH | 2C 3C 4C | KS KH KD | 8S 8D 8C | 9S 2H 4D KC 9H 3D"


@pytest.fixture
def sitting(window, club):
    opened = club.open(4)
    keys(window, "<Alt+2>")
    return opened


def advice(window):
    return window.showing.page.advice.text()


def history(window):
    return cells(control(window, "Deals so far"))


def test_with_no_table_it_says_what_to_do(window):
    keys(window, "<Alt+2>")
    assert "Open a table on the Floor" in text(window)


def test_a_six_player_deal_takes_under_twenty_keys(window, club):
    club.open(7)
    keys(window, "<Alt+2>")
    assert type_deal(window, "w", 34, "p", 112, 46, 58) == 17
    assert history(window)[0][1:8] == ["W  (+280)", "34", "P  (-30)", "112", "46", "58", "OUT"]


def test_what_each_pays_shows_before_saving(window, club, sitting):
    type_deal(window, "9 said 6", "mp")
    keys(window, "<Ctrl+E>")
    assert {"pays 36", "pays 120"} <= set(text(window).splitlines())
    keys(window, "0", "<Return>", "w")
    assert "gets 156" in text(window)
    assert club.record(sitting).sheet.lines == ()


@pytest.mark.parametrize(
    ("entries", "sentence"),
    [
        (["w", "w", 5, 5], "Bharat: a second winner"),
        (["w", "3x", 5, 5], "Bharat: '3x' is not an entry"),
        ([5, 5, 5, 5], "The deal has no winner"),
        (["w", 5, 5, "", ""], "Dinesh: was dealt in, so needs an entry."),
    ],
)
def test_a_bad_deal_is_named_and_kept(window, club, sitting, entries, sentence):
    type_deal(window, *entries)
    assert advice(window).startswith(sentence)
    assert control(window, "Entry of Chitra").text() == "5"
    assert club.record(sitting).sheet.lines == ()


def test_a_second_click_or_enter_saves_nothing_more(window, club, sitting):
    type_deal(window, "w", 10, 10)
    keys(window, "10")
    click(window, "Save the deal")
    click(window, "Save the deal")
    keys(window, "<Return>", "<Return>")
    assert len(club.record(sitting).sheet.lines) == 1


def test_buttons_write_the_codes(window, sitting):
    for words in ("Winner", "Middle pack", "Wrong rummy"):
        click(window, words)
    keys(window, "75", "<Return>", "5")
    click(window, "Advised")
    click(window, "Save the deal")
    assert totals(window) == {"Asha": 150, "Bharat": -50, "Chitra": -65, "Dinesh": -35}


def test_each_table_keeps_its_draft_even_through_a_restart(qtbot, club):
    club.open(4), club.open(NAMES[4:7])
    window = open_window(club.desk)
    keys(window, "<Alt+2>", "34", "<Return>", "<PgDown>", "w", "<PgUp>")
    assert control(window, "Entry of Asha").text() == "34"
    close_window(window)
    club.restart()
    window = open_window(club.desk)
    keys(window, "<Alt+2>", "<Ctrl+2>")
    type_deal(window, 5, 6)
    assert totals(window) == {"Farida": 11, "Gopal": -5, "Hema": -6}
    close_window(window)


def test_a_deal_saved_elsewhere_meanwhile_is_told_and_the_draft_kept(window, club, sitting):
    type_deal(window, "w", 2, 2)
    club.deal(sitting)
    type_deal(window, 2)
    assert "another desk has just saved" in window.message.text()
    assert len(history(window)) == 1
    click(window, "Save the deal")
    assert totals(window)["Asha"] == 36


def test_correct_void_and_insert(window, sitting):
    type_deal(window, "w", 10, 20, 30)
    type_deal(window, 5, "w", 5, 5)
    keys(window, "<Up>", "<Up>", "<Return>", "<Tab>", "15", "<Return>")
    assert totals(window) == {"Asha": 60, "Bharat": 0, "Chitra": -25, "Dinesh": -35}
    keys(window, "<Up>", "<Ins>", "2", "<Tab>", "2", "<Tab>", "w", "<Tab>", "2", "<Return>")
    keys(window, "<Up>", "<Del>")
    assert [row[-1] for row in history(window)] == ["Corrected", "Added late", "Void"]
    assert totals(window) == {"Asha": 63, "Bharat": -17, "Chitra": -14, "Dinesh": -32}


def test_columns_follow_the_floor_and_a_leaver_can_be_corrected(window, club, sitting):
    type_deal(window, "w", 10, 20, 30)
    leave(window, "Dinesh", "Tired")
    admit(window, "Mohan")
    keys(window, "<Alt+2>")
    assert list(totals(window).keys() - NAMES[:3]) == ["Mohan"]
    assert "Left the table: Dinesh -30" in text(window)
    keys(window, "<Up>", "<Return>")
    fill(window, "Entry of Dinesh", "40")
    keys(window, "<Return>")
    assert club.points(sitting) == {
        "Asha": 70,
        "Bharat": -10,
        "Chitra": -20,
        "Dinesh": -40,
        "Mohan": 0,
    }


def test_a_settled_sheet_is_corrected_into_a_debt(window, club, sitting):
    type_deal(window, "w", 10, 20, 30)
    club.desk.do(sittings.close_table, sitting, ALL_PAID)
    window.hub.go("score", sitting=sitting)
    keys(window, "<Return>", "<Tab>", "15", "<Return>", "Misheard", "<Return>")
    assert club.balance(accounts.iou(club["Asha"], club["Bharat"])) == 10_00


def test_a_ruling_is_applied_with_its_clause(window, club, sitting):
    keys(window, "<Return>", "<Ctrl+G>", "<Down>", "<Down>")
    assert "double pack. (Rule G12)" in text(dialog(window))
    keys(window, "<Return>")
    type_deal(window, "w", 5, 5)
    assert totals(window)["Bharat"] == -60
    assert club.record(sitting).sheet.lines[0].evidence[club["Bharat"]].clause == "G12"


def test_a_ruling_asks_its_questions_before_a_redeal(window, club, sitting):
    keys(window, "<Ctrl+G>", *["<Down>"] * 5, "<Return>", "<Return>")
    assert dialog(window).message.text() == "Answer the question first."
    keys(window, "y", "<Return>")
    assert window.message.text() == "Noted on this deal: Deal again. (Rule G19)"
    keys(window, "<Return>")
    assert club.room.sitting(sitting).redeal


def test_a_disputed_deal_is_held_out(window, sitting):
    keys(window, "<Ctrl+G>", *["<Down>"] * 10, "<Return>", "w", "<Return>")
    assert "Case 1 opened: disputed deal (G30)" in window.message.text()
    assert set(totals(window).values()) == {0}


@pytest.mark.parametrize(("drew", "entry"), [("Yes", "WR 37"), ("No", "WR")])
def test_a_failed_declaration_is_a_wrong_rummy_with_its_hand_kept(
    window, club, sitting, drew, entry
):
    keys(window, "<Ctrl+D>")
    fill(window, "Drew a card first", drew)
    fill(window, "Cut card", "7H")
    fill(window, "Cards", SHOWN)
    assert "60 points" in dialog(window).message.text()
    click(window, "Put it on the sheet")
    click(window, "Yes, that is right")
    assert control(window, "Entry of Asha").text() == entry
    type_deal(window, "w", 5, 5)
    assert club.record(sitting).sheet.lines[0].evidence[club["Asha"]].cards == SHOWN
    keys(window, "<Up>", "<Ctrl+M>")
    pick(window, "Show the declared hand")
    assert "Count 27" in text(window)


def test_the_checker_sends_a_count_to_the_cell(window, sitting):
    keys(window, "w", "<Return>", "<Ctrl+H>", "7H", "<Return>", SHOWN.replace("| ", ""), "<Return>")
    assert control(window, "Entry of Bharat").text() == "27"


def test_hands_that_are_entered_have_their_value_cards_written(window, club):
    house = {"scoring.value_cards": True, "scoring.loss_limit": 50, "prize.brokerage": 10}
    settings = replace(club.desk.ask(lookups.settings), house={"club-21": house})
    club.desk.do(setup.save_settings, settings)
    opened = club.open(3)
    keys(window, "<Alt+2>", "<Ctrl+D>")
    fill(window, "Cut card", "7H")
    control(window, "Cards").setText("s345 | h678 | d345 | KS KH KD | s9tjq | c9tjqk")
    click(window, "Put it on the sheet")
    keys(window, "<Ctrl+H>", "7H", "<Return>")
    window.showing.checker.hand.drawn.click()
    control(window, "Cards").setText(SHOWN.replace("| ", "").replace("8S", "8H") + " QD")
    click(window, "Send 27 to Bharat at Table 1")
    typed = [control(window, f"Entry of {name}").text() for name in ("Asha", "Bharat")]
    assert typed == ["W +100", "27 +10"]
    keys(window, "p")
    # A tenth of the winner's 80 points, at ₹2.
    assert "Loss limit: 50; Brokerage to the club: ₹16" in advice(window)
    keys(window, "<Return>", "<Up>")
    assert "Brokerage to the club: ₹16" in advice(window)
    assert "loss limit 50 a deal" in text(window)
    assert list(club.points(opened).values()) == [80, -50, -30]


def test_the_value_cards_button_prompts_for_its_figure(window, club):
    house = {"club-21": {"scoring.value_cards": True}}
    club.desk.do(setup.save_settings, replace(club.desk.ask(lookups.settings), house=house))
    opened = club.open(3)
    keys(window, "<Alt+2>", "w", "<Return>", "p", "<Return>", "20")
    click(window, "Value cards")
    assert advice(window) == "Chitra: type the points for the value cards after the +."
    keys(window, "<Return>", "10", "<Return>")
    assert list(club.points(opened).values()) == [30 + 20 - 10, -30, -20 + 10]


def test_a_paper_sheet_is_imported(qtbot, window, club):
    opened = club.open(7)
    chosen = Path(__file__).parents[1] / "cases" / "evening.csv"
    keys(window, "<Alt+2>", "<Ctrl+M>")
    pick(window, "Import a paper sheet")
    choose_file(window, chosen)
    qtbot.waitUntil(lambda: dialog(window) is not None, timeout=20_000)
    assert "Deals to add: 7" in text(dialog(window))
    keys(window, "<Return>")
    assert list(club.points(opened).values()) == [-80, 38, 19, 59, -43, 34, -27]


def test_a_column_that_names_nobody_is_left_out(qtbot, window, club, tmp_path):
    opened = club.open(3)
    (chosen := tmp_path / "paper.csv").write_text("Asha,Bharat,Chitra,Kitty\nW,10,20,5\n")
    keys(window, "<Alt+2>", "<Ctrl+M>")
    pick(window, "Import a paper sheet")
    choose_file(window, chosen)
    for shown in ("Column Kitty names nobody", "Left out"):
        qtbot.waitUntil(lambda: dialog(window) is not None, timeout=20_000)
        assert shown in text(dialog(window))
        keys(window, "<Return>")
    assert list(club.points(opened).values()) == [30, -10, -20]


def test_the_sheet_is_a_sound_model(window, sitting, qtmodeltester):
    type_deal(window, "w", 10, 20, 30)
    qtmodeltester.check(control(window, "Deals so far").model())
