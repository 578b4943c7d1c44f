"""The ways to win, or to count nothing, that pay no heed to melds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rummyclub.rules.cards import FANTOOSH, Card
from rummyclub.rules.jokers import Deal


class Way(StrEnum):
    """A way of winning. All but `MELDS` are tallies."""

    DUPLICATES = "duplicates"
    JACKPOTS = "jackpots"
    JOKERS = "jokers"
    MELDS = "melds"
    TANALAS = "tanalas"

    def __repr__(self) -> str:
        """As plain text, which is how a verdict shows it to those who script with it."""
        return repr(self.value)


@dataclass(frozen=True)
class Tallies:
    """What a whole hand holds."""

    held: dict[Way, int]  # How many of each tally.
    wins: tuple[Way, ...]  # The tallies that are high enough to win.
    nil: tuple[Way, ...]  # Those that are high enough to make the count nil.


def tally(deal: Deal, cards: Iterable[Card]) -> Tallies:
    """Take each tally on its own, so that three alike are a duplicate and also a tanala."""
    rules = deal.rules
    copies = Counter(cards)
    jokers = sum([copies[card] for card in deal.jokers.intersection(copies)])
    if not rules.fantoosh_tanala:
        del copies[FANTOOSH]
    repeated = [number for number in copies.values() if number > 1]
    held = {
        Way.DUPLICATES: sum(number // 2 for number in repeated),
        Way.JACKPOTS: min((copies[card] for card in deal.jackpot), default=0),
        Way.JOKERS: jokers,
        Way.TANALAS: sum(number // 3 for number in repeated),
    }
    winning = {
        Way.DUPLICATES: rules.wins_by_duplicates,
        Way.JACKPOTS: rules.wins_by_jackpots if jokers >= rules.jokers_with_jackpots else 0,
        Way.JOKERS: rules.wins_by_jokers,
        Way.TANALAS: rules.wins_by_tanalas,
    }
    return Tallies(
        held,
        wins=tuple(name for name, number in held.items() if 0 < winning[name] <= number),
        nil=tuple(
            name for name in (Way.DUPLICATES, Way.JOKERS) if 0 < rules.nil_with <= held[name]
        ),
    )
