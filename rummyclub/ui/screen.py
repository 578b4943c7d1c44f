"""The base of every screen in the main window."""

from typing import Any

from PySide6.QtWidgets import QWidget

from rummyclub.ui.hub import Hub


class Screen(QWidget):
    """Built when first shown. The window gives it its margins."""

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self.hub = hub

    def refresh(self) -> None:
        """Show the club as it now is. Called when shown, and on each change while showing."""

    def arrive(self, **where: Any) -> None:
        """Called after `refresh` when the user comes here, with the arguments of `Hub.go`."""
