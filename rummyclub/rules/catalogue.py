"""Finding, reading and changing rule sets."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, get_type_hints

from rummyclub.errors import BadInput
from rummyclub.limits import RULE_LINE, RULE_TEXT
from rummyclub.rules.ruleset import PARTS, House, HouseValueInfo, RuleSet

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


@dataclass(frozen=True)
class HouseValue:
    """One value the committee may change; `key` reads like `scoring.pack`."""

    key: str
    about: HouseValueInfo
    value: int | bool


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
            f"There is no rule set or readable file called {name!r}. "
            f"The built-in ones are {', '.join(BUILT_IN)}."
        ) from None
    if len(raw) > _LARGEST_FILE:
        raise BadInput(
            f"{name} is too large to be a rule set: the limit is {_LARGEST_FILE:,} bytes."
        )
    try:
        return _from_values(_parsed(_tidied(_decode(raw))), Path(name).stem)
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise BadInput(f"{name} is not a TOML file: {error}.") from None
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def changed(rules: RuleSet, changes: Mapping[str, Any]) -> RuleSet:
    """`rules` with values such as `{"scoring.pack": 20}` put in. Impossible ones are refused."""
    for key, value in changes.items():
        part, _, name = key.partition(".")
        if part not in PARTS or name not in _described(part):
            raise BadInput(f"There is no rule value called {key!r}.")
        values = getattr(rules, part) or PARTS[part]()
        checked: dict[str, Any] = {part: replace(values, **{name: _checked(part, name, value)})}
        rules = replace(rules, **checked)
    for fault in _contradictions(rules):
        raise BadInput(fault)
    return rules


def house_values(rules: RuleSet) -> list[HouseValue]:
    """Every value of this game that the book leaves to the committee."""
    return [
        HouseValue(f"{part}.{name}", about, getattr(values, name))
        for part in PARTS
        if (values := getattr(rules, part))
        for name, (_, about) in _described(part).items()
        if isinstance(about, House)
    ]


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
        replace(RULE_LINE, field=f"Line {number}").check(line)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadInput("Its brackets are nested too deeply for a rule set.") from None


@cache
def _built_in(name: str) -> RuleSet:
    text = (files("rummyclub.resources") / "rules" / f"{name}.toml").read_text("utf-8")
    return _from_values(tomllib.loads(text), name)


def _from_values(values: dict[str, Any], name: str) -> RuleSet:
    changes: dict[str, Any] = {}
    if "based_on" in values:
        parent = values.pop("based_on")
        if parent not in BUILT_IN:
            raise BadInput(f"based_on must be one of {', '.join(BUILT_IN)}.")
        base = _built_in(parent)
    else:
        base = RuleSet(name, name, "points", PARTS["table"]())
    words = {key: values.pop(key) for key in ("title", "format") if key in values}
    for key, word in words.items():
        if not isinstance(word, str) or not word.strip():
            raise BadInput(f"{key} must be text in quotes.")
        replace(RULE_TEXT, field=f"The {key}").check(word)
    for part, given in values.items():
        if part not in PARTS or not isinstance(given, dict):
            raise BadInput(f"{part!r} is not a part of a rule set ({', '.join(PARTS)}).")
        given = given or asdict(getattr(base, part) or PARTS[part]())
        changes |= {f"{part}.{key}": value for key, value in given.items()}
    return changed(replace(base, name=name, **words), changes)


@cache
def _described(part: str) -> dict[str, tuple[Any, HouseValueInfo]]:
    hints = get_type_hints(PARTS[part], include_extras=True)
    return {name: (hint.__origin__, hint.__metadata__[0]) for name, hint in hints.items()}


def _checked(part: str, name: str, value: Any) -> Any:
    kind, about = _described(part)[name]
    what = f"{about.label} ({part}.{name})"
    if about.choices:
        if type(value) is not kind or value not in about.choices:
            raise BadInput(f"{what} must be one of {', '.join(map(str, about.choices))}.")
        return value
    if kind in (bool, str):
        if type(value) is not kind:
            raise BadInput(f"{what} must be {'true or false' if kind is bool else 'text'}.")
        replace(RULE_TEXT, field=what).check(value)
        return value
    if kind is not int and not (isinstance(value, list | tuple) and value):
        raise BadInput(f"{what} must be a list of numbers, such as [13].")
    for number in [value] if kind is int else value:
        if type(number) is not int or not about.low <= number <= about.high:
            raise BadInput(f"{what} must be a whole number from {about.low} to {about.high}.")
    return value if kind is int else tuple(value)


def _contradictions(rules: RuleSet) -> Iterator[str]:
    table, hand, scoring = rules.table, rules.hand, rules.scoring
    if not table.dealt_in <= table.seats <= table.dealt_in + 1:
        yield "A table needs a seat for each player dealt in, and at most one more."
    if max(table.group_opens, table.waiting_open) > table.seats:
        yield f"A table of {table.seats} seats cannot be opened by a larger group."
    if table.waiting_open == 1:
        yield "One waiting player cannot open a table."
    if hand and hand.pure_needed > hand.sequences_needed:
        yield "The sequences needed include the pure ones, so they cannot be fewer."
    if hand and 3 * hand.sequences_needed > min(hand.sizes):
        yield f"{min(hand.sizes)} cards cannot hold {hand.sequences_needed} sequences."
    if hand and min(hand.sizes) * table.dealt_in + 2 > 53 * hand.packs:
        yield (
            f"{hand.packs * 53} cards are too few to deal {min(hand.sizes)} each "
            f"to {table.dealt_in} players. Use more packs."
        )
    if hand and hand.jokers_with_jackpots > max(hand.sizes):
        yield f"A hand of {max(hand.sizes)} cards cannot hold {hand.jokers_with_jackpots} jokers."
    if scoring and scoring.middle_pack < scoring.pack:
        yield "A middle pack cannot cost less than a pack."
    if hand and scoring and 0 < hand.highest_count < scoring.pack:
        yield "The highest count cannot be less than a pack."
    if rules.pool and rules.pool.rejoin_up_to + rules.pool.rejoin_gap >= rules.pool.out_at:
        yield "A player who rejoins would start at a total that is already out."
    if rules.basic and {len(rules.basic.cards), len(rules.basic.targets)} != {table.seats - 1}:
        yield f"Give cards and a target for each number of players from 2 to {table.seats}."
