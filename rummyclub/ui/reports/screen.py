"""The Reports screen: pick one, say what it covers, and see it."""

from typing import Any

from rummyclub.desk.core import lookups
from rummyclub.desk.core.people import Person
from rummyclub.desk.reports.catalogue import REPORTS
from rummyclub.desk.reports.reading.games_played import sittings_between
from rummyclub.desk.reports.scope import Order
from rummyclub.document import load_layout
from rummyclub.text.messages import words
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.reports.period import Period
from rummyclub.ui.reports.preview import Preview
from rummyclub.ui.screen import Screen
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, literal, panel, row
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.widgets.picker import PersonPicker
from rummyclub.ui.words import moment_text, tr

_MOST_TABLES_LISTED = 200


class ReportsScreen(Screen):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._person: Person | None = None
        self._made_for = hub.desk.caller
        titles = Column[str](tr("Report"), lambda name: words(load_layout(name).title))
        self._list = Listing(tr("Reports"), [titles])
        self._list.horizontalHeader().hide()
        self._list.fill(list(REPORTS))
        self._about, self._period = label(role=Look.MUTED, wrap=True), Period(hub)
        self._table = Choice[int](tr("Table"))
        self._member = button("", self._choose_member)
        self._member.setAccessibleName(tr("Member"))
        self._everyone = button(tr("Everyone"), lambda: self._set_member(None))
        self._for_table = panel(row(label(tr("Table")), self._table))
        self._for_member = panel(row(label(tr("Member")), self._member, self._everyone))
        again = button(tr("Show again"), self._show)
        self.preview = Preview(hub)
        choices = row(self._period, STRETCH), row(self._for_table, self._for_member, STRETCH)
        about = row(self._about, again, grow=self._about)
        right = column(about, *choices, self.preview, grow=self.preview)
        self.setLayout(row(self._list, right, spacing=14, grow=right))
        self._list.chosen.connect(self._picked)
        self._period.changed.connect(self._show)
        self._table.currentIndexChanged.connect(self._show)

    def refresh(self) -> None:
        """A report is made only when asked for, not again at each deal that is saved."""
        self._list.setFixedWidth(17 * theme.font().pixelSize())
        if self._made_for != self.hub.desk.caller:  # It may hold what only the committee reads.
            self._show()

    def arrive(self, **where: Any) -> None:
        self._picked()
        self._list.setFocus()

    def _picked(self) -> None:
        if name := self._list.current:
            report = REPORTS[name]
            self._about.setText(words(load_layout(name).description))
            self._period.setVisible(report.period is not None)
            self._for_table.setVisible(report.table)
            self._for_member.setVisible(report.member)
            if report.period:
                self._period.choose(report.period)
            self._show()

    def _show(self) -> None:
        if not (name := self._list.current):
            return
        report, person = REPORTS[name], self._person
        self._made_for = self.hub.desk.caller
        self._period.follow_open_day()
        self._member.setText(literal(person.name) if person else tr("Everyone; choose one…"))
        self._everyone.setVisible(person is not None)
        if report.table:
            self._offer_tables(dated=report.period is not None)
        first, last = (self._period.first, self._period.last) if report.period else (None, None)
        sitting = self._table.value if report.table else 0
        member = person.id if person and report.member else 0
        self.preview.show_report(
            Order(name, first=first, last=last, sitting=sitting, person=member)
        )

    def _offer_tables(self, *, dated: bool) -> None:
        if dated:
            opened = self.hub.ask(sittings_between, self._period.first, self._period.last)
            tables = [
                (f"{one.table}, {moment_text(one.opened_at, self.hub.zone)}", one.id)
                for one in opened
            ]
        else:
            room = self.hub.ask(lookups.room)
            tables = [(room.name(sitting), sitting.id) for sitting in room.sittings]
        anywhere = tr("Every table") if dated else tr("Any table")
        self._table.offer([(anywhere, 0), *tables[-_MOST_TABLES_LISTED:]])

    def _choose_member(self) -> None:
        form = Form(self.hub, tr("Choose a member"), tr("Choose"))
        picker = form.add("", PersonPicker(self.hub, tr("Find a member")))
        picker.picked.connect(form.submit)
        form.start(lambda _: self._set_member(picker.person))

    def _set_member(self, person: Person | None) -> None:
        self._person = person
        self._show()
