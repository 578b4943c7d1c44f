"""Laying a hand out: as the player showed it, or in the best way there is."""

from collections.abc import Collection, Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple, assert_never

from rummyclub.rules.cards import Card
from rummyclub.rules.jokers import Deal
from rummyclub.rules.melds import Meld, MeldKind, best_meld, is_pure, is_sequence
from rummyclub.rules.moves import NEVER, NO_NEEDS, Needs, Unmelded, moves_under, still_needed
from rummyclub.rules.packed import CARD, ONE, ones, pack, unpack
from rummyclub.rules.ruleset import FreeWhileShort, HandRules
from rummyclub.rules.search import Found, Search, pure_held

_SHOWN_ORDER = {kind: at for at, kind in enumerate(MeldKind)}


class Layout(NamedTuple):
    """A hand laid out."""

    cost: int  # The value of all but the free melds.
    met: bool  # Whether the sequences needed are there.
    melds: tuple[Meld, ...]  # Those that are free of count.
    counted: tuple[Meld, ...]  # Those that are not, for want of sequences.
    discard: Card | None  # The card thrown, where one was drawn.


def needs_of(rules: HandRules) -> Needs:
    return Needs(rules.pure_needed, rules.sequences_needed, rules.four_card_sequence)


def sequences_among(rules: HandRules, melds: Sequence[Meld]) -> Needs:
    """What these melds give towards the sequences needed."""
    sequences = [meld for meld in melds if is_sequence(meld.kind, rules)]
    return Needs(
        sum(is_pure(meld.kind, rules) for meld in sequences),
        len(sequences),
        sum(len(meld.cards) > 3 for meld in sequences),
    )


def lay_as_shown(deal: Deal, groups: Sequence[Sequence[Card]], discard: Card | None) -> Layout:
    """Each group as the best single meld it can be. `discard` has already left the groups."""
    rules = deal.rules
    melds = [meld for group in groups if (meld := best_meld(deal, group))]
    met = still_needed(needs_of(rules), sequences_among(rules, melds)) == NO_NEEDS
    free = [meld for meld in melds if met or _free_while_short(rules, meld)]
    cost = sum(map(deal.value, groups)) - sum(deal.value(meld.cards) for meld in free)
    counted = (meld for meld in melds if meld not in free)
    return Layout(cost, met, melds=tuple(free), counted=tuple(counted), discard=discard)


def lay_best(
    deal: Deal, cards: Sequence[Card], discards: Collection[Card] = (), *, at_most: int = NEVER - 1
) -> Layout:
    """The layout of least count, after throwing whichever of `discards` suits it best.

    If that would count more than `at_most`, the layout returned may be a worse one.
    """
    rules = deal.rules
    search = Search(deal, cards, discards)
    if rules.free_while_short == FreeWhileShort.NOTHING:
        found = search.best(needs_of(rules), at_most)
        if found:
            return _laid(deal, found, met=True)
        return _nothing_free(deal, cards, discards)
    only_pure = rules.free_while_short == FreeWhileShort.PURE
    without = (Search(deal, cards, discards, only_pure=True) if only_pure else search).cheapest()
    found = search.best(needs_of(rules), min(without.cost, at_most))
    return _laid(deal, found or without, met=found is not None)


def sequences_within(deal: Deal, cards: Sequence[Card]) -> Needs:
    """How far an ungrouped hand can go towards the sequences needed, pure ones first."""
    needs = needs_of(deal.rules)
    pure = min(len(pure_held(deal, pack(cards))), needs.pure)
    reached = Needs(pure, pure)
    if needs.sequences == needs.pure and not needs.long:
        return reached
    search = Search(deal, cards)
    for number in range(pure + 1, needs.sequences + 1):
        if search.can_meet(Needs(pure, number)):
            reached = Needs(pure, number)
    longer = reached._replace(long=1)
    return longer if needs.long and search.can_meet(longer) else reached


def _free_while_short(rules: HandRules, meld: Meld) -> bool:
    match rules.free_while_short:
        case FreeWhileShort.NOTHING:
            return False
        case FreeWhileShort.PURE:
            return is_pure(meld.kind, rules)
        case FreeWhileShort.MELDS:
            return True
        case _:
            assert_never(rules.free_while_short)


def _nothing_free(deal: Deal, cards: Sequence[Card], discards: Collection[Card]) -> Layout:
    discard = max(discards, key=lambda card: (deal.value([card]), ONE[card]), default=None)
    kept = unpack(pack(cards) - (ONE[discard] if discard else 0))
    pure = _melds(deal, [(run, ()) for run in pure_held(deal, pack(kept))])
    return Layout(deal.value(kept), met=False, melds=(), counted=pure, discard=discard)


def _laid(deal: Deal, found: Found, *, met: bool) -> Layout:
    """Turn the search's outline into real cards, by handing out the jokers that stand in."""
    jokers = list(ones(found.spare))
    groups, discard = [], None
    for move in found.moves:
        if move.role == Unmelded.DISCARD:
            discard = CARD[move.cards]
        elif move.role != Unmelded.UNMATCHED:
            groups.append((move.cards, [jokers.pop() for _ in range(move.stand_ins)]))
    return Layout(found.cost, met, melds=_melds(deal, groups), counted=(), discard=discard)


def _melds(deal: Deal, groups: Iterable[tuple[int, Sequence[int]]]) -> tuple[Meld, ...]:
    """Packed cards and their stand-ins as melds, in the order that a player shows them."""
    table, placed = moves_under(deal.rules), []
    for own, stand_ins in groups:
        if stand_ins:
            meld = best_meld(deal, [CARD[one] for one in (*ones(own), *stand_ins)])
        else:
            meld = table.meld(own)
        if meld:
            placed.append(((_SHOWN_ORDER[meld.kind], own + sum(stand_ins)), meld))
    return tuple([meld for _, meld in sorted(placed, key=itemgetter(0))])
