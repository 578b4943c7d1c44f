"""The invented club away from its tables: dues, debts, fines, cases and day close."""

from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing import charges, drawer, member_dues, receipts
from rummyclub.desk.core.people import answerable
from rummyclub.desk.core.view import View
from rummyclub.desk.days import day_close
from rummyclub.desk.demo import typed
from rummyclub.desk.demo.stage import Script, Stage
from rummyclub.desk.discipline import cases, fines, orders, proceedings
from rummyclub.desk.floor import door
from rummyclub.desk.play import disputes
from rummyclub.desk.play.disputes import Outcome
from rummyclub.money import accounts
from rummyclub.money.accounts import FeeMethod, Method
from rummyclub.money.prices import ChargeItem
from rummyclub.rules.procedure import OUTCOMES, Decision, StepKind
from rummyclub.store import tables

FLOAT = 1000_00
ITEMS = _PACK, _TEA = ChargeItem(1, typed.PACK, 120_00), ChargeItem(2, typed.TEA, 35_00)
# So many dues and debts are left standing, for the reports to show.
_DUES_KEPT, _DEBTS_KEPT = 12, 3
_COMPLAINTS = {
    "G3": typed.NOISE,
    "G23": typed.STANDING_BEHIND,
}
_OPEN_CASES = (
    sa.select(*tables.case_file.c["id", "person", "event"])
    .where(cases.IS_OPEN)
    .order_by(tables.case_file.c.id)
)


class _OpenCase(NamedTuple):
    id: int
    person: int
    # The deal, if it is a disputed one.
    event: int | None


def through_the_day(stage: Stage) -> Script:
    yield 30
    onlooker = stage.desk.do(door.check_in, stage.arrival()).id
    yield 20
    while len(stage.on_account) > _DUES_KEPT:
        collect_dues(stage)
    while len(stage.debts) > _DEBTS_KEPT:
        _pay_debt(stage)
    yield 25
    fine_someone(stage)
    _sell(stage)
    yield 40
    complain_of(stage, onlooker)
    yield 15
    stage.desk.do(door.check_out, onlooker)


def _sell(stage: Stage) -> None:
    """Tea goes on account and a pack is paid for, and one member pays a round sum by cheque."""
    do, first, last = stage.desk.do, stage.present[0], stage.present[-1]
    do(charges.post_charge, first, _TEA.id, 3)
    stage.charged(first)
    do(charges.post_charge, last, _PACK.id, 1, FeeMethod.CASH)
    do(receipts.take_payment, first, 100_00, Method.CHEQUE, f"{stage.desk.latest():06}")


def collect_dues(stage: Stage) -> None:
    member, method = stage.on_account.popleft(), stage.chance.choice((Method.CASH, Method.UPI))
    if (due := -stage.desk.read(View.balance, accounts.member(member))) > 0:
        stage.desk.do(receipts.take_payment, member, due, method, stage.reference(method))


def _pay_debt(stage: Stage) -> None:
    debtor, creditor = stage.debts.popleft()
    if (owed := stage.desk.read(View.balance, accounts.iou(creditor, debtor))) > 0:
        stage.desk.do(member_dues.pay_debt, debtor, creditor, owed)


def fine_someone(stage: Stage) -> None:
    person = stage.chance.choice([p for sitting in stage.room.sittings for p in sitting.people])
    fine = stage.desk.do(fines.fine, person, stage.chance.choice(list(fines.OFFENCES))).id
    if stage.chance.random() < 0.1:
        stage.desk.because(typed.WAIVER).do(fines.waive_fine, fine)
    else:
        stage.charged(stage.desk.read(answerable, person))


def complain_of(stage: Stage, person: int) -> None:
    stage.desk.do(cases.complain, person, *stage.chance.choice(list(_COMPLAINTS.items())))


def _open_cases(stage: Stage) -> list[_OpenCase]:
    return [_OpenCase(*row) for row in stage.desk.read(lambda view: view.rows(_OPEN_CASES))]


def decide_disputes(stage: Stage) -> None:
    ruling = stage.desk.because
    for case in _open_cases(stage):
        if case.event:
            ruling(typed.DEAL_STANDS).do(disputes.decide_dispute, case.id, Outcome.STANDS)


def _decide(stage: Stage, case: _OpenCase, day: date) -> None:
    outcome = stage.chance.choices(OUTCOMES, (5, 10, 4, 1, 0))[0]
    last_day = day + timedelta(7)
    if outcome == StepKind.SUSPENSION and stage.suspended:
        outcome = StepKind.WARNING
    elif outcome == StepKind.SUSPENSION:
        stage.suspended[case.person] = last_day
    elif outcome == StepKind.FINE:
        stage.charged(case.person)
    decision = Decision(outcome, typed.DECISION, 200_00, day + timedelta(1), last_day)
    stage.desk.do(proceedings.give_notice, case.id, last_day)
    stage.desk.do(proceedings.record_reply, case.id, typed.REPLY)
    stage.desk.because(typed.NO_HEARING).do(orders.decide_case, case.id, decision)


def close_up(stage: Stage, day: date, number: int) -> None:
    stage.now += 10 * 60
    for case in _open_cases(stage):
        _decide(stage, case, day)
    if number % 7 == 1:
        stage.desk.because(typed.PAID_OUT).do(drawer.pay_out, 450_00)
    cash = stage.desk.ask(drawer.cash_held)
    left = min(cash, 500_00)
    if cash > left:
        stage.desk.do(drawer.bank_cash, cash - left)
    stage.desk.do(day_close.close_day, left + stage.chance.choices((0, -10_00, 5_00), (8, 1, 1))[0])
