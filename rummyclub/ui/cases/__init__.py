"""The Fines and cases screen, and the form for a complaint."""

from rummyclub.ui.cases.forms import open_complaint
from rummyclub.ui.cases.screen import CasesScreen

__all__ = ["CasesScreen", "open_complaint"]
