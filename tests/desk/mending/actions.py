"""Every action that undo takes back, each with a way to do it on whatever the room now holds.

A recipe gives the use case's arguments. It raises IndexError if there is nothing to do it to.
"""

from dataclasses import replace
from datetime import date, timedelta

import sqlalchemy as sa

from rummyclub.desk.admin import setup, tariff
from rummyclub.desk.billing import (
    banking,
    charges,
    debt_circles,
    drawer,
    member_dues,
    receipts,
    waivers,
)
from rummyclub.desk.core import lookups, people
from rummyclub.desk.core.callers import Caller
from rummyclub.desk.discipline import cases, fines, orders, proceedings, registers
from rummyclub.desk.floor import door, overview, players, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.members import merging, roster
from rummyclub.desk.mending import admissions, exchanges, guests, terms
from rummyclub.desk.phones import amendments, proposals
from rummyclub.desk.phones.typed import Began, Typed
from rummyclub.desk.play import (
    corrections,
    deals,
    disputes,
    kitty,
    marking,
    pictures,
    settling,
    sheet_import,
)
from rummyclub.desk.play.disputes import Outcome
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.desk.play.sheets import SheetLine
from rummyclub.desk.reports import books_names
from rummyclub.errors import RummyClubError
from rummyclub.exchange.roster import Roster
from rummyclub.exchange.roster_rows import RosterRow
from rummyclub.exchange.sheet import SheetFile, SheetRow
from rummyclub.money.accounts import TransferKind
from rummyclub.money.fees import Rate
from rummyclub.money.prices import ChargeItem, TaxRule
from rummyclub.rules.procedure import OUTCOMES, Decision, Stage, StepKind
from rummyclub.scoring.game import Event, EventKind
from rummyclub.seating.room import Want
from rummyclub.seating.splits import merges
from rummyclub.store import tables
from tests.desk.ledgers import leave_owing
from tests.photographs import jpeg


def fill_the_room(club):
    """Something for every recipe: a split due, thin tables, pools, a handover, debts and cases."""
    names = iter(club.ids)

    def do(*action):
        club.desk.because("So it was").do(*action)

    def table(size, game="club-21", **agreed):
        return club.open([next(names) for _ in range(size)], game, 100, **agreed)

    do(drawer.add_float, 500_00)
    club.deal(settled := table(3))
    do(sittings.close_table, settled)
    leave_owing(club, "Player 33", "Player 34", 30)
    leave_owing(club, "Player 34", "Player 35", 30)
    chain = club.desk.ask(debt_circles.group_of, club["Player 33"])
    club.desk.do(
        debt_circles.replace_debts, club.desk.ask(debt_circles.fewest_debts, chain), agreed=True
    )
    leave_owing(club, "Player 35", "Player 34", 30)
    thin = table(4, "club-13")
    do(kitty.buy_counters, thin, club.room.sitting(thin).people, 100_00)
    club.deal(thin)
    club.deal(thin, "DISPUTED")
    do(players.leave, club.room.sitting(thin).master, players.Departure(paid=ALL_PAID))
    table(3, "club-13")
    table(3, "club-27", own_score=True)
    club.deal(table(3, "pool-101"))
    over = table(3, "pool-101")
    winner, *losers = club.named(club.room.sitting(over).people)
    for _ in range(2):
        club.deal(over, **{winner: "W"}, **dict.fromkeys(losers, 80))
    table(7)
    club.queue(next(names), stake=100)
    do(door.check_in, Arrival(1))
    do(door.check_in, Arrival(guest_name="Zoya", host=4, method="cash"))
    do(tariff.save_item, ChargeItem(0, "Cards", 90_00))
    do(tariff.add_rate, Rate(date(2030, 1, 1), 70_00))
    do(charges.post_charge, 1, 1)
    do(fines.fine, 2, "G1")
    fined = club.desk.do(cases.complain, 3, "G3", "Noise").id
    club.desk.because("Admitted").do(
        orders.decide_case, fined, Decision(StepKind.FINE, "Loud", 10_00)
    )
    do(cases.complain, 2, "G3", "Noise")
    do(receipts.take_payment, 3, 90_00, "cash")
    do(receipts.take_payment, 4, 60_00, "cheque", "123456")


def _as_on_a_phone(line):
    return {player: (("", text),) for player, text in line.event.entries.items()}


class Scene:
    """Picks tables and people at random."""

    def __init__(self, club, chance):
        self.club, self.chance, self.ask = club, chance, club.desk.ask
        self.room = club.room
        self.pick = chance.choice

    def table(self, wanted=lambda sitting: True):
        return self.pick([one for one in self.room.sittings if one.seats and wanted(one)])

    def seated(self):
        return self.pick(self.table().people)

    def member(self):
        return self.pick(list(self.club.ids.values()))

    def outsiders(self, count):
        free = [person for person in self.club.ids.values() if person not in self.room.placed]
        self.chance.shuffle(free)
        return [Arrival(free[at], method=self.pick(["cash", "account"])) for at in range(count)]

    def with_seat(self):
        sitting = self.table()
        return sitting.id, self.pick(sitting.people)

    def scores(self):
        return self.club.record(self.table(lambda one: not one.terms.own_score).id)

    def line(self, playing, *notes):
        winner = self.pick(playing)
        cells = {p: "W" if p == winner else str(self.pick([2, 30, 80, 80])) for p in playing}
        return SheetLine(Event(EventKind.DEAL, cells, notes))

    def deal(self):
        scores = self.scores()
        notes = self.pick([(), (), (), ("DISPUTED",)])
        return scores.sitting.id, self.line(deals.due_to_play(scores), *notes)

    def old_line(self):
        scores = self.scores()
        line = self.pick([one for one in scores.sheet.lines if one.event.kind == EventKind.DEAL])
        playing = [person for person, text in line.event.entries.items() if text != "OUT"]
        return scores.sitting.id, line.id, self.line(playing)

    def move(self):
        scores = self.scores()
        began = self.club.desk.read(Began.now, scores)
        typed = Typed(began, _as_on_a_phone(self.line(began.dealt_in)))
        by = scores.sitting.people[0]
        return scores.sitting.id, proposals.Move(proposals.MoveKind.DEAL, typed, by=by)

    def proposal(self):
        sitting, move = self.move()
        phone = self.club.desk.for_caller(Caller("A table", sitting=sitting))
        try:
            return sitting, phone.do(proposals.send, sitting, move).id
        except RummyClubError as refusal:
            raise IndexError from refusal

    def amendment(self):
        sitting, old, new = self.old_line()
        return sitting, Typed(cells=_as_on_a_phone(new), corrects=old)

    def offer(self):
        scores = self.club.record(self.table(lambda one: one.in_game).id)
        return scores.sitting.id, self.pick(scores.sheet.standing.offers).event

    def paper(self):
        scores = self.scores()
        names = self.club.named(deals.due_to_play(scores))
        winner = self.pick(names)
        cells = ["W" if name == winner else str(self.chance.randint(2, 60)) for name in names]
        return scores.sitting.id, SheetFile(tuple(names), (SheetRow(2, "", tuple(cells), ""),))

    def results(self):
        return dict.fromkeys(self.room.placed, 0)

    def opening(self):
        game, size = self.pick([("club-21", 7), ("club-21", 3), ("club-21", 3), ("pool-101", 2)])
        own_score = size == 3 and self.chance.random() < 0.3
        agreed = sittings.Opening(game, 100, own_score=own_score)
        return self.pick(self.room.free_tables).id, agreed, self.outsiders(size)

    def case(self, *, disputed=False):
        found = self.ask(registers.open_cases)
        return self.pick([one.id for one in found if one.disputed_deal == disputed])

    def picture(self):
        case = self.pick([one for one in self.ask(registers.open_cases) if one.disputed_deal])
        return case.sitting, jpeg(self.pick(range(9))), case.event

    def decision(self):
        day = self.ask(lookups.open_day)
        case = self.pick([one for one in self.ask(registers.open_cases) if not one.disputed_deal])
        # Not even undo gives a seat back to someone who left it while suspended.
        playing = self.club.ids.get(case.member) in self.room.placed
        outcome = StepKind.FINE if playing else self.pick(OUTCOMES)
        return case.id, Decision(outcome, "Heard.", 10_00, day, day + timedelta(1))

    def receipt(self):
        return self.pick(self.club.desk.read(lambda view: view.rows(sa.select(tables.receipt)))).id

    def debt(self):
        debt = self.pick(self.ask(member_dues.table_debts))
        return debt.debtor, debt.creditor, 1

    def fewer_debts(self):
        group = self.ask(debt_circles.group_of, self.debt()[0])
        return self.ask(debt_circles.fewest_debts, group), {"agreed": True}

    def old_debts(self):
        action = self.pick(self.ask(debt_circles.replacements)).action
        return action, self.ask(debt_circles.old_debts, action)

    def any_tables_money(self):
        listed = self.ask(settling.sittings_of, self.ask(lookups.open_day))
        return self.ask(settling.table_money, self.pick(listed).sitting)

    def marks(self):
        money = self.any_tables_money()
        made = self.pick(money.made)
        return money.sitting.id, {made: made.unpaid}, {}

    def settlement(self):
        money = self.any_tables_money()
        return money.sitting.id, self.pick([p for p in money.positions if p.settled]).person, 1

    def person(self):
        number = str(self.chance.randint(100, 999))
        changed = replace(self.ask(people.person, self.member()), category=number)
        return (self.pick([people.Person("Zoya", number), changed]),)

    def roster(self):
        number = str(self.chance.randint(100, 999))
        listed = (
            RosterRow(2, number, "Uma", opening_paise=5_00),
            RosterRow(3, "0001", "Asha", category=number),
        )
        return (Roster(listed, ()),)


RECIPES = {
    door.check_in: lambda s: s.pick(
        [s.outsiders(1), [Arrival(guest_name="Vimal", host=s.member())]]
    ),
    pictures.keep_picture: Scene.picture,
    door.check_out: lambda s: (s.member(),),
    guests.correct_guest: lambda s: (
        s.pick(list(s.ask(overview.floor).hosts)),
        s.pick(["Zoya", "Zoya Khan"]),
        s.member(),
    ),
    admissions.cancel_admission: lambda s: (s.seated(),),
    exchanges.exchange_player: lambda s: (s.seated(), *s.outsiders(1)),
    terms.amend_terms: lambda s: (
        (one := s.table()).id,
        terms.Amendment(one.terms.game, s.pick([0, 100, 200]), s.pick(list(terms.Since))),
    ),
    players.seat: lambda s: (s.outsiders(1), s.table().id),
    players.join_queue: lambda s: (s.outsiders(1), (Want("club-21", 100),)),
    players.leave_queue: lambda s: (s.pick(s.room.queue).people,),
    players.set_away: lambda s: (s.seated(), {"away": s.pick([True, True, False])}),
    players.substitute: lambda s: (s.seated(), *s.outsiders(1)),
    players.announce_leave: lambda s: (s.seated(), s.club.clock() + 3600, 2),
    players.leave: lambda s: (s.seated(), {"results": s.results()}),
    players.change_table: lambda s: (s.seated(), s.table().id, {"results": s.results()}),
    sittings.open_table: Scene.opening,
    sittings.redraw_seats: lambda s: (s.table().id,),
    sittings.set_paused: lambda s: (s.table().id, {"paused": s.pick([True, False, False])}),
    sittings.set_last_round: lambda s: (s.table().id, {"last": s.pick([True, False])}),
    sittings.renumber_table: lambda s: (s.table().id, s.pick(s.room.tables).id),
    sittings.reserve_table: lambda s: (s.pick(s.room.idle_tables).id, s.pick(["Om", ""])),
    sittings.split_table: lambda s: (
        s.table(lambda one: one.wait_from is not None).id,
        s.pick(s.room.free_tables).id,
    ),
    sittings.merge_tables: lambda s: (
        *(one.id for one in s.pick(merges(s.room))),
        {"results": s.results()},
    ),
    sittings.close_table: lambda s: (s.table().id, {"results": s.results()}),
    deals.record_deal: Scene.deal,
    deals.count_deal: lambda s: (s.table(lambda one: one.terms.own_score).id,),
    deals.record_event: Scene.offer,
    deals.next_game: lambda s: (s.table(lambda one: one.terms.game == "pool-101").id,),
    corrections.correct_deal: Scene.old_line,
    corrections.void_deal: lambda s: s.old_line()[:2],
    corrections.insert_deal: Scene.old_line,
    disputes.decide_dispute: lambda s: (
        s.case(disputed=True),
        s.pick([Outcome.STANDS, Outcome.VOID]),
    ),
    proposals.send: Scene.move,
    proposals.accept: Scene.proposal,
    amendments.amend: Scene.amendment,
    amendments.dispute: lambda s: s.old_line()[:2],
    sheet_import.import_sheet: Scene.paper,
    kitty.buy_counters: lambda s: ((one := s.table()).id, one.people, 100_00),
    kitty.return_counters: lambda s: (*s.with_seat(), 10_00),
    kitty.settle_with_kitty: lambda s: ((one := s.table()).id, one.people[:2], ALL_PAID),
    marking.mark_payments: Scene.marks,
    marking.unmark_settlement: Scene.settlement,
    kitty.count_kitty: lambda s: (s.table().id, s.pick([0, 100_00])),
    kitty.decline_kitty: lambda s: (s.table(lambda one: one.handover_from).id,),
    receipts.take_payment: lambda s: (s.member(), 80_00, s.pick(["cash", "cheque"]), "17"),
    receipts.refund: lambda s: (s.member(), 1_00, "cash"),
    receipts.void_receipt: lambda s: (s.receipt(),),
    banking.bounce_cheque: lambda s: (s.receipt(),),
    banking.reach_bank: lambda s: ("cheque", 10_00, {"back": True}),
    drawer.add_float: lambda s: (500_00,),
    drawer.bank_cash: lambda s: (40_00,),
    drawer.pay_out: lambda s: (30_00,),
    member_dues.write_off: lambda s: (s.pick(s.ask(member_dues.dues)).person, 1_00),
    member_dues.pay_debt: Scene.debt,
    debt_circles.replace_debts: Scene.fewer_debts,
    debt_circles.put_back: Scene.old_debts,
    tariff.save_item: lambda s: (ChargeItem(0, f"Tea {s.chance.randint(1, 9999)}", 10_00),),
    tariff.add_rate: lambda s: (Rate(date(2030, 4, s.chance.randint(1, 30)), 60_00),),
    tariff.withdraw: lambda s: (s.pick(s.ask(lookups.settings).fee_rates),),
    tariff.set_tax: lambda s: (
        TaxRule(s.ask(lookups.open_day), TransferKind.FINE, 1800, "9995"),
        "27AAPFU0939F1ZV",
    ),
    charges.post_charge: lambda s: (s.member(), 1, 2, s.pick(("account", "cash"))),
    waivers.waive_charge: lambda s: (1, s.pick(s.ask(waivers.charges_of, 1)).id),
    fines.fine: lambda s: (s.member(), "G1"),
    fines.waive_fine: lambda s: (s.pick(s.ask(registers.recent_fines, 1)).action,),
    cases.complain: lambda s: (s.member(), "G3", "Noise"),
    proceedings.record_reply: lambda s: (s.case(), "Sorry"),
    proceedings.give_notice: lambda s: (s.case(), s.ask(lookups.open_day)),
    proceedings.record_hearing: lambda s: (s.case(), "The committee", "Denied"),
    proceedings.pass_over: lambda s: (s.case(), s.pick(list(Stage))),
    orders.decide_case: Scene.decision,
    orders.review_order: lambda s: (
        s.pick(s.ask(registers.decided_cases)).id,
        Decision(StepKind.FINE, "Heard again.", s.pick([10_00, 20_00])),
    ),
    people.save_person: Scene.person,
    roster.import_roster: Scene.roster,
    merging.merge_people: lambda s: tuple(one.person for one in s.outsiders(2)),
    setup.save_settings: lambda s: (
        replace(s.ask(lookups.settings), phone_fine=s.chance.randint(1, 9999)),
    ),
    books_names.name_ledgers: lambda s: (f"Company {s.chance.randint(1, 9999)}", {}, {}),
    setup.set_tables: lambda s: ([f"Table {n}" for n in range(1, s.pick([9, 10]))],),
}
