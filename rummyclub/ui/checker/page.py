"""The hand checker as a screen of the main window."""

from typing import Any, Self

from rummyclub.desk.core import lookups
from rummyclub.desk.core.topics import Topic
from rummyclub.desk.deal_entry.declarations import Declaration
from rummyclub.ui.checker.photographing import PhotographBar
from rummyclub.ui.checker.screen import CheckerScreen
from rummyclub.ui.hub import Hub, ScreenName
from rummyclub.ui.screen import Screen
from rummyclub.ui.widgets.basics import column


class CheckerPage(Screen):
    topics = frozenset({Topic.SETTINGS})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.checker = CheckerScreen(lambda: list(hub.ask(lookups.settings).offered().values()))
        self.checker.send_count.connect(self._send)
        self._sitting = 0
        hand = self.checker.hand
        self.setLayout(column(self.checker))
        self._photograph = PhotographBar(
            hub, hand, self, lambda: self._sitting if self.checker.sending else 0
        )

    def take_over(self, former: Self) -> None:
        hand, typed = self.checker.hand, former.checker.hand
        hand.joker.setText(typed.joker.text())
        hand.cards.setText(typed.cards.text())

    def _send(self, count: int) -> None:
        hand = self.checker.hand
        counted = Declaration(
            hand.cards.text().strip(),
            hand.joker.text().strip(),
            with_drawn_card=hand.drawn.isChecked(),
            picture=self._photograph.digest,
        )
        self.hub.go(ScreenName.SCORE, count=count, hand=counted)

    def arrive(self, **where: Any) -> None:
        """From the sheet: `rules`, `neighbours`, `target` and `sitting`; `cards` and `joker`.

        A `photograph` is read at once.
        """
        if where:
            self._sitting = where.get("sitting", 0)
            self._photograph.forget()
            if where.get("joker"):
                self.checker.hand.joker.setText(where["joker"])
            self.checker.prepare(where["rules"], where["neighbours"], where["target"])
        if "cards" in where:
            self.checker.hand.cards.setText(where["cards"])
        if "photograph" in where:
            self._photograph.read(where["photograph"])
        self.checker.setFocus()
