"""A phone's photograph: reading it, and checking the cards made of it."""

from dataclasses import dataclass

from rummyclub.desk.core.callers import SCOREKEEPER
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.deal_entry.labels import label_places
from rummyclub.desk.deal_entry.photographs import Position, check_cards, read_photograph
from rummyclub.desk.play.sheets import sitting_sheets
from rummyclub.rules.cards import parse_card
from rummyclub.text.messages import Message
from rummyclub.vision.reading import Found

# The room that a page's label takes, in the picture's longer side.
_LABEL_WIDTH, _LABEL_HEIGHT = 0.07, 0.036


@dataclass(frozen=True)
class Marked:
    """A `Found`, as a page takes it. A place to fill has an empty `card`."""

    card: str
    x: float
    y: float
    size: float
    doubtful: bool
    # The centre of its label, in the same fractions as `x` and `y`.
    label_at: tuple[float, float]


@dataclass(frozen=True)
class Read:
    jpeg: bytes
    groups: list[list[Marked]]


@dataclass(frozen=True)
class Checked:
    sentence: Message
    extra: list[Position]
    right_number: bool
    confirmable: bool


@query(SCOREKEEPER, for_table=True)
def pack_indices(view: View, sitting_id: int) -> int:
    return view.settings.pack_indices


def read(desk: Desk, sitting_id: int, raw: bytes) -> Read:
    """It stores nothing, and holds no transaction open while it reads."""
    seen = read_photograph(raw, desk.ask(pack_indices, sitting_id))
    (width, height), side = seen.size, max(seen.size)
    labels = label_places(seen.reading, seen.size, (_LABEL_WIDTH * side, _LABEL_HEIGHT * side))

    def marked(one: Found) -> Marked:
        x, y = labels[one]
        card = str(one.card or "")
        return Marked(card, one.x, one.y, one.size, one.doubtful, (x / width, y / height))

    return Read(seen.jpeg, [list(map(marked, group)) for group in seen.reading.groups])


@query(SCOREKEEPER, for_table=True)
def check(view: View, sitting_id: int, groups: list[list[str]], drawn: bool) -> Checked:
    cards = [[parse_card(card) if card else None for card in group] for group in groups]
    found = check_cards(sitting_sheets(view, sitting_id).sheet.game.rules, cards, drawn)
    return Checked(found.sentence, sorted(found.extra), found.right_number, found.confirmable)
