"""Amounts as the club writes them: rupees, grouped in lakhs and crores."""

import re

from rummyclub.text.messages import Message, msg


def grouped(number: int) -> str:
    """A whole number grouped in lakhs and crores: 1,00,000."""
    digits = str(abs(number))
    head = re.sub(r"(?<=\d)(?=(\d\d)+$)", ",", digits[:-3])
    return ("-" if number < 0 else "") + (f"{head}," if head else "") + digits[-3:]


def rupees(paise: int, *, sign: bool = False) -> str:
    """An amount in paise, written in rupees. With `sign`, a gain has a plus.

    >>> rupees(1_00_000_00), rupees(-2_50), rupees(20_00, sign=True)
    ('₹1,00,000', '-₹2.50', '+₹20')
    """
    whole, part = divmod(abs(paise), 100)
    lead = "+" if sign and paise > 0 else ""
    if paise < 0:
        lead = "-"
    return f"{lead}₹{grouped(whole)}" + (f".{part:02}" if part else "")


def over_or_short(difference: int) -> Message:
    """Counted less expected, in words."""
    if not difference:
        return msg("exact")
    amount = rupees(abs(difference))
    if difference > 0:
        return msg("{amount} over", amount=amount)
    return msg("{amount} short", amount=amount)
