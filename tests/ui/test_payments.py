import zxingcpp
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QTableView

from rummyclub.desk.billing import receipts
from rummyclub.desk.discipline import fines
from rummyclub.money.accounts import Account, AccountKind, Method, member
from tests.ui.driving import cells, click, control, dialog, fill, keys, text


def scanned(window):
    image = dialog(window).grab().toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    size, grey = (image.width(), image.height()), zxingcpp.ImageFormat.Lum
    picture = zxingcpp.ImageView(image.constBits(), *size, grey, image.bytesPerLine())
    return [code.text for code in zxingcpp.read_barcodes(picture)]


def test_a_code_for_the_dues_and_a_payment_for_two(window, club):
    for name in ("Om", "Hema"):
        club.desk.do(fines.fine, club[name], "G1")
    window.hub.go("members", person=club["Om"])
    click(window, "Take payment")
    fill(window, "By", "UPI")
    assert "give the club's UPI address in Rules and settings" in text(dialog(window))
    click(window, "Cancel")
    window.hub.go("settings", tab="club")
    click(window, "Change: UPI address")
    keys(window, "club@gmail.com", "<Return>")
    assert "not an email address" in text(dialog(window))
    fill(window, "The club's UPI address", " Club@Bank")
    click(window, "Save")

    window.hub.go("members", person=club["Om"])
    click(window, "Take payment")
    (link,) = scanned(window)
    assert link.startswith("upi://pay?pa=club@bank&pn=")
    assert "&am=100.00&cu=INR" in link
    assert "A scan is not a payment" in text(dialog(window))
    assert dialog(window).ok.text() == "Take payment in cash"
    keys(window, "12")
    assert "&am=12.00&" in scanned(window)[0]
    keys(window, "<Tab>", "<Down>", "<Down>")
    assert scanned(window) == []
    keys(window, "<Up>", "<Shift+Tab>", "<Ctrl+A>", "120", "<Tab>")
    assert scanned(window) == []
    assert dialog(window).ok.text() == "Take payment"
    assert "only for what is owed: ₹100" in text(dialog(window))
    assert "leaves ₹20 in credit" in text(dialog(window))
    keys(window, "<F9>", "<Tab>", "<Tab>", "4711", "<Return>")
    click(window, "Take payment")
    assert scanned(window) == []
    click(window, "Cancel")

    window.hub.go("members", person=club["Hema"])
    click(window, "Take payment")
    keys(window, "60.50", "<Tab>", "<Down>", "<Tab>", "47 11", "<Return>")
    assert "&am=60.50&" in scanned(window)[0]
    assert "already on receipt 2025-26/0001: Om" in text(dialog(window))
    click(window, "Shared: one UPI payment")
    click(window, "Take payment")
    assert club.balance(member(club["Hema"])) == -39_50


def test_a_cheque_is_banked_in_a_new_account_and_bounces(window, club):
    window.hub.go("members", person=club["Om"])
    click(window, "Take payment")
    keys(window, "150", "<Tab>", "<Down>", "<Down>", "<Tab>", "000123", "<Return>")
    window.hub.go("settle", tab="drawer")
    click(window, "Reached the bank")
    click(window, "Add or rename")
    keys(window, "Canara", "<Return>")
    assert control(window, "Paid by").currentText() == "Cheque: ₹150 waiting"
    fill(window, "Amount", "150")
    click(window, "Record")
    assert club.balance(Account(AccountKind.BANK, other=1)) == -150_00
    click(window, "Cheque bounced")
    fill(window, "Already recorded as banked?", "Yes, in Canara")
    fill(window, "The bank's reason", "No funds")
    click(window, "Record")
    assert [row[3] for row in cells(control(window, "Receipts"))] == [
        "Returned, Cheque 000123",
        "Bounced, Cheque 000123",
    ]
    assert club.balance(Account(AccountKind.BANK, other=1)) == 0


def test_the_message_and_the_account_say_how_it_was_paid(window, club):
    club.desk.do(fines.fine, club["Om"], "G1")
    club.desk.do(receipts.take_payment, club["Om"], 30_00, Method.UPI, "4711")
    window.hub.go("members", person=club["Om"])
    click(window, "Take payment")
    keys(window, "<F9>")
    click(window, "Take payment")
    assert "Taken in cash." in window.message.text()
    lines = cells(control(window, "Account", QTableView))
    assert [line[1] for line in lines[:2]] == [
        "Payment: 2025-26/0002, Cash",
        "Payment: 2025-26/0001, UPI",
    ]
