"""The attendant's work on whole tables: opening, pausing, splitting, merging and closing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import SystemRandom

from rummyclub.desk.billing.namesakes import names_in_club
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
from rummyclub.desk.play.handed_over import HandedOver
from rummyclub.errors import BadInput, Refusal
from rummyclub.money.settlement import Payment, fewest_payments
from rummyclub.rules.catalogue import chosen
from rummyclub.scoring.formats.own_score import check_own_score
from rummyclub.scoring.game import POT, nets
from rummyclub.seating import splits, tables
from rummyclub.seating.cut import Cut, draw
from rummyclub.seating.room import Sitting, Terms
from rummyclub.store import rooms
from rummyclub.store.tables import sitting as sitting_table
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, from_file, joined, msg


@dataclass(frozen=True)
class Opening:
    """What a table agrees."""

    game: str
    # Paise a point, or a flake.
    stake: int
    # The cut card's neighbours are jokers too.
    neighbours: bool = False
    # The players buy counters from the kitty.
    counters: bool = False
    # Deals are only counted, and each player's net result is entered on leaving.
    own_score: bool = False
    # It may set `entry` or `flakes_a_point` for this table.
    prize: Mapping[str, int] = field(default_factory=dict)


@use_case(ActionKind.OPEN_TABLE, ATTENDANT)
def open_table(
    work: Work, table: int, opening: Opening, arrivals: list[Arrival], cut: Cut | None = None
) -> int:
    """With no `cut`, the app draws one."""
    work.settings.check_play(opening.game, opening.stake)
    if set(opening.prize) - {"entry", "flakes_a_point"}:
        raise BadInput(msg("A table chooses only its entry, or its flakes a point."))
    prize = {f"prize.{name}": value for name, value in opening.prize.items()}  # not shown
    rules = chosen(work.settings.rules(opening.game), prize)
    if opening.own_score:
        check_own_score(rules)
    terms = Terms(
        opening.game,
        rules.title,
        rooms.keep_rules(work.connection, work.write, rules),
        opening.stake,
        rules.table,
        neighbours=opening.neighbours,
        counters=opening.counters,
        own_score=opening.own_score,
    )
    people = let_in_to_play(work, arrivals, opening.game)
    empty = Sitting(work.write.next_id(sitting_table), table, terms, work.now)
    cut = _cut(work, empty.id, people, cut)
    room = tables.open_table(work.room, empty, people, cut)
    with work.overridable(empty.id):
        tables.check_group(work.room, terms, people)
    master = names_in_club(work, people)[table_ledger.kitty_keeper(room.sitting(empty.id))]
    table_name = room.name(empty)
    work.lead_with(
        msg(
            "{table} opens for {game}. {master} holds the kitty.",
            table=table_name,
            game=from_file(rules.title),
            master=master,
        )
    )
    work.save_room(room)
    return empty.id


def _cut(work: Work, sitting_id: int, people: tuple[int, ...], cut: Cut | None) -> Cut:
    if len(people) > 52:
        raise BadInput(msg("{players} players cannot cut from one pack.", players=len(people)))
    cards = cut or draw(people, SystemRandom())
    work.note(CardsCut({p: str(card) for p, card in cards.items()}), sitting=sitting_id)
    return cards


@use_case(ActionKind.REDRAW, ATTENDANT, SCOREKEEPER)
def redraw_seats(work: Work, sitting_id: int, cut: Cut | None = None) -> None:
    sitting = work.room.sitting(sitting_id)
    work.say(msg("{table} has cut for seats.", table=work.room.name(sitting)))
    work.save_sitting(tables.redraw(sitting, _cut(work, sitting_id, sitting.people, cut)))


@use_case(ActionKind.PAUSE, ATTENDANT, SCOREKEEPER)
def set_paused(work: Work, sitting_id: int, *, paused: bool) -> None:
    sitting = work.room.sitting(sitting_id)
    table = work.room.name(sitting)
    work.say(
        msg("{table} is paused.", table=table) if paused else msg("{table} plays on.", table=table)
    )
    work.note(Paused() if paused else Resumed(), sitting=sitting_id)
    work.save_sitting(tables.set_paused(sitting, work.now, paused=paused))


@use_case(ActionKind.LAST_ROUND, ATTENDANT, SCOREKEEPER)
def set_last_round(work: Work, sitting_id: int, *, last: bool) -> None:
    sitting = work.room.sitting(sitting_id)
    table = work.room.name(sitting)
    work.say(
        msg("{table} is in its last round.", table=table)
        if last
        else msg("{table} plays on.", table=table)
    )
    work.note(LastRound(last), sitting=sitting_id)
    work.save_sitting(tables.set_last_round(sitting, last=last))


@use_case(ActionKind.RESERVATION, ATTENDANT)
def reserve_table(work: Work, table: int, for_whom: str) -> None:
    """An empty name frees the table."""
    for_whom, name = for_whom.strip(), work.room.table(table).name
    if for_whom and not any(game.table.reservations for game in work.settings.offered().values()):
        raise Refusal(msg("House rule: tables are not reserved."))
    work.say(
        msg("{name} is reserved for {whom}.", name=name, whom=for_whom)
        if for_whom
        else msg("{name} is free again.", name=name)
    )
    work.save_room(tables.reserve(work.room, table, for_whom))


@use_case(ActionKind.TABLE_NUMBER, ATTENDANT, SCOREKEEPER)
def renumber_table(work: Work, sitting_id: int, table: int) -> None:
    """The whole sitting goes, from its opening, since every record finds its table through it."""
    sitting, right = work.room.sitting(sitting_id), work.room.table(table)
    room, wrong = tables.renumber(work.room, sitting, table), work.room.name(sitting)
    if work.room.sitting_at(table):
        work.say(msg("{table} and {other} have exchanged numbers.", table=wrong, other=right.name))
    else:
        work.say(msg("{table} is now {other}, and {table} is free.", table=wrong, other=right.name))
        if right.reserved_for:
            work.say(msg("The reservation for {whom} has ended.", whom=right.reserved_for))
    work.save_room(room)


@use_case(ActionKind.SPLIT, ATTENDANT)
def split_table(
    work: Work,
    sitting_id: int,
    table: int,
    volunteers: tuple[int, ...] = (),
    cut: Cut | None = None,
    results: Results | None = None,
    *,
    paid: HandedOver = None,
) -> int:
    """Movers start the new sheet at zero. What they have not `paid` stays on the old one."""
    sitting = work.room.sitting(sitting_id)
    with work.overridable(sitting_id):
        splits.check_split(work.room, sitting)
    cut = _cut(work, sitting_id, splits.splitting(work.room, sitting), cut)
    moving = splits.movers(work.room, sitting, volunteers, cut)
    empty = Sitting(work.write.next_id(sitting_table), table, sitting.terms, work.now)
    room = splits.split(work.room, sitting, empty, moving)
    names = names_in_club(work, moving)
    movers = joined((names[person] for person in moving), ", ")
    work.say(
        msg(
            "{table} has split. To {new_table}: {movers}.",
            table=room.name(sitting),
            new_table=room.name(empty),
            movers=movers,
        )
    )
    leavers = [person for person in moving if person in sitting.people]
    enter_final_results(work, sitting_id, leavers, results)
    table_ledger.pay_off(work, sitting, leavers, paid)
    table_ledger.say_what_is_left(work, sitting, leavers)
    work.note(TableSplit(volunteers), sitting=sitting_id, clause=sitting.terms.clause(2))
    work.save_room(room, parent=sitting_id)
    return empty.id


@use_case(ActionKind.MERGE, ATTENDANT)
def merge_tables(
    work: Work,
    closing_id: int,
    keeping_id: int,
    results: Results | None = None,
    *,
    paid: HandedOver = None,
) -> None:
    """`paid` is what the movers settle with the kitty. All else is carried forward by name."""
    closing, keeping = work.room.sitting(closing_id), work.room.sitting(keeping_id)
    room = splits.merge(work.room, closing, keeping, work.now)
    work.say(msg("{table} has joined {other}.", table=room.name(closing), other=room.name(keeping)))
    scores = _finish_sheet(work, closing, results)
    table_ledger.pay_off(work, closing, closing.people, paid)
    table_ledger.clear(work, scores)
    work.note(TablesMerged(into=keeping_id), sitting=closing_id)
    work.save_room(room)


@use_case(ActionKind.CLOSE_TABLE, *ANY_STAFF)
def close_table(
    work: Work,
    sitting_id: int,
    paid: HandedOver = None,
    results: Results | None = None,
) -> None:
    """Settle in the fewest payments. What is not `paid` is carried forward by name."""
    sitting = work.room.sitting(sitting_id)
    if sitting.in_game:
        with work.overridable(sitting_id):
            raise Refusal(_unfinished(work, sitting_id), overridable=True)
    work.say(msg("{table} is closed.", table=work.room.name(sitting)))
    table_ledger.clear(work, _finish_sheet(work, sitting, results), paid)
    work.save_room(tables.close(work.room, sitting_id))


def _unfinished(work: Work, sitting_id: int) -> Message:
    standing = sheets.sitting_sheets(work, sitting_id).sheet.standing
    if not (pot := nets(standing.flows)[POT]) or not standing.playing:
        return msg("The game is not over. Closing now ends it early.")
    return msg(
        "The game is not over. Closing now shares the pot of {pot} among the {players} still in.",
        pot=rupees(pot),
        players=len(standing.playing),
    )


def _finish_sheet(work: Work, sitting: Sitting, results: Results | None) -> sheets.SittingSheets:
    enter_final_results(work, sitting.id, sitting.people, results)
    scores = sheets.sitting_sheets(work, sitting.id)
    posting.check_results(scores, scores.sheet.standing)
    return scores


def closing_payments(work: Work, sitting_id: int, results: Results | None = None) -> list[Payment]:
    """What `close_table` would ask for. It may write, so it is for `Desk.rehearse`."""
    sitting = work.room.sitting(sitting_id)
    _finish_sheet(work, sitting, results)
    return fewest_payments(table_ledger.balances(work, sitting))
