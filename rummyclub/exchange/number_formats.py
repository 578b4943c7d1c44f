"""A number as text, with whatever its format adds to its meaning.

Excel keeps a member number's prefix and zeros in the format, and Tally keeps Dr and Cr there.
Currency signs, grouping and colours add nothing, and are left out.
"""

import operator
import re
from dataclasses import dataclass
from functools import lru_cache

from rummyclub.exchange.fields import side_of

_PIECE = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|.', re.IGNORECASE)
_CONDITION = re.compile(r"\[([<>=]+)(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_SIDE = re.compile(r"\b(?:[dc]r|debit|credit)\b|जमा|नामे|नावे|उधार|જમા|ઉધાર", re.IGNORECASE)
_CURRENCY = re.compile(r"\W*(rs|re|inr|rupees|usd|us|रु|रू|રૂ|રુ)[^-/\w]*", re.IGNORECASE)
_SUFFIX = re.compile(r"[-/]\w+| ?[A-Z]")
_DISPLAYED = re.compile(r"(.*?)(\d[\d,.]*)(\D*)")


@dataclass(frozen=True)
class _Section:
    """One of the parts between a format's semicolons."""

    condition: tuple[str, float] | None
    side: str
    prefix: str
    places: str  # The zeros to fill, with any dash or stroke among them.
    suffix: str

    def written(self, value: float) -> str:
        digits = plain(value)
        if self.side:
            return f"{digits} {self.side}"
        if not digits.isdigit():
            return digits
        left = list(digits.zfill(self.places.count("0")))
        filled = [left.pop() if place == "0" else place for place in reversed(self.places)]
        return "".join([self.prefix, *left, *reversed(filled), self.suffix])


def plain(value: float) -> str:
    """Without the noise that sums leave in a float.

    >>> plain(535.9599999999991), plain(-1e-13), plain(9000000011.0)
    ('535.96', '0', '9000000011')
    """
    return f"{round(value, 7) + 0:.15g}"


@lru_cache(maxsize=1024)
def adds_meaning(style: str) -> bool:
    return any(s.side or s.prefix or s.suffix or len(s.places) > 1 for s in _sections(style))


def formatted(value: float, style: str) -> str:
    """The number under one of Excel's formats."""
    sections = _sections(style)[:3]
    usual = [(">" if len(sections) == 3 else ">=", 0.0), ("<", 0.0)]
    for section, default in zip(sections[:-1], usual, strict=False):
        comparison, bound = section.condition or default
        if _COMPARISONS.get(comparison, operator.eq)(value, bound):
            break
    else:
        section = sections[-1]
    # Where negative numbers have a side of their own, it stands in place of the minus sign.
    says_sign = section.side and any(other.side != section.side for other in sections[:2])
    return section.written(abs(value) if says_sign else value)


def prefixed(text: str, style: str) -> str:
    """Text under a format such as `"L-"@`."""
    return _sections(style)[-1].prefix + text if text and style.endswith("@") else text


def as_displayed(value: float, displayed: str) -> str:
    """The number, from a file that keeps what each cell displays."""
    if not (parts := _DISPLAYED.fullmatch(displayed.strip())):
        return plain(value)
    before, digits, after = parts.groups()
    if side := _side(f"{before} {after}"):
        signed = re.search("[-−(]", before)
        return f"{plain(value if signed else abs(value))} {side}"
    whole = f"{before}{digits}"
    if re.sub(r"\D", "", whole).lstrip("0") == plain(value) and re.fullmatch(r"[-/\d]+", whole):
        return whole + _suffix(after)
    if digits.lstrip("0") != plain(value):
        return plain(value)
    return _prefix(before) + digits + _suffix(after)


@lru_cache(maxsize=1024)
def _sections(style: str) -> tuple[_Section, ...]:
    parts: list[list[str]] = [[]]
    for piece in _PIECE.findall(style):
        if piece == ";":
            parts.append([])
        else:
            parts[-1].append(piece)
    return tuple(map(_section, parts))


def _section(pieces: list[str]) -> _Section:
    found = next(filter(None, map(_CONDITION.fullmatch, pieces)), None)
    condition = (found[1], float(found[2])) if found else None
    digits = [at for at, piece in enumerate(pieces) if piece.lower() in (*"0#?@", "general")]
    if not digits:
        return _Section(condition, "", "", "", "")
    first, end = digits[0], digits[-1] + 1
    before, places, after = map(_literal, (pieces[:first], pieces[first:end], pieces[end:]))
    if not re.fullmatch(r"0[-/0]*", places):
        places = "0" * places.count("0") if re.fullmatch("[#0 ]+", places) else ""
    return _Section(condition, _side(f"{before} {after}"), _prefix(before), places, _suffix(after))


def _literal(pieces: list[str]) -> str:
    return "".join(p.strip('"').removeprefix("\\") for p in pieces if p[0] not in "[_*")


def _side(text: str) -> str:
    found = _SIDE.search(text)
    return ("Dr" if side_of(found[0]) > 0 else "Cr") if found else ""


def _prefix(text: str) -> str:
    return text if re.search(r"\w", text) and not _CURRENCY.fullmatch(text) else ""


def _suffix(text: str) -> str:
    return text if _SUFFIX.fullmatch(text) else ""
