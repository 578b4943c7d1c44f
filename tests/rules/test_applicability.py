"""Every value, in every family of games, is refused by name or changes some outcome."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib.resources import files

import pytest

from rummyclub.errors import BadInput, RummyClubError
from rummyclub.rules.applicability import applies, value_of
from rummyclub.rules.catalogue import BUILT_IN, changed, chosen, every_value, load_rules
from rummyclub.rules.judge import judge, losers_count
from rummyclub.rules.referee import judge_first_lay
from rummyclub.rules.ruleset import GameFormat
from rummyclub.rules.tiles import rack_points
from rummyclub.scoring.game import Event, Game
from rummyclub.scoring.replay import replay
from rummyclub.scoring.samples import effect
from rummyclub.seating import leaving, rotation, seats, splits, tables
from rummyclub.seating.room import Sitting, Want
from rummyclub.ui.referee.timer import TurnTimer
from tests.seating.floor import LIMITS, Floor

# A game of each format, then with the switches on that other values depend on.
FAMILIES = {
    "club-27": {"scoring.value_cards": True},
    "standard-13": {},
    "jackpot": {},
    "pool-101": {},
    "best-of-3": {},
    "rapid-show": {"scoring.value_cards": True},
    "basic": {},
    "rummikub": {},
}
PLAYS = [
    ["W,5,5"],
    ["W,P,MP"],
    ["W,45,45", "45,W,0"] * 2,
    ["W,P LC,5"],
    ["W,5 ADV,5"],
    ["W,80,80"] * 3,
    ["W,79,80", "W,79,80", "W,15,80", "rejoin"],
    ["W,60,65"] * 3 + ["80,W,0", "80,W,0", "17,W,0"],
    ["W,3,80", "W,3,80", "rejoin"],
]
JUNK = "KH 2H QH 3D JD 4D 10C 5C 9C KD 2D QD 3C JC 4C 10H 5H 9H KC 2C QC 3H JH 4H 10D 5D 9D AH"
HANDS = [
    "AS | JK",
    "QS KS AS | AH",
    "h234 | 5D 5C 5H | 6S",
    "h234 | d234 | c234 | sJQK",
    "h234 | 2D 3D 7C",
    "6S 7S 8S 6S 7S 8S 7H 7D 7C JK",
    "AS AS AS",
    "AS AS AS AS",
]


def attempt(do, *given, **named):
    try:
        return do(*given, **named)
    except RummyClubError as refusal:
        return str(refusal)


def scores(rules):
    for play in PLAYS:
        events = [
            Event("rejoin", {2: "REJOIN"})
            if line == "rejoin"
            else Event(entries=dict(enumerate(line.split(","))))
            for line in play
        ]
        yield attempt(replay, Game(rules, 100, (0, 1, 2)), events, range(len(events)))


def verdicts(rules, size):
    for start in HANDS:
        held = sum(len(word) - 1 if word[0].islower() else word != "|" for word in start.split())
        cards = f"{start} | {' '.join(JUNK.split()[: max(size - held, 0)])}"
        yield attempt(judge, rules, cards, "7S", neighbours=True)
    yield attempt(losers_count, rules, "AS KH", "7S")


def tiles(rules):
    yield attempt(rack_points, rules, "J J J")
    yield attempt(judge_first_lay, rules, "R9 R10 R11")
    now = [0]
    timer = TurnTimer(rules.tiles, lambda: now[0])
    timer.next_turn()
    now[0] = 120
    timer.tick()
    yield timer.penalty.text()
    timer.stop()


def seatings(rules):
    floor = Floor(LIMITS[0])
    floor.rules = rules
    table, terms = rules.table, floor.terms()
    yield attempt(floor.open, 2, cards=["AS", "AS"])
    floor = Floor(LIMITS[0])
    floor.rules = rules
    floor.open(table.seats)
    full = floor[1]
    yield terms.clause(1), terms.suits(Want(terms.game, 1)), rotation.dealt_in(full), full.cut_size
    own_score = Sitting(2, 2, replace(terms, own_score=True), floor.now)
    opened = attempt(tables.open_table, floor.room, own_score, (50, 51), {50: "2S", 51: "3S"})
    yield isinstance(opened, str)
    yield attempt(leaving.check_leave, full, 1, floor.now, floor.room.zone)
    breach = RummyClubError("")
    breach.clause = terms.clause(5)
    yield leaving.opens_case(full, 1, 1, breach)
    yield seats.sit(replace(seats.stand(full, (1,)), out=2), 1, floor.now).out
    away = seats.set_away(full, 1, floor.now, away=True)
    yield seats.seat_lapsed(away, replace(away.seat(1), away_deals=2), floor.now)
    yield seats.seat_lapsed(away, away.seat(1), floor.now + 15 * 60)
    yield attempt(floor.queue, 2)
    yield attempt(floor.queue, 1, (floor.want(), floor.want(100)))
    floor.queue()
    yield splits.deals_to_split(floor[1]), floor.notices()
    everyone = splits.splitting(floor.room, full)
    cut = {
        person: f"{place + 2}S" if place < 9 else f"{place - 7}H"
        for place, person in enumerate(everyone)
    }
    yield splits.movers(floor.room, full, (), cut)
    for size in range(2, 6):
        yield attempt(tables.check_group, floor.room, terms, tuple(range(50, 50 + size)))
    empty = replace(floor.room, queue=())
    target = replace(seats.stand(full, (2,)), id=9)
    yield attempt(leaving.check_change, empty, 1, target, -1, floor.now)


def others(key, about, now):
    """Values to try in place of `now`, nearest first."""
    if isinstance(now, bool):
        return [not now]
    if about.choices:
        return [one for one in about.choices if one != now]
    if isinstance(now, str):
        return ["9.9"]
    if isinstance(now, tuple):
        return [tuple(number + 1 for number in now), tuple(number - 1 for number in now)]
    tried = dict.fromkeys((now + 1, now - 1, now + 10, 1, 2, 3, 30, 0, about.high))
    return [one for one in tried if about.low <= one <= about.high and one != now]


def differs(before, after, key):
    part = key.partition(".")[0]
    with suppress(BadInput):
        if (sample := effect(before, after, key)) and any(a != b for _, a, b in sample.outcomes):
            return True
    if part == "hand":
        probe = partial(verdicts, size=max(before.hand.sizes))
    else:
        probe = {"table": seatings, "tiles": tiles}.get(part, scores)
    return any(old != new for old, new in zip(probe(before), probe(after), strict=True))


def test_the_families_are_all_there():
    assert {load_rules(game).format for game in FAMILIES} == set(GameFormat)


@pytest.mark.parametrize("game", FAMILIES)
def test_each_value_is_refused_by_name_or_changes_an_outcome(game, qapp):
    rules, idle = changed(load_rules(game), FAMILIES[game]), []
    # Reserving is the desk's own check across games, tested in desk/floor.
    for key, about in (one for one in every_value().items() if one[0] != "table.reservations"):
        heeded, refusals = [], []
        for value in others(key, about, value_of(rules, key)):
            try:
                heeded.append(chosen(rules, {key: value}))
            except BadInput as refusal:
                refusals.append(str(refusal))
        if not applies(rules, key):
            # What is still accepted says only what is true of the game anyway.
            assert all(value_of(one, key) in (0, "melds") for one in heeded), key
            assert refusals, key
            assert all(f"({key}) cannot apply" in one for one in refusals), key
        elif heeded and not any(differs(rules, one, key) for one in heeded):
            idle.append(key)
    assert not idle


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_copy_of_a_built_in_file_loads(name, tmp_path):
    copy = tmp_path / "ours.toml"
    copy.write_bytes((files("rummyclub.resources") / "rules" / f"{name}.toml").read_bytes())
    assert load_rules(copy) == replace(load_rules(name), name="ours")


@pytest.mark.parametrize(
    ("game", "text", "words"),
    [
        ("club-21", "[pool]", r"\[pool\] cannot apply to 21 cards: only a pool"),
        ("club-21", "[pool]\nout_at = 202", r"\(pool.out_at\) cannot apply"),
        ("club-21", "[scoring]\none_jackpot = 100", r"one_jackpot.*value_cards\) are off"),
        ("club-21", "[hand]\nfive_card_jackpot = true", "two neighbours"),
        ("club-21", "[hand]\nwins_by_jackpots = 4", "never passes 3"),
        ("club-21", "[table]\nminimum_deals = 6\nminimum_minutes = 0", "over at once"),
        ("club-21", "[scoring]\nentry_double_times = 1\npacks_doubled = false", "by 1"),
        ("club-21", "[prize]\nbrokerage = 5\n[table]\nown_score = true", "own_score.*brokerage"),
        ("club-21", "[scoring]\nloss_limit = 50\n[table]\nown_score = true", "own_score.*loss_l"),
        ("club-13", "[hand]\npacks = 2\nwins_by_tanalas = 2", "three packs"),
        ("rummikub", "[prize]\nbrokerage = 5", "no brokerage"),
    ],
)
def test_a_file_is_told_why(game, text, words, tmp_path):
    (tmp_path / "ours.toml").write_text(f'based_on = "{game}"\n{text}')
    with pytest.raises(BadInput, match=words):
        load_rules(tmp_path / "ours.toml")
