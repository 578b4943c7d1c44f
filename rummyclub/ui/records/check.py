"""Checking the records from the screen."""

from functools import partial
from typing import Any

from rummyclub.desk.records.verify import Findings, verify
from rummyclub.text.messages import words
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.theme import Look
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
        self._start = button(tr("Check the records"), self._check, Look.PRIMARY)
        self._verdict = label(wrap=True)
        self._verdict.hide()
        self.problems: Listing[str] = Listing(
            tr("Problems"), [Column(tr("Problem"), words)], tr("Any problems will be listed here.")
        )
        self._detail = label(wrap=True)
        self.problems.chosen.connect(
            lambda: self._detail.setText(words(self.problems.current or ""))
        )
        parts = label(intro, Look.MUTED, wrap=True), row(self._start, STRETCH), self._verdict
        self.setLayout(column(*parts, self.problems, self._detail, grow=self.problems))

    def arrive(self, **where: Any) -> None:
        self._start.setFocus()

    def _check(self) -> None:
        self._start.setEnabled(False)
        self.problems.fill([])
        show_message(self._verdict, tr("Checking…"), Look.INFO)
        self.hub.background(partial(verify, self.hub.desk), self._show, self._failed)

    def _show(self, findings: Findings) -> None:
        self._start.setEnabled(True)
        self.problems.fill(findings.problems)
        if findings.problems:
            verdict = tr(
                "Problems found: {count}. Tell the committee, who can restore a backup.",
                count=len(findings.problems),
            )
            show_message(self._verdict, verdict)
        else:
            verdict = tr(
                "The records are in order. Entry {number} has the seal {seal}.",
                number=findings.entries,
                seal=findings.seal,
            )
            show_message(self._verdict, verdict, Look.GOOD)

    def _failed(self, error: BaseException) -> None:
        self._start.setEnabled(True)
        show_message(self._verdict, tr("The check could not be finished."))
        self.hub.complain(error)
