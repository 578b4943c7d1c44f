"""A hand, typed or clicked, and the verdict on it."""

from collections.abc import Sequence
from itertools import chain

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QWidget

from rummyclub.errors import BadInput
from rummyclub.rules.basic import judge_lay_off, judge_meld
from rummyclub.rules.cards import FANTOOSH, Card, parse_cards, parse_groups
from rummyclub.rules.catalogue import BUILT_IN, load_rules
from rummyclub.rules.hands import WrongNumberOfCards, hand_rules, read_deal
from rummyclub.rules.judge import judge, losers_count
from rummyclub.rules.ruleset import RuleSet
from rummyclub.rules.verdict import Verdict
from rummyclub.text.words import spaced
from rummyclub.ui.checker.cards import CardPicker, faces, kind_of, piles_of
from rummyclub.ui.widgets.baize import Baize, Pile
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, panel, row, show_message
from rummyclub.ui.widgets.fields import Choice, needed, text_field, tick
from rummyclub.ui.widgets.keypad import so_far
from rummyclub.ui.words import tr

_Groups = Sequence[Sequence[Card]]


class HandPanel(QWidget):
    """Judges a hand at every key. `judged` is emitted each time, verdict or none.

    With `as_shown_only` it is for a declaration: it never looks for a better arrangement.
    """

    judged = Signal()

    def __init__(self, *, as_shown_only: bool = False) -> None:
        super().__init__()
        self._as_shown_only = as_shown_only
        self._verdict: Verdict | None = None
        self.joker = needed(text_field(tr("Cut card"), role="large"))
        self.joker.setMaximumWidth(90)
        self.neighbours = tick(tr("Neighbours are jokers"))
        self.drawn = tick(tr("With the drawn card"))
        questions = (tr("A whole hand"), "hand"), (tr("A meld"), "meld"), (tr("A lay-off"), "lay")
        self.question = Choice(tr("What to judge"), questions)
        self.cards = needed(
            text_field(tr("Cards"), hint="AS 2S 3S | h9tjq | 7D 7C JK", role="large")
        )
        self.laid_off = text_field(tr("Cards to lay off"), role="large")
        self.answer = label(wrap=True)
        self.figure = label(role="title")
        self.baize = Baize(tr("The hand"))
        self.picker = CardPicker(self.cards, self.joker, self.laid_off)
        self.setLayout(self._laid_out())
        for field in (self.joker, self.cards, self.laid_off):
            field.textChanged.connect(self._judge)
        for box in (self.neighbours, self.drawn):
            box.toggled.connect(self._judge)
        self.question.currentIndexChanged.connect(self._ask)
        self.set_rules(load_rules(BUILT_IN[0]))

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on a whole hand; None while it is incomplete or cannot be read."""
        return self._verdict

    @property
    def count(self) -> int | None:
        """What a loser with these cards enters on the sheet, once that is known."""
        # A loser at basic rummy may be left with any number of cards.
        part_hand = self._rules.basic and self.question.value == "hand" and self.baize.piles
        if not (self._verdict or part_hand):
            return None
        try:
            return losers_count(self._rules, self.cards.text(), self.joker.text(), **self._agreed())
        except BadInput:
            return None

    def set_rules(self, rules: RuleSet, neighbours: bool = False) -> None:
        hand = hand_rules(rules)
        self._rules = rules
        self._cut.setVisible(hand.jokers)
        self.neighbours.setVisible(hand.jokers and hand.neighbours > 0)
        self.neighbours.setChecked(neighbours)
        self.picker.keys[str(FANTOOSH)].setEnabled(hand.jokers)
        self.question.setVisible(bool(rules.basic) and not self._as_shown_only)
        self.question.choose("hand")
        self.setFocusProxy(self.joker if hand.jokers else self.cards)
        self._ask()

    def _laid_out(self) -> QLayout:
        self._cut = panel(row(label(tr("Cut card")), self.joker))
        self._cards_name = label()
        self._lay_off = panel(row(label(tr("Lay off")), self.laid_off))
        options = row(self._cut, self.question, self.neighbours, self.drawn, STRETCH, spacing=14)
        if self._as_shown_only:
            self.picker.hide()
            reveal = button(tr("Pick cards"), role="small")
            reveal.setCheckable(True)
            reveal.toggled.connect(self.picker.setVisible)
            options.addWidget(reveal)
        self.figure.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.figure.setAccessibleName(tr("Count"))
        entry = row(self._cards_name, self.cards, self._lay_off, grow=self.cards)
        result = row(self.answer, self.figure, spacing=16, grow=self.answer)
        return column(options, entry, result, self.baize, self.picker, grow=self.baize)

    def _ask(self) -> None:
        question = self.question.value
        self._lay_off.setVisible(question == "lay")
        self.drawn.setVisible(question == "hand")
        self._cards_name.setText(tr("Meld on the table") if question == "lay" else tr("Cards"))
        cut_first = hand_rules(self._rules).jokers and not self.joker.text()
        self.picker.field = self.joker if cut_first else self.cards
        self._judge()

    def _agreed(self) -> dict[str, bool]:
        return {"neighbours": self.neighbours.isChecked(), "drawn": self.drawn.isChecked()}

    def _judge(self) -> None:
        self._verdict = None
        self.baize.lay(())
        try:
            groups = so_far(parse_groups, self.cards.text())
            if self.question.value == "hand":
                self._judge_hand(groups)
            else:
                self._judge_meld(spaced(chain(*groups)))
        except BadInput as error:
            if isinstance(error, WrongNumberOfCards) and error.to_come:
                words = tr("1 card to come.") if error.to_come == 1 else tr("{} cards to come.")
                show_message(self.answer, words.format(error.to_come), "info")
            else:
                show_message(self.answer, str(error))
        count = tr("Count {}").format(self._verdict.count) if self._verdict else ""
        show_message(self.figure, count, "title")
        self.judged.emit()

    def _judge_hand(self, groups: _Groups) -> None:
        cut = self.joker.text()
        if hand_rules(self._rules).jokers and not so_far(parse_cards, cut):
            self._show_typed(groups, frozenset())
            show_message(self.answer, tr("Enter the cut card, which fixes the jokers."), "info")
            return
        self._show_typed(groups, read_deal(self._rules, cut, self.neighbours.isChecked()).jokers)
        cards = " | ".join(map(spaced, groups))
        as_shown = self._as_shown_only or "|" in self.cards.text()
        self._verdict = verdict = judge(
            self._rules, cards, cut, as_shown=as_shown, **self._agreed()
        )
        self.baize.lay(piles_of(verdict))
        lines = (verdict.summary, *(f"• {fault}" for fault in verdict.faults))
        show_message(self.answer, "\n".join(lines), "good" if verdict.valid else "warn")

    def _show_typed(self, groups: _Groups, jokers: frozenset[Card]) -> None:
        advice = (
            tr("Type the cards as the player showed them, with | between groups.")
            if self._as_shown_only
            else tr(
                "Type or click the cards in any order.\nPut | between groups to judge as shown."
            )
        )
        self.baize.lay((Pile(tr("As typed"), faces(group, jokers)) for group in groups), advice)

    def _judge_meld(self, cards: str) -> None:
        laying_off = self.question.value == "lay"
        added = spaced(so_far(parse_cards, self.laid_off.text())) if laying_off else ""
        if not cards or (laying_off and not added):
            self.baize.lay([Pile(tr("On the table"), faces(parse_cards(cards)))])
            advice = tr("Enter the cards to lay off.") if cards else tr("Enter the meld.")
            show_message(self.answer, advice, "info")
            return
        rules = self._rules
        verdict = judge_lay_off(rules, cards, added) if laying_off else judge_meld(rules, cards)
        if verdict.meld:
            self.baize.lay([Pile(kind_of(verdict.meld), faces(verdict.meld.cards))])
        else:
            self.baize.lay([Pile(tr("Not a meld"), faces(verdict.cards), apart=True)])
        show_message(self.answer, verdict.summary, "good" if verdict.valid else "warn")
