from dataclasses import replace
from datetime import date
from urllib.parse import unquote

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QTableView

from rummyclub.desk.billing import bills
from rummyclub.desk.core import people
from rummyclub.desk.discipline.fines import fine
from tests.desk.billing.billing import bill_month
from tests.desk.reports.printed import missing, pages
from tests.ui.driving import cells, choose_file, click, control, dialog, fill, text


@pytest.fixture
def shown(window, club, qtbot, monkeypatch):
    """Three members were fined in March, and it is now April. It gives a wait for some words."""
    monkeypatch.setattr(bills, "BATCH", 1)
    club.desk.do(people.save_person, people.Person("Asha & Co", "0001", "9000000012", id=1))
    for person in (1, 2, 3):
        club.desk.do(fine, person, "G1")
    club.days_later(20)
    window.hub.announce()
    window.hub.go("settle", tab="month")

    def wait(words):
        qtbot.waitUntil(lambda: words in text(window), timeout=30_000)

    wait("3 bills are to be issued, with ₹300 due.")
    return wait


def numbers(window):
    return [row[0] for row in cells(control(window, "Bills", kind=QTableView))]


@pytest.mark.on_both
def test_a_club_in_its_first_month_is_shown_that_month(window, club, qtbot):
    club.desk.do(fine, 1, "G1")
    window.hub.go("settle", tab="month")
    qtbot.waitUntil(lambda: "One bill is to be issued, with ₹100 due." in text(window))
    assert control(window, "Month").count() == 1


def test_last_month_is_billed_stopped_finished_saved_and_cancelled(
    window, shown, tmp_path, monkeypatch, qtbot
):
    assert control(window, "Month").currentText() == "March 2026"
    click(window, "Bill the month")
    click(window, "Issue the bills")
    click(window, "Cancel")  # The second batch is under way, in a process that is still starting.
    shown("Stopped part-way. 2 bills are issued.")
    shown("One bill is to be issued")
    click(window, "Bill the month")
    click(window, "Issue the bills")
    shown("This month is billed.")
    assert numbers(window) == ["B/26-27/00001", "B/26-27/00002", "B/26-27/00003"]
    click(window, "Undo")
    shown("Billing cannot be undone. Cancel the bills under")
    click(window, "Save one PDF each")
    choose_file(window, tmp_path)
    shown("3 PDFs are saved")
    assert len(list(tmp_path.glob("B-26-27-*.pdf"))) == 3
    qtbot.waitUntil(control(window, "Save one PDF each").isEnabled)
    click(window, "Export the month")
    assert dialog(window).directory().path() == str(tmp_path)
    dialog(window).reject()
    qtbot.waitUntil(control(window, "Cancel the month's bills").isEnabled)
    monkeypatch.setattr(bills, "BATCH", 3)
    click(window, "Cancel the month's bills")
    fill(window, "Why", "Too soon")
    click(window, "Mark as cancelled")
    shown("3 bills are to be issued")
    assert numbers(window) == ["To be billed"] * 3 + ["Cancelled"] * 3


@pytest.mark.on_both
def test_whatsapp_opens_with_the_dues_or_says_why_not(window, shown, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(url))
    click(window, "WhatsApp the dues")
    control(window, "Bills", kind=QTableView).selectRow(1)
    click(window, "WhatsApp the dues")
    shown("Bharat has no mobile number on record.")
    [link] = [url.toString(QUrl.ComponentFormattingOption.FullyEncoded) for url in opened]
    assert "&" not in link
    assert unquote(link) == (
        "https://wa.me/919000000012?text=Dear Asha & Co, your dues at Test Club are ₹100 as on "
        "03/04/2026. Please pay at the desk."
    )


def test_a_bill_and_a_reminder_are_in_the_members_language(
    invented_languages, window, club, shown, monkeypatch
):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(url))
    club.desk.do(people.save_person, replace(club.desk.ask(people.person, 1), language="loud"))
    click(window, "WhatsApp the dues")
    assert "DEAR Asha & Co, YOUR DUES AT Test Club ARE ₹100" in unquote(opened[0].toString())
    bill_month(club.desk, date(2026, 3, 31))
    asha, bharat, _ = pages(club, "member-bills")
    assert not missing(asha, "Asha & Co", "FINE", "PAGE 1 OF 3")
    assert not missing(bharat, "Fine", "Page 2 of 3")
