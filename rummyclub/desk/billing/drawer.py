"""The club's cash drawer: the float, banking, paying out, and a day's movements."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.receipts import check_drawer, need_positive
from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT, COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer
from rummyclub.store import days, tables
from rummyclub.text.amounts import rupees

_action, _transfer, _receipt = tables.action, tables.transfer, tables.receipt
_account, _person = tables.account, tables.person


class Movement(NamedTuple):
    """`paise` is above zero for cash put into the drawer."""

    at: int
    kind: str
    note: str
    paise: int


@query(*ANY_STAFF)
def cash_movements(view: View, day: date) -> list[Movement]:
    """Latest first."""
    cash = accounts.CASH.key
    moved = (
        sa.select(_action.c.at, *_transfer.c["kind", "note", "paise", "source"])
        .join(_action, _transfer.c.action == _action.c.seq)
        .where(_transfer.c.book == "club", _transfer.c.action.in_(days.actions_on(day)))
        .where(sa.or_(_transfer.c.source == cash, _transfer.c.target == cash))
        .order_by(_transfer.c.action.desc(), _transfer.c.line.desc())
    )
    return [
        Movement(at, kind, note, paise if source == cash else -paise)
        for at, kind, note, paise, source in view.rows(moved)
    ]


@use_case(ActionKind.FLOAT, ATTENDANT, COMMITTEE)
def add_float(work: Work, paise: int) -> None:
    need_positive(paise)
    work.write.post([Transfer(accounts.CASH, accounts.BANK, paise, "float", note=work.reason)])
    work.say(f"A float of {rupees(paise)} is in the drawer.")


@use_case(ActionKind.BANKED, ATTENDANT, COMMITTEE)
def bank_cash(work: Work, paise: int) -> None:
    need_positive(paise)
    check_drawer(work, paise)
    work.write.post([Transfer(accounts.BANK, accounts.CASH, paise, "banked", note=work.reason)])
    work.say(f"{rupees(paise)} banked.")


@use_case(ActionKind.PAID_OUT, COMMITTEE)
def pay_out(work: Work, paise: int) -> None:
    need_positive(paise)
    work.need_reason("the payment")
    check_drawer(work, paise)
    paid = Transfer(accounts.EXPENSES, accounts.CASH, paise, "paid out", note=work.reason)
    work.write.post([paid])
    work.say(f"{rupees(paise)} paid out.")


@query(*ANY_STAFF)
def cash_held(view: View) -> int:
    return -view.balance(accounts.CASH)
