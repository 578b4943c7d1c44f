"""A hand, typed or clicked, and the verdict on it."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import chain

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QWidget

from rummyclub.desk.deal_entry.evidence_words import losers_summary
from rummyclub.errors import BadInput
from rummyclub.rules.basic import judge_lay_off, judge_meld
from rummyclub.rules.cards import FANTOOSH, Card, parse_cards, parse_groups
from rummyclub.rules.catalogue import BUILT_IN, load_rules
from rummyclub.rules.hands import WrongNumberOfCards, hand_rules, read_deal
from rummyclub.rules.jokers import Deal
from rummyclub.rules.judge import judge, losers_count
from rummyclub.rules.ruleset import RuleSet
from rummyclub.rules.shown import GROUPS_WANTED, shown_groups, wins_however_it_lies, with_bars
from rummyclub.rules.verdict import Verdict
from rummyclub.ui.checker.cards import CardPicker, faces, kind_of, pile_as_shown, piles_of
from rummyclub.ui.referee.verdicts import show_verdict
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.baize import Baize, Pile
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, panel, row, show_message
from rummyclub.ui.widgets.fields import Choice, code_field, needed, tick
from rummyclub.ui.widgets.keypad import so_far
from rummyclub.ui.words import tr, tr_plural

_Groups = Sequence[Sequence[Card]]


class HandQuestion(Enum):
    WHOLE_HAND = auto()
    MELD = auto()
    LAY_OFF = auto()


class HandPanel(QWidget):
    """Judges a hand at every key. `judged` is emitted each time, verdict or none.

    With `as_shown_only` it is for a declaration: it never looks for a better arrangement.
    """

    judged = Signal()

    def __init__(self, *, as_shown_only: bool = False) -> None:
        super().__init__()
        self.as_shown_only = as_shown_only
        # The hand is being counted for the sheet, so nobody has declared it.
        self.of_a_loser = False
        self._verdict: Verdict | None = None
        # How many more cards would fill the hand.
        self.to_come = 0
        self.joker = needed(code_field(tr("Cut card"), role=Look.LARGE))
        self.joker.setMaximumWidth(90)
        self.neighbours = tick(tr("Neighbours are jokers"))
        self.drawn = tick(tr("With the drawn card"))
        questions = [
            (tr("A whole hand"), HandQuestion.WHOLE_HAND),
            (tr("A meld"), HandQuestion.MELD),
            (tr("A lay-off"), HandQuestion.LAY_OFF),
        ]
        self.question = Choice(tr("What to judge"), questions)
        hint = "AS 2S 3S, h9tjq, 7D 7C JK" if as_shown_only else "AS 2S 3S | h9tjq | 7D 7C JK"
        self.cards = needed(code_field(tr("Cards"), hint=hint, role=Look.LARGE))
        self.laid_off = code_field(tr("Cards to lay off"), role=Look.LARGE)
        self.answer = label(wrap=True)
        self.figure = label(role=Look.TITLE)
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
        part_hand = (
            self._rules.basic
            and self.question.value is HandQuestion.WHOLE_HAND
            and self.baize.piles
        )
        if not (self._verdict or part_hand):
            return None
        try:
            return losers_count(self._rules, self.cards.text(), self.joker.text(), **self._agreed())
        except BadInput:
            return None

    @property
    def rules(self) -> RuleSet:
        return self._rules

    @property
    def groups_matter(self) -> bool:
        """Otherwise the hand is wanted for its least count, however it lies."""
        return self.as_shown_only or not hand_rules(self._rules).best_count

    def add_bar(self, bar: QWidget) -> None:
        """Below the cards, for another way of entering them."""
        self._bars.addWidget(bar)

    def focus_next_blank(self) -> None:
        cut_wanted = self.joker.isVisible() and not self.joker.text().strip()
        (self.joker if cut_wanted else self.cards).setFocus()

    def set_rules(self, rules: RuleSet, neighbours: bool = False) -> None:
        hand = hand_rules(rules)
        self._rules = rules
        self._cut.setVisible(hand.jokers)
        self.neighbours.setVisible(hand.jokers and hand.neighbours > 0)
        self.neighbours.setChecked(neighbours)
        self.picker.keys[str(FANTOOSH)].setEnabled(hand.jokers)
        self.question.setVisible(bool(rules.basic) and not self.as_shown_only)
        self.question.choose(HandQuestion.WHOLE_HAND)
        self.setFocusProxy(self.joker if hand.jokers else self.cards)
        self._ask()

    def _laid_out(self) -> QLayout:
        self._cut = panel(row(label(tr("Cut card")), self.joker))
        self._cards_name = label()
        self._lay_off = panel(row(label(tr("Lay off")), self.laid_off))
        options = row(self._cut, self.question, self.neighbours, self.drawn, STRETCH, spacing=14)
        if self.as_shown_only:
            self.picker.hide()
            reveal = button(tr("Pick cards"), role=Look.SMALL)
            reveal.setCheckable(True)
            reveal.toggled.connect(self.picker.setVisible)
            options.addWidget(reveal)
        self.figure.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.figure.setAccessibleName(tr("Count"))
        entry = row(self._cards_name, self.cards, self._lay_off, grow=self.cards)
        result = row(self.answer, self.figure, spacing=16, grow=self.answer)
        self._bars = column(entry)
        return column(options, self._bars, result, self.baize, self.picker, grow=self.baize)

    def _ask(self) -> None:
        question = self.question.value
        self._lay_off.setVisible(question is HandQuestion.LAY_OFF)
        self.drawn.setVisible(question is HandQuestion.WHOLE_HAND)
        self._cards_name.setText(
            tr("Meld on the table") if question is HandQuestion.LAY_OFF else tr("Cards")
        )
        cut_first = hand_rules(self._rules).jokers and not self.joker.text()
        self.picker.field = self.joker if cut_first else self.cards
        self._judge()

    def _agreed(self) -> dict[str, bool]:
        return {"neighbours": self.neighbours.isChecked(), "drawn": self.drawn.isChecked()}

    def _judge(self) -> None:
        self._verdict, self.to_come = None, 0
        self.baize.lay(())
        try:
            groups = so_far(self._groups, self.cards.text())
            if self.question.value is HandQuestion.WHOLE_HAND:
                self._judge_hand(groups)
            else:
                self._judge_meld(tuple(chain(*groups)))
        except BadInput as error:
            if isinstance(error, WrongNumberOfCards) and error.to_come:
                self.to_come = error.to_come
                to_come = tr_plural(
                    "{count} card to come.", "{count} cards to come.", error.to_come
                )
                show_message(self.answer, to_come, Look.INFO)
            else:
                show_message(self.answer, str(error))
        count = tr("Count {points}", points=self._verdict.count) if self._verdict else ""
        show_message(self.figure, count, Look.TITLE)
        self.judged.emit()

    def _groups(self, text: str) -> _Groups:
        return parse_groups(with_bars(text) if self.as_shown_only else text)

    def _judge_hand(self, groups: _Groups) -> None:
        cut = self.joker.text()
        if hand_rules(self._rules).jokers and not so_far(parse_cards, cut):
            self._show_typed(groups, frozenset())
            show_message(self.answer, tr("Enter the cut card, which fixes the jokers."), Look.INFO)
            return
        deal = read_deal(self._rules, cut, self.neighbours.isChecked())
        self._show_typed(groups, deal.jokers)
        if self.as_shown_only:
            self._judge_as_shown(groups, deal)
            return
        self._verdict = verdict = judge(
            self._rules, groups, cut, as_shown="|" in self.cards.text(), **self._agreed()
        )
        self.baize.lay(piles_of(verdict))
        summary = losers_summary(self._rules, verdict) if self.of_a_loser else verdict.summary
        show_verdict(self.answer, summary, verdict.faults, valid=verdict.valid)

    def _judge_as_shown(self, groups: _Groups, deal: Deal) -> None:
        """The groups are drawn as they were typed, so that a slip in one is seen."""
        if len(groups) > 1:
            *done, last = shown_groups(deal, groups)
            piles = [pile_as_shown(group, deal.jokers) for group in (*done, last)]
            self.baize.lay(piles if last.meld else [*piles[:-1], self.baize.piles[-1]])
        verdict = judge(self._rules, groups, self.joker.text(), as_shown=True, **self._agreed())
        if wins_however_it_lies(verdict):
            self._show_typed(groups, deal.jokers)
        elif len(groups) == 1:
            show_message(self.answer, GROUPS_WANTED, Look.WARN)
            return
        else:
            shown = shown_groups(deal, groups, verdict.discard)
            thrown = faces([verdict.discard] if verdict.discard else [], deal.jokers)
            piles = [pile_as_shown(group, deal.jokers) for group in shown]
            self.baize.lay([*piles, Pile(tr("Discard"), thrown)])
        self._verdict = verdict
        show_verdict(self.answer, verdict.summary, verdict.faults, valid=verdict.valid)

    def _show_typed(self, groups: _Groups, jokers: frozenset[Card]) -> None:
        advice = (
            tr("Type the cards as the player showed them, with a comma or Enter after each group.")
            if self.as_shown_only
            else tr(
                "Type or click the cards in any order.\nPut | between groups to judge as shown."
            )
        )
        self.baize.lay((Pile(tr("As typed"), faces(group, jokers)) for group in groups), advice)

    def _judge_meld(self, cards: Sequence[Card]) -> None:
        laying_off = self.question.value is HandQuestion.LAY_OFF
        added = so_far(parse_cards, self.laid_off.text()) if laying_off else ()
        if not cards or (laying_off and not added):
            self.baize.lay([Pile(tr("On the table"), faces(cards))])
            advice = tr("Enter the cards to lay off.") if cards else tr("Enter the meld.")
            show_message(self.answer, advice, Look.INFO)
            return
        rules = self._rules
        verdict = judge_lay_off(rules, cards, added) if laying_off else judge_meld(rules, cards)
        if verdict.meld:
            self.baize.lay([Pile(kind_of(verdict.meld), faces(verdict.meld.cards))])
        else:
            self.baize.lay([Pile(tr("Not a meld"), faces(verdict.cards), apart=True)])
        show_verdict(self.answer, verdict.summary, valid=verdict.valid)
