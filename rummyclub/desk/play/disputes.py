"""Deciding a disputed deal (G30), and seeing first what each outcome would do."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.discipline.cases import IS_OPEN
from rummyclub.desk.play import corrections, sheets, table_ledger
from rummyclub.desk.play.deals import is_disputed
from rummyclub.desk.play.pictures import KeptPicture, pictures_of
from rummyclub.desk.play.sheets import Sheet, SheetLine, SittingSheets
from rummyclub.errors import BadInput, Refusal
from rummyclub.money.settlement import fewest_payments
from rummyclub.scoring.entries import DISPUTED, VOID, parse_notes
from rummyclub.scoring.game import CLUB, KITTY, PARTY_NAMES, POT, Code, EntryFault
from rummyclub.store import tables
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, from_file, joined, msg

_case = tables.case_file
_WITHIN_SENTENCE = {CLUB: msg("the club"), KITTY: msg("the kitty")}


class Outcome(StrEnum):
    """What the committee may do with a disputed deal."""

    STANDS = "stands"
    VOID = "void"
    REWRITTEN = "rewritten"


@dataclass(frozen=True)
class Rewrite:
    """The deal as the committee has typed it."""

    entries: Mapping[int, str] = field(default_factory=dict)
    note: str = ""


class DisputedDeal(NamedTuple):
    table: str
    number: int | None
    settled: bool
    game: Message
    # What its cells may hold.
    codes: tuple[Code, ...]
    line: SheetLine
    # Its notes, without the dispute's own mark.
    note: str
    # Everyone in its game, since a rewrite may give an entry to someone who was left blank.
    names: dict[int, str]
    pictures: list[KeptPicture]


class Effect(NamedTuple):
    """What an outcome would add to each party's points and paise, and what would follow."""

    points: Mapping[int, int]
    paise: Mapping[int, int]
    news: Message
    possible: bool = True


@query(COMMITTEE)
def disputed_deal(view: View, case_id: int) -> DisputedDeal:
    scores, sheet, line = _held(view, case_id)
    players = dict.fromkeys((*line.event.entries, *sheet.game.players))
    names = view.names(players)
    return DisputedDeal(
        table=scores.table,
        number=sheet.standing.rows[sheet.lines.index(line)].number,
        settled=scores.closed,
        game=from_file(sheet.game.rules.title),
        codes=sheet.standing.codes,
        line=line,
        note=" ".join(_own_notes(line)),
        names={player: names[player] for player in players},
        pictures=pictures_of(view, scores.sitting.id, line.id),
    )


@use_case(ActionKind.DECISION, COMMITTEE)
def decide_dispute(
    work: Work, case_id: int, outcome: Outcome, rewrite: Rewrite = Rewrite()
) -> None:
    scores, _, line = _held(work, case_id)
    work.need_reason(msg("Give the committee's reasons."))
    decided = _as_decided(line, outcome, rewrite)
    try:
        corrections.correct_deal.run(work, scores.sitting.id, line.id, decided, end_game=True)
    except EntryFault as fault:
        why = fault.message
        if fault.player is not None:
            why = msg("{name}: {fault}", name=work.name(fault.player), fault=why)
        if outcome == Outcome.STANDS:
            why = msg("It cannot stand as written. {why} Rewrite it, or make it void.", why=why)
        raise Refusal(why) from None


def effect_of(work: Work, case_id: int, outcome: Outcome, rewrite: Rewrite) -> Effect:
    """For `Desk.rehearse`. It makes the decision itself, so the two cannot differ."""
    work.caller.require(COMMITTEE)
    work.reason = msg("Reason")  # The committee looks before it gives its own.
    try:
        before, _, _ = _held(work, case_id)
        decide_dispute.run(work, case_id, outcome, rewrite)
    except (BadInput, Refusal) as error:
        return Effect({}, {}, error.message, possible=False)
    after = sheets.sitting_sheets(work, before.sitting.id)
    points, paise = after.points(), after.winnings()
    points.subtract(before.points())
    paise.subtract(before.winnings())
    return Effect(points, paise, joined((joined(work.sentences), *_owing(work, after)), "\n"))


def _owing(view: View, scores: SittingSheets) -> list[Message]:
    """A settled table has been cleared again, which has already said who owes whom."""
    if scores.closed:
        return []
    balances = table_ledger.balances(view, scores.sitting)
    if pot := balances[POT]:
        return [
            msg("The game goes on, and the pot of {amount} is still to be won.", amount=rupees(pot))
        ]
    names = {**view.names(scores.sitting.columns), **PARTY_NAMES}
    by_payer: dict[int, list[Message]] = defaultdict(list)
    for payer, payee, paise in fewest_payments(balances):
        creditor = _WITHIN_SENTENCE.get(payee, names[payee])
        by_payer[payer].append(msg("{creditor} {amount}", creditor=creditor, amount=rupees(paise)))
    owed = [
        msg("{debtor} owes {creditors}.", debtor=names[payer], creditors=joined(sums, ", "))
        for payer, sums in by_payer.items()
    ]
    if not owed:
        return [msg("Nobody at the table then owes anything.")]
    return [msg("The table then stands thus: {debts}", debts=joined(owed))]


def _held(view: View, case_id: int) -> tuple[SittingSheets, Sheet, SheetLine]:
    waiting = sa.select(*_case.c["sitting", "event"]).where(
        _case.c.id == case_id, _case.c.event.is_not(None), IS_OPEN
    )
    for sitting_id, event in view.rows(waiting):
        scores = sheets.sitting_sheets(view, sitting_id)
        for sheet in scores.sheets:
            for line in sheet.lines:
                if line.first_id == event and is_disputed(line):
                    return scores, sheet, line
    raise Refusal(msg("Case {case} holds no disputed deal.", case=case_id))


def _own_notes(line: SheetLine) -> tuple[str, ...]:
    return tuple(note for note in line.event.notes if note != DISPUTED.text)


def _as_decided(line: SheetLine, outcome: Outcome, rewrite: Rewrite) -> SheetLine:
    if outcome != Outcome.REWRITTEN:
        notes = _own_notes(line) if outcome == Outcome.STANDS else (VOID.text,)
        return SheetLine(replace(line.event, notes=notes), line.evidence)
    notes = parse_notes(rewrite.note)
    if DISPUTED.text in notes:
        raise BadInput(msg("A decided deal is no longer disputed. Take that out of its note."))
    # A ruling does not stay beside an entry that the committee has overruled.
    upheld = {
        player: kept
        for player, kept in line.evidence.items()
        if rewrite.entries.get(player, "").upper().split()
        == line.event.entries.get(player, "").upper().split()
    }
    return SheetLine(replace(line.event, entries=rewrite.entries, notes=notes), upheld)
