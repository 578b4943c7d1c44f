"""Rosters as clerks, Tally and web forms make them. The people are invented."""

import csv
import io
import json
import re
import shlex
from datetime import date
from pathlib import Path

import pytest

from rummyclub.cli import main
from rummyclub.desk.core.fingerprints import fingerprint
from rummyclub.errors import BadInput
from rummyclub.exchange.roster import open_roster, read_roster, write_roster
from rummyclub.exchange.roster_layout import Choices, Field, NeedsChoice

FILES = Path(__file__).parents[1] / "cases" / "files"
CASES = [json.loads(line) for line in (FILES / "expected.jsonl").read_text("utf-8").splitlines()]
ANSWERS = {
    "closing-balance.csv": ("Closing Balance", "balance"),
    "number-became-date.xlsx": ("Member No", "member_no"),
}


def answered(path, answer, asks=None):
    """The roster, once the file has asked a question that offers `answer`."""
    with pytest.raises(NeedsChoice, match=asks) as question:
        read_roster(path)
    assert answer in question.value.answers
    return read_roster(path, Choices(columns=dict([answer])))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_awkward_file_gives_its_expected_result(case, capsys):
    check = check_points if "points" in case else check_members
    check(FILES / case["file"], case, capsys)


def check_points(path, case, capsys):
    command = ["settle", str(path), "--rules", "club-13", "--stake", "1", "--json"]
    if main(command):
        flag = re.search(r"add (--ignore .*?) to", capsys.readouterr().err)[1]
        assert case["may_ask"] in flag
        assert not main(command + shlex.split(flag))
    assert json.loads(capsys.readouterr().out)["points"] == case["points"]


def check_members(path, case, _):
    if case.get("may_ask") == ".xlsx":
        with pytest.raises(BadInput, match=r"Save As.*\.xlsx"):
            read_roster(path)
        return
    if answer := ANSWERS.get(path.name):
        roster = answered(path, answer, case["may_ask"])
    else:
        roster = read_roster(path)
    exported = csv.DictReader(io.StringIO(write_roster(roster.members, ".csv").decode("utf-8-sig")))
    rows = {row["Member No"]: {k.lower(): v for k, v in row.items()} for row in exported}
    assert list(rows) == list(case["members"])
    for number, details in case["members"].items():
        # The club keeps no opening balance of nothing.
        balance = rows[number].get("opening balance", "")
        found = {**rows[number], "balance": "" if balance == "0.00" else balance}
        assert {name: found[name] for name in details} == details


def balances(roster):
    return [row.opening_paise for row in roster.members]


@pytest.mark.parametrize(
    "text",
    [
        "No,Name,Balance\n1,Asha,300\n2,Hema,-499.9999999999991\n,,-200",
        "No,Name,Balance\n1,Asha,300,Dr.\n2,Hema,500,CR",
        "No,Name,Nature,Mobile,Balance\n1,Asha,Debit,,300\n2,Hema,Credit,,500",
        "No,Title,Name,Balance,Type\n1,Dr,Asha,300,D\n2,Dr,Hema,500,C",
        "No,Name,D/C,Closing Balance\n1,Asha,D,300 Dr\n2,Hema,C,500 Cr",
        "No,Name,Balance as on 31-03-2026 (Rs.),Due date\n1,Asha,300,1/4/26\n2,Hema,Cr 500,",
        "No,Name,Mobile,Dues,Remarks\nLIFE-A,Asha,-,3.00E+02,\nLIFE-B,Hema,-,500,In credit",
        "No,Name,Dr,Cr\n1,Asha,300,0\n2,Hema,-,500",
        "No,Name,Debit Amount,Credit Amount\n1,Asha,300,\n2,Hema,,-500",
        "No,Name,Debit,Credit,Balance\n1,Asha,400,100,300\n2,Hema,,500,-500",
        "No,Name,Balance,\n,,Dr,Cr\n1,Asha,300,\n2,Hema,,500",
        ",,Opening Balance,\nNo,Name,Debit,Credit\n,Debtors,300,500\n1,Asha,300,\n2,Hema,,500",
        "Member,Member,Opening\nNo.,Name,Balance\n1,Asha,300\n2,Hema,(500)",
        "सभासद क्र.,सभासदाचे नाव,बाकी,\n1,आशा,300,नावे\n2,हेमा,500,जमा",
        "No,Name,Balance\n1,Asha,300\n2,Hema,(-)500.00\n,Carried Over,(-)200.00",
        "No,Name,Balance,Dr/Cr\n1,Asha,300,Dr\n2,Hema,-500,Cr",
        "No,Name,Balance,Dr/Cr\n1,Asha,-300,Dr\n2,Hema,500,Cr",
        "No,Name,Balance,\n,,Amount,Dr/Cr\n1,Asha,300,Dr\n2,Hema,500,Cr",
        "No,Name,Balance\n,,(Rs.)\n(1),(2),(3)\n1,Asha,300\n2,Hema,-499.9996",
        "No,Name,Closing Balance,\n,,1-Apr-25 to 31-Mar-26\n,,Debit,Credit\n1,A,300\n2,H,,500",
        "सभासद नं,नांव,बाकी\n1,आशा,300\n2,हेमा,-500\nएकूण,,-200",
        "સભ્ય નંબર,નામ,ઉધાર,જમા\n1,આશા,300,\n2,હેમા,,500",
    ],
)
def test_a_credit_stays_a_credit(text_file, text):
    assert balances(read_roster(text_file(text))) == [300_00, -500_00]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("No,Name,Dues,Advance\n1,Asha,300,\n2,Hema,,500", ("Advance", "credit")),
        ("No,Name,Amount,\n1,Asha,300,Dr\n2,Hema,500,Cr", ("Amount", "balance")),
        ("No,Name,Wallet balance\n1,Asha,-300\n2,Hema,500", ("Wallet balance", "credit_balance")),
        ("No,Name,Bal (+ is credit)\n1,A,-300\n2,H,500", ("Bal (+ is credit)", "credit_balance")),
        ("No,Name,X,Dues\n1,Asha,D,300\n2,Hema,C,500", ("X", "side")),
        ("No,Name,Category,Dues\n1,Asha,D,300\n2,Hema,C,-500", ("Category", "category")),
        ("No,Name,Dues,Dues\n1,Asha,1,300\n2,Hema,2,-500", ("D", "balance")),
        ("No,Name,Dues\n1,Asha,300,7\n2,Hema,-500", ("D", "ignore")),
        ("No,Name,Dues,+/-\n1,Asha,300,+\n2,Hema,500,-", ("+/-", "side")),
        ("No,Name,Dues,Type\n1,Asha,300,Receivable\n2,Hema,500,Payable", ("Type", "side")),
        ("No,Name,Dues,Remarks\n1,Asha,300,\n2,Hema,500,Advance paid", ("Remarks", "side")),
        ("No,Name,Dues,Note\n1,A,300,excess to adjust\n2,H,-500,", ("Note", "ignore")),
        ("No,Name,Opening,Net Amount\n1,Asha,9,300\n2,Hema,9,-500", ("Net Amount", "balance")),
        ("ID,Reg No,Name,Dues\n1,71,Asha,300\n2,94,Hema,-500", ("Reg No", "member_no")),
        ("Acc No,Reg No,Name,Dues\n100000000012,7,A,300\n,9,H,-500", ("Reg No", "member_no")),
        ("Sr,Name,Dues\n1,Asha,300\n2,Hema,-500", ("Sr", "member_no")),
        ("No,Membership,Name,Dues\n1,L-7,A,300\n2,L-9,H,-500", ("Membership", "member_no")),
        ("No,Who,Dues\n1,Asha,300\n2,Hema,-500", ("Who", "name")),
        ("No,Rel,Name,Dues\n1,A,Asha,300\n1,B,Hema,-500", ("Rel", "suffix")),
        ("No,Name,Dues\n12-Mar,Asha,300\n2,Hema,-500", ("No", "member_no")),
        (
            "No,Name,Opening,,Closing,\n,,Balance,,Balance,\n1,A,9,Cr,300,Dr\n2,H,9,Dr,500,Cr",
            ("Closing Balance", "balance"),
        ),
    ],
)
def test_a_doubt_is_asked_about_and_the_answer_settles_it(text_file, text, answer):
    assert balances(answered(text_file(text), answer)) == [300_00, -500_00]


def test_a_list_that_is_titled_as_credits_is_asked_about(text_file):
    path = text_file("Advances held\nNo,Name,Balance\n2,Hema,500")
    assert balances(answered(path, ("Balance", "credit_balance"), "Advances held")) == [-500_00]


@pytest.mark.parametrize(
    ("heading", "cell", "kept", "note"),
    [
        ("Mobile", "R: 022-2400 0011 M: 90000 00011", "9000000011", "only 9000000011 was kept"),
        ("Mobile", "90000 00011\n90000 00012", "9000000011", "only"),
        ("Mobile", "24000011 9000000011", "9000000011", ""),
        ("Mobile", "Mob.9000000011(son)", "9000000011", ""),
        ("Mobile", "(080) 2600 0011", "08026000011", ""),
        ("Mobile", "0731-4100011", "07314100011", ""),
        ("Mobile", "9000000011-9000000012", "9000000011", "only"),
        ("Mobile", "90000 00011 079 26000011", "9000000011", "only"),
        ("Email", "Email-a@example.com", "a@example.com", ""),
        ("Email", "a@example.com&b@example.com", "a@example.com", "only"),
        ("Email", "asha rao@example.com", "", "not an email"),
        ("Joined", "1905-06-20", None, "'1998' gives a year"),
        ("Mobile", "8026000011", "8026000011", ""),
        ("Mobile", "2400 0011", "", "not a phone number"),
        ("Mobile", "9E+09", "", "Excel has shortened"),
        ("Mobile", "#N/A", "", "a spreadsheet's error"),
        ("Email", "Home: a@example.com\nWork: b@example.com", "a@example.com", "only"),
        ("Email", "asha.example.com", "", "not an email"),
        ("Category", "x" * 101, "", "the limit is 100"),
        ("Joined", "03/14/2009 10:15:02 AM GMT+5:30", date(2009, 3, 14), "month first"),
        ("Joined", "1998", None, "a year but no day"),
        ("Joined", "31/02/2009", None, "not a date"),
        *(("Joined", text, None, "") for text in ("00/00/0000", "01-01-1900", "0", "9999-12-31")),
    ],
)
def test_a_detail_never_stops_an_import(text_file, heading, cell, kept, note):
    roster = read_roster(text_file(f'Member No,Name,{heading}\n1,Asha,"{cell}"'))
    assert getattr(roster.members[0], heading.lower()) == kept
    assert [note in one for one in roster.notes] == ([True] if note else [])


def test_a_form_sent_twice_is_one_member_with_the_later_details(text_file):
    text = (
        "Timestamp,1. What is your full name?,Spouse's name,Your membership no. (as on card),"
        "Mobile / मोबाइल,Please enter your email address\n"
        "3/4/2026 10:15,Asha Kelkar,Ravi,L-1,9000000011,a@example.com\n"
        "3/4/2026 10:19,Asha R. Kelkar,Ravi,l-1,9000000011,"
    )
    (asha,) = read_roster(text_file(text)).members
    assert (asha.name, asha.mobile, asha.email) == ("Asha R. Kelkar", "9000000011", "a@example.com")


@pytest.mark.parametrize("again", ["L-1,Shri Ravi K. Shah,9000000012", "L1,Ravi Shah,9000000012"])
def test_a_sender_is_known_though_they_write_differently(text_file, again):
    text = f"Submission Date,Member No,Name,Mobile\n,L-1,Ravi Shah,9000000011\n,{again}"
    assert [row.mobile for row in read_roster(text_file(text)).members] == ["9000000012"]


@pytest.mark.parametrize("other", ["Mr Ramesh Shah", "Mrs Ravi Shah"])
def test_two_of_a_family_are_not_taken_for_one_sender(text_file, other):
    text = f"Timestamp,No,Name,Mobile\n,7,Mr Ravi Shah,9000000011\n,7,{other},9000000011"
    with pytest.raises(BadInput, match="member number 7 is also in row 2"):
        read_roster(text_file(text))


def test_the_answers_are_read_and_not_the_forms_own_columns(text_file):
    text = (
        "ID,Completion time,Email,Name,Your name,Please tell us your membership number,"
        "Mobile number we can reach you on,Your email\n"
        "1,,anonymous,,Asha,L-1,9000000011,a@example.com"
    )
    (asha,) = read_roster(text_file(text)).members
    assert (asha.member_no, asha.name) == ("L-1", "Asha")
    assert (asha.mobile, asha.email) == ("9000000011", "a@example.com")


def test_tallys_stack_of_headings_hides_no_balance(workbook):
    above = ["Sundry Debtors", "Invented Club", "1-Apr-25 to 31-Mar-26", "Closing Balance"]
    rows = [[None, None, title] for title in above] + [[None, None, "Debit", "Credit"]]
    rows[0][:2] = "Code", "Particulars"
    path = workbook([*rows, [1, "Asha", 10.125], [2, "Hema", None, 500], [3, "Ravi", "No dues"]])
    assert balances(read_roster(path)) == [10_13, -500_00, 0]


def test_figures_beside_the_balance_with_no_heading_are_asked_about(workbook):
    path = workbook([["No", "Name", "Balance"], [1, "Asha", 300], [2, "Hema", None, 500]])
    assert balances(answered(path, ("D", "credit"))) == [300_00, -500_00]


def test_a_format_may_hold_a_side_in_hindi_or_a_prefix_like_rupees(workbook):
    formats = {"A2": '"RS-"000', "C2": '0.00" जमा"'}
    (row,) = read_roster(workbook([["No", "Name", "Dues"], [7, "H", 5]], formats=formats)).members
    assert (row.member_no, row.opening_paise) == ("RS-007", -5_00)


@pytest.mark.parametrize("row", ["4,Cancelled", "4,NA", "4,0", "II,Patrons", ",NRI"])
def test_a_placeholder_or_a_title_is_no_member(text_file, row):
    roster = read_roster(text_file(f"Member No,Name\n1,Asha\n{row}"))
    assert [one.name for one in roster.members] == ["Asha"]
    assert "Row 3 was skipped" in roster.notes[0]


def test_a_request_to_import_is_told_apart_by_any_cell(text_file):
    one, same, other = (
        fingerprint(read_roster(text_file(f"No,Name,Dues\n1,Asha,{dues}"))) for dues in (5, 5, 6)
    )
    assert one == same != other


def test_titles_and_numbers_with_no_member_are_listed(text_file):
    text = "Member No,Name,Dues\nA,Life Members\n1,Asha\n2\n3,Vacant,0\n,-- Senior --\n,K\n4,Kiran"
    roster = read_roster(text_file(text))
    assert [row.name for row in roster.members] == ["Asha", "Kiran"]
    assert [note.split()[1] for note in roster.notes] == ["2", "4", "5", "6", "7"]


def test_the_user_may_choose_the_sheet_and_any_column(workbook):
    file = open_roster(workbook([["No", "Name"], [1, "Asha"]], [[7, "Hema", "3/4/2009"]]))
    layout = file.layout(Choices("Page 2"))
    assert [(one.key, one.cells) for one in layout.columns][:2] == [("A", ("7",)), ("B", ("Hema",))]
    assert [one.answers[0] for one in layout.questions] == [("A", "member_no"), ("B", "name")]
    said = {"A": "member_no", "b": "name", "C": Field.JOINED_MONTH_FIRST}
    (hema,) = file.members(Choices("Page 2", said)).members
    assert (hema.member_no, hema.name, hema.joined) == ("7", "Hema", date(2009, 3, 4))
    for columns, cause in ({"Nmae": "name"}, "No column is headed"), ({"A": "x"}, "Choose from"):
        with pytest.raises(BadInput, match=cause):
            file.members(Choices(columns=columns))
