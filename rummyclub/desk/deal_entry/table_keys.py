"""The digit by which a scorekeeper goes to each table."""

import re
from collections.abc import Sequence

from rummyclub.seating.room import Table

_DIGITS = {number: number % 10 for number in range(1, 11)}


def table_digits(tables: Sequence[Table]) -> dict[int, int]:
    """By table id. The table called 4 has 4, whichever are in play, and table 10 has 0.

    Tables with no number in their names take the digits that are left, in order.
    """
    digits: dict[int, int] = {}
    spare, unnumbered = dict(_DIGITS), []
    for table in tables:
        numbers = re.findall(r"\d+", table.name)
        if not numbers:
            unnumbered.append(table.id)
        elif (number := int(numbers[-1])) in spare:
            digits[table.id] = spare.pop(number)
    return digits | dict(zip(unnumbered, spare.values(), strict=False))
