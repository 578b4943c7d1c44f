"""Counts of a kitty: what each is held against, and when one takes the place of another."""

from collections.abc import Iterable
from dataclasses import dataclass

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import FloorEvent, KittyCount, floor_events, in_force
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.play import table_ledger
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer, TransferKind
from rummyclub.seating.room import Sitting
from rummyclub.store import tables

_action, _transfer = tables.action, tables.transfer
_CASH_KINDS = (TransferKind.BOUGHT, TransferKind.RETURNED, TransferKind.SETTLED)
# Unmarking a settlement, or exchanging a player, corrects the record and moves no cash.
_NO_CASH_MOVES = (ActionKind.KITTY_COUNT, ActionKind.PAYMENT_MARKED, ActionKind.PLAYER_EXCHANGED)

Count = FloorEvent[KittyCount]


@dataclass(frozen=True)
class CountBasis:
    """What the next count of a kitty is held against."""

    # The cash that the ledger gives it now, and who answers for that.
    held: int
    keeper: int
    # The last count, if no cash has gone in or out since, and whether play has gone on.
    last: Count | None = None
    played_since: bool = False

    def replaced_by(self, cash: int) -> Count | None:
        """The count that a count of `cash` would take the place of.

        Once the new master has had the kitty through a deal, a count can lessen what the old one
        bears, but a greater difference is the new master's.
        """
        if self.last and self.last.data.incoming and self.played_since:
            expected = self.last.data.expected
            if abs(cash - expected) > abs(self.last.data.cash - expected):
                return None
        return self.last

    def expected(self, cash: int) -> int:
        replaced = self.replaced_by(cash)
        return replaced.data.expected if replaced else self.held


def club_bears(count: KittyCount) -> bool:
    return count.club_bears or (count.to_club and count.cash <= count.expected)


def not_replaced(counts: Iterable[Count]) -> dict[int, Count]:
    """The latest form of each count, under the action in which it was first made."""
    first: dict[int, int] = {}
    latest: dict[int, Count] = {}
    for count in counts:
        first[count.action] = first.get(count.data.replaces, count.action)
        latest[first[count.action]] = count
    return latest


def standing_counts(view: View, sitting_id: int) -> dict[int, Count]:
    return not_replaced(floor_events(view, KittyCount, tables.floor_event.c.sitting == sitting_id))


@query(*ANY_STAFF)
def count_basis(view: View, sitting: Sitting) -> CountBasis:
    held, keeper = -view.balance(accounts.kitty(sitting.id)), table_ledger.kitty_keeper(sitting)
    if not (counts := standing_counts(view, sitting.id)):
        return CountBasis(held, keeper)
    first, last = max(counts), counts[max(counts)]
    since = (
        sa.select(_transfer.c.kind)
        .join(_action, _transfer.c.action == _action.c.seq)
        .where(_transfer.c.sitting == sitting.id, _transfer.c.action > first)
        .where(in_force(_transfer.c.action))
        .where(_action.c.kind.not_in(_NO_CASH_MOVES))
    )
    kinds = set(view.connection.scalars(since))
    # A master who has signed for the kitty, and now hands it on, answers for it afresh.
    hands_on = sitting.handover_from not in (None, last.person)
    if hands_on or not kinds.isdisjoint(_CASH_KINDS):
        return CountBasis(held, keeper)
    return CountBasis(held, keeper, last, played_since=bool(kinds))


def record(
    work: Work, sitting: Sitting, keeper: int, count: KittyCount, replaced: Count | None
) -> None:
    """Post the count's difference, after taking back that of the count which it replaces."""
    moves = [_difference(sitting.id, keeper, count)]
    if replaced:
        moves.insert(0, _difference(sitting.id, replaced.person, replaced.data).reversed())
    table_ledger.post(work, sitting.id, moves)
    work.note(count, sitting=sitting.id, person=keeper, clause=sitting.terms.clause(9))


def _difference(sitting_id: int, keeper: int, count: KittyCount) -> Transfer:
    bearer = accounts.club_share(sitting_id) if count.to_club else accounts.play(sitting_id, keeper)
    paise = count.cash - count.expected
    return Transfer(accounts.kitty(sitting_id), bearer, paise, TransferKind.OVER_SHORT)
