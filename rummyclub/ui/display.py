"""Checking that a window can open before Qt tries, since Qt aborts when it cannot."""

import ctypes
import os
import re
import sys
from pathlib import Path

from rummyclub.errors import MachineFailure
from rummyclub.text.messages import Message, msg

_PACKAGES = (  # not shown
    "libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def check_display() -> None:
    try:
        from PySide6 import QtCore, QtWidgets  # noqa: F401
    except ImportError as error:
        raise missing_library(error) from None
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if not sys.platform.startswith("linux") or platform not in ("", "xcb"):
        return
    if os.environ.get("WAYLAND_DISPLAY") and not platform:
        return
    plugins = QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath)
    if not os.environ.get("DISPLAY"):
        raise _no_display(msg("There is no display to open the window on."))
    try:
        # Qt's own message blames libxcb-cursor whichever library is missing.
        ctypes.CDLL(str(Path(plugins) / "platforms" / "libqxcb.so"))
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError as error:
        raise missing_library(error) from None
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    if xcb.xcb_connection_has_error(connection):
        raise _no_display(msg("The display {name} does not answer.", name=os.environ["DISPLAY"]))
    # The connection stays open: an X server with no other client resets when its last one leaves.


def _no_display(cause: Message) -> MachineFailure:
    return MachineFailure(
        msg(
            "{cause} Run this on a desktop, or install xvfb and xauth and put xvfb-run before "
            "the command. The commands in rummyclub --help need no display.",
            cause=cause,
        )
    )


def missing_library(error: Exception) -> MachineFailure:
    if not sys.platform.startswith("linux"):
        return MachineFailure(
            msg(
                "A part of Qt could not be loaded ({error}). Install Rummy Club again.", error=error
            )
        )
    library = re.search(r"[\w.+-]+\.so[.\d]*(?=: cannot open)", str(error))
    return MachineFailure(
        msg(
            "The window needs {library}, which is not installed. "
            "On Debian or Ubuntu, run: sudo apt-get install {packages}",
            library=library[0] if library else f"Qt ({error})",
            packages=_PACKAGES,
        )
    )
