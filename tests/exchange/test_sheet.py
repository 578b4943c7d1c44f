from pathlib import Path

import pytest

from rummyclub.errors import BadInput
from rummyclub.exchange.sheet import SheetRow, read_sheet

EVENING = Path(__file__).parents[1] / "cases" / "evening.csv"
DEALS = [("W", "34", "P"), ("9 said 6", "W +30", "-")]
BARE = "Asha,Bharat,Chitra\nW,34,P\n9 said 6,W +30,-\n"
FULL = "Deal,Asha,Bharat,Chitra,Note\n1,W,34,P,\n2,9 said 6,W +30,-,\n"


def test_the_evening_reads_as_written():
    sheet = read_sheet(EVENING)
    assert sheet.players == ("Asha", "Bharat", "Chitra", "Dinesh", "Farida", "Gopal", "Hema")
    assert len(sheet.rows) == 8
    assert sheet.rows[4] == SheetRow(6, "5", ("",) * 7, "RD")
    assert sheet.rows[7] == SheetRow(9, "8", ("P", "P", "P", "P", "P", "", "W"), "")


@pytest.mark.parametrize("body", [BARE, FULL])
@pytest.mark.parametrize(
    "title",
    [
        "",
        "Card room\n\n",
        "Card room,,\n,,\n",
        "Sample Gymkhana, Mumbai\n",
        "Table,3,21\nDate,14/03/2025\n",
        "Game,21 cards,Stake,2\n",
        "Scorekeeper:,Hema,Kitty master:,Gopal\n",
    ],
)
def test_a_title_is_not_taken_for_the_names(text_file, title, body):
    sheet = read_sheet(text_file(title + body))
    assert sheet.players == ("Asha", "Bharat", "Chitra")
    assert [row.cells for row in sheet.rows] == DEALS
    assert sheet.rows[0].line == title.count("\n") + 2


@pytest.mark.parametrize(
    "text",
    [
        FULL + "Total,16,-4,-12,\n",
        FULL + ",16,-4,-12,Grand total\n",
        FULL + "3,,,,\n4\nPrinted on 14 March\n",
        FULL.replace("\n2", "\nDEAL,ASHA,BHARAT,CHITRA,NOTE\n2"),
        FULL.replace("Deal", "Sr. No.").replace("Note", "Remarks"),
        FULL.replace("34", "34.0"),
        BARE + "Total,-4,-12\n",
        BARE.replace("\n9", "\nAsha,Bharat,Chitra\n9"),
        f"```\n{BARE}```\n",
        "Asha,Bharat,Chitra,Total\nW,34,P,64\n9 said 6,W +30,-,18\n",
        ",Asha,Bharat,Chitra,Deal\n,W,34,P,1\n,9 said 6,W +30,-,2\n",
    ],
)
def test_what_is_not_a_deal_is_passed_over(text_file, text):
    sheet = read_sheet(text_file(text))
    assert sheet.players == ("Asha", "Bharat", "Chitra")
    assert [row.cells for row in sheet.rows] == DEALS


@pytest.mark.parametrize("row", ["Total,W,3,4,", "3,10,20,30,total", ",10,20,30,", "3,won,lost,x,"])
def test_what_might_be_a_deal_is_handed_on(text_file, row):
    assert read_sheet(text_file(FULL + row)).rows[2].cells == tuple(row.split(",")[1:4])


@pytest.mark.parametrize("first", ["AS 10H 3♦,W", "R7 B13 J,0", "W,packed"])
def test_the_first_deal_of_any_game_is_kept(text_file, first):
    sheet = read_sheet(text_file(f"Evening\nAsha,Hema\n{first}\n5,W\n"))
    assert sheet.players == ("Asha", "Hema")
    assert [row.line for row in sheet.rows] == [3, 4]


def test_players_may_be_initials_or_numbers_beside_a_deal_column(text_file):
    assert read_sheet(text_file("Deal,DP,RS,0012\n1,W,3,4\n")).players == ("DP", "RS", "0012")


@pytest.mark.parametrize(
    ("cells", "note"),
    [("checked,ED", "ED"), ("checked,", ""), ("ed,", "ed"), ("was doubled,", "was doubled")],
)
def test_a_remark_beside_a_note_is_read_only_if_it_may_bear_on_the_score(text_file, cells, note):
    text = f"Asha,Hema,Remarks,Note\nW,3,{cells}\n"
    assert read_sheet(text_file(text)).rows[0].note == note


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Deal,Asha,ASHA\n1,W,3\n", "Row 1, column C: 'ASHA' also heads column B"),
        (FULL + "3,W,1,2,,9\n", "Row 4, column F: '9' stands under no heading"),
        ("Asha,,Hema\nW,4,5\n", "Row 2, column B: '4' stands under no heading"),
        ("W,34,P\n" + BARE, "Row 1 looks like a deal"),
        ("Asha,Hema\nwon,lost\nW,3\n", "Rows 1 and 2 could each be the players' names"),
        (FULL + "Deal,Bharat,Asha,Chitra,Note\n", "Row 4 has other headings than row 1"),
        (FULL + "3;W;12;P;\n", "Row 4, column A: a whole deal"),
        (FULL + "3,W,#REF!,P\n", "Row 4, column C: #REF!"),
        ("Deal,Asha,Note\n1,W,\n", "two or more players"),
        ("Deal,Asha,Hema\n", "no deals"),
    ],
)
def test_a_doubtful_sheet_is_refused_by_row_and_cause(text_file, text, cause):
    with pytest.raises(BadInput, match=cause):
        read_sheet(text_file(text))


@pytest.mark.parametrize(
    "asides",
    [
        "Sr No,Deal,Game No.,Table,Total Points,Date,Dealer,Remarks",
        "Date,Table No,S.No,Round,Dealer name,Joker,Total (Rs),Comments",
        "क्र. सं.,बाज़ी,टेबल,कुल अंक,दिनांक,डीलर,विजेता,टिप्पणी",
        "अ.क्र.,डाव,टेबल क्र.,एकूण गुण,तारीख,वेळ,वाटणारा,शेरा",
        "ક્રમ,બાજી નં.,ટેબલ,કુલ પોઈન્ટ,તારીખ,સમય,ડીલર,ટિપ્પણી",
    ],
)
def test_what_is_kept_beside_the_scores_is_no_player(text_file, asides):
    sheet = read_sheet(text_file(f"{asides},Asha,Hema\n1,1,3,34,14/3,Asha,Hema,good game,W,34\n"))
    assert (sheet.players, sheet.doubtful) == (("Asha", "Hema"), ())
    assert [(row.cells, row.note) for row in sheet.rows] == [(("W", "34"), "")]


@pytest.mark.parametrize(
    ("heading", "cells", "doubted"),
    [
        ("Kitty (Rs)", "555", True),
        ("Kitty Shah", "555", False),
        ("Kitty", "555", True),
        ("Kitty", "5P5", False),
        ("Idx", "123", True),
        ("Ravi", "555", False),
    ],
)
def test_a_column_that_may_be_no_players_is_doubted(text_file, heading, cells, doubted):
    path = text_file(f"Asha,Hema,{heading}\n" + "".join(f"W,3,{cell}\n" for cell in cells))
    assert read_sheet(path).doubtful == (heading,) * doubted
    assert read_sheet(path, [heading.upper()]).players == read_sheet(path, ["C"]).players
    with pytest.raises(BadInput, match="No column is headed 'Tea'"):
        read_sheet(path, ["Tea"])


def test_a_workbook_reads_like_the_csv(workbook):
    rows = [["Evening"], [], ["Deal", "Asha", "Hema"], [1, "W", 34.0], ["Total", "=B4", "=C4"]]
    sheet = read_sheet(workbook([["Read me first"]], rows))
    assert sheet.rows == (SheetRow(4, "1", ("W", "34"), ""),)


def test_a_formula_without_a_result_is_not_a_blank(workbook):
    with pytest.raises(BadInput, match="Row 2, column C: this formula has no result"):
        read_sheet(workbook([["Deal", "Asha", "Hema"], [1, "W", "=30+4"]]))


def test_deals_on_a_second_sheet_are_not_dropped(workbook):
    rows = [["Asha", "Hema"], ["W", 3]]
    with pytest.raises(BadInput, match="'Page 1' and 'Page 2' both hold deals"):
        read_sheet(workbook(rows, rows))
