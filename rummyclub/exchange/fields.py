"""A member's dates, phone numbers, addresses and balances, as people in India write them."""

import re
from collections.abc import Set
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from rummyclub.errors import BadInput
from rummyclub.exchange.lines import quoted, without_point
from rummyclub.money.amounts import parse_amount
from rummyclub.text.messages import msg
from rummyclub.text.spelling import latin_digits

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_CLOCK = re.compile(
    r"(,? |t)\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|ist|(gmt|utc)?[-+]\d\d?:?\d\d)?$"
)
_YEARS_AHEAD = 5
_EMAIL = re.compile(r"[^@\s,;<>]+@[^@\s,;<>.]+(\.[^@\s,;<>.]+)+")
_LONE_EMAIL = re.compile(r"\w[-+.\w]*@[-\w]+(\.[-\w]+)+")
_PHONE_PUNCTUATION = str.maketrans("", "", "-.,/() ")
_BARE_MOBILE = re.compile("[6-9][0-9]{9}")
_BETWEEN_PHONES = re.compile(
    r"[^-+.() 0-9]+|(?<=\d{5} \d{5}) (?=\d{5} \d{5}|0\d{2,4}[- ]\d{6})|(?<=\d{10})-(?=\d{10})"
)
_AREA_CODE = re.compile(r"\s*\(?0\d{2,4}[-) ]")
_EMAIL_LABEL = re.compile(r"\b(e-?mail( id)?\.?|\w+\.)-", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"-?(\d)\.?(\d*)e\+?(\d\d?)", re.IGNORECASE)
_NOISY = re.compile(r"-?\d{1,12}\.\d{4,}|-?\d(\.\d+)?[Ee]-\d\d")
_THOUSANDTHS = re.compile(r"-?\d{1,12}\.\d\d[1-9]")
_PLAIN_RUPEES = re.compile(r"-?[0-9]{1,6}(\.[0-9]{2})?")
_NOTHING_OWED = re.compile(r"no dues?|paid( up)?|(all )?clear(ed)?|settled", re.IGNORECASE)
_BLANK = re.compile(r"[-–—?.]*|n\.?/?a\.?|nil|none|null|nan|\\n", re.IGNORECASE)
# What a balance is multiplied by.
_SIDES = {
    **dict.fromkeys(
        ("d", "dr", "db", "debit", "due", "receivable", "नामे", "नावे", "उधार", "ઉધાર"), 1
    ),
    **dict.fromkeys(("c", "cr", "credit", "adv", "advance", "जमा", "જમા"), -1),
}
_SIDE = re.compile(rf"(?<![a-z])\(?({'|'.join(_SIDES)})(?![a-z])\.?\)?", re.IGNORECASE)
_ABOUT_A_SIDE = re.compile(r"^(paid )?in |(balance|bal|amount|amt)$|(?<=advance) (paid|received)$")
# Each debit word with its opposite. Alone, "payable" or a dash could mean either side.
_OPPOSITES = {
    "+": "-",
    "to": "by",
    "receivable": "payable",
    "to receive": "to pay",
    "लेना": "देना",
    "येणे": "देणे",
    "લેણું": "દેવું",
}


def is_blank(text: str) -> bool:
    """Empty, or one of the ways in which people write that there is nothing."""
    return (len(text) < 5 or not text[0].isalnum()) and bool(_BLANK.fullmatch(text))


@lru_cache(maxsize=256)
def side_of(text: str) -> int:
    """1 for a word that means a debit, -1 for one that means a credit, or else 0."""
    return _SIDES.get(_ABOUT_A_SIDE.sub("", text.casefold().strip(".")).strip(".() "), 0)


def opposed_sides(cells: Set[str]) -> dict[str, int]:
    """The side of each cell, in a column that holds only a pair such as To and By."""
    words = {cell.casefold() for cell in cells if cell}
    for debit, credit in _OPPOSITES.items():
        if {debit, credit} <= words <= {debit, credit, "-"}:
            return {cell: {debit: 1, credit: -1}.get(cell.casefold(), 0) for cell in cells}
    return {}


def parse_date(text: str, *, today: date | None = None, month_first: bool = False) -> date:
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
        elif day.isalpha() or (month_first and month.isdigit()):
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
    plain = _unshortened(_plain(text))
    if plain and not (plain := _phone(plain)):
        raise BadInput(
            msg(
                "{text} is not a phone number. Write ten digits, or + and the country's code.",
                text=quoted(text.strip()),
            )
        )
    return plain


def phones_in(text: str) -> list[str]:
    """Every whole number in a cell, whatever stands between them, with landlines last."""
    if _BARE_MOBILE.fullmatch(text):
        return [text]
    plain = _unshortened(_plain(text))
    if whole := _phone(plain):
        return [whole]
    from phonenumbers import Leniency, PhoneNumberMatcher

    found = []
    for piece in _BETWEEN_PHONES.split(plain):
        if number := _phone(piece):
            found.append(number)
        elif len(piece) > 10:  # The search is slow, so it is left for numbers that run together.
            matches = PhoneNumberMatcher(piece, "IN", Leniency.POSSIBLE)
            found += filter(None, (_phone(match.raw_string) for match in matches))
    return sorted(found, key=lambda number: number[0] == "0") or [parse_mobile(text)]


def _phone(text: str) -> str:
    """The number in the form that is stored, or "" if the text is not just one number."""
    digits = text.translate(_PHONE_PUNCTUATION)
    # Ten bare digits are how a mobile is written, though some area codes begin as mobiles do.
    if _BARE_MOBILE.fullmatch(digits):
        return digits
    if not re.fullmatch(r"\+?[0-9]{8,17}", digits):
        return ""
    import phonenumbers

    try:
        number = phonenumbers.parse(re.sub(r"^091(?=\d{10})", "+91", digits), "IN")
    except phonenumbers.NumberParseException:
        return ""
    national = str(number.national_number)
    if number.country_code != 91:
        possible = phonenumbers.is_possible_number(number)
        return (
            phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
            if possible
            else ""
        )
    if len(national) != 10:
        return ""
    kind, kinds = phonenumbers.number_type(number), phonenumbers.PhoneNumberType
    is_landline = (
        national[0] < "6"
        or kind == kinds.FIXED_LINE
        or (kind == kinds.FIXED_LINE_OR_MOBILE and _AREA_CODE.match(text))
    )
    return f"0{national}" if is_landline else national


def _unshortened(text: str) -> str:
    """A phone number that a spreadsheet has treated as a quantity, as digits again."""
    if not (found := _SCIENTIFIC.fullmatch(text)):
        return without_point(text)
    if len(found[2]) != int(found[3]):
        raise BadInput(
            msg(
                "{text} is a phone number that Excel has shortened. Type it again as text.",
                text=quoted(text),
            )
        )
    return found[1] + found[2]


def emails_in(text: str) -> list[str]:
    """Every address in a cell, without labels."""
    bare = _EMAIL_LABEL.sub(" ", text) if "-" in text else text
    if _LONE_EMAIL.fullmatch(bare):
        return [bare]
    # What follows a stray space, as in `asha rao@`, would be somebody else's address.
    if re.fullmatch(r"(?!e?mail )[a-z0-9._]+ [^\s@<(]+@\S+", text):
        return [parse_email(text)]
    words = re.split(
        r"[\s,;:/|<>()\[\]]+|(?<=\.[a-z]{2})&|(?<=\.[a-z]{3})&", re.sub(" ?@ ?", "@", bare)
    )
    found = [word for word in (one.strip(".") for one in words) if _EMAIL.fullmatch(word)]
    return found or [parse_email(text)]


def parse_email(text: str) -> str:
    """The address without its wrapping, or "" for a blank."""
    address = re.sub(r"^mailto:|^[^<>]*<(?=.*>$)|>$", "", text.strip())
    if address and not _EMAIL.fullmatch(address):
        raise BadInput(msg("{text} is not an email address.", text=quoted(text.strip())))
    return address


def parse_balance(text: str, unmarked: int = 1, *, computed: bool = False) -> int:
    """Paise that the member owes: `500 Dr` owes, and `500 Cr` is in credit.

    A figure that has neither word is multiplied by `unmarked`. Only in a cell that may have been
    `computed` is 10.125 rounded, since in text its point might mark thousands.
    """
    if _PLAIN_RUPEES.fullmatch(text):  # Most are, and a long roster is read far sooner for this.
        return unmarked * int(text.replace(".", "") if "." in text else f"{text}00")
    if _NOTHING_OWED.fullmatch(text):
        return 0
    text = text.replace("(-)", "-")  # Tally's minus.
    words = _SIDE.findall(text)
    if len(sides := set(map(side_of, words))) != 1:
        return unmarked * parse_amount(_rounded(text, computed), signed=True)
    paise = parse_amount(_rounded(_SIDE.sub("", text), computed), signed=True)
    if paise < 0:
        raise BadInput(
            msg(
                "{text} has both a minus and {side}. Keep one of them.",
                text=quoted(text),
                side=words[0],
            )
        )
    return paise * sides.pop()


def _rounded(text: str, computed: bool) -> str:
    """535.96 for a formula's 535.9599999999991, and 0.00 for its 1.1E-13."""
    scientific = _SCIENTIFIC.fullmatch(figure := text.strip())
    # 1.2E+04 is left to be refused, as it may have lost some of its digits.
    if scientific and len(scientific[2]) >= int(scientific[3]):
        return f"{float(figure):.2f}"
    if _NOISY.fullmatch(figure) or (computed and _THOUSANDTHS.fullmatch(figure)):
        return str(Decimal(figure).quantize(Decimal("0.01"), ROUND_HALF_UP))  # As Excel shows it.
    return text


def _plain(text: str) -> str:
    """With single spaces, plain hyphens, and 0 to 9 for the digits of any script."""
    if text.isascii():
        return " ".join(text.split())
    spaced = re.sub("[\u2010-\u2015\u2212]", "-", " ".join(text.split()))
    visible = re.sub("[\u200e\u200f\u202a-\u202e]", "", spaced)  # Phones add these when copying.
    return latin_digits(visible)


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
