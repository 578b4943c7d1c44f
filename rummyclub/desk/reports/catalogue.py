"""Every report, with what it can be asked for, and the one function that builds any of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.reports import (
    at_the_table,
    attendance,
    bills,
    books,
    case_papers,
    club_money,
    day,
    desk_card,
    fines_and_cases,
    member_cards,
    member_money,
    member_results,
    standings,
    summary,
)
from rummyclub.desk.reports.periods import UsualPeriod
from rummyclub.desk.reports.scope import Order, Progress, Scope
from rummyclub.document import Document, Page, load_layout
from rummyclub.errors import BadInput
from rummyclub.text.messages import msg


@dataclass(frozen=True)
class Report:
    """How a report is made, and what it can be asked for."""

    build: Callable[[Scope], Document]
    period: UsualPeriod | None  # The one it is usually wanted for; None if it has no use for one.
    table: bool = False  # It may be narrowed to one table.
    member: bool = False  # It may be narrowed to one member.
    roll: bool = False  # It fits 80 mm paper.
    private: bool = False  # It is for the committee alone.
    own_language: bool = False  # Each part prints in its member's language, not the one asked for.


REPORTS = {
    "day-settlement": Report(day.day_settlement, UsualPeriod.DAY),
    "table-settlement": Report(at_the_table.table_settlement, UsualPeriod.DAY, table=True),
    "player-slip": Report(
        at_the_table.player_slip, UsualPeriod.DAY, table=True, member=True, roll=True
    ),
    "receipt": Report(club_money.receipt, UsualPeriod.DAY, member=True, roll=True),
    "kitty-handover": Report(at_the_table.kitty_handover, UsualPeriod.DAY, table=True, roll=True),
    "committee-summary": Report(summary.committee_summary, UsualPeriod.MONTH),
    "member-statements": Report(member_money.member_statements, UsualPeriod.MONTH, member=True),
    "member-results": Report(member_results.member_results, UsualPeriod.MONTH, member=True),
    "dues-by-age": Report(member_money.dues_by_age, UsualPeriod.DAY),
    "cash-book": Report(club_money.cash_book, UsualPeriod.MONTH),
    "bills": Report(bills.register, UsualPeriod.LAST_MONTH),
    "member-bills": Report(
        bills.member_bills, UsualPeriod.LAST_MONTH, member=True, own_language=True
    ),
    "member-charges": Report(member_money.member_charges, UsualPeriod.MONTH),
    "journal": Report(books.journal, UsualPeriod.MONTH),
    "trial-balance": Report(books.trial_balance, UsualPeriod.MONTH),
    "gst-summary": Report(books.gst_summary, UsualPeriod.MONTH),
    "fines-and-penalties": Report(fines_and_cases.fines_and_penalties, UsualPeriod.MONTH),
    "cases-and-overrides": Report(fines_and_cases.cases_and_overrides, UsualPeriod.MONTH),
    "case-notice": Report(case_papers.notices, UsualPeriod.MONTH, member=True, private=True),
    "case-order": Report(case_papers.orders, UsualPeriod.MONTH, member=True, private=True),
    "case-file": Report(case_papers.files, UsualPeriod.MONTH, member=True, private=True),
    "attendance": Report(attendance.attendance, UsualPeriod.DAY),
    "standings": Report(standings.standings, UsualPeriod.MONTH),
    "member-cards": Report(member_cards.member_cards, None, member=True),
    "house-rules": Report(fines_and_cases.house_rules, None),
    "blank-score-sheet": Report(at_the_table.blank_score_sheet, None, table=True),
    "desk-card": Report(desk_card.desk_card, None),
}
# For the whole club and a period that has ended, these print as they did when it was sealed.
AS_SEALED = (
    *("day-settlement", "cash-book", "receipt", "kitty-handover", "attendance", "dues-by-age"),
    *("member-statements", "member-charges", "cases-and-overrides", "committee-summary"),
    *("journal", "trial-balance", "gst-summary"),
)


@query(*ANY_STAFF)
def build_report(view: View, order: Order, progress: Progress | None = None) -> Document:
    """`progress(done, total)` is called during a long one, and may raise to cancel it."""
    view.caller.require(*ANY_STAFF)
    title, report = load_layout(order.name).title, REPORTS[order.name]
    if report.private:
        view.caller.require(COMMITTEE)
    if order.sitting and not report.table:
        raise BadInput(msg("{title} cannot be printed for one table.", title=title))
    if order.person and not report.member:
        raise BadInput(msg("{title} cannot be printed for one member.", title=title))
    if order.roll and not report.roll:
        raise BadInput(msg("{title} cannot be printed on 80 mm paper.", title=title))
    # An action picks out one receipt or one handover, and both of those are slips.
    order = order if report.roll else replace(order, action=0)
    # One member, table or receipt is asked for as it is known today.
    narrowed = order.person or order.sitting or order.action
    scope = Scope(view, order, progress, sealed=order.name in AS_SEALED and not narrowed)
    document = report.build(scope)
    return document.on(Page.ROLL) if order.roll else document
