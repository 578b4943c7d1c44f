"""Moving a player: a wrong seat is simply put right, and anything else is a table change."""

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.floor import players, wrong_seats
from rummyclub.desk.floor.overview import Floor
from rummyclub.ui.draft_file import half_typed
from rummyclub.ui.floor import seat_forms
from rummyclub.ui.floor.other_table import OtherTable
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


def move(hub: Hub, state: Floor, person: int, target: int = 0) -> None:
    if not hub.ask(wrong_seats.has_not_begun, state.room.seated(person), person):
        seat_forms.change_table(hub, state, person, target)
    elif hub.allows(players.change_table):
        _open_wrong_seat(hub, state, person, target)


def _open_wrong_seat(hub: Hub, state: Floor, person: int, target: int) -> None:
    room, sitting = state.room, state.room.seated(person)
    title = tr("{name} is at the wrong table", name=state.names[person])
    intro = tr(
        "They have no deal or money at {table}, so this is not a table change. "
        "If they are playing the deal in hand, save it first.",
        table=room.name(sitting),
    )
    form = Form(hub, title, tr("Move"), intro)
    to = OtherTable(form, room, person, target)

    def submit(request: Request) -> Done:
        unneeded = not half_typed(hub, sitting)
        return request.do(players.change_table, person, to.sitting, to.votes, drop_column=unneeded)

    form.start(submit)
    to.foresee(lambda objection: form.warn(objection, tr("No reason is needed.")))
