"""The hand checker as a screen of the main window."""

from typing import Any

from rummyclub.desk.core import lookups
from rummyclub.desk.core.topics import Topic
from rummyclub.ui.checker.screen import CheckerScreen
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.widgets.basics import column


class CheckerPage(Screen):
    topics = frozenset({Topic.SETTINGS})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.checker = CheckerScreen(lambda: list(hub.ask(lookups.settings).offered().values()))
        self.checker.send_count.connect(lambda count: hub.go("score", count=count))
        self.setLayout(column(self.checker))

    def arrive(self, **where: Any) -> None:
        """From the sheet: `rules`, `neighbours` and `target`; and `cards` with their `joker`."""
        if where:
            self.checker.prepare(where["rules"], where["neighbours"], where["target"])
        if "cards" in where:
            self.checker.hand.joker.setText(where["joker"])
            self.checker.hand.cards.setText(where["cards"])
        self.checker.setFocus()
