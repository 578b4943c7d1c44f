"""Who is at the desk, and what they may do."""

from dataclasses import dataclass
from enum import StrEnum

from rummyclub.errors import NotAllowed
from rummyclub.text.messages import Message, msg


class Role(StrEnum):
    ATTENDANT = "attendant"
    SCOREKEEPER = "scorekeeper"
    COMMITTEE = "committee"

    @property
    def label(self) -> Message:
        match self:
            case Role.ATTENDANT:
                return msg("attendant")
            case Role.SCOREKEEPER:
                return msg("scorekeeper")
            case Role.COMMITTEE:
                return msg("committee")


ATTENDANT, SCOREKEEPER, COMMITTEE = ANY_STAFF = tuple(Role)


@dataclass(frozen=True)
class Caller:
    # The audit trail keeps this as the actor.
    name: str
    roles: frozenset[Role] = frozenset()
    # The phone in use, which the audit trail keeps in place of the computer's name.
    device: str = ""
    # A table's phone holds no role, and acts for this one sitting.
    sitting: int = 0

    def require(self, *roles: Role) -> None:
        """Refuse unless one of `roles` is held."""
        if roles and self.roles.isdisjoint(roles):
            who = _any_of(roles)
            raise NotAllowed(msg("This is for {who}. Sign in with that role to go on.", who=who))


def _any_of(roles: tuple[Role, ...]) -> Message:
    last = msg("the {role}", role=roles[-1].label)
    return msg("{items} or {last}", items=_any_of(roles[:-1]), last=last) if roles[1:] else last


NOBODY = Caller("nobody")
# Whoever can run a command on the file could change it by other means, so no PIN is asked.
COMMAND_LINE = Caller("command line", frozenset(Role))
