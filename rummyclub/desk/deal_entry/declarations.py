"""Getting a ruling on an incident or a declaration, and putting it on the deal being entered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rummyclub.desk.deal_entry.drafts import TypedDeal
from rummyclub.desk.deal_entry.evidence_words import in_groups
from rummyclub.desk.play.sheets import Evidence
from rummyclub.errors import BadInput
from rummyclub.rules.cards import Card, parse_groups
from rummyclub.rules.hands import hand_rules, read_deal
from rummyclub.rules.judge import WrongNumberOfCards, judge, value_cards
from rummyclub.rules.ruleset import RuleSet
from rummyclub.rules.shown import (
    GROUPS_WANTED,
    ShownGroup,
    shown_groups,
    wins_however_it_lies,
    with_bars,
)
from rummyclub.rules.verdict import Verdict
from rummyclub.scoring.entries import DISPUTED, EntryCode
from rummyclub.scoring.prices import VALUE_CARDS
from rummyclub.scoring.rulings import (
    INCIDENTS,
    NOT_DRAWN,
    CountsNeeded,
    Question,
    Ruling,
    rule_on_declaration,
    rule_on_miscount,
)
from rummyclub.text.messages import Message, joined, msg
from rummyclub.text.words import NO_WORDS, spaced


@dataclass(frozen=True)
class Finding:
    """A ruling, and what is kept of it with the player's entry."""

    ruling: Ruling
    evidence: Evidence
    # What the scorekeeper must confirm first, since a slip in the typing would cost the player.
    query: Message = NO_WORDS
    # What the hand's value cards collect, where a whole hand was judged.
    value: int | None = None


@dataclass(frozen=True)
class Inquiry:
    """The questions reached so far about an incident. With no `ruling`, the last is still open."""

    incident: Message
    questions: tuple[Question, ...] = ()
    ruling: Ruling | None = None
    # Whether it asks for an announced count and a true one.
    needs_counts: bool = False

    def with_counts(self, *, announced: int, true: int) -> "Inquiry":
        return replace(self, ruling=rule_on_miscount(announced=announced, true=true))

    def finding(self) -> Finding:
        if not self.ruling:
            raise BadInput(msg("Answer the question first."))
        kept = Evidence(f"{self.incident}. {self.ruling.text}", self.ruling.clause)
        return Finding(self.ruling, kept)


def inquire(incident: Message, answers: Iterable[bool | None]) -> Inquiry:
    """Follow `answers` through the questions about one of `INCIDENTS`. None is no answer yet."""
    step, given, questions = INCIDENTS[incident], iter(answers), []
    while isinstance(step, Question):
        questions.append(step)
        answer = next(given, None)
        if answer is None:
            return Inquiry(incident, tuple(questions))
        step = step.yes if answer else step.no
    if isinstance(step, CountsNeeded):
        return Inquiry(incident, needs_counts=True)
    return Inquiry(incident, tuple(questions), step)


def with_clause(ruling: Ruling) -> Message:
    if not ruling.clause:
        return ruling.text
    return msg("{ruling} (Rule {clause})", ruling=ruling.text, clause=ruling.clause)


@dataclass(frozen=True)
class Declaration:
    """A hand as it was shown and typed, which is also how it is kept."""

    cards: str
    joker: str = ""
    # Whether the player drew a card before declaring.
    drew: bool = True
    neighbours: bool = False
    # Whether `cards` still hold the one to be discarded.
    with_drawn_card: bool = False
    # The digest of the photograph, if the cards were read from one.
    picture: str = ""


def judge_declaration(rules: RuleSet, declaration: Declaration) -> Finding:
    """Judges the hand only as it was shown: nobody may help a declarer, this app included."""
    finding = _judged(rules, declaration)
    return replace(finding, evidence=replace(finding.evidence, picture=declaration.picture))


def _judged(rules: RuleSet, declaration: Declaration) -> Finding:
    cards, joker, drew = with_bars(declaration.cards), declaration.joker.strip(), declaration.drew
    if not cards and drew:
        raise BadInput(msg("Type the hand as shown, or cancel and write W or WR on the sheet."))
    if not cards:
        kept = Evidence(str(NOT_DRAWN.text), NOT_DRAWN.clause)
        return Finding(NOT_DRAWN, kept, _query(NOT_DRAWN, []))
    try:
        verdict = judge(
            rules,
            cards,
            joker,
            neighbours=declaration.neighbours,
            drawn=declaration.with_drawn_card,
            as_shown=True,
        )
    except WrongNumberOfCards as error:
        ruling = rule_on_declaration(rules, None, drew=drew)
        kept = Evidence(str(ruling.text), ruling.clause, cards=cards, joker=joker)
        return Finding(ruling, kept, _query(ruling, [error.message], parse_groups(cards)))
    groups = parse_groups(cards)
    if len(groups) == 1 and not (drew and wins_however_it_lies(verdict)):
        raise BadInput(GROUPS_WANTED)
    ruling = rule_on_declaration(rules, verdict, drew=drew)
    said = " ".join((verdict.summary, *(f"{fault}." for fault in verdict.faults)))
    kept = Evidence(str(ruling.text), ruling.clause, cards=cards, joker=joker, verdict=said)
    value = _value_of(rules, groups, joker, verdict.discard)
    if drew and verdict.valid:
        return Finding(ruling, kept, value=value)
    shown = shown_groups(read_deal(rules, joker, declaration.neighbours), groups, verdict.discard)
    offences = _offences(shown, verdict) if drew else []
    return Finding(ruling, kept, _query(ruling, offences, [group.cards for group in shown]), value)


def _value_of(
    rules: RuleSet, groups: Iterable[Iterable[Card]], joker: str, discard: Card | None
) -> int | None:
    """None where value cards are not paid, or there is no cut card to make any."""
    if not (rules.scoring and rules.scoring.value_cards and rules.hand and rules.hand.jokers):
        return None
    held = [card for group in groups for card in group]
    if discard:
        held.remove(discard)
    return value_cards(rules, held, joker)


def _offences(groups: Iterable[ShownGroup], verdict: Verdict) -> Sequence[Message]:
    """With every group a meld, the fault is in the sequences that the hand lacks."""
    offences = [
        msg(
            "{cards} is no meld, and is long enough to be two: a comma may be missing in it.",
            cards=spaced(group.cards),
        )
        if group.may_be_two
        else msg("{cards} is no meld.", cards=spaced(group.cards))
        for group in groups
        if group.offends
    ]
    return offences or [msg("{fault}.", fault=fault) for fault in verdict.faults]


def _query(
    ruling: Ruling, offences: Iterable[Message], groups: Sequence[Sequence[Card]] = ()
) -> Message:
    """Every group is listed, since two melds that were taken as one may break no rule."""
    taken = msg("The groups were taken as {groups}.", groups=in_groups(groups)) if groups else ""
    return joined([*offences, with_clause(ruling), taken, msg("Is that how the player declared?")])


def apply_finding(deal: TypedDeal, player: int, finding: Finding) -> None:
    """A re-deal wipes out what was typed. A disputed deal keeps it, for the committee."""
    note, entry = finding.ruling.note, finding.ruling.entry
    if note and note not in deal.notes:
        # Every game has disputes, and a re-deal is the only other note that a ruling gives.
        raise BadInput(msg("This game has no re-deal."))
    kept, earlier = finding.evidence, deal.draft.rulings().get(player)
    if earlier and not kept.cards:  # A dispute about a hand must not lose its photograph.
        kept = replace(kept, picture=earlier.picture)
    deal.draft.evidence[player] = kept
    if note == DISPUTED:
        deal.set_note(DISPUTED, on=True)
    elif note:
        deal.type_in({}, note.text)
    elif finding.ruling.counts:
        deal.write_count(player, *finding.ruling.counts)
    elif entry:
        deal.write_code(player, entry)
    else:
        deal.type_in(deal.draft.cells, deal.draft.note)
    _write_value(deal, player, finding.value)
    deal.draft.tie_ruling(player)


def _write_value(deal: TypedDeal, player: int, value: int | None) -> None:
    if value is not None and VALUE_CARDS in deal.codes:
        deal.write_value(player, value)


def counted_hand(hand: Declaration | Evidence) -> Evidence:
    """The cards and their photograph, with no ruling."""
    said = str(msg("Counted from a photograph.")) if hand.picture else ""
    return Evidence(said, cards=hand.cards, joker=hand.joker, picture=hand.picture)


def write_counted_hand(deal: TypedDeal, player: int, count: int, hand: Declaration) -> Message:
    """Write the count and the value cards, and say what was written.

    A middle pack that keeps its value cards shows its hand only for those, and stays a pack.
    """
    rules = deal.sheet.game.rules
    value = (
        _counted_value(rules, hand, deal.sheet.neighbours) if VALUE_CARDS in deal.codes else None
    )
    keeps = value is not None and rules.scoring and rules.scoring.middle_pack_keeps_value
    if keeps and deal.cell(player).main == EntryCode.MIDDLE_PACK:
        said = msg("The middle pack stands, whatever the hand counts.")
    else:
        deal.write_count(player, count)
        said = msg("The count is {count}.", count=count)
    _write_value(deal, player, value)
    _keep_hand(deal, player, hand)
    return joined([said, value_in_words(value)])


def value_in_words(value: int | None) -> Message:
    return msg("The value cards come to {points}.", points=value) if value else NO_WORDS


def _counted_value(rules: RuleSet, hand: Declaration, neighbours: bool) -> int | None:
    """The drawn card's discard is the one that gave the count."""
    groups, discard = parse_groups(hand.cards), None
    if hand.with_drawn_card:
        cards = hand.cards.replace("|", " ") if hand_rules(rules).best_count else hand.cards
        discard = judge(rules, cards, hand.joker, neighbours=neighbours, drawn=True).discard
    return _value_of(rules, groups, hand.joker, discard)


def _keep_hand(deal: TypedDeal, player: int, hand: Declaration) -> None:
    """Once a count is written, its cards and photograph go with it for as long as it stands."""
    kept, ruled = counted_hand(hand), deal.draft.rulings().get(player)
    # A wrong rummy's hand is counted after its ruling, which must not be lost.
    if ruled and ruled.is_ruling:
        if not hand.picture:
            return
        kept = replace(ruled, picture=ruled.picture or hand.picture)
    deal.draft.evidence[player] = kept
    deal.draft.tie_ruling(player)
