"""What may be done with a person, a table or a notice, and what a new table may agree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar, assert_never

from rummyclub.errors import Refusal
from rummyclub.rules.applicability import applies
from rummyclub.rules.ruleset import RuleSet
from rummyclub.scoring.replay import format_of
from rummyclub.scoring.scorer import StakeUnit
from rummyclub.seating import splits
from rummyclub.seating.attention import NoticeKind
from rummyclub.seating.room import Room, Sitting, Table
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, msg, plural

_Act = TypeVar("_Act", bound=Enum)
_NO_OBJECTION = Message()


class PersonAct(Enum):
    LEAVE = auto()
    STEP_AWAY = auto()
    COME_BACK = auto()
    CHANGE_TABLE = auto()
    ANNOUNCE_LEAVING = auto()
    SUBSTITUTE = auto()
    REMOVE_BY_VOTE = auto()
    FIND_SEAT = auto()
    CHANGE_GAMES = auto()
    STOP_WAITING = auto()
    CHECK_OUT = auto()
    EXCHANGE = auto()
    CANCEL_ADMISSION = auto()


class TableAct(Enum):
    SCORE = auto()
    PAYMENTS = auto()
    REDEAL = auto()
    CUT_FOR_SEATS = auto()
    CALL_LAST_ROUND = auto()
    CANCEL_LAST_ROUND = auto()
    PAUSE = auto()
    RESUME = auto()
    SPLIT = auto()
    MERGE = auto()
    NEW_TERMS = auto()
    AMEND_TERMS = auto()
    RENUMBER = auto()
    CLOSE = auto()


@dataclass(frozen=True)
class Option(Generic[_Act]):
    act: _Act
    label: Message
    # Why it cannot be chosen just now, even with a reason.
    objection: Message = _NO_OBJECTION
    # For a merge, the sitting that takes the players in.
    into: int = 0


def person_options(room: Room, person: int) -> Iterator[Option[PersonAct]]:
    """Every seat has the same ones in the same places, greyed out where they do not apply."""
    sitting = room.sitting_of(person)
    if sitting is None:
        yield Option(PersonAct.FIND_SEAT, msg("Find a seat…"))
        yield Option(PersonAct.CHECK_OUT, msg("Check out"))
        return
    yield Option(PersonAct.LEAVE, msg("Leave the table…"))
    if sitting.seat(person).away:
        yield Option(PersonAct.COME_BACK, msg("Back at the table"))
    else:
        yield Option(PersonAct.STEP_AWAY, msg("Away for a while"))
    alone = msg("No other table is in play.") if len(room.sittings) == 1 else _NO_OBJECTION
    yield Option(PersonAct.CHANGE_TABLE, msg("Change table…"), objection=alone)
    free = _NO_OBJECTION if sitting.terms.rules.splits else msg("This game has no minimum stay.")
    yield Option(PersonAct.ANNOUNCE_LEAVING, msg("Will leave early…"), objection=free)
    yield Option(PersonAct.SUBSTITUTE, msg("Substitute for one deal…"))
    yield Option(PersonAct.REMOVE_BY_VOTE, msg("Asked to leave by vote…"))


def waiting_options(room: Room, person: int) -> Iterator[Option[PersonAct]]:
    """These come and go, so they follow all the others."""
    if person in room.waiting:
        yield Option(PersonAct.CHANGE_GAMES, msg("Change the games waited for…"))
        yield Option(PersonAct.STOP_WAITING, msg("Stop waiting"))


def slip_options() -> Iterator[Option[PersonAct]]:
    """For anyone in the room."""
    yield Option(PersonAct.EXCHANGE, msg("Wrong person…"))
    yield Option(PersonAct.CANCEL_ADMISSION, msg("Admitted by mistake…"))


def fine_labels(paise: int) -> dict[str, Message]:
    """The fixed fines, by clause."""
    amount = rupees(paise)
    return {
        "G1": msg("Fine {amount}: phone not on vibrate (G1)", amount=amount),
        "G2": msg("Fine {amount}: talking on the phone (G2)", amount=amount),
    }


def table_options(room: Room, sitting: Sitting) -> Iterator[Option[TableAct]]:
    """Each keeps its place on every table, since a hurried hand goes by place."""
    yield Option(TableAct.SCORE, msg("Score sheet"))
    yield Option(TableAct.PAYMENTS, msg("Counters and payments"))
    yield Option(TableAct.CUT_FOR_SEATS, msg("Cut for seats…"))
    if sitting.last_round:
        yield Option(TableAct.CANCEL_LAST_ROUND, msg("Not the last round after all"))
    else:
        yield Option(TableAct.CALL_LAST_ROUND, msg("Last round"))
    if sitting.paused_at is None:
        yield Option(TableAct.PAUSE, msg("Pause"))
    else:
        yield Option(TableAct.RESUME, msg("Resume"))
    yield Option(TableAct.SPLIT, msg("Split…"), objection=_against_split(room, sitting))
    yield Option(TableAct.NEW_TERMS, msg("New stake or game…"))
    yield Option(TableAct.AMEND_TERMS, msg("Wrong stake or game…"))
    alone = msg("The room has no other table.") if len(room.tables) == 1 else _NO_OBJECTION
    yield Option(TableAct.RENUMBER, msg("Wrong table number…"), objection=alone)
    yield Option(TableAct.CLOSE, msg("Settle and close…"))


def occasional_table_options(room: Room, sitting: Sitting) -> Iterator[Option[TableAct]]:
    """These come and go, so they follow all the others."""
    if sitting.terms.own_score:
        yield Option(TableAct.REDEAL, msg("Re-deal"))
    for first, second in splits.merges(room):
        if sitting in (first, second):
            other = second if first == sitting else first
            label = msg("Merge into {table}…", table=room.name(other))
            yield Option(TableAct.MERGE, label, into=other.id)


def _against_split(room: Room, sitting: Sitting) -> Message:
    if not sitting.terms.rules.splits:
        return msg("A table of this game does not split.")
    try:
        splits.check_split(room, sitting)
    except Refusal as refusal:
        if not refusal.overridable:
            return refusal.message
    return _NO_OBJECTION


def remedy_label(kind: NoticeKind) -> Message:
    """The words on a notice's button."""
    match kind:
        case NoticeKind.SPLIT:
            return msg("Split…")
        case NoticeKind.CALL:
            return msg("Answered")
        case NoticeKind.ENTRY:
            return msg("Score sheet")
        case NoticeKind.NO_TABLE:
            return msg("Settle a table")
        case NoticeKind.HANDOVER:
            return msg("Count the kitty…")
        case NoticeKind.CLOSE:
            return msg("Settle and close…")
        case NoticeKind.LEAVE | NoticeKind.SUSPENDED:
            return msg("Leave…")
        case NoticeKind.WAIT:
            return msg("Find a seat…")
        case NoticeKind.OPEN:
            return msg("Open…")
        case NoticeKind.MERGE:
            return msg("Merge…")
        case _:
            assert_never(kind)


@dataclass(frozen=True)
class Flakes:
    """The one figure of a prize game that a table chooses for itself."""

    # Its name in `Opening.prize`.
    name: str
    label: Message
    usual: int


@dataclass(frozen=True)
class MayAgree:
    """What a table may agree as it opens, besides its stake and whether to use counters."""

    neighbours: bool
    own_score: bool
    flakes: Flakes | None


def may_agree(rules: RuleSet) -> MayAgree:
    flakes = None
    if rules.prize and applies(rules, "prize.flakes_a_point"):
        flakes = Flakes("flakes_a_point", msg("Flakes a point"), rules.prize.flakes_a_point)
    elif rules.prize and applies(rules, "prize.entry"):
        flakes = Flakes("entry", msg("Entry, in flakes"), rules.prize.entry)
    return MayAgree(
        neighbours=bool(rules.hand and rules.hand.neighbours),
        own_score=rules.offers_own_score,
        flakes=flakes,
    )


def stake_label(rules: RuleSet) -> Message:
    match unit := format_of(rules).stake_unit:
        case StakeUnit.POINT:
            return msg("Stake, a point")
        case StakeUnit.FLAKE:
            return msg("Stake, a flake")
        case _:
            assert_never(unit)


def tables_to_open(room: Room) -> list[Table]:
    """The reserved ones come last."""
    return sorted(room.idle_tables, key=lambda table: bool(table.reserved_for))


def against_joining(
    room: Room, rules: RuleSet, chosen: Sequence[int], person: int
) -> Refusal | None:
    """Why `person` cannot be added to those `chosen` for a new table."""
    if sitting := room.sitting_of(person):
        return Refusal(msg("That player is at {table}.", table=room.name(sitting)))
    if len(chosen) >= (seats := rules.table.seats):
        return Refusal(
            plural("The table has only {count} seat.", "The table has only {count} seats.", seats)
        )
    return None
