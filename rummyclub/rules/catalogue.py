"""Finding, reading and changing rule sets."""

import os
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, get_type_hints

from rummyclub.errors import BadInput
from rummyclub.limits import RULE_LINE, RULE_TEXT
from rummyclub.rules.applicability import applies, value_of, why_ignored, why_no_part
from rummyclub.rules.ruleset import PARTS, GameFormat, HouseValueInfo, RuleSet, ValueInfo
from rummyclub.text.messages import Message, from_file, msg

BUILT_IN = (
    "club-21",
    "club-27",
    "club-13",
    "standard-13",
    "jackpot",
    "pool-101",
    "pool-201",
    "best-of-3",
    "rapid-show",
    "basic",
    "rummikub",
)
_LARGEST_FILE = 100_000
_TEXT_KEYS = {"title": msg("The title"), "format": msg("The format")}


@dataclass(frozen=True)
class HouseValue:
    """One value the committee may change."""

    key: str  # Its part and name, as in `scoring.pack`.
    about: HouseValueInfo  # Its label and limits.
    value: int | bool  # What it is in this rule set.


def load_rules(name_or_file: str | os.PathLike[str]) -> RuleSet:
    """A built-in rule set by its name, or a club's own from a TOML file."""
    name = os.fspath(name_or_file)
    if name.lower() in BUILT_IN:
        return _built_in(name.lower())
    try:
        with Path(name).open("rb") as file:
            raw = file.read(_LARGEST_FILE + 1)
    except (OSError, ValueError):
        raise BadInput(
            msg(
                "There is no rule set or readable file called {name}. "
                "The built-in ones are {names}.",
                name=repr(name),
                names=", ".join(BUILT_IN),
            )
        ) from None
    if len(raw) > _LARGEST_FILE:
        raise BadInput(
            msg(
                "{file} is too large to be a rule set: the limit is {most} bytes.",
                file=name,
                most=f"{_LARGEST_FILE:,}",
            )
        )
    try:
        return _from_values(_parsed(_tidied(_decode(raw))), Path(name).stem)
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise BadInput(
            msg("{file} is not a TOML file: {fault}.", file=name, fault=str(error))
        ) from None
    except BadInput as error:
        raise BadInput(msg("{file}: {fault}", file=name, fault=error.message)) from None


def changed(rules: RuleSet, changes: Mapping[str, Any]) -> RuleSet:
    """`rules` with values such as `{"scoring.pack": 20}` put in. Impossible ones are refused.

    >>> changed(load_rules("club-21"), {"scoring.pack": 20}).scoring.pack
    20
    """
    return _consistent(_with_values(rules, changes))


def chosen(rules: RuleSet, changes: Mapping[str, Any]) -> RuleSet:
    """As `changed`, for values given now: one that the game would ignore is refused too."""
    rules = _with_values(rules, changes)
    check_heeded(rules, changes)
    return _consistent(rules)


def check_heeded(rules: RuleSet, keys: Iterable[str]) -> None:
    """Refuse, by name, the first of these values that the game would ignore."""
    for key in keys:
        if reason := why_ignored(rules, key):
            raise BadInput(
                msg(
                    "{value} cannot apply to {game}: {reason}.",
                    value=_named(key),
                    game=from_file(rules.title),
                    reason=reason,
                )
            )


def house_values(rules: RuleSet) -> list[HouseValue]:
    """Every value that the book leaves to the committee, and that applies to this game."""
    return [
        HouseValue(key, about, value_of(rules, key))
        for key, about in every_value().items()
        if isinstance(about, HouseValueInfo) and applies(rules, key)
    ]


def every_value() -> dict[str, ValueInfo]:
    """The label and limits of each value that a rule file may hold, by its key."""
    return {
        f"{part}.{name}": about for part in PARTS for name, (_, about) in _described(part).items()
    }


def _with_values(rules: RuleSet, changes: Mapping[str, Any]) -> RuleSet:
    for key, value in changes.items():
        part, _, name = key.partition(".")
        if part not in PARTS or name not in _described(part):
            raise BadInput(msg("There is no rule value called {key}.", key=repr(key)))
        values = getattr(rules, part) or PARTS[part]()
        checked: dict[str, Any] = {part: replace(values, **{name: _checked(part, name, value)})}
        # Putting in a default does not give the game a part that it lacked.
        if checked[part] != values:
            rules = replace(rules, **checked)
    return rules


def _consistent(rules: RuleSet) -> RuleSet:
    if fault := next(_contradictions(rules), None):
        raise BadInput(fault)
    return rules


def _named(key: str) -> Message:
    part, _, name = key.partition(".")
    return msg("{label} ({key})", label=_described(part)[name][1].label, key=key)


def _decode(raw: bytes) -> str:
    """Notepad may save a rule file with a byte-order mark, as UTF-16 or as Windows text."""
    if raw[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252")


def _tidied(text: str) -> str:
    """Text pasted from a page or a letter may have line ends and spaces that TOML refuses."""
    return "\n".join(text.splitlines()).replace("\N{NO-BREAK SPACE}", " ")


def _parsed(text: str) -> dict[str, Any]:
    # A short line cannot hold a number that Python refuses to read, nor a key of so many parts
    # that reading it takes all the memory.
    for number, line in enumerate(text.split("\n"), 1):
        replace(RULE_LINE, field=msg("Line {number}", number=number)).check(line)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadInput(msg("Its brackets are nested too deeply for a rule set.")) from None


@cache
def _built_in(name: str) -> RuleSet:
    text = (files("rummyclub.resources") / "rules" / f"{name}.toml").read_text("utf-8")
    return _from_values(tomllib.loads(text), name)


def _from_values(values: dict[str, Any], name: str) -> RuleSet:
    changes: dict[str, Any] = {}
    if "based_on" in values:
        parent = values.pop("based_on")
        if parent not in BUILT_IN:
            raise BadInput(msg("based_on must be one of {names}.", names=", ".join(BUILT_IN)))
        base = _built_in(parent)
    else:
        base = RuleSet(name, title=name, format=GameFormat.POINTS.value, table=PARTS["table"]())
    words = {key: values.pop(key) for key in _TEXT_KEYS if key in values}
    for key, word in words.items():
        if not isinstance(word, str) or not word.strip():
            raise BadInput(msg("{key} must be text in quotes.", key=key))
        replace(RULE_TEXT, field=_TEXT_KEYS[key]).check(word)
    for part, given in values.items():
        if part not in PARTS or not isinstance(given, dict):
            raise BadInput(
                msg(
                    "{part} is not a part of a rule set ({parts}).",
                    part=repr(part),
                    parts=", ".join(PARTS),
                )
            )
        changes |= {f"{part}.{key}": value for key, value in given.items()}
    parts = {part: getattr(base, part) or PARTS[part]() for part in values}
    rules = chosen(replace(base, name=name, **words, **parts), changes)
    for part in parts:
        if reason := why_no_part(rules, part):
            raise BadInput(
                msg(
                    "[{part}] cannot apply to {game}: {reason}.",
                    part=part,
                    game=from_file(rules.title),
                    reason=reason,
                )
            )
    return rules


@cache
def _described(part: str) -> dict[str, tuple[Any, ValueInfo]]:
    hints = get_type_hints(PARTS[part], include_extras=True)
    return {name: (hint.__origin__, hint.__metadata__[0]) for name, hint in hints.items()}


def _checked(part: str, name: str, value: Any) -> Any:
    kind, about = _described(part)[name]
    what = _named(f"{part}.{name}")
    if about.choices:
        # The type matters because True equals 1.
        if type(value) not in (kind, str) or value not in about.choices:
            choices = ", ".join(map(str, about.choices))
            raise BadInput(msg("{value} must be one of {choices}.", value=what, choices=choices))
        return kind(value)
    if kind is bool:
        if type(value) is not bool:
            raise BadInput(msg("{value} must be true or false.", value=what))
        return value
    if kind is str:
        if type(value) is not str:
            raise BadInput(msg("{value} must be text.", value=what))
        replace(RULE_TEXT, field=what).check(value)
        return value
    if kind is not int and not (isinstance(value, list | tuple) and value):
        raise BadInput(msg("{value} must be a list of numbers, such as [13].", value=what))
    numbers = [value] if kind is int else value
    if not all(type(number) is int and about.low <= number <= about.high for number in numbers):
        raise BadInput(
            msg(
                "{value} must be a whole number from {low} to {high}.",
                value=what,
                low=about.low,
                high=about.high,
            )
        )
    return value if kind is int else tuple(value)


def _contradictions(rules: RuleSet) -> Iterator[Message]:
    table, hand, scoring = rules.table, rules.hand, rules.scoring
    if not table.dealt_in <= table.seats <= table.dealt_in + 1:
        yield msg("A table needs a seat for each player dealt in, and at most one more.")
    if max(table.group_opens, table.waiting_open) > table.seats:
        yield msg("A table of {seats} seats cannot be opened by a larger group.", seats=table.seats)
    if table.waiting_open == 1:
        yield msg("One waiting player cannot open a table.")
    if hand and hand.pure_needed > hand.sequences_needed:
        yield msg("The sequences needed include the pure ones, so they cannot be fewer.")
    if hand and 3 * hand.sequences_needed > min(hand.sizes):
        yield msg(
            "{cards} cards cannot hold {sequences} sequences.",
            cards=min(hand.sizes),
            sequences=hand.sequences_needed,
        )
    if hand and min(hand.sizes) * table.dealt_in + 2 > 53 * hand.packs:
        yield msg(
            "{cards} cards are too few to deal {each} each to {players} players. Use more packs.",
            cards=hand.packs * 53,
            each=min(hand.sizes),
            players=table.dealt_in,
        )
    if hand and hand.jokers_with_jackpots > max(hand.sizes):
        yield msg(
            "A hand of {cards} cards cannot hold {jokers} jokers.",
            cards=max(hand.sizes),
            jokers=hand.jokers_with_jackpots,
        )
    if scoring and scoring.middle_pack < scoring.pack and applies(rules, "scoring.middle_pack"):
        yield msg("A middle pack cannot cost less than a pack.")
    if hand and scoring and 0 < hand.highest_count < scoring.pack:
        yield msg("The highest count cannot be less than a pack.")
    if rules.pool and rules.pool.rejoin_up_to + rules.pool.rejoin_gap >= rules.pool.out_at:
        yield msg("A player who rejoins would start at a total that is already out.")
    if rules.basic and {len(rules.basic.cards), len(rules.basic.targets)} != {table.seats - 1}:
        yield msg(
            "Give cards and a target for each number of players from 2 to {seats}.",
            seats=table.seats,
        )
