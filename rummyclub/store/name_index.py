"""Everyone's name and number in memory, in the forms that a search compares.

It is not stored, since a person's columns are sealed into the chain and cannot be worked out anew.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from threading import Lock
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import sqlalchemy as sa

from rummyclub.store import tables
from rummyclub.text.spelling import consonants, indian_script, plain_words, sound

_person, _change, _action = tables.person, tables.change, tables.action
_EVERYONE = sa.select(_person).where(_person.c.merged_into.is_(None))
_CHANGED = sa.select(_change.c.row_id).where(
    _change.c.action > sa.bindparam("seq"), _change.c.table_name == _person.name
)
_THOSE_CHANGED = _EVERYONE.where(_person.c.id.in_(_CHANGED))
_HASH = sa.select(_action.c.hash).where(_action.c.seq == sa.bindparam("seq"))
_MOBILE_END = 4  # Fewer digits would match too many.
_FEWEST_SOUNDS = 2


class _Entry(NamedTuple):
    """In each text of words, every word follows a space, so that its start can be looked for."""

    words: str
    id: int
    # The name with no spaces, and the same from each later word on: dmello and mello.
    run_together: str
    sounds: str
    consonants: str
    whole_name: str
    number: str
    mobile: str
    # The Unicode block of an Indian script, or 0.
    script: int
    active: bool
    row: sa.Row[Any]


class Found(NamedTuple):
    # Of the person table, best first.
    rows: list[sa.Row[Any]]
    # Nobody but the first can have been meant.
    certain: bool


@dataclass(frozen=True)
class NameIndex:
    """The people as they stood after one action. It never changes, so threads may share it."""

    seq: int
    hash: str
    entries: list[_Entry]

    @cached_property
    def active(self) -> list[_Entry]:
        return [entry for entry in self.entries if entry.active]

    def find(self, text: str, *, inactive: bool) -> Found:
        entries = self.entries if inactive else self.active
        words = list(dict.fromkeys(plain_words(text)))
        if not words:
            return Found([] if text.strip() else [entry.row for entry in entries], certain=False)
        whole = "".join(plain_words(text))
        numbered = _numbered(entries, text, whole)
        if any(map(str.isdigit, whole)):
            found, certain = _by_digits(entries, words, whole)
        else:
            found, certain = _by_name(entries, words, whole)
        rows = {entry.id: entry.row for entry in numbered + found}
        return Found(list(rows.values()), len(numbered) == 1 if numbered else certain)


def _numbered(entries: list[_Entry], text: str, whole: str) -> list[_Entry]:
    """12 finds 0012, unless someone's number is exactly 12."""
    number = whole.lstrip("0") or "0"
    alike = [entry for entry in entries if entry.number == number]
    return [e for e in alike if e.row.member_no.casefold() == text.strip().casefold()] or alike


def _by_digits(entries: list[_Entry], words: list[str], whole: str) -> tuple[list[_Entry], bool]:
    """Part of a number is never certain: it may be the whole of a card that is not known."""
    number = whole.lstrip("0")
    found = [entry for entry in entries if number and entry.number == number]
    found += _beginning(entries, "words", words)
    if len(whole) >= _MOBILE_END:
        found += [entry for entry in entries if entry.mobile.endswith(whole)]
    alone = len({entry.id for entry in found}) == 1
    return found, alone and whole in (found[0].mobile, found[0].whole_name)


def _by_name(entries: list[_Entry], words: list[str], whole: str) -> tuple[list[_Entry], bool]:
    run_on = _beginning(entries, "run_together", [whole])
    exact = [entry for entry in run_on if entry.whole_name == whole]
    each = _beginning(entries, "run_together", words) if len(words) > 1 else run_on
    spelt = [*exact, *_beginning(each, "words", words), *each, *run_on]
    sounding = _alike(entries, "sounds", sound, words)
    script = indian_script(whole)
    if not spelt:
        found = sounding or _alike(entries, "consonants", consonants, words)
        return found, len(sounding) == 1 and sounding[0].script != script
    found = spelt + [entry for entry in sounding if entry.script != script]
    rivals = found
    if exact and len(words) > 1:
        rivals = exact + [entry for entry in found if entry.sounds == exact[0].sounds]
    return found, len({entry.id for entry in rivals}) == 1


def _alike(
    entries: list[_Entry], field: str, key: Callable[[str], str], words: list[str]
) -> list[_Entry]:
    """Whole words come first. One with a single sound, as Shah has, matches only whole."""
    keys = [key(word) for word in words]
    if not all(keys):
        return []
    begun = _beginning(entries, field, keys)
    whole = _beginning(begun, field, [f"{one} " for one in keys])
    if len("".join(keys)) < _FEWEST_SOUNDS:
        return whole
    return list({entry.id: entry for entry in whole + begun}.values())


def _beginning(entries: list[_Entry], field: str, words: Iterable[str]) -> list[_Entry]:
    """Those in whose `field` each of `words` begins a word."""
    text = attrgetter(field)
    for start in (f" {word}" for word in words):
        entries = [entry for entry in entries if start in text(entry)]
    return entries


def _entry(row: sa.Row[Any]) -> _Entry:
    name, number = plain_words(row.name), plain_words(row.member_no or "")
    mobile = "".join(plain_words(row.mobile))
    return _Entry(
        words=_spaced([*name, *number, mobile]),
        id=row.id,
        run_together=_spaced("".join(name[start:]) for start in range(len(name))),
        sounds=_spaced(map(sound, name)),
        consonants=_spaced(map(consonants, name)),
        whole_name="".join(name),
        number=("".join(number).lstrip("0") or "0") if number else "",
        mobile=mobile,
        script=indian_script(row.name),
        active=bool(row.active),
        row=row,
    )


def _spaced(words: Iterable[str]) -> str:
    return f" {' '.join(words)} "


_latest: WeakKeyDictionary[sa.Engine, NameIndex] = WeakKeyDictionary()
_updating = Lock()


def name_index(connection: sa.Connection, seq: int, digest: str) -> NameIndex:
    """For a transaction that only reads, and whose last action is `seq`, with that hash.

    The audit trail says whom any desk has changed since the last time. After a restore the chain
    is another one, and everyone is read again.
    """
    with _updating:
        old = _latest.get(connection.engine)
        if old and (old.seq, old.hash) == (seq, digest):
            return old
        if old and connection.scalar(_HASH, {"seq": old.seq}) == old.hash:
            entries = old.entries
            if changed := set(connection.scalars(_CHANGED, {"seq": old.seq})):
                fresh = map(_entry, connection.execute(_THOSE_CHANGED, {"seq": old.seq}))
                entries = sorted([*(one for one in entries if one.id not in changed), *fresh])
        else:
            entries = sorted(map(_entry, connection.execute(_EVERYONE)))
        index = _latest[connection.engine] = NameIndex(seq, digest, entries)
        return index
