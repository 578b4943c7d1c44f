"""The fee schedule and GST in words, for the settings and the notice in the card room."""

from datetime import date
from typing import NamedTuple

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.money.accounts import TransferKind
from rummyclub.money.fees import Rate, in_force
from rummyclub.money.gst import Tax
from rummyclub.money.prices import TaxRule, priced, rule_on
from rummyclub.store import tables
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import short_day
from rummyclub.text.messages import Message, from_file, joined, msg, verbatim

_EXAMPLE_PRICE = 300_00
_TAXABLE = {
    TransferKind.CARD_FEE: msg("Card fee"),
    TransferKind.GUEST_FEE: msg("Guest fee"),
    TransferKind.FINE: msg("Fine"),
    TransferKind.BROKERAGE: msg("Brokerage"),
    TransferKind.LUCK_CHECK: msg("Luck check"),
}


class TariffLine(NamedTuple):
    rate: Rate | TaxRule
    subject: Message
    charge: Message
    when: Message
    unstarted: bool


def taxable(settings: Settings) -> dict[tuple[TransferKind, int], Message]:
    """By kind and item."""
    items = {(TransferKind.CHARGE, one.id): verbatim(one.name) for one in settings.charge_items}
    return {(kind, 0): name for kind, name in _TAXABLE.items()} | items


@query(*ANY_STAFF)
def fee_lines(view: View) -> list[TariffLine]:
    """Those in force come first, then those to come, and then the past."""
    schedule = view.settings.fee_schedule
    current = in_force(schedule, view.day)
    rates = sorted(schedule, key=lambda one: (one not in current, one.starts <= view.day))
    return [
        _line(view, one, _payers(view, one), _fee(one), current=one in current) for one in rates
    ]


@query(*ANY_STAFF)
def tax_lines(view: View) -> list[TariffLine]:
    """The latest first."""
    rules, names = view.settings.tax_rules, taxable(view.settings)
    return [
        _line(
            view,
            one,
            names[one.kind, one.item],
            _tax(one),
            current=one is rule_on(rules, view.day, one.kind, one.item),
        )
        for one in reversed(rules)
    ]


def described(view: View, rate: Rate | TaxRule) -> Message:
    """For the audit trail."""
    if isinstance(rate, Rate):
        subject, charge = _payers(view, rate), _fee(rate)
    else:
        subject, charge = taxable(view.settings)[rate.kind, rate.item], _tax(rate)
    day = short_day(rate.starts)
    return msg("{subject}: {charge}, from {day}.", subject=subject, charge=charge, day=day)


def tax_example(rate: int, *, inclusive: bool) -> Message:
    """
    >>> print(tax_example(1800, inclusive=True))
    A price of ₹300 stays ₹300, and holds ₹45.76 of GST.
    """
    tax = Tax(rate)
    charged = _EXAMPLE_PRICE if inclusive else tax.added_to(_EXAMPLE_PRICE)
    price, gst = rupees(_EXAMPLE_PRICE), rupees(charged - tax.within(charged).taxable)
    if inclusive:
        return msg(
            "A price of {price} stays {price}, and holds {gst} of GST.", price=price, gst=gst
        )
    return msg(
        "A price of {price} becomes {charged}, with {gst} of GST.",
        price=price,
        charged=rupees(charged),
        gst=gst,
    )


def notice(view: View) -> list[Message]:
    """What is paid today, with any tax. One member's own rate is nobody else's business."""
    settings, day = view.settings, view.day

    def with_tax(paise: int, kind: TransferKind, item: int = 0) -> Message:
        price = priced(paise, rule_on(settings.tax_rules, day, kind, item))
        amount = rupees(price.paise)
        return msg("{amount} with GST", amount=amount) if price.tax else verbatim(amount)

    lines: list[Message] = []
    for rate in in_force(settings.fee_schedule, day):
        if not rate.person and (rate.paise or rate.category or rate.game):
            kind = TransferKind.GUEST_FEE if rate.guests else TransferKind.CARD_FEE
            fee = _fee(rate, with_tax(rate.paise or 0, kind))
            lines.append(msg("{payers}: {fee}.", payers=_payers(view, rate), fee=fee))
    if settings.phone_fine and rule_on(settings.tax_rules, day, TransferKind.FINE):
        fine = with_tax(settings.phone_fine, TransferKind.FINE)
        lines.append(msg("Phone fine: {amount}.", amount=fine))
    for item in (one for one in settings.charge_items if one.offered):
        price = with_tax(item.paise, TransferKind.CHARGE, item.id)
        lines.append(msg("{item}: {price}.", item=item.name, price=price))
    return lines


def _line(
    view: View, rate: Rate | TaxRule, subject: Message, charge: Message, *, current: bool
) -> TariffLine:
    unstarted = rate.starts > view.day
    if rate.starts == date.min:
        when = msg("In force") if current else msg("Past")
    elif unstarted:
        when = msg("Starts on {day}", day=short_day(rate.starts))
    elif current:
        when = msg("In force from {day}", day=short_day(rate.starts))
    else:
        when = msg("Past, from {day}", day=short_day(rate.starts))
    return TariffLine(rate, subject, charge, when, unstarted)


def _payers(view: View, rate: Rate) -> Message:
    who = msg("Guests") if rate.guests else msg("Members")
    if rate.person:
        row = view.row(tables.person, rate.person)
        who = msg("{name} ({number})", name=row["name"], number=row["member_no"] or "–")
    elif rate.category:
        who = msg("{category} members", category=rate.category)
    game = from_file(view.settings.rules(rate.game).title) if rate.game else ""
    return joined((who, game), ", ")


def _fee(rate: Rate, amount: str = "") -> Message:
    if rate.paise is None:
        return msg("as for others")
    if not rate.paise:
        return msg("no fee")
    return msg("{amount} {period}", amount=amount or rupees(rate.paise), period=rate.period.label)


def _tax(rule: TaxRule) -> Message:
    percent = f"{rule.rate / 100:g}"
    if not rule.rate:
        return msg("No GST")
    if rule.inclusive:
        return msg("{rate}% in the price, SAC {sac}", rate=percent, sac=rule.sac)
    return msg("{rate}% added, SAC {sac}", rate=percent, sac=rule.sac)
