from pathlib import Path

import pytest

from rummyclub.cli import main
from rummyclub.desk.floor import players, sittings
from rummyclub.desk.mending import undo
from rummyclub.desk.play import deals
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.errors import BadInput
from rummyclub.exchange.sheet import read_sheet
from tests.desk.reports.printed import excel_rows, missing, pages, text
from tests.printing.reading import pdf_text

EVENING = Path(__file__).parents[2] / "cases" / "evening.csv"


def test_the_settlement_reconciles_results_kitty_and_payments(evening):
    assert not missing(
        text(evening, "table-settlement"),
        "Table 1, Saturday 14 March 2026",
        "2 Chitra Advised the declarer G10 -30",
        "Asha +90 ₹180 Bharat +25 ₹50 Chitra -55 -₹110 Dinesh -60 -₹120 Total 0 ₹0",
        "Asha ₹180 ₹100 ₹280 -₹20 -₹20 Bharat ₹50 ₹100 ₹0 ₹150",
        "The kitty Bharat ₹100",
        "Dinesh Bharat Unpaid at the close ₹15",
    )


def test_a_table_prints_the_same_figures_as_its_sheet_file(club, tmp_path):
    sheet, table = read_sheet(EVENING), club.open(7)
    for row in sheet.rows[:-1]:
        cells = {name: cell for name, cell in zip(sheet.players, row.cells, strict=True) if cell}
        line = club.line(*row.note.split(), **cells)
        club.desk.because("As on the sheet").do(deals.record_deal, table, line)
    club.desk.do(players.leave, club["Gopal"], players.Departure(emergency=True))
    club.deal(table, Asha="P", Bharat="P", Chitra="P", Dinesh="P", Farida="P", Hema="W")
    out = tmp_path / "out.pdf"
    main(["settle", str(EVENING), "--rules", "club-21", "--stake", "2", "--pdf", str(out)])
    for printed in (text(club, "table-settlement"), pdf_text(out.read_bytes())):
        assert not missing(
            printed,
            "Total -80 +38 +19 +59 -43 +34 -27",
            "3 Dinesh Announced 6 for 9 G15 -36",
            "Asha Dinesh ₹118 Farida Bharat ₹76 Hema Gopal ₹54 Asha Chitra ₹38",
        )


def test_an_open_table_holds_out_a_disputed_deal(club):
    table = club.open(3)
    club.deal(table)
    club.deal(table, "DISPUTED", Asha=90, Bharat="W", Chitra=90)
    assert not missing(
        text(club, "table-settlement", sitting=table),
        "Still in play",
        "Disputed: held out",
        "Total +20 -10 -10",
        "Bharat Asha ₹20 Chitra Asha ₹20 Total ₹40",
    )


def test_a_close_that_was_undone_is_not_reported(club):
    table = club.open(3)
    club.deal(table)
    club.desk.do(sittings.close_table, table, ALL_PAID)
    club.desk.do(undo.undo, club.desk.latest())
    club.deal(table)
    club.desk.do(sittings.close_table, table, ALL_PAID)
    for name in ("table-settlement", "day-settlement"):
        rows = excel_rows(club, name)
        assert ["Bharat", "Asha", 40] in rows
        assert ["Bharat", "Asha", 20] not in rows


def test_several_games_add_up_without_counting_their_subtotals(club):
    table = club.open(3, "pool-101", 100)
    for game in range(2):
        if game:
            club.desk.do(deals.next_game, table)
        club.deal(table, Asha="W", Bharat=80, Chitra=80)
        club.deal(table, Asha="W", Bharat=30, Chitra=40)
    rows = excel_rows(club, "table-settlement")
    assert ["Total", 0, 220, 240] in rows
    assert not missing(rows, ["Asha", 2, 0, 400], ["Chitra", 0, 240, -200])


def test_no_entry_is_shown_as_paid_before_the_first_deal(club):
    club.open(3, "jackpot", 100)
    assert ["Asha", 0, 0, 0] in excel_rows(club, "table-settlement")


def test_each_player_has_a_slip_with_the_cash_to_carry(evening):
    asha, bharat, _, dinesh = pages(evening, "player-slip", roll=True)
    assert "Won or lost ₹180 Counters bought ₹100 Kitty shortage borne ₹20" in asha
    assert "Cash to carry ₹260" in asha
    assert "Still to receive ₹15 Cash to carry ₹135" in bharat
    assert "Paid in cash ₹5 Still to pay ₹15 Cash to carry ₹0" in dinesh
    assert len(pages(evening, "player-slip", sitting=evening.table, person=2)) == 1


def test_the_handover_names_both_masters_and_the_shortage(evening):
    assert not missing(
        text(evening, "kitty-handover", action=evening.count, roll=True),
        "Handed over by Asha Taken over by Bharat",
        "Difference goes to Asha",
        "Cash ₹120 ₹100 ₹20 short Counters ₹120 ₹120 exact",
    )
    with pytest.raises(BadInput, match="No kitty was counted"):
        text(evening, "kitty-handover", action=1)


def test_a_blank_sheet_is_one_page_and_may_be_made_out_for_a_table(club):
    (page,) = pages(club, "blank-score-sheet", sitting=club.open(3, "basic"))
    assert not missing(page, "Deal Asha Bharat Chitra", "R went rummy", "SM stalemate")
