"""The club's cash drawer: the float, banking, paying out, and a day's movements."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing import named_accounts
from rummyclub.desk.billing.amounts import need_positive
from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT, COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import AccountKind, Ledger, Transfer, TransferKind
from rummyclub.store import days, tables
from rummyclub.store.days import time_of
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg

_action, _transfer = tables.action, tables.transfer


class Movement(NamedTuple):
    at: int
    kind: TransferKind
    note: str
    # Above zero for cash put into the drawer.
    paise: int


@query(*ANY_STAFF)
def cash_held(view: View) -> int:
    return -view.balance(accounts.CASH)


@query(*ANY_STAFF)
def cash_movements(view: View, day: date) -> list[Movement]:
    """Latest first."""
    cash = accounts.CASH.key
    moved = (
        sa.select(time_of(), *_transfer.c["kind", "note", "paise", "source"])
        .join(_action, _transfer.c.action == _action.c.seq)
        .where(_transfer.c.book == Ledger.CLUB, _transfer.c.action.in_(days.actions_on(day)))
        .where(sa.or_(_transfer.c.source == cash, _transfer.c.target == cash))
        .order_by(_transfer.c.action.desc(), _transfer.c.line.desc())
    )
    return [
        Movement(at, TransferKind(kind), note, paise if source == cash else -paise)
        for at, kind, note, paise, source in view.rows(moved)
    ]


@use_case(ActionKind.FLOAT, ATTENDANT, COMMITTEE)
def add_float(work: Work, paise: int, account: int = 0) -> None:
    need_positive(paise)
    bank, note = named_accounts.chosen(work, AccountKind.BANK, account)
    work.write.post([Transfer(accounts.CASH, bank, paise, TransferKind.FLOAT, note=note)])
    work.say(msg("A float of {amount} is in the drawer.", amount=rupees(paise)))


@use_case(ActionKind.BANKED, ATTENDANT, COMMITTEE)
def bank_cash(work: Work, paise: int, account: int = 0) -> None:
    need_positive(paise)
    check_drawer(work, paise)
    bank, note = named_accounts.chosen(work, AccountKind.BANK, account)
    work.write.post([Transfer(bank, accounts.CASH, paise, TransferKind.BANKED, note=note)])
    work.say(msg("{amount} banked.", amount=rupees(paise)))


@use_case(ActionKind.PAID_OUT, COMMITTEE)
def pay_out(work: Work, paise: int, account: int = 0) -> None:
    need_positive(paise)
    work.need_reason(msg("Give the reason for the payment."))
    check_drawer(work, paise)
    expense, note = named_accounts.chosen(work, AccountKind.EXPENSES, account)
    work.write.post([Transfer(expense, accounts.CASH, paise, TransferKind.PAID_OUT, note=note)])
    work.say(msg("{amount} paid out.", amount=rupees(paise)))


def check_drawer(view: View, paise: int) -> None:
    """Refuse to take out more than it holds."""
    if paise > (held := cash_held(view)):
        raise Refusal(
            msg(
                "By the book the drawer holds {held}, not {amount}.",
                held=rupees(held),
                amount=rupees(paise),
            )
        )
