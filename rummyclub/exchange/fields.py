"""A member's dates, phone numbers, addresses and balances, as people in India write them."""

import re
import unicodedata
from datetime import date

from rummyclub.errors import BadInput
from rummyclub.exchange.lines import quoted
from rummyclub.money.amounts import parse_amount
from rummyclub.text.messages import msg

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_CLOCK = re.compile(r"(,? |t)\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|ist|[-+]\d\d:?\d\d)?$")
_YEARS_AHEAD = 5
_SIDE = re.compile(r"(?<![a-z])\(?(dr|cr|debit|credit)(?![a-z])\.?\)?", re.IGNORECASE)


def parse_date(text: str, *, today: date | None = None) -> date:
    """Day first: `02/01/2021`, `2-1-21`, `2nd Jan 2021`. Also `2021-01-02` and `Jan 2, 2021`.

    A year of two digits is the latest such year that is at most five years after `today`.
    """
    plain = _CLOCK.sub("", _WEEKDAY.sub("", _plain(text).lower()))
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b( of)?", " ", plain)
    plain = re.sub(r"^((?:19|20)\d\d)(0\d|1[0-2])(\d\d)$", r"\1-\2-\3", plain)
    parts = re.findall(r"[0-9]+|[^-0-9/.,'’ \\]+", plain)
    try:
        day, month, year = parts
        if len(day) == 4 and day.isdigit():
            day, year = year, day
        elif day.isalpha():
            day, month = month, day
        return date(_year(year, today or date.today()), _month(month), int(day))
    except (ValueError, OverflowError):
        raise BadInput(
            msg(
                "{text} is not a date. Write the day first, like 14/03/2009.",
                text=quoted(text.strip()),
            )
        ) from None


def parse_mobile(text: str) -> str:
    """Ten digits for an Indian mobile, 0 and ten for a landline, + and digits for abroad."""
    plain = re.sub(r"(?<=\d{10})\.0+$", "", _plain(text))
    # In scientific form a number is whole only if every one of its digits is still written.
    whole = re.fullmatch(r"(\d)\.(\d+)e\+?(\d\d?)", plain, re.IGNORECASE)
    if whole and len(whole[2]) == int(whole[3]):
        plain = whole[1] + whole[2]
    if re.fullmatch(r"[\d.]+e\+?\d+", plain, re.IGNORECASE):
        raise BadInput(
            msg(
                "{text} is a phone number that Excel has shortened. Type it again as text.",
                text=quoted(plain),
            )
        )
    number = re.sub(r"^00", "+", re.sub(r"[-.,() ]", "", plain))
    if home := re.fullmatch(r"(?:\+?91|091)?0?([1-9][0-9]{9})", number):
        return home[1] if home[1][0] in "6789" else f"0{home[1]}"
    if not plain or re.fullmatch(r"\+(?!91)[1-9][0-9]{7,14}", number):
        return number
    raise BadInput(
        msg(
            "{text} is not a phone number. Write ten digits, or + and the country's code.",
            text=quoted(text.strip()),
        )
    )


def parse_email(text: str) -> str:
    """The address without its wrapping, or "" for a blank."""
    address = re.sub(r"^mailto:|^[^<>]*<(?=.*>$)|>$", "", text.strip())
    if address and not re.fullmatch(r"[^@\s,;<>]+@[^@\s,;<>.]+(\.[^@\s,;<>.]+)+", address):
        raise BadInput(msg("{text} is not an email address.", text=quoted(text.strip())))
    return address


def parse_balance(text: str) -> int:
    """Paise that the member owes: `500` and `500 Dr` owe; `-500` and `500 Cr` are in credit."""
    sides = _SIDE.findall(text)
    if len(sides) != 1:
        return parse_amount(text, signed=True)
    paise = parse_amount(_SIDE.sub("", text), signed=True)
    if paise < 0:
        raise BadInput(
            msg(
                "{text} has both a minus and {side}. Keep one of them.",
                text=quoted(text),
                side=sides[0],
            )
        )
    return -paise if sides[0][0] in "Cc" else paise


def _plain(text: str) -> str:
    """With single spaces, plain hyphens, and 0 to 9 for the digits of any script."""
    spaced = re.sub("[\u2010-\u2015\u2212]", "-", " ".join(text.split()))
    visible = re.sub("[\u200e\u200f\u202a-\u202e]", "", spaced)  # Phones add these when copying.
    return re.sub(r"[^\D0-9]", lambda digit: str(unicodedata.digit(digit[0])), visible)


def _month(word: str) -> int:
    for number, name in enumerate(_MONTHS, 1):
        if len(word) >= 3 and name.startswith(word):
            return number
    return int(word)


def _year(digits: str, today: date) -> int:
    if len(digits) == 2:
        latest = today.year + _YEARS_AHEAD
        return latest - (latest - int(digits)) % 100
    if not 1900 <= int(digits) < 2200:
        raise ValueError(digits)
    return int(digits)
