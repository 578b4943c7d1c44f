"""Amounts as the club writes them: rupees, grouped in lakhs and crores."""

import re

from rummyclub.text.messages import Message, msg


def grouped(number: int) -> str:
    """A whole number grouped in lakhs and crores: 1,00,000."""
    digits = str(abs(number))
    head = re.sub(r"(?<=\d)(?=(\d\d)+$)", ",", digits[:-3])
    return ("-" if number < 0 else "") + (f"{head}," if head else "") + digits[-3:]


def rupees(paise: int, *, sign: bool = False) -> str:
    """₹1,00,000 or -₹2.50; with `sign`, a gain reads +₹20."""
    whole, part = divmod(abs(paise), 100)
    lead = "-" if paise < 0 else "+" if sign and paise else ""
    return f"{lead}₹{grouped(whole)}" + (f".{part:02}" if part else "")


def over_or_short(difference: int) -> Message:
    """Counted less expected, in words."""
    if not difference:
        return msg("exact")
    amount = rupees(abs(difference))
    return (
        msg("{amount} over", amount=amount)
        if difference > 0
        else msg("{amount} short", amount=amount)
    )
