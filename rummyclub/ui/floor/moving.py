"""Moving a player: a wrong seat is simply put right, and anything else is a table change."""

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.floor import players, wrong_seats
from rummyclub.desk.floor.overview import Floor
from rummyclub.ui.draft_file import half_typed
from rummyclub.ui.floor import seat_forms
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.fields import Choice, Whole
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import game_text, tr, tr_sense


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
    others = [
        (f"{room.name(other)}: {game_text(other.terms.title, other.terms.stake)}", other.id)
        for other in room.sittings
        if other is not sitting
    ]
    caption = tr_sense("which table", "To")
    to = form.add(caption, Choice(caption, others))
    to.choose(target)
    words = tr("Players there who agree (G4)")
    votes = form.add(words, Whole(words))

    def submit(request: Request) -> Done:
        voted = votes.value if room.sitting(to.value).last_round else None
        unneeded = not half_typed(hub, sitting)
        return request.do(players.change_table, person, to.value, voted, drop_column=unneeded)

    def foresee() -> None:
        form.fields.setRowVisible(votes, room.sitting(to.value).last_round)
        form.warn(hub.objection(players.change_table, person, to.value), tr("No reason is needed."))

    to.currentIndexChanged.connect(foresee)
    form.start(submit)
    foresee()
