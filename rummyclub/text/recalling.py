"""Translating a sentence that was kept in English, such as one in the audit trail.

The records hold finished English, which the hashes cover. To show it in another language, the
template that made it is found again. Names and figures are carried over untouched, and whatever
cannot be matched in just one way stays in English.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from gettext import NullTranslations
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rummyclub.text.catalogues import Catalogue
from rummyclub.text.messages import Filled, Message, from_file, joined, verbatim

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_WORD = re.compile(r"[A-Za-z]+")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.?]) ")
_MOST_SENTENCES_IN_A_TEMPLATE = 5
_SHAPES = {"count": r"-?[\d,]+", "amount": r"[-+]?₹[\d,.]+"}
# These hold someone's own words, which must not be taken for the app's.
_OWN_WORDS = frozenset(("name", "remark", "note", "reference", "file", "path"))
# Once given to a table, it is a name like any other.
_GIVEN_NAME = "Table {number}"  # not shown
_WORD_FOR_WORD = frozenset(("reason", "game"))
# A shorter template, such as "{one} of {many}", also fits sentences that it never made. It is
# believed only if the small-lettered words in its values are accounted for too.
_TELLING_LETTERS = 12
_PROSE = re.compile(r"\b[a-z]+")


class _Recalled(Message):
    def worded(self, catalogue: NullTranslations) -> str:
        if not isinstance(catalogue, Catalogue):
            return str(self)
        if catalogue not in _FINDERS:
            _FINDERS[catalogue] = _Finder(catalogue.templates)
        return _FINDERS[catalogue].message(str(self)).worded(catalogue)


def recalled(english: str) -> Message:
    """The app's own words, read back from the records."""
    return _Recalled(english)


def recalled_reason(text: str) -> Message:
    """A reason or note, which is translated only if it is one of the app's, word for word."""
    return from_file(text)


class _Template(NamedTuple):
    form: str  # The one of the two that is to be matched.
    one: str
    many: str


class _Found(NamedTuple):
    letters: int  # How many of the text's letters the templates account for.
    message: Message


class _Finder:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        said = (pair for pair in pairs if pair[0] != _GIVEN_NAME)
        templates = [_Template(form, *pair) for pair in said for form in pair if form]
        words = {one: _WORD.findall(_PLACEHOLDER.sub(" ", one.form)) for one in templates}
        self._forms = {one.form for one in templates}
        uses = Counter(word for found in words.values() for word in found)
        # Each is filed under its rarest word, so that few are tried on any text.
        self._filed: dict[str, list[_Template]] = defaultdict(list)
        for template, found in words.items():
            self._filed[min(found, key=uses.__getitem__, default="")].append(template)
        self._passage = lru_cache(maxsize=5000)(self._read)

    def message(self, text: str) -> Message:
        return self._passage(text).message

    def _read(self, text: str) -> _Found:
        """The division into templates that accounts for most. A full stop may end an initial."""
        pieces = _BETWEEN_SENTENCES.split(text)
        best: list[tuple[int, list[Message]]] = [(0, [])]
        for end in range(1, len(pieces) + 1):
            ways = []
            for start in range(max(0, end - _MOST_SENTENCES_IN_A_TEMPLATE), end):
                found = self._whole(" ".join(pieces[start:end]))
                ways.append((best[start][0] + found.letters, [*best[start][1], found.message]))
            best.append(max(ways, key=lambda way: way[0]))
        return _Found(best[-1][0], joined(best[-1][1]))

    def _whole(self, text: str) -> _Found:
        return max([_Found(0, verbatim(text)), *self._matches(text)], key=lambda one: one.letters)

    def _matches(self, text: str) -> Iterator[_Found]:
        words = dict.fromkeys([*_WORD.findall(text), ""])
        likely = (one for word in words for one in self._filed.get(word, ()))
        # Of two readings that account for as much, the one whose own template says more wins.
        for template in sorted(likely, key=lambda one: -len(_PLACEHOLDER.sub("", one.form))):
            if (values := _values(template.form, text)) is not None:
                yield self._filled(template, values, text)
        for separator in (", ", "; ", " · "):
            if separator in text and not text.endswith("."):
                items = [self._value("", item) for item in text.split(separator)]
                whole = joined([item.message for item in items], separator)
                yield _Found(sum(item.letters for item in items) if whole == text else 0, whole)

    def _filled(self, template: _Template, values: dict[str, str], text: str) -> _Found:
        inner = {name: self._value(name, value) for name, value in values.items()}
        fixed = _PLACEHOLDER.sub("", template.form)
        letters = len("".join(_WORD.findall(fixed)))
        vague = letters < _TELLING_LETTERS if letters else not fixed.strip()
        if vague and any(
            found.letters < len("".join(_PROSE.findall(values[name])))
            for name, found in inner.items()
            if name not in _OWN_WORDS | _WORD_FOR_WORD
        ):
            return _Found(0, verbatim(text))
        given: dict[str, object] = {name: found.message for name, found in inner.items()}
        if template.many:
            unsaid = "1" if template.form == template.one else "2"
            given["count"] = int(values.get("count", unsaid).replace(",", ""))
        try:
            message = Filled.of(template.one, template.many, given)
        except (KeyError, ValueError, AttributeError):  # A clause of the book is not filled so.
            return _Found(0, verbatim(text))
        if message != text:
            return _Found(0, verbatim(text))
        if letters:  # "{name} to {table}." must win over "{first} to {last}".
            letters += fixed.endswith(".")
        return _Found(letters + sum(found.letters for found in inner.values()), message)

    def _value(self, name: str, text: str) -> _Found:
        if name in _WORD_FOR_WORD:
            letters = len("".join(_WORD.findall(text))) if text in self._forms else 0
            return _Found(letters, recalled_reason(text))
        # One capitalised word may be somebody's name, such as May.
        if name in _OWN_WORDS or not _WORD.search(text) or (text.isalpha() and text.istitle()):
            return _Found(0, verbatim(text))
        return self._passage(text)


_FINDERS: WeakKeyDictionary[Catalogue, _Finder] = WeakKeyDictionary()


def _values(form: str, text: str) -> dict[str, str] | None:
    """None unless the text fits the form, and in one way only."""
    shortest = _pattern(form, ".+?").fullmatch(text)
    if not shortest or text in shortest.groups():
        return None
    longest = _pattern(form, ".+").fullmatch(text)
    # A form of punctuation alone reads the same however it is divided.
    has_words = _WORD.search(_PLACEHOLDER.sub("", form))
    if has_words and longest and longest.groups() != shortest.groups():
        return None
    return shortest.groupdict()


@cache
def _pattern(form: str, anything: str) -> re.Pattern[str]:
    parts, seen = [], set()
    for at, piece in enumerate(_PLACEHOLDER.split(form)):
        if at % 2 == 0:
            parts.append(re.escape(piece))
        elif piece in seen:
            parts.append(f"(?P={piece})")
        else:
            parts.append(f"(?P<{piece}>{_SHAPES.get(piece, anything)})")
            seen.add(piece)
    return re.compile("".join(parts))
