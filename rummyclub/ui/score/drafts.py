"""Half-typed deals, kept in a file at this desk so that a crash loses none."""

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from rummyclub.desk.core.desk import new_key
from rummyclub.desk.core.places import data_folder
from rummyclub.desk.play.sheets import Evidence, SheetLine
from rummyclub.scoring.entries import parse_notes
from rummyclub.scoring.game import Event
from rummyclub.seating.room import Sitting
from rummyclub.ui.hub import Hub
from rummyclub.ui.prefs import recall, remember


@dataclass
class Draft:
    """`lines_seen` is the sheet's length when typing began. `key` changes with every edit, so
    that saving the same entries twice records once, and saving others is never taken for that."""

    cells: dict[int, str] = field(default_factory=dict)
    note: str = ""
    evidence: dict[int, Evidence] = field(default_factory=dict)
    lines_seen: int | None = None
    key: str = field(default_factory=new_key)

    @property
    def blank(self) -> bool:
        return not self.cells and not self.note.strip()

    def line(self, kind: str = "deal") -> SheetLine:
        return SheetLine(Event(kind, dict(self.cells), parse_notes(self.note)), dict(self.evidence))


class Drafts:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._drafts = {} if hub.demo else recall(self._path, dict[str, Draft])

    @property
    def _path(self) -> Path:
        """Follows the club, which may be moved to a server while the window is open."""
        club = sha256(self._hub.desk.database.name.encode()).hexdigest()[:12]
        return data_folder() / f"drafts-{club}.json"

    def of(self, sitting: Sitting) -> Draft:
        return self._drafts.setdefault(_name(sitting), Draft())

    def discard(self, sitting: Sitting) -> None:
        self._drafts.pop(_name(sitting), None)
        self.keep()

    def keep(self) -> None:
        if not self._hub.demo:
            remember(self._path, {name: d for name, d in self._drafts.items() if not d.blank})


def _name(sitting: Sitting) -> str:
    # After a restore a number may be given to another sitting, which began at another time.
    return f"{sitting.id} {sitting.opened_at}"
