"""The forms behind a table's menu."""

from PySide6.QtWidgets import QCheckBox

from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.floor import sittings
from rummyclub.desk.floor.overview import Floor
from rummyclub.desk.play import kitty, table_ledger
from rummyclub.seating import splits
from rummyclub.seating.room import Sitting, Table
from rummyclub.text.messages import words
from rummyclub.text.scripts import sentences_in
from rummyclub.ui.floor.cut_fields import CutFields
from rummyclub.ui.hub import Hub
from rummyclub.ui.payments import PaymentTicks, may_lose_half_typed, warn_of_half_typed
from rummyclub.ui.widgets.basics import button, label
from rummyclub.ui.widgets.fields import Choice, text_field, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.results import ResultFields
from rummyclub.ui.words import tr


def redraw(hub: Hub, state: Floor, sitting: Sitting) -> None:
    if not hub.allows(sittings.redraw_seats):
        return
    title = tr("{table} cuts for seats", table=state.room.name(sitting))
    intro = tr("Type each card drawn, or leave all blank for the app to draw.")
    form = Form(hub, title, tr("Take the new seats"), intro)
    cards = form.add("", CutFields())
    cards.show_players({person: state.names[person] for person in sitting.people})
    form.start(lambda request: request.do(sittings.redraw_seats, sitting.id, cards.cut()))


def split(hub: Hub, state: Floor, sitting: Sitting) -> None:
    if not hub.allows(sittings.split_table):
        return
    room = state.room
    intro = tr(
        "Volunteers move first, then the cut decides. Type each card drawn, or leave all blank "
        "for the app to draw. Next, you tick what those who move settle with the kitty."
    )
    form = Form(hub, tr("Split {table}", table=room.name(sitting)), tr("Split the table"), intro)
    warn_of_half_typed(form, sitting)
    free = [(table.name, table.id) for table in room.free_tables]
    to = form.add(tr("New table"), Choice(tr("New table"), free))
    offers: dict[int, QCheckBox] = {}

    def offer(person: int, name: str) -> QCheckBox:
        offers[person] = tick(tr("Volunteers"))
        offers[person].setAccessibleName(tr("{name} volunteers", name=name))
        return offers[person]

    cards = form.add("", CutFields(offer))
    cards.show_players({person: state.names[person] for person in splits.splitting(room, sitting)})
    results = ResultFields(form)

    def submit(request: Request) -> Done:
        willing = tuple(person for person, box in offers.items() if box.isChecked())
        return request.do(
            sittings.split_table,
            sitting.id,
            to.value,
            volunteers=willing,
            cut=cards.cut(),
            results=results.results,
        )

    form.start(submit, lambda done: _settle_movers(hub, done, sitting))


def _settle_movers(hub: Hub, done: Done, before: Sitting) -> None:
    """Who moves is known only after the cut, so their payments are asked for now."""
    room = hub.ask(lookups.room)
    old = room.sitting(before.id)
    movers = tuple(person for person in room.sitting(done.id).people if person in before.people)
    form = _read_out(hub, done, old)
    ticks = PaymentTicks(form, old)
    ticks.offer(hub.ask(table_ledger.kitty_payments, old, movers))

    def submit(request: Request) -> Done | None:
        if not any(ticks.amounts):
            return None
        return request.do(kitty.settle_with_kitty, old.id, movers, ticks.paid)

    form.start(submit)


def merge(hub: Hub, state: Floor, closing: Sitting, keeping: Sitting) -> None:
    if not hub.allows(sittings.merge_tables):
        return
    old, new = state.room.name(closing), state.room.name(keeping)
    intro = tr(
        "{table} settles and closes. Its players keep their progress to the minimum.", table=old
    )
    form = Form(hub, tr("Merge {old} into {new}", old=old, new=new), tr("Merge"), intro)
    warn_of_half_typed(form, closing)
    results = ResultFields(form)
    ticks = PaymentTicks(form, closing, closes=True)
    ticks.offer_kitty_payments(closing.people)

    def submit(request: Request) -> Done | None:
        if not may_lose_half_typed(form, closing):
            return None
        return request.do(
            sittings.merge_tables, closing.id, keeping.id, results.results, paid=ticks.paid
        )

    form.start(submit, lambda done: _read_out(hub, done, closing).start(lambda _: None))


def _read_out(hub: Hub, done: Done, old: Sitting) -> Form:
    """Who moves and what each owes stays up until the attendant has told the table."""
    form = Form(hub, tr("Tell the table"), tr("Done"))
    form.add("", label("\n".join(sentences_in(words(done.summary))), wrap=True))
    form.cancel.hide()

    def print_slips() -> None:
        """After the form is sent, so that the slips show what was ticked."""
        form.submit()
        if not form.isVisible():
            hub.report("player-slip", sitting=old.id)

    form.buttons.addWidget(button(tr("Print slips"), print_slips))
    return form


def reserve(hub: Hub, table: Table) -> None:
    if not hub.allows(sittings.reserve_table):
        return
    intro = tr("A reserved table is not used for a split.")
    form = Form(hub, tr("Reserve {table}", table=table.name), tr("Reserve"), intro)
    whom = form.add(tr("For"), text_field(tr("Reserved for"), table.reserved_for))
    form.start(lambda request: request.do(sittings.reserve_table, table.id, whom.text()))
