"""Gettext catalogues, read from the `.po` files that translators edit.

Nothing is compiled beforehand, so no file can fall behind another, and a club that mends a
sentence needs only an editor.
"""

from collections.abc import Iterator
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from polib import POEntry


class Catalogue(GNUTranslations):
    # The English of each entry, with its plural or an empty string.
    templates: list[tuple[str, str]]

    def add_fallback(self, fallback: NullTranslations) -> None:
        super().add_fallback(fallback)
        if isinstance(fallback, Catalogue):
            self.templates += fallback.templates


def read_catalogue(path: Path, *, trusted: bool) -> Catalogue:
    """Unless it is `trusted`, a translation whose placeholders are wrong is left out."""
    import polib  # English needs no catalogue.

    entries = polib.pofile(str(path))
    if not trusted:
        entries[:] = filter(fits, entries)
    made = Catalogue(BytesIO(entries.to_binary()))
    made.templates = [(entry.msgid, entry.msgid_plural) for entry in entries if not entry.msgctxt]
    return made


def fits(entry: "POEntry") -> bool:
    """Whether every form has just the English placeholders, so that no figure is lost."""
    forms = entry.msgstr_plural.values() if entry.msgid_plural else [entry.msgstr]
    english = placeholders(entry.msgid) | placeholders(entry.msgid_plural)
    try:
        return all(placeholders(form) == english for form in forms)
    except ValueError:
        return False


def placeholders(template: str) -> set[str]:
    """The book's `{value:this|that}` holds words to translate, so only its shape is given.

    >>> sorted(placeholders("{name} owes {fine:₹}. {late:It is {days} late.|}"))
    ['days', 'fine:₹', 'late:|', 'name']
    """
    return set(_placeholders(template))


def _placeholders(template: str) -> Iterator[str]:
    for _, name, form, conversion in Formatter().parse(template):
        if name is None:
            continue
        if form and "|" in form:
            yield f"{name}:{'|' * form.count('|')}"
            yield from _placeholders(form)
        else:
            yield name + (f"!{conversion}" if conversion else "") + (f":{form}" if form else "")
