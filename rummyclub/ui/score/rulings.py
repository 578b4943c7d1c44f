"""The forms that give the book's answer: to a dispute, and to a declaration."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from rummyclub.desk.play.sheets import Evidence, SittingSheets
from rummyclub.errors import BadInput
from rummyclub.rules.judge import WrongNumberOfCards, judge
from rummyclub.scoring.rulings import INCIDENTS, NOT_DRAWN, Question, Ruling, rule_on_declaration
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import STRETCH, column, label, panel, row, show_message
from rummyclub.ui.widgets.fields import Choice, needed
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.words import tr

Apply = Callable[[int, Ruling, Evidence], None]
_MOST_QUESTIONS = 3


def _yes_or_no(name: str) -> Choice[bool | None]:
    return Choice(name, [(tr("Choose"), None), (tr("Yes"), True), (tr("No"), False)])


def _player(names: Mapping[int, str], chosen: int | None) -> Choice[int]:
    choice = Choice(tr("Player"), [(name, player) for player, name in names.items()])
    choice.choose(chosen or 0)
    return choice


def _ruled(ruling: Ruling) -> str:
    return tr(ruling.text) + (tr(" (Rule {})").format(ruling.clause) if ruling.clause else "")


class RulingForm(Form):
    def __init__(
        self, hub: Hub, names: Mapping[int, str], player: int | None, apply: Apply
    ) -> None:
        super().__init__(hub, tr("Get a ruling"), tr("Apply the ruling"))
        self._apply = apply
        self._ruling: Ruling | None = None
        size = theme.font().pixelSize()
        self._incidents: Listing[str] = Listing(
            tr("What happened"), [Column(tr("What happened"), tr)]
        )
        self._incidents.setFixedSize(20 * size, (len(INCIDENTS) + 1) * (2 * size + 3))
        self._questions = [
            (label(wrap=True), _yes_or_no(tr("Answer {}").format(number + 1)))
            for number in range(_MOST_QUESTIONS)
        ]
        self._lines: list[QWidget] = [panel(row(*pair, grow=pair[0])) for pair in self._questions]
        self._player = _player(names, player)
        self._whom = panel(row(label(tr("Player")), self._player, STRETCH))
        self._answer = label(wrap=True)
        right = column(*self._lines, self._answer, self._whom, STRETCH)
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
        step: Question | Ruling | None = INCIDENTS.get(self._incidents.current or "")
        for line, (words, answer) in zip(self._lines, self._questions, strict=True):
            line.setVisible(isinstance(step, Question))
            if isinstance(step, Question):
                words.setText(tr(step.text))
                step = None if answer.value is None else step.yes if answer.value else step.no
        self._ruling = step if isinstance(step, Ruling) else None
        show_message(self._answer, _ruled(self._ruling) if self._ruling else "", "info")
        self._whom.setVisible(bool(self._ruling and not self._ruling.note))

    def submit(self) -> None:
        """Enter leads through the questions, and then applies the answer."""
        asked = [choice for _, choice in self._questions if choice.isVisible()]
        if asked and not self._ruling and self.focusWidget() is not asked[-1]:
            asked[-1].setFocus()
        else:
            super().submit()

    def _hand_over(self) -> None:
        if not self._ruling:
            raise BadInput(tr("Answer the question first."))
        kept = Evidence(f"{self._incidents.current}. {self._ruling.text}", self._ruling.clause)
        self._apply(self._player.value, self._ruling, kept)
        self.hub.say(tr("Noted on this deal: {}").format(_ruled(self._ruling)), "info")


class DeclarationForm(Form):
    """Judges the hand only as it was shown: nobody may help a declarer, this app included."""

    def __init__(
        self,
        hub: Hub,
        record: SittingSheets,
        names: Mapping[int, str],
        player: int | None,
        apply: Apply,
    ) -> None:
        from rummyclub.ui.checker import HandPanel

        super().__init__(hub, tr("Check a declaration"), tr("Put it on the sheet"))
        self._rules, self._apply = record.rules, apply
        self._player = _player(names, player)
        question = tr("Drew a card first?")
        self._drew = Choice(question, [(tr("Yes"), True), (tr("No"), False)])
        self.add("", row(label(tr("Declarer")), self._player, label(question), self._drew, STRETCH))
        self._hand = self.add("", HandPanel(as_shown_only=True))
        self._hand.set_rules(record.rules, record.sitting.terms.neighbours)
        self._hand.judged.connect(self._foresee)
        self._drew.currentIndexChanged.connect(self._foresee)
        self._wrong_number = ""
        self.setMinimumWidth(58 * theme.font().pixelSize())
        self.start(lambda _: self._hand_over())

    def _foresee(self) -> None:
        verdict, drew = self._hand.verdict, self._drew.value
        for field in (self._hand.joker, self._hand.cards):
            needed(field, drew)
        ruling = rule_on_declaration(self._rules, verdict, drew=drew) if verdict else None
        show_message(self.message, _ruled(ruling) if ruling else "", "info")

    def _hand_over(self) -> None:
        hand, drew = self._hand, self._drew.value
        cards, joker = hand.cards.text().strip(), hand.joker.text().strip()
        if not cards and drew:
            raise BadInput(tr("Type the hand as shown, or cancel and write W or WR on the sheet."))
        if not cards:
            self._apply(self._player.value, NOT_DRAWN, Evidence(NOT_DRAWN.text, NOT_DRAWN.clause))
            return
        agreed = {"neighbours": hand.neighbours.isChecked(), "drawn": hand.drawn.isChecked()}
        try:
            verdict = judge(self._rules, cards, joker, as_shown=True, **agreed)
        except WrongNumberOfCards as error:
            # It may be a slip in the typing, so the penalty needs a second press.
            if self._wrong_number != cards:
                self._wrong_number = cards
                again = tr("{} If the player did declare with these, press again (G17).")
                raise BadInput(again.format(error)) from None
            verdict = None
        ruling = rule_on_declaration(self._rules, verdict, drew=drew)
        said = " ".join((verdict.summary, *verdict.faults)) if verdict else ""
        self._apply(
            self._player.value, ruling, Evidence(ruling.text, ruling.clause, cards, joker, said)
        )
