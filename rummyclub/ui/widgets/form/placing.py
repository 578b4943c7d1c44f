"""Where a form goes on the display.

Every rectangle is the inside of a form. Qt learns the size of a window's frame only some time
after it appears, and until then `move` would put the title bar off the top of the display.
"""

from PySide6.QtCore import QMargins, QPoint, QRect, QSize
from PySide6.QtWidgets import QApplication, QWidget

from rummyclub.ui import theme

_FRAME = QMargins(4, 32, 4, 4)  # About what a window manager adds.
# Left free under a form, in lines of type, so that a refusal need not push it up the display.
_LINES_BELOW = 13


def bounds(window: QWidget) -> QRect:
    """What a form over `window` may cover, with its title bar still on the display."""
    display = window.screen().availableGeometry()
    if QApplication.platformName() == "offscreen":  # Its display is smaller than the window.
        display = display.united(window.frameGeometry())
    return display.marginsRemoved(_FRAME)


def centred(size: QSize, window: QWidget) -> QRect:
    """In the middle of `window`, or higher if the form would have no room there to grow."""
    place = QRect(QPoint(), size)
    place.moveCenter(window.geometry().center())
    lowest = bounds(window).bottom() - _LINES_BELOW * theme.font().pixelSize()
    place.moveBottom(min(place.bottom(), lowest))
    return place


def within(place: QRect, limits: QRect) -> QRect:
    """`place`, moved as little as will bring it inside."""
    x = max(min(place.x(), limits.right() + 1 - place.width()), limits.x())
    y = max(min(place.y(), limits.bottom() + 1 - place.height()), limits.y())
    return QRect(QPoint(x, y), place.size())
