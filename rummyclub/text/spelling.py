"""Names as people type them: without dots or accents, and in whichever script comes to hand."""

import re
import unicodedata
from functools import cache, lru_cache

# From Devanagari to Malayalam. Unicode names their letters alike, so one rule reads them all.
_INDIAN = re.compile("[\u0900-\u0d7f]")
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0963\u0966-\u0d7f])+")
_ACCENTS_AND_JOINERS = re.compile("[\u0300-\u036f\u200c\u200d]")
_OTHER_DIGIT = re.compile(r"(?![0-9])\d")
_SIGNS = {"ANUSVARA": "n", "CANDRABINDU": "n", "BINDI": "n", "TIPPI": "n"}
# In order. Each removes a difference between two usual spellings of one name.
_SAME_SOUND = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("x", "ks"),
        ("jny|dny", "gy"),
        ("ph", "f"),
        ("w", "v"),
        ("z", "j"),
        ("q", "k"),
        ("ee", "i"),
        ("oo|ou", "u"),
        ("(?<=.)h", ""),
        ("m(?=[bp])", "n"),
        ("y", "i"),
        # The Indian scripts do not write a short a, nor say where it is silent.
        ("(?<=.)a", ""),
        (r"(.)\1+", r"\1"),
    )
]


def latin_digits(text: str) -> str:
    """
    >>> latin_digits("WR ४१, ૧૦H, ௭")
    'WR 41, 10H, 7'
    """
    return text if text.isascii() else _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text)


def plain_words(text: str) -> list[str]:
    """
    >>> plain_words("Zoë D'Mello, ११४")
    ['zoe', 'd', 'mello', '114']
    """
    if not text.isascii():
        text = _ACCENTS_AND_JOINERS.sub("", unicodedata.normalize("NFKD", text))
    return _WORD.findall(latin_digits(text).casefold())


def name_key(name: str) -> str:
    """The same for names that differ only by case, dots, accents or spacing.

    >>> name_key("S.V. Joshi") == name_key("sv  joshi")
    True
    """
    return "".join(plain_words(name)) or name


def indian_script(text: str) -> int:
    """A number for the first Indian script that is used, or 0. Each has a block of 128 codes."""
    letter = _INDIAN.search(text)
    return ord(letter[0]) // 128 if letter else 0


@lru_cache(maxsize=20_000)
def sound(word: str) -> str:
    """Roughly how one of `plain_words` is said.

    >>> sound("lakshmi") == sound("laxmi") == sound("लक्ष्मी") == sound("લક્ષ્મી")
    True
    """
    said = word if word.isascii() else "".join(map(_in_latin, word))
    for spelling, same in _SAME_SOUND:
        said = spelling.sub(same, said)
    return said


@lru_cache(maxsize=20_000)
def consonants(word: str) -> str:
    """Rougher than `sound`: so many names share these that they are a last resort.

    >>> consonants("mohammed") == consonants("muhammad")
    True
    """
    return re.sub(r"(.)\1+", r"\1", re.sub("[aeiouh]", "", sound(word)).replace("m", "n"))


@cache
def _in_latin(letter: str) -> str:
    if not indian_script(letter):
        return letter
    _, *kind, name = unicodedata.name(letter, "? ?").split()
    if "VOCALIC" in kind:
        return "ri"
    if "LETTER" not in kind and "VOWEL" not in kind:
        return _SIGNS.get(name, "")
    # A letter's name doubles a long vowel or a retroflex consonant: II, TTA.
    return re.sub(r"(.)\1+", r"\1", name.lower())
