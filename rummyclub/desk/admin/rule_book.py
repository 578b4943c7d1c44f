"""The rule book, with the values now in force. Its words are in `resources/book.toml`."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from gettext import NullTranslations
from importlib.resources import files
from string import Formatter
from typing import Any, Self

import msgspec

from rummyclub.desk.core.settings import Settings
from rummyclub.rules.applicability import applies
from rummyclub.rules.ruleset import GameFormat, RuleSet
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, from_file, joined, msg, plural, words
from rummyclub.text.spelling import latin_digits
from rummyclub.text.words import alternatives

# The nouns that the book may count, as in `{table.away_deals:#deal}`.
_COUNTED: dict[str, Callable[[int], Message]] = {
    "deal": lambda count: plural("{count} deal", "{count} deals", count),
    "duplicate": lambda count: plural("{count} duplicate", "{count} duplicates", count),
    "flake": lambda count: plural("{count} flake", "{count} flakes", count),
    "jackpot": lambda count: plural("{count} jackpot", "{count} jackpots", count),
    "joker": lambda count: plural("{count} joker", "{count} jokers", count),
    "minute": lambda count: plural("{count} minute", "{count} minutes", count),
    "pack": lambda count: plural("{count} pack", "{count} packs", count),
    "point": lambda count: plural("{count} point", "{count} points", count),
    "second": lambda count: plural("{count} second", "{count} seconds", count),
    "sequence": lambda count: plural("{count} sequence", "{count} sequences", count),
    "tanala": lambda count: plural("{count} tanala", "{count} tanalas", count),
    "tile": lambda count: plural("{count} tile", "{count} tiles", count),
}


@dataclass(frozen=True)
class Clause:
    # Empty where the book has none.
    number: str
    title: Message
    text: Message
    # The book leaves this to the committee.
    house: bool = False

    def matches(self, search: str) -> bool:
        """Every word must occur. A clause number finds its own clause: G1 does not find G12."""
        mark = msg("house rule") if self.house else ""
        shown = words(joined([self.title, self.text, mark])).casefold()
        return all(
            word in _numbers(self.number) if _is_clause_number(word) else word in shown
            for word in latin_digits(search).casefold().split()
        )


class _Wording(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`rule` is a number within the game's section. Outside `book_of` it is a house rule."""

    title: str
    text: str
    number: str = ""
    rule: str = ""
    house: bool = False
    when: tuple[str, ...] = ()
    formats: tuple[GameFormat, ...] = ()
    book_of: tuple[str, ...] = ()


class _Book(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    general: tuple[_Wording, ...]
    game: tuple[_Wording, ...]
    words: dict[str, dict[str, str]]
    explained: dict[str, str]


def clauses(settings: Settings) -> list[Clause]:
    """The general rules, then a section for each game that the club offers."""
    general = [
        Clause(
            one.number, from_file(one.title), _Passage.of(one.text, {"club": settings}), one.house
        )
        for one in _book().general
    ]
    return general + [one for rules in settings.offered().values() for one in section(rules)]


def explanation(key: str) -> Message:
    """What a house value such as `scoring.pack` does."""
    return from_file(_book().explained[key])


def section(rules: RuleSet) -> Iterator[Clause]:
    """The clauses of one game."""
    double_pack = rules.scoring.pack * rules.scoring.double_pack_times if rules.scoring else 0
    own_score = rules.offers_own_score
    jackpot = 5 if rules.hand and rules.hand.five_card_jackpot else 3
    values = {**vars(rules), "double_pack": double_pack, "own_score": own_score, "jackpot": jackpot}
    values["several_packs"] = rules.hand and rules.hand.packs > 1
    numbered_as = rules.table.section
    for one in _book().game:
        if _belongs(one, rules) and (text := _Passage.of(one.text, values)):
            house = one.house or bool(one.book_of and numbered_as not in one.book_of)
            numbered = one.rule and numbered_as and not house
            number = f"{numbered_as}.{one.rule}" if numbered else one.number.format_map(values)
            title = msg(
                "{game}: {subject}", game=from_file(rules.title), subject=from_file(one.title)
            )
            yield Clause(number, title, text, house)


def _belongs(wording: _Wording, rules: RuleSet) -> bool:
    for key in wording.when:
        part, _, name = key.partition(".")
        values = getattr(rules, part)
        if not values or (name and not (getattr(values, name) and applies(rules, key))):
            return False
    return not wording.formats or rules.format in wording.formats


class _Passage(Message):
    """Words of the book, which are translated first and filled in afterwards."""

    template: Message
    values: Mapping[str, object]

    @classmethod
    def of(cls, text: str, values: Mapping[str, object]) -> Self:
        template = from_file(text)
        made = cls(_Filler(NullTranslations()).fill(template, values))
        made.template, made.values = template, values
        return made

    def worded(self, catalogue: NullTranslations) -> str:
        return _Filler(catalogue).fill(self.template, self.values)


class _Filler(Formatter):
    """The few forms of words described at the top of the book's file."""

    def __init__(self, catalogue: NullTranslations) -> None:
        self._catalogue = catalogue

    def fill(self, template: Message, values: Mapping[str, object]) -> str:
        return " ".join(self.vformat(template.worded(self._catalogue), (), values).split())

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            if_on, if_off = format_spec.split("|")
            return if_on if value else if_off
        if format_spec == "₹":
            return rupees(value)
        if format_spec.startswith("#"):
            return _COUNTED[format_spec[1:]](value).worded(self._catalogue)
        if format_spec in _book().words:
            return from_file(_book().words[format_spec][str(value)]).worded(self._catalogue)
        if isinstance(value, tuple):
            return alternatives(value).worded(self._catalogue)
        return format(value, format_spec)


def _is_clause_number(word: str) -> bool:
    section, dot, rule = word.partition(".")
    return section.isdigit() and rule.isdigit() if dot else word[0] == "g" and word[1:].isdigit()


def _numbers(number: str) -> list[str]:
    """`21.8–9` is both 21.8 and 21.9."""
    section, _, rules = number.partition(".")
    first, _, last = rules.partition("–")
    if first.isdecimal() and last.isdecimal():
        return [f"{section}.{rule}" for rule in range(int(first), int(last) + 1)]
    return [number.casefold()]


@cache
def _book() -> _Book:
    source = files("rummyclub.resources") / "book.toml"
    return msgspec.toml.decode(source.read_bytes(), type=_Book)
