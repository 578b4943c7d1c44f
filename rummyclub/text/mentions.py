"""Sentences about a player, from code that knows players only by number.

>>> away = msg("{name} is already away.", name=mention(7))
>>> away, with_names(away, {7: "Asha"}.__getitem__)
('That player is already away.', 'Asha is already away.')
"""

from collections.abc import Callable
from gettext import NullTranslations

from rummyclub.text.messages import Filled, Message, msg

_UNNAMED = msg("That player")


class _Mention(Message):
    person: int

    def worded(self, catalogue: NullTranslations) -> str:
        return _UNNAMED.worded(catalogue)


def mention(person: int) -> Message:
    """A value for a template, which stands for the person's name until `with_names` gives it."""
    made = _Mention(_UNNAMED)
    made.person = person
    return made


def with_names(sentence: Message, name_of: Callable[[int], str]) -> Message:
    if not isinstance(sentence, Filled):
        return sentence
    values = dict(sentence.values)
    for key, value in sentence.values.items():
        if isinstance(value, _Mention):
            values[key] = name_of(value.person)
        elif isinstance(value, Filled):
            values[key] = with_names(value, name_of)
    return Filled.of(sentence.template, sentence.many, values)
