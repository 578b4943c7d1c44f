"""How each player has fared. Each game has its own table, since their points do not compare."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rummyclub.desk.play import sheets
from rummyclub.desk.reports import games_played
from rummyclub.desk.reports.scope import Scope, Who
from rummyclub.desk.reports.score_rows import game_winners, hands_played, winnings
from rummyclub.document import Document, Part, ReportRow
from rummyclub.scoring.game import Standing

_Tallies = defaultdict[int, Counter[str]]


def standings(scope: Scope) -> Document:
    by_game: defaultdict[tuple[str, bool], _Tallies] = defaultdict(lambda: defaultdict(Counter))
    for sitting_id in scope.each(games_played.sitting_ids(scope)):
        record = sheets.sitting_sheets(scope.view, sitting_id)
        for game in games_played.games_of(record):
            if game.rows:
                _count(game, by_game[record.rules.title, game.low_wins])
    parts = [
        _table(scope, title, tallies, low_wins=low_wins)
        for (title, low_wins), tallies in sorted(by_game.items())
    ]
    return scope.document(parts=parts)


def _count(game: Standing, tallies: _Tallies) -> None:
    gained, winners = winnings([game]), game_winners(game)
    for player, total in game.totals.items():
        tally = tallies[player]
        tally["points"] += total
        tally["paise"] += gained[player]
        tally["games"] += bool(winners)
        tally["games won"] += player in winners
    for player, won in hands_played(game):
        tallies[player]["won" if won else "lost"] += 1


def _table(scope: Scope, title: str, tallies: _Tallies, *, low_wins: bool) -> Part:
    who, merged = scope.who(tallies), defaultdict[Who, Counter[str]](Counter)
    for person, tally in tallies.items():
        merged[who[person]].update(tally)
    rows: list[ReportRow] = []
    for rank, player, tally in _ranked(merged, "games won" if low_wins else "points"):
        deals = tally["won"] + tally["lost"], tally["won"], tally["lost"]
        games = tally["games"], tally["games won"]
        score = (*games, deals[0], tally["points"]) if low_wins else (*deals, tally["points"])
        rows.append((rank, player.label, *score, tally["paise"]))
    tables = {"games" if low_wins else "points": rows}
    if not low_wins and any(tally["games"] for tally in merged.values()):
        tables["targets"] = [
            (rank, player.label, tally["games"], tally["games won"])
            for rank, player, tally in _ranked(merged, "games won")
        ]
    return Part(title, rows=tables)


def _ranked(tallies: dict[Who, Counter[str]], by: str) -> Iterator[tuple[int, Who, Counter[str]]]:
    """Those who are level share a place."""
    places: dict[int, int] = {}
    best_first = sorted(tallies, key=lambda player: (-tallies[player][by], player))
    for place, player in enumerate(best_first, 1):
        yield places.setdefault(tallies[player][by], place), player, tallies[player]
