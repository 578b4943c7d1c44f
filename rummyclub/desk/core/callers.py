"""Who is at the desk, and what they may do."""

from dataclasses import dataclass
from enum import StrEnum

from rummyclub.errors import NotAllowed


class Role(StrEnum):
    ATTENDANT = "attendant"
    SCOREKEEPER = "scorekeeper"
    COMMITTEE = "committee"


ATTENDANT, SCOREKEEPER, COMMITTEE = ANY_STAFF = tuple(Role)


@dataclass(frozen=True)
class Caller:
    name: str
    roles: frozenset[Role] = frozenset()

    def require(self, *roles: Role) -> None:
        """Refuse unless one of `roles` is held."""
        if roles and self.roles.isdisjoint(roles):
            who = " or ".join(f"the {role}" for role in roles)
            raise NotAllowed(f"This is for {who}. Sign in with that role to go on.")


NOBODY = Caller("nobody")
# Whoever can run a command on the file could change it by other means, so no PIN is asked.
COMMAND_LINE = Caller("command line", frozenset(Role))
