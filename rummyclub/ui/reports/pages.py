"""A PDF's pages on the screen and on the printer."""

from threading import Event

from PySide6.QtCore import QObject, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QPageSize, QPainter, QPixmap, QResizeEvent
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QScrollArea
from shiboken6 import isValid

from rummyclub.errors import MachineFailure
from rummyclub.printing import PageImage, page_count, page_image
from rummyclub.text.messages import msg
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import label
from rummyclub.ui.words import tr

_LARGEST_SCALE = 1.7
_PRINTED_DOTS_AN_INCH = 300
_POINTS_AN_INCH = 72


def _picture(page: PageImage) -> QImage:
    """A copy, since a QImage does not keep its bytes alive."""
    layout = QImage.Format.Format_RGB888
    return QImage(page.pixels, page.width, page.height, page.stride, layout).copy()


class PageView(QScrollArea):
    """One page at a time, as wide as there is room for. Left and Right turn the pages."""

    turned = Signal()

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._drawing = hub, 0
        self.pdf, self.index, self.count = b"", 0, 0
        self.paper = label()
        self.setWidget(self.paper)
        self.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setAccessibleName(tr("Preview"))

    def show_pdf(self, pdf: bytes) -> None:
        """Empty bytes clear the view."""
        self.pdf, self.count = pdf, page_count(pdf) if pdf else 0
        self.paper.clear()
        self.paper.adjustSize()
        self.turn_to(0)

    def turn_to(self, index: int) -> None:
        self.index = max(min(index, self.count - 1), 0)
        self.verticalScrollBar().setValue(0)
        self._draw()
        self.turned.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.turn_to(self.index + (1 if event.key() == Qt.Key.Key_Right else -1))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._draw()

    def _draw(self) -> None:
        self._drawing += 1
        drawing, pdf, index = self._drawing, self.pdf, self.index
        room, sharpness = max(self.viewport().width() - 8, 100), self.devicePixelRatioF()

        def draw() -> QImage | None:
            if drawing != self._drawing:
                return None
            width, _ = page_image(pdf, index, 0.01).points
            picture = _picture(
                page_image(pdf, index, min(room / width, _LARGEST_SCALE) * sharpness)
            )
            picture.setDevicePixelRatio(sharpness)
            return picture

        if pdf:
            self._hub.background(draw, lambda picture: self._show_page(drawing, picture))

    def _show_page(self, drawing: int, picture: QImage | None) -> None:
        if picture is not None and drawing == self._drawing and isValid(self):
            self.paper.setPixmap(QPixmap.fromImage(picture))
            self.paper.adjustSize()


def paper_of(page: PageImage) -> QPageSize:
    return QPageSize(QSizeF(*page.points), QPageSize.Unit.Point)


class Printout(QObject):
    """A PDF sent to a printer as pictures, which every driver takes. `run` is for a thread."""

    stepped = Signal(int, int)

    def __init__(self, pdf: bytes, *, roll: bool) -> None:
        super().__init__()
        self.cancelled = Event()
        self._pdf, self._roll = pdf, roll
        self.printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self.printer.setFullPage(True)
        self.printer.setPageSize(paper_of(page_image(pdf, 0, 0.01)))

    def run(self) -> int:
        """Returns how many pages were sent."""
        printer, painter, count = self.printer, QPainter(), page_count(self._pdf)
        ranges = printer.pageRanges()
        wanted = [at for at in range(count) if ranges.isEmpty() or ranges.contains(at + 1)]
        if not printer.supportsMultipleCopies():
            wanted *= printer.copyCount()
        scale = min(printer.resolution(), _PRINTED_DOTS_AN_INCH) / _POINTS_AN_INCH
        try:
            for done, index in enumerate(wanted):
                if self.cancelled.is_set():
                    printer.abort()
                    return 0
                self._print(painter, page_image(self._pdf, index, scale))
                self.stepped.emit(done + 1, len(wanted))
        finally:
            if painter.isActive():
                painter.end()
        return len(wanted)

    def _print(self, painter: QPainter, page: PageImage) -> None:
        printer = self.printer
        if self._roll:
            printer.setPageSize(paper_of(page))
        if not (printer.newPage() if painter.isActive() else painter.begin(printer)):
            raise MachineFailure(msg("The printer did not take the page. Check that it is on."))
        paper = printer.paperRect(QPrinter.Unit.DevicePixel).size()
        size = QSizeF(*page.points) * (printer.resolution() / _POINTS_AN_INCH)
        size = size.scaled(size.boundedTo(paper), Qt.AspectRatioMode.KeepAspectRatio)
        painter.drawImage(QRectF(0, 0, size.width(), size.height()), _picture(page))
