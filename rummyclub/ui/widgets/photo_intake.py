"""Taking a photograph in: from a file that is chosen, dropped or copied, or as a pasted image."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QMimeData, QObject, Signal
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from rummyclub.desk.deal_entry.photographs import picture_file
from rummyclub.ui.widgets.files import ask_to_open
from rummyclub.ui.words import tr

# Gives the picture's bytes. It may be slow, so it is called off the window's thread.
Source = Callable[[], bytes]


class PhotoIntake(QObject):
    """Watches `host` and the fields in it. Text that is pasted or dropped is left to them."""

    offered = Signal(object)

    def __init__(self, host: QWidget) -> None:
        super().__init__(host)
        self._host = host
        self._folder = ""
        host.setAcceptDrops(True)
        for widget in (host, *host.findChildren(QLineEdit)):
            widget.installEventFilter(self)

    def ask_for_file(self) -> None:
        kinds = tr("Pictures (*.jpg *.jpeg *.png *.webp);;All files (*)")
        ask_to_open(self._host, tr("Choose a photograph"), kinds, self._chosen, self._folder)

    def _chosen(self, path: str) -> None:
        self._folder = str(Path(path).parent)
        self.offered.emit(partial(picture_file, Path(path)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent) and _holds_picture(event.mimeData()):
            event.acceptProposedAction()
            if event.type() == QEvent.Type.Drop:
                self.offered.emit(_source(event.mimeData()))
            return True
        if isinstance(event, QKeyEvent) and _is_paste(event):
            copied = QGuiApplication.clipboard().mimeData()
            if copied and _holds_picture(copied):
                self.offered.emit(_source(copied))
                return True
        return False


def _is_paste(event: QKeyEvent) -> bool:
    return event.type() == QEvent.Type.KeyPress and event.matches(QKeySequence.StandardKey.Paste)


def _files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]


def _holds_picture(content: QMimeData) -> bool:
    # A spreadsheet copies its cells both as text and as an image of them.
    is_text = content.hasText() and not content.hasUrls()
    return bool(_files(content)) or (content.hasImage() and not is_text)


def _source(content: QMimeData) -> Source:
    if files := _files(content):
        return partial(picture_file, files[0])
    return partial(_encoded, QImage(content.imageData()))


def _encoded(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "JPEG", 95)  # type: ignore[call-overload]
    return bytes(buffer.data().data())
