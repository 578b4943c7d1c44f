"""Whole evenings at the real desk, each step held to the verifier and to a ledger kept here.

RUMMYCLUB_EVENINGS=300 runs many more of them.
"""

import os
from collections import Counter, defaultdict
from copy import deepcopy
from itertools import permutations

import sqlalchemy as sa
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from rummyclub.desk.floor import players, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending import undo
from rummyclub.desk.play import corrections, deals, kitty
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.desk.play.sheets import SheetLine
from rummyclub.errors import Refusal
from rummyclub.scoring.game import Event
from rummyclub.seating.room import Want
from rummyclub.store import tables
from tests.club import CUT
from tests.desk.floor.verifier import BOOK, Verifier, free_seats, open_to, seated, wanting

STAKE = 200
CHANCE = st.randoms(use_true_random=True)


def balances(view):
    return {row.key: row for row in view.rows(sa.select(tables.account)) if row.balance}


def counts(chance, people):
    """A deal's line, and the points it gives."""
    winner, *losers = chance.sample(people, len(people))
    lost = {person: chance.randint(0, 90) for person in losers}
    cells = {winner: "W", **{person: str(count) for person, count in lost.items()}}
    points = {winner: sum(lost.values()), **{person: -count for person, count in lost.items()}}
    return SheetLine(Event("deal", cells)), points


class Evening(RuleBasedStateMachine):
    def __init__(self, club, reached):
        super().__init__()
        # Each has a whole club day, since the verifier does not know that a queue lapses overnight.
        club.clock.now = club.desk.read(lambda view: view.calendar.start_of(view.day))
        club.days_later(1)
        self.club, self.reached = club, reached
        self.verifier = Verifier(club.room, reached)
        self.scores = defaultdict(dict)
        self.before_last = None

    @property
    def room(self):
        return self.verifier.room

    def do(self, case, *args, reason="", **options):
        """The result, or None if a rule said no, in which case nothing may have changed."""
        before = deepcopy(self.verifier, {id(self.reached): self.reached, id(self.room): self.room})
        money = self.club.desk.read(balances) if case.undoable else None
        scores = deepcopy(self.scores)
        try:
            done = self.club.desk.because(reason).do(case, *args, **options)
        except Refusal as refusal:
            self.refusal = refusal
            assert self.club.room == self.room
            return None
        self.reached[case.kind] += 1
        self.before_last = (before, money, scores) if case.undoable else None
        return done

    def check(self):
        self.verifier.see(self.club.room, self.club.clock())
        sums = Counter()
        for account in self.club.desk.read(balances).values():
            sums[account.sitting] += account.balance
        assert not any(sums.values())
        assert set(sums) <= {None, *(sitting.id for sitting in self.room.sittings)}

    def party(self, size):
        return [p for p in self.club.ids.values() if p not in self.verifier.playing][:size]

    def anyone(self, chance):
        seats = [(s, person) for s in self.room.sittings for person in seated(s)]
        return chance.choice(seats) if seats else (None, None)

    def open(self, game, people):
        cut, opening = dict(zip(people, CUT, strict=False)), sittings.Opening(game, STAKE)
        table = self.room.free_tables[0].id
        assert self.do(sittings.open_table, table, opening, [*map(Arrival, people)], cut)
        self.verifier.playing.update(people)
        self.check()

    @initialize(chance=CHANCE)
    def begin(self, chance):
        """Every other evening starts with a whole rotation and a split, so each run has some."""
        self.games = chance.sample(list(BOOK), 2)
        seats = BOOK[self.games[0]][1]
        self.open(self.games[0], self.party(seats))
        if chance.random() < 0.5:
            (sitting,) = self.room.sittings
            self.play_deals(chance, sitting, 3)
            self.redraw(chance)
            self.play_deals(chance, sitting, seats - 3)
            self.play_for_a_split(chance)

    @rule(chance=CHANCE)
    def group_opens(self, chance):
        if self.room.free_tables and len(people := self.party(chance.randint(3, 6))) >= 3:
            self.open(chance.choice(self.games), people)

    @rule(chance=CHANCE)
    def arrive(self, chance):
        for _ in range(chance.randint(1, 3)):
            if not (people := self.party(chance.choice([1, 1, 1, 2, 3]))):
                return
            games, party = self.games[: chance.choice([1, 1, 2])], [*map(Arrival, people)]
            if choices := open_to(self.room, games[0], len(people)):
                assert self.do(players.seat, party, chance.choice(choices).id), self.refusal
            else:
                assert self.do(players.join_queue, party, tuple(Want(g, STAKE) for g in games))
            self.verifier.playing.update(people)
            self.check()

    @rule(chance=CHANCE)
    def give_up_waiting(self, chance):
        if self.room.queue:
            people = chance.choice(self.room.queue).people
            assert self.do(players.leave_queue, people)
            self.verifier.left(people)
            self.check()

    @rule(chance=CHANCE)
    def play(self, chance):
        if sitting := self.anyone(chance)[0]:
            self.play_deals(chance, sitting, chance.randint(1, 7))

    def play_deals(self, chance, sitting, count):
        for _ in range(count):
            played = deals.due_to_play(self.club.record(sitting.id))
            if len(played) < 2 or sitting.id in self.verifier.paused:
                return
            line, points = counts(chance, played)
            self.scores[sitting.id][self.do(deals.record_deal, sitting.id, line).id] = points
            self.verifier.dealt(self.room.sitting(sitting.id), played)
            self.check()

    @rule(chance=CHANCE)
    def play_for_a_split(self, chance):
        """Tries to split on both sides of the wait, which chance alone seldom does."""
        self.arrive(chance)
        if sitting := self.anyone(chance)[0]:
            for _ in range(2):
                self.play_deals(chance, sitting, 1)
                self.split(chance)

    @rule(chance=CHANCE)
    def redraw(self, chance):
        if sitting := self.anyone(chance)[0]:
            cut = dict(zip(seated(sitting), chance.sample(CUT, 7), strict=False))
            assert self.do(sittings.redraw_seats, sitting.id, cut)
            self.check()

    @rule(chance=CHANCE)
    def redeal(self, chance):
        if sitting := self.anyone(chance)[0]:
            assert self.do(deals.record_deal, sitting.id, self.club.line("RD"))
            self.check()

    @rule(minutes=st.sampled_from([1, 59, 60]))
    def wait(self, minutes):
        self.club.clock.advance(minutes)
        self.verifier.time_passed(minutes)
        self.before_last = None

    @rule(chance=CHANCE)
    def step_away_or_back(self, chance):
        away = self.verifier.away
        if person := min(away) if away and chance.random() < 0.7 else self.anyone(chance)[1]:
            assert self.do(players.set_away, person, away=person not in away)
            self.verifier.away ^= {person}
            self.check()

    @rule(chance=CHANCE)
    def table_business(self, chance):
        if not (sitting := self.anyone(chance)[0]):
            return
        paused, what = sitting.id in self.verifier.paused, chance.randrange(4)
        if paused or what == 0:
            assert self.do(sittings.set_paused, sitting.id, paused=not paused)
            self.verifier.paused ^= {sitting.id}
        elif sitting.last_round or what == 1:
            assert self.do(sittings.set_last_round, sitting.id, last=not sitting.last_round)
        else:
            assert self.do(kitty.buy_counters, sitting.id, tuple(seated(sitting)), 100_00)
        self.check()

    @rule(chance=CHANCE)
    def leave(self, chance):
        sitting, person = self.anyone(chance)
        if not sitting:
            return
        person = chance.choice([person, sitting.master])
        free = self.verifier.may_leave(sitting, person)
        if self.do(players.leave, person):
            assert free or sitting.last_round
        else:
            assert (self.refusal.clause == "G22") == free
            assert self.do(players.leave, person, reason="Would not stay")
        self.verifier.left([person])
        self.check()

    @rule(chance=CHANCE)
    def change_table(self, chance):
        (_, person), (target, _) = self.anyone(chance), self.anyone(chance)
        if person and self.do(players.change_table, person, target.id, reason="Asked to"):
            self.check()

    @rule(chance=CHANCE)
    def split(self, chance):
        for sitting in self.room.sittings if self.room.free_tables else ():
            waiting = [p for w in wanting(self.room, sitting.terms.game) for p in w.people]
            volunteers = tuple(
                chance.sample(seated(sitting), chance.randint(0, len(sitting.seats)))
            )
            cut = dict(zip(seated(sitting) + waiting, (*CUT, "2D", "2C"), strict=False))
            log, table = self.verifier.logs[sitting.id], self.room.free_tables[0].id
            if done := self.do(sittings.split_table, sitting.id, table, volunteers, cut):
                assert log.waited >= 2
                log.waited = log.due = 0
                self.check()
                old, new = (seated(self.room.sitting(one)) for one in (sitting.id, done.id))
                assert abs(len(old) - len(new)) <= 1
                assert set(volunteers[: len(new)]) <= set(new)
                assert new == [person for person in cut if person in new]
                return
            assert log.due < 2 or sitting.redeal, self.refusal

    @rule()
    def merge(self):
        for closing, keeping in permutations(self.room.sittings, 2):
            if self.do(sittings.merge_tables, closing.id, keeping.id):
                assert closing.terms.game == keeping.terms.game
                assert len(closing.seats) <= free_seats(keeping)
                self.check()
                return

    @rule(chance=CHANCE)
    def close(self, chance):
        if len(self.room.sittings) > 1:
            self.close_table(chance.choice(self.room.sittings))

    def close_table(self, sitting):
        assert self.do(sittings.close_table, sitting.id, ALL_PAID)
        self.verifier.left(seated(sitting))
        self.check()

    @rule(chance=CHANCE)
    def correct(self, chance):
        if not self.scores:
            return
        sitting, scores = chance.choice(list(self.scores.items()))
        event, room = chance.choice(list(scores)), self.room
        line, points = counts(chance, list(scores[event]))
        scores[self.do(corrections.correct_deal, sitting, event, line, reason="Misheard").id] = (
            points
        )
        del scores[event]
        self.check()
        assert self.room == room

    @rule()
    def take_back(self):
        if self.before_last:
            verifier, money, self.scores = self.before_last
            assert self.do(undo.undo, self.club.desk.latest()), self.refusal
            assert (self.club.room, self.club.desk.read(balances)) == (verifier.room, money)
            self.verifier = verifier

    @rule()
    def restart(self):
        self.club.restart()
        assert self.club.room == self.room

    def teardown(self):
        """Leaves the room empty for the next evening, and holds the ledger to the scores."""
        self.club.desk.do(players.leave_queue, self.club.room.waiting)
        for sitting in self.club.room.sittings:
            self.club.desk.do(sittings.close_table, sitting.id, ALL_PAID)
        for sitting, scores in self.scores.items():
            points, paise = Counter(), Counter()
            for deal in scores.values():
                points.update(deal)
            assert self.club.record(sitting).points() == points
            for source, target, amount in self.club.desk.read(deal_transfers, sitting):
                paise.update({source: -amount, target: amount})
            assert paise == Counter({f"play:{sitting}:{p}:0": n * STAKE for p, n in points.items()})


def deal_transfers(view, sitting):
    transfer = tables.transfer.c
    moved = sa.select(transfer.source, transfer.target, transfer.paise)
    return view.rows(moved.where(transfer.sitting == sitting, transfer.kind == "deal"))


def test_whole_evenings_keep_every_rule_of_the_floor(club):
    reached = Counter()
    run_state_machine_as_test(
        seed(3)(lambda: Evening(club, reached)),
        settings=settings(
            max_examples=int(os.environ.get("RUMMYCLUB_EVENINGS", 16)),
            stateful_step_count=30,
            phases=[Phase.generate],
        ),
    )
    assert {"split", "handover", "full rotation", "seated from the queue"} <= set(+reached)
