"""The failures a user is told about. Any other exception is a bug."""

from collections.abc import Callable

from rummyclub.text.messages import Message, msg, words

_SILENT = Message()


class RummyClubError(Exception):
    """A failure that a user is told of. `str` gives its `message` in the language being spoken."""

    def __init__(self, message: Message = _SILENT) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return words(self.message)


class BadInput(RummyClubError, ValueError):
    """Something typed, or read from a file, makes no sense."""


class Refusal(RummyClubError):
    """A rule said no. `overridable` is true where staff may go ahead by giving a reason."""

    def __init__(self, sentence: Message, clause: str = "", *, overridable: bool = False) -> None:
        ruled = msg("Rule {clause}: {sentence}", clause=clause, sentence=sentence)
        super().__init__(ruled if clause else sentence)
        self.clause = clause
        self.overridable = overridable


class NotAllowed(Refusal):
    """Whoever is signed in lacks the role."""


class MachineFailure(RummyClubError):
    """The disk, the file, the clock or the connection failed."""


class Busy(MachineFailure):
    """Another program or desk holds the club, so trying again may be enough."""


def failure_of(attempt: Callable[[], object]) -> RummyClubError | None:
    """What a user would be told of it, or None if it succeeds."""
    try:
        attempt()
    except RummyClubError as error:
        return error
    return None
