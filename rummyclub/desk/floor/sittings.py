"""The attendant's work on whole tables: opening, pausing, splitting, merging and closing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import SystemRandom

from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT, SCOREKEEPER
from rummyclub.desk.core.floor_log import (
    CardsCut,
    LastRound,
    Paused,
    Resumed,
    TablesMerged,
    TableSplit,
)
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.desk.floor.door import Arrival, let_in_to_play
from rummyclub.desk.play import posting, sheets, table_ledger
from rummyclub.desk.play.final_results import Results, enter_final_results
from rummyclub.errors import BadInput, Refusal
from rummyclub.money.settlement import Payment, fewest_payments
from rummyclub.rules.catalogue import changed
from rummyclub.seating import splits, tables
from rummyclub.seating.cut import Cut, draw
from rummyclub.seating.room import Sitting, Terms
from rummyclub.store import rooms
from rummyclub.store.tables import sitting as sitting_table


@dataclass(frozen=True)
class Opening:
    """What a table agrees. `prize` may set `entry` or `flakes_a_point` for this table."""

    game: str
    stake: int
    neighbours: bool = False
    counters: bool = False
    own_score: bool = False
    prize: Mapping[str, int] = field(default_factory=dict)


@use_case(ActionKind.OPEN_TABLE, ATTENDANT, undoable=True)
def open_table(
    work: Work, table: int, opening: Opening, arrivals: list[Arrival], cut: Cut | None = None
) -> int:
    """With no `cut`, the app draws one."""
    work.settings.check_play(opening.game, opening.stake)
    if set(opening.prize) - {"entry", "flakes_a_point"}:
        raise BadInput("A table chooses only its entry, or its flakes a point.")
    prize = {f"prize.{name}": value for name, value in opening.prize.items()}
    rules = changed(work.settings.rules(opening.game), prize)
    terms = Terms(
        opening.game,
        rules.title,
        rooms.keep_rules(work.connection, work.write, rules),
        opening.stake,
        rules.table,
        opening.neighbours,
        opening.counters,
        opening.own_score,
    )
    people = let_in_to_play(work, arrivals)
    empty = Sitting(work.write.next_id(sitting_table), table, terms, work.now)
    cut = _cut(work, empty.id, people, cut)
    room = tables.open_table(work.room, empty, people, cut)
    with work.overridable(empty.id):
        tables.check_group(work.room, terms, people)
    master = work.name(table_ledger.kitty_keeper(room.sitting(empty.id)))
    work.lead_with(f"{room.name(empty)} opens for {rules.title}. {master} holds the kitty.")
    work.save_room(room)
    return empty.id


def _cut(work: Work, sitting_id: int, people: tuple[int, ...], cut: Cut | None) -> Cut:
    if len(people) > 52:
        raise BadInput(f"{len(people)} players cannot cut from one pack.")
    cards = cut or draw(people, SystemRandom())
    work.note(CardsCut({p: str(card) for p, card in cards.items()}), sitting=sitting_id)
    return cards


@use_case(ActionKind.REDRAW, ATTENDANT, SCOREKEEPER, undoable=True)
def redraw_seats(work: Work, sitting_id: int, cut: Cut | None = None) -> None:
    sitting = work.room.sitting(sitting_id)
    work.say(f"{work.room.name(sitting)} has cut for seats.")
    work.save_sitting(tables.redraw(sitting, _cut(work, sitting_id, sitting.people, cut)))


@use_case(ActionKind.PAUSE, ATTENDANT, SCOREKEEPER, undoable=True)
def set_paused(work: Work, sitting_id: int, *, paused: bool) -> None:
    sitting = work.room.sitting(sitting_id)
    work.say(f"{work.room.name(sitting)} {'is paused' if paused else 'plays on'}.")
    work.note(Paused() if paused else Resumed(), sitting=sitting_id)
    work.save_sitting(tables.set_paused(sitting, work.now, paused=paused))


@use_case(ActionKind.LAST_ROUND, ATTENDANT, SCOREKEEPER, undoable=True)
def set_last_round(work: Work, sitting_id: int, *, last: bool) -> None:
    sitting = work.room.sitting(sitting_id)
    work.say(f"{work.room.name(sitting)} {'is in its last round' if last else 'plays on'}.")
    work.note(LastRound(last), sitting=sitting_id)
    work.save_sitting(tables.set_last_round(sitting, last=last))


@use_case(ActionKind.RESERVATION, ATTENDANT, undoable=True)
def reserve_table(work: Work, table: int, for_whom: str) -> None:
    """An empty name frees the table."""
    for_whom, name = for_whom.strip(), work.room.table(table).name
    if for_whom and not any(game.table.reservations for game in work.settings.offered().values()):
        raise Refusal("House rule: tables are not reserved.")
    work.say(f"{name} is reserved for {for_whom}." if for_whom else f"{name} is free again.")
    work.save_room(tables.reserve(work.room, table, for_whom))


@use_case(ActionKind.SPLIT, ATTENDANT, undoable=True)
def split_table(
    work: Work,
    sitting_id: int,
    table: int,
    volunteers: tuple[int, ...] = (),
    cut: Cut | None = None,
    results: Results | None = None,
) -> int:
    """Movers settle the old sheet, and start the new one at zero."""
    sitting = work.room.sitting(sitting_id)
    with work.overridable(sitting_id):
        splits.check_split(work.room, sitting)
    cut = _cut(work, sitting_id, splits.splitting(work.room, sitting), cut)
    moving = splits.movers(work.room, sitting, volunteers, cut)
    empty = Sitting(work.write.next_id(sitting_table), table, sitting.terms, work.now)
    room = splits.split(work.room, sitting, empty, moving)
    names = work.names(moving)
    work.say(
        f"{room.name(sitting)} has split. To {room.name(empty)}: "
        f"{', '.join(names[person] for person in moving)}."
    )
    leavers = [person for person in moving if person in sitting.people]
    enter_final_results(work, sitting_id, leavers, results)
    table_ledger.pay_off(work, sitting, leavers)
    work.note(TableSplit(volunteers), sitting=sitting_id, clause=sitting.terms.clause(2))
    work.save_room(room, parent=sitting_id)
    return empty.id


@use_case(ActionKind.MERGE, ATTENDANT, undoable=True)
def merge_tables(
    work: Work, closing_id: int, keeping_id: int, results: Results | None = None
) -> None:
    """The movers settle now; whatever involves someone who left earlier is carried forward."""
    closing, keeping = work.room.sitting(closing_id), work.room.sitting(keeping_id)
    room = splits.merge(work.room, closing, keeping, work.now)
    work.say(f"{room.name(closing)} has joined {room.name(keeping)}.")
    record = _wound_up(work, closing, results)
    table_ledger.pay_off(work, closing, closing.people)
    table_ledger.clear(work, record, paid=False)
    work.note(TablesMerged(into=keeping_id), sitting=closing_id)
    work.save_room(room)


@use_case(ActionKind.CLOSE_TABLE, *ANY_STAFF, undoable=True)
def close_table(
    work: Work,
    sitting_id: int,
    unpaid: Mapping[Payment, int] | None = None,
    results: Results | None = None,
) -> None:
    """Settle in the fewest payments. `unpaid` is the part of any that was not handed over."""
    sitting = work.room.sitting(sitting_id)
    if sitting.in_game:
        with work.overridable(sitting_id):
            raise Refusal(
                "The game is not over. Closing now shares any pot among those still in.",
                overridable=True,
            )
    work.say(f"{work.room.name(sitting)} is closed and settled.")
    table_ledger.clear(work, _wound_up(work, sitting, results), paid=True, unpaid=unpaid)
    work.save_room(tables.close(work.room, sitting_id))


def _wound_up(work: Work, sitting: Sitting, results: Results | None) -> sheets.SittingSheets:
    enter_final_results(work, sitting.id, sitting.people, results)
    record = sheets.sitting_sheets(work, sitting.id)
    posting.check_results(record, record.sheet.standing)
    return record


def closing_payments(work: Work, sitting_id: int, results: Results | None = None) -> list[Payment]:
    """What `close_table` would ask for. It may write, so it is for `Desk.rehearse`."""
    sitting = work.room.sitting(sitting_id)
    _wound_up(work, sitting, results)
    return fewest_payments(table_ledger.balances(work, sitting))
