"""Each table's money: where every player stands, and who pays whom."""

from typing import Any, Self

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QWidget

from rummyclub.desk.core.topics import Topic
from rummyclub.desk.play import settling
from rummyclub.desk.play.kitty_prompts import difference_owed, handover_due, held_out, reopened
from rummyclub.desk.play.settling import Listed, Position, TableMoney
from rummyclub.desk.reports.periods import day_in_hand
from rummyclub.money.settlement import Payment
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import clock_time
from rummyclub.text.messages import from_file, joined, words
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub, ScreenName
from rummyclub.ui.screen import Screen
from rummyclub.ui.settle import kitty
from rummyclub.ui.settle.closing import open_close_table, open_marking
from rummyclub.ui.theme import Look, Tone
from rummyclub.ui.widgets.basics import button, column, empty_state, label, row, show_message
from rummyclub.ui.widgets.fields import Day
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.widgets.listing import Column, Listing, gain_tone
from rummyclub.ui.widgets.money import money_column
from rummyclub.ui.widgets.worklist import Worklist
from rummyclub.ui.words import tr, tr_plural

_LETTERS_ABREAST = 56


class ClubDay(Day):
    """Moves on with the open day, unless an earlier one has been chosen."""

    def __init__(self, hub: Hub, name: str) -> None:
        super().__init__(name, hub.ask(day_in_hand))
        self._hub = hub

    def follow_open_day(self) -> None:
        today = self._hub.ask(day_in_hand)
        follows = self.day == self._today
        self.set_today(today)
        if follows:
            self.set_day(today)


class TablesPage(Screen):
    topics = frozenset({Topic.ROOM, Topic.SHEETS, Topic.MONEY, Topic.PEOPLE})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.day = ClubDay(hub, tr("Day of the tables"))
        columns: list[Column[Listed]] = [
            Column(tr("Table"), lambda one: one.table),
            Column(tr("Closed at"), lambda one: _closing_time(one, hub), 6),
        ]
        self.tables = Listing(tr("Tables"), columns)
        self.table = TablePanel(hub)
        self._nothing = empty_state(
            tr("No table on this day"),
            tr("Open a table on the Floor, or choose an earlier day to see its settlements."),
            button(tr("Go to the Floor"), lambda: hub.go(ScreenName.FLOOR), Look.PRIMARY),
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(self._nothing)
        self._stack.addWidget(self.table)
        self.setLayout(
            row(column(self.day, self.tables), self._stack, spacing=12, grow=self._stack)
        )
        self.day.dateChanged.connect(self.refresh)
        self.tables.chosen.connect(self._show_table)

    def prepare(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        self.day.follow_open_day()
        self.tables.setFixedWidth(12 * theme.font().pixelSize())
        self.tables.blockSignals(True)
        self.tables.fill(self.hub.ask(settling.sittings_of, self.day.day), lambda one: one.sitting)
        self.tables.blockSignals(False)
        self._show_table()

    def arrive(self, sitting: int = 0, **where: Any) -> None:
        if sitting:
            self.day.set_day(self.hub.ask(settling.day_of, sitting))
            self.tables.choose(lambda listed: listed.sitting == sitting)
        self.tables.setFocus()

    def take_over(self, former: Self) -> None:
        with QSignalBlocker(self.tables):
            self.tables.fill(former.tables.items)
            self.tables.choose(lambda one: one == former.tables.current)

    def _show_table(self) -> None:
        if chosen := self.tables.current:
            self.table.show_money(self.hub.ask(settling.table_money, chosen.sitting))
        self._stack.setCurrentWidget(self.table if chosen else self._nothing)


class TablePanel(QWidget):
    money: TableMoney

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub = hub
        self._title, self._terms = (
            label(role=Look.HEADING, wrap=True),
            label(role=Look.MUTED, wrap=True),
        )
        self._by_stake, self._notice = label(wrap=True), label(wrap=True)
        self.players = Worklist(tr("Players"), _position_columns(), "")
        self.payments = Listing(tr("Who pays whom"), self._payment_columns())
        for names in (self.players.listing, self.payments):
            # The number that tells namesakes apart is at the end.
            names.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._while_open = self._player_buttons()
        self._both = row(self.players, self.payments, spacing=12)
        about = (self._title, self._terms, self._by_stake, self._notice)
        parts = (*about, self._table_buttons(), self._both)
        self.setLayout(column(*parts, spacing=6, grow=self._both))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With large text on a small display, the lists go one above the other."""
        size, way = theme.font().pixelSize(), QBoxLayout.Direction
        narrow = self.width() < _LETTERS_ABREAST * size
        self._both.setDirection(way.TopToBottom if narrow else way.LeftToRight)

    def _player_buttons(self) -> list[QWidget]:
        hub, offer = self._hub, self.players.offer
        offer(tr("Player's slip"), lambda one: self._print("player-slip", person=one.person))
        while_open: list[QWidget] = [
            offer(
                tr("Buy counters…"),
                lambda one: kitty.open_buy(hub, self.money, one),
                lambda one: not one.left,
            ),
            offer(tr("Return counters…"), lambda one: kitty.open_return(hub, self.money, one)),
            offer(
                tr("Settle early…"),
                lambda one: kitty.open_settle(hub, self.money, one),
                lambda one: bool(one.due),
            ),
        ]
        self._unmark = offer(
            tr("Did not settle…"),
            lambda one: kitty.open_unmark(hub, self.money, one),
            lambda one: bool(one.settled),
        )
        self._seat_again = offer(
            tr("Seat again"),
            lambda one: hub.undo_of_wanted.emit(one.left_in),
            lambda one: bool(one.left_in),
        )
        return while_open

    def _table_buttons(self) -> Flow:
        hub = self._hub
        close = button(
            tr("Settle and close…"), lambda: open_close_table(hub, self._id), Look.PRIMARY
        )
        self._count = button("", lambda: kitty.open_handover(hub, self._id))
        self._while_open += [close, self._count]
        settlement = button(tr("Print settlement"), lambda: self._print("table-settlement"))
        self._slip = button(
            tr("Print kitty slip"),
            lambda: hub.report("kitty-handover", action=self.money.last_count),
        )
        self._sheet = button("", lambda: hub.go(ScreenName.SCORE, sitting=self._id))
        self._mark = button(tr("Mark payments…"), self._open_marking, Look.PRIMARY)
        self.payments.opened.connect(self._open_marking)
        self._reopen = button(
            tr("Reopen the table"), lambda: hub.undo_of_wanted.emit(self.money.closed_in)
        )
        return Flow(
            close, self._count, self._mark, self._reopen, settlement, self._slip, self._sheet
        )

    def _open_marking(self) -> None:
        if self.money.made:
            open_marking(self._hub, self.money)

    def _payment_columns(self) -> list[Column[tuple[Payment, int]]]:
        return [
            Column(tr("Who pays"), lambda one: self.money.names[one[0].payer]),
            Column(tr("To whom"), lambda one: self.money.names[one[0].payee]),
            money_column(tr("Amount"), lambda one: one[0].paise),
            Column(
                tr("Carried forward"),
                lambda one: _if_any(one[1]),
                9,
                right=True,
                tone=lambda _: Tone.BAD,
            ),
        ]

    @property
    def _id(self) -> int:
        return self.money.sitting.id

    def _print(self, report: str, person: int = 0) -> None:
        self._hub.report(report, sitting=self._id, person=person)

    def show_money(self, money: TableMoney) -> None:
        self.money, closed = money, money.closed
        self._title.setText(f"{money.table}: {words(from_file(money.sitting.terms.title))}")
        self._terms.setText(_terms(money))
        stakes = (tr("{label}: {value}", label=at, value=points) for at, points in money.by_stake)
        show_message(self._by_stake, "\n".join(stakes), Look.INFO)
        again = reopened(money, ever_cleared=self._hub.ask(settling.was_ever_cleared, self._id))
        notices = (again, difference_owed(money), held_out(money), handover_due(money))
        show_message(self._notice, joined(notices), Look.WARN)
        self.players.listing.fill(money.positions, lambda one: one.person)
        counters = any(one.bought for one in money.positions)
        self.players.listing.setColumnHidden(3, not counters)
        self.players.listing.setColumnHidden(4, closed)
        self.payments.empty = (
            tr("The payments are worked out when the game's results are in.")
            if money.awaits_results
            else tr("Nobody has anything to pay.")
        )
        made = [(one.payment, one.unpaid) for one in money.made]
        self.payments.fill(made if closed else [(payment, 0) for payment in money.payments])
        self.payments.setColumnHidden(3, not closed)
        while_open = 7 if counters else 6
        self._both.setStretch(0, 4 if closed else while_open)
        self._both.setStretch(1, 5)
        for control in self._while_open:
            control.setVisible(not closed)
        self._mark.setVisible(bool(money.made))
        self._reopen.setVisible(bool(money.closed_in))
        self._unmark.setVisible(any(one.settled for one in money.positions))
        self._seat_again.setVisible(any(one.left_in for one in money.positions))
        handover = money.sitting.handover_from
        self._count.setText(tr("Hand over the kitty…") if handover else tr("Count the kitty…"))
        self._slip.setVisible(bool(money.last_count))
        self._sheet.setText(tr("Correct its sheet") if closed else tr("Score sheet"))


def _closing_time(listed: Listed, hub: Hub) -> str:
    return clock_time(listed.closed_at, hub.zone) if listed.closed_at else tr("In play")


def _terms(money: TableMoney) -> str:
    sitting = money.sitting
    stake = sitting.terms.stake
    stake_in_words = tr("Stake {stake}", stake=rupees(stake)) if stake else tr("Points only")
    parts = [
        tr("The stake changed in play") if money.by_stake else stake_in_words,
        tr_plural("{count} deal", "{count} deals", sitting.deals),
        tr("Closed")
        if money.closed
        else tr(
            "{name} holds the kitty: {amount}",
            name=money.names[money.keeper],
            amount=rupees(money.kitty),
        ),
    ]
    return "  ·  ".join(parts)


def _if_any(paise: int) -> str:
    return rupees(paise) if paise else ""


def _position_columns() -> list[Column[Position]]:
    def due(one: Position) -> str:
        if one.due > 0:
            return tr("Gets {amount}", amount=rupees(one.due))
        return tr("Pays {amount}", amount=rupees(-one.due)) if one.due else tr("Nothing")

    def result(one: Position) -> str:
        return rupees(one.result, sign=True)

    return [
        Column(
            tr("Player"), lambda one: tr("{name} (left)", name=one.name) if one.left else one.name
        ),
        Column(tr("Points"), lambda one: str(one.points), 5, right=True),
        Column(tr("Result"), result, 8, right=True, tone=lambda one: gain_tone(one.result)),
        Column(tr("Counters"), lambda one: _if_any(one.bought), 8, right=True),
        Column(tr("Due now"), due, 12, right=True, tone=lambda one: gain_tone(one.due)),
    ]
