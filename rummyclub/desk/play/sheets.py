"""Reading a sitting's score sheet back from its events."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from operator import itemgetter
from typing import Any, NamedTuple, Self

import msgspec
import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import Exchanges, PlayerExchanged, TermsAmended, stands
from rummyclub.desk.core.kinds import SittingStatus
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.errors import Refusal
from rummyclub.rules.ruleset import RuleSet
from rummyclub.scoring.game import Event, EventKind, Flow, Game, Standing, nets
from rummyclub.scoring.replay import format_of, replay
from rummyclub.seating.room import Sitting, Terms
from rummyclub.store import rooms, tables
from rummyclub.store.days import day_of
from rummyclub.text.messages import msg

_Written = tuple[EventKind, tuple[tuple[int, str], ...], tuple[str, ...]]

_game, _event, _entry = tables.game, tables.event, tables.entry
_SITTING = (
    sa.select(
        *tables.sitting.c["state", "status", "club_day", "closed_at"], tables.room_table.c.name
    )
    .join(tables.room_table)
    .where(tables.sitting.c.id == sa.bindparam("sitting"))
)
_LOG = (
    sa.select(
        _game.c.id,
        _game.c.players,
        _game.c.action,
        *_event.c["id", "action", "kind", "notes", "supersedes", "precedes"],
        *_entry.c["person", "text", "played_by", "evidence"],
    )
    .select_from(_game.outerjoin(_event).outerjoin(_entry))
    .where(_game.c.sitting == sa.bindparam("sitting"))
    .order_by(_game.c.id, _event.c.id, _entry.c.position)
)
_floor = tables.floor_event
# The join is outer because the action in progress, which may be the amendment, has no row yet.
_MENDED = (
    sa.select(*_floor.c["kind", "data"], day_of())
    .select_from(_floor.outerjoin(tables.action))
    .where(_floor.c.sitting == sa.bindparam("sitting"), stands(_floor.c.action))
    .where((_floor.c.kind == TermsAmended.kind) | (_floor.c.kind == PlayerExchanged.kind))
    .order_by(_floor.c.action)
)
_UNDOS = sa.select(*tables.action.c["undoes", "seq"]).where(
    tables.action.c.undoes.between(sa.bindparam("first"), sa.bindparam("last"))
)


@dataclass(frozen=True)
class Evidence:
    """A ruling kept with an entry, and the hand if one was typed."""

    ruling: str
    clause: str = ""
    cards: str = ""
    joker: str = ""
    verdict: str = ""
    # The digest of the photograph from which the cards were read.
    picture: str = ""

    @property
    def is_ruling(self) -> bool:
        """Otherwise it is only a loser's hand, kept in case the deal is disputed."""
        photographed = self.picture and self.cards
        return bool(self.clause or self.verdict or (self.ruling and not photographed))


def cut_card(evidence: Iterable[Evidence]) -> str:
    """That of one deal, if it was given with any of its hands."""
    return next((kept.joker.upper() for kept in evidence if kept.joker), "")


@dataclass(frozen=True)
class SheetLine:
    """A line as it now stands."""

    event: Event
    # By player: a ruling kept with the entry, and the substitute who played the hand (G25).
    evidence: Mapping[int, Evidence] = field(default_factory=dict)
    played_by: Mapping[int, int] = field(default_factory=dict)
    # The stored event, and the one that it began as before any correction. 0 until saved.
    id: int = 0
    first_id: int = 0
    # It was added late, before another line.
    inserted: bool = False
    # What it said before each correction, the earliest first.
    was: tuple[Event, ...] = ()
    # The action that wrote it as it now stands.
    action: int = 0

    @property
    def corrected(self) -> bool:
        return bool(self.was)


@dataclass(frozen=True)
class Sheet:
    """One game. Its `id` is 0 until something has been written on it."""

    id: int
    game: Game
    lines: tuple[SheetLine, ...] = ()
    # The cut card's neighbours were jokers too.
    neighbours: bool = False

    @cached_property
    def standing(self) -> Standing:
        return self.scored(self.lines)

    @property
    def runs_on(self) -> bool:
        """Whether its game has no end, so that another sheet is only a change of its terms."""
        return not format_of(self.game.rules).fixed_players

    @property
    def next_deal(self) -> int:
        return self.game.deals_before + self.standing.deals + 1

    @property
    def posted_flows(self) -> Sequence[Flow]:
        """What the ledger holds for it. A game's stakes are not taken until it has begun."""
        return self.standing.flows if self.id else ()

    def scored(self, lines: Sequence[SheetLine], new: Container[int] = ()) -> Standing:
        events = [line.event for line in lines]
        known = _known(
            self.game, tuple((e.kind, tuple(e.entries.items()), e.notes) for e in events)
        )
        strict = tuple(at for at in range(len(lines)) if at in new)
        if strict not in known:
            # A line that passes every rule scores the same when it is read back.
            known[strict] = known[()] = replay(self.game, events, strict)
        return known[strict]


@lru_cache(maxsize=16)
def _known(game: Game, written: tuple[_Written, ...]) -> dict[tuple[int, ...], Standing]:
    """A sheet's standings, by the positions held to every rule.

    The preview of a deal, its saving and the redrawing all need the same one.
    """
    return {}


@dataclass(frozen=True)
class SittingSheets:
    """A sitting, open or closed, with all its games. The last is the one in play."""

    sitting: Sitting
    # The table's name.
    table: str
    # Those of its present terms. An earlier sheet may have had others.
    rules: RuleSet
    # The club day on which it opened.
    day: date
    closed_at: int | None
    sheets: tuple[Sheet, ...]

    @property
    def closed(self) -> bool:
        return self.closed_at is not None

    @property
    def sheet(self) -> Sheet:
        return self.sheets[-1]

    @property
    def lines_written(self) -> int:
        """On all its sheets, so that a deal which ended a game is counted in the next one too."""
        return sum(len(sheet.lines) for sheet in self.sheets)

    def points(self) -> Counter[int]:
        """Each player's total over all the sitting's games."""
        total = Counter(dict.fromkeys(self.sitting.columns, 0))
        for sheet in self.sheets:
            total.update(sheet.standing.totals)
        return total

    def winnings(self) -> Counter[int]:
        """Each party's gain in paise over all the sitting's games."""
        return nets(flow for sheet in self.sheets for flow in sheet.posted_flows)

    def up_to(self, sheet: Sheet) -> Self:
        """With just the sheets that count towards that one's totals."""
        earlier = self.sheets[: self.sheets.index(sheet)] if sheet.runs_on else ()
        return replace(self, sheets=(*earlier, sheet))

    def find(self, event_id: int) -> tuple[Sheet, int]:
        for sheet in self.sheets:
            for position, line in enumerate(sheet.lines):
                if line.id == event_id:
                    return sheet, position
        raise Refusal(msg("That deal has just been corrected at another desk. Look at it again."))


@query(*ANY_STAFF)
def sitting_sheets(view: View, sitting_id: int, until: date | None = None) -> SittingSheets:
    """With `until`, its lines and terms are as they stood when that day ended."""
    found = view.rows(_SITTING, sitting=sitting_id)
    if not found or found[0].status == SittingStatus.UNDONE:
        raise Refusal(msg("There is no such sitting."))
    state, _, day, closed_at, table = found[0]
    sitting = rooms.decode_sitting(state)
    mended = view.rows(_MENDED, sitting=sitting_id)
    amendments = []
    for row in (row for row in mended if row.kind == TermsAmended.kind):
        amended = msgspec.json.decode(row.data, type=TermsAmended)
        if until and row.club_day > str(until):
            sitting = replace(sitting, terms=amended.was)
            break
        amendments.append(amended)
    rules = rooms.load_kept_rules(view.connection, sitting.terms.digest)

    def sheet(game_id: int, players: tuple[int, ...], lines: Sequence[SheetLine]) -> Sheet:
        terms = _terms_of(game_id, amendments) if game_id and amendments else sitting.terms
        own = rules
        if terms.digest != sitting.terms.digest:
            own = rooms.load_kept_rules(view.connection, terms.digest)
        players = players if format_of(own).fixed_players else sitting.columns
        game = Game(own, terms.stake, players, terms.own_score)
        return Sheet(game_id, game, tuple(lines), terms.neighbours)

    log = view.rows(_LOG, sitting=sitting_id)
    if any(row.kind == PlayerExchanged.kind for row in mended):
        log = _in_right_names(log, Exchanges(view, [sitting_id]), sitting_id)
    games = _games(view, _up_to(view, log, until) if until else log)
    sheets = _numbered_on(sheet(*game, lines) for game, lines in games.items())
    return SittingSheets(
        sitting=sitting,
        table=table,
        rules=rules,
        day=date.fromisoformat(day),
        closed_at=closed_at,
        sheets=sheets or (sheet(0, () if closed_at else sitting.people, ()),),
    )


def _numbered_on(sheets: Iterable[Sheet]) -> tuple[Sheet, ...]:
    def after(before: Sheet, sheet: Sheet) -> Sheet:
        deals = before.next_deal - 1 if before.runs_on else 0
        return replace(sheet, game=replace(sheet.game, deals_before=deals))

    return tuple(accumulate(sheets, after))


def _terms_of(game_id: int, amendments: Sequence[TermsAmended]) -> Terms:
    reaching = (one.now for one in reversed(amendments) if game_id > one.after)
    return next(reaching, amendments[0].was)


def _in_right_names(log: Sequence[Any], exchanges: Exchanges, sitting_id: int) -> list[Any]:
    mended = []
    for row in log:
        logged, (person, text, played_by, evidence) = _Logged(*row[_LOGGED]), row[_CELL]
        begun = (
            exchanges.meant(sitting_id, logged.begun_by, int(p)) for p in logged.players.split()
        )
        players = " ".join(str(player) for player in dict.fromkeys(begun) if player)
        person, played_by = (
            one and exchanges.meant(sitting_id, logged.action, one) for one in (person, played_by)
        )
        cell = (person, text, played_by, evidence) if person else (None,) * 4
        mended.append((*logged._replace(players=players), *cell))
    return mended


def _up_to(view: View, log: Sequence[Any], day: date) -> list[Any]:
    """A game that was begun by then is kept, even if all its lines came later."""
    logged = [_Logged(*row[_LOGGED]) for row in log]
    actions = {action for one in logged for action in (one.begun_by, one.action) if action}
    seq = tables.action.c.seq
    later = set(
        view.connection.scalars(sa.select(seq).where(seq.in_(actions), day_of() > str(day)))
    )
    return [
        (*one._replace(id=None), *row[_CELL]) if one.action in later else row
        for one, row in zip(logged, log, strict=True)
        if one.begun_by not in later
    ]


def _games(view: View, log: Sequence[Any]) -> dict[tuple[int, tuple[int, ...]], list[SheetLine]]:
    """Fold the log: an event is appended, takes the place of another, or goes before another.

    What was undone is left out. Undoing a correction adds an event that puts the old words back.
    """
    cells = {
        _Logged(*logged): tuple(rows)
        for logged, rows in groupby(map(tuple, log), itemgetter(_LOGGED))
    }
    actions = [logged.action or logged.begun_by for logged in cells]
    undone = dict(view.rows(_UNDOS, first=min(actions), last=max(actions))) if cells else {}
    games: dict[tuple[int, tuple[int, ...]], list[SheetLine]] = {}
    versions: dict[int, list[SheetLine]] = defaultdict(list)
    for logged, rows in cells.items():
        if logged.begun_by in undone:
            continue
        lines = games.setdefault((logged.game, tuple(map(int, logged.players.split()))), [])
        if logged.id is None:
            continue
        line = _line(logged, rows)
        ids = [old.id for old in lines] if logged.supersedes or logged.precedes else []
        if logged.supersedes in ids:
            at = ids.index(logged.supersedes)
            old = lines[at]
            if line.action in undone.values():
                lines[at] = replace(versions[old.first_id].pop(), id=line.id)
            else:
                versions[old.first_id].append(old)
                was = (*old.was, old.event)
                lines[at] = replace(line, first_id=old.first_id, inserted=old.inserted, was=was)
        elif line.action in undone or logged.supersedes:
            continue
        elif logged.precedes:
            lines.insert(ids.index(logged.precedes), replace(line, inserted=True))
        else:
            lines.append(line)
    return games


class _Logged(NamedTuple):
    """A game with one of its events. With no `id`, it has none yet."""

    game: int
    players: str
    begun_by: int
    id: int | None
    action: int
    kind: str
    notes: str
    supersedes: int | None
    precedes: int | None


# The two parts of a row of the log.
_LOGGED, _CELL = slice(len(_Logged._fields)), slice(len(_Logged._fields), None)


@lru_cache(maxsize=1024)
def _line(logged: _Logged, whole_rows: tuple[tuple[Any, ...], ...]) -> SheetLine:
    """Kept, since each save reads all of its sheet again, twice."""
    rows = [row[_CELL] for row in whole_rows]
    entries = {person: text for person, text, _, _ in rows if person}
    return SheetLine(
        Event(EventKind(logged.kind), entries, tuple(logged.notes.split())),
        {p: msgspec.json.decode(kept, type=Evidence) for p, _, _, kept in rows if kept},
        {p: played_by for p, _, played_by, _ in rows if played_by},
        id=logged.id or 0,
        first_id=logged.id or 0,
        action=logged.action,
    )
