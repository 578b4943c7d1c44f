"""A second opinion on the floor. It reads the room's plain fields and calls none of its code."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

# Dealt in, seats, and the minimum in deals.
BOOK = {"club-27": (5, 6, 16), "club-21": (6, 7, 10), "club-13": (6, 7, 10)}


def seated(sitting):
    return [seat.person for seat in sitting.seats]


def free_seats(sitting):
    return BOOK[sitting.terms.game][1] - len(sitting.seats)


def wanting(room, game):
    return [waiting for waiting in room.queue if game in [want.game for want in waiting.wants]]


def open_to(room, game, size):
    """The tables that may take a party now."""
    running = [s for s in room.sittings if s.terms.game == game and s.seats]
    fit = [s for s in running if free_seats(s) >= size and not s.last_round]
    fewest = min((len(s.seats) for s in fit), default=0)
    return [s for s in fit if len(s.seats) == fewest and not s.redeal]


@dataclass
class TableLog:
    """`waited` is deals since anyone began to wait; `due`, those with no other table to wait at."""

    ranking: list = field(default_factory=list)
    rested: set = field(default_factory=set)
    newcomer: int | None = None
    waited: int = 0
    due: int = 0
    waits_here: bool = False
    last_out: tuple = ()


class Verifier:
    def __init__(self, room, reached):
        self.room, self.reached = room, reached
        self.playing, self.away, self.paused = set(), set(), set()
        self.deals, self.minutes = Counter(), Counter()
        self.logs = defaultdict(TableLog)

    def left(self, people):
        for person in people:
            self.playing.discard(person)
            self.away.discard(person)
            self.deals[person] = self.minutes[person] = 0

    def time_passed(self, minutes):
        for sitting in self.room.sittings:
            if sitting.id not in self.paused:
                self.minutes.update(dict.fromkeys(set(seated(sitting)) - self.away, minutes))

    def may_leave(self, sitting, person):
        met = self.deals[person] >= BOOK[sitting.terms.game][2] or self.minutes[person] >= 120
        return met or len(sitting.seats) < 3

    def dealt(self, sitting, played):
        log, present = self.logs[sitting.id], set(seated(sitting)) - self.away
        assert set(played) <= present
        assert len(played) == min(len(present), BOOK[sitting.terms.game][0])
        self.deals.update(present)
        log.waited, log.due = log.waited + 1, log.due + log.waits_here
        for out in present - set(played):
            self._sat_out(log, seated(sitting), out)

    def _sat_out(self, log, order, out):
        assert out not in log.rested, "sat out twice before all had once"
        assert log.newcomer in (None, out), "the newcomer sits out first"
        if log.newcomer is None and log.last_out and log.last_out[0] == order:
            start = order.index(log.last_out[1]) + 1
            assert out == next(p for p in order[start:] + order if p not in log.rested)
        log.newcomer, log.last_out = None, (order, out)
        log.rested.add(out)
        if log.rested == set(order):
            log.rested.clear()
            self.reached["full rotation"] += 1

    def see(self, room, now):
        """Hold the room, and how it differs from the last one seen, to the rules."""
        places = [p for s in room.sittings for p in seated(s)]
        places += [p for waiting in room.queue for p in waiting.people]
        assert sorted(places) == sorted(self.playing), "someone is in two places, or lost"
        assert len({s.table for s in room.sittings}) == len(room.sittings)
        for sitting in room.sittings:
            self._see_table(sitting, room)
            for seat in sitting.seats:
                assert seat.away == (seat.person in self.away)
                assert seat.stint.deals == self.deals[seat.person]
                assert seat.stint.played(now) == 60 * self.minutes[seat.person]
        self._see_queue(room)
        self.room = room

    def _see_table(self, sitting, room):
        log, people = self.logs[sitting.id], seated(sitting)
        assert free_seats(sitting) >= 0
        stayed = [person for person in log.ranking if person in people]
        came = [person for person in people if person not in stayed]
        self.reached["handover"] += bool(stayed) and stayed[0] != log.ranking[0]
        if stayed != log.ranking or came:
            log.last_out = ()
        log.rested = set() if log.rested >= set(stayed) else log.rested & set(stayed)
        if came or log.newcomer not in people:
            log.newcomer = came[-1] if came and log.ranking else None
        log.ranking = stayed + came
        assert sitting.master == next(iter(log.ranking), None)
        game = sitting.terms.game
        alone = sum(other.terms.game == game for other in room.sittings) == 1
        if not wanting(room, game):
            log.waited = 0
        full = not free_seats(sitting) and not sitting.last_round
        log.waits_here = full and alone and bool(wanting(room, game))
        if not log.waits_here:
            log.due = 0

    def _see_queue(self, room):
        old = [w for w in self.room.queue if w in room.queue]
        assert list(room.queue[: len(old)]) == old, "the queue changed its order"
        for waiting in room.queue:
            for want in waiting.wants:
                assert not open_to(room, want.game, len(waiting.people)), "waits beside a seat"
        games = {p: s.terms.game for s in room.sittings for p in seated(s)}
        for place, waiting in enumerate(self.room.queue):
            if game := games.get(waiting.people[0]):
                self.reached["seated from the queue"] += 1
                passed = [w for w in wanting(room, game) if w in self.room.queue[:place]]
                assert all(len(w.people) > len(waiting.people) for w in passed), "jumped the queue"
