"""Rummikub's referee and turn timer."""

from rummyclub.ui.referee.panel import RefereePanel
from rummyclub.ui.referee.timer import TurnTimer

__all__ = ["RefereePanel", "TurnTimer"]
