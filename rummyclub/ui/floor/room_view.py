"""The tables, as many abreast as fit, with the free ones below."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from rummyclub.desk.floor.overview import Floor
from rummyclub.seating.room import Sitting, Table
from rummyclub.ui import theme
from rummyclub.ui.floor.table_card import TableCard
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, clear, column, empty_state, label, row
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.words import tr

if TYPE_CHECKING:
    from rummyclub.ui.floor.menus import Menus

_GAP = 8
_NARROWEST_IN_LETTERS = 18


class RoomView(QWidget):
    def __init__(self, menus: Callable[[], "Menus"], open_table: Callable[[], object]) -> None:
        super().__init__()
        self._menus = menus
        self.cards: dict[int, TableCard] = {}
        self._idle: list[Table] = []
        self._playing, self._free = Flow(spacing=_GAP), Flow()
        self._free_heading = label(tr("Free tables"), Look.STRONG)
        self._empty = empty_state(
            tr("No table is in play"),
            tr("Admit people with the search box above, and open a table when enough have come."),
            button(tr("Open a table now…"), open_table, Look.PRIMARY),
        )
        self._empty.setMinimumHeight(260)
        free = row(self._free_heading, self._free, grow=self._free)
        self.setLayout(column(self._empty, self._playing, free, STRETCH, spacing=6))

    def show_floor(self, state: Floor) -> None:
        sittings = {sitting.id: sitting for sitting in state.room.sittings}
        if list(sittings) != list(self.cards):
            self._arrange(list(sittings))
        for sitting_id, card in self.cards.items():
            card.show_sitting(state, sittings[sitting_id])
        self._size_cards()
        self._empty.setVisible(not sittings)
        if state.room.idle_tables != self._idle:
            self._idle = state.room.idle_tables
            clear(self._free)
            for table in self._idle:
                self._free.addWidget(self._free_button(table))
        self._free_heading.setVisible(bool(self._idle))

    def _arrange(self, sitting_ids: list[int]) -> None:
        for sitting_id, card in self.cards.items():
            self._playing.removeWidget(card)
            if sitting_id not in sitting_ids:
                card.hide()
                card.deleteLater()
        self.cards = {one: self.cards.get(one) or self._card(one) for one in sitting_ids}
        for card in self.cards.values():
            self._playing.addWidget(card)
            card.show()

    def _card(self, sitting_id: int) -> TableCard:
        def sitting() -> Sitting:
            return self._menus().state.room.sitting(sitting_id)

        card = TableCard()
        card.person_pressed.connect(lambda who, chip: self._menus().person(who).drop_from(chip))
        card.person_dropped.connect(lambda who: self._menus().dropped(who, sitting()))
        card.more.clicked.connect(lambda: self._menus().table(sitting()).drop_from(card.more))
        card.score.clicked.connect(lambda: self._menus().score(sitting()))
        return card

    def _free_button(self, table: Table) -> QPushButton:
        reserved = tr(
            "{table}: reserved for {whom}", table=table.name, whom=table.reserved_for[:30]
        )
        made = button(reserved if table.reserved_for else table.name, role=Look.SMALL)
        made.clicked.connect(partial(self._offer_free, table, made))
        return made

    def _offer_free(self, table: Table, pressed: QWidget) -> None:
        self._menus().free_table(table).drop_from(pressed)

    def _size_cards(self) -> None:
        narrowest = _NARROWEST_IN_LETTERS * theme.font().pixelSize()
        abreast = max((self.width() + _GAP) // (narrowest + _GAP), 1)
        for card in self.cards.values():
            card.prefer_width((self.width() + _GAP) // abreast - _GAP)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_cards()
