"""The hand checker."""

from rummyclub.ui.checker.panel import HandPanel
from rummyclub.ui.checker.screen import CheckerScreen

__all__ = ["CheckerScreen", "HandPanel"]
