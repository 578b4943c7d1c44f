"""Pictures and readings made by hand, for testing all that surrounds the reader."""

import sys
from io import BytesIO
from types import SimpleNamespace

from PIL import Image

from rummyclub.rules.cards import parse_card
from rummyclub.vision.reading import Found, Reading

WINNING = "3S 4S 5S | 3H 4H 5H | 3D 4D 5D | KS KH KD | 9S 10S JS QS | 8C 9C 10C JC QC"


def jpeg(number=0):
    """Each number gives another."""
    Image.new("RGB", (64 + number, 48), "darkgreen").save(made := BytesIO(), "JPEG")
    return made.getvalue()


def reading(text):
    """`9S?` is a doubtful card, and `?` a place to fill. Each group lies in a row of its own."""

    def found(word, x, y):
        card = parse_card(word.rstrip("?")) if word != "?" else None
        return Found(card, (x + 1) / 10, (y + 1) / 10, 0.03, 0.9, word.endswith("?"))

    groups = (group.split() for group in text.split("|"))
    return Reading(
        tuple(tuple(found(w, x, y) for x, w in enumerate(group)) for y, group in enumerate(groups))
    )


def read_as(monkeypatch, answer):
    """Every picture that opens gives this text or error. Returns the `indices` of each reading."""
    asked = []

    def read_cards(picture, indices):
        asked.append(indices)
        if isinstance(answer, Exception):
            raise answer
        return reading(answer)

    reader = SimpleNamespace(read_cards=read_cards)
    monkeypatch.setitem(sys.modules, "rummyclub.vision.reader", reader)
    return asked
