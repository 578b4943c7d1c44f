"""The Members screen, and the form that adds or changes a person."""

from rummyclub.ui.members.forms import open_member_form
from rummyclub.ui.members.screen import MembersScreen

__all__ = ["MembersScreen", "open_member_form"]
