"""Search for the hands that the judge is slowest on, and keep them for `benchmarks.engine`.

    uv run python -m benchmarks.slow_hands [--seed N] [--climbs N] [--steps N]

Each climb starts from a random hand and keeps every small change that gives the judge no less
work. Work is counted in steps of its search, so a seed finds the same hands on any machine.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from rummyclub.errors import BadInput
from rummyclub.rules.cards import FANTOOSH, STANDARD_PACK, SUITS
from rummyclub.rules.catalogue import BUILT_IN, changed, house_values, load_rules
from rummyclub.rules.floors import EasierGame
from rummyclub.rules.hands import hand_rules
from rummyclub.rules.judge import judge
from rummyclub.rules.search import Search
from rummyclub.text.words import spaced

KEPT = Path(__file__).with_name("slow_hands.jsonl")
KEPT_OF_EACH_GAME = 8
# The house values that change which melds there can be.
WIDENING = {"hand.packs", "hand.four_card_sequence", "hand.tanala_is_pure", "hand.fantoosh_tanala"}
PACK = [*STANDARD_PACK, FANTOOSH]
# Games that judge hands alike are searched once. The longest hands get the most climbs.
GAMES = list({load_rules(name).hand: name for name in reversed(BUILT_IN)}.items())
SHARES = {name: max(hand.sizes) ** 2 for hand, name in GAMES if hand}


@dataclass(frozen=True)
class Hand:
    """A question for the judge, as the case files write it."""

    rules: str
    house: dict[str, int]  # The house values that the club has set.
    joker: str
    neighbours: bool
    drawn: bool
    cards: str


def work(hand: Hand) -> int:
    """The steps that the judge's search takes, or -1 if the hand could not have been dealt."""
    steps = 0

    def counted(step: Callable[..., int]) -> Callable[..., int]:
        def counting(*arguments: Any) -> int:
            nonlocal steps
            steps += 1
            return step(*arguments)

        return counting

    with (
        patch.object(Search, "_within", counted(Search._within)),
        patch.object(EasierGame, "within", counted(EasierGame.within)),
    ):
        try:
            rules = changed(load_rules(hand.rules), hand.house)
            judge(rules, hand.cards, hand.joker, neighbours=hand.neighbours, drawn=hand.drawn)
        except BadInput:
            return -1
    return steps


def random_house(chance: Random, game: str) -> dict[str, int]:
    """A choice for each house value that can widen the search."""
    return {
        one.key: chance.random() < 0.5
        if isinstance(one.value, bool)
        else chance.choice([one.value, chance.randint(one.about.low, one.about.high)])
        for one in house_values(load_rules(game))
        if one.key in WIDENING
    }


def random_hand(chance: Random, game: str) -> Hand:
    """A legal hand from few ranks or suits, so that its melds compete."""
    sizes = hand_rules(load_rules(game)).sizes
    while True:
        first, span = chance.randrange(13), chance.randint(5, 13)
        suits = ["", *chance.sample(SUITS, chance.randint(1, 4))]
        near = [card for card in PACK if card.suit in suits and (card.rank - first) % 13 < span]
        drawn = chance.random() < 0.75
        hand = Hand(
            rules=game,
            house=random_house(chance, game),
            joker=str(chance.choice(PACK)),
            neighbours=chance.random() < 0.5,
            drawn=drawn,
            cards=spaced(chance.choices(near, k=max(sizes) + drawn)),
        )
        if work(hand) >= 0:
            return hand


def nudged(chance: Random, hand: Hand) -> Hand:
    """The hand with one small change, which may make it illegal."""
    roll = chance.random()
    if roll < 0.05:
        return replace(hand, joker=str(chance.choice(PACK)), neighbours=chance.random() < 0.5)
    if roll < 0.1 and hand.house:
        key, value = chance.choice(list(random_house(chance, hand.rules).items()))
        return replace(hand, house=hand.house | {key: value})
    cards = hand.cards.split()
    for _ in range(chance.choice([1, 1, 2])):
        new = chance.choice(cards) if chance.random() < 0.2 else str(chance.choice(PACK))
        cards[chance.randrange(len(cards))] = new
    return replace(hand, cards=" ".join(sorted(cards)))


def climb(chance: Random, hand: Hand, steps: int) -> Hand:
    most = work(hand)
    for _ in range(steps):
        other = nudged(chance, hand)
        if (found := work(other)) >= most:
            hand, most = other, found
    print(f"{hand.rules}: {most:,} steps", flush=True)
    return hand


def keep_slowest(found: list[Hand]) -> None:
    """Hands kept earlier stay until slower ones are found."""
    lines = KEPT.read_text("utf-8").splitlines() + [json.dumps(asdict(hand)) for hand in found]
    hands = {line: Hand(**json.loads(line)) for line in lines}
    kept, taken = [], Counter[str]()
    for line in sorted(hands, key=lambda line: -work(hands[line])):
        taken[hands[line].rules] += 1
        if taken[hands[line].rules] <= KEPT_OF_EACH_GAME:
            kept.append(line + "\n")
    KEPT.write_text("".join(kept), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Search for hands that are slow to judge.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--climbs", type=int, default=12)
    parser.add_argument("--steps", type=int, default=600, help="changes tried in each climb")
    options = parser.parse_args()
    chance = Random(options.seed)
    games = [*SHARES, *chance.choices(list(SHARES), list(SHARES.values()), k=options.climbs)]
    starts = [random_hand(chance, game) for game in games[: options.climbs]]
    keep_slowest([climb(chance, hand, options.steps) for hand in starts])


if __name__ == "__main__":
    main()
