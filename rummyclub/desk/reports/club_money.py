"""The club's own money: receipts, the cash book, income and the count at each day's close."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import assert_never

import sqlalchemy as sa

from rummyclub.desk.billing.receipts import ReceiptKind
from rummyclub.desk.reports.reading import ledger
from rummyclub.desk.reports.reading.ledger import METHODS, IssuedReceipt, Move
from rummyclub.desk.reports.scope import Scope, Who
from rummyclub.document import Document, Facts, Part, ReportRow
from rummyclub.errors import BadInput
from rummyclub.money.accounts import CASH, AccountKind, Method, TransferKind
from rummyclub.store import tables
from rummyclub.store.chain import seal
from rummyclub.store.days import CLOSE_STANDS
from rummyclub.text.dates import when
from rummyclub.text.messages import Message, msg

_EARNINGS = {
    AccountKind.CARD_FEE: msg("Card fees"),
    AccountKind.GUEST_FEE: msg("Guest fees"),
    AccountKind.FINE: msg("Fines"),
    AccountKind.BROKERAGE: msg("Brokerage"),
    AccountKind.LUCK_CHECK: msg("Luck checks"),
    AccountKind.WAIVED: msg("Waived or written off"),
    AccountKind.OVER_SHORT: msg("Cash over or short"),
    AccountKind.EXPENSES: msg("Paid out"),
}


def earned(move: Move) -> int:
    """What a transfer adds to the club's net income."""
    gained = move.paise if move.target.kind in _EARNINGS else 0
    return gained - move.paise if move.source.kind in _EARNINGS else gained


def income_rows(moves: Sequence[Move]) -> list[ReportRow]:
    gained = {account.kind: paise for account, paise in ledger.gains(moves).items()}
    return [(label, gained[kind]) for kind, label in _EARNINGS.items() if gained.get(kind)]


def opening_cash(scope: Scope, moves: Sequence[Move]) -> int:
    """Day close makes the ledger agree with the count, which spares working back from today."""
    close = tables.day_close
    counted = sa.select(close.c.counted).where(close.c.day == scope.last.isoformat(), CLOSE_STANDS)
    closing: int | None = scope.view.connection.scalar(counted)
    if closing is None:
        closing = -ledger.closing_balances(scope, CASH.kind)[CASH]
    return closing + sum(move.gain(CASH) for move in moves)


def drawer_rows(scope: Scope, moves: Sequence[Move]) -> list[ReportRow]:
    """The cash at the start and each kind of change, which add up to the cash at the end."""
    changes: Counter[TransferKind] = Counter()
    for move in moves:
        if CASH in (move.source, move.target):
            changes[move.kind] -= move.gain(CASH)
    labels = ledger.TRANSFER_LABELS | {TransferKind.PAYMENT: msg("Cash receipts")}
    return [
        (msg("In the drawer at the start"), opening_cash(scope, moves)),
        *((labels[kind], paise) for kind, paise in changes.items()),
    ]


def close_rows(scope: Scope) -> list[ReportRow]:
    close, action = tables.day_close, tables.action
    closes = sa.select(*close.c["day", "expected", "counted"], *action.c["actor", "hash"])
    closes = (
        closes.join(action)
        .where(scope.on_its_days(close.c.day), CLOSE_STANDS)
        .order_by(close.c.day)
    )
    return [
        (date.fromisoformat(day), actor, expected, counted, counted - expected, seal(digest))
        for day, expected, counted, actor, digest in scope.view.rows(closes)
    ]


def purpose(scope: Scope, issued: IssuedReceipt) -> str:
    """A receipt that was voided only after the period still stood at its end."""
    if issued.void_by(scope.last):
        return msg("{purpose} (void)", purpose=issued.purpose)
    return issued.purpose


def receipt(scope: Scope) -> Document:
    own = [tables.receipt.c.person.in_(scope.aliases)] if scope.aliases else []
    issued = ledger.receipts(scope, *([] if scope.order.action else own))
    if scope.order.action and not issued:
        raise BadInput(msg("No receipt was issued in action {action}.", action=scope.order.action))
    who = scope.who(one.person for one in issued)
    return scope.document(parts=[_receipt(scope, one, who[one.person]) for one in issued])


def _receipt(scope: Scope, issued: IssuedReceipt, who: Who) -> Part:
    facts: Facts = [
        (msg("Received from") if issued.paise > 0 else msg("Handed back to"), who.label),
        (msg("Date"), when(issued.at, scope.view.zone)),
        (msg("For"), issued.purpose),
        (msg("By"), METHODS[issued.method]),
        (msg("Reference"), issued.reference),
        (msg("Issued by"), issued.actor),
    ]
    heading = _numbered(issued)
    if issued.voided_on:
        heading = msg("{receipt} - VOID", receipt=heading)
    amount = (issued.paise, None) if issued.paise > 0 else (None, -issued.paise)
    return Part(heading, [fact for fact in facts if fact[1]], {"amount": [amount]})


def _numbered(issued: IssuedReceipt) -> Message:
    match issued.kind:
        case ReceiptKind.PAYMENT:
            return msg("No. {number}", number=issued.number)
        case ReceiptKind.REFUND:
            return msg("Refund no. {number}", number=issued.number)
        case ReceiptKind.VOID:
            return msg("Cancellation no. {number}", number=issued.number)
    assert_never(issued.kind)


def cash_book(scope: Scope) -> Document:
    moves = [move for move in ledger.club_moves(scope) if move.gain(CASH)]
    upi = ledger.receipts(scope, tables.receipt.c.method == Method.UPI)
    who = scope.who([*(move.person for move in moves), *(one.person for one in upi)])
    opening, changes = opening_cash(scope, moves), [-move.gain(CASH) for move in moves]
    cash_in = sum(paise for paise in changes if paise > 0)
    cash_out = -sum(paise for paise in changes if paise < 0)
    by_upi = sum(one.paise for one in upi)
    rows = {
        "figures": [(opening, cash_in, cash_out, opening + sum(changes), by_upi)],
        "cash": list(_cash_rows(scope, moves, opening, who)),
        "upi": [
            (r.day, r.number, who[r.person].label, r.reference, purpose(scope, r), r.paise)
            for r in upi
        ],
        "closes": close_rows(scope),
    }
    return scope.document(rows=rows)


def _cash_rows(
    scope: Scope, moves: Sequence[Move], held: int, who: dict[int, Who]
) -> Iterator[ReportRow]:
    for move in moves:
        paise = -move.gain(CASH)
        held += paise
        member = who[move.person].label if move.person else ""
        amounts = (paise, None) if paise > 0 else (None, -paise)
        yield move.day, scope.local(move.at), move.what, member, *amounts, held
