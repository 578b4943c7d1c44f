"""The failures a user is told about. Any other exception is a bug."""


class RummyClubError(Exception):
    """A failure whose text is a sentence fit to show to a user."""


class BadInput(RummyClubError, ValueError):
    """Something typed, or read from a file, makes no sense."""


class Refusal(RummyClubError):
    """A rule said no. `overridable` is true where staff may go ahead by giving a reason."""

    def __init__(self, sentence: str, clause: str = "", *, overridable: bool = False) -> None:
        super().__init__(f"Rule {clause}: {sentence}" if clause else sentence)
        self.clause = clause
        self.overridable = overridable


class NotAllowed(Refusal):
    """Whoever is signed in lacks the role."""


class MachineFailure(RummyClubError):
    """The disk, the file, the clock or the connection failed. Nothing was changed."""
