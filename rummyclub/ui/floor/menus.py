"""The menus of a person, a table and a notice. Other screens' forms load when first used."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

from rummyclub.desk.core import people
from rummyclub.desk.discipline import fines
from rummyclub.desk.floor import door, offers, players, sittings
from rummyclub.desk.floor.calls import answer_calls
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.floor.offers import Option, PersonAct, TableAct
from rummyclub.desk.floor.overview import Floor
from rummyclub.desk.mending import unlikely
from rummyclub.desk.mending.terms import Since
from rummyclub.desk.mending.visits import paid_at_the_door
from rummyclub.desk.play import deals
from rummyclub.seating.attention import Notice, NoticeKind
from rummyclub.seating.room import Sitting, Table, Waiting, Want
from rummyclub.ui.charging import open_charge
from rummyclub.ui.floor import moving, seat_forms, table_forms
from rummyclub.ui.floor.admitting import AdmitForm, open_queue_form
from rummyclub.ui.floor.guest_fields import open_guest_correction
from rummyclub.ui.floor.opening import OpeningForm
from rummyclub.ui.floor.person_menu import AWAY_KEY, FINE_KEYS, LEAVE_KEY, MOVE_KEY, PersonMenu
from rummyclub.ui.hub import Hub, ScreenName
from rummyclub.ui.mending import forms as mending
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.menu import Menu
from rummyclub.ui.words import tr

_SEATED_KEYS = {
    PersonAct.LEAVE: LEAVE_KEY,
    PersonAct.STEP_AWAY: AWAY_KEY,
    PersonAct.COME_BACK: AWAY_KEY,
    PersonAct.CHANGE_TABLE: MOVE_KEY,
}
_UNSEATED_KEYS = {PersonAct.FIND_SEAT: MOVE_KEY, PersonAct.CHECK_OUT: LEAVE_KEY}


class Menus:
    """Made afresh for each use, from the floor as it then stands."""

    def __init__(self, hub: Hub, state: Floor, begin_search: Callable[[str], object]) -> None:
        self.hub, self.state, self._begin_search = hub, state, begin_search

    def person(self, person: int) -> PersonMenu:
        """The common acts come first, each with its key, and those that come and go are last."""
        who, room = self.hub.ask(people.described, person), self.state.room
        menu = PersonMenu(self.hub.window, who)
        menu.typed.connect(self._begin_search)
        options = list(offers.person_options(room, person))
        keys = _SEATED_KEYS if room.sitting_of(person) else _UNSEATED_KEYS
        for option in options:
            if option.act in keys:
                act = partial(self._act_on_person, option.act, person)
                menu.keyed_item(option.label, act, keys[option.act], option.objection)
        fine_labels = offers.fine_labels(self.hub.ask(fines.phone_fine).paise)
        for key, (clause, label) in zip(FINE_KEYS, fine_labels.items(), strict=True):
            menu.keyed_item(label, partial(self._fine, person, clause), key)
        menu.addSeparator()
        for option in offers.slip_options():
            menu.item(option.label, partial(self._act_on_person, option.act, person))
        menu.addSeparator()
        for option in options:
            if option.act not in keys:
                act = partial(self._act_on_person, option.act, person)
                menu.item(option.label, act, option.objection)
        if any(item.offered for item in self.state.settings.charge_items):
            menu.item(tr("Charge for an item…"), partial(open_charge, self.hub, person))
        menu.item(tr("Complaint or cheating…"), partial(self._complain, person))
        menu.item(tr("Account and visits"), partial(self.hub.go, ScreenName.MEMBERS, person=person))
        if sitting := room.sitting_of(person):
            menu.addSeparator()
            self.table(sitting, menu.submenu(room.name(sitting)))
        menu.addSeparator()
        for option in offers.waiting_options(room, person):
            menu.item(option.label, partial(self._act_on_person, option.act, person))
        if who.guest:
            menu.item(tr("Wrong name or host…"), partial(open_guest_correction, self.hub, person))
        if paid := self.hub.ask(paid_at_the_door, person):
            unpaid = partial(mending.open_unpaid_fee, self.hub, self.state.names[person], paid)
            menu.item(tr("Fee was not paid…"), unpaid)
        return menu

    def _act_on_person(self, act: PersonAct, person: int) -> None:
        hub, state = self.hub, self.state
        match act:
            case PersonAct.LEAVE:
                seat_forms.leave(hub, state, person)
            case PersonAct.STEP_AWAY | PersonAct.COME_BACK:
                hub.do(players.set_away, person, away=act is PersonAct.STEP_AWAY)
            case PersonAct.CHANGE_TABLE:
                moving.move(hub, state, person)
            case PersonAct.ANNOUNCE_LEAVING:
                seat_forms.announce(hub, state, person)
            case PersonAct.SUBSTITUTE:
                seat_forms.substitute(hub, state, person)
            case PersonAct.REMOVE_BY_VOTE:
                seat_forms.remove(hub, state, person)
            case PersonAct.FIND_SEAT:
                self.admit(person)
            case PersonAct.CHANGE_GAMES:
                self._change_games(self._place_in_queue(person))
            case PersonAct.STOP_WAITING:
                hub.do(players.leave_queue, self._place_in_queue(person).people)
            case PersonAct.CHECK_OUT:
                hub.do(door.check_out, person)
            case PersonAct.EXCHANGE:
                mending.open_exchange(hub, person)
            case PersonAct.CANCEL_ADMISSION:
                mending.open_cancel_admission(hub, person)
            case _:
                assert_never(act)

    def _place_in_queue(self, person: int) -> Waiting:
        return next(waiting for waiting in self.state.room.queue if person in waiting.people)

    def _change_games(self, waiting: Waiting) -> None:
        party = [Arrival(person) for person in waiting.people]
        open_queue_form(self.hub, self.state, party, waiting.wants)

    def table(self, sitting: Sitting, menu: Menu | None = None) -> Menu:
        menu = menu or Menu(self.hub.window)
        for option in offers.table_options(self.state.room, sitting):
            if option.act is TableAct.CLOSE:
                menu.addSeparator()
            menu.item(option.label, partial(self._act_on_table, option, sitting), option.objection)
        menu.addSeparator()
        for option in offers.occasional_table_options(self.state.room, sitting):
            menu.item(option.label, partial(self._act_on_table, option, sitting))
        if self.hub.phones_on:
            menu.item(
                tr("Code for phones"), partial(self.hub.go, ScreenName.PHONES, sitting=sitting.id)
            )
        return menu

    def _act_on_table(self, option: Option[TableAct], sitting: Sitting) -> None:
        hub, state = self.hub, self.state
        match act := option.act:
            case TableAct.SCORE:
                hub.go(ScreenName.SCORE, sitting=sitting.id)
            case TableAct.PAYMENTS:
                hub.go(ScreenName.SETTLE, sitting=sitting.id)
            case TableAct.REDEAL:
                hub.do(deals.count_deal, sitting.id, redeal=True)
            case TableAct.CUT_FOR_SEATS:
                table_forms.redraw(hub, state, sitting)
            case TableAct.CALL_LAST_ROUND | TableAct.CANCEL_LAST_ROUND:
                hub.do(sittings.set_last_round, sitting.id, last=act is TableAct.CALL_LAST_ROUND)
            case TableAct.PAUSE | TableAct.RESUME:
                hub.do(sittings.set_paused, sitting.id, paused=act is TableAct.PAUSE)
            case TableAct.SPLIT:
                table_forms.split(hub, state, sitting)
            case TableAct.MERGE:
                keeping = state.room.sitting(option.into)
                table_forms.merge(hub, state, closing=sitting, keeping=keeping)
            case TableAct.NEW_TERMS:
                mending.open_terms(hub, sitting.id, Since.NEXT_DEAL)
            case TableAct.AMEND_TERMS:
                mending.open_terms(hub, sitting.id)
            case TableAct.RENUMBER:
                mending.open_table_number(hub, sitting.id)
            case TableAct.CLOSE:
                self._close(sitting.id)
            case _:
                assert_never(act)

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
            none_free = tr("No table is free. Close one, or add tables in the settings.")
            self.hub.say(none_free, Look.WARN)
        elif self.hub.allows(sittings.open_table):
            OpeningForm(self.hub, self.state, table=table, people=party, want=want)

    def admit(self, person: int, at: Sitting | None = None) -> None:
        if self.hub.allows(players.seat):
            AdmitForm(self.hub, self.state, self.hub.ask(people.person, person), at)

    def admit_new_member(self, person: int) -> None:
        """Whoever may add a member but not seat one is not refused for it."""
        if self.hub.may(players.seat):
            self.admit(person)

    def score(self, sitting: Sitting) -> None:
        if sitting.terms.own_score:
            self.hub.do(deals.count_deal, sitting.id)
        else:
            self.hub.go(ScreenName.SCORE, sitting=sitting.id)

    def admit_guest(self, name: str) -> None:
        if self.hub.allows(players.seat):
            AdmitForm(self.hub, self.state, people.Person(name, guest=True))

    def dropped(self, person: int, on: Sitting) -> None:
        if not self.state.room.sitting_of(person):
            self.admit(person, on)
        elif person not in on.people:
            moving.move(self.hub, self.state, person, on.id)

    def attend_to(self, notice: Notice) -> None:
        hub, state, room = self.hub, self.state, self.state.room
        match notice.kind:
            case NoticeKind.SPLIT:
                table_forms.split(hub, state, room.sitting(notice.sitting))
            case NoticeKind.CALL:
                hub.do(answer_calls, notice.sitting)
            case NoticeKind.ENTRY:
                hub.go(ScreenName.SCORE, sitting=notice.sitting)
            case NoticeKind.NO_TABLE:
                hub.go(ScreenName.SETTLE)
            case NoticeKind.HANDOVER:
                self._hand_over(notice.sitting)
            case NoticeKind.CLOSE:
                self._close(notice.sitting)
            case NoticeKind.SUSPENDED if not notice.sitting:
                hub.do(players.leave_queue, notice.people)
            case NoticeKind.LEAVE | NoticeKind.SUSPENDED:
                seat_forms.leave(hub, state, notice.people[0])
            case NoticeKind.WAIT:
                self.admit(notice.people[0])
            case NoticeKind.OPEN:
                self.open_table(party=notice.people, want=notice.want)
            case NoticeKind.MERGE:
                closing, keeping = room.sitting(notice.sitting), room.sitting(notice.other)
                table_forms.merge(hub, state, closing=closing, keeping=keeping)
            case _:
                assert_never(notice.kind)

    def _fine(self, person: int, clause: str) -> None:
        """At once, unless it may be a slip. Sending the form then makes it ask."""
        from rummyclub.ui.cases.forms import open_fine

        if self.hub.ask(unlikely.fine, person, clause) is None:
            self.hub.do(fines.fine, person, clause)
        else:
            open_fine(self.hub, person, clause).submit()

    def _complain(self, person: int) -> None:
        from rummyclub.ui.cases import open_complaint

        open_complaint(self.hub, person)

    def _close(self, sitting_id: int) -> None:
        from rummyclub.ui.settle import open_close_table

        open_close_table(self.hub, sitting_id)

    def _hand_over(self, sitting_id: int) -> None:
        from rummyclub.ui.settle import open_handover

        open_handover(self.hub, sitting_id)
