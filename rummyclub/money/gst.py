"""GST: the tax within a charge, and checking a club's number."""

import re
from string import ascii_uppercase, digits
from typing import NamedTuple

from rummyclub.errors import BadInput
from rummyclub.text.messages import msg
from rummyclub.text.spelling import latin_digits

_WHOLE = 10_000
_BASE_36 = digits + ascii_uppercase
_GSTIN = re.compile(r"[0-9]{2}[A-Z]{5}[0-9]{4}[A-Z][1-9A-Z]Z[0-9A-Z]")


class Split(NamedTuple):
    """In paise. The three add up to what was charged."""

    taxable: int
    cgst: int
    sgst: int


class Tax(NamedTuple):
    """The tax on a charge, as it was on the day. Half is the centre's and half the state's."""

    rate: int  # In hundredths of a per cent, so 18% is 1800.
    sac: str = ""

    def added_to(self, price: int) -> int:
        """
        >>> Tax(1800).added_to(50_00)
        5900
        """
        return price + 2 * _rounded(price * self.rate, 2 * _WHOLE)

    def within(self, charged: int) -> Split:
        """It gives back exactly what `added_to` added, so only the whole charge is ever stored.

        >>> Tax(1800).within(100_00), Tax(1800).within(-59_00)
        (Split(taxable=8474, cgst=763, sgst=763), Split(taxable=-5000, cgst=-450, sgst=-450))
        """
        half = _rounded(charged * self.rate, 2 * (_WHOLE + self.rate))
        return Split(charged - 2 * half, half, half)


def _rounded(top: int, bottom: int) -> int:
    """Half a paisa goes away from nought, so that a credit is the mirror of its charge."""
    size = (2 * abs(top) + bottom) // (2 * bottom)
    return size if top >= 0 else -size


def checked_gstin(typed: str) -> str:
    """
    >>> checked_gstin("27aapfu0939f 1zv")
    '27AAPFU0939F1ZV'
    """
    number = "".join(latin_digits(typed).split()).upper()
    if not _GSTIN.fullmatch(number):
        raise BadInput(
            msg(
                "A GSTIN has 15 characters: the state's two digits, the club's PAN, a digit or "
                "letter, Z, and a check character. Copy it from the certificate."
            )
        )
    products = (_BASE_36.index(one) * (1 + at % 2) for at, one in enumerate(number[:14]))
    if number[14] != _BASE_36[-sum(sum(divmod(product, 36)) for product in products) % 36]:
        raise BadInput(
            msg(
                "{number} fails its own check, so a character is mistyped. Copy it from the "
                "certificate.",
                number=number,
            )
        )
    return number
