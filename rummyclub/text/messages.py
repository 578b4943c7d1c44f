"""Sentences as values, which can be put into any language that has a catalogue.

A message is a whole template with named placeholders. As a string it is its English wording,
which is what the records keep. A screen, page or printer passes it through `words`.

>>> saved = msg("{table}: deal {number} saved.", table="Table 1", number=4)
>>> saved, saved.values["number"]
('Table 1: deal 4 saved.', 4)
>>> joined([saved, plural("{count} player is away.", "{count} players are away.", 2)])
'Table 1: deal 4 saved. 2 players are away.'
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import Any, Self

ENGLISH = NullTranslations()
# For each thread or request, since a window and a phone may speak different languages at once.
_catalogue = ContextVar("catalogue", default=ENGLISH)


class Message(str):
    """One made directly from a string is the same in every language: see `verbatim`."""

    def worded(self, catalogue: NullTranslations) -> str:
        return str(self)


class Filled(Message):
    """A template and its values. With `many`, the value `count` chooses between the two."""

    template: str
    many: str
    values: Mapping[str, Any]

    @classmethod
    def of(cls, template: str, many: str, values: Mapping[str, Any]) -> Self:
        made = cls((many if many and values["count"] != 1 else template).format_map(values))
        made.template, made.many, made.values = template, many, values
        return made

    def worded(self, catalogue: NullTranslations) -> str:
        if self.many:
            template = catalogue.ngettext(self.template, self.many, self.values["count"])
        else:
            template = catalogue.gettext(self.template)
        return template.format_map({k: _worded(v, catalogue) for k, v in self.values.items()})


class _Joined(Message):
    parts: Sequence[str]
    separator: str

    def worded(self, catalogue: NullTranslations) -> str:
        return self.separator.join(_worded(part, catalogue) for part in self.parts)


class _FromFile(Message):
    def worded(self, catalogue: NullTranslations) -> str:
        return catalogue.gettext(str(self)) if self else ""


class InSense(Message):
    sense: str

    def worded(self, catalogue: NullTranslations) -> str:
        return catalogue.pgettext(self.sense, str(self))


def msg(template: str, /, **values: object) -> Filled:
    """`template` is a literal, so that it can be collected. A value may itself be a message."""
    return Filled.of(template, "", values)


def plural(one: str, many: str, count: int, /, **values: object) -> Filled:
    """The templates may use `{count}`. Each language has its own rule for choosing a form."""
    return Filled.of(one, many, {**values, "count": count})


def in_sense(sense: str, word: str, /) -> Message:
    """For a word that English uses for several things, such as To for a payee and a last day."""
    made = InSense(word)
    made.sense = sense
    return made


def joined(parts: Iterable[str], separator: str = " ") -> Message:
    """Whole sentences, or the items of a list, one after another. Empty ones are left out."""
    kept = [part for part in parts if part]
    made = _Joined(separator.join(kept))
    made.parts, made.separator = kept, separator
    return made


def from_file(text: str) -> Message:
    """Words from one of the app's own data files, such as a report's heading."""
    return _FromFile(text)


def verbatim(text: str) -> Message:
    """What is never translated: a user's own words, or what is already in their language."""
    return Message(text)


def words(text: str) -> str:
    """A message in the language being spoken. Any other string is left as it is."""
    catalogue = _catalogue.get()
    return str(text if catalogue is ENGLISH else _worded(text, catalogue))


def spoken() -> NullTranslations:
    return _catalogue.get()


def speak(catalogue: NullTranslations) -> None:
    """From now on, in this context."""
    _catalogue.set(catalogue)


@contextmanager
def speaking(catalogue: NullTranslations) -> Iterator[None]:
    before = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(before)


def _worded(value: Any, catalogue: NullTranslations) -> Any:
    return value.worded(catalogue) if isinstance(value, Message) else value
