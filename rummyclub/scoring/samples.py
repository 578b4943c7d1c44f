"""What a change to one house value would do, shown by scoring the same sample both ways."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rummyclub.rules.applicability import applies
from rummyclub.rules.cards import as_groups
from rummyclub.rules.hands import hand_rules
from rummyclub.rules.judge import judge, losers_count, value_cards
from rummyclub.rules.ruleset import GameFormat, PoolRules, PrizeRules, RuleSet, ScoringRules
from rummyclub.scoring import sample_hands
from rummyclub.scoring.game import CLUB, PARTY_NAMES, Event, EventKind, Game, nets
from rummyclub.scoring.replay import replay
from rummyclub.scoring.sample_hands import CUT
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, joined, msg, plural
from rummyclub.text.words import spaced

_STAKE = 100
_PLAYERS = (msg("Player A"), msg("Player B"), msg("Player C"))


class Outcome(NamedTuple):
    """What one player, or the club, comes away with."""

    who: Message
    before: Message
    after: Message


@dataclass(frozen=True)
class Effect:
    """A sample in words, and its result under the value in force and under the new one."""

    story: Message
    outcomes: tuple[Outcome, ...]


class _Sample(NamedTuple):
    story: Message
    events: Sequence[Event]


def _deal(cells: str, *notes: str) -> Event:
    return Event(entries=dict(enumerate(cells.split(","))), notes=notes)


_FIXED = {
    "pack": _Sample(msg("A wins, B packs and C counts 34."), [_deal("W,P,34")]),
    "middle_pack": _Sample(msg("A wins, B middle-packs and C counts 34."), [_deal("W,MP,34")]),
    "double_pack_times": _Sample(msg("A wins, and B takes a thrown joker."), [_deal("W,DP,34")]),
    "wrong_rummy": _Sample(msg("B declares wrongly on 12, and A wins."), [_deal("W,WR 12,34")]),
    "entry_double_times": _Sample(msg("A wins an entry double."), [_deal("W,P,34", "ED")]),
    "packs_doubled": _Sample(msg("B packs in an entry double."), [_deal("W,P,34", "ED")]),
    "came_down_pays": _Sample(msg("C comes down on B's wrong rummy."), [_deal("W,WR,CD 18")]),
    "came_down_shares": _Sample(
        msg("A and C come down on B's wrong rummy, so nobody plays on."), [_deal("CD 18,WR,CD 6")]
    ),
    "round_to": _Sample(msg("A wins, B counts 34 and C counts 17."), [_deal("W,34,17")]),
    "flakes_a_point": _Sample(msg("A wins, B packs and C counts 34."), [_deal("W,P,34")]),
    "joker_value": _Sample(msg("A goes out, and B is left with a joker."), [_deal("W,J R5,12")]),
    "lose_difference": _Sample(msg("The pool is empty. A is lowest."), [_deal("4,20,12", "EP")]),
}


def effect(before: RuleSet, after: RuleSet, key: str) -> Effect | None:
    """None for a value that no score shows, such as those on seating."""
    name = key.partition(".")[2]
    old, new = (_sample(name, rules, before, after) for rules in (before, after))
    if old is None or new is None:
        return None
    was, will_be = _results(before, old), _results(after, new)
    names = {**dict(enumerate(_PLAYERS)), **PARTY_NAMES}
    outcomes = (
        Outcome(names[party], was[party], will_be[party])
        for party in was
        if party != CLUB or before.brokerage or after.brokerage or name == "brokerage"
    )
    return Effect(joined([old.story, msg("The stake is ₹1.")]), tuple(outcomes))


def _results(rules: RuleSet, sample: _Sample) -> dict[int, Message]:
    players = tuple(sample.events[0].entries)
    standing = replay(Game(rules, _STAKE, players), sample.events)
    gained, results = nets(standing.flows), {}
    for player in players:
        result = Message(rupees(gained[player], sign=True))
        if standing.low_wins:
            total = msg("total {points}", points=standing.totals[player])
            result = joined([total, result], ", ") if standing.over else total
        if len(sample.events) == 1:
            entry = standing.rows[0].shown[player]
            result = msg("{result} ({entry})", result=result, entry=entry)
        results[player] = result
    return results | {CLUB: Message(rupees(gained[CLUB], sign=True))}


def _sample(name: str, rules: RuleSet, before: RuleSet, after: RuleSet) -> _Sample | None:
    """The same play under either of the two, written as the scorekeeper would under `rules`."""
    if name == "pack" and not applies(rules, "scoring.middle_pack"):
        return _FIXED["double_pack_times"]
    if name in _FIXED:
        return _FIXED[name]
    if not (rules.hand and rules.scoring):
        return None
    return (
        _of_a_hand(name, rules, before, after)
        or _of_value_cards(name, rules, rules.scoring)
        or _of_counts(name, rules, before, after)
        or _of_a_game(name, rules)
    )


def _of_a_hand(name: str, rules: RuleSet, before: RuleSet, after: RuleSet) -> _Sample | None:
    if not hand_rules(rules).jokers:
        return None
    if name == "best_count":
        cards = sample_hands.mislaid(hand_rules(before))
        story = msg("7♠ is cut. A wins, and B shows {cards}.", cards=_pretty(cards))
        return _Sample(story, [_deal(f"W,{losers_count(rules, cards, CUT)},34")])
    if declared := sample_hands.declaration_for(name, hand_rules(before), hand_rules(after)):
        verdict = judge(rules, declared, CUT, as_shown=True)
        story = msg(
            "7♠ is cut. A declares {cards}. If that fails, B wins.", cards=_pretty(declared)
        )
        return _Sample(story, [_deal("W,20,34" if verdict.valid else f"WR {verdict.count},W,34")])
    return None


def _of_value_cards(name: str, rules: RuleSet, scoring: ScoringRules) -> _Sample | None:
    if not (cards := sample_hands.value_cards_for(name, hand_rules(rules))):
        return None
    worth = f"+{value_cards(rules, cards, CUT)}" if scoring.value_cards else ""
    if name == "middle_pack_keeps_value":
        story = msg("7♠ is cut. A wins, and B middle-packs with {cards}.", cards=_pretty(cards))
        return _Sample(
            story, [_deal(f"W,MP {worth if scoring.middle_pack_keeps_value else ''},34")]
        )
    story = msg("7♠ is cut. A wins, and B counts 20 and holds {cards}.", cards=_pretty(cards))
    return _Sample(story, [_deal(f"W,20 {worth},34")])


def _of_counts(name: str, rules: RuleSet, before: RuleSet, after: RuleSet) -> _Sample | None:
    most = 10 * max(hand_rules(rules).sizes)
    if name == "halve_no_turn":
        mark = "NT" if rules.scoring and rules.scoring.halve_no_turn else ""
        return _Sample(msg("A wins before B has had a turn."), [_deal(f"W,64 {mark},34")])
    if name == "highest_count":
        limits = [hand_rules(one).highest_count for one in (before, after)]
        count = min(max(*limits, 80) + 20, most)
        return _Sample(msg("A wins, and B counts {count}.", count=count), [_deal(f"W,{count},34")])
    if name == "loss_limit":
        story = msg("A wins. B counts {count} but announces less, so owes double.", count=most)
        return _Sample(story, [_deal(f"W,{most} said 10,34")])
    return None


def _of_a_game(name: str, rules: RuleSet) -> _Sample | None:
    pool, deals = rules.pool or PoolRules(), (rules.prize or PrizeRules()).deals
    if name == "tie_break":
        story = plural(
            "A and B are level after {count} deal, and A would win the next.",
            "A and B are level after {count} deals, and A would win the next.",
            deals,
        )
        return _Sample(story, [*[_deal("W,0,30")] * deals, _deal("W,20,OUT")])
    if name == "rejoin_gap":
        rejoin = Event(EventKind.REJOIN, {2: "REJOIN"})
        events = [_deal("W,20,0"), *_losing(rules, "W,0,{}", pool.out_at), rejoin]
        return _Sample(msg("B is on 20 when C goes out and rejoins."), events)
    if name == "share_equally":
        low = pool.drop_up_to + 1
        high = (low + pool.out_at) // 2
        events = [*_losing(rules, "W,{}", high), *_losing(rules, "{},W", low)]
        return _Sample(msg("Two play, and both end too high to drop."), events)
    if name not in ("entry", "brokerage"):
        return None
    if rules.format == GameFormat.POOL:
        events = _losing(rules, "W,{0},{0}", pool.out_at + 10)
    elif rules.format == GameFormat.BEST_OF:
        events = [_deal("W,20,34")] * deals
    else:
        return _Sample(msg("A wins, B counts 60 and C packs."), [_deal("W,60,P")])
    return _Sample(msg("Three play a whole game, and A takes the pot."), events)


def _losing(rules: RuleSet, cells: str, total: int) -> list[Event]:
    """As many deals as it takes for the blanks in `cells` to add up to `total`."""
    hand = hand_rules(rules)
    most = min(hand.highest_count or total, 10 * max(hand.sizes))
    return [_deal(cells.format(min(most, left))) for left in range(total, 0, -most)]


def _pretty(cards: str) -> str:
    groups = (spaced(card.pretty for card in group) for group in as_groups(cards) if group)
    return " | ".join(groups)
