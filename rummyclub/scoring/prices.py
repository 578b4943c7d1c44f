"""What each entry costs in the 13, 21 and 27 card games, and who wins the deal."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple, assert_never

from rummyclub.errors import BadInput
from rummyclub.rules.ruleset import HandRules, ScoringRules
from rummyclub.scoring.entries import PACKS, Entry, EntryCode, parse_entry
from rummyclub.scoring.game import Code, EntryFault
from rummyclub.text.messages import Message, joined, msg
from rummyclub.text.words import NO_WORDS

MISCOUNT_MARGIN = 2

WINNER = Code("W", msg("Winner"))
DOUBLE_PACK = Code("DP", msg("Double pack"))
WRONG_RUMMY = Code("WR ", msg("Wrong rummy"))
SAT_OUT = Code("OUT", msg("Sat out"))
MISCOUNTED = Code("said ", msg("Miscounted"), suffix=True)
CODES = (
    WINNER,
    Code("P", msg("Pack")),
    Code("MP", msg("Middle pack")),
    DOUBLE_PACK,
    WRONG_RUMMY,
    Code("SD ", msg("Saw the deck")),
    Code("CD ", msg("Came down")),
    SAT_OUT,
    MISCOUNTED,
)
ADVISED = Code("ADV", msg("Advised"), suffix=True)
NO_TURN = Code("NT", msg("Had no turn"), suffix=True)
LUCK_CHECK = Code("LC", msg("Luck check"), suffix=True)
VALUE_CARDS = Code("+", msg("Value cards"), suffix=True)

_PENALTIES: dict[EntryCode, tuple[Message, str]] = {
    EntryCode.DOUBLE_PACK: (
        msg("Double pack: took a thrown joker, or drew out of turn"),
        "G12, G21",
    ),
    EntryCode.WRONG_RUMMY: (WRONG_RUMMY.label, "G14, G17, G18"),
    EntryCode.SAW_DECK: (msg("Saw the deck after a wrong rummy"), "G14"),
}
_WITHOUT_A_HAND = (*PACKS, EntryCode.DOUBLE_PACK, EntryCode.OUT)


class Price(NamedTuple):
    """What one entry costs its player."""

    points: int
    penalty: Message = NO_WORDS  # What it is a penalty for; empty for an ordinary loss.
    clause: str = ""  # The rules behind the penalty.


def read_entries(
    cells: Mapping[int, str], hand: HandRules, scoring: ScoringRules, codes: tuple[Code, ...]
) -> dict[int, Entry]:
    """Parse a deal's cells, refusing marks that are not among this game's `codes`."""
    entries = {}
    for player, text in cells.items():
        try:
            entries[player] = parse_entry(text)
            _check(entries[player], hand, scoring, codes)
        except BadInput as error:
            raise EntryFault(error.message, player) from None
    return entries


def _check(entry: Entry, hand: HandRules, scoring: ScoringRules, codes: tuple[Code, ...]) -> None:
    # A wrong rummy may be declared with one card too many (G17).
    if entry.count and entry.count > (most := 10 * (max(hand.sizes) + 1)):
        raise BadInput(
            msg(
                "{cards} cards cannot count {count}; no entry may be above {most}.",
                cards=max(hand.sizes),
                count=entry.count,
                most=most,
            )
        )
    if entry.code in PACKS and not any(code.text == entry.code for code in codes):
        raise BadInput(msg("there are no drops in this game."))
    if entry.advised and ADVISED not in codes:
        raise BadInput(msg("this table's rules have no ADV (advised)."))
    if entry.no_turn and NO_TURN not in codes:
        raise BadInput(msg("this table's rules have no NT (had no turn)."))
    if entry.luck_check and LUCK_CHECK not in codes:
        raise BadInput(msg("this table's rules have no LC (luck check)."))
    if entry.value and VALUE_CARDS not in codes:
        raise BadInput(msg("this table's rules have no + (value cards)."))
    if entry.luck_check and entry.code not in PACKS:
        raise BadInput(msg("a luck check follows a drop; write P LC or MP LC."))
    if entry.no_turn and entry.code != EntryCode.COUNT:
        raise BadInput(msg("NT halves a plain count only."))
    if entry.value and not holds_value_cards(entry, scoring):
        if scoring.middle_pack_keeps_value:
            raise BadInput(msg("MP keeps its value cards, but P, DP and OUT collect nothing."))
        raise BadInput(msg("a player who packed or sat out collects nothing for value cards."))
    if entry.advised and entry.code == EntryCode.WINNER:
        raise BadInput(msg("the winner cannot have advised the declarer."))


def holds_value_cards(entry: Entry, scoring: ScoringRules) -> bool:
    """Whether the player collects for value cards, and pays for those of the others."""
    if entry.code == EntryCode.MIDDLE_PACK:
        return scoring.middle_pack_keeps_value
    return entry.code not in _WITHOUT_A_HAND


def receivers(entries: Mapping[int, Entry], scoring: ScoringRules) -> tuple[int, ...]:
    """The winner; or with none, those who came down, in seat order. Empty for a void deal."""
    marked: dict[EntryCode, list[int]] = defaultdict(list)
    for player, entry in entries.items():
        marked[entry.code].append(player)
    winners = marked[EntryCode.WINNER]
    if len(winners) > 1:
        raise EntryFault(msg("a second winner; a deal has only one."), winners[1])
    if len(entries) - len(marked[EntryCode.OUT]) < 2:
        raise EntryFault(msg("A deal needs at least two players."))
    if winners:
        return tuple(winners)
    if not marked[EntryCode.WRONG_RUMMY] or marked[EntryCode.COUNT]:
        raise EntryFault(msg("The deal has no winner; mark one player W."))
    return tuple(marked[EntryCode.CAME_DOWN]) if scoring.came_down_shares else ()


def price(entry: Entry, hand: HandRules, scoring: ScoringRules, *, doubled: bool = False) -> Price:
    """In the book's order: highest count, halving, rounding, G15, entry double."""
    count = entry.count or 0
    if hand.highest_count:
        count = min(count, hand.highest_count)
    halves = count if entry.no_turn else 2 * count
    due = (halves + scoring.round_to) // (2 * scoring.round_to) * scoring.round_to
    points = _points(entry.code, due, scoring)
    penalty, clause = _PENALTIES.get(entry.code, (NO_WORDS, ""))
    if entry.said is not None and count - entry.said >= MISCOUNT_MARGIN:
        points *= 2
        miscount = msg("Announced {said} for {count}", said=entry.said, count=entry.count)
        penalty = joined((penalty, miscount), "; ")
        clause = ", ".join(filter(None, (clause, "G15")))
    if doubled and (scoring.packs_doubled or entry.code not in PACKS):
        points *= scoring.entry_double_times
    return Price(points, penalty, clause)


def _points(code: EntryCode, due: int, scoring: ScoringRules) -> int:
    """`due` is the count, after any halving and rounding."""
    double_pack = scoring.pack * scoring.double_pack_times
    match code:
        case EntryCode.COUNT:
            return due
        case EntryCode.PACK:
            return scoring.pack
        case EntryCode.MIDDLE_PACK:
            return scoring.middle_pack
        case EntryCode.DOUBLE_PACK:
            return double_pack
        case EntryCode.WRONG_RUMMY:
            return scoring.wrong_rummy or max(double_pack, due)
        case EntryCode.SAW_DECK:
            return max(double_pack, due)
        case EntryCode.CAME_DOWN:
            return due if scoring.came_down_pays else 0
        case EntryCode.WINNER | EntryCode.OUT:
            return 0
        case _:
            assert_never(code)
