"""The words on the Floor's chips and tables."""

from rummyclub.desk.floor.overview import Floor
from rummyclub.errors import Refusal
from rummyclub.seating import leaving, rotation
from rummyclub.seating.attention import outlook
from rummyclub.seating.room import Seat, Sitting, Waiting
from rummyclub.seating.splits import deals_to_split
from rummyclub.ui.floor.chips import Face
from rummyclub.ui.words import duration_text, tr


def seat_face(state: Floor, sitting: Sitting, seat: Seat) -> Face:
    person, rules = seat.person, sitting.terms.rules
    out = person == rotation.sitting_out(sitting)
    marks = (
        (seat.away, tr("Away")),
        (out, tr("Sits out")),
        (seat.substitute, tr("Substitute")),
        (person == sitting.master, tr("Kitty")),
        (person == rotation.dealer(sitting), tr("Deals")),
    )
    try:
        leaving.check_leave(sitting, person, state.now, state.room.zone)
        detail, corner = tr("Free to leave."), tr("free")
    except Refusal as refusal:
        detail, corner = str(refusal), f"{seat.stint.deals}/{rules.minimum_deals}"
    return Face(
        person,
        state.names[person],
        " · ".join(words for holds, words in marks if holds),
        corner if rules.splits else "",
        "warn_soft" if seat.away or out else "surface",
        leaving.progress(sitting, seat, state.now) if rules.splits else None,
        detail if rules.splits else "",
    )


def waiting_face(state: Floor, waiting: Waiting, place: int) -> Face:
    first, *others = waiting.people
    games = (state.settings.rules(want.game).title for want in waiting.wants)
    return Face(
        first,
        f"{place}. {state.names[first]}" + (f" +{len(others)}" if others else ""),
        outlook(state.room, waiting),
        detail=tr("{} for {}; waiting {}.").format(
            ", ".join(state.names[person] for person in waiting.people),
            ", ".join(games),
            duration_text(state.now - waiting.since),
        ),
    )


def idle_face(state: Floor, person: int) -> Face:
    host = state.hosts.get(person)
    words = tr("Guest of {}").format(state.names[host]) if host else tr("Not playing")
    return Face(person, state.names[person], words)


def felt_lines(sitting: Sitting) -> tuple[str, str]:
    """The deal being played, and the most pressing thing about it."""
    if sitting.paused_at is not None:
        first = tr("Paused")
    else:
        first = tr("Re-deal") if sitting.redeal else tr("Deal {}").format(sitting.deals + 1)
    left, place = deals_to_split(sitting), min(sitting.cut_done + 1, sitting.cut_size)
    if left is not None:
        return first, tr("Splits in {}").format(left) if left else tr("Split due")
    if not sitting.terms.rules.splits:
        return first, tr("Game under way") if sitting.in_game else ""
    words = tr("Last round {} of {}") if sitting.last_round else tr("{} of {} before a cut")
    return first, words.format(place, sitting.cut_size)
