"""A phone's photograph: reading it, checking the cards made of it, and keeping it."""

from dataclasses import dataclass

from rummyclub.desk.core.callers import SCOREKEEPER
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.deal_entry.photographs import Position, check_cards, read_photograph
from rummyclub.desk.play.sheets import sitting_sheets
from rummyclub.rules.cards import parse_card
from rummyclub.text.messages import Message
from rummyclub.vision.reading import Found


@dataclass(frozen=True)
class Marked:
    """A `Found`, as a page takes it. A place to fill has an empty `card`."""

    card: str
    x: float
    y: float
    size: float
    doubtful: bool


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
    return Read(seen.jpeg, [[_marked(one) for one in group] for group in seen.reading.groups])


def _marked(found: Found) -> Marked:
    return Marked(str(found.card or ""), found.x, found.y, found.size, found.doubtful)


@query(SCOREKEEPER, for_table=True)
def check(view: View, sitting_id: int, groups: list[list[str]], drawn: bool) -> Checked:
    cards = [[parse_card(card) if card else None for card in group] for group in groups]
    found = check_cards(sitting_sheets(view, sitting_id).sheet.game.rules, cards, drawn)
    return Checked(found.sentence, sorted(found.extra), found.right_number, found.confirmable)


def encoded_afresh(raw: bytes) -> bytes:
    """A phone's own bytes are never stored, since they could hold more than a picture."""
    # Imported here, so that serving does not wait for NumPy.
    from rummyclub.vision.pictures import open_picture, reduced

    return reduced(open_picture(raw))
