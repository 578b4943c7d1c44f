"""What the lobby board says, on a second screen or a television. It shows no amounts."""

from dataclasses import dataclass

from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.floor.overview import Floor, floor
from rummyclub.seating.attention import outlook
from rummyclub.seating.room import Seat, Sitting
from rummyclub.seating.rotation import sitting_out
from rummyclub.text.dates import clock_time
from rummyclub.text.messages import Message, from_file, joined, msg


@dataclass(frozen=True)
class Board:
    title: Message
    # The lines of each table's panel, and of the queue's. Each begins with two heading lines.
    tables: list[list[str]]
    queue: list[str]


@query()
def board(view: View) -> Board:
    state = floor(view)
    room = state.room
    free = msg("Free tables: {count}", count=len(room.free_tables))
    queue: list[str] = [msg("Waiting"), "" if room.queue else msg("Nobody")]
    for place, waiting in enumerate(room.queue, 1):
        queue.append(f"{place}. {', '.join(state.names[person] for person in waiting.people)}")
        queue.append(joined(["    ", outlook(room, waiting)]))
    return Board(
        joined([state.settings.name, clock_time(state.now, room.zone), free], "  ·  "),
        [_table_lines(state, sitting) for sitting in room.sittings],
        queue,
    )


def _table_lines(state: Floor, sitting: Sitting) -> list[str]:
    seats = msg("{count} free", count=sitting.free_seats) if sitting.free_seats else msg("full")
    if sitting.last_round:
        seats = msg("last round")
    return [
        state.room.name(sitting),
        joined([from_file(sitting.terms.title), seats], " · "),
        *(_seat_line(state.names[seat.person], seat, sitting) for seat in sitting.seats),
    ]


def _seat_line(name: str, seat: Seat, sitting: Sitting) -> str:
    if seat.away:
        return msg("{name} (away)", name=name)
    if seat.person == sitting_out(sitting):
        return msg("{name} (sits out)", name=name)
    return name
