"""Checking the records from the screen."""

from functools import partial
from typing import Any

from rummyclub.desk.records.verify import Findings, verify
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row, show_message
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.words import tr


class CheckPage(Screen):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        intro = tr(
            "This reads the whole file, adds up every account again, scores every deal again, and "
            "looks for anything altered outside this program. It changes nothing, and work can go "
            "on meanwhile. Years of records take some minutes."
        )
        self._start = button(tr("Check the records"), self._check, "primary")
        self._verdict = label(wrap=True)
        self._verdict.hide()
        self.problems: Listing[str] = Listing(
            tr("Problems"), [Column(tr("Problem"), str)], tr("Any problems will be listed here.")
        )
        self._detail = label(wrap=True)
        self.problems.chosen.connect(lambda: self._detail.setText(self.problems.current or ""))
        parts = label(intro, "muted", wrap=True), row(self._start, STRETCH), self._verdict
        self.setLayout(column(*parts, self.problems, self._detail, grow=self.problems))

    def arrive(self, **where: Any) -> None:
        self._start.setFocus()

    def _check(self) -> None:
        self._start.setEnabled(False)
        self.problems.fill([])
        show_message(self._verdict, tr("Checking…"), "info")
        self.hub.background(partial(verify, self.hub.desk), self._show, self._failed)

    def _show(self, findings: Findings) -> None:
        self._start.setEnabled(True)
        self.problems.fill(findings.problems)
        if findings.problems:
            words = tr("Problems found: {}. Tell the committee, who can restore a backup.")
            show_message(self._verdict, words.format(len(findings.problems)))
        else:
            words = tr("The records are in order. Entry {0.entries} has the seal {0.seal}.")
            show_message(self._verdict, words.format(findings), "good")

    def _failed(self, error: BaseException) -> None:
        self._start.setEnabled(True)
        show_message(self._verdict, tr("The check could not be finished."))
        self.hub.complain(error)
