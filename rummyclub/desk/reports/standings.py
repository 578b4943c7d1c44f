"""How each player has fared. Each game has its own table, since their points do not compare."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rummyclub.desk.play import sheets
from rummyclub.desk.reports.reading import games_played
from rummyclub.desk.reports.reading.score_rows import game_winners, hands_played, winnings
from rummyclub.desk.reports.scope import Scope, Who
from rummyclub.document import Document, Part, ReportRow
from rummyclub.scoring.game import Standing
from rummyclub.text.messages import from_file


@dataclass
class _Tally:
    """One player's record in one kind of game."""

    points: int = 0
    paise: int = 0
    deals_won: int = 0
    deals_lost: int = 0
    games: int = 0  # Only those that somebody won.
    games_won: int = 0

    def add(self, other: "_Tally") -> None:
        for name, amount in vars(other).items():
            setattr(self, name, getattr(self, name) + amount)


_Tallies = defaultdict[int, _Tally]


def standings(scope: Scope) -> Document:
    by_game: defaultdict[tuple[str, bool], _Tallies] = defaultdict(lambda: defaultdict(_Tally))
    for sitting_id in scope.each(games_played.sitting_ids(scope)):
        record = sheets.sitting_sheets(scope.view, sitting_id)
        for sheet, game in zip(record.sheets, games_played.games_of(record), strict=True):
            if game.rows:
                _count(game, by_game[sheet.game.rules.title, game.low_wins])
    parts = [
        _table(scope, from_file(title), tallies, low_wins=low_wins)
        for (title, low_wins), tallies in sorted(by_game.items())
    ]
    return scope.document(parts=parts)


def _count(game: Standing, tallies: _Tallies) -> None:
    gained, winners = winnings([game]), game_winners(game)
    for player, total in game.totals.items():
        tally = tallies[player]
        tally.points += total
        tally.paise += gained[player]
        if winners:
            tally.games += 1
        if player in winners:
            tally.games_won += 1
    for player, won in hands_played(game):
        if won:
            tallies[player].deals_won += 1
        else:
            tallies[player].deals_lost += 1


def _table(scope: Scope, title: str, tallies: _Tallies, *, low_wins: bool) -> Part:
    who, merged = scope.who(tallies), defaultdict[Who, _Tally](_Tally)
    for person, tally in tallies.items():
        merged[who[person]].add(tally)
    rows: list[ReportRow] = []
    for rank, player, tally in _ranked(merged, lambda t: t.games_won if low_wins else t.points):
        deals = tally.deals_won + tally.deals_lost
        if low_wins:
            record = tally.games, tally.games_won, deals
        else:
            record = deals, tally.deals_won, tally.deals_lost
        rows.append((rank, player.label, *record, tally.points, tally.paise))
    tables = {"games" if low_wins else "points": rows}
    if not low_wins and any(tally.games for tally in merged.values()):
        tables["targets"] = [
            (rank, player.label, tally.games, tally.games_won)
            for rank, player, tally in _ranked(merged, lambda t: t.games_won)
        ]
    return Part(title, rows=tables)


def _ranked(
    tallies: dict[Who, _Tally], by: Callable[[_Tally], int]
) -> Iterator[tuple[int, Who, _Tally]]:
    """Those who are level share a place."""
    places: dict[int, int] = {}
    best_first = sorted(tallies, key=lambda player: (-by(tallies[player]), player))
    for place, player in enumerate(best_first, 1):
        yield places.setdefault(by(tallies[player]), place), player, tallies[player]
