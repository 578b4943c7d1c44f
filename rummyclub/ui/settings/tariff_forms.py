"""The forms for a dated rate, an item that may be charged for, and the GST on a charge."""

from collections.abc import Callable
from datetime import date

from rummyclub.desk.admin import tariff, tariff_words
from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.members import roster
from rummyclub.desk.mending import unlikely
from rummyclub.errors import BadInput
from rummyclub.money.fees import FeePeriod, Payer, Rate
from rummyclub.money.prices import ALWAYS_INCLUSIVE, ChargeItem, TaxRule, typed_rate
from rummyclub.text.messages import from_file, words
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import label
from rummyclub.ui.widgets.fields import Amount, Choice, Day, code_field, needed, text_field, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.picker import PersonPicker
from rummyclub.ui.words import tr, tr_sense

_ONE_MEMBER = None


def open_rate(hub: Hub) -> None:
    intro = tr(
        "A fee is charged in full at the first visit of its period. For an exemption, give a fee "
        "of 0. What has been charged already does not change."
    )
    form = Form(hub, tr("Add a rate"), tr("Add the rate"), intro)
    payers: list[tuple[str, Payer | None]] = [
        (tr("Members"), Payer()),
        (tr("Guests"), Payer(guests=True)),
        *(
            (tr("{category} members", category=one), Payer(category=one))
            for one in hub.ask(roster.categories)
        ),
        (tr("One member"), _ONE_MEMBER),
    ]
    who = form.add(tr("For"), Choice(tr("For"), payers))
    member = form.add(tr("Member"), PersonPicker(hub, tr("Member"), rows=2))
    games = [
        (from_file(rules.title), name)
        for name, rules in hub.ask(lookups.settings).offered().items()
    ]
    game = form.add(tr("Game"), Choice(tr("Game"), [(tr("Every game"), ""), *games]))
    fee = form.add(tr("Fee"), Amount(tr("Fee")))
    how_often = tr_sense("how often", "Charged")
    period = form.add(how_often, Choice(how_often, [(one.label, one) for one in FeePeriod]))
    starts = _add_start(form)
    ends = form.add("", tick(tr("End their own rate instead, so that they pay as others do")))

    def follow() -> None:
        form.fields.setRowVisible(member, who.value is _ONE_MEMBER)
        guests = who.value is not None and who.value.guests
        if guests:
            period.choose(FeePeriod.DAILY)
        fee.setEnabled(not ends.isChecked())
        period.setEnabled(not (guests or ends.isChecked()))

    def save(request: Request) -> Done | None:
        payer = Payer(person=member.person.id) if who.value is None else who.value
        paise = None if ends.isChecked() else fee.paise
        rate = Rate(starts(), paise, period.value, *payer._replace(game=game.value))
        if not form.query_once(unlikely.rate(hub.ask(lookups.settings), rate)):
            return None
        return request.do(tariff.add_rate, rate)

    who.currentIndexChanged.connect(follow)
    ends.toggled.connect(follow)
    follow()
    form.start(save)


def open_item(hub: Hub, old: ChargeItem | None = None) -> None:
    form = Form(hub, tr("Change an item") if old else tr("Add an item"), tr("Save"))
    name = form.add(tr("Item"), needed(text_field(tr("Item"), old.name if old else "")))
    price = form.add(tr("Price"), needed(Amount(tr("Price"), old.paise if old else None)))
    offered = form.add("", tick(tr("Staff may charge for it"), on=old.offered if old else True))

    def save(request: Request) -> Done:
        item = ChargeItem(old.id if old else 0, name.text(), price.paise, offered.isChecked())
        return request.do(tariff.save_item, item)

    form.start(save)


def open_tax(hub: Hub) -> None:
    now = hub.ask(lookups.settings)
    intro = tr("A rate of 0 ends the tax. What has been charged already does not change.")
    form = Form(hub, tr("Set GST"), tr("Save"), intro)
    gstin = form.add(tr("Club's GSTIN"), needed(code_field(tr("Club's GSTIN"), now.gstin)))
    charges = [(name, key) for key, name in tariff_words.taxable(now).items()]
    charge = form.add(tr("Charge"), Choice(tr("Charge"), charges))
    rate = form.add(tr("Rate in per cent"), needed(code_field(tr("Rate in per cent"))))
    sac = form.add(tr("SAC or HSN code"), code_field(tr("SAC or HSN code")))
    prices = [(tr("has GST in it already"), True), (tr("has GST added to it"), False)]
    inclusive = form.add(tr("The price"), Choice(tr("The price"), prices))
    example = form.add("", label(role=Look.MUTED))
    starts = _add_start(form)

    def follow() -> None:
        inclusive.setEnabled(charge.value[0] not in ALWAYS_INCLUSIVE)
        if not inclusive.isEnabled():
            inclusive.setCurrentIndex(0)

    def show_example() -> None:
        try:
            shown = tariff_words.tax_example(typed_rate(rate.text()), inclusive=inclusive.value)
        except BadInput:
            example.setText(tr("Type the rate to see what it does to a price."))
        else:
            example.setText(words(shown))

    def save(request: Request) -> Done:
        (kind, item), code = charge.value, "".join(sac.text().split())
        rule = TaxRule(starts(), kind, typed_rate(rate.text()), code, inclusive.value, item)
        return request.do(tariff.set_tax, rule, gstin.text())

    charge.currentIndexChanged.connect(follow)
    rate.textChanged.connect(show_example)
    inclusive.currentIndexChanged.connect(show_example)
    show_example()
    form.start(save)


def _add_start(form: Form) -> Callable[[], date]:
    today = form.hub.ask(lookups.open_day)
    field = form.add(tr("From"), Day(tr("From"), today, ahead=True))

    def read() -> date:
        field.read()
        return field.day

    return read
