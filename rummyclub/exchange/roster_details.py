"""A member's details, none of which can stop an import: what cannot be read becomes a note."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import lru_cache
from typing import TypeVar

from rummyclub import limits
from rummyclub.errors import BadInput
from rummyclub.exchange.fields import emails_in, is_blank, parse_date, phones_in
from rummyclub.exchange.lines import FileLine, quoted
from rummyclub.exchange.roster_layout import Field
from rummyclub.text.messages import Message, msg

_T = TypeVar("_T")
_EXCEL_DAY_ZERO = date(1899, 12, 30)
# Zeros, or the first or last day that some program can hold.
_NO_DATE = re.compile(r"[0\W]+|(.*\D)?(0001|1753|1899|1900|9999)(\D.*)?|0?0\W\w+\W00")


class Details:
    def __init__(self, of: dict[Field, int], notes: list[Message]) -> None:
        self._of, self._notes = of, notes

    def mobile(self, line: FileLine) -> str:
        return self._first(line, Field.MOBILE, phones_in)

    def email(self, line: FileLine) -> str:
        return self._first(
            line, Field.EMAIL, lambda text: [_within(limits.EMAIL, one) for one in emails_in(text)]
        )

    def category(self, line: FileLine) -> str:
        return self._read(line, Field.CATEGORY, lambda text: _within(limits.CATEGORY, text)) or ""

    def joined(self, line: FileLine) -> date | None:
        if (at := self._of.get(Field.JOINED_MONTH_FIRST)) is None:
            return self._read(line, Field.JOINED, _joined)
        # Excel in India reads those that it can as day first, and leaves the others as text.
        if at in line.dates:
            self._notes.append(
                msg(
                    "Row {row}: Excel may have swapped the day and month of the date joined.",
                    row=line.number,
                )
            )
        return self._read(line, Field.JOINED_MONTH_FIRST, lambda text: _joined(text, True))

    def _first(self, line: FileLine, field: Field, find: Callable[[str], list[str]]) -> str:
        kept, *others = self._read(line, field, find) or [""]
        if others:
            self._notes.append(
                msg(
                    "Row {row}: of {text}, only {kept} was kept.",
                    row=line.number,
                    text=quoted(line[self._of[field]]),
                    kept=kept,
                )
            )
        return kept

    def _read(self, line: FileLine, field: Field, parse: Callable[[str], _T]) -> _T | None:
        if (at := self._of.get(field)) is None:
            return None
        try:
            text = line.value(at)
        except BadInput as error:
            fault = error
        else:
            try:
                return None if is_blank(text) else parse(text)
            except BadInput as error:
                fault = line.fault(at, error.message)
        self._notes.append(msg("{fault} This detail was left out.", fault=fault.message))
        return None


def _within(limit: limits.Limit, text: str) -> str:
    limit.check(text)
    return text


@lru_cache(maxsize=1 << 15)  # In a long roster most dates come many times.
def _joined(text: str, month_first: bool = False) -> date | None:
    if _NO_DATE.fullmatch(text):
        return None
    if re.fullmatch(r"[1-5]\d{4}(\.\d+)?", text):  # A date that has lost its format in Excel.
        return _EXCEL_DAY_ZERO + timedelta(days=int(text[:5]))
    if re.fullmatch(r"(19|20)\d\d(\.0|-\d\d)?", text):
        raise BadInput(msg("{text} gives a year but no day.", text=quoted(text)))
    day = parse_date(text, month_first=month_first)
    # Typed into a column of dates, 1998 becomes Excel's 1,998th day.
    if 1900 < (year := (day - _EXCEL_DAY_ZERO).days) < 2100:
        return _joined(str(year))
    return day
