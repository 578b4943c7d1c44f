"""The book's answer to each dispute at the table, as a few yes-or-no questions."""

from dataclasses import dataclass

from rummyclub.rules.ruleset import RuleSet
from rummyclub.rules.verdict import Verdict
from rummyclub.scoring.entries import DISPUTED, REDEAL, Entry
from rummyclub.scoring.game import Code
from rummyclub.scoring.prices import ADVISED, price


@dataclass(frozen=True)
class Ruling:
    """`entry` goes into the player's cell and `note` onto the deal; with neither, play goes on."""

    text: str
    clause: str
    entry: Code | None = None
    note: Code | None = None


@dataclass(frozen=True)
class Question:
    text: str
    yes: "Question | Ruling"
    no: "Question | Ruling"


_DOUBLE_PACK = Code("DP", "Double pack")
_THROWN_JOKER = Ruling("A thrown joker may not be taken: double pack.", "G12", _DOUBLE_PACK)
_WRONG_NUMBER = Ruling(
    "Declaring with too many or too few cards is a wrong rummy.", "G17", Code("WR", "Wrong rummy")
)
NOT_DRAWN = Ruling(
    "Declaring without drawing is a wrong rummy, whatever the cards.",
    "G18",
    Code("WR", "Wrong rummy"),
)
_DISPUTE = Ruling(
    "The deal is disputed. Play goes on, and it is held out until the committee decides.",
    "G30",
    note=DISPUTED,
)

INCIDENTS: dict[str, Question | Ruling] = {
    "Touched the deck's card": Ruling("The player must take that card.", "G8"),
    "Dragged the discard": Ruling("The player must take the discard.", "G9"),
    "Took a discarded joker": _THROWN_JOKER,
    "The first open card is a joker": Question(
        "Has anyone but the first player taken it?",
        yes=Ruling(
            "Only the first player may take it, so this is a thrown joker: double pack.",
            "G13, G12",
            _DOUBLE_PACK,
        ),
        no=Question(
            "Has the first player packed?",
            yes=Ruling("Nobody may take it.", "G13"),
            no=Ruling("The first player may take it, and nobody else.", "G13"),
        ),
    ),
    "Holds too many or too few cards": Question(
        "Has that player declared with them?",
        yes=_WRONG_NUMBER,
        no=Question(
            "Was it told before the player's own turn, and before any declaration?",
            yes=Ruling("Deal again.", "G16", note=REDEAL),
            no=Ruling(
                "It is too late for a re-deal. Play goes on, and a declaration with this hand "
                "is a wrong rummy.",
                "G16, G17",
            ),
        ),
    ),
    "Was dealt too few": Question(
        "Has the next player discarded?",
        yes=Ruling("Deal again.", "G19", note=REDEAL),
        no=Ruling("Make the hand up from the deck, and play on.", "G19"),
    ),
    "A card is on the floor": Question(
        "Has anyone declared?",
        yes=Ruling("The rule covers only a card found before a declaration. Score it.", "G20"),
        no=Question(
            "Is a player beside the card one short?",
            yes=Ruling("That player takes it, and play goes on.", "G20"),
            no=Question(
                "Does every hand have the right number of cards?",
                yes=Ruling("Deal again.", "G20", note=REDEAL),
                no=_DISPUTE,
            ),
        ),
    ),
    "Drew out of turn": Ruling("Drawing out of turn costs a double pack.", "G21", _DOUBLE_PACK),
    "Helped a declarer": Question(
        "Was a rummy made on that advice?",
        yes=Ruling("The adviser pays every other player seated at the table.", "G10", ADVISED),
        no=Ruling("The show stands as the declarer laid it.", "G6, G7"),
    ),
    "Something else": _DISPUTE,
}


def rule_on_declaration(rules: RuleSet, shown: Verdict | None, *, drew: bool) -> Ruling:
    """Rule on a hand as it was shown. `shown` is None for the wrong number of cards."""
    if shown is None:
        return _WRONG_NUMBER
    if drew and shown.valid:
        return Ruling(
            "A good rummy.", rules.hand.clauses if rules.hand else "", Code("W", "Winner")
        )
    if drew:
        cause, clause, count = "A wrong rummy", "G14", shown.count
    else:
        cause, clause = "Declared without drawing, which is a wrong rummy", "G18"
        count = 0 if shown.has_pure_needed else shown.count
    entry = Entry("WR", count or None)
    if rules.hand and rules.scoring:
        cause += f": {price(entry, rules.hand, rules.scoring).points} points"
    return Ruling(f"{cause}.", clause, Code(str(entry), "Wrong rummy"))
