"""Rummy Club: seating, scores, rulings and accounts for a club's card room.

The names in `__all__` are the whole public API. Everything else may change between releases.
"""

from rummyclub.errors import BadInput, RummyClubError
from rummyclub.rules.catalogue import load_rules
from rummyclub.rules.judge import judge
from rummyclub.rules.verdict import Verdict

__all__ = ["BadInput", "RummyClubError", "Verdict", "judge", "load_rules"]
