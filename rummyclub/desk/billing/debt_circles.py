"""Replacing a group's table debts with the fewest that leave everyone as well off. Nobody pays."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.member_dues import Debt, table_debts
from rummyclub.desk.billing.namesakes import names_in_club
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import in_force
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.people import surviving
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Account, Transfer, TransferKind
from rummyclub.money.settlement import Payment, fewest_payments, is_searched, net_by_pair
from rummyclub.store import tables
from rummyclub.store.days import day_of
from rummyclub.text.messages import msg, plural

_transfer = tables.transfer
_REPLACED = sa.select(_transfer).where(
    _transfer.c.kind == TransferKind.DEBT_REPLACED, in_force(_transfer.c.action)
)


class Change(NamedTuple):
    """Some players' debts to one another as they are, and as they would be."""

    before: tuple[Debt, ...]
    after: tuple[Debt, ...]
    # False if the group is too large to be sure that no fewer would do.
    fewest: bool = True


class Replacement(NamedTuple):
    action: int
    day: date
    names: list[str]


@query(*ANY_STAFF)
def group_of(view: View, person: int) -> dict[int, str]:
    """Everyone whom a chain of debts links to this person, in order of name."""
    group = next((one for one in _groups(view) if person in one), {person})
    names = names_in_club(view, group)
    return {one: names[one] for one in sorted(group, key=names.__getitem__)}


@query(*ANY_STAFF)
def group_to_shorten(view: View, person: int) -> dict[int, str]:
    """This person's group if fewer payments would clear it, or else another's, or else nobody."""
    for group in sorted(_groups(view), key=lambda one: person not in one):
        change = fewest_debts(view, group)
        if change.after != change.before or not change.fewest:
            return group_of(view, min(group))
    return {}


def _groups(view: View) -> list[set[int]]:
    groups: list[set[int]] = []
    for debt in table_debts(view):
        pair = {debt.debtor, debt.creditor}
        linked = pair.union(*(group for group in groups if group & pair))
        groups = [*(group for group in groups if not group & pair), linked]
    return groups


@query(*ANY_STAFF)
def fewest_debts(view: View, people: Collection[int]) -> Change:
    """Debts to or from anyone else are left alone, and so are any that cannot be made fewer."""
    before = _among(view, set(people))
    net: Counter[int] = Counter()
    for debt in before:
        net[debt.debtor] -= debt.paise
        net[debt.creditor] += debt.paise
    payments = fewest_payments(net)
    after = _named(view, payments) if len(payments) < len(before) else before
    return Change(before, after, is_searched(net))


@use_case(ActionKind.DEBTS_REPLACED, *ANY_STAFF)
def replace_debts(work: Work, shown: Change, *, agreed: bool) -> int:
    people = _parties(shown.before)
    if fewest_debts(work, people) != shown:
        raise _changed()
    if shown.after == shown.before:
        raise Refusal(msg("These debts cannot be cleared in fewer payments."))
    if not agreed:
        raise Refusal(
            msg(
                "All {count} players must agree. Ask them, and leave out anyone who does not.",
                count=len(people),
            )
        )
    _post(work, shown)
    work.say(
        plural(
            "{players} players agreed to replace {before} debts with {count} debt.",
            "{players} players agreed to replace {before} debts with {count} debts.",
            len(shown.after),
            players=len(people),
            before=len(shown.before),
        )
    )
    work.say(msg("No payment was recorded."))
    return work.seq


@query(*ANY_STAFF)
def replacements(view: View) -> list[Replacement]:
    """Those that have not been put back, the latest first."""
    dated = _REPLACED.join(tables.action, tables.action.c.seq == _transfer.c.action)
    rows = view.rows(dated.add_columns(day_of().label("day")))
    put_back = {row.ref for row in rows}
    people: dict[tuple[int, str], set[int]] = defaultdict(set)
    for row in rows:
        if not row.ref and row.action not in put_back:
            account = Account.from_key(row.source)
            people[row.action, row.day] |= {account.person, account.other}
    names = names_in_club(view, set().union(*people.values()))
    return [
        Replacement(action, date.fromisoformat(day), sorted(names[one] for one in group))
        for (action, day), group in sorted(people.items(), reverse=True)
    ]


@query(*ANY_STAFF)
def old_debts(view: View, action: int) -> Change:
    """Putting a replacement back. Whatever has been paid on a new debt is then owed back."""
    if action not in {one.action for one in replacements(view)}:
        raise Refusal(msg("Those debts have already been put back."))
    back = []
    for row in view.rows(_REPLACED.where(_transfer.c.action == action)):
        debtor = Account.from_key(row.target)
        back.append(
            Payment(surviving(view, debtor.person), surviving(view, debtor.other), row.paise)
        )
    before = _among(view, {person for payment in back for person in payment[:2]})
    return Change(before, _named(view, net_by_pair([*_payments(before), *back])))


@use_case(ActionKind.DEBTS_PUT_BACK, *ANY_STAFF)
def put_back(work: Work, action: int, shown: Change) -> None:
    if old_debts(work, action) != shown:
        raise _changed()
    work.need_reason(msg("Give the reason for putting the old debts back."))
    _post(work, shown, ref=action)
    work.say(msg("The debts that were replaced are put back."))
    work.say(msg("No payment was recorded."))


def _changed() -> Refusal:
    return Refusal(msg("The debts have changed since they were shown. Look at them again."))


def _post(work: Work, change: Change, ref: int = 0) -> None:
    cancelled = (Payment(debt.creditor, debt.debtor, debt.paise) for debt in change.before)
    moves = [
        Transfer(
            accounts.iou(debtor, creditor),
            accounts.iou(creditor, debtor),
            paise,
            TransferKind.DEBT_REPLACED,
            ref=ref,
        )
        for debtor, creditor, paise in net_by_pair([*cancelled, *_payments(change.after)])
    ]
    work.write.post(moves)


def _among(view: View, people: set[int]) -> tuple[Debt, ...]:
    return tuple(debt for debt in table_debts(view) if {debt.debtor, debt.creditor} <= people)


def _parties(debts: Iterable[Debt]) -> set[int]:
    return {person for debt in debts for person in (debt.debtor, debt.creditor)}


def _payments(debts: Iterable[Debt]) -> list[Payment]:
    return [Payment(debt.debtor, debt.creditor, debt.paise) for debt in debts]


def _named(view: View, payments: Sequence[Payment]) -> tuple[Debt, ...]:
    names = names_in_club(view, (person for payment in payments for person in payment[:2]))
    ordered = sorted(payments, key=lambda payment: (-payment.paise, payment))
    return tuple(Debt(one, other, names[one], names[other], paise) for one, other, paise in ordered)
