"""Amending what a table agreed: its game, its stake, its jokers or its entry.

A sheet is played under one set of terms, so a change from the next deal begins a new sheet.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT, COMMITTEE, SCOREKEEPER
from rummyclub.desk.core.floor_log import TermsAmended
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.floor.offers import may_agree
from rummyclub.desk.play import posting, sheets, table_ledger
from rummyclub.desk.play.deals import too_few_for_a_game
from rummyclub.desk.play.sheets import Sheet, SittingSheets
from rummyclub.errors import BadInput, Refusal
from rummyclub.rules.catalogue import chosen
from rummyclub.rules.ruleset import RuleSet
from rummyclub.scoring.entries import VOID, is_out
from rummyclub.scoring.formats.own_score import check_own_score
from rummyclub.scoring.game import CLUB, PARTY_NAMES, EntryFault, difference
from rummyclub.seating import rotation
from rummyclub.seating.room import Terms
from rummyclub.store import rooms, tables
from rummyclub.store.days import day_of
from rummyclub.store.writer import to_json
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, from_file, joined, msg


class Since(StrEnum):
    START = "start"
    # Where the terms have been changed in play: from that deal on.
    LAST_CHANGE = "last change"  # not shown
    NEXT_DEAL = "next deal"  # not shown


@dataclass(frozen=True)
class Amendment:
    game: str
    # Paise a point, or a flake.
    stake: int
    since: Since = Since.START
    neighbours: bool = False
    # It may set `entry` or `flakes_a_point`.
    prize: Mapping[str, int] = field(default_factory=dict)


class Change(NamedTuple):
    """What one party has won so far, before and after. Amounts are paise."""

    name: str
    points_before: int
    points: int
    before: int
    after: int
    # They have left or the table has closed, so the difference is owed to them or by them.
    gone: bool


@query(*ANY_STAFF)
def starting_points(view: View, sitting_id: int) -> list[Since]:
    scores = sheets.sitting_sheets(view, sitting_id)
    return [
        Since.START,
        *([Since.LAST_CHANGE] if _last_change(scores) else []),
        *([] if scores.closed else [Since.NEXT_DEAL]),
    ]


def changes(work: Work, sitting_id: int, amendment: Amendment) -> list[Change]:
    """What `amend_terms` would do to each player. It writes, so it is for `Desk.rehearse`."""
    old = sheets.sitting_sheets(work, sitting_id)
    amend_terms.run(work, sitting_id, amendment)
    new = sheets.sitting_sheets(work, sitting_id)
    before, after, sitting = old.winnings(), new.winnings(), old.sitting
    names = work.names(sitting.columns) | PARTY_NAMES
    return [
        Change(
            name=names[party],
            points_before=old.points()[party],
            points=new.points()[party],
            before=before[party],
            after=after[party],
            gone=old.closed or party not in (*sitting.people, CLUB),
        )
        for party in (*sitting.columns, *([CLUB] if before[CLUB] or after[CLUB] else []))
    ]


@use_case(ActionKind.TERMS, ATTENDANT, SCOREKEEPER, COMMITTEE)
def amend_terms(work: Work, sitting_id: int, amendment: Amendment) -> None:
    old = sheets.sitting_sheets(work, sitting_id)
    rules, terms = _agreed(work, old, amendment)
    kept = _sheets_kept(old, amendment.since)
    if terms == old.sitting.terms and len(kept) >= _last_change(old):
        raise BadInput(msg("These are the table's terms already. Change one of them."))
    _check_fit(old, rules, kept)
    _check_days(work, old, old.sheets[len(kept) :])
    amended = TermsAmended(was=old.sitting.terms, now=terms, after=kept[-1].id if kept else 0)
    work.note(amended, sitting=sitting_id)
    sitting = replace(old.sitting, terms=terms)
    rooms.touch(work.write, sitting_id, ruleset=terms.digest, game=terms.game, stake=terms.stake)
    if old.closed:
        rooms.touch(work.write, sitting_id, state=to_json(sitting))
    else:
        work.save_sitting(sitting)
    # A seat that the new terms open may have gone to the queue.
    sitting = sitting if old.closed else work.room.sitting(sitting_id)
    if len(kept) == len(old.sheets):
        posting.begin(work, sitting_id, sitting.people)
    new = sheets.sitting_sheets(work, sitting_id)
    work.lead_with(_news(new, amendment.since if kept else Since.START))
    for at in range(len(kept), len(new.sheets)):
        _score_again(work, new, new.sheets[at], old.sheets[at] if at < len(old.sheets) else None)
    if new.closed:
        table_ledger.clear(work, new)
    else:
        _tell_of_leavers(work, old, new)
        playing = new.sheet.standing.playing if new.sheet.id else None
        work.save_sitting(rotation.with_game(sitting, playing))


def _agreed(work: Work, scores: SittingSheets, amendment: Amendment) -> tuple[RuleSet, Terms]:
    """A table that keeps its game also keeps the rule values with which it began."""
    was = scores.sitting.terms
    if (amendment.game, amendment.stake) != (was.game, was.stake):
        work.settings.check_play(amendment.game, amendment.stake)
    rules = scores.rules if amendment.game == was.game else work.settings.rules(amendment.game)
    if set(amendment.prize) - {"entry", "flakes_a_point"}:
        raise BadInput(msg("A table chooses only its entry, or its flakes a point."))
    prize = {f"prize.{name}": value for name, value in amendment.prize.items()}  # not shown
    rules = chosen(rules, prize)
    same = rules == scores.rules
    return rules, replace(
        was,
        game=amendment.game,
        title=rules.title,
        digest=was.digest if same else rooms.keep_rules(work.connection, work.write, rules),
        stake=amendment.stake,
        rules=rules.table,
        neighbours=amendment.neighbours and may_agree(rules).neighbours,
    )


def _last_change(scores: SittingSheets) -> int:
    """How many sheets were played before the present terms began."""
    terms = [(sheet.game.rules, sheet.game.stake, sheet.neighbours) for sheet in scores.sheets]
    return max((at + 1 for at, one in enumerate(terms) if one != terms[-1]), default=0)


def _sheets_kept(scores: SittingSheets, since: Since) -> tuple[Sheet, ...]:
    """Those that keep the terms under which they were played."""
    if since != Since.NEXT_DEAL:
        return scores.sheets[: _last_change(scores) if since == Since.LAST_CHANGE else 0]
    sitting, last = scores.sitting, scores.sheet
    if scores.closed:
        raise Refusal(
            msg(
                "{table} has closed, so it has no next deal. Amend it from the start.",
                table=scores.table,
            )
        )
    if sitting.terms.own_score and sitting.deals:
        raise Refusal(
            msg(
                "This table keeps its own score, so its results have one stake. Amend it from "
                "the start, or close it and open another."
            )
        )
    if not last.lines:
        return scores.sheets[:-1]
    if last.standing.playing:
        raise Refusal(
            msg("A game is under way. Amend it from the start, or wait until it is over.")
        )
    if last.standing.over and len(sitting.seats) < 2:
        raise too_few_for_a_game(scores)
    return scores.sheets


def _check_fit(scores: SittingSheets, rules: RuleSet, kept: tuple[Sheet, ...]) -> None:
    sitting, game = scores.sitting, from_file(rules.title)
    if len(sitting.seats) > rules.table.seats:
        raise Refusal(
            msg(
                "{game} has {seats} seats, and {players} players sit at {table}. Some must leave "
                "or move first.",
                game=game,
                seats=rules.table.seats,
                players=len(sitting.seats),
                table=scores.table,
            )
        )
    if sitting.terms.own_score and not rules.table.own_score:
        raise Refusal(msg("House rule: a table of {game} may not keep its own score.", game=game))
    if sitting.terms.own_score:
        check_own_score(rules)
    if kept and rules.format != kept[-1].game.rules.format:
        raise Refusal(
            msg(
                "{game} is scored in another way than the deals so far. Close the table and "
                "open it again for that game.",
                game=game,
            )
        )


def _check_days(work: Work, scores: SittingSheets, rescored: tuple[Sheet, ...]) -> None:
    """As with a correction, only the committee changes the money of a day that has ended."""
    written = (
        sa.select(day_of())
        .join_from(tables.action, tables.event)
        .where(tables.event.c.game.in_([sheet.id for sheet in rescored]))
    )
    days = {*work.connection.scalars(written), str(scores.day if scores.closed else work.day)}
    if days != {str(work.day)}:
        work.caller.require(COMMITTEE)


def _score_again(work: Work, scores: SittingSheets, sheet: Sheet, was: Sheet | None) -> None:
    if was and was.game.rules.name != sheet.game.rules.name:
        _check_lines(work, sheet, was)
    if sheet.standing.playing and (scores.closed or sheet is not scores.sheet):
        raise Refusal(
            msg(
                "As {game}, a game that has ended would not be over, and nobody would have won it.",
                game=from_file(sheet.game.rules.title),
            )
        )
    if sheet.id:
        before = was.standing.flows if was else ()
        posting.post_flows(work, scores.sitting.id, difference(before, sheet.standing.flows))


def _check_lines(view: View, sheet: Sheet, was: Sheet) -> None:
    """Every line is held to the new game's rules, as if it were being written now."""
    rules = sheet.game.rules
    game = from_file(rules.title)
    try:
        sheet.scored(sheet.lines, range(len(sheet.lines)))
    except EntryFault as fault:
        why = fault.message
        if fault.player is not None:
            why = msg("{name}: {fault}", name=view.name(fault.player), fault=why)
        raise _unscorable(was, fault.position, game, why) from None
    for position, row in enumerate(was.standing.rows):
        played = sum(not is_out(text.removesuffix("ADV")) for text in row.shown.values())
        if row.number and VOID.text not in row.event.notes and played > rules.table.dealt_in:
            why = msg(
                "{played} players were dealt in, and it allows {most}.",
                played=played,
                most=rules.table.dealt_in,
            )
            raise _unscorable(was, position, game, why)


def _unscorable(sheet: Sheet, position: int, game: Message, why: Message) -> Refusal:
    if number := sheet.standing.rows[position].number:
        return Refusal(
            msg(
                "Deal {number} cannot be scored as {game}. {why} Correct it first.",
                number=number,
                game=game,
                why=why,
            )
        )
    return Refusal(
        msg(
            "Line {number} cannot be scored as {game}. {why} Correct it first.",
            number=position + 1,
            game=game,
            why=why,
        )
    )


def _tell_of_leavers(work: Work, old: SittingSheets, new: SittingSheets) -> None:
    before, after = old.winnings(), new.winnings()
    for person in old.sitting.columns:
        if person not in old.sitting.people and (more := after[person] - before[person]):
            name, amount = work.name(person), rupees(abs(more))
            work.say(
                msg("{name} has left, and is owed {amount} more.", name=name, amount=amount)
                if more > 0
                else msg("{name} has left, and owes {amount} more.", name=name, amount=amount)
            )


def _news(scores: SittingSheets, since: Since) -> Message:
    table, terms = scores.table, _in_words(scores.rules, scores.sitting.terms)
    match since:
        case Since.START:
            return msg("{table}, from the start: {terms}.", table=table, terms=terms)
        case Since.LAST_CHANGE:
            return msg("{table}, from the last change: {terms}.", table=table, terms=terms)
        case Since.NEXT_DEAL:
            return msg("{table}, from the next deal: {terms}.", table=table, terms=terms)


def _in_words(rules: RuleSet, terms: Terms) -> Message:
    parts = [
        from_file(rules.title),
        msg("stake {amount}", amount=rupees(terms.stake)) if terms.stake else msg("points only"),
    ]
    if flakes := may_agree(rules).flakes:
        parts.append(msg("{label}: {value}", label=flakes.label, value=flakes.usual))
    if terms.neighbours:
        parts.append(msg("neighbours are jokers"))
    return joined(parts, "; ")
