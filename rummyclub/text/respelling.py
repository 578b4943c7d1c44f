"""Whether two names are one person's, written in two ways."""

from difflib import SequenceMatcher

from rummyclub.text.spelling import consonants, name_key, plain_words, sound

_MEN = frozenset(("mr", "shri", "sri", "श्री", "શ્રી"))
_WOMEN = frozenset(("mrs", "ms", "miss", "smt", "श्रीमती", "सौ", "શ્રીમતી"))
_TITLES = _MEN | _WOMEN | {"dr", "prof", "adv", "col", "capt", "डॉ", "ડૉ"}
_CLOSE = 0.8
_LONG_WORD = 7


def is_respelling(old: str, new: str) -> bool:
    """Spelling, script, order, titles, initials and added names may differ. Relatives do not pass.

    >>> is_respelling("Laxmi Rao", "Smt. Lakshmi K. Rao"), is_respelling("Laxmi Rao", "Uma Rao")
    (True, False)
    """
    if name_key(old) == name_key(new):
        return True
    both = [plain_words(old), plain_words(new)]
    if _MEN & {*both[0], *both[1]} and _WOMEN & {*both[0], *both[1]}:
        return False
    short, long = sorted(([word for word in one if word not in _TITLES] for one in both), key=len)
    left, whole_words = list(long), 0
    for word in sorted(short, key=len, reverse=True):
        if match := next((one for one in left if _alike(word, one)), None):
            whole_words += 1
        elif not (match := next((one for one in left if _by_initial(word, one)), None)):
            return False
        left.remove(match)
    # A wife or child often has the member's whole name after a first name of their own.
    return whole_words > 0 and not (long[0] in left and len(long[0]) > 1)


def _alike(one: str, other: str) -> bool:
    shortest = min(len(one), len(other))
    return shortest > 1 and (
        SequenceMatcher(None, sound(one), sound(other)).ratio() > _CLOSE
        or (shortest >= _LONG_WORD and consonants(one) == consonants(other))
    )


def _by_initial(one: str, other: str) -> bool:
    return 1 in (len(one), len(other)) and one[0] == other[0]
