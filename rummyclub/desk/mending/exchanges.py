"""Putting the right person in the place of one who was seated by mistake.

No line of a sheet is rewritten. A floor event tells its reader whose the earlier lines are, and
the money is struck out and posted again in the right name.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT
from rummyclub.desk.core.floor_log import FloorEvent, PlayerExchanged, Sat, Stood, floor_events
from rummyclub.desk.core.kinds import ActionKind, VisitStatus
from rummyclub.desk.core.people import Person
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.floor.door import Arrival, fee_to_enter, let_in_to_play, open_visit
from rummyclub.desk.mending import exchanged_money, visits
from rummyclub.desk.mending.exchanged_money import Period
from rummyclub.desk.mending.visits import Paid, Visit
from rummyclub.desk.play import sheets
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.errors import BadInput, Refusal
from rummyclub.money.accounts import FeeMethod
from rummyclub.seating import mistaken
from rummyclub.seating.seats import check_unseated
from rummyclub.store import rooms, tables
from rummyclub.store.days import actions_on
from rummyclub.store.writer import to_json
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import short_day
from rummyclub.text.messages import msg

_floor, _visit = tables.floor_event, tables.visit
_MOST_OFFERED = 20


@query(*ANY_STAFF)
def namesakes(view: View, person: int) -> list[Person]:
    """Those who may have been meant: the same name first, then those who share most of it."""
    name = people.person(view, person).name
    parts = [part for part in name.replace(".", " ").split() if len(part) > 2]
    shared: defaultdict[Person, int] = defaultdict(int)
    for text in (name, *parts):
        for other in people.search(view, text):
            shared[other] += 1
    likeliest = sorted(shared, key=lambda other: (other.name != name, -shared[other]))
    return [other for other in likeliest if other.id != person][:_MOST_OFFERED]


@use_case(ActionKind.PLAYER_EXCHANGED, ATTENDANT)
def exchange_player(
    work: Work, wrong: int, right: Arrival, sitting_id: int = 0, *, also_here: bool = False
) -> int:
    """`sitting_id` is any table of the stint; by default, the last at which `wrong` sat.

    If the wrong person is `also_here`, their own visit and fee stand and only the stint moves.
    Two people who are seated in each other's names change places. Returns the right person.
    """
    _check_other(wrong, right.person)
    made = visits.visits_to_mend(work, wrong)
    stint = _stint(work, wrong, sitting_id)
    period = _time_at(work, wrong, stint)
    if also_here and not stint:
        raise Refusal(msg("{name} has had no seat today to give up.", name=work.name(wrong)))
    mistaken_visits = [] if also_here else _visits_during(made, period if stint else None)
    if mistaken_visits:
        later = [visit.came_at - 1 for visit in made if visit.id > mistaken_visits[-1].id]
        period = Period(mistaken_visits[0].came_at, min(later, default=work.now))
        stint |= {one.sitting for one in _moves(work, Sat, wrong) if period.holds(one.at)}
    seat = work.room.sitting_of(wrong)
    takes_seat = seat is not None and seat.id in stint
    swaps = also_here and takes_seat and work.room.sitting_of(right.person) is not None
    if takes_seat and not swaps:
        _check_free(work, right.person)

    old_payer = people.answerable(work, wrong)
    paid = list(filter(None, (visits.strike_visit(work, visit) for visit in mistaken_visits)))
    person = _admit(work, replace(right, game=_game(work, wrong, stint)), mistaken_visits, paid)
    # A guest's name that was typed may have turned out to be the same guest's.
    _check_other(wrong, person)
    plan = {one: {wrong: person} for one in stint}
    fines = exchanged_money.fines_of(work, wrong, old_payer, period, given_to=person)
    payers = {wrong: old_payer, person: people.answerable(work, person)}
    if swaps:
        other_stint = _stint(work, person, 0)
        for one in other_stint:
            plan.setdefault(one, {})[person] = wrong
        theirs = _time_at(work, person, other_stint)
        fines += exchanged_money.fines_of(work, person, payers[person], theirs, given_to=wrong)

    names = work.names((wrong, person))
    for one in sorted(plan):
        _exchange_at(work, sheets.sitting_sheets(work, one), plan[one], names)
    work.reread_room()
    exchanged_money.move_table_money(work, plan, payers)
    exchanged_money.move_fines(work, fines)
    if mistaken_visits:
        exchanged_money.move_guests_and_payments(work, wrong, person, period)
        visits.charge_later_visit(work, wrong)
    gone = any(visit.status == VisitStatus.OPEN for visit in mistaken_visits)
    _mend_queue(work, wrong, person, gone=gone)
    work.lead_with(
        msg("{right} and {wrong} change places.", right=names[person], wrong=names[wrong])
        if swaps
        else msg("{right} takes the place of {wrong}.", right=names[person], wrong=names[wrong])
    )
    return person


def _check_other(wrong: int, person: int) -> None:
    if person == wrong:
        raise BadInput(msg("That is the same person. Choose the one who is really playing."))


def _moves(view: View, kind: type[Sat | Stood], person: int) -> list[FloorEvent[Sat | Stood]]:
    today = floor_events(view, kind, _floor.c.action.in_(actions_on(view.day)))
    return [one for one in today if one.person == person]


def _stint(view: View, person: int, sitting_id: int) -> set[int]:
    """The tables joined to this one by a split, a merge or a change: a rising and a sitting."""
    sat, stood = _moves(view, Sat, person), _moves(view, Stood, person)
    seat = view.room.sitting_of(person)
    start = sitting_id or (seat.id if seat else sat[-1].sitting if sat else 0)
    found = {start} if start else set()
    links = [{old.sitting, new.sitting} for old in stood for new in sat if old.action == new.action]
    while joined := [link for link in links if link & found and link - found]:
        found.update(*joined)
    return found


def _time_at(view: View, person: int, stint: set[int]) -> Period:
    sat = [one.at for one in _moves(view, Sat, person) if one.sitting in stint]
    stood = [one.at for one in _moves(view, Stood, person) if one.sitting in stint]
    return Period(
        min(sat, default=view.now), max(stood) if len(stood) >= len(sat) > 0 else view.now
    )


def _visits_during(made: Sequence[Visit], period: Period | None) -> list[Visit]:
    """With no `period`, the latest."""
    if period is None:
        return [made[-1]]
    begun = [visit for visit in made if visit.came_at <= period.start] or [made[0]]
    return [begun[-1], *(v for v in made if v.id > begun[-1].id and v.came_at < period.end)]


def _check_free(view: View, person: int) -> None:
    if sitting := view.room.sitting_of(person):
        raise Refusal(
            msg(
                "{name} already has a seat at {table}. If the two were seated in each other's "
                "names, say that both are here, and they will change places.",
                name=view.name(person),
                table=view.room.name(sitting),
            )
        )
    check_unseated(view.room, (person,))


def _game(view: View, wrong: int, stint: set[int]) -> str:
    """The game by which the fee goes: the first that they sat at, or else waited for."""
    if stint:
        return str(view.row(tables.sitting, min(stint))["game"])
    return next((one.wants[0].game for one in view.room.queue if wrong in one.people), "")


def _admit(work: Work, right: Arrival, instead_of: Sequence[Visit], paid: Sequence[Paid]) -> int:
    """What was handed over at the door goes towards their fee. No more is taken as paid."""
    who = people.person(work, right.person) if right.person else Person("", guest=True)
    fee, was_in = fee_to_enter(work, who, right.game).paise, open_visit(work, right.person)
    exact = paid[0] if len(paid) == 1 and paid[0].paise == fee else None
    if exact:
        right = replace(right, method=FeeMethod(exact.method), reference=exact.reference)
    (person,) = let_in_to_play(work, [right], right.game)
    if exact:
        work.say(msg("That was paid at the door, so take nothing more."))
    else:
        exchanged_money.pay_towards_fee(work, person, fee, paid)
    if instead_of and (visit := open_visit(work, person)) and visit != was_in:
        first, last = instead_of[0], instead_of[-1]
        work.write.update(
            _visit, visit.id, came_at=first.came_at, left_at=last.left_at, status=last.status
        )
    return person


def _exchange_at(
    work: Work, scores: SittingSheets, right: Mapping[int, int], names: Mapping[int, str]
) -> None:
    sitting = scores.sitting
    points = scores.points()
    won = scores.winnings()
    for wrong, person in right.items():
        _check_column(work, scores, wrong)
        if person not in right:
            _check_apart(scores, wrong, person, names)
        work.say(
            msg(
                "{table}: {points} points and {amount} go to {name}.",
                table=scores.table,
                points=points[wrong],
                amount=rupees(won[wrong], sign=True),
                name=names[person],
            )
        )
    for wrong, person in right.items():
        work.note(PlayerExchanged(wrong), sitting=sitting.id, person=person)
    # Not through `save_room`, which would record that one player rose and another sat down.
    rooms.touch(work.write, sitting.id, state=to_json(mistaken.exchanged(sitting, right)))


def _check_column(view: View, scores: SittingSheets, wrong: int) -> None:
    if wrong not in scores.sitting.columns:
        raise Refusal(
            msg("{name} has not played at {table}.", name=view.name(wrong), table=scores.table)
        )
    for sat in floor_events(view, Sat, _floor.c.sitting == scores.sitting.id):
        if sat.person == wrong and sat.day != view.day:
            raise Refusal(
                msg(
                    "{name} sat at {table} on {day}, which has ended and cannot be rewritten. "
                    "The committee can correct its deals.",
                    name=view.name(wrong),
                    table=scores.table,
                    day=short_day(sat.day),
                )
            )


def _check_apart(scores: SittingSheets, wrong: int, person: int, names: Mapping[int, str]) -> None:
    """Someone who sat here at another time has the two columns joined, unless they overlap."""
    together = [
        *(line.event.entries for sheet in scores.sheets for line in sheet.lines),
        *(sheet.game.players for sheet in scores.sheets if sheet.standing.playing is not None),
        scores.sitting.people,
    ]
    if any(wrong in players and person in players for players in together):
        raise Refusal(
            msg(
                "{right} and {wrong} were at {table} together, so they cannot be one player. "
                "Choose someone else.",
                right=names[person],
                wrong=names[wrong],
                table=scores.table,
            )
        )


def _mend_queue(work: Work, wrong: int, person: int, *, gone: bool) -> None:
    """Nobody both sits and waits. If the wrong person is `gone`, their place is handed on."""
    room = work.room
    if room.sitting_of(person) or (gone and wrong in room.waiting):
        room = room.without_waiting((person,))
    if gone:
        queue = tuple(
            replace(place, people=tuple(person if one == wrong else one for one in place.people))
            for place in room.queue
        )
        sittings = tuple(mistaken.with_substitute(one, wrong, person) for one in room.sittings)
        room = replace(room, queue=queue, sittings=sittings)
    work.save_room(room)
