"""Handing the club's books to Tally."""

from datetime import date
from typing import NamedTuple

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.reports.books_names import club_chart
from rummyclub.desk.reports.reading.vouchers import brought_forward, vouchers
from rummyclub.desk.reports.scope import Order, Scope
from rummyclub.exchange.files import save_in
from rummyclub.exchange.tally import masters_xml, vouchers_xml
from rummyclub.money.chart import Chart, Voucher
from rummyclub.text.dates import short_day
from rummyclub.text.messages import Message, joined, msg, plural


class Books(NamedTuple):
    company: str
    chart: Chart
    vouchers: list[Voucher]
    carries_on: bool  # Some account had a balance before these vouchers.


@query(*ANY_STAFF)
def read_books(view: View, first: date | None, last: date | None) -> Books:
    scope = Scope(view, Order("journal", first or date.min, last or date.max))
    return Books(
        company=view.settings.tally_company or view.settings.name,
        chart=club_chart(view),
        vouchers=vouchers(scope),
        carries_on=bool(first) and any(brought_forward(scope).values()),
    )


def export_to_tally(desk: Desk, first: date | None, last: date | None, folder: str) -> Message:
    """Without `first` it begins with the club's first entry, and without `last` ends with its last.

    No balance is brought forward: Tally would add it to the earlier months that it already holds.
    """
    books = desk.ask(read_books, first, last)
    used = {account for voucher in books.vouchers for account in voucher.lines}
    heads = (head for account, head in books.chart.items() if account in used)
    save_in(
        folder,
        {
            "masters.xml": masters_xml(books.company, heads),
            "vouchers.xml": vouchers_xml(books.company, books.vouchers, books.chart),
        },
    )
    saved = plural(
        "{count} voucher is saved in {folder}. In Tally, import masters.xml and then vouchers.xml.",
        "{count} vouchers are saved in {folder}. In Tally, import masters.xml and then "
        "vouchers.xml.",
        len(books.vouchers),
        folder=folder,
    )
    if not (first and books.carries_on):
        return saved
    earlier = msg(
        "No balances are brought forward, so Tally must already hold the entries before {day}.",
        day=short_day(first),
    )
    return joined((saved, earlier), " ")
