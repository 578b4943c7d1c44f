"""Reading amounts as people type them, and dividing them without losing a paisa."""

import re
from collections.abc import Sequence

from rummyclub.errors import BadInput
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg

MOST_PAISE = 100_00_00_000 * 100
_LONGEST_WRITTEN = 39

_LOOK_ALIKES = str.maketrans("−–．，₨", "--.,₹")
_AMOUNT = re.compile(
    r"""(?P<before>[-+])? \s* (?:₹|rs\.?|re\.?|inr)? \s* (?P<after>[-+])? \s*
        (?P<whole> \d+ | \d{1,3}(?:[,\ ]\d{3})+ | \d{1,3}(?:[,\ ]\d{2})+[,\ ]\d{3} )?
        (?:\.(?P<part>\d{1,2})0*)? \s* (?:/[-=])? \s* (?:₹|rs\.?|inr|rupees?)?""",
    re.VERBOSE | re.IGNORECASE,
)


def parse_amount(text: str, *, signed: bool = False) -> int:
    """Paise from rupees written as `25,000`, `1,00,000`, `Rs. 100/-` or `₹2.50`.

    >>> parse_amount("Rs. 1,250/-"), parse_amount("(2.50)", signed=True)
    (125000, -250)
    """
    plain = " ".join(text.translate(_LOOK_ALIKES).split())
    if plain.startswith("(") and plain.endswith(")"):
        plain = "-" + plain[1:-1]
    elif re.search(r"\.\d\d-$", plain):  # An accounts program's minus; `100-` may mean `100/-`.
        plain = "-" + plain[:-1]
    if len(plain) > _LONGEST_WRITTEN:
        raise BadInput(
            msg(
                "The amount has {size} characters, and the limit is {most}. "
                "Write rupees like 250 or 1,250.50.",
                size=f"{len(plain):,}",
                most=rupees(MOST_PAISE),
            )
        )
    found = _AMOUNT.fullmatch(plain)
    if not found or not (found["whole"] or found["part"]) or (found["before"] and found["after"]):
        raise BadInput(
            msg(
                "{text} is not an amount. Write rupees like 250 or 1,250.50.",
                text=repr(text.strip()),
            )
        )
    paise = int(re.sub("[, ]", "", found["whole"] or "0")) * 100
    paise += int((found["part"] or "").ljust(2, "0"))
    if paise > MOST_PAISE:
        raise BadInput(
            msg(
                "{text} is more than the limit of {most}.",
                text=text.strip(),
                most=rupees(MOST_PAISE),
            )
        )
    if "-" not in (found["before"], found["after"]):
        return paise
    if paise and not signed:
        raise BadInput(msg("{text} is below zero, and this amount cannot be.", text=text.strip()))
    return -paise


def shares(whole: int, weights: Sequence[int]) -> list[int]:
    """`whole` in proportion to `weights`. Odd units go one each to the earliest with a weight.

    >>> shares(100, [1, 1, 1]), shares(10, [0, 1, 2])
    ([34, 33, 33], [0, 4, 6])
    """
    total = sum(weights)
    parts = [whole * weight // total for weight in weights]
    weighted = [index for index, weight in enumerate(weights) if weight]
    for index in weighted[: whole - sum(parts)]:
        parts[index] += 1
    return parts
