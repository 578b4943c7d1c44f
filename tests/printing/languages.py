"""Invented languages, for telling what was put into words from what was left alone."""

import re
from gettext import NullTranslations
from string import Formatter

# It has no width, so a marked screen is laid out just as an English one.
MARK = "\u2060"
# The same in every language: keys, entries, cards, formats, addresses and the product's name.
_NEVER_WORDED = re.compile(
    r"Rummy Club|Test Club|English|\b(Ctrl|Alt|Shift)\+\S+|\b(Enter|Esc|Del|Ins|PgUp|PgDn|Excel)\b"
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


class Marked(Shouting):
    """English with an unseen mark before each word."""

    def gettext(self, template):
        return "".join(self._pieces(template))

    def _pieces(self, template):
        for text, name, form, _ in Formatter().parse(template):
            yield re.sub("(?=[A-Za-z])(?<![A-Za-z])", MARK, text)
            if name:
                form = self.gettext(form) if "|" in form else form
                yield f"{{{name}:{form}}}"


def unmarked(text):
    return text.replace(MARK, "")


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
