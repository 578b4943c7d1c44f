"""The roles of someone who stays signed in, while time passes and accounts change."""

from collections.abc import Iterable

from rummyclub.desk.core.callers import COMMITTEE, Caller
from rummyclub.desk.core.staff_list import Staff

IDLE_MINUTES = 5


def after_idleness(caller: Caller) -> Caller:
    """A desk that is left alone loses the committee's rights, and keeps the others."""
    return Caller(caller.name, caller.roles - {COMMITTEE})


def by_account(caller: Caller, accounts: Iterable[Staff], *, was_idle: bool) -> Caller:
    """With the roles that their account now has. Only signing in again undoes idleness."""
    own = (one for one in accounts if one.active and one.name == caller.name)
    now = Caller(caller.name, frozenset(role for one in own for role in one.roles))
    return after_idleness(now) if was_idle else now
