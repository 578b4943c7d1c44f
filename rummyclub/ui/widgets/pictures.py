"""Showing a photograph, and those that are kept with a deal."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rummyclub.desk.play.pictures import GONE, KeptPicture
from rummyclub.text.messages import words
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import column, label, row, show_message
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


class PictureView(QWidget):
    """A JPEG, whole and as large as will fit."""

    def __init__(self, jpeg: bytes = b"") -> None:
        super().__init__()
        self.setAccessibleName(tr("The photograph"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 120)
        self.show_jpeg(jpeg)

    def show_jpeg(self, jpeg: bytes) -> None:
        self.image = QImage.fromData(jpeg)
        self._scaled = QImage()
        self.update()

    @property
    def frame(self) -> QRectF:
        """Where the picture is drawn."""
        fit = Qt.AspectRatioMode.KeepAspectRatio
        frame = QRectF(0, 0, 0, 0)
        frame.setSize(QSizeF(self.image.size()).scaled(QSizeF(self.size()), fit))
        frame.moveCenter(QRectF(self.rect()).center())
        return frame

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colours().rail))
            if self.image.isNull():
                return
            # The painter's own scaling skips pixels, which breaks up the small print on a card.
            size = (self.frame.size() * self.devicePixelRatio()).toSize()
            if self._scaled.size() != size:
                smooth = Qt.TransformationMode.SmoothTransformation
                self._scaled = self.image.scaled(size, mode=smooth)
            painter.drawImage(self.frame, self._scaled)


class KeptPictures(QWidget):
    """A deal's photographs, one at a time."""

    def __init__(self) -> None:
        super().__init__()
        self._offered: Sequence[KeptPicture] = ()
        self._which: Choice[int] = Choice(tr("Which photograph"))
        self._note, self._view = label(wrap=True), PictureView()
        self._which.currentIndexChanged.connect(self._show_chosen)
        self.setLayout(column(row(self._which), self._note, self._view, grow=self._view))
        self._show_chosen()

    @property
    def pictures(self) -> list[KeptPicture]:
        """Another viewer that is offered these opens on the one that is showing here."""
        showing = self._which.currentIndex()
        return [one._replace(shown_first=at == showing) for at, one in enumerate(self._offered)]

    def offer(self, pictures: Sequence[KeptPicture]) -> None:
        if pictures == self._offered:
            return
        self._offered, count = pictures, len(pictures)
        self._which.offer(
            [
                (tr("{n} of {count}: {caption}", n=at + 1, count=count, caption=one.caption), at)
                for at, one in enumerate(pictures)
            ]
        )
        self._which.choose(next((at for at, one in enumerate(pictures) if one.shown_first), 0))
        self._show_chosen()

    def _show_chosen(self) -> None:
        at = self._which.currentIndex()
        jpeg = self._offered[at].jpeg if 0 <= at < len(self._offered) else b""
        missing = words(GONE) if self._offered else tr("This deal has no photograph.")
        show_message(self._note, "" if jpeg else missing, Look.INFO)
        self._which.setVisible(bool(self._offered))
        self._view.show_jpeg(jpeg)
        self._view.setVisible(bool(jpeg))


def large_size(hub: Hub, lines_besides: int) -> QSize:
    """As much of the window as a form's picture may take, beside so many lines of other things."""
    height = hub.window.height() - lines_besides * theme.font().pixelSize()
    return QSize(min(hub.window.width() - 140, 1500), max(min(height, 800), 240))


def show_pictures(hub: Hub, pictures: Sequence[KeptPicture], record: str = "") -> None:
    """`record` is what was written down about the deal's hands and rulings."""
    title = tr("Details of the deal") if record else tr("Photographs of the deal")
    form = Form(hub, title, tr("Close"))
    form.cancel.hide()
    if record:
        form.add("", label(record, wrap=True))
    viewer = form.add("", KeptPictures())
    viewer.offer(pictures)
    if any(one.jpeg for one in pictures):
        viewer.setMinimumSize(large_size(hub, 14 + 2 * len(record.splitlines())))
    form.start(lambda _: None)
