"""What staff have said a file's columns mean, kept for the next file with those headings."""

from typing import Self

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.fingerprints import fingerprint
from rummyclub.desk.core.floor_log import Payload, floor_events
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.exchange.roster import RosterFile
from rummyclub.exchange.roster_layout import IGNORE, Choices, Layout


class ColumnsChosen(Payload, frozen=True):
    """It is noted with the import, so undoing a mistaken import forgets the mistake too."""

    kind = "columns"
    # A digest of them.
    headings: str
    choices: Choices

    @classmethod
    def of(cls, layout: Layout, choices: Choices) -> Self:
        return cls(fingerprint(layout.signature), choices)


def _latest(view: View) -> dict[str, Choices]:
    return {one.data.headings: one.data.choices for one in floor_events(view, ColumnsChosen)}


def remember(work: Work, chosen: ColumnsChosen) -> None:
    if chosen.choices != _latest(work).get(chosen.headings, Choices()):
        work.note(chosen)


@query(*ANY_STAFF)
def recall(view: View, file: RosterFile, sheet: str = "") -> Choices:
    """What was last chosen for these headings. With no `sheet`, that may include the sheet."""
    known = _latest(view)

    def for_headings_of(name: str) -> Choices:
        return known.get(fingerprint(file.layout(Choices(name)).signature), Choices())

    if not sheet:
        used = (one.sheet for one in reversed(known.values()) if one.sheet in file.sheets)
        sheet = next((name for name in used if name and for_headings_of(name).sheet == name), "")
    return Choices(sheet, for_headings_of(sheet).columns if known else {})


def overruled(earlier: Choices, columns: dict[str, str]) -> Choices:
    """A meaning that is given to one column is taken from any that had it before."""
    taken = set(columns.values()) - {IGNORE}
    kept = {key: meaning for key, meaning in earlier.columns.items() if meaning not in taken}
    return Choices(earlier.sheet, kept | columns)
