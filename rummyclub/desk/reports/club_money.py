"""The club's own money: receipts, the cash book, income and the count at each day's close."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

import sqlalchemy as sa

from rummyclub.desk.reports import ledger
from rummyclub.desk.reports.ledger import METHODS, IssuedReceipt, Move
from rummyclub.desk.reports.scope import Scope, Who
from rummyclub.document import Document, Part, ReportRow
from rummyclub.errors import BadInput
from rummyclub.money import accounts
from rummyclub.money.accounts import CASH
from rummyclub.store import tables
from rummyclub.store.chain import seal
from rummyclub.store.days import CLOSE_STANDS
from rummyclub.text.dates import when

_EARNINGS = {
    "card fee": "Card fees",
    "guest fee": "Guest fees",
    "fine": "Fines",
    "brokerage": "Brokerage",
    "luck check": "Luck checks",
    accounts.WAIVED.kind: "Waived or written off",
    accounts.OVER_SHORT.kind: "Cash over or short",
    accounts.EXPENSES.kind: "Paid out",
}
_TITLES = {"payment": "No.", "refund": "Refund no.", "void": "Cancellation no."}


def earned(move: Move) -> int:
    """What a transfer adds to the club's net income."""
    return move.paise * ((move.target.kind in _EARNINGS) - (move.source.kind in _EARNINGS))


def income_rows(moves: Sequence[Move]) -> list[ReportRow]:
    gained = {account.kind: paise for account, paise in ledger.gains(moves).items()}
    return [(words, gained[kind]) for kind, words in _EARNINGS.items() if gained.get(kind)]


def opening_cash(scope: Scope, moves: Sequence[Move]) -> int:
    """Day close makes the book agree with the count, which spares working back from today."""
    close = tables.day_close
    counted = sa.select(close.c.counted).where(close.c.day == scope.last.isoformat(), CLOSE_STANDS)
    closing: int | None = scope.view.connection.scalar(counted)
    if closing is None:
        closing = -ledger.closing_balances(scope, CASH.kind)[CASH]
    return closing + sum(move.gain(CASH) for move in moves)


def drawer_rows(scope: Scope, moves: Sequence[Move]) -> list[ReportRow]:
    """The cash at the start and each kind of change, which add up to the cash at the end."""
    changes: Counter[str] = Counter()
    for move in moves:
        if CASH in (move.source, move.target):
            words = "Cash receipts" if move.kind == "payment" else ledger.kind_in_words(move.kind)
            changes[words] -= move.gain(CASH)
    return [("In the drawer at the start", opening_cash(scope, moves)), *changes.items()]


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
    return issued.purpose + (" (void)" if issued.void_by(scope.last) else "")


def receipt(scope: Scope) -> Document:
    own = [tables.receipt.c.person.in_(scope.aliases)] if scope.aliases else []
    issued = ledger.receipts(scope, *([] if scope.order.action else own))
    if scope.order.action and not issued:
        raise BadInput(f"No receipt was issued in action {scope.order.action}.")
    who = scope.who(one.person for one in issued)
    return scope.document(parts=[_receipt(scope, one, who[one.person]) for one in issued])


def _receipt(scope: Scope, issued: IssuedReceipt, who: Who) -> Part:
    facts = [
        ("Received from" if issued.paise > 0 else "Handed back to", who.label),
        ("Date", when(issued.at, scope.view.zone)),
        ("For", issued.purpose),
        ("By", METHODS[issued.method]),
        ("Reference", issued.reference),
        ("Issued by", issued.actor),
    ]
    heading = f"{_TITLES[issued.kind]} {issued.number}" + (" - VOID" if issued.voided_on else "")
    amount = (issued.paise, None) if issued.paise > 0 else (None, -issued.paise)
    return Part(heading, [fact for fact in facts if fact[1]], {"amount": [amount]})


def cash_book(scope: Scope) -> Document:
    moves = [move for move in ledger.club_moves(scope) if move.gain(CASH)]
    upi = ledger.receipts(scope, tables.receipt.c.method == "upi")
    who = scope.who([*(move.person for move in moves), *(one.person for one in upi)])
    opening, changes = opening_cash(scope, moves), [-move.gain(CASH) for move in moves]
    cash_in, cash_out = (sum(max(sign * paise, 0) for paise in changes) for sign in (1, -1))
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
