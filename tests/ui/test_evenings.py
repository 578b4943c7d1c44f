"""Whole evenings through the real window, checked against figures worked out from the rules."""

import csv
import re
from datetime import datetime
from pathlib import Path

from openpyxl import load_workbook

from rummyclub.cli import main
from rummyclub.money import accounts
from tests.club import NAMES, Clock, Club
from tests.printing.reading import pdf_text
from tests.ui import playing
from tests.ui.driving import cells, click, close_window, control, fill, keys, open_window, text
from tests.ui.playing import totals, type_deal

EVENING = Path(__file__).parents[1] / "cases" / "evening.csv"
POINTS = dict(zip(NAMES, (-80, 38, 19, 59, -43, 34, -27), strict=False))


def body(pdf):
    """The settlement without its letterhead and its foot, which name the club and the time."""
    words = re.sub(r"Printed .*? of 2 Table settlement · .*?(csv|2026) ", "", pdf_text(pdf))
    return words[words.index("Deal Asha") : words.index("Scorekeeper")]


def test_the_sample_evening_keyed_in_prints_as_its_file_does(qtbot, club, tmp_path):
    window = open_window(club.desk)
    playing.open_table(window, NAMES[:7])
    with EVENING.open(encoding="utf-8") as file:
        for line in csv.DictReader(file):
            if line["Deal"] == "8":
                playing.leave(window, "Gopal", "Called home")
            keys(window, "<Alt+2>")
            if line["Dinesh"] == "OUT ADV":
                fill(window, "Entry of Dinesh", "OUT ADV")
            fill(window, "Note", line["Note"])
            keys(window, "<Return>")
            type_deal(window, *(line[n] for n in POINTS if line[n] and "OUT" not in line[n]))
    close_window(window)

    club.restart()
    window = open_window(club.desk)
    keys(window, "<Alt+2>")
    assert totals(window) == {name: points for name, points in POINTS.items() if name != "Gopal"}
    assert "Left the table: Gopal +34" in text(window)
    keys(window, "<Alt+4>")
    assert len(cells(control(window, "Who pays whom"))) == 6
    click(window, "Print settlement")
    on_screen = playing.printed(window)
    close_window(window)

    out = tmp_path / "out.pdf"
    assert (
        main(["settle", str(EVENING), "--rules", "club-21", "--stake", "2", "--pdf", str(out)]) == 0
    )
    assert "Asha -80 -₹160" in body(on_screen)
    assert body(on_screen) == body(out.read_bytes())


def test_two_tables_past_midnight_agree_on_screen_in_the_ledger_and_in_print(
    qtbot, location, tmp_path
):
    fees = {"card_fee": 50_00, "guest_fee": 100_00, "fee_method": "cash"}
    club = Club(location, Clock(datetime(2026, 3, 14, 23, 0)), **fees)
    window = open_window(club.desk)
    _play_until_the_split(window)
    club.clock.advance(minutes=70)
    _play_after_midnight(window)

    # Table 1, by deal:   Asha  Bharat  Chitra  Dinesh  Farida  Gopal  Hema
    #   1, corrected       +85     -10     -25     -30      -5    -15
    #   2                          +50     -10     -10     -10    -10   -10
    #   2, the advice      +10     +10     -60     +10     +10    +10   +10
    #   3                  -10     -10     +30     -10
    first = dict(zip(NAMES, (85, 40, -65, -40, -5, -15, 0), strict=False))
    second = {"Farida": 40, "Gopal": -12, "Hema": -8, "Zoya": -20}
    keys(window, "<Alt+2>", "<Ctrl+2>")
    assert totals(window) == second
    window.hub.go("settle", sitting=1)
    shown = {row[0].split()[0]: int(row[1]) for row in cells(control(window, "Players"))[:7]}
    assert shown == first
    # The movers paid ₹40 in, and Asha took it, so she is still due ₹170 - ₹40.
    payments = [row[:3] for row in cells(control(window, "Who pays whom"))]
    assert payments == [["Chitra", "Asha", "₹130"], ["Dinesh", "Bharat", "₹80"]]

    playing.start_closing(window)
    click(window, "Chitra pays Asha")
    fill(window, "Part paid when Dinesh", "Rs. 30/-")
    click(window, "Close the table")
    playing.start_closing(window, "Table 2")
    keys(window, "<F9>")
    click(window, "Close the table")
    club.clock.advance(minutes=80)
    window.hub.go("settle", tab="day")
    assert "The drawer should hold ₹450." in text(window)
    keys(window, "440", "<Return>")
    click(window, "Close the day")
    book = load_workbook(playing.saved_as(window, tmp_path / "day.xlsx"))
    day = pdf_text(playing.printed(window))
    close_window(window)

    ledger = {
        accounts.CASH: -440_00,
        accounts.OVER_SHORT: -10_00,
        accounts.INCOME["card fee"]: 7 * 50_00,
        accounts.INCOME["guest fee"]: 100_00,
        accounts.INCOME["fine"]: 100_00,
        accounts.member(club["Bharat"]): -100_00,
        accounts.iou(club["Bharat"], club["Dinesh"]): 50_00,
        accounts.kitty(1): 0,
    }
    assert {account: club.balance(account) for account in ledger} == ledger
    club.desk.close()
    assert main(["--db", str(location), "verify"]) == 0

    rows = [
        [c for c in row if c is not None] for s in book for row in s.iter_rows(values_only=True)
    ]
    for name, points in (*first.items(), *second.items()):
        assert [name, points, 2 * points] in rows
        assert f"{name} {points:+} " in day or not points
    assert ["Dinesh", "Bharat", 80, 50] in rows
    assert ["Total", 7 * 50 + 100 + 100 - 10] in rows
    assert ["Total", 440] in rows
    for words in (
        "14/03/2026 Test desk ₹450 ₹440 -₹10",
        "Dinesh Bharat ₹80 ₹50",
        "Advised the declarer G10",
        "(guest Zoya) G2 ₹100",
        "Asha to Bharat",
        "Left early while ahead",
        "Misheard",
    ):
        assert words in day


def _play_until_the_split(window):
    playing.open_table(window, NAMES[:7])
    keys(window, "<Ctrl+G>", "Zoya", "<Return>", "0002", "<Return>", "<Return>", "<Alt+2>")
    type_deal(window, "w", 10, 20, "p", 5, 15)
    type_deal(window, "w", "10 adv", 10, 10, 10, 10)
    keys(window, "<Alt+1>", "<Ctrl+N>")
    playing.enter_cut(window, [*NAMES[:7], "Zoya"])
    click(window, "Split the table")
    keys(window, "<F9>")
    click(window, "Done")


def _play_after_midnight(window):
    playing.seat_menu(window, "Zoya", "Fine ₹100: talking")
    keys(window, "<Alt+2>", "<Ctrl+1>")
    type_deal(window, 10, 10, "w", 10)
    keys(window, "<PgDown>")
    type_deal(window, "w", 12, 8, 20)
    playing.leave(window, "Asha", "Had to catch a train", paid=True)
    keys(window, "<Ctrl+N>", "0")
    click(window, "Print the slip")
    click(window, "Hand over")
    keys(window, "<Alt+2>", "<Ctrl+1>", "<Up>", "<Up>", "<Up>", "<Return>")
    fill(window, "Entry of Chitra", "25")
    keys(window, "<Return>", "Misheard", "<Return>")
