"""Each table's half-typed deal, with those that wait behind it and those that were cleared."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from rummyclub.desk.core.desk import new_key
from rummyclub.desk.deal_entry.cells import Cell, as_typed
from rummyclub.desk.play import turns
from rummyclub.desk.play.sheets import Evidence, SheetLine
from rummyclub.scoring.entries import DISPUTED, REDEAL, UNSETTLED, VOID, is_out
from rummyclub.scoring.prices import ADVISED
from rummyclub.seating.room import Sitting

# A kept ruling says which clause it applied, and that tells what it wrote on the deal.
_CLAUSES_THAT_MARK = {
    "G10": ADVISED,
    "G16": REDEAL,
    "G19": REDEAL,
    "G20": REDEAL,
    "G30": DISPUTED,
}
_CLAUSES_THAT_WRITE_AN_ENTRY = {"G12", "G13, G12", "G14", "G15", "G17", "G18", "G21"}

# By action, the earliest first: the right person for each wrong one, or 0 for nobody.
ExchangesMade = dict[int, dict[int, int]]
_Kept = TypeVar("_Kept")


@dataclass
class Draft:
    """A half-typed deal. Desks keep these in a file: add fields with defaults, rename none."""

    # By player, in column order, leaving out the blanks.
    cells: dict[int, str] = field(default_factory=dict)
    note: str = ""
    evidence: dict[int, Evidence] = field(default_factory=dict)
    # The number of lines on the sitting's sheets when typing began.
    lines_seen: int | None = None
    # It changes with every edit, so that saving the same entries twice records once, and saving
    # others is never taken for that.
    key: str = field(default_factory=new_key)
    # Who was dealt in when typing began, and who was then sitting out in rotation.
    dealt_in: tuple[int, ...] | None = None
    sitting_out: int | None = None
    # By player, the entry, mark or note that their ruling wrote; empty if play simply went on.
    ruled: dict[int, str] = field(default_factory=dict)
    # The unlikely entries that have been queried, and so are not queried again.
    queried: dict[int, str] = field(default_factory=dict)
    # The deal that comes back to the entry row once this one is saved or cleared.
    waiting: "Draft | None" = None
    # The key that it had when it was queried for being the same as the deal before.
    repeat_queried: str = ""
    # Those that its names already allow for. It is filled in only for the file.
    exchanges: ExchangesMade | None = None

    def __post_init__(self) -> None:
        for player in self.evidence.keys() - self.ruled.keys():
            self.tie_ruling(player)

    @classmethod
    def of_line(cls, line: SheetLine) -> Self:
        """A saved line as it would be typed, but no longer void."""
        cells = {player: as_typed(text) for player, text in line.event.entries.items()}
        note = " ".join(note for note in line.event.notes if note != VOID.text)
        return cls(cells, note, dict(line.evidence), queried=dict(cells))

    @classmethod
    def taken_back(cls, line: SheetLine, sitting_out: int | None) -> Self:
        """A line that has come off the sheet. The app writes its OUTs again when it is saved."""
        draft = cls.of_line(line)
        cells = {p: text for p, text in draft.cells.items() if text != UNSETTLED}
        played = turns.played(line.event)
        dealt_in = tuple(player for player in draft.cells if player in played)
        return replace(
            draft,
            cells={p: text for p, text in cells.items() if not is_out(text)},
            dealt_in=dealt_in or None,
            sitting_out=sitting_out,
        )

    @property
    def blank(self) -> bool:
        return not self.cells and not self.note.strip()

    @property
    def unsaved(self) -> bool:
        """Whether anything would be lost with it."""
        return not self.blank or self.waiting is not None

    def tie_ruling(self, player: int) -> None:
        """Note what the player's ruling has just written, so that it goes when that does."""
        kept = self.evidence[player]
        if mark := _CLAUSES_THAT_MARK.get(kept.clause):
            self.ruled[player] = mark.text if mark.text in self._written(player) else ""
        elif kept.cards or kept.clause in _CLAUSES_THAT_WRITE_AN_ENTRY:
            self.ruled[player] = Cell.of(self.cells.get(player, "")).main
        else:
            self.ruled[player] = ""

    def rulings(self) -> dict[int, Evidence]:
        """Those that still stand, since what they wrote has not been changed."""
        return {
            player: kept
            for player, kept in self.evidence.items()
            if self.ruled.get(player, "") in ("", *self._written(player))
        }

    def rename(self, right: Mapping[int, int]) -> None:
        """Give each wrong person's entry to the right one, here and in the deals that wait."""

        def renamed(kept: Mapping[int, _Kept]) -> dict[int, _Kept]:
            return {to: one for player, one in kept.items() if (to := right.get(player, player))}

        self.cells, self.evidence = renamed(self.cells), renamed(self.evidence)
        self.ruled, self.queried = renamed(self.ruled), renamed(self.queried)
        if self.dealt_in is not None:
            self.dealt_in = tuple(renamed(dict.fromkeys(self.dealt_in)))
        if self.sitting_out is not None:
            self.sitting_out = right.get(self.sitting_out, self.sitting_out) or None
        if self.waiting:
            self.waiting.rename(right)

    def _written(self, player: int) -> tuple[str, ...]:
        cell = Cell.of(self.cells.get(player, ""))
        return (cell.main, *cell.marks, *self.note.upper().split())


class Drafts:
    """The next deal of each table, as far as it has been typed. `kept` is an earlier `to_keep`."""

    def __init__(self, kept: Mapping[str, Draft] | None = None) -> None:
        self._drafts = dict(kept or {})
        self._cleared: dict[str, list[Draft]] = {}
        self._exchanges = {
            name: one.exchanges for name, one in self._drafts.items() if one.exchanges is not None
        }

    def follow(self, sitting: Sitting, exchanges: ExchangesMade) -> list[dict[int, int]]:
        """Keep each entry with its seat as players are exchanged, or an exchange is undone.

        Returns the changes of name that this took, in order.
        """
        name = _name(sitting)
        known, self._exchanges[name] = self._exchanges.get(name, exchanges), exchanges
        undone = [known[action] for action in reversed(known) if action not in exchanges]
        changes = [{right: wrong for wrong, right in one.items() if right} for one in undone]
        changes += [one for action, one in exchanges.items() if action not in known]
        for draft in (self.of(sitting), *self._cleared.get(name, ())):
            for change in changes:
                draft.rename(change)
        return changes

    def of(self, sitting: Sitting) -> Draft:
        if (name := _name(sitting)) not in self._drafts:
            self._drafts[name] = Draft()
        return self._drafts[name]

    def put_first(self, sitting: Sitting, draft: Draft) -> None:
        """Whatever is half typed waits behind it."""
        present = self.of(sitting)
        draft.waiting = present.waiting if present.blank else present
        self._drafts[_name(sitting)] = draft

    def take(self, sitting: Sitting) -> Draft:
        """Remove the draft from the entry row, which goes to the deal waiting behind it."""
        draft = self.of(sitting)
        self._drafts[_name(sitting)] = following = draft.waiting or Draft()
        # This desk has itself changed the sheet since that deal was begun.
        following.lines_seen = None
        return replace(draft, waiting=None)

    def saved(self, sitting: Sitting) -> None:
        self.take(sitting)
        self._cleared.pop(_name(sitting), None)

    def clear(self, sitting: Sitting) -> None:
        """It can be brought back until the table's next deal is saved."""
        if not (draft := self.take(sitting)).blank:
            self._cleared.setdefault(_name(sitting), []).append(draft)

    def has_cleared(self, sitting: Sitting) -> bool:
        return bool(self._cleared.get(_name(sitting)))

    def bring_back(self, sitting: Sitting) -> None:
        if self.has_cleared(sitting):
            self.put_first(sitting, self._cleared[_name(sitting)].pop())

    def to_keep(self) -> dict[str, Draft]:
        return {
            name: replace(draft, exchanges=self._exchanges.get(name))
            for name, draft in self._drafts.items()
            if draft.unsaved
        }


def _name(sitting: Sitting) -> str:
    # After a restore a number may be given to another sitting, which began at another time.
    return f"{sitting.id} {sitting.opened_at}"
