"""The notation of the score sheet. The grid and sheet files both read it here."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rummyclub.errors import BadInput
from rummyclub.limits import NOTE
from rummyclub.scoring.game import Code

PACKS = ("P", "MP")
# Stands in a disputed deal for an entry that is not agreed. It can never be scored.
UNSETTLED = "?"

ENTRY_DOUBLE = Code("ED", "Entry double")
REDEAL = Code("RD", "Re-deal")
STALEMATE = Code("SM", "Stalemate")
EMPTY_POOL = Code("EP", "Pool empty")
DISPUTED = Code("DISPUTED", "Disputed")
VOID = Code("VOID", "Void")
_NOTES = (ENTRY_DOUBLE, REDEAL, STALEMATE, EMPTY_POOL, DISPUTED, VOID)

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
    """One cell. `code` is empty for a plain count, and `value` is for value cards."""

    code: str = ""
    count: int | None = None
    said: int | None = None
    advised: bool = False
    no_turn: bool = False
    luck_check: bool = False
    value: int = 0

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
    """Read one cell, in either case: `W`, `34`, `WR 41`, `9 said 6`, `OUT ADV`, `34 +30`."""
    plain = _SPELT_OUT.sub(lambda word: _SPELLINGS[word[0]], " ".join(text.upper().split()))
    found = _ENTRY.fullmatch(plain)
    extras = re.findall(r"ADV|NT|LC|\+", found["extras"]) if found else []
    if (
        not found
        or not (found["plain"] or found["counted"] or found["count"])
        or len(extras) != len(set(extras))
    ):
        raise BadInput(
            f"{text.strip()!r} is not an entry; write a count, W, P, MP, DP, WR, SD, CD or OUT."
        )
    code = found["plain"] or found["counted"] or ""
    value = re.search(r"\d+", found["extras"])
    return Entry(
        code="OUT" if code in ("-", "–", "—") else code,
        count=int(found["count"]) if found["count"] else None,
        said=int(found["said"]) if found["said"] else None,
        advised="ADV" in extras,
        no_turn="NT" in extras,
        luck_check="LC" in extras,
        value=int(value[0]) if value else 0,
    )


def is_out(text: str) -> bool:
    """Whether a cell says no more than that its player sat the deal out."""
    return text.strip().upper() in ("OUT", "-", "–", "—")


def parse_notes(text: str) -> tuple[str, ...]:
    """Read a Note cell. Anything after `#` is a remark; any other unknown word is refused,
    because a mistyped `ED` that passed as a remark would halve the money."""
    NOTE.check(text)
    plain = " ".join(text.partition("#")[0].upper().replace(".", "").split())
    for note in _NOTES:
        plain = re.sub(re.sub("[- ]", "[- ]?", note.label.upper()), note.text, plain)
    words = set(re.findall(r"[^\s,;/+–—-]+", plain))
    if words - {note.text for note in _NOTES}:
        raise BadInput(f"{text.strip()!r} is not a note; write ED or RD, or put # before a remark.")
    return tuple(note.text for note in _NOTES if note.text in words)


def describe_notes(notes: tuple[str, ...]) -> list[str]:
    return [note.label for note in _NOTES if note.text in notes]


def needs_entries(notes: tuple[str, ...]) -> bool:
    """False for a deal that may be saved with blank cells."""
    return not {REDEAL.text, STALEMATE.text, DISPUTED.text, VOID.text} & set(notes)
