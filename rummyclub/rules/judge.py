"""Judging a hand of cards, and putting a value on cards."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rummyclub.rules.arrange import (
    Layout,
    lay_as_shown,
    lay_best,
    needs_of,
    sequences_among,
    sequences_within,
)
from rummyclub.rules.cards import Card, as_cards, as_groups
from rummyclub.rules.hands import (
    WrongNumberOfCards,
    check_copies,
    check_number,
    hand_rules,
    read_deal,
)
from rummyclub.rules.jokers import Deal
from rummyclub.rules.packed import pack, unpack
from rummyclub.rules.ruleset import FreeWhileShort, RuleSet
from rummyclub.rules.tallies import Tallies, Way, tally
from rummyclub.rules.values import value_cards
from rummyclub.rules.verdict import Verdict, faults_of, sequences_given_up, summary_of

__all__ = ["WrongNumberOfCards", "card_points", "judge", "losers_count", "value_cards"]


def judge(
    rules: RuleSet,
    cards: Sequence[Sequence[Card]] | str,
    joker: Card | str | None = None,
    *,
    neighbours: bool = False,
    drawn: bool = False,
    as_shown: bool = False,
) -> Verdict:
    """The verdict on `cards`, in a deal whose cut card is `joker`.

    `cards` are groups of cards, or their notation with `|` between the groups. Several groups,
    or any cards with `as_shown`, are judged as they lie; a single group gets the best
    arrangement. With `drawn` the hand has one card more, and the best discard is chosen.

    >>> from rummyclub.rules.catalogue import load_rules
    >>> rules = load_rules("standard-13")
    >>> judge(rules, "s345 h789 d10JQK 2C 2D 2H", joker="6C").valid
    True
    >>> shown = judge(rules, as_groups("s345 | h789 | d10JQK | 2C 2D 9C"), Card(6, "C"))
    >>> shown.valid, shown.count
    (False, 13)
    """
    deal = read_deal(rules, joker, neighbours)
    groups = as_groups(cards)
    hand = [card for group in groups for card in group]
    check_copies(deal.rules, hand)
    check_number(deal.rules, len(hand), drawn)
    as_shown = as_shown or _is_divided(cards)
    layouts = _shown_layouts(deal, groups, drawn) if as_shown else _best_layouts(deal, hand, drawn)
    choices = ((layout, tally(deal, _without(hand, layout.discard))) for layout in layouts)
    layout, tallies = min(choices, key=lambda choice: _discard_order(deal, *choice))
    return _verdict(deal, _without(hand, layout.discard), layout, tallies, as_shown=as_shown)


def losers_count(
    rules: RuleSet,
    cards: Sequence[Sequence[Card]] | str,
    joker: Card | str | None = None,
    *,
    neighbours: bool = False,
    drawn: bool = False,
) -> int:
    """The count for the sheet: the best one, unless the house counts cards as they lie.

    In basic rummy every card left counts, melded or not.
    """
    if rules.basic:
        return card_points(rules, _ungrouped(cards))
    if hand_rules(rules).best_count:
        cards = cards.replace("|", " ") if isinstance(cards, str) else [_ungrouped(cards)]
    return judge(rules, cards, joker, neighbours=neighbours, drawn=drawn).count


def card_points(rules: RuleSet, cards: Sequence[Card] | str) -> int:
    """The plain value of any number of cards left in a hand, melded or not."""
    hand, left = hand_rules(rules), as_cards(cards)
    check_copies(hand, left)
    return Deal(hand).value(left)


def _is_divided(cards: Sequence[Sequence[Card]] | str) -> bool:
    """Empty groups count, so that a hand may be shown as one group by ending it with `|`."""
    return "|" in cards if isinstance(cards, str) else len(cards) > 1


def _ungrouped(cards: Sequence[Sequence[Card]] | str) -> list[Card]:
    return [card for group in as_groups(cards) for card in group]


def _shown_layouts(deal: Deal, groups: Sequence[Sequence[Card]], drawn: bool) -> Iterator[Layout]:
    if not drawn:
        yield lay_as_shown(deal, groups, None)
        return
    for at, group in enumerate(groups):
        for card in dict.fromkeys(group):
            yield lay_as_shown(deal, [*groups[:at], _without(group, card), *groups[at + 1 :]], card)


def _best_layouts(deal: Deal, hand: Sequence[Card], drawn: bool) -> Iterator[Layout]:
    if not drawn:
        yield lay_best(deal, hand)
        return
    # The search knows only melds, so discards that differ in their tallies are searched apart.
    alike: dict[tuple[bool, bool], set[Card]] = defaultdict(set)
    for card in unpack(pack(set(hand))):
        tallies = tally(deal, _without(hand, card))
        alike[bool(tallies.wins), bool(tallies.nil)].add(card)
    # A discard that gives up a win, or a nil count, can be the best only if it leaves no count.
    best_tallies = max(alike)
    for outcome, discards in alike.items():
        if outcome == best_tallies:
            yield lay_best(deal, hand, discards)
        else:
            yield lay_best(deal, hand, discards, at_most=0)


def _without(cards: Sequence[Card], discard: Card | None) -> list[Card]:
    kept = list(cards)
    if discard:
        kept.remove(discard)
    return kept


def _ways(layout: Layout, tallies: Tallies) -> tuple[Way, ...]:
    by_melds = [Way.MELDS] if layout.met and not layout.cost else []
    return tuple(sorted([*tallies.wins, *by_melds]))


def _count(deal: Deal, layout: Layout, tallies: Tallies) -> int:
    return 0 if tallies.nil else min(layout.cost, deal.rules.highest_count or layout.cost)


def _discard_order(deal: Deal, layout: Layout, tallies: Tallies) -> tuple[int, ...]:
    """Lower for the better discard: a valid hand first, then the least count."""
    ways = _ways(layout, tallies)
    return not ways, _count(deal, layout, tallies), layout.cost, -len(ways), not layout.met


def _verdict(
    deal: Deal, hand: Sequence[Card], layout: Layout, tallies: Tallies, *, as_shown: bool
) -> Verdict:
    rules = deal.rules
    ways, count = _ways(layout, tallies), _count(deal, layout, tallies)
    rest = pack(hand) - pack([card for meld in layout.melds for card in meld.cards])
    left = unpack(rest)
    stray = unpack(rest - pack([card for meld in layout.counted for card in meld.cards]))
    if as_shown:
        held = sequences_among(rules, layout.melds + layout.counted)
    elif layout.met:
        held = needs_of(rules)
    else:
        held = sequences_within(deal, hand)
        # Melds that could not be free were never looked for, so no card is known to be stray.
        stray = stray if rules.free_while_short == FreeWhileShort.MELDS else ()
    faults = tuple(faults_of(rules, held, [card for card in stray if card not in deal.jokers]))
    return Verdict(
        ways=ways,
        count=count,
        melds=layout.melds,
        unmatched=tuple(card for card in left if card not in deal.jokers),
        spare=tuple(card for card in left if card in deal.jokers),
        discard=layout.discard,
        has_pure_needed=held.pure >= rules.pure_needed,
        faults=() if ways else faults or (sequences_given_up(rules),),
        summary=summary_of(rules, ways, tallies, cost=layout.cost, count=count),
        counted_melds=layout.counted,
        jokers=deal.jokers,
    )
