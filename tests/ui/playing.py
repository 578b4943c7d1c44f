"""What an attendant and a scorekeeper do, through the window."""

import time

from PySide6.QtWidgets import QLabel

from tests.club import CUT, NAMES
from tests.printing.reading import pdf_text
from tests.ui.driving import (
    cells,
    choose_file,
    click,
    control,
    dialog,
    fill,
    keys,
    pick,
    settle,
    text,
)


def number(name):
    return f"{NAMES.index(name) + 1:04}"


def open_table(window, names, game="21 cards", stake="₹2", ticks=()):
    keys(window, "<Alt+1>", "<Ctrl+O>")
    fill(window, "Game", game)
    fill(window, "Stake", stake)
    for words in ticks:
        click(window, words)
    control(window, "Add a player").setFocus()
    for name in names:
        keys(window, number(name), "<Return>")
    enter_cut(window, names)
    click(window, "Open the table")
    assert dialog(window) is None


def enter_cut(window, highest_first):
    for name, card in zip(highest_first, CUT, strict=False):
        fill(window, f"Card of {name}", card)


def admit(window, name, choice=0):
    """Returns where the door offered to send them."""
    keys(window, "<F4>", number(name), "<Return>")
    offered = [row[0] for row in cells(dialog(window).ways)[:-2]]
    keys(window, *["<Down>"] * choice, "<Return>")
    return offered


def seat_menu(window, name, words):
    keys(window, "<Alt+1>")
    click(window, name)
    pick(window, words)


def leave(window, name, reason="", *, paid=False):
    seat_menu(window, name, "Leave the table")
    if paid:
        keys(window, "<F9>")
    if reason:
        fill(window, "To go ahead anyway", reason)
    click(window, "Leave the table")
    assert dialog(window) is None


def type_deal(window, *entries):
    """One entry for each player dealt in, from the left. Returns the keys it took.

    A test's clock stands still, so a deal like the last is queried, and is here confirmed.
    """
    count = sum(keys(window, str(entry), "<Return>") for entry in entries)
    if "the same as the deal just saved" in text(window):
        count += keys(window, "<Return>")
    return count


def totals(window):
    labels = [one for one in window.showing.findChildren(QLabel) if one.isVisible()]
    return {
        one.accessibleName().removeprefix("Total of "): int(one.text())
        for one in labels
        if one.accessibleName().startswith("Total of ")
    }


def seated(window):
    """The names on each table drawn on the Floor."""
    keys(window, "<Alt+1>")
    return {
        card.accessibleName(): [chip.face.name for chip in card.chips if chip.isVisible()]
        for card in window.showing.room.cards.values()
    }


def printed(window):
    """The PDF in the preview that is open, once its process has made it. Closes the preview."""
    preview = dialog(window).preview
    _wait(preview)
    pdf = preview.pages.pdf
    click(window, "Close")
    return pdf


def saved_as(window, path):
    """Save the open preview as an Excel file."""
    preview = dialog(window).preview
    _wait(preview)
    click(window, "Save Excel")
    choose_file(window, path)
    _wait(preview, path.exists)
    return path


def _wait(preview, ready=lambda: True):
    deadline = time.monotonic() + 60
    while preview.job.running or not ready():
        assert time.monotonic() < deadline, preview.message.text()
        time.sleep(0.02)
        settle()
    settle()


def start_closing(window, table="Table 1"):
    keys(window, "<Alt+1>")
    click(window, f"Menu of {table}")
    pick(window, "Settle and close")


def settle_and_print(window):
    """Close the first table with every payment made, and read its settlement."""
    start_closing(window)
    keys(window, "<F9>")
    click(window, "Print the settlement")
    click(window, "Close the table")
    return pdf_text(printed(window))
