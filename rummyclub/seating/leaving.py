"""Who may leave or change tables, and when (rules 5 to 7 of each game, G22, G29).

`net` is the player's result over their stint: above zero is ahead, below is behind.
"""

from dataclasses import replace
from datetime import tzinfo

from rummyclub.errors import Refusal
from rummyclub.seating.arrivals import check_joining
from rummyclub.seating.room import Room, Seat, Sitting
from rummyclub.seating.rotation import last_round_over
from rummyclub.seating.seats import carried, check_majority, sit, stand
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import clock_time
from rummyclub.text.mentions import mention
from rummyclub.text.messages import Message, msg, plural


def progress(sitting: Sitting, seat: Seat, now: int) -> float:
    """How far to the minimum, from 0 to 1, by deals or by the clock, whichever is further."""
    rules = sitting.terms.rules
    if not rules.minimum_deals or not rules.minimum_minutes:
        return 1
    by_clock = seat.stint.played(now) / (60 * rules.minimum_minutes)
    return min(max(seat.stint.deals / rules.minimum_deals, by_clock), 1)


def check_leave(sitting: Sitting, person: int, now: int, zone: tzinfo) -> None:
    """An emergency, a removal by vote and a closing table need no check."""
    seat, rules = sitting.seat(person), sitting.terms.rules
    if not rules.splits or last_round_over(sitting):
        return
    agreed = seat.stint.leaves_at is not None and now >= seat.stint.leaves_at
    if progress(sitting, seat, now) < 1 and not agreed and len(sitting.seats) >= rules.free_below:
        played = seat.stint.played(now)
        free_at = now + 60 * rules.minimum_minutes - played
        to_play = rules.minimum_deals - seat.stint.deals
        raise Refusal(
            msg(
                "the minimum stay is {least_deals} deals or {least_minutes} minutes. "
                "Played {deals} in {minutes}; free after {more_deals} or at {time}.",
                least_deals=rules.minimum_deals,
                least_minutes=rules.minimum_minutes,
                deals=plural("{count} deal", "{count} deals", seat.stint.deals),
                minutes=plural("{count} minute", "{count} minutes", played // 60),
                more_deals=plural("{count} more deal", "{count} more deals", to_play),
                time=clock_time(min(free_at, seat.stint.leaves_at or free_at), zone),
            ),
            sitting.terms.clause(5),
            overridable=True,
        )
    _check_last_deal(sitting)


def opens_case(sitting: Sitting, person: int, net: int, breach: Refusal) -> bool:
    """Breaking the minimum while ahead, with too few deals played, goes to the committee."""
    early = sitting.seat(person).stint.deals < sitting.terms.rules.ahead_deals
    return net > 0 and early and breach.clause == sitting.terms.clause(5)


def _check_last_deal(sitting: Sitting) -> None:
    if len(sitting.seats) > 1 and sitting.cut_done and sitting.cut_size - sitting.cut_done == 1:
        raise Refusal(
            msg(
                "nobody leaves with the last deal of the cut still to play: {done} of "
                "{deals} are done. Free after this deal.",
                done=sitting.cut_done,
                deals=sitting.cut_size,
            ),
            "G22",
            overridable=True,
        )


def check_announcement(sitting: Sitting, person: int, votes: int) -> None:
    if deals := sitting.seat(person).stint.deals:
        raise Refusal(
            plural(
                "an early leave is announced at the start, not after {count} deal.",
                "an early leave is announced at the start, not after {count} deals.",
                deals,
            ),
            "G29",
            overridable=True,
        )
    check_majority(votes, len(sitting.seats), "G29")


def announce(sitting: Sitting, person: int, leaves_at: int) -> Sitting:
    return sitting.with_seat(person, stint=replace(sitting.seat(person).stint, leaves_at=leaves_at))


def check_change(
    room: Room, person: int, target: Sitting, net: int, now: int, votes: int | None = None
) -> None:
    sitting = room.seated(person)
    seat, rules, clause = sitting.seat(person), sitting.terms.rules, sitting.terms.clause(6)
    check_joining(room, target, (person,), votes)
    if not rules.splits:
        return
    here = seat.stint.played(now) - seat.played_before
    if here < 60 * rules.change_minutes:
        raise Refusal(
            plural(
                "a table change needs {needed} minutes' play. "
                "Seated {count} minute; free at {time}.",
                "a table change needs {needed} minutes' play. "
                "Seated {count} minutes; free at {time}.",
                here // 60,
                needed=rules.change_minutes,
                time=clock_time(now + 60 * rules.change_minutes - here, room.zone),
            ),
            clause,
            overridable=True,
        )
    if net >= 0:
        raise Refusal(
            msg(
                "only a player who is behind may change tables. {standing}",
                standing=_not_behind(sitting, person, net),
            ),
            clause,
            overridable=True,
        )
    _check_last_deal(sitting)


def _not_behind(sitting: Sitting, person: int, net: int) -> Message:
    name = mention(person)
    if not net:
        return msg("{name} is level.", name=name)
    if sitting.terms.stake:
        return msg("{name} is ahead by {amount}.", name=name, amount=rupees(net))
    if sitting.seat(person).stint.earlier:
        # An earlier table may have had a stake, so `net` may be either paise or points.
        return msg("{name} is ahead.", name=name)
    return plural(
        "{name} is ahead by {count} point.", "{name} is ahead by {count} points.", net, name=name
    )


def change_table(room: Room, person: int, target: Sitting, now: int) -> Room:
    sitting = room.seated(person)
    if sitting.id == target.id:
        raise Refusal(
            msg("{name} already sits at {table}.", name=mention(person), table=room.name(target))
        )
    if target.in_game or not target.seats:
        check_joining(room, target, (person,), None)
    moved = sit(target, person, now, carried(sitting, person))
    return room.with_sitting(stand(sitting, (person,))).with_sitting(moved)
