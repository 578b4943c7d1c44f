"""Who answers for a table's counters (rules 8 and 9 of each game)."""

from dataclasses import replace

from rummyclub.errors import Refusal
from rummyclub.seating.cut import height
from rummyclub.seating.room import Sitting
from rummyclub.text.mentions import mention
from rummyclub.text.messages import msg


def successor(sitting: Sitting) -> int | None:
    """The highest card of the opening cut still seated; later arrivals rank last, in order.

    Those who have declined are passed over, unless all have.
    """
    ranked = sorted(sitting.seats, key=lambda s: (s.declined, -height(s.card), s.arrival))
    return ranked[0].person if ranked else None


def hand_over(sitting: Sitting) -> Sitting:
    """Pass the kitty on if its master no longer sits here."""
    if sitting.master in sitting.people:
        return sitting
    if sitting.handover_from is None:
        # Having declined at an earlier handover loses nobody their place at this one.
        seats = tuple(replace(seat, declined=False) for seat in sitting.seats)
        sitting = replace(sitting, seats=seats, handover_from=sitting.master)
    return replace(sitting, master=successor(sitting))


def decline(sitting: Sitting) -> Sitting:
    clause = sitting.terms.clause(9)
    if sitting.master is None or sitting.handover_from is None:
        raise Refusal(msg("the kitty may be declined only at a handover."), clause)
    master = sitting.master
    sitting = sitting.with_seat(master, declined=True)
    if all(seat.declined for seat in sitting.seats):
        raise Refusal(
            msg(
                "everyone else has declined, and someone must hold the kitty. {name} keeps it.",
                name=mention(master),
            ),
            clause,
        )
    return replace(sitting, master=successor(sitting))
