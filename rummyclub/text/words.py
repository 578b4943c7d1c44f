"""Splitting what was typed, and wording what is said back."""

from collections.abc import Iterable

_LONGEST_QUOTE = 30
# Text pasted from a phone or a document carries marks that nobody can see.
_UNSEEN = dict.fromkeys(map(ord, "\ufeff\ufe0e\ufe0f\u200b\u200e\u200f"))


def tokens(text: str) -> list[str]:
    """The words of `text`, which spaces or commas divide."""
    return text.translate(_UNSEEN).replace(",", " ").split()


def quoted(text: str) -> str:
    """Someone's text, short enough to repeat in a sentence."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def counted(number: int, noun: str) -> str:
    """`1 card`, `2 cards`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def spaced(things: Iterable[object]) -> str:
    """Cards or tiles as they are typed."""
    return " ".join(map(str, things))


def listed(things: Iterable[object], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = map(str, things)
    return f"{', '.join(first)} {joiner} {last}" if first else last
