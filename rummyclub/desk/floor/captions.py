"""What is said of a person on the floor: where they are, their seat, and what they owe."""

from dataclasses import dataclass

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.floor.overview import Floor
from rummyclub.desk.play import table_ledger
from rummyclub.errors import Refusal
from rummyclub.scoring.game import KITTY
from rummyclub.seating import leaving, rotation
from rummyclub.seating.attention import NoticeKind
from rummyclub.seating.room import Seat, Sitting
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, in_sense, joined, msg


def whereabouts(floor: Floor, person: int) -> Message:
    """Empty for someone who has not come in."""
    if sitting := floor.room.sitting_of(person):
        return msg("At {table}", table=floor.room.name(sitting))
    if person in floor.room.waiting:
        return msg("Waiting")
    return msg("In the room") if person in floor.idle else Message()


_ALERTS = {
    NoticeKind.CALL: msg("Calling for staff"),
    NoticeKind.SPLIT: msg("Split now"),
    NoticeKind.NO_TABLE: msg("Split due: no table is free"),
    NoticeKind.HANDOVER: msg("Count the kitty"),
    NoticeKind.CLOSE: msg("Settle and close"),
    NoticeKind.SUSPENDED: msg("A player is due to leave"),
    NoticeKind.LEAVE: msg("A player is due to leave"),
}


def table_alert(floor: Floor, sitting: Sitting) -> Message:
    """What must be done at a table, in a few words. A merge is only ever a suggestion."""
    kinds = (notice.kind for notice in floor.notices if notice.sitting == sitting.id)
    return next((_ALERTS[kind] for kind in kinds if kind in _ALERTS), Message())


def seat_marks(sitting: Sitting, seat: Seat) -> Message:
    marks: list[Message] = []
    if seat.away:
        marks.append(msg("Away"))
    if seat.person == rotation.sitting_out(sitting):
        marks.append(msg("Sits out"))
    if seat.substitute:
        marks.append(msg("Substitute"))
    if seat.person == sitting.master:
        marks.append(msg("Kitty"))
    if seat.person == rotation.dealer(sitting):
        marks.append(in_sense("is the dealer", "Deals"))
    return joined(marks, " · ")


@dataclass(frozen=True)
class MinimumStay:
    """How near a player is to being free to leave."""

    brief: Message
    short: Message
    in_full: Message
    # From 0 to 1.
    progress: float


def minimum_stay(floor: Floor | View, sitting: Sitting, seat: Seat) -> MinimumStay | None:
    """None in a game that has no minimum."""
    rules = sitting.terms.rules
    if not rules.splits:
        return None
    progress = leaving.progress(sitting, seat, floor.now)
    try:
        leaving.check_leave(sitting, seat.person, floor.now, floor.room.zone)
    except Refusal as refusal:
        played = msg("stay {played}/{deals}", played=seat.stint.deals, deals=rules.minimum_deals)
        short = msg(
            "minimum stay: {played} of {deals} deals",
            played=seat.stint.deals,
            deals=rules.minimum_deals,
        )
        return MinimumStay(played, short, refusal.message, progress)
    return MinimumStay(msg("free"), msg("free to leave"), msg("Free to leave."), progress)


@query(*ANY_STAFF)
def debt_with_kitty(view: View, sitting: Sitting, person: int) -> Message:
    """What would change hands if the player got up now. Empty if nothing would."""
    owed = table_ledger.balances(view, sitting)
    if owed[person] > 0:
        return msg(
            "Is owed {amount}; the kitty holds {held}.",
            amount=rupees(owed[person]),
            held=rupees(-owed[KITTY]),
        )
    if owed[person] < 0:
        return msg("Owes the kitty {amount}.", amount=rupees(-owed[person]))
    return Message()
