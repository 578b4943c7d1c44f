"""Every report, with what it can be asked for, and the one function that builds any of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.reports import (
    at_the_table,
    attendance,
    club_money,
    day,
    fines_and_cases,
    member_money,
    standings,
    summary,
)
from rummyclub.desk.reports.scope import Order, Progress, Scope
from rummyclub.document import Document, load_layout
from rummyclub.errors import BadInput


@dataclass(frozen=True)
class Report:
    """`period` is the one it is usually wanted for, or None if it has no use for one.

    It may be narrowed to one `table` or one `member`, and may fit an 80 mm `roll`.
    """

    query: Callable[[Scope], Document]
    period: Literal["day", "month"] | None
    table: bool = False
    member: bool = False
    roll: bool = False


REPORTS = {
    "day-settlement": Report(day.day_settlement, "day"),
    "table-settlement": Report(at_the_table.table_settlement, "day", table=True),
    "player-slip": Report(at_the_table.player_slip, "day", table=True, member=True, roll=True),
    "receipt": Report(club_money.receipt, "day", member=True, roll=True),
    "kitty-handover": Report(at_the_table.kitty_handover, "day", table=True, roll=True),
    "committee-summary": Report(summary.committee_summary, "month"),
    "member-statements": Report(member_money.member_statements, "month", member=True),
    "dues-by-age": Report(member_money.dues_by_age, "day"),
    "cash-book": Report(club_money.cash_book, "month"),
    "member-charges": Report(member_money.member_charges, "month"),
    "fines-and-penalties": Report(fines_and_cases.fines_and_penalties, "month"),
    "cases-and-overrides": Report(fines_and_cases.cases_and_overrides, "month"),
    "attendance": Report(attendance.attendance, "day"),
    "standings": Report(standings.standings, "month"),
    "house-rules": Report(fines_and_cases.house_rules, None),
    "blank-score-sheet": Report(at_the_table.blank_score_sheet, None, table=True),
}


@query(*ANY_STAFF)
def build_report(view: View, order: Order, progress: Progress | None = None) -> Document:
    """`progress(done, total)` is called during a long one, and may raise to cancel it."""
    view.caller.require(*ANY_STAFF)
    title, report = load_layout(order.name).title, REPORTS[order.name]
    for asked, possible, what in (
        (order.sitting, report.table, "for one table"),
        (order.person, report.member, "for one member"),
        (order.roll, report.roll, "on 80 mm paper"),
    ):
        if asked and not possible:
            raise BadInput(f"{title} cannot be printed {what}.")
    # An action picks out one receipt or one handover, and both of those are slips.
    scope = Scope(view, order if report.roll else replace(order, action=0), progress)
    document = report.query(scope)
    return document.on("roll") if order.roll else document
