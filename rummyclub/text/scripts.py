"""The Indian scripts that the app shows and prints."""

import re

# In Unicode's order, which gives each a block of 128 codes. Fonts know Odia by its older name.
SCRIPTS = (
    "Devanagari",
    "Bengali",
    "Gurmukhi",
    "Gujarati",
    "Oriya",
    "Tamil",
    "Telugu",
    "Kannada",
    "Malayalam",
)
BLOCKS = {name: range(0x900 + 128 * at, 0x900 + 128 * (at + 1)) for at, name in enumerate(SCRIPTS)}


def sentences_in(text: str) -> list[str]:
    """Hindi ends a sentence with an upright stroke.

    >>> sentences_in("Asha owes ₹2.50. डील सेव हुई। Done.")
    ['Asha owes ₹2.50.', 'डील सेव हुई।', 'Done.']
    """
    return re.split(r"(?<=[.।]) ", text)
