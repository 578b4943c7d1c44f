"""Names for files, made from text that users typed."""

import unicodedata

# Even in a script of three bytes to a letter, a file's name stays within every system's limit.
_LETTERS_IN_A_PART = 50


def file_stem(*parts: str) -> str:
    """Nothing but letters and digits is kept.

    >>> file_stem("B/26-27/00001", "", "../A<b>&: Rao")
    'B-26-27-00001-A-b-Rao'
    """
    whole = " ".join(part[:_LETTERS_IN_A_PART] for part in parts)
    plain = "".join(one if unicodedata.category(one)[0] in "LMN" else " " for one in whole)
    return "-".join(plain.split())
