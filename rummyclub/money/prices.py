"""The committee's list of other charges, and the GST on each kind of charge."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from rummyclub.errors import BadInput
from rummyclub.money.accounts import TransferKind
from rummyclub.money.gst import Tax
from rummyclub.text.messages import msg
from rummyclub.text.spelling import latin_digits

# These are taken out of the players' money at a table, so nothing can be added to them.
ALWAYS_INCLUSIVE = (TransferKind.BROKERAGE, TransferKind.LUCK_CHECK)


@dataclass(frozen=True)
class ChargeItem:
    """It is stored by these names. None is deleted, since the books refer to it."""

    id: int
    name: str
    paise: int
    offered: bool = True


@dataclass(frozen=True)
class TaxRule:
    """It is stored by these names. It stands until a later one for the same kind and item."""

    starts: date
    kind: TransferKind
    # In hundredths of a per cent. Nought ends the tax.
    rate: int
    sac: str = ""
    # The price has the tax in it already.
    inclusive: bool = True
    # For a `CHARGE`, which one.
    item: int = 0


class Price(NamedTuple):
    """What is charged in all, and the tax within it."""

    paise: int
    tax: Tax | None = None


def rule_on(
    rules: Iterable[TaxRule], day: date, kind: TransferKind, item: int = 0
) -> TaxRule | None:
    """None where there is no tax. Of two from the same day, the one entered later stands."""
    started = [one for one in rules if (one.kind, one.item) == (kind, item) and one.starts <= day]
    latest = max(reversed(started), key=lambda one: one.starts, default=None)
    return latest if latest and latest.rate else None


def priced(paise: int, rule: TaxRule | None) -> Price:
    if rule is None:
        return Price(paise)
    tax = Tax(rule.rate, rule.sac)
    return Price(paise if rule.inclusive else tax.added_to(paise), tax)


def typed_rate(typed: str) -> int:
    """
    >>> typed_rate("18"), typed_rate(" 2.5 %")
    (1800, 250)
    """
    found = re.fullmatch(r"([0-9]{1,3})(?:\.([0-9]{1,2}))?\s*%?", latin_digits(typed).strip())
    if not found:
        raise BadInput(msg("Type the GST rate as a number, such as 18 or 2.5."))
    return int(found[1] + (found[2] or "").ljust(2, "0"))
