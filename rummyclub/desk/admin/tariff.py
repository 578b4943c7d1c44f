"""The committee sets what the club charges: dated rates, other items, and GST."""

from dataclasses import replace

from rummyclub.desk.admin.setup import save_settings
from rummyclub.desk.admin.tariff_words import described
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.errors import Refusal
from rummyclub.money.fees import Rate
from rummyclub.money.prices import ChargeItem, TaxRule
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg
from rummyclub.text.spelling import latin_digits


@use_case(ActionKind.SETTINGS, COMMITTEE)
def add_rate(work: Work, rate: Rate) -> None:
    if rate.person and people.person(work, rate.person).guest:
        raise Refusal(
            msg("{name} is a guest, and pays the guests' rate.", name=work.name(rate.person))
        )
    now = work.settings
    save_settings.run(work, replace(now, fee_rates=(*now.fee_rates, rate)))
    work.say(described(work, rate))


@use_case(ActionKind.SETTINGS, COMMITTEE)
def set_tax(work: Work, rule: TaxRule, gstin: str = "") -> None:
    """The first needs the club's `gstin`, unless that has been saved."""
    now, rule = work.settings, replace(rule, sac=latin_digits(rule.sac))
    save_settings.run(
        work, replace(now, gstin=gstin or now.gstin, tax_rules=(*now.tax_rules, rule))
    )
    work.say(described(work, rule))


@use_case(ActionKind.SETTINGS, COMMITTEE)
def withdraw(work: Work, unstarted: Rate | TaxRule) -> None:
    now = work.settings
    rates = tuple(one for one in now.fee_rates if one != unstarted)
    rules = tuple(one for one in now.tax_rules if one != unstarted)
    if (rates, rules) == (now.fee_rates, now.tax_rules):
        raise Refusal(msg("Only a rate that has not started can be withdrawn."))
    save_settings.run(work, replace(now, fee_rates=rates, tax_rules=rules))
    work.say(msg("Withdrawn: {rate}", rate=described(work, unstarted)))


@use_case(ActionKind.SETTINGS, COMMITTEE)
def save_item(work: Work, item: ChargeItem) -> int:
    """One whose `id` is 0 is added. Returns its id."""
    items = {one.id: one for one in work.settings.charge_items}
    item = replace(item, id=item.id or max(items, default=0) + 1, name=" ".join(item.name.split()))
    items[item.id] = item
    save_settings.run(work, replace(work.settings, charge_items=tuple(items.values())))
    work.say(
        msg("{item}: {price}.", item=item.name, price=rupees(item.paise))
        if item.offered
        else msg("{item} is not offered.", item=item.name)
    )
    return item.id
