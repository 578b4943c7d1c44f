"""Looks at the club's own money: a day's cash and receipts, dues, and table debts."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.receipts import receipt_number
from rummyclub.desk.view import View
from rummyclub.money import accounts
from rummyclub.store import days, tables

_action, _transfer, _receipt = tables.action, tables.transfer, tables.receipt
_account, _person = tables.account, tables.person


class Movement(NamedTuple):
    """`paise` is above zero for cash put into the drawer."""

    at: int
    kind: str
    note: str
    paise: int


class Receipt(NamedTuple):
    """`action` is the one that issued it."""

    id: int
    action: int
    at: int
    number: str
    kind: str
    name: str
    paise: int
    method: str
    reference: str
    void: bool


class Debt(NamedTuple):
    debtor: int
    creditor: int
    debtor_name: str
    creditor_name: str
    paise: int


class Due(NamedTuple):
    person: int
    name: str
    member_no: str
    paise: int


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


def receipts_of_day(view: View, day: date) -> list[Receipt]:
    return _receipts(view, _receipt.c.action.in_(days.actions_on(day)))


def receipts_of_people(view: View, people: Sequence[int], most: int) -> list[Receipt]:
    return _receipts(view, _receipt.c.person.in_(people), most)


def issued_by(view: View, receipt_id: int) -> int:
    """The action under which a receipt is printed."""
    action: int = view.row(_receipt, receipt_id)["action"]
    return action


def _receipts(view: View, wanted: sa.ColumnElement[bool], most: int | None = None) -> list[Receipt]:
    voiding = _receipt.alias()
    void = sa.exists().where(voiding.c.voids == _receipt.c.id).label("void")
    found = view.rows(
        sa.select(_receipt, _action.c.at, _person.c.name, void)
        .select_from(_receipt.join(_action).join(_person))
        .where(wanted)
        .order_by(_action.c.seq.desc(), _receipt.c.id.desc())
        .limit(most)
    )
    return [
        Receipt(
            row.id,
            row.action,
            row.at,
            receipt_number(row.year, row.number),
            row.kind,
            row.name,
            row.paise,
            row.method,
            row.reference,
            bool(row.void),
        )
        for row in found
    ]


def table_debts(view: View, person: int = 0) -> list[Debt]:
    """What players owe one another from past tables, largest first; or just one person's."""
    # Each debt is in two accounts that mirror one another, so either side finds it.
    claims = sa.select(*_account.c["person", "other", "balance"])
    if person:
        claims = claims.where(
            _account.c.person == person, _account.c.other.is_not(None), _account.c.balance != 0
        )
    else:
        claims = claims.where(_account.c.kind == "iou", _account.c.balance > 0)
    owed = [
        (other, own, paise) if paise > 0 else (own, other, -paise)
        for own, other, paise in view.rows(claims)
    ]
    names = view.names(party for debt in owed for party in debt[:2])
    debts = [Debt(one, other, names[one], names[other], paise) for one, other, paise in owed]
    return sorted(debts, key=lambda debt: (-debt.paise, debt.debtor, debt.creditor))


def dues(view: View) -> list[Due]:
    """Who owes the club, largest first."""
    owing = (
        sa.select(*_person.c["id", "name", "member_no"], _account.c.balance)
        .join(_account, _account.c.person == _person.c.id)
        .where(_account.c.kind == "member", _account.c.balance < 0)
        .order_by(_account.c.balance, _person.c.id)
    )
    return [
        Due(person, name, number or "", -paise) for person, name, number, paise in view.rows(owing)
    ]


def day_closed_at(view: View) -> int:
    """When a day was last closed, counted again or reopened; or 0."""
    closed = (
        sa.select(_action.c.at).join(tables.day_close).order_by(tables.day_close.c.action.desc())
    )
    return view.connection.scalar(closed.limit(1)) or 0
