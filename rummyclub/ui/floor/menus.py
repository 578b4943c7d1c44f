"""What can be done to a person, a table or a notice. Other screens' forms load when first used."""

from collections.abc import Callable, Sequence
from functools import partial

from rummyclub.desk.core import people
from rummyclub.desk.discipline import fines
from rummyclub.desk.floor import door, players, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.floor.overview import Floor
from rummyclub.desk.play import deals
from rummyclub.errors import Refusal
from rummyclub.seating import splits
from rummyclub.seating.attention import Notice
from rummyclub.seating.room import Sitting, Table, Want
from rummyclub.text.amounts import rupees
from rummyclub.ui.floor import seat_forms, table_forms
from rummyclub.ui.floor.admitting import NEW_GUEST, AdmitForm, open_queue_form
from rummyclub.ui.floor.opening import OpeningForm
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.menu import Menu
from rummyclub.ui.words import tr


class Menus:
    """Made afresh for each use, from the floor as it then stands."""

    def __init__(self, hub: Hub, state: Floor) -> None:
        self.hub, self.state = hub, state

    def person(self, person: int) -> Menu:
        menu, sitting = Menu(self.hub.window), self.state.room.sitting_of(person)
        if sitting:
            self._seated(menu, sitting, person)
        else:
            self._standing(menu, person)
        menu.addSeparator()
        fine = rupees(self.state.settings.phone_fine)
        for clause, offence in fines.OFFENCES.items():
            words = tr("Fine {}: {} ({})").format(fine, tr(offence).lower(), clause)
            menu.item(words, partial(self.hub.do, fines.fine, person, clause))
        menu.item(tr("Complaint or cheating…"), partial(self._complain, person))
        menu.item(tr("Account and visits"), partial(self.hub.go, "members", person=person))
        if sitting:
            menu.addSeparator()
            self.table(sitting, menu.submenu(self.state.room.name(sitting)))
        return menu

    def _seated(self, menu: Menu, sitting: Sitting, person: int) -> None:
        hub, state, away = self.hub, self.state, sitting.seat(person).away
        menu.item(tr("Leave the table…"), partial(seat_forms.leave, hub, state, person))
        stepping = partial(hub.do, players.set_away, person, away=not away)
        menu.item(tr("Back at the table") if away else tr("Away for a while"), stepping)
        if len(state.room.sittings) > 1:
            menu.item(tr("Change table…"), partial(seat_forms.change_table, hub, state, person))
        if sitting.terms.rules.splits:
            menu.item(tr("Will leave early…"), partial(seat_forms.announce, hub, state, person))
        menu.item(
            tr("Substitute for one deal…"), partial(seat_forms.substitute, hub, state, person)
        )
        menu.item(tr("Asked to leave by vote…"), partial(seat_forms.remove, hub, state, person))

    def _standing(self, menu: Menu, person: int) -> None:
        hub, state = self.hub, self.state
        menu.item(tr("Find a seat…"), partial(self.admit, person))
        for waiting in state.room.queue:
            if person in waiting.people:
                party = [Arrival(one) for one in waiting.people]
                names = ", ".join(state.names[one] for one in waiting.people)
                games = partial(open_queue_form, hub, state, party, names, waiting.wants)
                menu.item(tr("Change the games waited for…"), games)
                menu.item(tr("Stop waiting"), partial(hub.do, players.leave_queue, waiting.people))
        menu.item(tr("Check out"), partial(hub.do, door.check_out, person))

    def table(self, sitting: Sitting, menu: Menu | None = None) -> Menu:
        hub, state, menu = self.hub, self.state, menu or Menu(self.hub.window)
        paused, last = sitting.paused_at is not None, sitting.last_round
        menu.item(tr("Score sheet"), partial(hub.go, "score", sitting=sitting.id))
        menu.item(tr("Counters and payments"), partial(hub.go, "settle", sitting=sitting.id))
        if sitting.terms.own_score:
            menu.item(tr("Re-deal"), partial(hub.do, deals.count_deal, sitting.id, redeal=True))
        menu.item(tr("Cut for seats…"), partial(table_forms.redraw, hub, state, sitting))
        ending = partial(hub.do, sittings.set_last_round, sitting.id, last=not last)
        menu.item(tr("Not the last round after all") if last else tr("Last round"), ending)
        pausing = partial(hub.do, sittings.set_paused, sitting.id, paused=not paused)
        menu.item(tr("Resume") if paused else tr("Pause"), pausing)
        if sitting.terms.rules.splits:
            splitting = partial(table_forms.split, hub, state, sitting)
            menu.item(tr("Split…"), splitting, self._against_split(sitting))
        for pair in splits.merges(state.room):
            if sitting in pair:
                other = pair[pair[0] is sitting]
                merging = partial(table_forms.merge, hub, state, sitting, other)
                menu.item(tr("Merge into {}…").format(state.room.name(other)), merging)
        menu.addSeparator()
        menu.item(tr("Settle and close…"), partial(self._close, sitting.id))
        return menu

    def _against_split(self, sitting: Sitting) -> str:
        try:
            splits.check_split(self.state.room, sitting)
        except Refusal as refusal:
            return "" if refusal.overridable else str(refusal)
        return ""

    def free_table(self, table: Table) -> Menu:
        hub, menu = self.hub, Menu(self.hub.window)
        menu.item(tr("Open this table…"), partial(self.open_table, table.id))
        if table.reserved_for:
            menu.item(
                tr("End the reservation"), partial(hub.do, sittings.reserve_table, table.id, "")
            )
        else:
            menu.item(tr("Reserve…"), partial(table_forms.reserve, hub, table))
        return menu

    def open_table(
        self, table: int = 0, party: Sequence[int] = (), want: Want | None = None
    ) -> None:
        if not self.state.room.idle_tables:
            self.hub.say(tr("No table is free. Close one, or add tables in the settings."), "warn")
        elif self.hub.allows(sittings.open_table):
            OpeningForm(self.hub, self.state, table, party, want)

    def admit(self, person: int, at: Sitting | None = None) -> None:
        """`person` 0 is a new guest."""
        if self.hub.allows(players.seat):
            arrival = self.hub.ask(people.person, person) if person else NEW_GUEST
            AdmitForm(self.hub, self.state, arrival, at)

    def dropped(self, person: int, on: Sitting) -> None:
        if not self.state.room.sitting_of(person):
            self.admit(person, on)
        elif person not in on.people:
            seat_forms.change_table(self.hub, self.state, person, on.id)

    def remedy(self, notice: Notice) -> tuple[str, Callable[[], object]]:
        """The words on a notice's button, and what it does."""
        hub, state, at = self.hub, self.state, self.state.room.sitting
        remedies: dict[str, tuple[str, Callable[[], object]]] = {
            "split": (tr("Split…"), lambda: table_forms.split(hub, state, at(notice.sitting))),
            "no table": (tr("Settle a table"), lambda: hub.go("settle")),
            "handover": (tr("Count the kitty…"), lambda: self._hand_over(notice.sitting)),
            "close": (tr("Settle and close…"), lambda: self._close(notice.sitting)),
            "leave": (tr("Leave…"), lambda: seat_forms.leave(hub, state, notice.people[0])),
            "wait": (tr("Find a seat…"), lambda: self.admit(notice.people[0])),
            "open": (tr("Open…"), lambda: self.open_table(0, notice.people, notice.want)),
            "merge": (
                tr("Merge…"),
                lambda: table_forms.merge(hub, state, at(notice.sitting), at(notice.other)),
            ),
        }
        return remedies[notice.kind]

    def _complain(self, person: int) -> None:
        from rummyclub.ui.cases import open_complaint

        open_complaint(self.hub, person)

    def _close(self, sitting_id: int) -> None:
        from rummyclub.ui.settle import open_close_table

        open_close_table(self.hub, sitting_id)

    def _hand_over(self, sitting_id: int) -> None:
        from rummyclub.ui.settle import open_handover

        open_handover(self.hub, sitting_id)
