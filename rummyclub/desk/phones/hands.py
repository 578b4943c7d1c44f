"""Cards tapped on a phone: a loser's count, a declaration, and a ruling on an incident."""

from dataclasses import dataclass, replace

from rummyclub.desk.core.callers import SCOREKEEPER
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.deal_entry import declarations
from rummyclub.desk.deal_entry.declarations import Declaration, Finding
from rummyclub.desk.deal_entry.drafts import TypedDeal, all_players
from rummyclub.desk.deal_entry.photographs import about_groups
from rummyclub.desk.phones.typed import Id, Typed, as_deal, brought_up_to_date
from rummyclub.desk.play.sheets import sitting_sheets
from rummyclub.errors import BadInput, Refusal
from rummyclub.rules.cards import parse_groups
from rummyclub.rules.judge import judge, losers_count
from rummyclub.rules.shown import GROUPS_WANTED
from rummyclub.scoring.entries import EntryCode
from rummyclub.scoring.rulings import INCIDENTS
from rummyclub.text.messages import Message, joined, msg
from rummyclub.text.recalling import recalled
from rummyclub.text.words import spaced

_DECLARED = (EntryCode.WINNER, EntryCode.WRONG_RUMMY)


@dataclass(frozen=True)
class Asked:
    """The deal being typed, and whose entry is in question."""

    typed: Typed
    player: Id


@dataclass(frozen=True)
class Answer:
    """With `typed`, the matter is decided, and that is the deal with the result written on it."""

    text: Message
    typed: Typed | None = None
    # Otherwise `text` is a question, for a yes or no unless it asks for two counts.
    needs_counts: bool = False


@dataclass(frozen=True)
class Incident:
    # Its place among the `INCIDENTS`.
    number: Id
    answers: tuple[bool, ...] = ()
    # The count announced and the true one.
    counts: tuple[Id, Id] | None = None


@query(SCOREKEEPER, for_table=True)
def count_hand(view: View, sitting_id: int, asked: Asked, hand: Declaration) -> Answer:
    """It tells the count and the cards that make it, and never how a hand could be arranged."""
    typed, deal = _deal(view, sitting_id, asked)
    rules, agreed = deal.sheet.game.rules, deal.sheet.neighbours
    if rules.basic:
        count = losers_count(rules, hand.cards)
        return _counted(typed, deal, asked.player, hand, count, Message())
    _check_helps_no_declarer(deal, asked.player)
    groups = parse_groups(hand.cards)
    as_shown = _code(deal, asked.player) == EntryCode.WRONG_RUMMY
    if as_shown and len(groups) < 2:
        raise BadInput(GROUPS_WANTED)
    if not as_shown and rules.hand and rules.hand.best_count:
        groups = (tuple(card for group in groups for card in group),)
    verdict = judge(rules, groups, hand.joker, neighbours=agreed, drawn=hand.with_drawn_card)
    loose = spaced(card.pretty for card in verdict.unmatched)
    why = msg("The cards that count are {cards}.", cards=loose) if verdict.count else Message()
    return _counted(typed, deal, asked.player, hand, verdict.count, why)


@query(SCOREKEEPER, for_table=True)
def check_may_count(view: View, sitting_id: int, asked: Asked) -> Message:
    """Returns whether the groups will matter, in words."""
    _, deal = _deal(view, sitting_id, asked)
    if not deal.sheet.game.rules.basic:
        _check_helps_no_declarer(deal, asked.player)
    as_shown = _code(deal, asked.player) == EntryCode.WRONG_RUMMY
    return about_groups(deal.sheet.game.rules, as_shown=as_shown)


def _check_helps_no_declarer(deal: TypedDeal, player: int) -> None:
    if _code(deal, player) == EntryCode.WINNER:
        raise Refusal(msg("nobody may help a declarer, so the winner's hand is not counted."), "G6")
    if not any(_code(deal, one) in _DECLARED for one in deal.draft.cells):
        raise Refusal(
            msg("nobody may help a declarer. Mark the winner first, and then count the others."),
            "G6",
        )


def _code(deal: TypedDeal, player: int) -> str:
    return deal.cell(player).main.partition(" ")[0]


def _counted(
    typed: Typed, deal: TypedDeal, player: int, hand: Declaration, count: int, why: Message
) -> Answer:
    text = joined([declarations.write_counted_hand(deal, player, count, hand), why])
    return Answer(text, typed.holding(deal.draft, deal.codes))


@query(SCOREKEEPER)
def judge_declaration(view: View, sitting_id: int, asked: Asked, hand: Declaration) -> Answer:
    typed, deal = _deal(view, sitting_id, asked)
    hand = replace(hand, neighbours=deal.sheet.neighbours)
    finding = declarations.judge_declaration(deal.sheet.game.rules, hand)
    ruling, value = declarations.with_clause(finding.ruling), finding.value
    found = joined([recalled(finding.evidence.verdict), ruling, declarations.value_in_words(value)])
    return Answer(finding.query or found, _applied(typed, deal, asked.player, finding))


@query(SCOREKEEPER)
def rule_on(view: View, sitting_id: int, asked: Asked, incident: Incident) -> Answer:
    typed, deal = _deal(view, sitting_id, asked)
    if incident.number >= len(INCIDENTS):
        raise BadInput(msg("Choose what happened."))
    inquiry = declarations.inquire(list(INCIDENTS)[incident.number], incident.answers)
    if inquiry.needs_counts and incident.counts:
        announced, true = incident.counts
        inquiry = inquiry.with_counts(announced=announced, true=true)
    if inquiry.ruling:
        ruled = _applied(typed, deal, asked.player, inquiry.finding())
        return Answer(declarations.with_clause(inquiry.ruling), ruled)
    if inquiry.needs_counts:
        return Answer(msg("Give the announced count and the true one."), needs_counts=True)
    return Answer(inquiry.questions[-1].text)


def _applied(typed: Typed, deal: TypedDeal, player: int, finding: Finding) -> Typed:
    declarations.apply_finding(deal, player, finding)
    return typed.holding(deal.draft, deal.codes)


def _deal(view: View, sitting_id: int, asked: Asked) -> tuple[Typed, TypedDeal]:
    scores = sitting_sheets(view, sitting_id)
    typed = brought_up_to_date(view, scores, asked.typed)
    deal = as_deal(scores, typed)
    if asked.player not in all_players(deal.sheet):
        raise BadInput(msg("Choose a player first."))
    return typed, deal
