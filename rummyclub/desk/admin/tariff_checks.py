"""What may be saved of the fee schedule, the list of charges and GST. The past never changes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from rummyclub import limits
from rummyclub.desk.core.settings import Settings
from rummyclub.errors import BadInput
from rummyclub.money.accounts import INCOME, TransferKind
from rummyclub.money.fees import FeePeriod, Rate, category_key, rate_for
from rummyclub.money.gst import checked_gstin
from rummyclub.money.prices import ALWAYS_INCLUSIVE, TaxRule
from rummyclub.text.dates import short_day
from rummyclub.text.messages import Message, msg

_HIGHEST_TAX = 40_00


def checked_tariff(old: Settings, new: Settings, day: date) -> Settings:
    """The settings as they are to be stored on the open `day`."""
    if fault := next(_faults(old, new, day), None):
        raise BadInput(fault)
    former = old.former_fee_period
    if old.name and new.card_fee_period != old.card_fee_period:
        former = former or old.card_fee_period
    gstin = checked_gstin(new.gstin) if new.gstin.strip() else ""
    return replace(new, gstin=gstin, former_fee_period=former)


def _is_superseded(settings: Settings, first: Rate, day: date) -> bool:
    """A dated rate has taken the place of this one of the two plain fees."""
    return rate_for(settings.fee_schedule, day, first.payer) != first


def _faults(old: Settings, new: Settings, day: date) -> Iterator[Message]:
    before: Counter[Rate | TaxRule] = Counter((*old.fee_rates, *old.tax_rules))
    after: Counter[Rate | TaxRule] = Counter((*new.fee_rates, *new.tax_rules))
    if any(one.starts <= day for one in before - after):
        yield msg("That rate has started, so it stays on record. Add a new rate in its place.")
    for one in after - before:
        if one.starts < day:
            yield msg(
                "A rate cannot change the past. Start it on {day} or later.", day=short_day(day)
            )
        yield from _rate_faults(one, new) if isinstance(one, Rate) else _tax_faults(one, new)
    for was, now in zip(old.fee_schedule[:2], new.fee_schedule, strict=False):
        if was != now and _is_superseded(old, was, day):
            yield msg("That fee now has a dated rate. Add a new rate under Fees and GST.")
    if new.tax_rules and not new.gstin.strip():
        yield msg("GST needs the club's GSTIN. Copy it from the certificate.")
    yield from _item_faults(old, new)


def _rate_faults(rate: Rate, new: Settings) -> Iterator[Message]:
    limits.FEE.check(rate.paise or 0)
    limits.CATEGORY.check(rate.category)
    if rate.game:
        new.rules(rate.game)
    if (rate.paise or 0) < 0:
        yield msg("No fee, fine or stake can be below zero.")
    if rate.guests + bool(rate.person) + bool(rate.category) > 1:
        yield msg("A rate is for guests, one category or one member, and not for two of these.")
    if rate.guests and rate.period != FeePeriod.DAILY:
        yield msg("A guest pays for each day.")
    if rate.paise is None and not (rate.person or rate.category or rate.game):
        yield msg("The rate for everybody cannot end. Add a new rate, which may be nothing.")


def _tax_faults(rule: TaxRule, new: Settings) -> Iterator[Message]:
    items = {(TransferKind.CHARGE, item.id) for item in new.charge_items}
    if (rule.kind, rule.item) not in items | {(kind, 0) for kind in INCOME}:
        yield msg("There is no such charge.")
    if not 0 <= rule.rate <= _HIGHEST_TAX:
        yield msg("A GST rate is from 0 to {most}%.", most=_HIGHEST_TAX // 100)
    if rule.rate and not re.fullmatch(r"([0-9]{2}){2,4}", rule.sac):
        yield msg("Give the SAC, or the HSN code of goods. It has 4, 6 or 8 digits.")
    if rule.kind in ALWAYS_INCLUSIVE and not rule.inclusive:
        yield msg("Brokerage and luck checks always include their GST.")


def _item_faults(old: Settings, new: Settings) -> Iterator[Message]:
    if {item.id for item in old.charge_items} - {item.id for item in new.charge_items}:
        yield msg("An item stays on record. Stop offering it instead.")
    names = Counter(category_key(item.name) for item in new.charge_items)
    for item in new.charge_items:
        limits.NAME.check(item.name)
        limits.FEE.check(item.paise)
        if not item.name.strip():
            yield msg("Give the item's name.")
        if names[category_key(item.name)] > 1:
            yield msg("{name} is on the list already.", name=item.name)
        if item.paise <= 0:
            yield msg("The amount must be more than zero.")
