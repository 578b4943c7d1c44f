"""Amounts so far from what is expected that they are probably mistyped.

Each function gives the question to put before the amount is recorded, or nothing if it is likely.
"""

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import in_force
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.money.accounts import TransferKind
from rummyclub.seating.room import Sitting
from rummyclub.store import tables
from rummyclub.text.amounts import over_or_short, rupees
from rummyclub.text.messages import Message, msg

_action, _transfer = tables.action, tables.transfer
_SMALL, _LARGE = 50_00, 500_00
# A nought too many or too few is ten times; half of that still catches it beside another amount.
_TIMES = 5
# What a first purchase of counters may be worth, in points.
_LIKELY_POINTS = range(10, 2501)
_LARGE_FIRST_FLOAT = 10_000_00


def count(counted: int, expected: int) -> Message:
    """
    >>> bool(count(100_00, 1000_00)), bool(count(980_00, 1000_00))
    (True, False)
    """
    apart = abs(counted - expected)
    if apart < min(max(_SMALL, expected // 10), _LARGE):
        return Message()
    return msg(
        "You counted {counted}, but the book says {expected}. That is {difference}. "
        "Is {counted} right?",
        counted=rupees(counted),
        expected=rupees(expected),
        difference=over_or_short(counted - expected),
    )


def payment(paise: int, due: int) -> Message:
    """
    >>> bool(payment(500_00, 50_00)), bool(payment(100_00, 50_00))
    (True, False)
    """
    due = max(due, 0)
    if paise < max(2 * due, due + 4 * _SMALL):
        return Message()
    return msg(
        "The dues are {due}, so {amount} leaves {credit} in credit. Is {amount} right?",
        due=rupees(due),
        amount=rupees(paise),
        credit=rupees(paise - due),
    )


@query(*ANY_STAFF)
def counters(view: View, sitting: Sitting, paise: int) -> Message:
    here = _transfer.c.sitting == sitting.id, _transfer.c.kind == TransferKind.BOUGHT
    if last := _last_amount(view, *here):
        return _unlike_the_last(paise, last)
    stake = sitting.terms.stake
    if paise <= 0 or not stake or paise // stake in _LIKELY_POINTS:
        return Message()
    return msg(
        "At {stake} a point, {amount} is {points} points. Is {amount} right?",
        stake=rupees(stake),
        amount=rupees(paise),
        points=paise // stake,
    )


@query(*ANY_STAFF)
def drawer_float(view: View, paise: int) -> Message:
    if last := _last_amount(view, _action.c.kind == ActionKind.FLOAT):
        return _unlike_the_last(paise, last)
    if paise <= _LARGE_FIRST_FLOAT:
        return Message()
    return msg("{amount} is a large float. Is it right?", amount=rupees(paise))


def _last_amount(view: View, *wanted: sa.ColumnElement[bool]) -> int:
    latest = (
        sa.select(_transfer.c.paise)
        .join(_action, _transfer.c.action == _action.c.seq)
        .where(*wanted, in_force(_transfer.c.action))
        .order_by(_action.c.seq.desc())
        .limit(1)
    )
    return view.connection.scalar(latest) or 0


def _unlike_the_last(paise: int, last: int) -> Message:
    if paise <= 0 or max(paise, last) < _TIMES * min(paise, last):
        return Message()
    return msg(
        "Last time it was {last}. Is {amount} right?", last=rupees(last), amount=rupees(paise)
    )
