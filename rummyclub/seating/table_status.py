"""How far a table has got: the deal being played, and the most pressing thing about it."""

from typing import NamedTuple

from rummyclub.seating.room import Sitting
from rummyclub.seating.splits import deals_to_split
from rummyclub.text.messages import Message, msg


class TableStatus(NamedTuple):
    """The same news, worded to stand alone and to follow other things on a line."""

    alone: Message = Message()
    in_a_line: Message = Message()


def deal_in_play(sitting: Sitting) -> Message:
    if sitting.paused_at is not None:
        return msg("Paused")
    return msg("Re-deal") if sitting.redeal else msg("Deal {number}", number=sitting.deals + 1)


def table_status(sitting: Sitting) -> TableStatus:
    left = deals_to_split(sitting)
    if left:
        return TableStatus(
            msg("Splits in {deals}", deals=left), msg("splits in {deals}", deals=left)
        )
    if left == 0:
        return TableStatus(msg("Split due"), msg("split due"))
    if not sitting.terms.rules.splits:
        if sitting.in_game:
            return TableStatus(msg("Game under way"), msg("game under way"))
        return TableStatus()
    deal, deals = min(sitting.cut_done + 1, sitting.cut_size), sitting.cut_size
    if sitting.last_round:
        return TableStatus(
            msg("Last round {deal} of {deals}", deal=deal, deals=deals),
            msg("last round {deal} of {deals}", deal=deal, deals=deals),
        )
    return TableStatus(
        msg("This round: {deal} of {deals}", deal=deal, deals=deals),
        msg("this round: {deal} of {deals}", deal=deal, deals=deals),
    )
