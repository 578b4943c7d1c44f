"""Checking the bills against the ledger, for `verify`."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import msgspec
import sqlalchemy as sa

from rummyclub.desk.billing import bill_drafts
from rummyclub.desk.billing.bill_contents import Series, decode
from rummyclub.desk.billing.bill_entries import COVERS, ON_AN_ACCOUNT
from rummyclub.desk.billing.bill_register import STANDS, uncancelled
from rummyclub.desk.core.callers import NOBODY
from rummyclub.desk.core.view import View
from rummyclub.money.accounts import Account, AccountKind
from rummyclub.store import tables
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, msg

_bill, _billed, _transfer = tables.bill, tables.billed, tables.transfer
_ENDS = _transfer.c["source", "target"]
_PAISE = sa.func.sum(_transfer.c.paise)


def problems(connection: sa.Connection) -> Iterator[Message]:
    view = View(connection, NOBODY, 0)
    yield from _gaps(view)
    yield from _billed_twice(view)
    if start := bill_drafts.started(view):
        yield from _against_the_ledger(view, start.action)


def _gaps(view: View) -> Iterator[Message]:
    series, last = _bill.c["series", "year"], sa.func.max(_bill.c.number)
    broken = sa.select(*series, last).group_by(*series).having(last != sa.func.count())
    for letter, year, number in view.rows(broken):
        yield msg("A number before {last} is missing.", last=Series(letter).numbered(year, number))


def _billed_twice(view: View) -> Iterator[Message]:
    key = _billed.c["posted", "posted_line"]
    standing = sa.select(*key).where(uncancelled(_billed.c.bill))
    for seq, _ in view.rows(standing.group_by(*key).having(sa.func.count() > 1)):
        yield msg("A transfer of entry {seq} is on more than one bill.", seq=seq)


def _against_the_ledger(view: View, start: int) -> Iterator[Message]:
    """A bill's due is all that has been billed or brought forward for its member until then."""
    owed: Counter[int] = Counter()
    history = sa.select(*_ENDS, _PAISE).where(_transfer.c.action <= start, ON_AN_ACCOUNT)
    for source, target, paise in view.rows(history.group_by(*_ENDS)):
        owed.update(_charged(source, target, paise))
    covered: defaultdict[int, Counter[int]] = defaultdict(Counter)
    by_bill = sa.select(_billed.c.bill, *_ENDS, _PAISE).join_from(_billed, _transfer, COVERS)
    for bill, source, target, paise in view.rows(by_bill.group_by(_billed.c.bill, *_ENDS)):
        covered[bill].update(_charged(source, target, paise))
    for row in view.rows(sa.select(_bill).where(STANDS).order_by(_bill.c.id)):
        number = Series(row.series).numbered(row.year, row.number)
        owed.update(covered[row.id])
        try:
            contents = decode(row.contents)
        except msgspec.DecodeError:
            yield msg("{number} cannot be read.", number=number)
            continue
        whole = owed if row.series == Series.BILL else covered[row.id]
        if contents.due != (posted := sum(whole[record] for record in contents.records)):
            yield msg(
                "{number} comes to {due}, but the ledger gives it {posted}.",
                number=number,
                due=rupees(contents.due),
                posted=rupees(posted),
            )


def _charged(source: str, target: str, paise: int) -> dict[int, int]:
    ends = ((Account.from_key(source), int(paise)), (Account.from_key(target), -int(paise)))
    return {end.person: amount for end, amount in ends if end.kind == AccountKind.MEMBER}
