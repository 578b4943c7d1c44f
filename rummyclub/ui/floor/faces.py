"""The words on the Floor's chips."""

from dataclasses import replace

from rummyclub.desk.floor.captions import minimum_stay, seat_marks
from rummyclub.desk.floor.overview import Floor
from rummyclub.seating import rotation
from rummyclub.seating.attention import outlook
from rummyclub.seating.room import Seat, Sitting, Waiting
from rummyclub.text.messages import from_file, joined, words
from rummyclub.ui.floor.chips import Face
from rummyclub.ui.words import duration_text, tr


def seat_face(state: Floor, sitting: Sitting, seat: Seat) -> Face:
    face = Face(
        seat.person,
        state.names[seat.person],
        state=words(seat_marks(sitting, seat)),
        resting=seat.away or seat.person == rotation.sitting_out(sitting),
    )
    stay = minimum_stay(state, sitting, seat)
    if stay is None:
        return face
    return replace(
        face, corner=words(stay.brief), progress=stay.progress, detail=words(stay.in_full)
    )


def waiting_face(state: Floor, waiting: Waiting, place: int) -> Face:
    first, *others = waiting.people
    games = (from_file(state.settings.rules(want.game).title) for want in waiting.wants)
    return Face(
        first,
        f"{place}. {state.names[first]}" + (f" +{len(others)}" if others else ""),
        state=words(outlook(state.room, waiting)),
        detail=tr(
            "{names} for {games}; waiting {time}.",
            names=", ".join(state.names[person] for person in waiting.people),
            games=joined(games, ", "),
            time=duration_text(state.now - waiting.since),
        ),
    )


def idle_face(state: Floor, person: int) -> Face:
    host = state.hosts.get(person)
    why = tr("Guest of {host}", host=state.names[host]) if host else tr("Not playing")
    return Face(person, state.names[person], state=why)
