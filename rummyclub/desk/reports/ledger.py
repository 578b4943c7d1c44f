"""Reading the books for a report: transfers, balances at a period's end, and receipts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.receipts import receipt_number
from rummyclub.desk.core.floor_log import stands
from rummyclub.desk.reports.scope import Condition, Scope
from rummyclub.money.accounts import Account
from rummyclub.store import tables
from rummyclub.store.days import day_of

_action, _transfer, _receipt = tables.action, tables.transfer, tables.receipt
_account = lru_cache(maxsize=16_384)(Account.from_key)

IN_CLUB_BOOK = _transfer.c.book == "club"
METHODS = {"cash": "Cash", "upi": "UPI"}
_KINDS = {
    "banked": "Banked",
    "opening": "Opening balance",
    "over short": "Over or short",
    "table share": "Club's share from a table",
    "void": "Receipt voided",
    "waiver": "Fine waived",
    "write-off": "Written off",
}


class Move(NamedTuple):
    """A transfer, with the club day and the moment of its action."""

    day: date
    at: int
    source: Account
    target: Account
    paise: int
    kind: str
    clause: str
    note: str
    person: int
    ref: int
    action: int

    def gain(self, account: Account) -> int:
        return self.paise * ((self.target == account) - (self.source == account))

    @property
    def what(self) -> str:
        return ": ".join(filter(None, (kind_in_words(self.kind), self.note)))


class IssuedReceipt(NamedTuple):
    """`voided_on` is the club day on which it was made void, if it was."""

    day: date
    at: int
    actor: str
    number: str
    kind: str
    person: int
    paise: int
    method: str
    reference: str
    purpose: str
    voided_on: date | None

    def void_by(self, day: date) -> bool:
        return self.voided_on is not None and self.voided_on <= day


def kind_in_words(kind: str) -> str:
    return _KINDS.get(kind, kind.capitalize())


def moves(scope: Scope, *wanted: Condition, latest_first: bool = False) -> Iterator[Move]:
    """An undone transfer is left out with its inverse, which always falls on the same day.

    A payment is never undone in that way: it stays in the book, and so does its void receipt.
    """
    order = _transfer.c["action", "line"]
    posted = (
        sa.select(day_of(), _action.c.at, *_transfer.c["source", "target", "paise", "kind"])
        .add_columns(*_transfer.c["clause", "note", "person", "ref", "action"])
        .select_from(_transfer.join(_action, _transfer.c.action == _action.c.seq))
        .where(*wanted)
        .where(
            _transfer.c.kind.in_(("payment", "void"))
            | (_action.c.undoes.is_(None) & stands(_transfer.c.action))
        )
        .order_by(*(column.desc() if latest_first else column for column in order))
    )
    with scope.view.connection.execute(posted) as found:
        for day, at, source, target, paise, kind, clause, note, person, ref, action in found:
            ends = _account(source), _account(target)
            on = date.fromisoformat(day)
            yield Move(on, at, *ends, paise, kind, clause, note, person or 0, ref or 0, action)


def club_moves(scope: Scope, *wanted: Condition) -> list[Move]:
    """The period's entries in the club's own book."""
    return list(moves(scope, IN_CLUB_BOOK, scope.during(_transfer.c.action), *wanted))


def gains(posted: Iterable[Move]) -> Counter[Account]:
    gained: Counter[Account] = Counter()
    for move in posted:
        gained[move.source] -= move.paise
        gained[move.target] += move.paise
    return gained


def closing_balances(scope: Scope, kind: str) -> Counter[Account]:
    """The accounts of one kind as the period ended.

    They are worked back from today's, so the cost does not grow with the club's earlier years.
    """
    account, view = tables.account, scope.view
    held = sa.select(*account.c["key", "balance"]).where(account.c.kind == kind)
    balances = Counter(
        {_account(key): paise for key, paise in view.rows(held.where(account.c.balance != 0))}
    )
    for end, sign in ((_transfer.c.source, 1), (_transfer.c.target, -1)):
        later = sa.select(end, sa.func.sum(_transfer.c.paise)).group_by(end)
        later = later.where(
            _transfer.c.book == Account(kind).book, scope.afterwards(_transfer.c.action)
        )
        for key, paise in view.rows(later.where(end.startswith(f"{kind}:"))):
            balances[_account(key)] += sign * int(paise)
    return balances


def receipts(scope: Scope, *wanted: Condition) -> list[IssuedReceipt]:
    voiding, dated = _receipt.alias(), _action.alias()
    voided = sa.select(day_of(dated)).join_from(dated, voiding, voiding.c.action == dated.c.seq)
    void = voided.where(voiding.c.voids == _receipt.c.id).scalar_subquery().label("void")
    issued = (
        sa.select(_receipt, day_of(), *_action.c["at", "actor"], void)
        .select_from(_receipt.join(_action))
        .where(scope.asked(_receipt.c.action), *wanted)
        .order_by(*_receipt.c["action", "id"])
    )
    return [
        IssuedReceipt(
            date.fromisoformat(row.club_day),
            row.at,
            row.actor,
            receipt_number(row.year, row.number),
            row.kind,
            row.person,
            row.paise,
            row.method,
            row.reference,
            row.purpose,
            date.fromisoformat(row.void) if row.void else None,
        )
        for row in scope.view.rows(issued)
    ]
