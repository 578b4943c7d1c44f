from dataclasses import replace
from datetime import date, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummyclub.errors import BadInput
from rummyclub.exchange.roster import read_roster, write_roster
from rummyclub.exchange.roster_rows import RosterRow

MEMBERS = Path(__file__).parents[1] / "cases" / "members.csv"
HEAD = "Member No,Name,Mobile,Email,Joined,Category,Dues\n"
ASHA = RosterRow(2, "0012", "Asha Mehta", "9000000012", joined=date(2021, 1, 2))


def test_the_sample_roster_reads_as_written():
    roster = read_roster(MEMBERS)
    assert roster.notes == ()
    assert [row.member_no for row in roster.members[:3]] == ["0012", "0047", "A-103"]
    assert [row.line for row in roster.members if row.name == "Asha Mehta"] == [2, 6]
    assert roster.members[2].joined == date(2021, 1, 2)
    assert roster.members[3] == RosterRow(
        5, "A-104", "કીર્તિ શાહ", "", "", date(2018, 7, 19), "Ordinary"
    )


@pytest.mark.parametrize(
    "text",
    [
        "MEMBERSHIP NO.;Member's Name;Mob. No;Joining Date\n0012;Asha Mehta;90000 00012;2-Jan-21",
        "doj,phone,full_name,member_id\n2021-01-02,+91 9000000012,Asha Mehta,0012",
        "Sr No,M.No,First name,Surname,Contact,Joined\n1,0012,Asha,Mehta,09000000012,44198",
        'Member #,Name,Mobile,Email,Joined\n0012,Asha Mehta,"9,000,000,012",N/A,02.01.2021',
        "Name,Member No,Mobile,Joined\nAsha Mehta,0012,9000000012/9000000013,2/1/21\nTotal,1",
    ],
)
def test_other_spellings_read_the_same(text_file, text):
    assert read_roster(text_file(text)).members == (ASHA,)


@pytest.mark.parametrize(
    ("below", "numbers", "skips"),
    [
        ("\nFrom,To,Amount\nOm (7),Hema (8),15\nTotal,,15", ["1"], True),
        ("Lockers\nLocker,Name\n41,Om\n\nMember No,Name,Dues\n2,Hema,5", ["1", "2"], True),
        ("\nHON,Hema,Paid\n2,Om,5", ["1", "HON", "2"], False),
        ("Total,,50\nHonorary members\nHON,Hema\n2,Om,5", ["1", "HON", "2"], False),
    ],
)
def test_the_rows_of_another_table_are_not_members(text_file, below, numbers, skips):
    roster = read_roster(text_file(f"Member No,Name,Dues\n1,Asha,50\n{below}"))
    assert [row.member_no for row in roster.members] == numbers
    assert any("Row 4 begins another table" in note for note in roster.notes) == skips


def test_whatever_is_passed_over_is_noted(text_file):
    text = "Our members\n\nNo,Name,City\n1,Asha,Pune\nNo,Name,City\nLife members\n2,Hema\nTotal,2\n"
    roster = read_roster(text_file(text))
    assert [(row.line, row.name) for row in roster.members] == [(4, "Asha"), (7, "Hema")]
    assert roster.notes == (
        "Column A ('No') was taken as the member number.",
        "Column C ('City') was ignored.",
        "Row 1 was skipped: it stands above the headings.",
        "Row 5 was skipped: it repeats the headings.",
        "Row 6 was skipped: it holds only 'Life members'.",
        "Row 8 was skipped: it is a total.",
    )


@pytest.mark.parametrize(
    ("cells", "paise"),
    [
        ('"1,250.50"', 1250_50),
        ("Rs. 500/- Dr", 500_00),
        ("500Cr.", -500_00),
        ("500,Cr", -500_00),
        ("(500)", -500_00),
        ("0", 0),
        ("", None),
    ],
)
def test_an_opening_balance_is_positive_when_the_member_owes(text_file, cells, paise):
    text = f"Member No,Name,Opening Balance (₹),Dr/Cr\n1,Asha,{cells}"
    assert read_roster(text_file(text)).members[0].opening_paise == paise


def test_excel_numbers_are_read_as_they_are_shown(workbook):
    rows = [
        HEAD.strip().split(","),
        [12, "Asha Mehta", 9000000012.0, None, datetime(2021, 1, 2), None, 2.3],
    ]
    path = workbook([["Cover"]], rows)
    assert read_roster(path).notes == ("The sheet 'Page 1' was not read.",)
    path = workbook(rows, formats={"A2": "0000", "G2": '""0.00" Cr"'})
    assert read_roster(path).members == (replace(ASHA, opening_paise=-230),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + "a1,Asha\n2,Hema\nA1,Gopal", "Row 4, column A: member number A1 is also in row 2"),
        (HEAD + ",Asha", "Row 2, column A: the member number is missing"),
        (HEAD + "0012,,,,,,50", "Row 2: member 0012 has a balance but no name"),
        (HEAD + "1,???? ????", "Row 2: letters of the name"),
        (HEAD + "1,Asha,,,,,#N/A", "Row 2, column G: #N/A is a spreadsheet's error"),
        (HEAD + "1,Asha,,,,,5\n1,Asha,,,,,5", "Row 3, column A: .* also in row 2"),
        ("No,Name,Dues\nCreditors\n1,Asha,5", "Row 3, column C: the title in row 2 .* credits"),
        (HEAD + "Mar-98,Asha", "Row 2, column A: .* into the date Mar-98"),
        ("No,Name,Dues,Dr/Cr\n1,Asha,5,Crr", "Row 2, column D: 'Crr' is neither Dr nor Cr"),
        ("No,Name,Debit,Credit\n1,Asha,,5\n2,Hema,,-5", "Row 3, column D: .* among credits"),
        (HEAD + "1,Asha,,,,,-5 Cr", "Row 2, column G: .* both a minus and Cr"),
        (HEAD + "1,Asha,,,,,1,250", "Row 2, column H: '250' stands under no heading"),
        (HEAD + ",Asha\n,Hema\n,Gopal", "Row 2, .* Also correct rows 3, 4"),
        (HEAD + "1,Asha\nName,Member No", "Row 3 has other headings"),
        ("Member No,Name,NAME\n", "Columns B .* and C .* could each be: Name"),
        ("Sr No,Name\n1,Asha", "add one headed 'Member No'"),
        ("0012,Asha", "No column is known to hold the member number"),
    ],
)
def test_a_fault_names_its_row_and_cause(text_file, text, cause):
    with pytest.raises(BadInput, match=cause):
        read_roster(text_file(text))


WORDS = st.text("=+-@'\",;|aZ0हे", min_size=1, max_size=6).map(lambda word: f"{word}x")
ROWS = st.builds(
    RosterRow,
    line=st.just(0),
    member_no=st.from_regex(r"(A-)?[0-9]{1,6}", fullmatch=True),
    name=WORDS | st.sampled_from(["'0012", '="A"', "Total"]),
    mobile=st.sampled_from(["", "9000000012", "02220000012", "+447700900012"]),
    email=st.sampled_from(["", "asha@example.com"]),
    joined=st.none() | st.dates(date(1920, 1, 1), date(2100, 1, 1)),
    category=st.just("") | WORDS,
    opening_paise=st.none() | st.integers(-(10**11), 10**11),
)


@pytest.mark.parametrize("suffix", [".csv", ".XLSX"])
@settings(max_examples=50)
@given(rows=st.lists(ROWS, max_size=5, unique_by=lambda row: row.member_no))
def test_the_app_reads_its_own_export(text_file, suffix, rows):
    roster = read_roster(text_file(write_roster(rows, suffix)))
    assert (roster.members, roster.notes) == (tuple(rows), ())


def test_the_export_is_the_sample_with_a_byte_order_mark():
    written = write_roster(read_roster(MEMBERS).members, ".csv").decode()
    assert written.splitlines() == ("\ufeff" + MEMBERS.read_text("utf-8")).splitlines()
    with pytest.raises(BadInput, match=r"\.csv or \.xlsx"):
        write_roster([], ".pdf")
