"""One person's record: their details, what can be done for them, and their history in tabs."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from PySide6.QtWidgets import QSizePolicy, QTabWidget, QWidget

from rummyclub.desk.billing import member_dues, waivers
from rummyclub.desk.billing.methods import METHODS
from rummyclub.desk.billing.waivers import Charge
from rummyclub.desk.core import lookups
from rummyclub.desk.core.people import Person
from rummyclub.desk.core.use_cases import Query
from rummyclub.desk.members import member_history
from rummyclub.desk.members.member_history import AccountLine, Summary, Visit
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import clock_time
from rummyclub.text.messages import joined, words
from rummyclub.ui.cases.forms import open_complaint, open_fine
from rummyclub.ui.cases.lists import case_list, fine_list
from rummyclub.ui.charging import open_charge, open_charge_waiver
from rummyclub.ui.hub import Hub
from rummyclub.ui.members.forms import open_member_form, open_merge
from rummyclub.ui.settle import accounts
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import (
    button,
    column,
    keep_room_for_bar,
    label,
    panel,
    show_message,
)
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.widgets.listing import Column, Listing, moment_column
from rummyclub.ui.widgets.money import entry_text, money_column
from rummyclub.ui.widgets.worklist import Worklist
from rummyclub.ui.words import day_text, tr, tr_sense

_Item = TypeVar("_Item")


class RecordPanel(QWidget):
    _person: Person

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub = hub
        self._name, self._details = (
            label(role=Look.TITLE, wrap=True),
            label(role=Look.MUTED, wrap=True),
        )
        self._status = label(wrap=True)
        buttons = self._buttons()
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(tr("History"))
        self._pages: list[tuple[Listing[Any], Query[[int], Sequence[Any]]]] = []
        self._add_tabs()
        self._add_charges_tab()
        self.tabs.currentChanged.connect(self._fill_tab)
        parts = (self._name, self._details, self._status, buttons, self.tabs)
        self.setLayout(column(*parts, spacing=6, grow=self.tabs))

    def _buttons(self) -> Flow:
        hub = self._hub

        def for_them(text: str, act: Callable[[Hub, int], object]) -> QWidget:
            return button(text, lambda: act(hub, self._person.id))

        pay = for_them(tr("Take payment…"), accounts.open_payment)
        self.setFocusProxy(pay)
        self._refund = for_them(tr("Refund…"), accounts.open_refund)
        self._write_off = for_them(tr("Write off…"), accounts.open_write_off)
        self._charge = for_them(tr("Charge…"), open_charge)
        self._card = for_them(tr("Card"), _print_card)
        return Flow(
            pay,
            self._refund,
            self._write_off,
            for_them(tr("Statement"), _print_statement),
            for_them(tr("Results"), _print_results),
            self._card,
            button(tr("Edit…"), lambda: open_member_form(hub, self._person)),
            self._charge,
            for_them(tr("Fine…"), open_fine),
            for_them(tr("Complaint…"), open_complaint),
            button(tr("Merge…"), lambda: open_merge(hub, self._person)),
        )

    def _add_tabs(self) -> None:
        hub = self._hub
        account = Listing(
            tr("Account"), _account_columns(hub), tr("No fees, fines or payments yet.")
        )
        self._add_tab(account, member_history.account)
        receipts = accounts.receipt_list(
            hub,
            moment_column(tr("When"), lambda one: one.at, lambda: hub.zone),
            tr("No receipts yet."),
        )
        self._add_tab(receipts.listing, member_history.receipts, receipts)
        debts = accounts.debt_list(hub)
        self._add_tab(debts.listing, member_dues.table_debts, debts)
        host: Column[Visit] = Column(tr("Guest of"), lambda visit: visit.host)
        visits = Listing(
            tr("Visits"), _visit_columns(hub, host), tr("No visits. Admit them on the Floor.")
        )
        self._add_tab(visits, member_history.visits)
        guest: Column[Visit] = Column(tr("Guest"), lambda visit: visit.name)
        guests = Listing(tr("Guests"), _visit_columns(hub, guest), tr("No guests brought yet."))
        self._add_tab(guests, member_history.guests)
        fines = fine_list(hub, tr("No fines."), named=False)
        self._add_tab(fines.listing, member_history.fines, fines)
        cases, story = case_list(hub, tr("No cases to show. Only the committee sees them."))
        # Its preferred height would make the whole screen scroll.
        story.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._add_tab(cases.listing, member_history.cases, panel(column(cases, story, grow=story)))

    def _add_charges_tab(self) -> None:
        hub = self._hub
        columns: list[Column[Charge]] = [
            moment_column(tr("When"), lambda one: one.at, lambda: hub.zone),
            Column(tr_sense("purpose", "For"), lambda one: one.what),
            money_column(tr("Amount"), lambda one: one.paise),
            Column(tr("Waived because"), lambda one: one.waived),
        ]
        made = Worklist(tr("Fees"), columns, tr("No fees or other charges."))
        made.offer(
            tr("Waive…"),
            lambda one: open_charge_waiver(hub, self._person.id, one),
            lambda one: not one.waived,
        )
        self._add_tab(made.listing, waivers.charges_of, made)

    def _add_tab(
        self,
        listing: Listing[_Item],
        query: Query[[int], Sequence[_Item]],
        page: QWidget | None = None,
    ) -> None:
        keep_room_for_bar(listing)  # Or the columns would jump from one person to the next.
        self._pages.append((listing, query))
        self.tabs.addTab(page or listing, listing.accessibleName())

    def show_person(self, person_id: int) -> None:
        summary = self._hub.ask(member_history.summary, person_id)
        self._person = summary.person
        self._name.setText(summary.person.name)
        self._details.setText(_details(summary.person))
        show_message(self._status, _status_text(summary), _status_look(summary))
        items = self._hub.ask(lookups.settings).charge_items
        self._charge.setVisible(any(item.offered for item in items))
        self._refund.setEnabled(summary.balance > 0)
        self._write_off.setEnabled(summary.balance < 0)
        self._card.setEnabled(summary.person.active and not summary.person.guest)
        self._fill_tab()

    def _fill_tab(self) -> None:
        listing, query = self._pages[self.tabs.currentIndex()]
        # A row's first value is its number or its time, which a change to the row leaves alone.
        listing.fill(self._hub.ask(query, self._person.id), lambda item: item[0])


def _print_statement(hub: Hub, person: int) -> None:
    hub.report("member-statements", person=person)


def _print_results(hub: Hub, person: int) -> None:
    hub.report("member-results", person=person)


def _print_card(hub: Hub, person: int) -> None:
    hub.report("member-cards", person=person)


def _details(person: Person) -> str:
    parts = (
        tr("Guest") if person.guest else tr("Member {number}", number=person.member_no),
        person.category,
        tr("Joined {day}", day=day_text(person.joined)) if person.joined else "",
        person.mobile,
        person.email,
    )
    return "  ·  ".join(filter(None, parts))


def _status_look(summary: Summary) -> Look:
    if summary.suspended_until or not summary.person.active:
        return Look.BAD
    return Look.WARN if summary.balance < 0 else Look.GOOD


def _status_text(summary: Summary) -> str:
    until = summary.suspended_until
    parts = (
        "" if summary.person.active else tr("Inactive."),
        tr("Suspended until {day}.", day=day_text(until)) if until else "",
        accounts.balance_text(summary.balance),
        summary.table and tr("Now at {table}.", table=summary.table),
    )
    return " ".join(filter(None, parts))


def _account_columns(hub: Hub) -> list[Column[AccountLine]]:
    def amount(paise: int) -> str:
        return rupees(paise) if paise > 0 else ""

    def what(line: AccountLine) -> str:
        entry = entry_text(line.kind, line.note, line.clause)
        if line.method:
            entry = words(joined((entry, METHODS[line.method]), ", "))
        return tr("{charge} (taken back)", charge=entry) if line.taken_back else entry

    return [
        moment_column(tr("When"), lambda line: line.at, lambda: hub.zone),
        Column(tr("What"), what),
        Column(tr("Charged"), lambda line: amount(-line.paise), 8, right=True),
        Column(tr("Credited"), lambda line: amount(line.paise), 8, right=True),
        money_column(tr("Due"), lambda line: -line.balance),
    ]


def _visit_columns(hub: Hub, other: Column[Visit]) -> list[Column[Visit]]:
    return [
        moment_column(tr("Came"), lambda visit: visit.came_at, lambda: hub.zone),
        Column(
            tr("Left"),
            lambda visit: clock_time(visit.left_at, hub.zone) if visit.left_at else "",
            6,
        ),
        other,
        money_column(tr("Fee"), lambda visit: visit.fee),
    ]
