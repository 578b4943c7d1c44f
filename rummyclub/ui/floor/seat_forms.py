"""The forms behind a seat's menu."""

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.floor import players
from rummyclub.desk.floor.captions import debt_with_kitty
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.floor.overview import Floor, floor
from rummyclub.desk.floor.players import Departure
from rummyclub.desk.play.final_results import ResultsNeeded
from rummyclub.errors import RummyClubError
from rummyclub.seating.room import Sitting
from rummyclub.seating.typed_times import next_time
from rummyclub.ui.floor.admitting import votes_field
from rummyclub.ui.floor.other_table import OtherTable
from rummyclub.ui.hub import Hub
from rummyclub.ui.payments import PaymentTicks, warn_of_half_typed
from rummyclub.ui.widgets.fields import code_field, needed, text_field, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.picker import PersonPicker
from rummyclub.ui.widgets.results import ResultFields
from rummyclub.ui.words import tr, tr_sense


def _results(form: Form, sitting: Sitting, person: int) -> ResultFields:
    fields = ResultFields(form)
    if sitting.terms.own_score:
        fields.ask([person])
    return fields


def _settlement(form: Form, sitting: Sitting, person: int) -> PaymentTicks:
    warn_of_half_typed(form, sitting)
    ticks = PaymentTicks(form, sitting)
    ticks.offer_kitty_payments([person])
    return ticks


def _foresee(form: Form, objection: RummyClubError | None, otherwise: str) -> None:
    if not isinstance(objection, ResultsNeeded):
        form.warn(objection, otherwise)


def leave(hub: Hub, state: Floor, person: int) -> None:
    if not hub.allows(players.leave):
        return
    sitting = state.room.seated(person)
    debt = hub.ask(debt_with_kitty, sitting, person)
    form = Form(hub, tr("{name} leaves", name=state.names[person]), tr("Leave the table"), debt)
    results = _results(form, sitting, person)
    ticks = _settlement(form, sitting, person)
    emergency = form.add("", tick(tr("It is an emergency")))
    stays = form.add("", tick(tr("Stays in the room")))
    slip = form.add("", tick(tr("Print the player's slip")))

    def foresee() -> None:
        how = Departure(emergency=emergency.isChecked())
        _foresee(form, hub.objection(players.leave, person, how), tr("Free to leave."))

    def submit(request: Request) -> Done:
        how = Departure(
            emergency=emergency.isChecked(),
            paid=ticks.paid,
            checks_out=not stays.isChecked(),
        )
        return request.do(players.leave, person, how, results.results)

    def print_slip(_: Done) -> None:
        if slip.isChecked():
            hub.report("player-slip", sitting=sitting.id, person=person)

    emergency.toggled.connect(foresee)
    form.start(submit, print_slip)
    foresee()


def remove(hub: Hub, state: Floor, person: int) -> None:
    if not hub.allows(players.leave):
        return
    sitting, name = state.room.seated(person), state.names[person]
    intro = tr("A majority may ask a player to leave. A written complaint must follow (G27).")
    form = Form(hub, tr("The table asks {name} to leave", name=name), tr("Remove"), intro)
    words = tr("Others who agree (of {players})", players=len(sitting.seats) - 1)
    votes = votes_field(form, sitting, words)
    complaint = form.add(tr("Complaint"), needed(text_field(tr("Complaint"))))
    results = _results(form, sitting, person)
    ticks = _settlement(form, sitting, person)

    def submit(request: Request) -> Done:
        how = Departure(
            removed_by=votes.value, complaint=complaint.text(), paid=ticks.paid, checks_out=False
        )
        return request.do(players.leave, person, how, results.results)

    form.start(submit)


def change_table(hub: Hub, state: Floor, person: int, target: int = 0) -> None:
    if not hub.allows(players.change_table):
        return
    sitting = state.room.seated(person)
    title = tr("{name} changes table", name=state.names[person])
    form = Form(hub, title, tr("Move"), hub.ask(debt_with_kitty, sitting, person))
    to = OtherTable(form, state.room, person, target)
    results = _results(form, sitting, person)
    ticks = _settlement(form, sitting, person)

    def submit(request: Request) -> Done:
        return request.do(
            players.change_table, person, to.sitting, to.votes, results.results, paid=ticks.paid
        )

    form.start(submit)
    to.foresee(lambda objection: _foresee(form, objection, tr("May change tables.")))


def announce(hub: Hub, state: Floor, person: int) -> None:
    if not hub.allows(players.announce_leave):
        return
    title = tr("{name} will leave early", name=state.names[person])
    intro = tr("Announced at the start, and agreed by a majority of the table (G29).")
    form = Form(hub, title, tr("Record it"), intro)
    at = form.add(tr("Leaves at"), code_field(tr("Leaves at"), hint="21:30"))
    votes = votes_field(form, state.room.seated(person))

    def submit(request: Request) -> Done:
        leaves_at = next_time(at.text(), hub.ask(floor).now, hub.zone)
        return request.do(players.announce_leave, person, leaves_at, votes.value)

    form.start(submit)


def substitute(hub: Hub, state: Floor, person: int) -> None:
    if not hub.allows(players.substitute):
        return
    title = tr("A substitute for {name}", name=state.names[person])
    intro = tr("Only in an emergency, for one deal. The result is the absent player's (G25).")
    form = Form(
        hub, title, tr_sense("to do it", "Substitute"), intro, reason=tr("What is the emergency?")
    )
    picker = form.add(tr("Who"), PersonPicker(hub, tr("Substitute")))
    picker.picked.connect(lambda: form.reason.setFocus())
    form.start(lambda request: request.do(players.substitute, person, Arrival(picker.person.id)))
