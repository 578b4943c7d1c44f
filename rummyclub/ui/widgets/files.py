"""Asking for a file or a folder, without blocking the window."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from rummyclub.text.messages import words

Chosen = Callable[[str], object]


def ask_to_open(parent: QWidget, title: str, kinds: str, chosen: Chosen, start: str = "") -> None:
    """`kinds` is a filter such as `Rule files (*.toml)`; `;;` divides several."""
    _chooser(parent, title, kinds, chosen, start, QFileDialog.FileMode.ExistingFile).open()


def ask_for_folder(parent: QWidget, title: str, chosen: Chosen, start: str = "") -> None:
    _chooser(parent, title, "", chosen, start, QFileDialog.FileMode.Directory).open()


def ask_to_save(
    parent: QWidget, title: str, kinds: str, chosen: Chosen, name: str, start: str = ""
) -> None:
    """`name` is proposed, and its ending is added to a name typed without one."""
    chooser = _chooser(parent, title, kinds, chosen, start, QFileDialog.FileMode.AnyFile)
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chooser.setDefaultSuffix(name.rpartition(".")[2])
    chooser.filterSelected.connect(lambda kind: chooser.setDefaultSuffix(kind.split(".")[-1][:-1]))
    chooser.selectFile(name)
    chooser.open()


def _chooser(
    parent: QWidget, title: str, kinds: str, chosen: Chosen, start: str, mode: QFileDialog.FileMode
) -> QFileDialog:
    chooser = QFileDialog(parent, words(title), start, words(kinds))
    chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    chooser.setFileMode(mode)
    chooser.fileSelected.connect(chosen)
    return chooser
