"""Writing on a score sheet, and posting the money that the change moves."""

from collections.abc import Container, Iterable, Sequence

from rummyclub.desk.core.work import Work
from rummyclub.desk.play import table_ledger
from rummyclub.desk.play.sheets import Sheet, SheetLine, SittingSheets
from rummyclub.errors import Refusal
from rummyclub.limits import ENTRY
from rummyclub.money.accounts import Transfer
from rummyclub.scoring.game import EntryFault, Event, EventKind, Flow, Standing, difference
from rummyclub.store import tables
from rummyclub.store.writer import to_json
from rummyclub.text.amounts import over_or_short
from rummyclub.text.messages import msg


def rewrite(
    work: Work,
    scores: SittingSheets,
    sheet: Sheet,
    lines: Sequence[SheetLine],
    new: Container[int],
) -> tuple[Standing, list[int]]:
    """Make `lines` the sheet. Those at the `new` positions are stored, and their ids returned.

    A new line that has an `id` supersedes that event. A game that can no longer be played on is
    ended, so that its pot is never left without an owner.
    """
    for position, line in enumerate(lines):
        if position in new and not line.id:
            _check_lengths(line)
    after = sheet.scored(lines, new)
    game_id = sheet.id or begin(work, scores.sitting.id, sheet.game.players)
    stored = []
    for position, line in enumerate(lines):
        if position in new:
            later = [old.id for old in lines[position + 1 :] if old.id]
            stored.append(_store(work, game_id, line, None if line.id or not later else later[0]))
    if after.playing and (scores.closed or sheet is not scores.sheet):
        ending = SheetLine(Event(EventKind.ABANDON))
        _store(work, game_id, ending, None)
        after = sheet.scored([*lines, ending])
    post_flows(work, scores.sitting.id, difference(sheet.posted_flows, after.flows))
    if scores.closed:
        check_results(scores, after)
        table_ledger.clear(work, scores)
    return after, stored


def _check_lengths(line: SheetLine) -> None:
    """Before scoring, whose refusal would quote the whole of a pasted page."""
    for person, text in line.event.entries.items():
        if fault := ENTRY.fault(text):
            raise EntryFault(fault, person)


def check_results(scores: SittingSheets, standing: Standing) -> None:
    """A table that kept its own score can be settled only on results that sum to zero."""
    if scores.sitting.terms.own_score and (apart := sum(standing.totals.values())):
        stake = scores.sitting.terms.stake
        points = f"{apart:+}"
        if not stake:
            raise Refusal(
                msg("The results must sum to zero, but come to {points} points.", points=points)
            )
        raise Refusal(
            msg(
                "The results must sum to zero, but come to {points} points ({difference}).",
                points=points,
                difference=over_or_short(apart * stake),
            )
        )


def append(work: Work, scores: SittingSheets, *lines: SheetLine) -> tuple[Standing, list[int]]:
    old = scores.sheet.lines
    new = range(len(old), len(old) + len(lines))
    return rewrite(work, scores, scores.sheet, (*old, *lines), new)


def begin(work: Work, sitting_id: int, players: Iterable[int]) -> int:
    return work.write.add_one(tables.game, sitting=sitting_id, players=" ".join(map(str, players)))


def post_flows(work: Work, sitting_id: int, flows: Iterable[Flow]) -> None:
    table_ledger.post(
        work,
        sitting_id,
        [
            Transfer(
                table_ledger.account(sitting_id, flow.payer),
                table_ledger.account(sitting_id, flow.payee),
                flow.paise,
                flow.kind,
                flow.clause,
            )
            for flow in flows
        ],
    )


def _store(work: Work, game_id: int, line: SheetLine, precedes: int | None) -> int:
    event_id = work.write.add_one(
        tables.event,
        game=game_id,
        kind=line.event.kind,
        notes=" ".join(line.event.notes),
        supersedes=line.id or None,
        precedes=precedes,
    )
    entries = (
        {
            "event": event_id,
            "position": position,
            "person": person,
            "played_by": line.played_by.get(person),
            "text": text,
            "evidence": to_json(line.evidence[person]) if person in line.evidence else None,
        }
        for position, (person, text) in enumerate(line.event.entries.items())
    )
    work.write.add(tables.entry, *entries)
    return event_id
