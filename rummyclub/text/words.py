"""Splitting what was typed, and wording what is said back."""

from collections.abc import Iterable

from rummyclub.text.messages import Message, joined, msg, verbatim
from rummyclub.text.spelling import latin_digits

# Stands where a message may be left out.
NO_WORDS = Message()
_LONGEST_QUOTE = 30
# Text pasted from a phone or a document carries marks that nobody can see.
_UNSEEN = dict.fromkeys(map(ord, "\ufeff\ufe0e\ufe0f\u200b\u200e\u200f"))


def tokens(text: str) -> list[str]:
    """The words of `text`, which spaces or commas divide."""
    return latin_digits(text).translate(_UNSEEN).replace(",", " ").split()


def quoted(text: str) -> str:
    """Someone's text, short enough to repeat in a sentence."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def spaced(things: Iterable[object]) -> str:
    """Cards or tiles as they are typed."""
    return " ".join(map(str, things))


def listed(things: Iterable[object]) -> Message:
    """
    >>> listed(["Asha"]), listed([1, 2, 3])
    ('Asha', '1, 2 and 3')
    """
    *first, last = _items(things)
    return msg("{items} and {last}", items=joined(first, ", "), last=last) if first else last


def alternatives(things: Iterable[object]) -> Message:
    """
    >>> alternatives(["W", "P", "MP"])
    'W, P or MP'
    """
    *first, last = _items(things)
    return msg("{items} or {last}", items=joined(first, ", "), last=last) if first else last


def _items(things: Iterable[object]) -> list[Message]:
    return [one if isinstance(one, Message) else verbatim(str(one)) for one in things]
