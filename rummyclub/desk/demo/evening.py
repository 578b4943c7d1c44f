"""The invented club's last day, left in mid-evening with something to do at every table."""

from datetime import date

from rummyclub.desk.billing import drawer
from rummyclub.desk.demo import office
from rummyclub.desk.demo.stage import Script, Stage
from rummyclub.desk.demo.table import LONGEST_DEAL_MINUTES, DemoTable
from rummyclub.desk.floor import door
from rummyclub.desk.floor.sittings import Opening

# No script below is longer than the first table's eight deals.
_MINUTES = 8 * LONGEST_DEAL_MINUTES


def evening_so_far(stage: Stage, day: date, day_began: int, now: int) -> None:
    """Ends by `now`. Just after the club day has begun, the evening is played faster to fit."""
    seconds_a_minute = min((now - day_began) // _MINUTES, 60)
    stage.begin(day)
    stage.now = now - _MINUTES * seconds_a_minute
    stage.desk.do(drawer.add_float, office.FLOAT)
    scripts = [
        _about_to_split(stage),
        _under_way(stage, 10, Opening("club-27", 100, neighbours=True), players=5, deals=6),
        _under_way(stage, 25, Opening("club-13", 100), players=4, deals=5, guest=True),
        _jackpot(stage),
        _under_way(stage, 50, Opening("rummikub", 100), players=3, deals=2),
        _at_the_door(stage),
    ]
    stage.run(scripts, stage.now, seconds_a_minute)


def _about_to_split(stage: Stage) -> Script:
    table = DemoTable.open(stage, Opening("club-21", 200, counters=True), 6)
    yield from table.play(2)
    table.seat(stage.arrival())
    yield from table.play(5)
    table.wait_here(stage.arrival())
    yield from table.play(1)


def _under_way(
    stage: Stage, after: int, opening: Opening, *, players: int, deals: int, guest: bool = False
) -> Script:
    yield after
    yield from DemoTable.open(stage, opening, players, guest=guest).play(deals)


def _jackpot(stage: Stage) -> Script:
    yield 45
    yield from DemoTable.open(stage, Opening("jackpot", 100), 5).play_game(3)


def _at_the_door(stage: Stage) -> Script:
    for _ in range(3):
        yield 15
        onlooker = stage.desk.do(door.check_in, stage.arrival()).id
    yield 10
    office.fine_someone(stage)
    if stage.on_account:
        office.collect_dues(stage)
    yield 15
    office.complain_of(stage, onlooker)
