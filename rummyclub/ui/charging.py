"""Posting a charge from the committee's list, and a member's fees and charges."""

from rummyclub.desk.billing import charges, waivers
from rummyclub.desk.billing.waivers import Charge
from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.floor.door import Arrival
from rummyclub.errors import RummyClubError
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import joined
from rummyclub.ui.fee_field import FeeField
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.fields import Choice, Whole
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr, tr_sense


def open_charge(hub: Hub, person: int) -> None:
    if not hub.allows(charges.post_charge):
        return
    form = Form(
        hub, tr("Charge {name}", name=hub.ask(lookups.name, person)), tr_sense("to do it", "Charge")
    )
    offered = [
        (f"{one.name} · {rupees(one.paise)}", one.id)
        for one in hub.ask(lookups.settings).charge_items
        if one.offered
    ]
    item = form.add(tr("Item"), Choice(tr("Item"), offered))
    quantity = form.add(tr("Quantity"), Whole(tr("Quantity"), 1))
    total = form.add(tr("In all"), FeeField(tr("In all"), 0, Arrival()))

    def add_up() -> None:
        try:
            total.show_amount(hub.ask(charges.quote, item.value, quantity.value).paise)
        except RummyClubError as error:
            total.show_amount(0)
            form.warn(error)
        else:
            form.warn(None)

    def post(request: Request) -> Done:
        paid = total.applied_to(Arrival())
        return request.do(
            charges.post_charge,
            person,
            item.value,
            quantity.value,
            paid.method,
            paid.reference,
            shared=paid.shared,
        )

    item.currentIndexChanged.connect(add_up)
    quantity.textChanged.connect(add_up)
    add_up()
    form.start(post)


def open_charge_waiver(hub: Hub, person: int, charge: Charge) -> None:
    if hub.allows(waivers.waive_charge):
        intro = tr(
            "{charge}: {amount}. If it has been paid, the member is left in credit.",
            charge=charge.what,
            amount=rupees(charge.paise),
        )
        intro = joined((intro, hub.ask(waivers.where_credited, charge.id)))
        title = tr("Waive a charge to {name}", name=hub.ask(lookups.name, person))
        form = Form(hub, title, tr("Waive"), intro, tr("Reason"))
        form.offer_reasons(ActionKind.WAIVER)
        form.start(lambda request: request.do(waivers.waive_charge, person, charge.id))
