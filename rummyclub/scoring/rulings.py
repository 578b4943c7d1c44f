"""The book's answer to each dispute at the table, as a few yes-or-no questions."""

from dataclasses import dataclass

from rummyclub.errors import BadInput
from rummyclub.rules.ruleset import RuleSet
from rummyclub.rules.verdict import Verdict
from rummyclub.scoring.entries import DISPUTED, REDEAL, Entry, EntryCode
from rummyclub.scoring.game import Code
from rummyclub.scoring.prices import (
    ADVISED,
    DOUBLE_PACK,
    MISCOUNT_MARGIN,
    WINNER,
    WRONG_RUMMY,
    price,
)
from rummyclub.text.messages import Message, msg, plural


@dataclass(frozen=True)
class Ruling:
    """The book's decision. With neither an entry nor a note, play goes on."""

    text: Message
    clause: str
    entry: Code | None = None  # What goes into the player's cell.
    note: Code | None = None  # What goes onto the deal.
    counts: tuple[int, int] | None = None  # The entry's true count, and the one announced.


@dataclass(frozen=True)
class Question:
    """What must be known before ruling, and what follows each answer."""

    text: Message
    yes: "Question | Ruling"
    no: "Question | Ruling"


@dataclass(frozen=True)
class CountsNeeded:
    """The ruling depends on the announced count and the true one: see `rule_on_miscount`."""


_WRONG_RUMMY = WRONG_RUMMY._replace(text="WR")
_THROWN_JOKER = Ruling(msg("A thrown joker may not be taken: double pack."), "G12", DOUBLE_PACK)
_WRONG_NUMBER = Ruling(
    msg("Declaring with too many or too few cards is a wrong rummy."), "G17", _WRONG_RUMMY
)
NOT_DRAWN = Ruling(
    msg("Declaring without drawing is a wrong rummy, whatever the cards."),
    "G18",
    _WRONG_RUMMY,
)
_DISPUTE = Ruling(
    msg("The deal is disputed. Play goes on, and it is held out until the committee decides."),
    "G30",
    note=DISPUTED,
)

INCIDENTS: dict[Message, Question | Ruling | CountsNeeded] = {
    msg("Touched the deck's card"): Ruling(msg("The player must take that card."), "G8"),
    msg("Dragged the discard"): Ruling(msg("The player must take the discard."), "G9"),
    msg("Took a discarded joker"): _THROWN_JOKER,
    msg("The first open card is a joker"): Question(
        msg("Has anyone but the first player taken it?"),
        yes=Ruling(
            msg("Only the first player may take it, so this is a thrown joker: double pack."),
            "G13, G12",
            DOUBLE_PACK,
        ),
        no=Question(
            msg("Has the first player packed?"),
            yes=Ruling(msg("Nobody may take it."), "G13"),
            no=Ruling(msg("The first player may take it, and nobody else."), "G13"),
        ),
    ),
    msg("Holds too many or too few cards"): Question(
        msg("Has that player declared with them?"),
        yes=_WRONG_NUMBER,
        no=Question(
            msg("Was it told before the player's own turn, and before any declaration?"),
            yes=Ruling(msg("Deal again."), "G16", note=REDEAL),
            no=Ruling(
                msg(
                    "It is too late for a re-deal. Play goes on, and a declaration with this hand "
                    "is a wrong rummy."
                ),
                "G16, G17",
            ),
        ),
    ),
    msg("Was dealt too few"): Question(
        msg("Has the next player discarded?"),
        yes=Ruling(msg("Deal again."), "G19", note=REDEAL),
        no=Ruling(msg("Make the hand up from the deck, and play on."), "G19"),
    ),
    msg("A card is on the floor"): Question(
        msg("Has anyone declared?"),
        yes=Ruling(msg("The rule covers only a card found before a declaration. Score it."), "G20"),
        no=Question(
            msg("Is a player beside the card one short?"),
            yes=Ruling(msg("That player takes it, and play goes on."), "G20"),
            no=Question(
                msg("Does every hand have the right number of cards?"),
                yes=Ruling(msg("Deal again."), "G20", note=REDEAL),
                no=_DISPUTE,
            ),
        ),
    ),
    msg("Drew out of turn"): Ruling(
        msg("Drawing out of turn costs a double pack."), "G21", DOUBLE_PACK
    ),
    msg("Helped a declarer"): Question(
        msg("Was a rummy made on that advice?"),
        yes=Ruling(msg("The adviser pays every other player seated at the table."), "G10", ADVISED),
        no=Ruling(msg("The show stands as the declarer laid it."), "G6, G7"),
    ),
    msg("Announced too low a count"): CountsNeeded(),
    msg("Something else"): _DISPUTE,
}


def rule_on_miscount(*, announced: int, true: int) -> Ruling:
    if announced >= true:
        raise BadInput(
            msg(
                "The announced count, {announced}, is not below the true count, {true}. "
                "Check which is which.",
                announced=announced,
                true=true,
            )
        )
    if true - announced < MISCOUNT_MARGIN:
        text = msg("Only one too low: the player pays the true count of {true}.", true=true)
    else:
        text = msg(
            "Announced {announced} for a true {true}: the player pays twice what was due.",
            announced=announced,
            true=true,
        )
    entry = Code(str(Entry(count=true, said=announced)), text)
    return Ruling(text, "G15", entry, counts=(true, announced))


def rule_on_declaration(rules: RuleSet, shown: Verdict | None, *, drew: bool) -> Ruling:
    """Rule on a hand as it was shown. `shown` is None for the wrong number of cards."""
    if shown is None:
        return _WRONG_NUMBER
    if drew and shown.valid:
        return Ruling(msg("A good rummy."), rules.hand.clauses if rules.hand else "", WINNER)
    count = 0 if not drew and shown.has_pure_needed else shown.count
    entry = Entry(EntryCode.WRONG_RUMMY, count or None)
    points = (
        price(entry, rules.hand, rules.scoring).points if rules.hand and rules.scoring else None
    )
    code = WRONG_RUMMY._replace(text=str(entry))
    return Ruling(_wrong_rummy(points, drew=drew), "G14" if drew else "G18", code)


def _wrong_rummy(points: int | None, *, drew: bool) -> Message:
    """`points` is None in a game that puts no price on a wrong rummy."""
    if points is None:
        if drew:
            return msg("A wrong rummy.")
        return msg("Declared without drawing, which is a wrong rummy.")
    if drew:
        return plural("A wrong rummy: {count} points.", "A wrong rummy: {count} points.", points)
    return plural(
        "Declared without drawing, which is a wrong rummy: {count} points.",
        "Declared without drawing, which is a wrong rummy: {count} points.",
        points,
    )
