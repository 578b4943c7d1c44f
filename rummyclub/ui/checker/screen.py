"""The Hand checker screen: choose a game, judge a hand, and send its count to the sheet."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from rummyclub.rules.ruleset import RuleSet
from rummyclub.text.messages import from_file
from rummyclub.ui.checker.panel import HandPanel
from rummyclub.ui.referee import RefereePanel
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, literal, row
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.words import tr


class CheckerScreen(QWidget):
    """`rule_sets` gives the club's games, and is asked again each time the screen is shown."""

    send_count = Signal(int)

    def __init__(self, rule_sets: Callable[[], Sequence[RuleSet]]) -> None:
        super().__init__()
        self._rule_sets = rule_sets
        self._in_use: RuleSet | None = None
        self._table_rules: RuleSet | None = None
        self._target = ""
        self.game: Choice[RuleSet] = Choice(tr("Game"))
        self.send = button("", self._send, Look.PRIMARY)
        self._note = label(role=Look.MUTED)
        self.hand = HandPanel()
        self.referee = RefereePanel()
        self._pages = QStackedWidget()
        self._pages.addWidget(self.hand)
        self._pages.addWidget(self.referee)
        top = row(label(tr("Game")), self.game, STRETCH, self._note, self.send)
        self.setLayout(column(top, self._pages, grow=self._pages))
        self.game.currentIndexChanged.connect(self._follow_game)
        self.hand.judged.connect(self._offer_to_send)
        self.hand.joker.returnPressed.connect(self.hand.cards.setFocus)
        self.hand.cards.returnPressed.connect(self._send)
        self._offer_games()

    def prepare(self, rules: RuleSet, neighbours: bool, target: str) -> None:
        """Start a fresh hand under a table's own rules. `target` names where its count will go."""
        self._table_rules, self._target = rules, target
        self.hand.of_a_loser = bool(target)
        self._offer_games()
        self.game.choose(rules)
        if rules.hand:
            self.hand.cards.clear()
            self.hand.drawn.setChecked(False)
            self.hand.set_rules(rules, neighbours)
            # The next loser of the same deal has the same cut card; typing replaces it.
            self.hand.joker.selectAll()
        self.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._offer_games()

    def _offer_games(self) -> None:
        games: list[tuple[str, RuleSet]] = [
            (from_file(rules.title), rules) for rules in self._rule_sets()
        ]
        # A table keeps the rules it began with, which the committee may have changed since.
        if (own := self._table_rules) and own not in (rules for _, rules in games):
            games.append((tr("{game}, as at this table", game=from_file(own.title)), own))
        self.game.offer(games)
        self._follow_game()

    def _follow_game(self) -> None:
        if self.game.count() and (rules := self.game.value) != self._in_use:
            self._in_use = rules
            page = self.hand if rules.hand else self.referee
            page.set_rules(rules)
            self._pages.setCurrentWidget(page)
            self.setFocusProxy(page)
        self._offer_to_send()

    @property
    def sending(self) -> bool:
        """A count is of use to the sheet only if it was made under the table's own rules."""
        rules = self._table_rules
        return bool(self._target and rules and rules.hand and rules == self._in_use)

    def _offer_to_send(self) -> None:
        count = self.hand.count if self.sending else None
        if count is None:
            text = tr("Send the count to {player}", player=self._target)
        else:
            text = tr("Send {points} to {player}", points=count, player=self._target)
        self.send.setText(literal(text))
        self.send.setVisible(self.sending)
        self.send.setEnabled(count is not None)
        verdict = self.hand.verdict
        if count is None or not verdict or count == verdict.count:
            self._note.clear()
        elif count < verdict.count:
            self._note.setText(tr("A loser's count is the best one, however the cards lie."))
        else:
            self._note.setText(tr("Every card left in the hand counts."))

    def _send(self) -> None:
        count = self.hand.count if self.sending else None
        if count is not None:
            # Forgetting the target first makes a double click send once.
            self._target, self.hand.of_a_loser = "", False
            self._offer_to_send()
            self.send_count.emit(count)
