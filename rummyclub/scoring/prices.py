"""What each entry costs in the 13, 21 and 27 card games, and who wins the deal."""

from collections.abc import Mapping
from typing import NamedTuple

from rummyclub.errors import BadInput
from rummyclub.rules.ruleset import HandRules, ScoringRules
from rummyclub.scoring.entries import PACKS, Entry, parse_entry
from rummyclub.scoring.game import Code, EntryFault

MISCOUNT_MARGIN = 2

CODES = (
    Code("W", "Winner"),
    Code("P", "Pack"),
    Code("MP", "Middle pack"),
    Code("DP", "Double pack"),
    Code("WR ", "Wrong rummy"),
    Code("SD ", "Saw the deck"),
    Code("CD ", "Came down"),
    Code("OUT", "Sat out"),
    Code("said ", "Miscounted", suffix=True),
)
ADVISED = Code("ADV", "Advised", suffix=True)
NO_TURN = Code("NT", "Had no turn", suffix=True)
LUCK_CHECK = Code("LC", "Luck check", suffix=True)
VALUE_CARDS = Code("+", "Value cards", suffix=True)

_PENALTIES = {
    "DP": ("Double pack: took a thrown joker, or drew out of turn", "G12, G21"),
    "WR": ("Wrong rummy", "G14, G17, G18"),
    "SD": ("Saw the deck after a wrong rummy", "G14"),
}


class Price(NamedTuple):
    """`penalty` and `clause` are empty for an ordinary loss."""

    points: int
    penalty: str = ""
    clause: str = ""


def read_entries(
    cells: Mapping[int, str], hand: HandRules, codes: tuple[Code, ...]
) -> dict[int, Entry]:
    """Parse a deal's cells, refusing marks that are not among this game's `codes`."""
    entries = {}
    for player, text in cells.items():
        try:
            entries[player] = parse_entry(text)
            _check(entries[player], hand, codes)
        except BadInput as error:
            raise EntryFault(str(error), player) from None
    return entries


def _check(entry: Entry, hand: HandRules, codes: tuple[Code, ...]) -> None:
    # A wrong rummy may be declared with one card too many (G17).
    if entry.count and entry.count > 10 * (max(hand.sizes) + 1):
        raise BadInput(f"{max(hand.sizes)} cards cannot count {entry.count}.")
    if entry.code in PACKS and not any(code.text == entry.code for code in codes):
        raise BadInput("there are no drops in this game.")
    for used, code in (
        (entry.advised, ADVISED),
        (entry.no_turn, NO_TURN),
        (entry.luck_check, LUCK_CHECK),
        (entry.value, VALUE_CARDS),
    ):
        if used and code not in codes:
            raise BadInput(f"this table's rules have no {code.text} ({code.label.lower()}).")
    if entry.luck_check and entry.code not in PACKS:
        raise BadInput("a luck check follows a drop; write P LC or MP LC.")
    if entry.no_turn and entry.code:
        raise BadInput("NT halves a plain count only.")
    if entry.value and not holds_value_cards(entry):
        raise BadInput("a player who packed or sat out collects nothing for value cards.")
    if entry.advised and entry.code == "W":
        raise BadInput("the winner cannot have advised the declarer.")


def holds_value_cards(entry: Entry) -> bool:
    return entry.code not in (*PACKS, "DP", "OUT")


def receivers(entries: Mapping[int, Entry], scoring: ScoringRules) -> tuple[int, ...]:
    """The winner; or with none, those who came down, in seat order. Empty for a void deal."""
    marked = {
        code: [player for player, entry in entries.items() if entry.code == code]
        for code in ("W", "WR", "CD", "", "OUT")
    }
    if len(marked["W"]) > 1:
        raise EntryFault("a second winner; a deal has only one.", marked["W"][1])
    if len(entries) - len(marked["OUT"]) < 2:
        raise EntryFault("A deal needs at least two players.")
    if marked["W"]:
        return tuple(marked["W"])
    if not marked["WR"] or marked[""]:
        raise EntryFault("The deal has no winner; mark one player W.")
    return tuple(marked["CD"]) if scoring.came_down_shares else ()


def price(entry: Entry, hand: HandRules, scoring: ScoringRules, *, doubled: bool = False) -> Price:
    """In the book's order: highest count, halving, rounding, G15, entry double."""
    count = entry.count or 0
    if hand.highest_count:
        count = min(count, hand.highest_count)
    halves = count if entry.no_turn else 2 * count
    due = (halves + scoring.round_to) // (2 * scoring.round_to) * scoring.round_to
    double_pack = scoring.pack * scoring.double_pack_times
    points = {
        "": due,
        "P": scoring.pack,
        "MP": scoring.middle_pack,
        "DP": double_pack,
        "WR": scoring.wrong_rummy or max(double_pack, due),
        "SD": max(double_pack, due),
        "CD": due if scoring.came_down_pays else 0,
    }.get(entry.code, 0)
    penalty, clause = _PENALTIES.get(entry.code, ("", ""))
    if entry.said is not None and count - entry.said >= MISCOUNT_MARGIN:
        points *= 2
        penalty = "; ".join(filter(None, (penalty, f"Announced {entry.said} for {entry.count}")))
        clause = ", ".join(filter(None, (clause, "G15")))
    if doubled and (scoring.packs_doubled or entry.code not in PACKS):
        points *= scoring.entry_double_times
    return Price(points, penalty, clause)
