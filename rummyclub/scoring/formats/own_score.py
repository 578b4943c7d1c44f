"""A table that keeps its own score: only each player's net result is known."""

import re

from rummyclub.scoring.game import POT, EntryFault, Event, Flow, ScoredLine
from rummyclub.scoring.scorer import Scorer


class OwnScore(Scorer):
    """Results pass through the pot, which is empty once they sum to zero."""

    def deal(self, row: ScoredLine) -> None:
        raise EntryFault("This table keeps its own score; enter each player's net result.")

    def allows(self, event: Event) -> bool:
        known = set(event.entries) <= set(self.game.players)
        return event.kind == "result" and known and not event.notes

    def other(self, row: ScoredLine) -> None:
        for player, text in row.event.entries.items():
            if not re.fullmatch(r"[-+]?\d{1,6}", text.strip()):
                raise EntryFault(f"{text!r} is not a result; write points like 120 or -45.", player)
            points = row.points[player] = int(text)
            row.shown[player] = f"{points:+}"
            payer, payee = (POT, player) if points > 0 else (player, POT)
            row.flows.append(Flow(payer, payee, abs(points) * self.game.stake))
        row.remark = "Net result"
        self.totals.update(row.points)

    def headline(self) -> str:
        apart = sum(self.totals.values())
        return "This table keeps its own score." + (
            f" The results entered so far sum to {apart:+}." if apart else ""
        )
