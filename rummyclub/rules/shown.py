"""A declaration as it was shown: where its groups begin and end, and what each of them is."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rummyclub.errors import BadInput
from rummyclub.rules.cards import Card, parse_cards
from rummyclub.rules.jokers import Deal
from rummyclub.rules.melds import Meld, best_meld
from rummyclub.rules.tallies import Way
from rummyclub.rules.verdict import Verdict
from rummyclub.text.messages import msg

GROUPS_WANTED = msg(
    "A declaration is judged as it was shown, so its groups are needed. "
    "Put a comma, a slash or | after each group, with spaces between its cards."
)

_LEAST_MELD = 3
# A gap that holds several of these is taken for the first.
_MARKS = "|\n;/\\,-"
_GAP = re.compile(r"([\s|;/\\,-]+)")
_ALIKE = str.maketrans({"–": "-", "—": "-", "\r": "\n", "\u2028": "\n", "\u2029": "\n", "\t": "  "})
_SPACE, _WIDE = " ", "  "
# These are also written between the cards of one group.
_WEAK = (",", "-", _WIDE)


class ShownGroup(NamedTuple):
    cards: tuple[Card, ...]
    meld: Meld | None
    spare: bool  # It holds only jokers, which spoil nothing.

    @property
    def offends(self) -> bool:
        return not self.meld and not self.spare

    @property
    def may_be_two(self) -> bool:
        """It is no meld, and long enough to be two with nothing typed between them."""
        return self.offends and len(self.cards) >= 2 * _LEAST_MELD


def wins_however_it_lies(verdict: Verdict) -> bool:
    """A tally is taken over the whole hand, so no grouping could change that result."""
    return any(way != Way.MELDS for way in verdict.ways)


def shown_groups(
    deal: Deal, groups: Sequence[Sequence[Card]], discard: Card | None = None
) -> list[ShownGroup]:
    """Each group as it lies. The `discard` is taken from the one that is the better for it."""
    ways: list[Sequence[Sequence[Card]]] = []
    for at, group in enumerate(groups):
        if discard and discard in group:
            rest = list(group)
            rest.remove(discard)
            ways.append([*groups[:at], rest, *groups[at + 1 :]])
    judged = ([_shown(deal, group) for group in way if group] for way in ways or [groups])
    return min(judged, key=lambda way: sum(len(group.cards) for group in way if group.offends))


def _shown(deal: Deal, cards: Sequence[Card]) -> ShownGroup:
    return ShownGroup(tuple(cards), best_meld(deal, cards), set(cards) <= deal.jokers)


def with_bars(text: str) -> str:
    """A hand typed with whatever people put between groups, in the notation that uses `|`.

    The commonest gap is the one between cards, so it divides nothing.

    >>> with_bars("3S 4S 5S, h789 / 2C 2D 2H")
    '3S 4S 5S | h789 | 2C 2D 2H'
    >>> with_bars("3S, 4S, 5S; 7H, 8H, 9H")
    '3S 4S 5S | 7H 8H 9H'
    """
    # With a gap at each end, the words and the gaps between them always alternate.
    parts = _GAP.split(f" {text.translate(_ALIKE)} ")[2:-2]
    words, gaps = parts[::2], parts[1::2]
    divides = _dividing(words, gaps)
    barred = "".join(
        f"{word}{' | ' if divided else ' '}"
        for word, divided in zip(words, [*divides, False], strict=False)
    )
    return barred.rstrip()


def ends_a_group(text: str) -> bool:
    """Whether the last thing typed is a mark that may divide groups."""
    return text.translate(_ALIKE).rstrip(" ").endswith(tuple(_MARKS))


def _dividing(words: Sequence[str], gaps: Sequence[str]) -> list[bool]:
    kinds, sizes = [_kind(gap) for gap in gaps], [_size(word) for word in words]
    if gaps.count(",") > 2 * kinds.count(_SPACE) + gaps.count(", "):
        # In 3S,4S,5S, 7H,8H,9H the two commas are different marks.
        kinds = [";" if gap == ", " else kind for gap, kind in zip(gaps, kinds, strict=True)]
    # A word such as s345 stands for cards with spaces between them.
    seen = Counter({_SPACE: sum(sizes) - len(sizes)})
    seen.update(kind for kind in kinds if kind != "|")
    joiner = seen.most_common(1)[0][0]
    # In 3S,4S,5S 7H,8H,9H it is the spaces that divide.
    tight = all(gap == joiner for gap, kind in zip(gaps, kinds, strict=True) if kind == joiner)
    spaces_divide = tight and joiner not in (_SPACE, _WIDE)
    cuts = [k != joiner and (k != _SPACE or spaces_divide) for k in kinds]
    pieces = [sizes[0]] if sizes else []
    for cut, size in zip(cuts, sizes[1:], strict=True):
        pieces += [size] if cut else [pieces.pop() + size]
    marked = any(cut and kind != _WIDE for cut, kind in zip(cuts, kinds, strict=True))
    for piece, at in enumerate([at for at, cut in enumerate(cuts) if cut]):
        beside = pieces[piece : piece + 2]
        between_cards = kinds[at] in _WEAK and max(beside) == 1
        stray_space = kinds[at] == _WIDE and marked and min(beside) < _LEAST_MELD
        cuts[at] = not (between_cards or stray_space)
    return cuts


def _kind(gap: str) -> str:
    return next((mark for mark in _MARKS if mark in gap), _WIDE if len(gap) > 1 else _SPACE)


def _size(word: str) -> int:
    try:
        return len(parse_cards(word))
    except BadInput:  # It is half typed, or will be refused when the hand is read.
        return 1
