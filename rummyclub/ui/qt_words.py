"""The words that Qt itself puts on buttons, menus and dialogs. It has none in our languages."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QTranslator

from rummyclub.ui.words import tr

# Elsewhere the same words are such things as the names of keys, which must stay as they are.
_CONTEXTS = frozenset(
    (
        *("QPlatformTheme", "QGnomeTheme", "QDialogButtonBox", "QMessageBox", "QScrollBar"),
        "QTabBar",
        *("QLineEdit", "QWidgetTextControl", "QFileDialog", "QFileSystemModel"),
        *("QPrintDialog", "QPrintWidget", "QPrintSettingsOutput"),
    )
)


class _Translator(QTranslator):
    """Qt asks from any thread, so the answers are worked out beforehand."""

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self.answers: dict[str, str] = {}

    def isEmpty(self) -> bool:
        return False

    def translate(  # None leaves Qt's own words.
        self, context: str, source: str, _meaning: str | None = None, _count: int = -1
    ) -> str | None:
        if context not in _CONTEXTS:
            return None
        # A letter marked for Alt has no counterpart in another script.
        return self.answers.get(source.replace("&", "").replace("...", "…"))


_translator = cache(_Translator)


def word_qt(*, english: bool) -> None:
    """Have Qt follow the language being spoken."""
    QCoreApplication.removeTranslator(_translator())
    if not english:
        _translator().answers = _buttons_and_menus() | _files() | _printing()
        QCoreApplication.installTranslator(_translator())


def _buttons_and_menus() -> dict[str, str]:
    return {
        "OK": tr("OK"),
        "Cancel": tr("Cancel"),
        "Yes": tr("Yes"),
        "No": tr("No"),
        "Close": tr("Close"),
        "Open": tr("Open the file"),
        "Save": tr("Save"),
        "Undo": tr("Undo"),
        "Redo": tr("Redo"),
        "Cut": tr("Cut the text"),
        "Copy": tr("Copy the text"),
        "Paste": tr("Paste"),
        "Delete": tr("Delete"),
        "Select All": tr("Select all"),
        "Scroll here": tr("Scroll here"),  # not shown
        "Top": tr("Go to the top"),
        "Bottom": tr("Go to the bottom"),
        "Page up": tr("Page up"),  # not shown
        "Page down": tr("Page down"),  # not shown
        "Scroll up": tr("Scroll up"),  # not shown
        "Scroll down": tr("Scroll down"),  # not shown
        "Left edge": tr("Left edge"),  # not shown
        "Right edge": tr("Right edge"),  # not shown
        "Page left": tr("Page left"),  # not shown
        "Page right": tr("Page right"),  # not shown
        "Scroll left": tr("Scroll left"),  # not shown
        "Scroll right": tr("Scroll right"),  # not shown
        "Scroll Left": tr("Scroll left"),  # not shown
        "Scroll Right": tr("Scroll right"),  # not shown
    }


def _files() -> dict[str, str]:
    return {
        "Look in:": tr("Look in:"),  # not shown
        "File name:": tr("File name:"),  # not shown
        "Files of type:": tr("Files of type:"),  # not shown
        "Directory:": tr("Folder:"),
        "Directories": tr("Folders"),
        "Choose": tr("Choose"),
        "Back": tr("Back"),
        "Forward": tr("Forward"),
        "Parent Directory": tr("The folder above"),
        "Create New Folder": tr("New folder"),
        "New Folder": tr("New folder"),
        "List View": tr("Show names only"),
        "Detail View": tr("Show details"),
        "Rename": tr("Rename"),
        "Remove": tr("Remove"),
        "Show hidden files": tr("Show hidden files"),  # not shown
        "Computer": tr("Computer"),
        "Name": tr("Name"),
        "Size": tr("Size"),
        "Type": tr("Kind of file"),
        "Date Modified": tr("Last changed"),
        # not shown
        "%1 already exists.\nDo you want to replace it?": tr(
            "{file} already exists. Replace it?", file="%1"
        ),
        # not shown
        "%1\nFile not found.\nPlease verify the correct file name was given.": tr(
            "There is no file called {file}.", file="%1"
        ),
        # not shown
        "%1\nDirectory not found.\nPlease verify the correct directory name was given.": tr(
            "There is no folder called {file}.", file="%1"
        ),
    }


def _printing() -> dict[str, str]:
    return {
        "Print": tr("Print"),
        "Printer": tr("Printer"),
        "Name:": tr("Name:"),
        "Properties": tr("Properties"),
        "Location:": tr("Location:"),
        "Type:": tr("Type:"),
        "Output file:": tr("Output file:"),  # not shown
        "Print to File (PDF)": tr("Print to a PDF file"),  # not shown
        "Write PDF file": tr("Print to a PDF file"),
        "Options >>": tr("Options >>"),
        "Options <<": tr("Options <<"),
        "Options": tr("Options"),
        "Copies": tr("Copies"),
        "Copies:": tr("Copies:"),
        "Print range": tr("Print range"),  # not shown
        "Print all": tr("Print all"),  # not shown
        "Pages": tr("Pages"),
        "Pages from": tr("Pages from"),  # not shown
        "to": tr("to page"),
        "Current Page": tr("This page"),
        "Selection": tr("What is selected"),
        "Page Set:": tr("Which pages:"),
        "All Pages": tr("All pages"),
        "Odd Pages": tr("Odd pages"),
        "Even Pages": tr("Even pages"),
        "Output Settings": tr("Printing"),
        "Collate": tr("Collate"),
        "Reverse": tr("Last page first"),
        "Color Mode": tr("Colour"),
        "Color": tr("Colour"),
        "Grayscale": tr("Shades of grey"),
        "Duplex Printing": tr("Print on both sides"),
        "None": tr("One side only"),
        "Long side": tr("Long side"),  # not shown
        "Short side": tr("Short side"),  # not shown
    }
