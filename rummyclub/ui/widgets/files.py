"""Asking for a file or a folder, without blocking the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from rummyclub.desk.core.places import data_folder
from rummyclub.text.messages import words
from rummyclub.ui.prefs import recall, remember

Chosen = Callable[[str], object]


def ask_to_open(parent: QWidget, title: str, kinds: str, chosen: Chosen, start: str = "") -> None:
    """`kinds` is a filter such as `Rule files (*.toml)`; `;;` divides several."""
    _chooser(parent, title, kinds, chosen, start, QFileDialog.FileMode.ExistingFile).open()


def ask_for_folder(parent: QWidget, title: str, chosen: Chosen, start: str = "") -> None:
    _chooser(parent, title, "", chosen, start, QFileDialog.FileMode.Directory).open()


def ask_to_save(parent: QWidget, title: str, kinds: str, chosen: Chosen, name: str) -> None:
    """`name` is proposed, and its ending is added to a name typed without one."""
    chooser = _chooser(parent, title, kinds, chosen, "", QFileDialog.FileMode.AnyFile)
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chooser.setDefaultSuffix(name.rpartition(".")[2])
    chooser.filterSelected.connect(lambda kind: chooser.setDefaultSuffix(kind.split(".")[-1][:-1]))
    chooser.selectFile(name)
    chooser.open()


def _chooser(
    parent: QWidget, title: str, kinds: str, chosen: Chosen, start: str, mode: QFileDialog.FileMode
) -> QFileDialog:
    """With no `start`, it opens where a file or folder was last chosen at this desk."""
    memory = data_folder() / "last-folder.json"
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)

    def keep(path: str) -> None:
        remember(memory, path if mode == QFileDialog.FileMode.Directory else str(Path(path).parent))

    start = start or recall(memory, str) or documents
    chooser = QFileDialog(parent, words(title), start, words(kinds))
    chooser.fileSelected.connect(keep)
    chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    chooser.setFileMode(mode)
    chooser.fileSelected.connect(chosen)
    return chooser
