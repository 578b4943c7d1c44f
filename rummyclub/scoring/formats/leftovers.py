"""Cells that hold what a player was left with: a total, or the cards or tiles themselves."""

from collections.abc import Callable, Mapping

from rummyclub.errors import BadInput
from rummyclub.scoring.entries import is_out
from rummyclub.scoring.game import EntryFault
from rummyclub.text.messages import msg


def read_leftovers(
    cells: Mapping[int, str], out_codes: tuple[str, ...], value: Callable[[str], int], most: int
) -> tuple[int | None, dict[int, int]]:
    """Who went out, if anyone, and what each other player holds."""
    winner = None
    held = {}
    for player, cell in cells.items():
        text = cell.strip().upper()
        if text in out_codes:
            if winner is not None:
                raise EntryFault(msg("a second winner; only one goes out."), player)
            winner = player
        elif not is_out(text):
            try:
                held[player] = int(text) if text.isdecimal() and len(text) < 9 else value(text)
            except BadInput as error:
                raise EntryFault(error.message, player) from None
            if not 0 < held[player] <= most:
                raise EntryFault(
                    msg(
                        "what is left must be worth from 1 to {most}, not {worth}.",
                        most=most,
                        worth=held[player],
                    ),
                    player,
                )
    players = len(held) if winner is None else len(held) + 1
    if players < 2:
        raise EntryFault(msg("A deal needs at least two players."))
    return winner, held
