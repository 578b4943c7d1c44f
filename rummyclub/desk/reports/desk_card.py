"""One page for the attendant's desk. It names each button by that button's own message."""

from rummyclub.desk.deal_entry.cells import PAD_KEYS
from rummyclub.desk.reports.scope import Scope
from rummyclub.document import Document
from rummyclub.scoring import prices
from rummyclub.scoring.game import Code
from rummyclub.text.keys import EVERYWHERE, SCORE
from rummyclub.text.messages import Message, joined, msg

_EXAMPLES = {"WR ": "WR 41", "SD ": "SD 95", "CD ": "CD 23", "said ": "9 said 6"}
_KEYS_EVERYWHERE = ("F1", "F2", "F3", "F9", "Ctrl+L")
_KEYS_ON_SCORE = ("Ctrl+1 … 9, 0", "F5, Shift+F5", "Ctrl+E, Ctrl+R", "Ctrl+G, Ctrl+D", "Ctrl+H")
_ENTRIES_ACROSS = 3


def desk_card(scope: Scope) -> Document:
    """It has no address, since a long one would push it on to a second page."""
    keys = [
        (anywhere, EVERYWHERE[anywhere], scoring, SCORE[scoring])
        for anywhere, scoring in zip(_KEYS_EVERYWHERE, _KEYS_ON_SCORE, strict=True)
    ]
    rows = {"evening": _evening(), "slips": _slips(), "entries": _entries(), "keys": keys}
    return scope.document(address="", subtitle=Message(), rows=rows)


def _evening() -> list[tuple[Message, Message]]:
    queue = msg(
        "Admit the person, and choose “{one}” or “{other}”.", one=msg("Queue"), other=msg("Wait…")
    )
    return [
        (msg("Admit someone"), msg("Type a name or number, or scan a card. Press Enter twice.")),
        (msg("Admit a guest"), msg("Press Ctrl+G. Give the guest's name, and then the host.")),
        (msg("Open a table"), msg("Press Ctrl+O. Add each player, with Enter after each.")),
        (msg("Wait for a game"), queue),
        (msg("Attend to the first notice"), msg("Press Ctrl+N.")),
        (msg("Leave the table"), _by_name("F5")),
        (msg("Away for a while"), _by_name("F6")),
        (msg("Change table"), _by_name("F7")),
        (
            msg("Fine a player"),
            msg("Type the name. Press F10 if the phone rang, or F11 if they talked on it."),
        ),
        (msg("Split the table"), _from_table(msg("Split…"))),
        (msg("Close the table"), _from_table(msg("Settle and close…"))),
        (
            msg("Save the deal"),
            joined([msg("Go to Score with Alt+2."), msg("Type each entry, then Enter.")]),
        ),
    ]


def _slips() -> list[tuple[Message, Message]]:
    return [
        (msg("Your last action"), msg("Press Ctrl+Z, and again for the one before.")),
        (msg("Something earlier today"), msg("Press F8, choose the action, and undo it.")),
        (msg("The wrong namesake came in"), _from_person(msg("Wrong person…"))),
        (msg("The person never came"), _from_person(msg("Admitted by mistake…"))),
        (msg("A table's stake or game"), _from_table(msg("Wrong stake or game…"))),
        (msg("The last deal"), msg("On Score, press F6. Change the entries, and press Enter.")),
        (
            msg("An earlier deal"),
            msg("On Score, choose its line with Up. Press Enter, change it, and press Enter."),
        ),
    ]


def _entries() -> list[list[str]]:
    """They read down each pair of columns."""
    pairs = [
        ("34", msg("Count")),
        *((_as_typed(code), code.label) for code in prices.CODES),
        ("34 ADV", prices.ADVISED.label),
        ("P LC", prices.LUCK_CHECK.label),
    ]
    down = len(pairs) // _ENTRIES_ACROSS
    return [[cell for pair in pairs[row::down] for cell in pair] for row in range(down)]


def _as_typed(code: Code) -> str:
    if code.text in PAD_KEYS:
        return msg("{code} or {pad_key}", code=code.text, pad_key=PAD_KEYS[code.text])
    return _EXAMPLES.get(code.text, code.text)


def _by_name(key: str) -> Message:
    return msg("Type the player's name, and press {key}.", key=key)


def _from_table(item: Message) -> Message:
    return msg("Press “{button}” and choose “{item}”.", button=msg("Table…"), item=item)


def _from_person(item: Message) -> Message:
    return msg("Press the person and choose “{item}”.", item=item)
