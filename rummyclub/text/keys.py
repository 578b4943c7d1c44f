"""The keys that F1 lists, each with what it does. The desk card prints some of them."""

from rummyclub.text.messages import Message, msg

EVERYWHERE: dict[str, Message] = {
    "Alt+1 … 9, 0": msg("Go to a screen"),
    "Ctrl+Z": msg("Undo; again for the one before"),
    "F8": msg("Recent actions, to undo an older one"),
    "F1": msg("List the keys"),
    "F2": msg("Change who is signed in"),
    "F3": msg("Lobby board"),
    "F4": msg("Admit someone"),
    "Ctrl++, Ctrl+-": msg("Larger or smaller text"),
    "Ctrl+L": msg("Language"),
    "Ctrl+Tab": msg("Next tab of a screen"),
    "F9": msg("On a form with payments: all paid"),
    "Ctrl+P": msg("Print the report in view"),
}
FLOOR: dict[str, Message] = {
    "F5, F6, F7": msg("The player found: leave, away, move"),
    "Ctrl+G, Ctrl+O": msg("Admit a guest; open a table"),
    "Ctrl+N": msg("Attend to the first notice"),
}
SCORE: dict[str, Message] = {
    "Enter": msg("Next blank cell; after the last, save"),
    "PgUp, PgDn": msg("Previous or next table"),
    "*, /, //, -": msg("Winner, pack, middle pack, sat out"),
    msg(". then a digit"): msg("Go to that column"),
    "Ctrl+1 … 9, 0": msg("Go to the table of that number"),
    "F5, Shift+F5": msg("Clear the entries; bring them back"),
    "F6, F7": msg("Take back the last deal; move a deal"),
    "Ctrl+E, Ctrl+R": msg("Entry double; re-deal"),
    "Ctrl+G, Ctrl+D": msg("Get a ruling; check a declaration"),
    "Ctrl+H": msg("Count this player's hand"),
    "Ctrl+O": msg("Read a hand's photograph; see a deal's details"),
    "Ctrl+M, Ctrl+N": msg("More: rejoin, split, paper sheet; next game"),
    msg("Up, then Enter"): msg("Correct an earlier deal"),
    "Del, Ins": msg("Void that deal; add a missed one before it"),
    "Esc": msg("Give up a correction"),
    "F12": msg("Rummikub: start the next turn"),
}
