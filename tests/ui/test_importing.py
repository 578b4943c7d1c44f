"""What the import form asks and shows, and taking imports back."""

from datetime import date

import pytest
from openpyxl import Workbook
from PySide6.QtWidgets import QLabel, QScrollArea

from rummyclub.desk.core import people
from rummyclub.desk.members import roster
from rummyclub.desk.records.verify import verify
from rummyclub.exchange.roster import read_roster
from rummyclub.ui.members.importing import ImportForm
from rummyclub.ui.widgets.listing import Listing
from tests.desk.ledgers import due
from tests.ui.driving import cells, click, control, dialog, keys, settle, text


@pytest.fixture
def written(tmp_path):
    def write(*rows, name="list.csv", headings="Member No,Name,Balance,Mobile"):
        (tmp_path / name).write_text("\n".join((headings, *rows)), "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def load(club, written):
    return lambda *rows, **how: club.desk.do(
        roster.import_roster, read_roster(written(*rows, **how))
    )


@pytest.fixture
def answer(window, qtbot):
    """Opens the form on a file, or clicks one of its buttons, and waits for the reading."""

    def give(what):
        if isinstance(what, str):
            click(window, what)
        else:
            ImportForm(window.hub, str(what))
        qtbot.waitUntil(lambda: not (dialog(window) and dialog(window).busy), timeout=30_000)
        settle()

    return give


def listed(club):
    return {row.member_no: row.name for row in club.desk.ask(roster.roster_rows)}


def changes(window):
    return [line[4] for line in cells(control(window, "Rows"))]


def assert_unclipped(form, words):
    (sentence,) = [one for one in form.findChildren(QLabel) if words in one.text()]
    assert sentence.visibleRegion().boundingRect() == sentence.rect()
    assert sentence.height() >= sentence.heightForWidth(sentence.width())
    assert form.findChild(QScrollArea).horizontalScrollBar().value() == 0


@pytest.mark.on_both
def test_the_whole_chain_is_listed_by_file_and_undone_at_one_press(club, window, load):
    before = listed(club)
    load("L-1,Zoya,500", name="first.csv")
    load("L-1,Zoya,,9000000011", name="phones.csv")
    load("L-1,Zoya,,9000000012", name="form.csv")
    load("L-1,Zoya,0", name="paid.csv")
    load("L-2,Yusuf", name="apart.csv")
    keys(window, "<F8>", "first.csv", "<Return>")
    assert [line[2].split(":")[0] for line in cells(dialog(window).findChild(Listing))] == [
        f"Members imported from {name}.csv" for name in ("paid", "form", "phones", "first")
    ]
    click(window, "Undo these 4")
    assert dialog(window) is None
    assert listed(club) == before | {"L-2": "Yusuf"}
    assert verify(club.desk).problems == ()


@pytest.mark.on_both
def test_a_chain_that_has_grown_meanwhile_is_not_undone_in_part(club, window, load):
    load("0001,Asha,500", name="first.csv")
    load("0001,Asha,200", "0002,Bharat,70")
    load("0002,Bharat,90")
    keys(window, "<F8>", "first.csv", "<Return>")
    load("0001,Asha,300")
    recorded = club.desk.latest()
    click(window, "Undo these 3")
    assert "Nothing was undone" in text(dialog(window))
    assert (club.desk.latest(), due(club, "Asha"), due(club, "Bharat")) == (recorded, 300_00, 90_00)
    click(window, "Undo these 4")
    assert (due(club, "Asha"), due(club, "Bharat")) == (0, 0)


def test_another_name_under_a_members_number_is_asked_about(club, window, load, written, answer):
    load("0002,Bharat Shah,500 Cr")
    answer(written("0001,Aasha K.", "0002,Farida Khan,750 Dr", "0003,Uma Rao", "90,Zoya"))
    states = [line[1] for line in cells(control(window, "Rows"))]
    assert states == ["Other name!", "Other name!", "Changed", "New"]
    assert_unclipped(dialog(window), "Member 0002 is Bharat Shah, but row 3 says Farida Khan.")
    keys(window, "<Return>")
    assert not dialog(window).busy
    answer("Skip the row, and keep Bharat Shah")
    assert not control(window, "Import").isEnabled()
    answer("One person: rename to Uma Rao")
    answer("Import")
    names = [listed(club)[number] for number in ("0001", "0002", "0003", "90")]
    assert names == ["Aasha K.", "Bharat Shah", "Uma Rao", "Zoya"]
    assert due(club, "Bharat") == -500_00


def test_balances_are_put_in_words_and_a_namesake_is_noted(window, load, written, answer):
    load("0001,Asha,500 Cr", "0002,Bharat,40")
    answer(written("0001,Asha,0", "0002,Bharat,-5", "90,Zoya,500 Cr", "91,ASHA", "92,Zoya,7"))
    assert changes(window) == [
        "nil (was ₹500 in credit)",
        "₹5 in credit (was ₹40 owed)",
        "same name as 0001",
        "same name as 90; ₹7 owed",
        "₹500 in credit",
    ]
    note = control(window, "Notes").model().stringList()[0]
    assert note.startswith("Row 5 adds ASHA as 91, but member 0001 has that name too.")


def test_a_number_that_became_a_date_has_an_answer_in_words(club, window, answer, tmp_path):
    book = Workbook()
    book.active.append(["Member No", "Name"])
    book.active.append([date(2026, 3, 12), "Zoya"])
    book.save(tmp_path / "seniors.xlsx")
    answer(tmp_path / "seniors.xlsx")
    assert_unclipped(dialog(window), "correct the cell in Excel")
    answer("Read it as 12/3")
    answer("Import")
    assert [one.member_no for one in club.desk.ask(people.search, "Zoya")] == ["12/3"]


def test_rival_balances_are_both_named(window, written, answer):
    headings = "Member No,Name,Opening Balance,Debit,Credit,Closing Balance"
    answer(written("90,Zoya,500.00 Dr,1000.00,1500.00,0.00", headings=headings))
    assert_unclipped(dialog(window), "'500.00 Dr' against '0.00'")
    assert "Use only C ('Opening Balance')" in text(dialog(window))
    answer("Read “Closing Balance” as: Balance (plus means owes)")
    assert "Total of debts: ₹0." in text(dialog(window))


def test_every_column_that_could_answer_has_a_button(window, written, answer):
    answer(written("5,Zoya,L-9", headings="Locker,Name,Ticket"))
    assert_unclipped(dialog(window), "No column is known to hold the member number")
    answer("Read “Ticket” as: Member number")
    assert cells(control(window, "Rows"))[0][2] == "L-9"
