"""The audit trail, checks, backups and desks.

The backup watch is imported at launch, so the rest is loaded only when asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rummyclub.ui.records.desks import open_connect
    from rummyclub.ui.records.restore import open_restore
    from rummyclub.ui.records.screen import RecordsScreen

__all__ = ["RecordsScreen", "open_connect", "open_restore"]

_MODULES = {"RecordsScreen": "screen", "open_connect": "desks", "open_restore": "restore"}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
