"""How the hands and rulings that go with a deal are put into words."""

from collections.abc import Iterable, Mapping, Sequence

from rummyclub.desk.play.sheets import Evidence
from rummyclub.errors import BadInput
from rummyclub.rules.cards import Card, parse_groups
from rummyclub.rules.hands import hand_rules
from rummyclub.rules.ruleset import RuleSet
from rummyclub.rules.verdict import Verdict
from rummyclub.text.messages import Message, joined, msg
from rummyclub.text.recalling import recalled
from rummyclub.text.words import spaced

_ByPlayer = Mapping[int, Evidence]
_Names = Mapping[int, str]


def in_groups(groups: Iterable[Sequence[Card]]) -> str:
    return " | ".join(spaced(card.pretty for card in group) for group in groups)


def losers_summary(rules: RuleSet, verdict: Verdict) -> Message:
    """A verdict's own summary speaks of a declaration, which a loser has not made."""
    if verdict.valid:
        return verdict.summary
    if 0 < verdict.count == hand_rules(rules).highest_count:
        return msg("These cards count {count}, which is the highest count.", count=verdict.count)
    return msg("These cards count {count}.", count=verdict.count)


def in_brief(evidence: _ByPlayer, names: _Names) -> list[Message]:
    """Each ruling in a few words, for under the sheet."""
    return [
        joined([names[player], _clause(kept), _cut(kept)], ", ")
        for player, kept in evidence.items()
        if kept.is_ruling
    ]


def in_full(evidence: _ByPlayer, names: _Names) -> Message:
    """A line for each ruling, verdict and hand."""
    lines: list[Message] = []
    for player, kept in evidence.items():
        if kept.is_ruling:
            ruling = recalled(kept.ruling)
            if kept.clause:
                ruling = msg("{ruling} (Rule {clause})", ruling=ruling, clause=kept.clause)
            lines.append(msg("{name}: {ruling}", name=names[player], ruling=ruling))
        lines += [*hands_in_words({player: kept}, names), recalled(kept.verdict)]
    return joined(lines, "\n")


def hands_in_words(evidence: _ByPlayer, names: _Names) -> tuple[Message, ...]:
    return tuple(
        joined(
            [
                msg("{name}'s cards: {cards}", name=names[player], cards=_faces(kept.cards)),
                _cut(kept),
            ],
            ", ",
        )
        for player, kept in evidence.items()
        if kept.cards and player in names
    )


def _clause(kept: Evidence) -> Message:
    return msg("rule {clause}", clause=kept.clause) if kept.clause else Message()


def _cut(kept: Evidence) -> Message:
    return msg("cut card {card}", card=_faces(kept.joker)) if kept.joker else Message()


def _faces(typed: str) -> str:
    try:
        return in_groups(parse_groups(typed))
    except BadInput:  # A phone may send any text as its cards.
        return typed
