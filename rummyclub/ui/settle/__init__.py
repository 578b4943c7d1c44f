"""The Settle screen, and the forms that close a table and hand over its kitty."""

from rummyclub.ui.settle.closing import open_close_table
from rummyclub.ui.settle.kitty import open_handover
from rummyclub.ui.settle.screen import SettleScreen

__all__ = ["SettleScreen", "open_close_table", "open_handover"]
