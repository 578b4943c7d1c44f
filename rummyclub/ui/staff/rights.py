"""Sparing someone a form that the desk would refuse at the end."""

from collections.abc import Callable

from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.errors import RummyClubError
from rummyclub.ui.hub import Hub


def for_committee(hub: Hub, step: Callable[[], object]) -> Callable[[], None]:
    """`step` as a button's action. Anyone else is told whose it is, and offered the sign-in."""

    def pressed() -> None:
        try:
            hub.desk.caller.require(COMMITTEE)
            step()
        except RummyClubError as error:
            hub.complain(error)

    return pressed
