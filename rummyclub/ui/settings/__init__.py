"""The rule book, the club's settings and first-run set-up."""

from rummyclub.ui.settings.screen import SettingsScreen

__all__ = ["SettingsScreen"]
