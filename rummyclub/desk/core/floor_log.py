"""What is noted on the floor, such as a cut, a vote or a handover, and reading it back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

import msgspec
import sqlalchemy as sa

from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.view import View
from rummyclub.money.settlement import Payment
from rummyclub.seating.room import Terms
from rummyclub.seating.rotation import Turn
from rummyclub.store import tables
from rummyclub.store.days import day_of, time_of

_action, _sitting, _floor = tables.action, tables.sitting, tables.floor_event
# Made once, since making an alias takes longer than running most queries.
_undoing = _action.alias()
_CLOSINGS = (ActionKind.CLOSE_TABLE, ActionKind.MERGE)


class Payload(msgspec.Struct, frozen=True):
    """What one kind of floor event keeps. It is stored and hashed as JSON, in the fields' order."""

    kind: ClassVar[str]
    # The fields that hold a person's number.
    people: ClassVar[tuple[str, ...]] = ()

    def renamed(self, meant: Callable[[int], int]) -> Self:
        """With each person replaced by the one who was really `meant`."""
        numbers = {name: getattr(self, name) for name in self.people}
        return msgspec.structs.replace(self, **{k: v and meant(v) for k, v in numbers.items()})


class Sat(Payload, frozen=True):
    kind = "sat"


class Stood(Payload, frozen=True):
    kind = "stood"


class WentAway(Payload, frozen=True):
    kind = "away"


class CameBack(Payload, frozen=True):
    kind = "back"


class Substituted(Payload, frozen=True):
    kind = "substitute"
    people = ("stand_in",)
    stand_in: int


class Voted(Payload, frozen=True, omit_defaults=True):
    """The table voted on the person, under the clause."""

    kind = "vote"
    votes: int
    # For a vote on leaving at a set time (G29).
    leaves_at: int | None = None


class LeftInEmergency(Payload, frozen=True):
    kind = "emergency"


class CardsCut(Payload, frozen=True):
    kind = "cut"
    # Each player's card, as it is typed.
    cards: dict[int, str]


class Paused(Payload, frozen=True):
    kind = "paused"


class Resumed(Payload, frozen=True):
    kind = "resumed"


class LastRound(Payload, frozen=True):
    kind = "last round"
    # False if the table has decided to play on.
    last: bool


class TableSplit(Payload, frozen=True):
    kind = "split"
    volunteers: tuple[int, ...]


class TablesMerged(Payload, frozen=True):
    kind = "merge"
    # The sitting that plays on.
    into: int


class PlayedOn(Payload, frozen=True):
    """What a sitting of an earlier day had before this action, for that day's reports."""

    kind = "played on"  # not shown
    table: int
    deals: int


class KittyDeclined(Payload, frozen=True):
    kind = "declined"


class KittyCount(Payload, frozen=True, omit_defaults=True):
    """The person is whoever answered for the kitty. Amounts are paise."""

    kind = "kitty count"
    people = ("incoming",)
    # The new kitty master, if the count was a handover.
    incoming: int | None
    # What the ledger said that it held.
    expected: int = msgspec.field(name="book")
    cash: int
    # None if they were not counted.
    counters: int | None
    # Whether a difference in cash is the club's, and not the person's.
    to_club: bool
    # The committee has the club bear any shortage. Release 1.0.0 kept only `to_club`.
    club_bears: bool = False
    # The action of the count that this one takes the place of.
    replaces: int = 0


class PaymentMade(Payload, frozen=True):
    """One of the payments that cleared a table. Either party may be the kitty or the club."""

    kind = "payment"
    people = ("payer", "payee")
    payer: int
    payee: int
    paise: int
    # The part that was carried forward as a debt.
    unpaid: int


class PaymentMarked(Payload, frozen=True):
    """How much of a `PaymentMade` is unpaid, as staff have said since."""

    kind = "payment marked"  # not shown
    people = ("payer", "payee")
    # The action that called for the payment.
    cleared_in: int
    payer: int
    payee: int
    unpaid: int


class SheetAmended(Payload, frozen=True):
    """A deal was corrected, or added late."""

    kind = "amended"
    by_committee: bool


class DealPlayed(Payload, frozen=True):
    """What a deal did to the table, so that a correction can take it back."""

    kind = "deal"
    # The event, as first written.
    event: int
    # Whose minimum it went towards.
    counted: tuple[int, ...]
    # Whether someone was waiting for the table to split.
    waited_for: bool
    before: Turn
    after: Turn

    def renamed(self, meant: Callable[[int], int]) -> Self:
        def turn(old: Turn) -> Turn:
            dealer, out = (person and meant(person) for person in (old.dealer, old.out))
            return replace(old, dealer=dealer, out=out, rested=tuple(map(meant, old.rested)))

        counted = tuple(map(meant, self.counted))
        return msgspec.structs.replace(
            self, counted=counted, before=turn(self.before), after=turn(self.after)
        )


class PlayerExchanged(Payload, frozen=True):
    """All that went before at this table in the `wrong` name is the person's, or else nobody's."""

    kind = "exchanged"
    wrong: int


class TermsAmended(Payload, frozen=True):
    kind = "terms"
    was: Terms
    now: Terms
    # The last game that keeps its terms; 0 for a change from the start.
    after: int


class Overridden(Payload, frozen=True):
    """Staff went ahead against a rule. Their reason is kept with the action."""

    kind = "override"
    # In English, as they were told it.
    refusal: str


class SentHome(Payload, frozen=True):
    """Closing the day ended these visits."""

    kind = "sent home"
    visits: tuple[int, ...]


class ClockConfirmed(Payload, frozen=True, omit_defaults=True):
    kind = "clock"
    # The time of the last entry before this one.
    was: int
    # If days were moved on the committee's word alone: each new day, and the day it had been.
    back: dict[date, date] | None = None


class ZoneChanged(Payload, frozen=True):
    kind = "time zone"
    was: str
    now: str


class WrongRecoveryCode(Payload, frozen=True):
    kind = "wrong recovery code"  # not shown
    # The account for which it was tried.
    staff: int


class ClubRestored(Payload, frozen=True):
    kind = "restore"


_Data = TypeVar("_Data", bound=Payload)


@dataclass(frozen=True)
class FloorEvent(Generic[_Data]):
    action: int
    day: date
    at: int
    actor: str
    # The kind of its action, as stored, and the reason that staff gave for it.
    cause: str
    reason: str
    # 0 and "" where it concerns no table, or no one person.
    sitting: int
    table: str
    person: int
    clause: str
    data: _Data


class Paid(NamedTuple):
    """A payment that cleared a table. It is `corrective` if a later correction called for it."""

    day: date
    payment: Payment
    unpaid: int
    corrective: bool
    # The action that called for it, and the day on which it was last marked.
    action: int
    marked_on: date


def stands(action: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
    """The action was not undone."""
    return ~sa.exists().where(_undoing.c.undoes == action)


def in_force(action: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
    """The action was not undone, and is not itself an undo."""
    return stands(action) & ~sa.exists().where(
        _undoing.c.seq == action, _undoing.c.undoes.is_not(None)
    )


_NOTED = (
    sa.select(_floor, day_of(), time_of(), *_action.c["actor", "reason"], tables.room_table.c.name)
    .add_columns(_action.c.kind.label("cause"))
    .select_from(_floor.join(_action).outerjoin(_sitting).outerjoin(tables.room_table))
    .where(stands(_floor.c.action))
    .order_by(*_floor.c["action", "line"])
)


def floor_events(
    view: View, payload: type[_Data], *wanted: sa.ColumnElement[bool]
) -> list[FloorEvent[_Data]]:
    """Those of one kind, the earliest first, leaving out whatever was undone."""
    noted = _NOTED.where(_floor.c.kind == payload.kind, *wanted)
    found = [
        FloorEvent(
            action=row.action,
            day=date.fromisoformat(row.club_day),
            at=row.at,
            actor=row.actor,
            cause=row.cause,
            reason=row.reason,
            sitting=row.sitting or 0,
            table=row.name or "",
            person=row.person or 0,
            clause=row.clause,
            data=msgspec.json.decode(row.data, type=payload),
        )
        for row in view.rows(noted)
    ]
    exchanges = Exchanges(view, {one.sitting for one in found})
    return [exchanges.applied_to(one) for one in found]


_EXCHANGES = (
    sa.select(*_floor.c["sitting", "action", "person", "data"])
    .where(_floor.c.sitting.between(sa.bindparam("first"), sa.bindparam("last")))
    .where(_floor.c.kind == PlayerExchanged.kind, stands(_floor.c.action))
    .order_by(_floor.c.action)
)


class Exchanges:
    """Who was really meant, where a wrong name was later put right at one of these sittings."""

    def __init__(self, view: View, sittings: Iterable[int]) -> None:
        # By sitting and action, since two people who change places do so at once.
        self._right: dict[int, dict[int, dict[int, int]]] = {}
        ids = [sitting for sitting in sittings if sitting]
        found = view.rows(_EXCHANGES, first=min(ids), last=max(ids)) if ids else []
        for sitting, action, person, data in found:
            wrong = msgspec.json.decode(data, type=PlayerExchanged).wrong
            self._right.setdefault(sitting, {}).setdefault(action, {})[wrong] = person or 0

    def meant(self, sitting: int, action: int, person: int) -> int:
        """Whom `action` meant by `person`; 0 if their admission has been cancelled."""
        for later, right in self._right.get(sitting, {}).items():
            if later > action:
                person = right.get(person, person)
        return person

    def made_at(self, sitting: int) -> dict[int, dict[int, int]]:
        """By action, the earliest first: who is now meant by each wrong name."""
        return {
            action: {wrong: self.meant(sitting, action, person) for wrong, person in right.items()}
            for action, right in self._right.get(sitting, {}).items()
        }

    def applied_to(self, event: FloorEvent[_Data]) -> FloorEvent[_Data]:
        if event.sitting not in self._right:
            return event
        meant = partial(self.meant, event.sitting, event.action)
        return replace(event, person=meant(event.person), data=event.data.renamed(meant))


def payments_made(view: View, sitting_id: int, until: date = date.max) -> list[Paid]:
    """Each as it was last marked, by the end of the day `until`."""
    here = _floor.c.sitting == sitting_id
    marks = {
        (one.data.cleared_in, one.data.payer, one.data.payee): one
        for one in floor_events(view, PaymentMarked, here)
        if one.day <= until
    }
    made = []
    for one in floor_events(view, PaymentMade, here):
        payment = Payment(one.data.payer, one.data.payee, one.data.paise)
        mark = marks.get((one.action, payment.payer, payment.payee))
        day, unpaid = (mark.day, mark.data.unpaid) if mark else (one.day, one.data.unpaid)
        made.append(Paid(one.day, payment, unpaid, one.cause not in _CLOSINGS, one.action, day))
    return made
