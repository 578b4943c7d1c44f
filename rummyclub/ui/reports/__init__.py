"""The Reports screen, and the preview that other screens open for one report."""

from rummyclub.ui.reports.dialog import open_report
from rummyclub.ui.reports.screen import ReportsScreen

__all__ = ["ReportsScreen", "open_report"]
