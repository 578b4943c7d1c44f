"""Reading the ledgers for a report: transfers, balances at a period's end, and receipts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.receipts import ReceiptKind, receipt_number
from rummyclub.desk.billing.struck_out import NOT_STRUCK
from rummyclub.desk.billing.waivers import WAIVABLE, recalled_note
from rummyclub.desk.core.floor_log import stands
from rummyclub.desk.reports.scope import Condition, Scope
from rummyclub.money.accounts import RECEIPTED, Account, AccountKind, Ledger, Method, TransferKind
from rummyclub.money.gst import Tax
from rummyclub.store import tables
from rummyclub.store.days import day_of, time_of
from rummyclub.text.messages import Message, in_sense, joined, msg

_action, _transfer, _receipt = tables.action, tables.transfer, tables.receipt
_account = lru_cache(maxsize=16_384)(Account.from_key)

IN_CLUB_LEDGER = _transfer.c.book == Ledger.CLUB
TRANSFER_LABELS = {
    TransferKind.DEAL: msg("Deal"),
    TransferKind.ENTRY: msg("Entry"),
    TransferKind.PRIZE: msg("Prize"),
    TransferKind.BROKERAGE: msg("Brokerage"),
    TransferKind.LUCK_CHECK: msg("Luck check"),
    TransferKind.BOUGHT: msg("Bought"),
    TransferKind.RETURNED: msg("Returned"),
    TransferKind.SETTLED: msg("Settled"),
    TransferKind.CLOSING: msg("Closing"),
    TransferKind.TABLE_SHARE: msg("Club's share from a table"),
    TransferKind.TABLE_DEBT: msg("Table debt"),
    TransferKind.DEBT_REPLACED: msg("Debt replaced"),
    TransferKind.DEBT_PAID: msg("Debt paid"),
    TransferKind.CARD_FEE: msg("Card fee"),
    TransferKind.GUEST_FEE: msg("Guest fee"),
    TransferKind.FINE: msg("Fine"),
    TransferKind.CHARGE: msg("Charge"),
    TransferKind.TAX: msg("GST"),
    TransferKind.WAIVER: msg("Fine waived"),
    TransferKind.WRITE_OFF: msg("Written off"),
    TransferKind.PAYMENT: msg("Payment"),
    TransferKind.REFUND: msg("Refund"),
    TransferKind.VOID: msg("Receipt voided"),
    TransferKind.BOUNCE: msg("Cheque bounced"),
    TransferKind.OPENING: msg("Opening balance"),
    TransferKind.MERGE: in_sense("of two records, in a ledger", "Merge"),
    TransferKind.FLOAT: msg("Float"),
    TransferKind.BANKED: msg("Banked"),
    TransferKind.PAID_OUT: msg("Paid out"),
    TransferKind.OVER_SHORT: msg("Over or short"),
}


class Move(NamedTuple):
    """A stored `Transfer`, with the club day, the moment and the number of its action."""

    day: date
    at: int
    source: Account  # Its balance fell.
    target: Account  # Its balance rose.
    paise: int  # Always positive.
    kind: TransferKind
    clause: str  # The rule that called for it.
    note: str
    person: int  # Whom it concerns, or 0.
    ref: int  # The action that it answers, such as the fine waived, or 0.
    action: int
    tax: Tax | None  # Within `paise`.

    def gain(self, account: Account) -> int:
        gained = self.paise if self.target == account else 0
        return gained - self.paise if self.source == account else gained

    @property
    def rule(self) -> str:
        """A waived fee or charge holds its kind in place of a clause."""
        return "" if self.clause in WAIVABLE else self.clause

    @property
    def what(self) -> Message:
        return entry_words(self.kind, self.note, self.clause)


def entry_words(kind: TransferKind, note: str, clause: str) -> Message:
    said = recalled_note(kind, note)
    if kind == TransferKind.WAIVER and clause in WAIVABLE:
        return msg("{charge} waived: {reason}", charge=WAIVABLE[clause], reason=said)
    return joined((TRANSFER_LABELS[kind], said), ": ")


class IssuedReceipt(NamedTuple):
    """A receipt, with the club day and the moment at which it was issued."""

    day: date
    at: int
    actor: str  # The member of staff who issued it.
    number: str  # As it is printed, with its financial year.
    kind: ReceiptKind
    person: int
    paise: int  # Negative for money handed back.
    method: Method
    reference: str  # Empty for cash.
    purpose: str
    voided_on: date | None  # The club day on which it was made void, if it was.
    bounced: bool  # That was because its cheque was returned.
    shared: bool  # One payment covered it and another.

    def void_by(self, day: date) -> bool:
        return self.voided_on is not None and self.voided_on <= day


def moves(scope: Scope, *wanted: Condition, latest_first: bool = False) -> Iterator[Move]:
    """An undone transfer is left out with its inverse, which always falls on the same day.
    So is one that was struck out.

    A receipt is never undone in that way: it stays in the ledger, and so does its void receipt.
    """
    order = _transfer.c["action", "line"]
    posted = (
        sa.select(day_of(), time_of(), *_transfer.c["source", "target", "paise", "kind"])
        .add_columns(*_transfer.c["clause", "note", "person", "ref", "action", "tax_rate", "sac"])
        .select_from(_transfer.join(_action, _transfer.c.action == _action.c.seq))
        .where(*wanted, NOT_STRUCK)
        .where(
            _transfer.c.kind.in_(RECEIPTED)
            | (_action.c.undoes.is_(None) & stands(_transfer.c.action))
        )
        .order_by(*(column.desc() if latest_first else column for column in order))
    )
    with scope.view.connection.execute(posted) as found:
        for day, at, source, target, paise, kind, clause, note, person, ref, action, *tax in found:
            yield Move(
                day=date.fromisoformat(day),
                at=at,
                source=_account(source),
                target=_account(target),
                paise=paise,
                kind=TransferKind(kind),
                clause=clause,
                note=note,
                person=person or 0,
                ref=ref or 0,
                action=action,
                tax=None if tax[0] is None else Tax(*tax),
            )


def club_moves(scope: Scope, *wanted: Condition) -> list[Move]:
    """The period's entries in the club's own ledger."""
    return list(moves(scope, IN_CLUB_LEDGER, scope.during(_transfer.c.action), *wanted))


def gains(posted: Iterable[Move]) -> Counter[Account]:
    gained: Counter[Account] = Counter()
    for move in posted:
        gained[move.source] -= move.paise
        gained[move.target] += move.paise
    return gained


def closing_balances(scope: Scope, kind: AccountKind) -> Counter[Account]:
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
            _transfer.c.book == Account(kind).ledger, scope.afterwards(_transfer.c.action)
        )
        for key, paise in view.rows(later.where(end.startswith(f"{kind}:"))):
            balances[_account(key)] += sign * int(paise)
    return balances


def receipts(scope: Scope, *wanted: Condition) -> list[IssuedReceipt]:
    voiding, dated = _receipt.alias(), _action.alias()
    voided = sa.select(day_of(dated)).join_from(dated, voiding, voiding.c.action == dated.c.seq)
    void = voided.where(voiding.c.voids == _receipt.c.id).scalar_subquery().label("void")
    how = sa.select(voiding.c.kind).where(voiding.c.voids == _receipt.c.id).label("answer")
    issued = (
        sa.select(_receipt, day_of(), time_of(), _action.c.actor, void, how)
        .select_from(_receipt.join(_action))
        .where(scope.asked(_receipt.c.action), *wanted)
        .order_by(*_receipt.c["action", "id"])
    )
    return [
        IssuedReceipt(
            day=date.fromisoformat(row.club_day),
            at=row.at,
            actor=row.actor,
            number=receipt_number(row.year, row.number),
            kind=ReceiptKind(row.kind),
            person=row.person,
            paise=row.paise,
            method=Method(row.method),
            reference=row.reference,
            purpose=row.purpose,
            voided_on=date.fromisoformat(row.void) if row.void else None,
            bounced=row.answer == ReceiptKind.BOUNCE,
            shared=bool(row.shared),
        )
        for row in scope.view.rows(issued)
    ]
