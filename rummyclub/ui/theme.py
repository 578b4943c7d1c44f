"""Colours, fonts and the style sheet. A widget keeps its `Look` in its `role` property."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files
from string import Template
from typing import cast

from PySide6.QtCore import QLocale, QLoggingCategory
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from rummyclub.text.scripts import SCRIPTS

FAMILIES = ["Noto Sans", *(f"Noto Sans {script}" for script in SCRIPTS), "Noto Sans Symbols2"]
USUAL_SIZE = 15
# How much larger than other text the totals and entries of the Score screen are.
FIGURE_STEP = 13
TEXT_SIZES = range(13, 21)


class Look(StrEnum):
    """How a widget is drawn. The style sheet selects by these values."""

    PLAIN = ""
    # Text.
    TITLE = "title"
    HEADING = "heading"
    STRONG = "strong"
    MUTED = "muted"
    SMALL = "small"
    # On the Score screen: a total, whose entry is being typed, and who deals.
    FIGURE = "figure"
    TURN = "turn"
    DEALER = "dealer"
    # Messages. An empty message line is QUIET, which keeps its height.
    GOOD = "good"
    INFO = "info"
    WARN = "warn"
    BAD = "bad"
    QUIET = "quiet"
    # Only for the message line: a refusal that signing in would lift, and an addition to the
    # complaint that is showing.
    LOCKED = "locked"
    ALSO = "also"
    # Buttons, which may also be SMALL.
    PRIMARY = "primary"
    DANGER = "danger"
    NAV = "nav"
    # Text fields.
    LARGE = "large"
    CELL = "cell"
    FAULT = "fault"
    UNREAD = "unread"
    # Panels. A TARGET is a card that something is being dragged over.
    CARD = "card"
    TARGET = "target"
    NOTICE = "notice"
    NEXT = "next"  # The notice to attend to first.
    RAIL = "rail"
    CLEAR = "clear"


class Tone(StrEnum):
    """The colour of a piece of painted text. Each names a field of `Colours`."""

    TEXT = "text"
    MUTED = "muted"
    GOOD = "good"
    WARN = "warn"
    BAD = "bad"


@dataclass(frozen=True)
class Colours:
    """Each `*_soft` is a background on which its namesake, and `text`, can be read."""

    window: str
    surface: str
    stripe: str
    line: str
    text: str
    muted: str
    accent: str
    accent_soft: str
    on_accent: str
    good: str
    good_soft: str
    bad: str
    bad_soft: str
    warn: str
    warn_soft: str
    felt: str
    on_felt: str
    rail: str
    gold: str


LIGHT = Colours(
    window="#f4f2ec",
    surface="#ffffff",
    stripe="#f8f7f3",
    line="#d3cfc3",
    text="#1c2420",
    muted="#59635d",
    accent="#14634a",
    accent_soft="#dcefe6",
    on_accent="#ffffff",
    good="#14683a",
    good_soft="#e0f2e5",
    bad="#ac2318",
    bad_soft="#fce8e5",
    warn="#774b00",
    warn_soft="#fdf0d0",
    felt="#1c6b50",
    on_felt="#ffffff",
    rail="#12352a",
    gold="#f0c050",
)
DARK = Colours(
    window="#151a18",
    surface="#1f2623",
    stripe="#242c29",
    line="#414c47",
    text="#e9ede9",
    muted="#a5b1aa",
    accent="#62cfa3",
    accent_soft="#20443a",
    on_accent="#08211a",
    good="#7cd99d",
    good_soft="#1c3a28",
    bad="#ff9c92",
    bad_soft="#48231f",
    warn="#f2c66b",
    warn_soft="#40331a",
    felt="#1a5843",
    on_felt="#ffffff",
    rail="#0c1f19",
    gold="#f0c050",
)


def colours() -> Colours:
    """The theme in force, for widgets that paint themselves. Ask at each paint."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def font(scale: float = 1, *, bold: bool = False) -> QFont:
    """The app's font at a multiple of the chosen text size."""
    chosen = QApplication.font()
    chosen.setPixelSize(round(max(chosen.pixelSize(), 12) * scale))
    chosen.setBold(bold)
    return chosen


def apply_theme(*, dark: bool = False, size: int = USUAL_SIZE) -> None:
    app = cast(QApplication, QApplication.instance())
    _set_up_once(app)
    chosen = QFont(FAMILIES)
    chosen.setPixelSize(size)
    app.setFont(chosen)
    tones = DARK if dark else LIGHT
    app.setPalette(_palette(tones))
    resources = files("rummyclub.resources")
    sheet = Template((resources / "style.qss").read_text("utf-8"))
    sizes = {"small": size - 2, "body": size, "large": size + 3, "title": size + 8}
    sizes["figure"] = size + FIGURE_STEP
    app.setStyleSheet(
        sheet.substitute(
            asdict(tones),
            icons=str(resources / "icons").replace("\\", "/"),
            **{name: f"{pixels}px" for name, pixels in sizes.items()},
        )
    )


@cache
def _set_up_once(app: QApplication) -> None:
    app.setStyle("Fusion")
    # Qt reports each font that it passes over on its way to the one for a script.
    QLoggingCategory.setFilterRules("qt.text.font.db=false")
    QLocale.setDefault(QLocale("en_IN"))
    for file in (files("rummyclub.resources") / "fonts").iterdir():
        if file.name.endswith(".ttf"):
            QFontDatabase.addApplicationFont(str(file))


def _palette(tones: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(tones.surface), QColor(tones.window))
    for roles, colour in (
        ((role.Base, role.Button, role.ToolTipBase), tones.surface),
        ((role.AlternateBase,), tones.stripe),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), tones.text),
        ((role.PlaceholderText,), tones.muted),
        ((role.Highlight, role.Accent, role.Link), tones.accent),
        ((role.HighlightedText,), tones.on_accent),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    return palette
