"""The notation of the score sheet. The grid and sheet files both read it here."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from rummyclub.errors import BadInput
from rummyclub.limits import NOTE
from rummyclub.scoring.game import Code
from rummyclub.text.messages import Message, joined, msg


class EntryCode(StrEnum):
    """How a deal ended for one player, as it is written in the cell."""

    COUNT = ""  # Lost, and pays the count.
    WINNER = "W"
    PACK = "P"
    MIDDLE_PACK = "MP"
    DOUBLE_PACK = "DP"
    WRONG_RUMMY = "WR"
    SAW_DECK = "SD"  # After a wrong rummy.
    CAME_DOWN = "CD"  # On another player's wrong rummy.
    OUT = "OUT"  # Sat the deal out.


PACKS = (EntryCode.PACK, EntryCode.MIDDLE_PACK)
# Stands in a disputed deal for an entry that is not agreed. It can never be scored.
UNSETTLED = "?"

ENTRY_DOUBLE = Code("ED", msg("Entry double"))
REDEAL = Code("RD", msg("Re-deal"))
STALEMATE = Code("SM", msg("Stalemate"))
EMPTY_POOL = Code("EP", msg("Pool empty"))
DISPUTED = Code("DISPUTED", msg("Disputed"))
VOID = Code("VOID", msg("Void"))
_NOTES = (ENTRY_DOUBLE, REDEAL, STALEMATE, EMPTY_POOL, DISPUTED, VOID)
# How a note may be spelt out in a sheet file, whatever the language of its label.
_NOTE_SPELLINGS = {
    "ENTRY[- ]?DOUBLE": ENTRY_DOUBLE,
    "RE[- ]?DEAL": REDEAL,
    "STALEMATE": STALEMATE,
    "POOL[- ]?EMPTY": EMPTY_POOL,
}
_DASHES = ("-", "–", "—")

_SPELLINGS = {
    "DOUBLE PACK": "DP",
    "MIDDLE PACK": "MP",
    "WRONG RUMMY": "WR",
    "WINNER": "W",
    "WON": "W",
    "PACK": "P",
    "NIL": "0",
}
_SPELT_OUT = re.compile(rf"\b({'|'.join(_SPELLINGS)})\b")
_ENTRY = re.compile(
    r"""(?: (?P<plain> W|P|MP|DP|OUT|[-–—] )
          | (?P<counted> WR|SD|CD )? \ ? (?: (?P<count>\d{1,4})
                                             (?: \ ? (?:SAID|S) \ ? (?P<said>\d{1,4}) )? )? )
        (?P<extras> (?: \ ? (?: ADV|NT|LC|\+\ ?\d{1,4} ) )* )""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Entry:
    """One cell."""

    code: EntryCode = EntryCode.COUNT
    count: int | None = None  # What the hand really counted.
    said: int | None = None  # The count that the player announced, where it was wrong (G15).
    advised: bool = False  # The player advised the declarer (G10).
    no_turn: bool = False  # The deal ended before their first turn.
    luck_check: bool = False  # They paid for a luck check after dropping.
    value: int = 0  # What they collect from each other player for value cards.

    def __str__(self) -> str:
        parts = (
            self.code,
            "" if self.count is None else str(self.count),
            "" if self.said is None else f"said {self.said}",
            f"+{self.value}" if self.value else "",
            "NT" if self.no_turn else "",
            "LC" if self.luck_check else "",
            "ADV" if self.advised else "",
        )
        return " ".join(part for part in parts if part)


@lru_cache(maxsize=4096)
def parse_entry(text: str) -> Entry:
    """Read one cell, in either case: `W`, `34`, `WR 41`, `9 said 6`, `OUT ADV`, `34 +30`.

    >>> entry = parse_entry("wrong rummy 41")
    >>> entry.code is EntryCode.WRONG_RUMMY, entry.count, str(entry)
    (True, 41, 'WR 41')
    """
    plain = _SPELT_OUT.sub(lambda word: _SPELLINGS[word[0]], " ".join(text.upper().split()))
    found = _ENTRY.fullmatch(plain)
    extras = re.findall(r"ADV|NT|LC|\+", found["extras"]) if found else []
    if (
        not found
        or not (found["plain"] or found["counted"] or found["count"])
        or len(extras) != len(set(extras))
    ):
        raise BadInput(
            msg(
                "{text} is not an entry; write a count, W, P, MP, DP, WR, SD, CD or OUT.",
                text=repr(text.strip()),
            )
        )
    code = found["plain"] or found["counted"] or ""
    value = re.search(r"\d+", found["extras"])
    return Entry(
        code=EntryCode.OUT if code in _DASHES else EntryCode(code),
        count=int(found["count"]) if found["count"] else None,
        said=int(found["said"]) if found["said"] else None,
        advised="ADV" in extras,
        no_turn="NT" in extras,
        luck_check="LC" in extras,
        value=int(value[0]) if value else 0,
    )


def is_out(text: str) -> bool:
    """Whether a cell says no more than that its player sat the deal out."""
    return text.strip().upper() in (EntryCode.OUT, *_DASHES)


def parse_notes(text: str) -> tuple[str, ...]:
    """Read a Note cell. Anything after `#` is a remark; any other unknown word is refused,
    because a mistyped `ED` that passed as a remark would halve the money."""
    NOTE.check(text)
    plain = " ".join(text.partition("#")[0].upper().replace(".", "").split())
    for spelling, note in _NOTE_SPELLINGS.items():
        plain = re.sub(spelling, note.text, plain)
    words = set(re.findall(r"[^\s,;/+–—-]+", plain))
    if words - {note.text for note in _NOTES}:
        raise BadInput(
            msg(
                "{text} is not a note; write ED or RD, or put # before a remark.",
                text=repr(text.strip()),
            )
        )
    return tuple(note.text for note in _NOTES if note.text in words)


@lru_cache(maxsize=64)
def describe_notes(notes: tuple[str, ...]) -> Message:
    return joined((note.label for note in _NOTES if note.text in notes), ", ")


def needs_entries(notes: tuple[str, ...]) -> bool:
    """False for a deal that may be saved with blank cells."""
    return not {REDEAL.text, STALEMATE.text, DISPUTED.text, VOID.text} & set(notes)
