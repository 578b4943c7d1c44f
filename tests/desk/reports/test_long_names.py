from dataclasses import replace
from datetime import date

from rummyclub.desk.admin import setup
from rummyclub.desk.billing import receipts
from rummyclub.desk.core import people
from rummyclub.desk.discipline import cases, fines
from rummyclub.desk.floor import sittings
from rummyclub.desk.play import kitty
from rummyclub.desk.reports.catalogue import REPORTS, build_report
from rummyclub.desk.reports.scope import Order
from rummyclub.printing.compose import compose, footer
from rummyclub.printing.marks import Text
from rummyclub.printing.paper import PAPERS
from rummyclub.text.messages import speaking
from tests.desk.billing.billing import bill_month
from tests.desk.reports.test_languages import BOOKS
from tests.printing.languages import MARKED, as_stored, unworded

# All invented.
LONG = (
    "Venkatanarasimharajuvaripeta Subramaniam",
    "Thiruvananthapuram Balasubramanian Iyer",
    "Meenakshisundaram Krishnamurthy-Deshpande",
    "लक्ष्मीनारायणप्रसाद विश्वनाथन चतुर्वेदी",
    "ઘનશ્યામદાસભાઈ પુરુષોત્તમદાસ ત્રિવેદી",
    "Anantapadmanabhan Gopalakrishnan",
    "Chandrashekhar Bandyopadhyay",
)


def play_with_long_names(club):
    do = club.desk.do
    for person, name in enumerate(LONG, 1):
        do(people.save_person, replace(club.desk.ask(people.person, person), name=name))
    do(setup.set_tables, ["The verandah by the swimming pool", "Table 2"])
    table = club.open(len(LONG))
    do(kitty.buy_counters, table, (1, 2, 3), 1000_00)
    for _ in range(3):
        club.deal(table)
    do(kitty.count_kitty, table, 2900_00, 3000_00)
    do(fines.fine, 1, "G1")
    do(cases.complain, 1, next(iter(cases.COMPLAINTS)), "Shouted across the room")
    do(receipts.take_payment, 1, 20_00, "cash")
    do(receipts.take_payment, 3, 12_345_00, "upi", "400123456789")
    unpaid = dict.fromkeys(club.desk.rehearse(sittings.closing_payments, table), 0)
    club.desk.because("Closing time").do(sittings.close_table, table, unpaid)
    club.days_later(20)
    bill_month(club.desk, date(2026, 3, 31))


def test_no_report_breaks_a_word_of_a_name_or_bypasses_the_catalogue(paying):
    play_with_long_names(paying)
    whole = {word for name in LONG for word in name.split()}
    pieces = {word[:end] for word in whole for end in range(6, len(word))} - whole
    stored = {word for text in (*as_stored(paying.desk), "Test Club") for word in text.split()}
    orders = [Order(name) for name in REPORTS]
    orders += [Order(name, roll=True) for name, report in REPORTS.items() if report.roll]
    for order in (*orders, Order("blank-score-sheet", sitting=1)):
        document = paying.desk.ask(build_report, order)
        with speaking(MARKED):
            made = list(compose(document, PAPERS[document.layout.page], lambda _: MARKED))
            feet = footer(document, PAPERS[document.layout.page], 1, 1)
        pages = [feet, *(page for page, _ in made)]
        marks = (mark for page in pages for strip in page for mark in strip.marks)
        printed = {word for mark in marks if isinstance(mark, Text) for word in mark.line.split()}
        assert not printed & pieces, order
        if order.name not in BOOKS:
            assert not unworded(" ".join(printed - {"said"}), stored), order
        if order.name in ("table-settlement", "player-slip", "attendance", "member-cards", "bills"):
            assert whole <= printed, order
