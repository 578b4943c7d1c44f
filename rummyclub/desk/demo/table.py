"""One invented table, and what its players and the staff do there."""

from dataclasses import replace

from rummyclub.desk.core.view import View
from rummyclub.desk.demo import typed
from rummyclub.desk.demo.entries import invent
from rummyclub.desk.demo.stage import Script, Stage
from rummyclub.desk.floor import players, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.floor.sittings import Opening
from rummyclub.desk.play import corrections, deals, kitty, sheets
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.desk.play.sheets import SheetLine, SittingSheets
from rummyclub.money import accounts
from rummyclub.scoring.entries import DISPUTED, REDEAL
from rummyclub.scoring.game import Event, EventKind
from rummyclub.seating import rotation, splits
from rummyclub.seating.cut import draw
from rummyclub.seating.room import Sitting

LONGEST_DEAL_MINUTES = 11
_COUNTERS = 1000_00


class DemoTable:
    """`sitting` is as it stood after the last change of seats, and follows each deal from there."""

    def __init__(self, stage: Stage, sitting_id: int) -> None:
        self.stage, self.desk, self.chance, self.id = stage, stage.desk, stage.chance, sitting_id
        scores = self.scores()
        self.rules, self.sitting = scores.rules, scores.sitting

    @classmethod
    def open(cls, stage: Stage, opening: Opening, size: int, *, guest: bool = False) -> "DemoTable":
        party = [stage.arrival() for _ in range(size - 1)]
        party.append(stage.guest() if guest else stage.arrival())
        cut = draw([one.person for one in party], stage.chance)
        free = stage.room.free_tables[0].id
        table = cls(stage, stage.desk.do(sittings.open_table, free, opening, party, cut).id)
        table.sell_counters(*cut)
        return table

    def scores(self) -> SittingSheets:
        return self.desk.ask(sheets.sitting_sheets, self.id)

    def look(self) -> Sitting:
        self.sitting = self.stage.room.sitting(self.id)
        return self.sitting

    def sell_counters(self, *people: int) -> None:
        if self.sitting.terms.counters and people:
            self.desk.do(kitty.buy_counters, self.id, people, _COUNTERS)

    def play(self, count: int) -> Script:
        """Deals of a game that players come to and go from."""
        for _ in range(count):
            yield self.chance.randint(7, LONGEST_DEAL_MINUTES)
            self._save(invent(self.rules, rotation.dealt_in(self.sitting), self.chance))

    def play_game(self, most: int) -> Script:
        """A game with fixed players, to its end or for `most` deals. One put out may rejoin."""
        rejoined = False
        for _ in range(most):
            standing = self.scores().sheet.standing
            if standing.over:
                return
            rejoins = [
                offer.event for offer in standing.offers if offer.event.kind == EventKind.REJOIN
            ]
            if rejoins and not rejoined:
                self.desk.do(deals.record_event, self.id, rejoins[0])
                standing, rejoined = self.scores().sheet.standing, True
            playing, pool = standing.playing or (), self.rules.pool
            must_play = [p for p in playing if pool and standing.totals[p] > pool.drop_up_to]
            yield self.chance.randint(6, 9)
            self._save(invent(self.rules, playing, self.chance, must_play))

    def _save(self, event: Event, reason: str = "") -> None:
        self.desk.because(reason).do(deals.record_deal, self.id, SheetLine(event))
        self.sitting = rotation.after_deal(self.sitting)

    def redeal(self) -> None:
        self.desk.do(deals.record_deal, self.id, SheetLine(Event(notes=(REDEAL.text,))))

    def dispute(self) -> None:
        event = invent(self.rules, rotation.dealt_in(self.sitting), self.chance)
        self._save(replace(event, notes=(DISPUTED.text,)), typed.DISPUTE)

    def correct_last_deal(self) -> None:
        line = self.scores().sheet.lines[-1]
        player, text = next(e for e in line.event.entries.items() if e[1] not in ("W", "OUT"))
        entries = {**line.event.entries, player: "41" if text == "14" else "14"}
        request = self.desk.because(typed.CORRECTION)
        request.do(
            corrections.correct_deal,
            self.id,
            line.id,
            SheetLine(replace(line.event, entries=entries)),
        )

    def seat(self, arrival: Arrival) -> None:
        self.desk.do(players.seat, [arrival], self.id)
        self.look()
        self.sell_counters(arrival.person)

    def wait_here(self, arrival: Arrival) -> None:
        self.desk.do(players.join_queue, [arrival], (self.sitting.terms.want,))

    def split(self) -> "DemoTable":
        room, before = self.stage.room, self.sitting.people
        cut = draw(splits.splitting(room, room.sitting(self.id)), self.chance)
        done = self.desk.do(
            sittings.split_table, self.id, room.free_tables[0].id, cut=cut, paid=ALL_PAID
        )
        self._hand_over()
        self.sell_counters(*(person for person in self.sitting.people if person not in before))
        new = DemoTable(self.stage, done.id)
        new.sell_counters(*new.sitting.people)
        return new

    def leave(self, person: int, reason: str) -> None:
        """The reason counts only if leaving now breaks a rule, and makes it an override."""
        breaks_rule = self.desk.objection(players.leave, person) is not None
        self.desk.because(reason if breaks_rule else "").do(
            players.leave, person, players.Departure(paid=ALL_PAID)
        )
        self._hand_over()

    def _hand_over(self) -> None:
        if self.look().handover_from:
            held = -self.desk.read(View.balance, accounts.kitty(self.id))
            short = 10_00 if held >= 10_00 and self.chance.random() < 0.2 else 0
            counters = held if self.sitting.terms.counters else None
            self.desk.do(kitty.count_kitty, self.id, held - short, counters)

    def close(self, *, with_debt: bool = False) -> None:
        """`with_debt` leaves half of one payment between two players unpaid."""
        payments = self.desk.rehearse(sittings.closing_payments, self.id)
        between_players = [one for one in payments if with_debt and min(one.payer, one.payee) > 0]
        unpaid = {one: (one.paise + 1) // 2 for one in between_players[:1]}
        paid = {one: one.paise - unpaid.get(one, 0) for one in payments}
        self.desk.do(sittings.close_table, self.id, paid)
        self.stage.debts.extend((one.payer, one.payee) for one in unpaid)
