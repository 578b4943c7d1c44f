"""A link on the screen, and on paper."""

from collections.abc import Mapping
from datetime import datetime

from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QDialog, QWidget

from rummyclub.desk.reports.code_cards import code_cards
from rummyclub.printing import render_pdf
from rummyclub.ui.hub import Hub
from rummyclub.ui.reports.pages import Printout
from rummyclub.ui.widgets.basics import STRETCH, column, label, row
from rummyclub.ui.widgets.fields import text_field
from rummyclub.ui.widgets.qr import code_picture
from rummyclub.ui.words import tr

_SIDE = 420


class Code(QWidget):
    """A link's code, above the link itself."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.picture, self.link = label(), text_field(name)
        self.link.setReadOnly(True)
        self.setLayout(column(row(STRETCH, self.picture, STRETCH), self.link))
        self.hide()

    def show_link(self, link: str) -> None:
        self.setVisible(bool(link))
        if link and link != self.link.text():
            self.picture.setPixmap(code_picture(link, _SIDE))
            self.link.setText(link)


def cards_pdf(hub: Hub, links: Mapping[str, str]) -> bytes:
    return render_pdf(
        hub.ask(code_cards, links, datetime.fromtimestamp(hub.desk.clock(), hub.zone))
    )


def print_cards(hub: Hub, links: Mapping[str, str]) -> None:
    def choose_printer(pdf: bytes) -> None:
        printout = Printout(pdf, roll=False)
        box = QPrintDialog(printout.printer, hub.window)
        sent = tr("The codes were sent to the printer.")
        box.accepted.connect(lambda: hub.background(printout.run, lambda _: hub.say(sent)))
        box.finished.connect(box.deleteLater)
        QDialog.open(box)

    hub.background(lambda: cards_pdf(hub, links), choose_printer)
