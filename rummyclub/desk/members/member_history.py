"""One person's history with the club, that of any merged duplicates included."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.receipts import Receipt, receipts_of_people
from rummyclub.desk.billing.waivers import WAIVABLE
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.kinds import VisitStatus
from rummyclub.desk.core.seat_guard import suspended_until
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.discipline import registers
from rummyclub.money import accounts
from rummyclub.money.accounts import Method, TransferKind
from rummyclub.store import tables
from rummyclub.store.days import time_of

_action, _transfer, _visit = tables.action, tables.transfer, tables.visit

# The statement and the registers go further back.
MOST_SHOWN = 200
_USUAL_TILLS = {accounts.CASH.key: Method.CASH, accounts.UPI.key: Method.UPI}


class Summary(NamedTuple):
    """`balance` is below zero for someone who owes the club. `table` is where they now sit."""

    person: people.Person
    balance: int
    suspended_until: date | None
    table: str


class AccountLine(NamedTuple):
    """`paise` is below zero for a charge, and `balance` is what it left."""

    at: int
    kind: TransferKind
    note: str
    paise: int
    balance: int
    clause: str
    # For cash and UPI. Any other way of paying is named in the note.
    method: Method | None

    @property
    def taken_back(self) -> bool:
        """Whether it reverses a charge, as when the wrong person was seated."""
        return self.paise > 0 and self.kind in (*WAIVABLE, TransferKind.FINE, TransferKind.TAX)


class Visit(NamedTuple):
    came_at: int
    left_at: int | None
    name: str
    host: str
    fee: int


@query(*ANY_STAFF)
def summary(view: View, person_id: int) -> Summary:
    person = people.person(view, people.surviving(view, person_id))
    sitting = view.room.sitting_of(person.id)
    return Summary(
        person,
        view.balance(accounts.member(person.id)),
        suspended_until(view, person.id),
        view.room.name(sitting) if sitting else "",
    )


@query(*ANY_STAFF)
def account(view: View, person: int) -> list[AccountLine]:
    """Latest first. Moving a duplicate's balance changed nothing owed, so it is left out."""
    aliases = people.aliases(view, person)
    own = [accounts.member(alias).key for alias in aliases]
    posted = (
        sa.select(time_of(), *_transfer.c["kind", "note", "paise", "source", "target", "clause"])
        .join(_action, _transfer.c.action == _action.c.seq)
        .where(_transfer.c.person.in_(aliases), _transfer.c.kind != TransferKind.MERGE)
        .where(sa.or_(_transfer.c.source.in_(own), _transfer.c.target.in_(own)))
        .order_by(_transfer.c.action.desc(), _transfer.c.line.desc())
        .limit(MOST_SHOWN)
    )
    lines, balance = [], view.balance(accounts.member(person))
    for at, kind, note, paise, source, target, clause in view.rows(posted):
        gain = paise if target in own else -paise
        method = _USUAL_TILLS.get(source if target in own else target)
        lines.append(AccountLine(at, TransferKind(kind), note, gain, balance, clause, method))
        balance -= gain
    return lines


@query(*ANY_STAFF)
def receipts(view: View, person: int) -> list[Receipt]:
    return receipts_of_people(view, people.aliases(view, person), MOST_SHOWN)


@query(*ANY_STAFF)
def fines(view: View, person: int) -> list[registers.Fine]:
    return registers.fines_of(view, people.aliases(view, person))


@query(*ANY_STAFF)
def cases(view: View, person: int) -> list[registers.Case]:
    return registers.cases_of(view, people.aliases(view, person))


@query(*ANY_STAFF)
def visits(view: View, person: int) -> list[Visit]:
    return _visits(view, _visit.c.person.in_(people.aliases(view, person)))


@query(*ANY_STAFF)
def guests(view: View, person: int) -> list[Visit]:
    return _visits(view, _visit.c.host.in_(people.aliases(view, person)))


def _visits(view: View, wanted: sa.ColumnElement[bool]) -> list[Visit]:
    latest = sa.select(_visit).where(wanted, _visit.c.status != VisitStatus.UNDONE)
    found = view.rows(latest.order_by(_visit.c.came_at.desc()).limit(MOST_SHOWN))
    names = view.names(person for row in found for person in (row.person, row.host))
    return [
        Visit(row.came_at, row.left_at, names[row.person], names.get(row.host, ""), row.fee)
        for row in found
    ]
