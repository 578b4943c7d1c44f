"""Games written as on paper: a row is its cells between commas, then perhaps `|` and a note."""

from rummyclub.exchange.sheet import SheetRow
from rummyclub.rules.catalogue import changed, load_rules
from rummyclub.scoring.game import Game, nets
from rummyclub.scoring.sheets import score_sheet


def rules_of(name, **house):
    """`scoring__pack=20` changes the house value `scoring.pack`."""
    return changed(load_rules(name), {key.replace("__", "."): v for key, v in house.items()})


def play(name, *rows, stake=100, **house):
    """The standing of a game whose players are 0, 1, 2..., called A, B, C..."""
    parts = [row.partition("|") for row in rows]
    lines = [SheetRow(n, "", tuple(p[0].split(",")), p[2]) for n, p in enumerate(parts, 1)]
    columns = dict(enumerate("ABCDEFG"[: len(lines[0].cells)]))
    game = Game(rules_of(name, **house), stake, tuple(columns))
    return score_sheet(game, lines, columns).standing


def totals(standing):
    return list(standing.totals.values())


def paise(standing):
    gained = nets(standing.flows)
    return [gained[player] for player in standing.totals]
