"""Rummikub's referee and turn timer, and the baize and keypad that the hand checker shares."""

from rummyclub.ui.referee.panel import RefereePanel
from rummyclub.ui.referee.timer import TurnTimer

__all__ = ["RefereePanel", "TurnTimer"]
