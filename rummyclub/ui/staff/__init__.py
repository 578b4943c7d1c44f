"""Signing in, and the staff accounts."""

from rummyclub.ui.staff.gate import Gate

__all__ = ["Gate"]
