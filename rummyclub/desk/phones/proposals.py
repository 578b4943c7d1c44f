"""Sending a deal from a phone. A table's waits as a proposal until a second player accepts it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import assert_never

import msgspec
import sqlalchemy as sa

from rummyclub.desk.core.callers import SCOREKEEPER
from rummyclub.desk.core.desk import Within
from rummyclub.desk.core.floor_log import Payload, stands
from rummyclub.desk.core.kinds import PROPOSAL_CLOSED, PROPOSED, ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.phones.previews import named, what_overtook
from rummyclub.desk.phones.typed import Id, Typed, as_deal, brought_up_to_date, mark_of
from rummyclub.desk.play import deals
from rummyclub.desk.play.sheets import SittingSheets, sitting_sheets
from rummyclub.errors import BadInput, NotAllowed, Refusal
from rummyclub.scoring.game import EntryFault, EventKind, Offer
from rummyclub.store import tables
from rummyclub.text.messages import joined, msg

_noted = tables.floor_event


class MoveKind(StrEnum):
    DEAL = "deal"
    OFFER = "offer"  # Such as a rejoin.
    NEXT_GAME = "next game"
    # At a table that keeps its own score. It moves no money, so nobody need accept it.
    COUNT = "count"


@dataclass(frozen=True)
class Move:
    """What a phone asks to have written. Every kind says in `typed.began` what it had seen."""

    kind: MoveKind
    typed: Typed
    # The offer's `offer_key`.
    offer: str = ""
    # The player who entered it.
    by: Id = 0


class Proposed(Payload, frozen=True):
    kind = PROPOSED
    move: Move


class ProposalClosed(Payload, frozen=True):
    kind = PROPOSAL_CLOSED
    proposal: int
    accepted: bool


class Fate(StrEnum):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    WITHDRAWN = "withdrawn"
    # Something else was written on the sheet first.
    OVERTAKEN = "overtaken"


@dataclass(frozen=True)
class Proposal:
    # The action that made it.
    id: int
    move: Move
    fate: Fate


class Overtaken(Refusal):
    """Someone else has entered this deal first."""


# One stays closed even if its deal is taken back, or the table could accept it a second time.
_LATEST = (
    sa.select(*_noted.c["action", "kind", "data"])
    .where(_noted.c.sitting == sa.bindparam("sitting"))
    .where(
        (_noted.c.kind == ProposalClosed.kind)
        | ((_noted.c.kind == Proposed.kind) & stands(_noted.c.action))
    )
    .order_by(_noted.c.action.desc())
    .limit(sa.bindparam("most"))
)


def proposals(view: View, scores: SittingSheets, most: int = 1) -> list[Proposal]:
    """The latest first. Only that one can be waiting."""
    closed: dict[int, Fate] = {}
    found: list[Proposal] = []
    for action, kind, data in view.rows(_LATEST, sitting=scores.sitting.id, most=2 * most):
        if kind == ProposalClosed.kind:
            closing = msgspec.json.decode(data, type=ProposalClosed)
            closed[closing.proposal] = Fate.ACCEPTED if closing.accepted else Fate.WITHDRAWN
        else:
            move = msgspec.json.decode(data, type=Proposed).move
            waits = not found and move.typed.began.mark == mark_of(scores)
            fate = closed.get(action, Fate.WAITING if waits else Fate.OVERTAKEN)
            found.append(Proposal(action, move, fate))
    return found[:most]


def waiting(view: View, scores: SittingSheets) -> Proposal | None:
    return next((one for one in proposals(view, scores) if one.fate is Fate.WAITING), None)


def offer_key(offer: Offer) -> str:
    return " ".join((offer.event.kind, *map(str, offer.event.entries)))


def offer_named(scores: SittingSheets, key: str) -> Offer:
    for offer in scores.sheet.standing.offers:
        if offer_key(offer) == key:
            return offer
    for player, why in scores.sheet.standing.barred.items():
        if key == f"{EventKind.REJOIN} {player}":
            raise EntryFault(why, player)
    raise Refusal(msg("That is no longer open to this table. Look at the sheet again."))


def needs_acceptance(view: View) -> bool:
    return bool(view.caller.sitting) and view.settings.second_player_accepts


@use_case(ActionKind.DEAL, SCOREKEEPER, for_table=True)
def send(work: Work, sitting_id: int, move: Move) -> int:
    """Returns the number of the proposal, or 0 if it has gone straight on to the sheet."""
    scores = sitting_sheets(work, sitting_id)
    names = work.names(scores.sitting.columns)
    if move.typed.amends:
        raise NotAllowed(msg("A saved deal is corrected by the scorekeeper. Call the staff."))
    if move.typed.began.mark != mark_of(scores):
        raise Overtaken(what_overtook(scores, move.typed.began.mark, names))
    move = replace(move, typed=brought_up_to_date(work, scores, move.typed))
    if move.kind is MoveKind.COUNT or not needs_acceptance(work):
        _record(work, scores, move, names)
        return 0
    if waiting(work, scores):
        raise Overtaken(
            msg(
                "Another phone has just sent an entry, which waits to be accepted. "
                "Yours is kept here, and is not saved."
            )
        )
    _check_seated(scores, move.by)
    with work.trial() as trial:
        _record(trial, scores, move, names)
    work.kind = ActionKind.PROPOSAL
    work.note(Proposed(move), sitting=sitting_id, person=move.by)
    work.say(
        msg(
            "{table}: {name} has sent an entry, which another player must accept.",
            table=scores.table,
            name=names[move.by],
        )
    )
    return work.seq


@use_case(ActionKind.DEAL, SCOREKEEPER, for_table=True)
def accept(work: Work, sitting_id: int, proposal_id: int, by: int = 0) -> None:
    """A scorekeeper accepts in their own name, with no player `by`."""
    scores = sitting_sheets(work, sitting_id)
    move, names = _still_waiting(work, scores, proposal_id), work.names(scores.sitting.columns)
    sender = work.name(move.by)
    if work.caller.sitting:
        _check_seated(scores, by)
        if by == move.by:
            raise Refusal(
                msg("{name} entered this, so another player must accept it.", name=sender)
            )
    _record(work, scores, replace(move, typed=brought_up_to_date(work, scores, move.typed)), names)
    work.note(ProposalClosed(proposal_id, accepted=True), sitting=sitting_id)
    acceptor = names[by] if work.caller.sitting else work.caller.name
    work.say(msg("Entered by {sender}, accepted by {acceptor}.", sender=sender, acceptor=acceptor))


@use_case(ActionKind.PROPOSAL, SCOREKEEPER, for_table=True)
def withdraw(work: Work, sitting_id: int, proposal_id: int) -> None:
    scores = sitting_sheets(work, sitting_id)
    _still_waiting(work, scores, proposal_id)
    work.note(ProposalClosed(proposal_id, accepted=False), sitting=sitting_id)
    work.say(msg("{table}: the entry is withdrawn, and is not on the sheet.", table=scores.table))


def _still_waiting(view: View, scores: SittingSheets, proposal_id: int) -> Move:
    found = next((one for one in proposals(view, scores, 5) if one.id == proposal_id), None)
    if found and found.fate is Fate.WAITING:
        return found.move
    if found and found.fate is Fate.ACCEPTED:
        raise Refusal(msg("That has been accepted already. Look at the sheet."))
    raise Refusal(msg("That is no longer waiting to be accepted. Look at the sheet."))


def _check_seated(scores: SittingSheets, player: int) -> None:
    if player not in scores.sitting.people:
        raise BadInput(msg("Choose your own name from those seated at this table."))


def _record(work: Work, scores: SittingSheets, move: Move, names: Mapping[int, str]) -> None:
    """By the same use cases as at the desk."""
    within, sitting_id = Within(work), scores.sitting.id
    try:
        match move.kind:
            case MoveKind.DEAL:
                as_deal(scores, move.typed).save(within)
            case MoveKind.OFFER:
                within.do(deals.record_event, sitting_id, offer_named(scores, move.offer).event)
            case MoveKind.NEXT_GAME:
                within.do(deals.next_game, sitting_id)
            case MoveKind.COUNT:
                within.do(deals.count_deal, sitting_id)
            case _:
                assert_never(move.kind)
    except EntryFault as fault:
        raise BadInput(named(fault, names)) from None
    except Refusal as refusal:
        if refusal.overridable and work.caller.sitting:
            staff = msg("Only the scorekeeper can save it so. Call the staff.")
            raise Refusal(joined([refusal.message, staff])) from None
        raise
