"""The forms behind a table's menu."""

from PySide6.QtWidgets import QCheckBox

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.floor import sittings
from rummyclub.desk.floor.overview import Floor
from rummyclub.seating import splits
from rummyclub.seating.room import Sitting, Table
from rummyclub.text.messages import words
from rummyclub.ui.floor.cut_fields import CutFields
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import label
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
        "for the app to draw. Those who move settle with the kitty now."
    )
    form = Form(hub, tr("Split {table}", table=room.name(sitting)), tr("Split the table"), intro)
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

    form.start(submit, lambda done: _read_out(hub, done, sitting))


def merge(hub: Hub, state: Floor, closing: Sitting, keeping: Sitting) -> None:
    if not hub.allows(sittings.merge_tables):
        return
    old, new = state.room.name(closing), state.room.name(keeping)
    intro = tr(
        "{table} settles and closes. Its players keep their progress to the minimum.", table=old
    )
    form = Form(hub, tr("Merge {old} into {new}", old=old, new=new), tr("Merge"), intro)
    results = ResultFields(form)
    form.start(
        lambda request: request.do(sittings.merge_tables, closing.id, keeping.id, results.results),
        lambda done: _read_out(hub, done, closing),
    )


def _read_out(hub: Hub, done: Done, old: Sitting) -> None:
    """Who moves and what each pays stays up until the attendant has told the table."""
    form = Form(hub, tr("Tell the table"), tr("Done"))
    form.add("", label(words(done.summary).replace(". ", ".\n"), wrap=True))
    form.cancel.setText(tr("Print slips"))
    form.cancel.clicked.connect(lambda: hub.report("player-slip", sitting=old.id))
    form.start(lambda _: None)


def reserve(hub: Hub, table: Table) -> None:
    if not hub.allows(sittings.reserve_table):
        return
    intro = tr("A reserved table is not used for a split.")
    form = Form(hub, tr("Reserve {table}", table=table.name), tr("Reserve"), intro)
    whom = form.add(tr("For"), text_field(tr("Reserved for"), table.reserved_for))
    form.start(lambda request: request.do(sittings.reserve_table, table.id, whom.text()))
