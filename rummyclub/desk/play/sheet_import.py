"""A paper sheet, typed up after a power cut, goes into an open sitting: all of it or none."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF, SCOREKEEPER
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.play import deals, posting, sheets, turns
from rummyclub.desk.play.committee_rights import check_not_revived, gist
from rummyclub.desk.play.sheets import SheetLine, SittingSheets
from rummyclub.errors import BadInput
from rummyclub.exchange.sheet import NotAPlayer, SheetFile
from rummyclub.scoring.entries import REDEAL
from rummyclub.scoring.game import Event, EventKind
from rummyclub.scoring.sheets import PlacedEvent, read_events, score_events
from rummyclub.seating.room import Sitting
from rummyclub.text.messages import joined, msg, plural


@dataclass(frozen=True)
class SheetPreview:
    """`deals` would be added, bringing each player `points`; `known` are on the sheet already.

    `events` is every line to add, re-deals and rejoins too. With none there is nothing to do.
    """

    deals: int
    known: int
    points: Mapping[int, int]
    names: Mapping[int, str]
    events: tuple[Event, ...]


@query(*ANY_STAFF)
def preview_sheet(view: View, sitting_id: int, sheet: SheetFile) -> SheetPreview:
    """Refuses whatever `import_sheet` would refuse."""
    view.room.sitting(sitting_id)
    scores = sheets.sitting_sheets(view, sitting_id)
    columns = _columns(view, scores, sheet.players)
    typed = read_events(sheet.rows, columns)
    before, written = scores.sheet.standing, [line.event for line in scores.sheet.lines]
    # After a change of terms, a pencil may have numbered on or begun again.
    next_numbers = str(scores.sheet.next_deal), str(before.deals + 1)
    follows_on = any(row.deal in next_numbers for row in sheet.rows[:1])
    start = _first_new(scores, typed, follows_on=follows_on)
    scored = score_events(scores.sheet.game, typed[start:], columns, written)
    _played_on(scores, scored.events)
    check_not_revived(view, scores, scored.events)
    after = scored.standing
    return SheetPreview(
        deals=after.deals - before.deals,
        known=sum(one.event.kind == EventKind.DEAL and _counts(one.event) for one in typed[:start]),
        points={p: after.totals.get(p, 0) - before.totals.get(p, 0) for p in columns},
        names=view.names(columns),
        events=scored.events,
    )


@use_case(ActionKind.SHEET_IMPORT, SCOREKEEPER)
def import_sheet(work: Work, sitting_id: int, sheet: SheetFile) -> int:
    """Returns the number of deals added."""
    preview = preview_sheet(work, sitting_id, sheet)
    scores = sheets.sitting_sheets(work, sitting_id)
    if not preview.events:
        work.say(
            msg(
                "{table}: every deal in this file is already there. Nothing was changed.",
                table=scores.table,
            )
        )
        return 0
    standing, ids = posting.append(work, scores, *map(SheetLine, preview.events))
    work.say(
        plural(
            "{table}: {count} deal added from the paper sheet.",
            "{table}: {count} deals added from the paper sheet.",
            preview.deals,
            table=scores.table,
        )
    )
    if preview.known:
        work.say(
            plural(
                "The sheet already had the first {count} deal.",
                "The sheet already had the first {count} deals.",
                preview.known,
            )
        )
    tables = _played_on(scores, preview.events)
    for event, event_id, (before, after) in zip(preview.events, ids, pairwise(tables), strict=True):
        deals.follow_dispute(work, scores, None, SheetLine(event, first_id=event_id))
        turns.note_deal(work, event_id, before, after)
    deals.update_table(work, tables[-1], standing)
    return preview.deals


def _played_on(scores: SittingSheets, events: Sequence[Event]) -> list[Sitting]:
    """The table as it is, and after each event.

    The paper says who really played, so it overrules the rotation with no reason asked.
    """
    tables, earlier = [scores.sitting], turns.written(scores)
    for event in events:
        sitting = tables[-1]
        if event.kind == EventKind.DEAL:
            sitting = turns.after_line(sitting, event, turns.latecomers(sitting, earlier, event))
        else:
            deals.check_rejoin(sitting, event)
        tables.append(sitting)
        earlier.append(event)
    return tables


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


# A heading is tried against each in turn, so a whole name wins over another's first name.
_MATCHES: tuple[Callable[[str, people.Person], bool], ...] = (
    lambda heading, one: heading in (_folded(one.name), _folded(f"{one.name} ({one.member_no})")),
    lambda heading, one: heading == _folded(one.member_no),
    lambda heading, one: people.number_key(heading) == people.number_key(one.member_no) != "",
    lambda heading, one: heading == _folded(one.name).partition(" ")[0],
)


def _columns(view: View, scores: SittingSheets, headings: Sequence[str]) -> dict[int, str]:
    """Each column's player and heading, in the file's order."""
    sat = [people.person(view, person) for person in scores.sitting.columns]
    columns: dict[int, str] = {}
    for heading in headings:
        tries = ([one for one in sat if fits(_folded(heading), one)] for fits in _MATCHES)
        found = next(filter(None, tries), [])
        if len(found) != 1:
            fault = (
                msg(
                    "Column {heading} names more than one player who has sat at {table}.",
                    heading=heading,
                    table=scores.table,
                )
                if found
                else msg(
                    "Column {heading} names nobody who has sat at {table}.",
                    heading=heading,
                    table=scores.table,
                )
            )
            advice = msg("Head it with the player's full name or member number.")
            refusal = joined([fault, advice])
            raise BadInput(refusal) if found else NotAPlayer(refusal, heading)
        if (first := columns.get(found[0].id)) is not None:
            raise BadInput(
                msg(
                    "Columns {first} and {heading} are both {name}.",
                    first=first,
                    heading=heading,
                    name=found[0].name,
                )
            )
        columns[found[0].id] = heading
    return columns


def _counts(event: Event) -> bool:
    """A re-deal is often left off paper, so it plays no part in matching the two sheets."""
    return REDEAL.text not in event.notes


def _first_new(scores: SittingSheets, typed: Sequence[PlacedEvent], *, follows_on: bool) -> int:
    """Where the part of the file begins that the sitting does not have yet.

    One deal may repeat another by chance, so it is new if the file's numbering `follows_on`.
    """
    places = [at for at, one in enumerate(typed) if _counts(one.event)]
    paper = [typed[at] for at in places]
    lines = [line for sheet in scores.sheets for line in sheet.lines if _counts(line.event)]
    # A missed deal may have been put in among those that an earlier import brought.
    readings = [_agreement(paper, kept) for kept in (lines, [x for x in lines if not x.inserted])]
    overlaps = [agrees for reading in readings for agrees in reading]
    known = max((len(agrees) for agrees in overlaps if all(agrees)), default=0)
    if known == 1 and follows_on:
        known = 0
    if known == len(paper):
        return len(typed)
    nearest = max(overlaps, key=sum, default=[])
    if sum(nearest) > max(known, 1) and 2 * sum(nearest) >= len(nearest):
        raise BadInput(
            msg(
                "{place} differs from the sheet at {table}, though the deals round it are "
                "there already. Correct one or the other, then import again.",
                place=paper[nearest.index(False)].place,
                table=scores.table,
            )
        )
    return places[known - 1] + 1 if known else 0


def _agreement(paper: Sequence[PlacedEvent], lines: Sequence[SheetLine]) -> list[list[bool]]:
    """Lay the paper against each line in turn, and see which of its deals agree from there on.

    A line agrees as it stands, or as it stood before a correction.
    """
    typed = [gist(one.event) for one in paper]
    versions = [[gist(event) for event in (line.event, *line.was)] for line in lines]
    return [
        [deal in known for deal, known in zip(typed, versions[start:], strict=False)]
        for start in range(len(lines))
    ]
