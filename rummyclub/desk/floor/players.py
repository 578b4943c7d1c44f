"""The attendant's work on one player: seating, queueing, stepping away, moving and leaving."""

from dataclasses import dataclass

from rummyclub.desk.billing.namesakes import names_in_club
from rummyclub.desk.core.callers import ATTENDANT, SCOREKEEPER
from rummyclub.desk.core.floor_log import CameBack, LeftInEmergency, Substituted, Voted, WentAway
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.seat_guard import suspended_until
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.desk.discipline import cases
from rummyclub.desk.floor import wrong_seats
from rummyclub.desk.floor.door import Arrival, charge_for_game, let_in_to_play, let_out
from rummyclub.desk.floor.names import floor_name
from rummyclub.desk.play import table_ledger
from rummyclub.desk.play.final_results import Results, enter_final_results, net
from rummyclub.desk.play.handed_over import HandedOver
from rummyclub.errors import BadInput, Refusal
from rummyclub.seating import arrivals, leaving, seats
from rummyclub.seating.attention import outlook
from rummyclub.seating.room import Sitting, Waiting, Want
from rummyclub.seating.rotation import sitting_out
from rummyclub.text.dates import clock_time
from rummyclub.text.messages import Message, joined, msg, plural


@dataclass(frozen=True)
class Departure:
    """How a player leaves a table."""

    # The minimum stay does not hold.
    emergency: bool = False
    # The votes that asked the player to go, and the written complaint that must follow (G27).
    removed_by: int | None = None
    complaint: str = ""
    # What changes hands with the kitty now. The rest stays on the sheet.
    paid: HandedOver = None
    # The player leaves the room too.
    checks_out: bool = True


def _listed(work: Work, people: tuple[int, ...]) -> Message:
    names = names_in_club(work, people)
    return joined((names[person] for person in people), ", ")


@use_case(ActionKind.SEAT, ATTENDANT)
def seat(work: Work, party: list[Arrival], sitting_id: int, votes: int | None = None) -> None:
    """Check in if need be, and take a seat. `votes` are those for entry into a last round."""
    people = let_in_to_play(work, party, work.room.sitting(sitting_id).terms.game)
    seats.check_unseated(work.room, people)
    with work.overridable(sitting_id, people[0]):
        arrivals.check_newcomer(work.room, work.room.sitting(sitting_id), people, votes)
    if votes is not None:
        work.note(Voted(votes), sitting=sitting_id, person=people[0], clause="G4")
    room = arrivals.seat(work.room, sitting_id, people, work.now)
    sitting = room.sitting(sitting_id)
    work.lead_with(
        msg("{names} to {table}.", names=_listed(work, people), table=room.name(sitting))
    )
    if out := sitting_out(sitting):
        work.say(msg("One-in-one-out: {name} sits out the next deal.", name=floor_name(work, out)))
    work.save_room(room)


@use_case(ActionKind.QUEUE, ATTENDANT)
def join_queue(work: Work, party: list[Arrival], wants: tuple[Want, ...]) -> None:
    for want in wants:
        work.settings.check_play(want.game, want.stake)
    people = let_in_to_play(work, party, wants[0].game if wants else "")
    rules = [work.settings.rules(want.game).table for want in wants]
    work.save_room(arrivals.join_queue(work.room, Waiting(people, wants, work.now), rules))
    for waiting in work.room.queue:
        if people[0] in waiting.people:
            why = outlook(work.room, waiting)
            work.lead_with(
                msg("{names} in the queue: {why}.", names=_listed(work, people), why=why)
            )


@use_case(ActionKind.LEAVE_QUEUE, ATTENDANT)
def leave_queue(work: Work, people: tuple[int, ...]) -> None:
    work.say(msg("{names} no longer waiting.", names=_listed(work, people)))
    work.save_room(work.room.without_waiting(people))


@use_case(ActionKind.AWAY, ATTENDANT, SCOREKEEPER)
def set_away(work: Work, person: int, *, away: bool) -> None:
    sitting = work.room.seated(person)
    rules = sitting.terms.rules
    if away:
        deals = plural("{count} deal", "{count} deals", rules.away_deals)
        minutes = plural("{count} minute", "{count} minutes", rules.away_minutes)
        work.say(
            msg(
                "{name} is away; the seat is kept {deals} or {minutes}.",
                name=floor_name(work, person),
                deals=deals,
                minutes=minutes,
            )
        )
    else:
        work.say(msg("{name} is back.", name=floor_name(work, person)))
    work.note(WentAway() if away else CameBack(), sitting=sitting.id, person=person)
    work.save_sitting(seats.set_away(sitting, person, work.now, away=away))


@use_case(ActionKind.SUBSTITUTE, ATTENDANT, SCOREKEEPER)
def substitute(work: Work, person: int, stand_in: Arrival) -> None:
    if not work.reason:
        raise Refusal(msg("a substitute is allowed only in an emergency. Say what it is."), "G25")
    (other,) = let_in_to_play(work, [stand_in], work.room.seated(person).terms.game)
    room = seats.substitute(work.room, person, other, work.now)
    work.say(
        msg(
            "{substitute} plays one deal for {name}, whose result it is.",
            substitute=floor_name(work, other),
            name=floor_name(work, person),
        )
    )
    work.note(Substituted(other), sitting=room.seated(person).id, person=person, clause="G25")
    work.save_room(room)


@use_case(ActionKind.ANNOUNCE, ATTENDANT)
def announce_leave(work: Work, person: int, leaves_at: int, votes: int) -> None:
    sitting = work.room.seated(person)
    if leaves_at <= work.now:
        raise BadInput(msg("{time} has already passed.", time=clock_time(leaves_at, work.zone)))
    with work.overridable(sitting.id, person):
        leaving.check_announcement(sitting, person, votes)
    work.say(
        msg(
            "{name} may leave at {time}.",
            name=floor_name(work, person),
            time=clock_time(leaves_at, work.zone),
        )
    )
    work.note(Voted(votes, leaves_at), sitting=sitting.id, person=person, clause="G29")
    work.save_sitting(leaving.announce(sitting, person, leaves_at))


@use_case(ActionKind.LEAVE, ATTENDANT)
def leave(
    work: Work, person: int, how: Departure | None = None, results: Results | None = None
) -> None:
    how = how or Departure()
    sitting = enter_final_results(work, work.room.seated(person).id, [person], results)
    work.say(
        msg(
            "{name} has left {table}.", name=floor_name(work, person), table=work.room.name(sitting)
        )
    )
    if how.removed_by is not None:
        _remove(work, sitting, person, how.removed_by, how.complaint)
    elif how.emergency:
        work.note(
            LeftInEmergency(), sitting=sitting.id, person=person, clause=sitting.terms.clause(5)
        )
    elif not suspended_until(work, person):  # Or the club itself would be forcing a breach.
        with work.overridable(sitting.id, person) as override:
            leaving.check_leave(sitting, person, work.now, work.zone)
        if override.breach:
            _record_breach(work, sitting, person, override.breach)
    table_ledger.pay_off(work, sitting, [person], how.paid)
    table_ledger.say_what_is_left(work, sitting, [person])
    if how.checks_out:
        let_out(work, person)
    work.save_sitting(seats.stand(sitting, (person,)))


def _remove(work: Work, sitting: Sitting, person: int, votes: int, complaint: str) -> None:
    with work.overridable(sitting.id, person):
        seats.check_majority(votes, len(sitting.seats) - 1, "G27")
    if not complaint.strip():
        raise Refusal(msg("a written complaint must follow. Write down what happened."), "G27")
    work.note(Voted(votes), sitting=sitting.id, person=person, clause="G27")
    cases.open_case(
        work, cases.CaseKind.ABUSE, "G27", complaint.strip(), person=person, sitting=sitting.id
    )


def _record_breach(work: Work, sitting: Sitting, person: int, breach: Refusal) -> None:
    if leaving.opens_case(sitting, person, net(work, sitting, person), breach):
        text = plural(
            "Left {table} ahead after {count} deal. Reason given: {reason}",
            "Left {table} ahead after {count} deals. Reason given: {reason}",
            sitting.seat(person).stint.deals,
            table=work.room.name(sitting),
            reason=work.reason,
        )
        clause = sitting.terms.clause(7)
        cases.open_case(
            work, cases.CaseKind.LEFT_AHEAD, clause, text, person=person, sitting=sitting.id
        )


@use_case(ActionKind.CHANGE_TABLE, ATTENDANT)
def change_table(
    work: Work,
    person: int,
    target_id: int,
    votes: int | None = None,
    results: Results | None = None,
    *,
    paid: HandedOver = None,
    drop_column: bool = False,
) -> None:
    """Someone who has not begun to play was only seated wrongly, so is not held to x.6.

    `drop_column` says that no unsaved deal needs their column, which then goes if it safely can.
    """
    if votes is not None:
        work.note(Voted(votes), sitting=target_id, person=person, clause="G4")
    sitting, has_result = work.room.seated(person), bool(results and results.get(person))
    target = work.room.sitting(target_id)
    if target.terms.game != sitting.terms.game:
        charge_for_game(work, Arrival(person, game=target.terms.game))
    if not has_result and wrong_seats.has_not_begun(work, sitting, person):
        wrong_seats.reseat(work, person, target, votes, drop_column=drop_column)
        return
    sitting = enter_final_results(work, sitting.id, [person], results)
    room, target = work.room.with_sitting(sitting), work.room.sitting(target_id)
    with work.overridable(sitting.id, person):
        leaving.check_change(room, person, target, net(work, sitting, person), work.now, votes)
    work.say(
        msg(
            "{name} moves from {table} to {target}.",
            name=floor_name(work, person),
            table=room.name(sitting),
            target=room.name(target),
        )
    )
    table_ledger.pay_off(work, sitting, [person], paid)
    table_ledger.say_what_is_left(work, sitting, [person])
    work.save_room(leaving.change_table(room, person, target, work.now))
