"""Getting a ruling on an incident or a declaration, and putting it on the deal being entered."""

from collections.abc import Iterable
from dataclasses import dataclass

from rummyclub.desk.deal_entry.drafts import TypedDeal
from rummyclub.desk.play.sheets import Evidence
from rummyclub.errors import BadInput
from rummyclub.rules.judge import WrongNumberOfCards, judge
from rummyclub.rules.ruleset import RuleSet
from rummyclub.scoring.entries import DISPUTED
from rummyclub.scoring.rulings import INCIDENTS, NOT_DRAWN, Question, Ruling, rule_on_declaration
from rummyclub.text.messages import Message, msg


@dataclass(frozen=True)
class Finding:
    """A ruling, and what is kept of it with the player's entry."""

    ruling: Ruling
    evidence: Evidence


@dataclass(frozen=True)
class Inquiry:
    """The questions reached so far about an incident. With no `ruling`, the last is still open."""

    incident: Message
    questions: tuple[Question, ...] = ()
    ruling: Ruling | None = None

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


class NumberInDoubt(BadInput):
    """The hand has too many or too few cards, which may be a slip in the typing."""


def judge_declaration(
    rules: RuleSet, declaration: Declaration, *, number_confirmed: bool = False
) -> Finding:
    """Judges the hand only as it was shown: nobody may help a declarer, this app included."""
    cards, joker = declaration.cards.strip(), declaration.joker.strip()
    if not cards and declaration.drew:
        raise BadInput(msg("Type the hand as shown, or cancel and write W or WR on the sheet."))
    if not cards:
        return Finding(NOT_DRAWN, Evidence(str(NOT_DRAWN.text), NOT_DRAWN.clause))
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
        if not number_confirmed:
            again = msg(
                "{fault} If the player did declare with these, press again (G17).",
                fault=error.message,
            )
            raise NumberInDoubt(again) from None
        verdict = None
    ruling = rule_on_declaration(rules, verdict, drew=declaration.drew)
    said = " ".join((verdict.summary, *verdict.faults)) if verdict else ""
    kept = Evidence(str(ruling.text), ruling.clause, cards=cards, joker=joker, verdict=said)
    return Finding(ruling, kept)


def apply_finding(deal: TypedDeal, player: int, finding: Finding) -> None:
    """A re-deal wipes out what was typed. A disputed deal keeps it, for the committee."""
    note, entry = finding.ruling.note, finding.ruling.entry
    if note and note not in deal.notes:
        # Every game has disputes, and a re-deal is the only other note that a ruling gives.
        raise BadInput(msg("This game has no re-deal."))
    deal.draft.evidence[player] = finding.evidence
    if note == DISPUTED:
        deal.set_note(DISPUTED, on=True)
    elif note:
        deal.type_in({}, note.text)
    elif entry:
        deal.write_code(player, entry)
    else:
        deal.type_in(deal.draft.cells, deal.draft.note)
