"""The form in which a person checks the cards read from a photograph. It judges nothing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QPushButton

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.deal_entry.photographs import CardCheck, about_groups, check_cards
from rummyclub.desk.deal_entry.unconfirmed import UnconfirmedCards
from rummyclub.errors import BadInput
from rummyclub.rules.cards import FANTOOSH, STANDARD_PACK, SUITS
from rummyclub.text.messages import joined, msg
from rummyclub.ui.checker.board import CardBoard, MarkedPicture
from rummyclub.ui.checker.cards import RED_SUITS
from rummyclub.ui.checker.panel import HandPanel
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, column, label, panel, row, shortcut, show_message
from rummyclub.ui.widgets.fields import tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.pictures import large_size
from rummyclub.ui.words import tr, tr_plural

# With the cards, and whether they include the drawn one.
Confirmed = Callable[[Request, UnconfirmedCards, bool], Done | None]


class ConfirmForm(Form):
    def __init__(
        self, hub: Hub, hand: HandPanel, jpeg: bytes, cards: UnconfirmedCards, confirmed: Confirmed
    ) -> None:
        super().__init__(
            hub, tr("Check the cards against the photograph"), tr("These are the cards")
        )
        self._rules, self._confirmed_by = hand.rules, confirmed
        self._cards = cards
        self._board = CardBoard(self._cards)
        self._picture = MarkedPicture(jpeg, self._board)
        self._drawn = tick(tr("With the drawn card"), on=hand.drawn.isChecked())
        self._sentence = label(wrap=True)
        # Room for two lines, so that the picture stays still as the sentence changes.
        self._sentence.setMinimumHeight(3 * self.fontMetrics().lineSpacing() + 6)
        groups = label(
            about_groups(hand.rules, as_shown=hand.as_shown_only), Look.STRONG, wrap=True
        )
        beside = column(
            groups, self._board, self._pack(), self._edits(), spacing=4, grow=self._board
        )
        both = row(column(self._picture, self._sentence, spacing=4, grow=self._picture), beside)
        for side in (0, 1):
            both.setStretch(side, 1)
        self.add("", panel(both)).setMinimumSize(large_size(hub, 15))
        self._hint = label(role=Look.MUTED, wrap=True)
        self.buttons.insertWidget(0, self._hint, 100)
        self.buttons.insertWidget(1, self._drawn)
        self._board.changed.connect(self._follow)
        self._drawn.toggled.connect(self._follow)
        self._follow()
        self._board.setFocus()
        self.start(self._confirm_cards)
        self.ignore_typing_ahead()

    def _pack(self) -> QGridLayout:
        grid, cards = QGridLayout(), self._cards
        grid.setSpacing(3)
        self._card_keys = []
        for card in STANDARD_PACK:
            look = Look.DANGER if card.suit in RED_SUITS else Look.PLAIN
            self._card_keys.append(
                key := self._key_for(card.pretty, partial(cards.put, card), look)
            )
            grid.addWidget(key, SUITS.index(card.suit), card.rank - 1)
            grid.setColumnStretch(card.rank - 1, 1)
        return grid

    def _edits(self) -> QLayout:
        cards = self._cards
        joker = self._key_for(tr("Fantoosh (JK)"), partial(cards.put, FANTOOSH))
        self._card_keys.append(joker)
        self._remove = self._key_for(tr("Remove (Del)"), cards.remove)
        self._split = self._key_for("", cards.split_or_join)
        again = self._key_for(tr("Start again"), cards.start_again)
        self._undo = self._key_for(tr("Undo"), cards.undo)
        shortcut(self, "Ctrl+Z", self._undo.click)
        return row(joker, self._remove, self._split, self._undo, again, spacing=3, grow=self._split)

    def _key_for(self, text: str, edit: Callable[[], None], look: Look = Look.PLAIN) -> QPushButton:
        made = button(text, edit, look)
        made.clicked.connect(self._follow)
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.setStyleSheet("padding: 2px 4px;")
        return made

    def _check(self) -> CardCheck:
        return check_cards(self._rules, self._cards.cards, self._drawn.isChecked())

    def _follow(self) -> None:
        cards, check = self._cards, self._check()
        doubts = sum(bool(slot.card and slot.doubtful) for slot in cards.slots.values())
        look_at = tr_plural(
            "Look closely at the {count} card marked ?.",
            "Look closely at the {count} cards marked ?.",
            doubts,
        )
        settled = check.confirmable and check.right_number and not doubts
        changed = any(slot.changed for slot in cards.slots.values())
        starred = tr("* marks what you changed.") if changed else ""
        sentence = joined([check.sentence, look_at if doubts else "", starred])
        show_message(self._sentence, sentence, Look.INFO if settled else Look.WARN)
        for key in self._card_keys:
            key.setEnabled(cards.chosen is not None)
        joins = bool(cards.slot and cards.chosen and cards.chosen[1] == 0)
        self._split.setText(tr("Join the group before (,)") if joins else tr("Split here (,)"))
        self._split.setEnabled(bool(cards.slot) and cards.chosen != (0, 0))
        self._remove.setEnabled(bool(cards.slot))
        self._undo.setEnabled(cards.can_undo)
        self._hint.setText(self._next_step())
        self._board.extra = check.extra
        self._board.setAccessibleDescription(cards.typed(grouped=True))
        self._board.update()
        self._picture.update()
        self.warn(None)

    def _next_step(self) -> str:
        if self._cards.slot:
            return tr("Click or type the right card. Move here, or Ctrl and an arrow, regroups it.")
        if self._cards.chosen:
            return tr("Click or type the card to add.")
        return tr("Click a wrong card, or a + to add one. The arrow keys also choose.")

    def _confirm_cards(self, request: Request) -> Done | None:
        if not (check := self._check()).confirmable:
            raise BadInput(check.sentence)
        if not self._cards.slots:
            raise BadInput(msg("No card is left. Add the cards, or cancel."))
        return self._confirmed_by(request, self._cards, self._drawn.isChecked())
