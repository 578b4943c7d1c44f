"""A table that keeps its own score: only each player's net result is known."""

import re

from rummyclub.errors import Refusal
from rummyclub.rules.ruleset import RuleSet
from rummyclub.scoring.game import POT, EntryFault, Event, EventKind, Flow, ScoredLine
from rummyclub.scoring.scorer import Scorer
from rummyclub.text.messages import Message, from_file, joined, msg


def check_own_score(rules: RuleSet) -> None:
    """Brokerage and a loss limit act on each deal, so net results would escape them."""
    if rules.brokerage:
        raise Refusal(
            msg(
                "{game} has a brokerage of {percent}% on each deal, so a table may not keep "
                "its own score.",
                game=from_file(rules.title),
                percent=rules.brokerage,
            )
        )
    if rules.loss_limit:
        raise Refusal(
            msg(
                "{game} has a loss limit of {limit} on each deal, so a table may not keep "
                "its own score.",
                game=from_file(rules.title),
                limit=rules.loss_limit,
            )
        )


def value_cards_reminder(rules: RuleSet) -> Message:
    """The players count them with the rest of their score, so no cell asks for them."""
    paid = rules.scoring and rules.scoring.value_cards
    return msg("Each net result must include the value cards.") if paid else Message()


_RESULTS_ONLY = msg("This table keeps its own score; enter each player's net result.")


class OwnScore(Scorer):
    """Results pass through the pot, which is empty once they sum to zero."""

    def score_deal(self, line: ScoredLine) -> None:
        raise EntryFault(_RESULTS_ONLY)

    def allows(self, event: Event) -> bool:
        known = set(event.entries) <= set(self.game.players)
        return event.kind == EventKind.RESULT and known and not event.notes

    def objection(self, event: Event) -> EntryFault:
        if strangers := set(event.entries) - set(self.game.players):
            return EntryFault(self.why_not_playing(min(strangers)), min(strangers))
        return EntryFault(_RESULTS_ONLY)

    def score_other(self, line: ScoredLine) -> None:
        for player, text in line.event.entries.items():
            if not re.fullmatch(r"[-+]?\d{1,6}", text.strip()):
                raise EntryFault(
                    msg("{text} is not a result; write points like 120 or -45.", text=repr(text)),
                    player,
                )
            points = line.points[player] = int(text)
            line.shown[player] = f"{points:+}"
            payer, payee = (POT, player) if points > 0 else (player, POT)
            line.flows.append(Flow(payer, payee, abs(points) * self.game.stake))
        line.remark = msg("Net result")
        self.totals.update(line.points)

    def headline(self) -> Message:
        reminder = value_cards_reminder(self.game.rules)
        own_score = joined([msg("This table keeps its own score."), reminder])
        if apart := sum(self.totals.values()):
            so_far = msg("The results entered so far sum to {points}.", points=f"{apart:+}")
            return joined([own_score, so_far])
        return own_score
