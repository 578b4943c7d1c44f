"""The forms that give the book's answer: to a dispute, and to a declaration."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rummyclub.desk.deal_entry.declarations import (
    Declaration,
    Finding,
    Inquiry,
    inquire,
    judge_declaration,
    with_clause,
)
from rummyclub.desk.play.sheets import Sheet
from rummyclub.errors import BadInput
from rummyclub.rules.shown import ends_a_group
from rummyclub.scoring.rulings import INCIDENTS, rule_on_declaration
from rummyclub.text.messages import Message, words
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import ENTER, STRETCH, column, label, panel, row, show_message
from rummyclub.ui.widgets.fields import Choice, Whole, needed
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.words import tr

Apply = Callable[[int, Finding], None]
_MOST_QUESTIONS = 3


def _yes_or_no(name: str) -> Choice[bool | None]:
    return Choice(name, [(tr("Choose"), None), (tr("Yes"), True), (tr("No"), False)])


def _player(names: Mapping[int, str], chosen: int | None) -> Choice[int]:
    choice = Choice(tr("Player"), [(name, player) for player, name in names.items()])
    choice.choose(chosen or 0)
    return choice


def _count(name: str) -> Whole:
    field = needed(Whole(name))
    field.clear()
    return field


class RulingForm(Form):
    def __init__(
        self, hub: Hub, *, names: Mapping[int, str], player: int | None, apply: Apply
    ) -> None:
        intro = tr("To judge the cards that a player has shown, use Declaration… (Ctrl+D) instead.")
        super().__init__(hub, tr("Get a ruling"), tr("Apply the ruling"), intro)
        self._apply = apply
        self._inquiry = Inquiry(Message())
        size = theme.font().pixelSize()
        self._incidents: Listing[Message] = Listing(
            tr("What happened"), [Column(tr("What happened"), words)]
        )
        self._incidents.setFixedSize(20 * size, (len(INCIDENTS) + 1) * (2 * size + 3))
        self._questions = [
            (label(wrap=True), _yes_or_no(tr("Answer {number}", number=number + 1)))
            for number in range(_MOST_QUESTIONS)
        ]
        self._lines: list[QWidget] = [panel(row(*pair, grow=pair[0])) for pair in self._questions]
        self._player = _player(names, player)
        self._whom = panel(row(label(tr("Player")), self._player, STRETCH))
        self._answer = label(wrap=True)
        self._announced, self._true = _count(tr("Announced count")), _count(tr("True count"))
        counts = (self._announced, self._true)
        self._counts = panel(
            column(*(row(label(one.accessibleName()), STRETCH, one) for one in counts))
        )
        self._counts.hide()
        for count in counts:
            count.textChanged.connect(self._follow)
        right = column(*self._lines, self._counts, self._answer, self._whom, STRETCH)
        self.add("", row(self._incidents, right, spacing=18, grow=right))
        self.setMinimumWidth(50 * size)
        self._incidents.chosen.connect(self._start_again)
        for _, answer in self._questions:
            answer.currentIndexChanged.connect(self._follow)
        self.start(lambda _: self._hand_over())
        self._incidents.fill(list(INCIDENTS))

    def _start_again(self) -> None:
        for _, answer in self._questions:
            answer.choose(None)
        self._follow()

    def _follow(self) -> None:
        incident, answers = self._incidents.current, (one.value for _, one in self._questions)
        self._inquiry = inquire(incident, answers) if incident else Inquiry(Message())
        self._counts.setVisible(self._inquiry.needs_counts)
        with suppress(BadInput):  # A count may be half typed. Enter says what is wrong with it.
            self._inquiry = self._with_counts()
        asked, ruling = self._inquiry.questions, self._inquiry.ruling
        for number, line in enumerate(self._lines):
            line.setVisible(number < len(asked))
        for (text, _), question in zip(self._questions, asked, strict=False):
            text.setText(words(question.text))
        show_message(self._answer, with_clause(ruling) if ruling else "", Look.INFO)
        self._whom.setVisible(self._inquiry.needs_counts or bool(ruling and not ruling.note))

    def _with_counts(self) -> Inquiry:
        if not self._inquiry.needs_counts:
            return self._inquiry
        return self._inquiry.with_counts(announced=self._announced.value, true=self._true.value)

    def submit(self) -> None:
        """Enter leads through the questions, and then applies the answer."""
        asked = [choice for _, choice in self._questions if choice.isVisible()]
        if asked and not self._inquiry.ruling and self.focusWidget() is not asked[-1]:
            asked[-1].setFocus()
        else:
            super().submit()

    def _hand_over(self) -> None:
        finding = self._with_counts().finding()
        self._apply(self._player.value, finding)
        self.hub.say(
            tr("Noted on this deal: {ruling}", ruling=with_clause(finding.ruling)), Look.INFO
        )


class DeclarationForm(Form):
    def __init__(
        self,
        hub: Hub,
        sheet: Sheet,
        *,
        sitting: int,
        names: Mapping[int, str],
        player: int | None,
        apply: Apply,
    ) -> None:
        from rummyclub.ui.checker import HandPanel
        from rummyclub.ui.checker.photographing import PhotographBar

        super().__init__(hub, tr("Check a declaration"), tr("Put it on the sheet"))
        self._rules, self._apply = sheet.game.rules, apply
        self._player = _player(names, player)
        question = tr("Drew a card first?")
        self._drew = Choice(question, [(tr("Yes"), True), (tr("No"), False)])
        self.add("", row(label(tr("Declarer")), self._player, label(question), self._drew, STRETCH))
        self._hand = self.add("", HandPanel(as_shown_only=True))
        self._hand.set_rules(self._rules, sheet.neighbours)
        self._photograph = PhotographBar(hub, self._hand, self, lambda: sitting)
        self._hand.judged.connect(self._foresee)
        self._drew.currentIndexChanged.connect(self._foresee)
        self._player.currentIndexChanged.connect(self._foresee)
        self.setMinimumWidth(58 * theme.font().pixelSize())
        self.start(lambda _: self._hand_over())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """While cards are to come, Enter ends a group, as a new line would."""
        cards = self._hand.cards
        in_a_group = cards.text().strip() and not ends_a_group(cards.text())
        if (
            event.key() in ENTER
            and self.focusWidget() is cards
            and self._hand.to_come
            and in_a_group
        ):
            cards.setText(f"{cards.text().rstrip()} | ")
        else:
            super().keyPressEvent(event)

    def _foresee(self) -> None:
        self.warn(None)
        verdict, drew = self._hand.verdict, self._drew.value
        for field in (self._hand.joker, self._hand.cards):
            needed(field, drew)
        ruling = rule_on_declaration(self._rules, verdict, drew=drew) if verdict else None
        show_message(self.message, with_clause(ruling) if ruling else "", Look.INFO)

    def _hand_over(self) -> None:
        cards = self._hand.cards.text().strip()
        declaration = Declaration(
            cards=cards,
            joker=self._hand.joker.text(),
            drew=self._drew.value,
            neighbours=self._hand.neighbours.isChecked(),
            with_drawn_card=self._hand.drawn.isChecked(),
            picture=self._photograph.digest,
        )
        finding = judge_declaration(self._rules, declaration)
        if not finding.query or self.query_once(finding.query):
            self._apply(self._player.value, finding)
