"""The rule book, with the values now in force. Its words are in `resources/book.toml`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

import msgspec

from rummyclub.desk.core.settings import Settings
from rummyclub.rules.ruleset import RuleSet
from rummyclub.text.amounts import rupees
from rummyclub.text.words import alternatives, counted


@dataclass(frozen=True)
class Clause:
    """`number` is empty where the book has none. `house` marks what it leaves to the committee."""

    number: str
    title: str
    text: str
    house: bool = False

    def matches(self, search: str) -> bool:
        """Every word must occur. A clause number finds its own clause: G1 does not find G12."""
        words = f"{self.title} {self.text} {'house rule' * self.house}".casefold()
        return all(
            word in _numbers(self.number) if _is_clause_number(word) else word in words
            for word in search.casefold().split()
        )


class _Wording(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`rule` is a number within the game's section. Outside `book_of` it is a house rule."""

    title: str
    text: str
    number: str = ""
    rule: str = ""
    house: bool = False
    when: tuple[str, ...] = ()
    formats: tuple[str, ...] = ()
    book_of: tuple[str, ...] = ()


class _Book(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    general: tuple[_Wording, ...]
    game: tuple[_Wording, ...]
    words: dict[str, dict[str, str]]
    explained: dict[str, str]


def clauses(settings: Settings) -> list[Clause]:
    """The general rules, then a section for each game that the club offers."""
    general = [
        Clause(one.number, one.title, _filled(one.text, club=settings), one.house)
        for one in _book().general
    ]
    return general + [one for rules in settings.offered().values() for one in _section(rules)]


def explanation(key: str) -> str:
    """What a house value such as `scoring.pack` does."""
    return _book().explained[key]


def _section(rules: RuleSet) -> Iterator[Clause]:
    double_pack = rules.scoring.pack * rules.scoring.double_pack_times if rules.scoring else 0
    values = {**vars(rules), "double_pack": double_pack}
    section = rules.table.section
    for one in _book().game:
        if _applies(one, rules) and (text := _filled(one.text, **values)):
            house = one.house or bool(one.book_of and section not in one.book_of)
            numbered = one.rule and section and not house
            number = f"{section}.{one.rule}" if numbered else _filled(one.number, **values)
            yield Clause(number, f"{rules.title}: {one.title}", text, house)


def _applies(wording: _Wording, rules: RuleSet) -> bool:
    for key in wording.when:
        part, _, name = key.partition(".")
        values = getattr(rules, part)
        if not values or (name and not getattr(values, name)):
            return False
    return not wording.formats or rules.format in wording.formats


class _Filler(Formatter):
    """The few forms of words described at the top of the book's file."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[not value]
        if format_spec == "₹":
            return rupees(value)
        if format_spec.startswith("#"):
            return counted(value, format_spec[1:])
        if format_spec in _book().words:
            return _book().words[format_spec][str(value)]
        return alternatives(value) if isinstance(value, tuple) else format(value, format_spec)


def _filled(text: str, **values: Any) -> str:
    return " ".join(_Filler().format(text, **values).split())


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
