"""The club's own money beyond fees and fines: the drawer, write-offs, debts and day close."""

from dataclasses import dataclass
from datetime import date, timedelta

import sqlalchemy as sa

from rummyclub.dates import short_day
from rummyclub.desk import cases, door
from rummyclub.desk.desk import use_case
from rummyclub.desk.receipts import check_drawer, need_positive
from rummyclub.desk.roles import ANY_STAFF, ATTENDANT, COMMITTEE
from rummyclub.desk.view import View
from rummyclub.desk.work import Work
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer
from rummyclub.money.amounts import over_or_short, rupees
from rummyclub.rules.words import counted
from rummyclub.store import tables


@use_case("float", ATTENDANT, COMMITTEE)
def add_float(work: Work, paise: int) -> None:
    need_positive(paise)
    work.write.post([Transfer(accounts.CASH, accounts.BANK, paise, "float", note=work.reason)])
    work.say(f"A float of {rupees(paise)} is in the drawer.")


@use_case("banked", ATTENDANT, COMMITTEE)
def bank_cash(work: Work, paise: int) -> None:
    need_positive(paise)
    check_drawer(work, paise)
    work.write.post([Transfer(accounts.BANK, accounts.CASH, paise, "banked", note=work.reason)])
    work.say(f"{rupees(paise)} banked.")


@use_case("paid out", COMMITTEE)
def pay_out(work: Work, paise: int) -> None:
    need_positive(paise)
    work.need_reason("the payment")
    check_drawer(work, paise)
    paid = Transfer(accounts.EXPENSES, accounts.CASH, paise, "paid out", note=work.reason)
    work.write.post([paid])
    work.say(f"{rupees(paise)} paid out.")


@use_case("write-off", COMMITTEE)
def write_off(work: Work, person: int, paise: int) -> None:
    need_positive(paise)
    work.need_reason("the write-off")
    account = accounts.member(person)
    if paise > (due := max(-work.balance(account), 0)):
        raise Refusal(f"{work.name(person)} owes the club {rupees(due)}, not {rupees(paise)}.")
    off = Transfer(accounts.WAIVED, account, paise, "write-off", person=person, note=work.reason)
    work.write.post([off])
    work.say(f"{rupees(paise)} of {work.name(person)}'s dues written off.")


@use_case("debt paid", *ANY_STAFF)
def pay_debt(work: Work, debtor: int, creditor: int, paise: int) -> None:
    """One player pays another what was carried forward from a table. No club money moves."""
    need_positive(paise)
    claim, names = accounts.iou(creditor, debtor), work.names((debtor, creditor))
    if paise > (owed := max(work.balance(claim), 0)):
        raise Refusal(
            f"{names[debtor]} owes {names[creditor]} {rupees(owed)}, not {rupees(paise)}."
        )
    paid = Transfer(claim, accounts.iou(debtor, creditor), paise, "debt paid", person=debtor)
    work.write.post([paid])
    work.say(f"{names[debtor]} paid {names[creditor]} {rupees(paise)}.")
    if owed > paise:
        work.say(f"{rupees(owed - paise)} is still owed.")


@dataclass(frozen=True)
class DayState:
    """What day close looks at. `expected` is the cash that should be in the drawer."""

    day: date
    begun: bool
    expected: int
    open_tables: tuple[str, ...]
    waiting: int
    in_room: int
    open_cases: int
    disputed: int


def _day_to_close(view: View) -> date:
    """The open day; or last night, if it was left unclosed and no visit or money has followed.

    Otherwise counting last night's cash in the morning would lock today before its play.
    """
    action, newest = tables.action, view.connection.scalar
    moved = sa.select(sa.func.max(tables.transfer.c.action)).scalar_subquery()
    busy = max(
        newest(sa.select(sa.func.max(tables.visit.c.club_day))) or "",
        newest(sa.select(action.c.club_day).where(action.c.seq == moved)) or "",
    )
    closed = newest(sa.select(sa.func.max(tables.day_close.c.day))) or ""
    return min(date.fromisoformat(busy), view.day) if busy > closed else view.day


def day_state(view: View) -> DayState:
    case, visit = tables.case_file, tables.visit
    open_cases = view.rows(sa.select(case.c.event).where(cases.IS_OPEN))
    day = _day_to_close(view)
    return DayState(
        day,
        day <= view.settings.day_of(view.now),
        -view.balance(accounts.CASH),
        tuple(view.room.name(sitting) for sitting in view.room.sittings),
        len(view.room.waiting),
        len(view.rows(sa.select(visit.c.id).where(visit.c.status == "open"))),
        len(open_cases),
        sum(event is not None for (event,) in open_cases),
    )


@use_case("day close", COMMITTEE)
def close_day(work: Work, counted_cash: int) -> None:
    """Count the drawer and lock the day. Whatever is done later belongs to the next."""
    state = day_state(work)
    if counted_cash < 0:
        raise BadInput("The cash counted cannot be below zero.")
    if not state.begun:
        raise Refusal(f"The day is closed already, and {short_day(state.day)} has not begun.")
    if state.open_tables:
        with work.overridable(None):
            raise Refusal(
                f"{counted(len(state.open_tables), 'table')} still in play: "
                f"{', '.join(state.open_tables)}. Settle first, or play runs into the next day.",
                overridable=True,
            )
    apart = counted_cash - state.expected
    work.write.post([Transfer(accounts.CASH, accounts.OVER_SHORT, apart, "over short")])
    row = {"day": state.day.isoformat(), "expected": state.expected, "counted": counted_cash}
    work.write.add(tables.day_close, row)
    door.empty_the_room(work)
    work.day, work.next_day = state.day, max(work.day, state.day + timedelta(1))
    work.say(f"{short_day(state.day)} is closed. The cash was {over_or_short(apart)}.")
