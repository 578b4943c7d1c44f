"""The rule book, searched as you type."""

from html import escape
from typing import Any

from PySide6.QtWidgets import QTextBrowser

from rummyclub.desk.admin import rule_book
from rummyclub.desk.core import lookups
from rummyclub.desk.core.topics import Topic
from rummyclub.text.messages import words
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, column, label, row
from rummyclub.ui.widgets.fields import text_field
from rummyclub.ui.words import tr


class BookPage(Screen):
    topics = frozenset({Topic.SETTINGS})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._clauses: list[rule_book.Clause] = []
        self._shown = ""
        self.search = text_field(
            tr("Search the book"), hint=tr("Search by words or a number: phone, G14, 21.6")
        )
        self.search.textChanged.connect(self._show)
        self._count = label(role=Look.MUTED)
        self._text = QTextBrowser()
        self._text.setAccessibleName(tr("The rule book"))
        self._text.setPlaceholderText(tr("No rule has all those words. Try fewer."))
        top = row(self.search, self._count, button(tr("Print…"), self._print), grow=self.search)
        self.setLayout(column(top, self._text, grow=self._text))

    def arrive(self, **where: Any) -> None:
        self.search.setFocus()

    def prepare(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        self._clauses = rule_book.clauses(self.hub.ask(lookups.settings))
        self._show()

    def _show(self) -> None:
        found = [one for one in self._clauses if one.matches(self.search.text())]
        self._count.setText(
            tr("{found} of {total} rules", found=len(found), total=len(self._clauses))
        )
        page = f'<table cellpadding="6">{"".join(map(_row, found))}</table>' if found else ""
        # Setting the same text again would lose the reader's place.
        if page != self._shown:
            self._shown = page
            self._text.setHtml(page)

    def _print(self) -> None:
        self.hub.report("house-rules")


def _row(clause: rule_book.Clause) -> str:
    tones = theme.colours()
    house_rule = escape(tr("house rule"))
    mark = f' <i style="color: {tones.warn}">· {house_rule}</i>' if clause.house else ""
    return (
        f'<tr><td width="{theme.font(6).pixelSize()}" style="color: {tones.accent}">'
        f"<b>{escape(clause.number)}</b></td>"
        f"<td><b>{escape(words(clause.title))}</b>{mark}<br>{escape(words(clause.text))}</td></tr>"
    )
