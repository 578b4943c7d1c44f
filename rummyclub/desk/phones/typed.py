"""A deal as a phone holds it, and that deal set against the table as it now stands.

A phone keeps its own entries, so that they survive a lost connection, and sends them whole.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Self

import msgspec
import sqlalchemy as sa

from rummyclub.desk.core.floor_log import Stood
from rummyclub.desk.core.view import View
from rummyclub.desk.deal_entry.cells import Cell
from rummyclub.desk.deal_entry.declarations import counted_hand
from rummyclub.desk.deal_entry.drafts import TypedDeal, all_players
from rummyclub.desk.deal_entry.kept_drafts import Draft
from rummyclub.desk.deal_entry.lookups import exchanges_at
from rummyclub.desk.play.deals import due_to_play
from rummyclub.desk.play.sheets import Evidence, SheetLine, SittingSheets
from rummyclub.scoring.game import Code
from rummyclub.scoring.prices import MISCOUNTED, VALUE_CARDS
from rummyclub.seating import rotation
from rummyclub.store import tables

Id = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]
# A code and the figure after it. A cell's first part is how the deal ended; a count has no code.
Part = tuple[str, str]

_noted = tables.floor_event
_STOOD_SINCE = sa.select(_noted.c.person).where(
    _noted.c.sitting == sa.bindparam("sitting"),
    _noted.c.kind == Stood.kind,
    _noted.c.action > sa.bindparam("action"),
)


@dataclass(frozen=True)
class Began:
    """The table when typing began."""

    # How far the sheets had come: see `mark_of`.
    mark: str = ""
    dealt_in: tuple[Id, ...] = ()
    sitting_out: Id | None = None
    # The last exchange of players that the names allow for.
    exchange: Id = 0

    @classmethod
    def now(cls, view: View, scores: SittingSheets) -> Self:
        exchange = max(exchanges_at(view, scores.sitting.id), default=0)
        out = rotation.sitting_out(scores.sitting)
        return cls(mark_of(scores), due_to_play(scores), out, exchange)


@dataclass(frozen=True)
class Typed:
    """It is stored with a proposal: add fields with defaults, and rename none."""

    began: Began = Began()
    cells: dict[Id, tuple[Part, ...]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    # As in a `Draft`. A table's phone may give a counted hand, but never a ruling.
    evidence: dict[Id, Evidence] = field(default_factory=dict)
    ruled: dict[Id, str] = field(default_factory=dict)
    # The line that it corrects. A missed deal goes before a line, or with 0 after the last.
    corrects: Id | None = None
    missed_before: Id | None = None

    @property
    def amends(self) -> bool:
        return self.corrects is not None or self.missed_before is not None

    def holding(self, draft: Draft, codes: tuple[Code, ...]) -> Self:
        """With the draft's entries in place of its own."""
        return replace(
            self,
            cells={player: _parts(text, codes) for player, text in draft.cells.items()},
            notes=tuple(draft.note.split()),
            evidence=draft.evidence,
            ruled=draft.ruled,
        )


def last_line(scores: SittingSheets) -> SheetLine | None:
    return next((sheet.lines[-1] for sheet in reversed(scores.sheets) if sheet.lines), None)


def mark_of(scores: SittingSheets) -> str:
    """It changes when a line is added or taken back, a game begins, or a deal is counted."""
    last, sitting = last_line(scores), scores.sitting
    counted = sitting.deals if sitting.terms.own_score else 0
    return f"{len(scores.sheets)}.{last.first_id if last else 0}.{counted}"


def brought_up_to_date(view: View, scores: SittingSheets, typed: Typed) -> Typed:
    """Entries follow an exchange of players, and go with anyone who cannot have been dealt in."""
    if typed.amends:
        return typed
    began, exchanges = typed.began, exchanges_at(view, scores.sitting.id)
    evidence = dict(typed.evidence)
    if view.caller.sitting:
        evidence = {player: counted_hand(one) for player, one in evidence.items() if one.cards}
    draft = Draft(
        {player: _text(parts) for player, parts in typed.cells.items()},
        " ".join(typed.notes),
        evidence,
        dealt_in=tuple(dict.fromkeys(began.dealt_in)),
        sitting_out=began.sitting_out,
        ruled={player: wrote for player, wrote in typed.ruled.items() if player in evidence},
    )
    for action, right in exchanges.items():
        if action > began.exchange:
            draft.rename(right)
    there = _lately_seated(view, scores)
    draft.rename(dict.fromkeys({*draft.cells, *draft.evidence, *began.dealt_in} - there, 0))
    dealt_in = (draft.dealt_in or ())[: scores.sitting.terms.rules.dealt_in]
    out = draft.sitting_out if draft.sitting_out in there else None
    began = Began(began.mark, dealt_in, out, max(exchanges, default=0))
    return replace(typed.holding(draft, scores.sheet.standing.codes), began=began)


def _lately_seated(view: View, scores: SittingSheets) -> set[int]:
    """Those at the table, and those who have got up since its last line was written."""
    last, sitting = last_line(scores), scores.sitting
    written = view.row(tables.event, last.first_id)["action"] if last else 0
    stood = view.rows(_STOOD_SINCE, sitting=sitting.id, action=written)
    return {*sitting.people, *(person for (person,) in stood if person in sitting.columns)}


def as_deal(scores: SittingSheets, typed: Typed) -> TypedDeal:
    """The same deal that the window would hold, had it been typed there."""
    if typed.corrects is not None:
        deal = TypedDeal.correction(scores, *scores.find(typed.corrects))
    elif typed.missed_before:
        deal = TypedDeal.missed_deal(scores, *scores.find(typed.missed_before))
    elif typed.missed_before is not None:
        deal = TypedDeal.missed_deal(scores, scores.sheet, None)
    else:
        deal = TypedDeal.next_deal(scores, scores.sheet, Draft())
    known = all_players(deal.sheet)
    cells = {player: _text(parts) for player, parts in typed.cells.items() if player in known}
    note = " ".join(code.text for code in deal.notes if code.text in typed.notes)
    deal.type_in(cells, note)
    if not typed.amends:
        deal.draft.dealt_in, deal.draft.sitting_out = typed.began.dealt_in, typed.began.sitting_out
        deal.type_in(_with_blanks_written(deal), note)
    deal.draft.evidence, deal.draft.ruled = dict(typed.evidence), dict(typed.ruled)
    return deal


def _with_blanks_written(deal: TypedDeal) -> Mapping[int, str]:
    """Someone who sits out may still have advised the declarer."""
    cells = {player: deal.cell(player) for player in deal.draft.cells}
    return {
        player: deal.draft.cells[player]
        if cell.main
        else str(replace(cell, main=deal.blank_means(player)))
        for player, cell in cells.items()
    }


def _text(parts: tuple[Part, ...]) -> str:
    """An announced count goes straight after the true one, whichever mark was pressed first."""
    main, marks = parts[:1], sorted(parts[1:], key=lambda part: part[0] != MISCOUNTED.text)
    return " ".join(" ".join(code + figure for code, figure in (*main, *marks)).split())


def _parts(text: str, codes: tuple[Code, ...]) -> tuple[Part, ...]:
    """
    >>> _parts("WR 41 said 6 +30 ADV", (Code("WR ", ""),))
    (('WR ', '41'), ('said ', '6'), ('+', '30'), ('ADV', ''))
    """
    cell = Cell.of(text)
    main, miscounted, said = cell.main.partition(MISCOUNTED.text.strip().upper())
    first, _, rest = main.strip().partition(" ")
    code = next((one.text for one in codes if not one.suffix and one.text.strip() == first), "")
    parts = [(code, rest if code else main.strip())]
    if miscounted:
        parts.append((MISCOUNTED.text, said.strip()))
    for mark in cell.marks:
        figure = mark.removeprefix(VALUE_CARDS.text)
        parts.append((mark, "") if figure == mark else (VALUE_CARDS.text, figure))
    return tuple(parts)
