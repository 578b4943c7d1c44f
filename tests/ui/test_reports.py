import sys
from contextlib import closing
from dataclasses import replace

import openpyxl
import pytest
from PySide6.QtCore import QProcess
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QDialog, QFileDialog

from rummyclub.desk.admin import setup
from rummyclub.desk.core import lookups
from rummyclub.desk.discipline import fines
from rummyclub.desk.reports import worker
from rummyclub.printing.preview import opened
from rummyclub.ui.reports import ReportsScreen, open_report
from tests.printing.reading import page_texts, pdf_text
from tests.ui.driving import click, control, dialog, fill, keys, settle, text

PATIENCE = 60_000


@pytest.fixture
def table(club):
    sitting = club.open(3)
    club.deal(sitting)
    club.desk.do(fines.fine, club["Bharat"], "G1")
    return sitting


@pytest.fixture
def shown(qtbot):
    def wait(preview):
        qtbot.waitUntil(lambda: not preview.job.running, timeout=PATIENCE)
        qtbot.waitUntil(lambda: not preview.pages.paper.pixmap().isNull(), timeout=PATIENCE)
        return page_texts(preview.pages.pdf)

    return wait


def save(qtbot, window, preview, kind, path):
    click(window, f"Save {kind}")
    chooser = dialog(window)
    assert isinstance(chooser, QFileDialog)
    chooser.setDirectory(str(path.parent))
    keys(window, "<Ctrl+A>", path.stem, "<Return>")
    qtbot.waitUntil(lambda: path.name in preview.message.text(), timeout=PATIENCE)


def test_the_screen_opens_on_the_day_and_narrows_by_keyboard(table, window, shown):
    window.hub.go("reports")
    preview = window.findChild(ReportsScreen).preview
    assert "Fines ₹100" in shown(preview)[0]
    keys(window, "<Down>", "<Down>")
    assert len(shown(preview)) == 3
    click(window, "Next")
    assert "Page 2 of 3" in text(preview)
    click(window, "Member")
    keys(window, "chi", "<Return>")
    (slip,) = shown(preview)
    assert "Chitra" in slip
    fill(window, "Period", "Last month")
    assert "01/02/2026 to 28/02/2026 There is no slip" in shown(preview)[0]


def test_a_report_is_saved_in_each_kind(qtbot, table, window, shown, tmp_path):
    preview = open_report(window.hub, "table-settlement", sitting=table).preview
    shown(preview)
    for kind, name in (("PDF", "a.pdf"), ("CSV", "b.csv"), ("Excel", "c.xlsx")):
        save(qtbot, window, preview, kind, tmp_path / name)
    assert "Asha +20 ₹40" in pdf_text((tmp_path / "a.pdf").read_bytes())
    assert "Asha,20,40.00" in (tmp_path / "b.csv").read_text("utf-8-sig")
    rows = openpyxl.load_workbook(tmp_path / "c.xlsx").active.values
    assert ("Asha", 20, 40) in [row[:3] for row in rows]


@pytest.mark.parametrize(("paper", "millimetres"), [("A4", 210), ("80 mm", 80)])
def test_slips_print_on_the_chosen_paper(qtbot, table, window, shown, tmp_path, paper, millimetres):
    preview = open_report(window.hub, "player-slip", sitting=table).preview
    fill(window, "Paper", paper)
    shown(preview)
    keys(window, "<Ctrl+P>")
    chooser = dialog(window)
    assert isinstance(chooser, QPrintDialog)
    chooser.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
    chooser.done(QDialog.DialogCode.Accepted)
    qtbot.waitUntil(lambda: "Sent to the printer" in preview.message.text(), timeout=PATIENCE)
    with opened((tmp_path / "printed.pdf").read_bytes()) as printed:
        assert [round(page.get_width() * 25.4 / 72) for page in printed] == [millimetres] * 3
        with closing(printed[2].render(grayscale=True)) as bitmap:
            assert min(bitmap.buffer) < 100


def test_cancel_and_close_end_the_work(table, window):
    preview = open_report(window.hub, "standings").preview
    click(window, "Cancel")
    assert (preview.job.running, preview.message.text()) == (False, "Cancelled.")
    assert not control(window, "Print").isEnabled()
    fill(window, "Period", "This financial year")
    assert preview.job.running
    keys(window, "<Escape>")
    settle()
    assert dialog(window) is None


def test_a_refusal_comes_back_as_its_sentence(qtbot, window):
    preview = open_report(window.hub, "table-settlement", sitting=99).preview
    qtbot.waitUntil(lambda: not preview.job.running, timeout=PATIENCE)
    assert preview.message.text() == "There is no such sitting."


def test_a_process_that_dies_shows_no_half_made_report(qtbot, window, monkeypatch):
    cut_short = """print('{"type": "Made", "size": 900}'); print('%PDF')"""
    monkeypatch.setattr(worker, "command", lambda: [sys.executable, "-c", cut_short])
    preview = open_report(window.hub, "house-rules").preview
    qtbot.waitUntil(lambda: "could not be made" in preview.message.text(), timeout=PATIENCE)
    assert not control(window, "Print").isEnabled()


@pytest.fixture
def spare(qtbot, window):
    """The process that Settle keeps ready, once the window has finished starting up."""
    window._built_ahead = True
    keys(window, "<Alt+4>")
    qtbot.waitUntil(lambda: window.hub.spare.running, timeout=PATIENCE)
    return window.hub.spare.findChild(QProcess)


def test_a_process_started_ahead_reports_what_happened_since(table, club, window, spare, shown):
    club.desk.do(fines.fine, club["Chitra"], "G1")
    preview = open_report(window.hub, "day-settlement").preview
    assert preview.job.findChildren(QProcess) == [spare]
    assert "Fines ₹200" in shown(preview)[0]


def test_a_process_that_died_while_it_waited_is_not_used(table, window, spare, shown):
    spare.kill()
    spare.waitForFinished()
    assert "Fines ₹100" in shown(open_report(window.hub, "day-settlement").preview)[0]


def test_no_process_waits_behind_the_floor(window, spare):
    keys(window, "<Alt+1>")
    assert not window.findChildren(QProcess)


def test_typed_dates_replace_the_quick_choice(table, window, shown):
    preview = open_report(window.hub, "cash-book").preview
    control(window, "Period").setFocus()
    keys(window, "<Tab>", "09022026", "<Tab>")
    assert "09/02/2026 to 14/03/2026" in shown(preview)[0]
    assert control(window, "Period").currentText() == "Other dates"


def test_a_process_that_cannot_start_is_explained(qtbot, window, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    preview = open_report(window.hub, "house-rules").preview
    qtbot.waitUntil(lambda: "would not start" in preview.message.text())
    assert not preview.job.running


def test_the_list_of_keys_leads_to_the_desk_card_in_the_desks_language(club, window, shown):
    club.desk.do(setup.save_settings, replace(club.desk.ask(lookups.settings), language="hi"))
    window.hub.announce()
    settle()
    keys(window, "<F1>", "<Shift+Tab>", "<Return>")
    preview = dialog(window).preview
    (page,) = shown(preview)
    assert "WR 41" in page
    assert "Wrong rummy" not in page
    keys(window, "<Ctrl+P>")
    assert isinstance(dialog(window), QPrintDialog)
    dialog(window).reject()
