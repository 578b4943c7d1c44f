from rummyclub.desk.billing import drawer
from tests.desk.reports.accountant import Tally
from tests.ui.driving import choose_file, click, fill, text


def test_a_treasurer_names_the_ledgers_and_exports_last_month(club, window, qtbot, tmp_path):
    club.desk.do(drawer.add_float, 500_00)
    club.days_later(20)
    club.desk.do(drawer.add_float, 70_00)
    window.hub.go("settle", tab="month")
    click(window, "Names in Tally")
    fill(window, "Company", "Test Club 2025-26")
    fill(window, "Its name in Tally", "Card room cash")
    click(window, "Save")
    click(window, "Export the month to Tally")
    choose_file(window, tmp_path)
    qtbot.waitUntil(lambda: "1 voucher is saved" in text(window))
    tally = Tally(tmp_path)
    assert tally.company == "Test Club 2025-26"
    assert tally.debits() == {"Card room cash": 500_00, "Bank": -500_00}
