"""A cell while it is being typed: its parts, the number pad's keys, sums and loose cards.

These are conveniences of the keyboard. What is saved is always in the notation of
`scoring.entries`, in which sheet files are read too.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from rummyclub.errors import BadInput
from rummyclub.rules.ruleset import RuleSet
from rummyclub.scoring.entries import Entry, EntryCode, parse_entry
from rummyclub.scoring.game import Code
from rummyclub.scoring.prices import MISCOUNTED, VALUE_CARDS
from rummyclub.text.messages import Message, msg
from rummyclub.text.spelling import latin_digits

# The pad's + is left for sums, and these mean a code only when they are all of the entry.
PAD_KEYS = {"W": "*", "P": "/", "MP": "//", "OUT": "-"}
# The first stroke has already become P by the time that the second is typed.
_PAD_CODES = {keys: code for code, keys in PAD_KEYS.items()} | {"P/": "MP"}
# A hand's cards average about seven, and hardly any hand is all loose cards.
_LIKELY_MOST_FOR_A_CARD = 7

_MARK = re.compile(r"ADV|(?<![A-Z])(?:NT|LC)|(?<![\d ]) ?\+ ?\d*(?![\dA-Z])| \+\d*(?![\dA-Z])")
_FIGURE = re.compile(r"(?P<code>WR|SD|CD)? ?(?P<figure>.*?)(?P<said> ?SAID ?\d*)?")
_SUM = re.compile(r"\d{1,4}(?: ?\+ ?\d{1,4})+\+?|\d{1,4}\+")
_CARD = re.compile(r"(?P<rank>10|[2-9ATJQK])[SHDC]?")


@dataclass(frozen=True)
class Cell:
    """How the deal ended for a player, and the marks that go with it: ADV, NT, LC and `+30`.

    >>> Cell.of("wr 10+7 +30 adv")
    Cell(main='WR 10+7', marks=('+30', 'ADV'))
    """

    main: str = ""
    marks: tuple[str, ...] = ()

    @staticmethod
    @lru_cache(maxsize=64)  # Each key asks about the same few cells dozens of times.
    def of(text: str) -> "Cell":
        plain = " ".join(latin_digits(text).upper().split())
        if plain.count(" +") > 1:
            plain = plain.replace(" +", "+")
        # So that the + of `K+Q+7` is not taken for that of `W+100`.
        plain = re.sub(r"(?<=\b[ATJQK])\+", " ", plain)
        marks = tuple(mark.replace(" ", "") for mark in _MARK.findall(plain))
        return Cell(" ".join(_MARK.sub(" ", plain).split()), marks)

    def __str__(self) -> str:
        return " ".join(filter(None, (self.main, *self.marks)))

    @property
    def figure(self) -> str:
        """The count as it was typed, without any code before it or `said` after it."""
        _, figure, _ = self._parts()
        return figure if _SUM.fullmatch(figure) or figure.isdecimal() or _is_cards(figure) else ""

    def _parts(self) -> tuple[str, str, str]:
        found = _FIGURE.fullmatch(self.main)
        code, figure, said = found.groups("") if found else ("", "", "")
        return code, figure, said.strip()

    def has(self, code: Code) -> bool:
        """Whether a code that is added to an entry, such as ADV, is on this one."""
        if code == MISCOUNTED:
            return bool(self._parts()[2])
        return any(mark.startswith(code.text) for mark in self.marks)

    def without(self, code: Code) -> Self:
        if code == MISCOUNTED:
            return replace(self, main=self.main.removesuffix(self._parts()[2]).strip())
        return replace(self, marks=tuple(m for m in self.marks if not m.startswith(code.text)))

    def with_code(self, code: Code) -> Self:
        """Only the code's own part changes. A code that takes a count keeps the one typed."""
        if code.text.startswith(MISCOUNTED.text):
            return replace(self, main=f"{self.without(MISCOUNTED).main} {code.text}".strip())
        if code.suffix:
            return self if self.has(code) else replace(self, marks=(*self.marks, code.text))
        kept = f"{self.figure} {self._parts()[2]}" if code.text.endswith(" ") else ""
        return replace(self, main=f"{code.text}{kept}".strip())

    def with_value(self, points: int) -> Self:
        """In place of any value cards that it has. With none, the mark goes."""
        plain = self.without(VALUE_CARDS)
        return replace(plain, marks=(f"+{points}", *plain.marks)) if points else plain

    def with_count(self, count: int, said: int | None = None) -> Self:
        """After WR, SD or CD the count goes with the code."""
        code, _, announced = self._parts()
        if said is not None:
            announced = f"said {said}"
        return replace(self, main=f"{code} {count} {announced}".strip())


def from_pad(text: str, codes: tuple[Code, ...]) -> str:
    """The cell with a key of the number pad turned into its code, if this game has the code."""
    cell = Cell.of(text)
    code = _PAD_CODES.get(cell.main)
    if code == EntryCode.OUT or any(code == known.text for known in codes):
        return str(replace(cell, main=code or ""))
    return text


def added_up(text: str, rules: RuleSet) -> int | None:
    """What a sum or a list of loose cards comes to. None for any other cell.

    A cell does not know the cut card, so the scorekeeper leaves the jokers out.
    """
    figure = Cell.of(text).figure
    if _SUM.fullmatch(figure):
        return sum(map(int, re.findall(r"\d+", figure)))
    # Where cards are written with their suits and kept so, the game reads them itself.
    own_notation = not rules.scoring and re.search("[SHDC]", figure)
    if not rules.hand or own_notation or not _is_cards(figure) or _entry(text):
        return None
    values = {"A": rules.hand.ace_value, **dict.fromkeys("TJQK", 10)}
    ranks = (card["rank"] for card in map(_CARD.fullmatch, _words(figure)) if card)
    return sum(values.get(rank) or int(rank) for rank in ranks)


def as_saved(text: str, rules: RuleSet) -> str:
    """The cell with its count in place of a sum or loose cards."""
    count = added_up(text, rules)
    return text if count is None else str(Cell.of(text).with_count(count))


def as_typed(saved: str) -> str:
    """A saved cell, to be typed over. `34+30` was value cards, and must not now be added up."""
    return str(_entry(saved) or saved)


def awaited(text: str, codes: tuple[Code, ...]) -> Message | None:
    """What to type next, where a code is still without its figure."""
    cell = Cell.of(text)
    if cell.main and VALUE_CARDS in codes and VALUE_CARDS.text in cell.marks:
        return msg("type the points for the value cards after the +.")
    if MISCOUNTED in codes and cell.main.endswith("SAID"):
        return msg("type the count that was announced after “said”.")
    if any(code.text == f"{cell.main} " for code in codes):
        return msg("type the hand's count after {code}.", code=cell.main)
    return None


def doubt(text: str, rules: RuleSet, codes: tuple[Code, ...]) -> Message | None:
    """Why a cell that can be scored may yet be a slip of the finger."""
    entry, unadded = _entry(as_saved(text, rules)), _entry(text)
    if not (entry and entry.count is not None and rules.hand and rules.scoring):
        return None
    if VALUE_CARDS in codes and unadded and unadded.value and not entry.value:
        return msg(
            "{typed} is added up to {count}. For value cards, type {example}.",
            typed=text,
            count=entry.count,
            example=str(unadded),
        )
    if entry.said is not None and entry.said > entry.count:
        return msg(
            "this is a true count of {count} announced as {said}, which has no penalty.",
            count=entry.count,
            said=entry.said,
        )
    if entry.count > _LIKELY_MOST_FOR_A_CARD * (cards := max(rules.hand.sizes)):
        return msg(
            "{count} is a very high count for {cards} cards.", count=entry.count, cards=cards
        )
    if entry.count == 1 < rules.hand.ace_value:
        return msg("no card counts 1.")
    return None


def _entry(text: str) -> Entry | None:
    try:
        return parse_entry(text)
    except BadInput:
        return None


def _words(figure: str) -> list[str]:
    return re.findall(r"[^ ,+]+", figure)


def _is_cards(figure: str) -> bool:
    cards = _words(figure)
    return bool(cards) and all(card == "JK" or _CARD.fullmatch(card) for card in cards)
