"""A whole invented day, from the float to day close. Any two in a row have every game."""

from datetime import date
from random import Random

from rummyclub.desk.billing import drawer
from rummyclub.desk.demo import office, typed
from rummyclub.desk.demo.stage import Script, Stage
from rummyclub.desk.demo.table import DemoTable
from rummyclub.desk.floor import sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.floor.sittings import Opening
from rummyclub.desk.play.deals import record_deal
from rummyclub.desk.play.sheets import SheetLine
from rummyclub.scoring.game import Event
from rummyclub.seating.cut import draw

_OPENS_AT = 16
# More than any game for a pot can last.
_TO_THE_END = 60


def whole_day(stage: Stage, day: date, number: int, *, last: bool = False) -> None:
    stage.begin(day)
    stage.now = stage.calendar.moment(day, _OPENS_AT)
    stage.desk.do(drawer.add_float, office.FLOAT)
    if number % 2:
        others = [
            _troubled_table(stage, "club-13", disputed=True),
            _game(stage, 25, "pool-101", 4),
            _game(stage, 50, "pool-201", 3),
            _short_table(stage, 100, "rapid-show", 6),
            _game(stage, 150, "basic", 3),
        ]
    else:
        others = [
            _troubled_table(stage, "club-27", disputed=False),
            _game(stage, 25, "jackpot", 4),
            _short_table(stage, 50, "standard-13", 10),
            _short_table(stage, 100, "rummikub", 4),
            _game(stage, 150, "best-of-3", 4),
        ]
    stage.run([_main_table(stage), *others, office.through_the_day(stage)], stage.now)
    if last:
        _circle_of_debts(stage)
    office.close_up(stage, day, number)


def _circle_of_debts(stage: Stage) -> None:
    """Three friends end the night with three single deals, and nobody pays."""
    do, friends = stage.desk.do, stage.present[:3]
    for turn, count in enumerate((60, 45, 30)):
        stage.now += 5 * 60
        debtor, creditor, third = friends[turn:] + friends[:turn]
        party, cut = [Arrival(one) for one in friends], draw(friends, Random(turn))
        free = stage.room.free_tables[0].id
        table = do(sittings.open_table, free, Opening("club-21", 200), party, cut).id
        deal = Event(entries={debtor: str(count), creditor: "W", third: "0"})
        do(record_deal, table, SheetLine(deal))
        do(sittings.close_table, table)


def _main_table(stage: Stage) -> Script:
    """It fills, goes one-in-one-out, and splits for the eighth player."""
    table = DemoTable.open(stage, Opening("club-21", 200, counters=True), 6)
    yield from table.play(3)
    table.seat(stage.arrival())
    yield from table.play(5)
    table.wait_here(stage.arrival())
    yield from table.play(2)
    other = table.split()
    stage.start(_play_out(other, stage.chance.randint(10, 15)))
    yield from _play_out(table, stage.chance.randint(10, 15))


def _play_out(table: DemoTable, deals: int) -> Script:
    yield from table.play(deals)
    yield 2
    table.close()


def _troubled_table(stage: Stage, game: str, *, disputed: bool) -> Script:
    """A re-deal, a correction, an early leaver, a handover and a debt."""
    yield 10
    table = DemoTable.open(stage, Opening(game, 100, neighbours=True), 5, guest=True)
    yield from table.play(2)
    table.redeal()
    yield from table.play(3)
    table.correct_last_deal()
    table.leave(table.sitting.people[-1], typed.TRAIN)
    yield from table.play(6)
    if disputed:
        yield 9
        table.dispute()
    yield from table.play(5)
    table.leave(table.sitting.people[0], typed.HOME)
    yield from table.play(3)
    office.decide_disputes(stage)
    table.close(with_debt=True)


def _short_table(stage: Stage, after: int, game: str, deals: int) -> Script:
    yield after
    yield from _play_out(DemoTable.open(stage, Opening(game, 100), 4), deals)


def _game(stage: Stage, after: int, game: str, size: int) -> Script:
    yield after
    table = DemoTable.open(stage, Opening(game, 100), size)
    yield from table.play_game(_TO_THE_END)
    table.close()
