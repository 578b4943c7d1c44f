"""Invented languages, for telling what was put into words from what was left alone."""

import re
from functools import cache
from gettext import NullTranslations
from string import Formatter

import sqlalchemy as sa

from rummyclub.store import tables
from rummyclub.text.catalogues import Catalogue
from scripts.languages.sentences import sentences

# It has no width, so a marked screen is laid out just as an English one.
MARK = "\u2060"
# The same in every language: keys, entries, cards, formats, addresses and the product's name.
_NEVER_WORDED = re.compile(
    r"Rummy Club|Test Club|English|\b(loud|marked)\b(?<!\u2060marked)"
    r"|\d said \d|(?<=[, \n])said(?= +\u2060)|\bh9tjq\b|\S+\.(csv|xml)\b"
    r"|\b(Ctrl|Alt|Shift)\+\S+|\b(Enter|Esc|Del|Ins|PgUp|PgDn|Excel)\b"
    r"|\S*[/\\@]\S*|(?<![\u2060\w])[A-Z0-9]+\b"
)


class Shouting(NullTranslations):
    """English in capitals."""

    def gettext(self, template):
        return re.sub(r"(\{\w+\})|[a-z]", lambda found: found[1] or found[0].upper(), template)

    def pgettext(self, _, word):
        return self.gettext(word)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


@cache
def _templates():
    return [(one, many) for one, many, _ in sentences()]


@cache
def _known():
    return {form for pair in _templates() for form in pair}


class ShoutingOurs(Shouting):
    """Like a real catalogue, it leaves alone whatever is not one of the app's sentences."""

    def gettext(self, template):
        return super().gettext(template) if template in _known() else template


class Marked(Shouting, Catalogue):
    """English with an unseen mark before each word. It knows every sentence."""

    @property
    def templates(self):
        return _templates()

    def add_fallback(self, _):
        """It needs none, and all tests share it."""

    def gettext(self, template):
        return "".join(self._pieces(template)) if template in _known() else template

    def _pieces(self, template):
        for text, name, form, _ in Formatter().parse(template):
            yield re.sub("(?=[A-Za-z])(?<![A-Za-z])", MARK, text)
            if name:
                form = "".join(self._pieces(form)) if "|" in form else form
                yield f"{{{name}:{form}}}"


MARKED = Marked()


def unmarked(text):
    return text.replace(MARK, "")


def as_stored(desk):
    """What users wrote. The app's own stored sentences must be recalled."""
    columns = (
        *tables.action.c["reason", "actor", "desk"],
        *tables.person.c["name", "category"],
        *(tables.staff.c.name, tables.room_table.c.name, tables.case_file.c.text),
        *(tables.case_step.c.text, tables.device.c.name),
    )
    with desk.database.reading() as connection:
        found = {text for one in columns for text in connection.scalars(sa.select(one)) if text}
    return found | {text.rstrip(".") for text in found}


def unworded(text, stored):
    """The words of `text` that are neither marked nor part of one of the `stored` texts."""
    for one in sorted((one for one in stored if one in text), key=len, reverse=True):
        text = re.sub(rf"(?<![{MARK}A-Za-z]){re.escape(one)}(?![a-z])", " ", text)
    if cut := re.search(f"[^{MARK}]*(?=…$)", text):
        tails = (cut[0][at:] for at in range(len(cut[0])))
        text = text.replace(
            next((t for t in tails if any(s.startswith(t) for s in stored)), ""), ""
        )
    return re.findall(f"(?<![{MARK}A-Za-z])[A-Za-z]{{2,}}", _NEVER_WORDED.sub(" ", text))
