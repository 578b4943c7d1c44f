"""What the barcode on a member's card says.

It names the record and not the member number, which may be changed, be too long for a card, or
hold characters that a barcode cannot. Printed cards outlive releases, so the form must not change.
"""

import re

# A scanner presses keys, so under an Indian keyboard layout CARD arrives as णओईअ or the like.
_CODE = re.compile(r"(?:CARD|[\u0900-\u0d7f]{4})(\d{8})", re.IGNORECASE)


def card_code(person: int) -> str:
    """
    >>> card_code(12)
    'CARD00000012'
    """
    return f"CARD{person:08}"


def card_holder(text: str) -> int | None:
    """Whose card was scanned, if one was. With Caps Lock on, a scanner types small letters."""
    scanned = _CODE.fullmatch(text.strip())
    return int(scanned[1]) if scanned else None
