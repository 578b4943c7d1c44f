"""Fields for a PIN or password, and the panel that shows a recovery code."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QPagedPaintDevice, QTextDocument
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from rummyclub.desk.admin import credentials
from rummyclub.errors import BadInput
from rummyclub.text.messages import msg
from rummyclub.ui import theme
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row
from rummyclub.ui.widgets.fields import needed, text_field, tick
from rummyclub.ui.words import tr


def secret_field(name: str, hint: str = "") -> QLineEdit:
    made = text_field(name, hint=hint)
    made.setEchoMode(QLineEdit.EchoMode.Password)
    return needed(made)


class NewSecret:
    """Two rows of a form: a new PIN, and the same again."""

    def __init__(self, rows: QFormLayout, hint: str = "") -> None:
        usual = tr("{count} characters or more", count=credentials.SHORTEST)
        self._first = secret_field(tr("New PIN or password"), hint or usual)
        self._again = secret_field(tr("The same again"))
        needed(self._first, not hint)
        needed(self._again, False)
        self._first.textChanged.connect(lambda typed: needed(self._again, bool(typed)))
        for field in (self._first, self._again):
            rows.addRow(label(field.accessibleName()), field)

    @property
    def secret(self) -> str:
        if self._first.text() != self._again.text():
            raise BadInput(msg("The two PINs differ. Type the same one twice."))
        return self._first.text()


class CodePanel(QWidget):
    """A new recovery code. It is never written to disk, so this is the only chance to keep it."""

    def __init__(self, code: str) -> None:
        super().__init__()
        self.code = code
        self._advice = tr(
            "If the committee forgets its PIN, choose “Forgotten PIN” when signing in and type "
            "this code. It works once, and a new one is then shown. Whoever has it can act for "
            "the committee, so lock it away from this computer."
        )
        shown = label(code, Look.INFO)
        shown.setAccessibleName(tr("Recovery code: {code}", code=code))
        shown.setStyleSheet(f"font-size: {theme.font(1.6).pixelSize()}px; font-weight: bold")
        shown.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._kept = tick(tr("I have printed it or written it down"))
        keep = row(button(tr("Print…"), self._ask_for_printer), self._kept, STRETCH)
        self.setLayout(column(shown, label(self._advice, wrap=True), keep, STRETCH, spacing=12))

    def check_kept(self) -> None:
        if not self._kept.isChecked():
            raise BadInput(msg("Print the code or write it down, then tick the box."))

    def print_on(self, paper: QPagedPaintDevice) -> None:
        heading, advice = map(html.escape, (tr("Rummy Club recovery code"), self._advice))
        page = QTextDocument()
        page.setHtml(
            f'<p style="font-size: 16pt">{heading}</p>'
            f'<p style="font-size: 24pt; font-weight: bold">{self.code}</p>'
            f'<p style="font-size: 12pt">{advice}</p>'
        )
        page.print_(paper)

    def _ask_for_printer(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # Looking for printers is slow.

        self._printer = printer = QPrinter()
        asking = QPrintDialog(printer, self)
        asking.accepted.connect(lambda: self.print_on(printer))
        asking.finished.connect(asking.deleteLater)
        # QPrintDialog's own `open` hides the one that takes no arguments.
        QDialog.open(asking)
