"""The club's ledger as vouchers, for the journal, the trial balance, the GST summary and Tally.

Other reports leave out an entry that was undone or struck out. Here it stays, and its reversal
follows, because it may already be in the accountant's books.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import Any
from uuid import UUID, uuid5

import sqlalchemy as sa

from rummyclub.desk.billing.struck_out import IS_MIRROR, tax_of
from rummyclub.desk.billing.waivers import recalled_note
from rummyclub.desk.reports.reading.ledger import IN_CLUB_LEDGER, TRANSFER_LABELS
from rummyclub.desk.reports.scope import Scope
from rummyclub.money.accounts import Account, TransferKind
from rummyclub.money.chart import Voucher
from rummyclub.store import tables
from rummyclub.store.days import day_of
from rummyclub.text.messages import joined, msg

_action, _transfer = tables.action, tables.transfer
# Were this to change, Tally would take every voucher for a new one.
_NAMESPACE = UUID("6f1d0c52-8a3e-4b77-9c14-52e0b7a9d3c8")


def vouchers(scope: Scope) -> list[Voucher]:
    """The period's, in order."""
    day = day_of()
    posted = (
        sa.select(_transfer, day, _action.c.hash, IS_MIRROR.label("strikes"))
        .join(_action, _transfer.c.action == _action.c.seq)
        .where(IN_CLUB_LEDGER, scope.during(_transfer.c.action))
        .order_by(day, *_transfer.c["action", "line"])
    )
    with scope.view.connection.execute(posted) as found:
        return [
            _voucher(rows)
            for _, of_action in groupby(found, lambda row: row.action)
            for rows in _each_with_its_tax(of_action)
        ]


def _each_with_its_tax(rows: Iterator[sa.Row[Any]]) -> list[list[sa.Row[Any]]]:
    groups: list[list[sa.Row[Any]]] = []
    for row in rows:
        if row.kind == TransferKind.TAX and groups:
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def _voucher(rows: Sequence[sa.Row[Any]]) -> Voucher:
    lines: Counter[Account] = Counter()
    for row in rows:
        lines[Account.from_key(row.source)] -= row.paise
        lines[Account.from_key(row.target)] += row.paise
    first = rows[0]
    what = joined(
        (TRANSFER_LABELS[TransferKind(first.kind)], recalled_note(first.kind, first.note)), ": "
    )
    return Voucher(
        # An action's hash is its own: no other club has it, nor this one after a restore.
        id=uuid5(_NAMESPACE, f"{first.hash}:{first.line}"),
        number=f"RC-{first.action}-{first.line}",
        day=date.fromisoformat(first.club_day),
        narration=msg("Struck out. {entry}", entry=what) if first.strikes else what,
        lines={account: paise for account, paise in lines.items() if paise},
        tax=tax_of(first),
    )


def brought_forward(scope: Scope) -> Counter[Account]:
    """Each account's balance as the period began, a credit being above zero."""
    earlier = ~scope.during(_transfer.c.action) & ~scope.afterwards(_transfer.c.action)
    ends = _transfer.c["source", "target"]
    moved = sa.select(*ends, sa.func.sum(_transfer.c.paise)).where(IN_CLUB_LEDGER, earlier)
    balances: Counter[Account] = Counter()
    for source, target, paise in scope.view.rows(moved.group_by(*ends)):
        balances[Account.from_key(source)] -= int(paise)
        balances[Account.from_key(target)] += int(paise)
    return balances
