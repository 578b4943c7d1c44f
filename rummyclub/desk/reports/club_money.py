"""The club's own money: receipts, the cash book, income and the count at each day's close."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import assert_never

import sqlalchemy as sa

from rummyclub.desk.billing import named_accounts
from rummyclub.desk.billing.methods import METHODS, marked, paid_by
from rummyclub.desk.billing.receipts import ReceiptKind
from rummyclub.desk.reports.reading import ledger
from rummyclub.desk.reports.reading.ledger import IssuedReceipt, Move
from rummyclub.desk.reports.scope import Scope, Who
from rummyclub.document import Document, Facts, Part, ReportRow
from rummyclub.errors import BadInput
from rummyclub.money.accounts import (
    CASH,
    CGST,
    RECEIPTED,
    SGST,
    TILLS,
    AccountKind,
    Method,
    TransferKind,
)
from rummyclub.store import tables
from rummyclub.store.chain import seal
from rummyclub.store.days import CLOSE_STANDS
from rummyclub.text.dates import when
from rummyclub.text.messages import Message, in_sense, msg
from rummyclub.text.recalling import recalled

_EARNINGS = {
    AccountKind.CARD_FEE: msg("Card fees"),
    AccountKind.GUEST_FEE: msg("Guest fees"),
    AccountKind.FINE: msg("Fines"),
    AccountKind.BROKERAGE: msg("Brokerage"),
    AccountKind.LUCK_CHECK: msg("Luck checks"),
    AccountKind.WAIVED: msg("Waived or written off"),
    AccountKind.OVER_SHORT: msg("Cash over or short"),
    AccountKind.EXPENSES: msg("Paid out"),
    AccountKind.CHARGE: msg("Other charges"),
}
_LESS_USUAL = [method for method in Method if method not in (Method.CASH, Method.UPI)]


def earned(move: Move) -> int:
    """What a transfer adds to the club's net income."""
    gained = move.paise if move.target.kind in _EARNINGS else 0
    return gained - move.paise if move.source.kind in _EARNINGS else gained


def income_rows(moves: Sequence[Move]) -> list[ReportRow]:
    """Without the GST, which is not the club's."""
    gained: Counter[AccountKind] = Counter()
    for account, paise in ledger.gains(moves).items():
        gained[account.kind] += paise
    return [(label, gained[kind]) for kind, label in _EARNINGS.items() if gained[kind]]


def tax_rows(moves: Sequence[Move]) -> list[ReportRow]:
    gained = ledger.gains(moves)
    halves = ((msg("CGST"), gained[CGST]), (msg("SGST"), gained[SGST]))
    return [half for half in halves if half[1]]


def method_rows(moves: Sequence[Move]) -> list[ReportRow]:
    """What was taken in each way, less what went back. None if all was cash and UPI."""
    gained = ledger.gains(move for move in moves if move.kind in RECEIPTED)
    if not any(TILLS[method] in gained for method in _LESS_USUAL):
        return []
    return [(METHODS[method], -gained[till]) for method, till in TILLS.items() if till in gained]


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
    if not issued.void_by(scope.last):
        return recalled(issued.purpose)
    if issued.bounced:
        return msg("{purpose} (bounced)", purpose=recalled(issued.purpose))
    return msg("{purpose} (void)", purpose=recalled(issued.purpose))


def receipt(scope: Scope) -> Document:
    own = [tables.receipt.c.person.in_(scope.aliases)] if scope.aliases else []
    issued = ledger.receipts(scope, *([] if scope.order.action else own))
    if scope.order.action and not issued:
        raise BadInput(msg("No receipt was issued in action {action}.", action=scope.order.action))
    who = scope.who(one.person for one in issued)
    return scope.document(parts=[_receipt(scope, one, who[one.person]) for one in issued])


def _receipt(scope: Scope, issued: IssuedReceipt, who: Who) -> Part:
    returned = issued.kind == ReceiptKind.BOUNCE
    whose = msg("Received from") if issued.paise > 0 else msg("Handed back to")
    facts: Facts = [
        (msg("Owed again by") if returned else whose, who.label),
        (msg("Date"), when(issued.at, scope.view.zone)),
        (in_sense("purpose", "For"), recalled(issued.purpose)),
        (msg("By"), marked(METHODS[issued.method], shared=issued.shared)),
        (msg("Reference"), issued.reference),
        (msg("Issued by"), issued.actor),
    ]
    heading = _numbered(issued)
    if issued.bounced:
        heading = msg("{receipt} - BOUNCED", receipt=heading)
    elif issued.voided_on:
        heading = msg("{receipt} - VOID", receipt=heading)
    amount = (issued.paise, None) if issued.paise > 0 else (None, -issued.paise)
    rows: dict[str, list[ReportRow]] = (
        {"bounced": [(-issued.paise,)]} if returned else {"amount": [amount]}
    )
    return Part(heading, [fact for fact in facts if fact[1]], rows)


def _numbered(issued: IssuedReceipt) -> Message:
    match issued.kind:
        case ReceiptKind.PAYMENT:
            return msg("No. {number}", number=issued.number)
        case ReceiptKind.REFUND:
            return msg("Refund no. {number}", number=issued.number)
        case ReceiptKind.VOID:
            return msg("Cancellation no. {number}", number=issued.number)
        case ReceiptKind.BOUNCE:
            return msg("No. {number}: cheque bounced", number=issued.number)
    assert_never(issued.kind)


def cash_book(scope: Scope) -> Document:
    every = ledger.club_moves(scope)
    moves = [move for move in every if move.gain(CASH)]
    others = ledger.receipts(scope, tables.receipt.c.method.in_(_LESS_USUAL))
    upi = ledger.receipts(scope, tables.receipt.c.method == Method.UPI)
    who = scope.who([*(move.person for move in moves), *(one.person for one in (*upi, *others))])
    opening, changes = opening_cash(scope, moves), [-move.gain(CASH) for move in moves]
    cash_in = sum(paise for paise in changes if paise > 0)
    cash_out = -sum(paise for paise in changes if paise < 0)
    by_upi = sum(one.paise for one in upi)
    by_others = (sum(r.paise for r in others if r.method == way) or None for way in _LESS_USUAL)
    rows = {
        "figures": [(opening, cash_in, cash_out, opening + sum(changes), by_upi, *by_others)],
        "cash": list(_cash_rows(scope, moves, opening, who)),
        "upi": [
            (r.day, r.number, who[r.person].label, _reference(r), purpose(scope, r), r.paise)
            for r in upi
        ],
        "closes": close_rows(scope),
        "others": [
            (r.day, r.number, who[r.person].label, how_paid(r), purpose(scope, r), r.paise)
            for r in others
        ],
        "waiting": _waiting_rows(scope, every),
        "accounts": list(_account_rows(scope, every)),
    }
    return scope.document(rows=rows)


def how_paid(issued: IssuedReceipt) -> str:
    return paid_by(issued.method, issued.reference, shared=issued.shared)


def _reference(issued: IssuedReceipt) -> str:
    return marked(issued.reference, shared=issued.shared)


def _waiting_rows(scope: Scope, moves: Sequence[Move]) -> list[ReportRow]:
    """Money on its way to the bank. None for a club that only takes UPI and never records that."""
    gained, taken = ledger.gains(moves), ledger.gains(m for m in moves if m.kind in RECEIPTED)
    rows: dict[Method, ReportRow] = {}
    for method in (Method.UPI, *_LESS_USUAL):
        till = TILLS[method]
        end = -ledger.closing_balances(scope, till.kind)[till]
        if end or till in gained:
            banked = gained[till] - taken[till]
            rows[method] = (METHODS[method], end + gained[till], -taken[till], banked, end)
    upi = TILLS[Method.UPI]
    return list(rows.values()) if rows.keys() - {Method.UPI} or gained[upi] != taken[upi] else []


def _account_rows(scope: Scope, moves: Sequence[Move]) -> Iterator[ReportRow]:
    """None for a kind of which only the plain account was used."""
    gained = ledger.gains(moves)
    for kind in (AccountKind.EXPENSES, AccountKind.BANK):
        used = {end.other: -paise for end, paise in gained.items() if end.kind == kind}
        if any(used):
            names = named_accounts.names(scope.view.settings, kind, retired=True)
            for number, paise in sorted(used.items()):
                yield names[number], *((None, paise) if kind == AccountKind.BANK else (paise, None))


def _cash_rows(
    scope: Scope, moves: Sequence[Move], held: int, who: dict[int, Who]
) -> Iterator[ReportRow]:
    for move in moves:
        paise = -move.gain(CASH)
        held += paise
        member = who[move.person].label if move.person else ""
        amounts = (paise, None) if paise > 0 else (None, -paise)
        yield move.day, scope.local(move.at), move.what, member, *amounts, held
