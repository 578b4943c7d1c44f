"""What an action changed, in terms broad enough for a screen to say what it shows."""

from collections.abc import Iterable
from enum import Enum, auto


class Topic(Enum):
    ROOM = auto()
    SHEETS = auto()
    MONEY = auto()
    PEOPLE = auto()
    CASES = auto()
    SETTINGS = auto()
    STAFF = auto()
    TRAIL = auto()  # Every action adds to the audit trail.


EVERYTHING = frozenset(Topic)

_OF_TABLE = {
    **dict.fromkeys(("sitting", "queue", "room_table", "visit"), Topic.ROOM),
    **dict.fromkeys(("ruleset", "game", "event", "entry", "picture"), Topic.SHEETS),
    **dict.fromkeys(("transfer", "receipt", "upi_reference"), Topic.MONEY),
    **dict.fromkeys(("bill", "billed", "bill_cancelled"), Topic.MONEY),
    **dict.fromkeys(("case_file", "case_step"), Topic.CASES),
    **dict.fromkeys(("change", "floor_event"), Topic.TRAIL),
    "person": Topic.PEOPLE,
    "setting": Topic.SETTINGS,
    **dict.fromkeys(("staff", "device", "link_key"), Topic.STAFF),
}


def topics_of(written: Iterable[str]) -> frozenset[Topic]:
    """From the tables that were written, so that no use case can forget to say.

    A table that is not listed, such as one that moves the club day, changes everything.
    """
    found = {Topic.TRAIL}
    for table in written:
        found.update([_OF_TABLE[table]] if table in _OF_TABLE else EVERYTHING)
    return frozenset(found)
