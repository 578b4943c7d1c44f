"""Replacing debts changes who owes whom, and never what anyone is up or down."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from rummyclub.desk.billing import debt_circles, member_dues
from rummyclub.desk.core.floor_log import payments_made
from rummyclub.desk.play import marking
from rummyclub.desk.records.verify import verify
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer, TransferKind
from tests.desk.ledgers import debts, leave_owing


def nets(view):
    net = Counter()
    for debt in member_dues.table_debts(view):
        net[debt.debtor] -= debt.paise
        net[debt.creditor] += debt.paise
    return {person: paise for person, paise in net.items() if paise}


def replace_at_random(work, chance, everyone):
    for one, other in combinations(everyone, 2):
        ends = accounts.iou(one, other), accounts.iou(other, one)
        work.write.post([Transfer(*ends, chance.randint(-3, 3) * 50, TransferKind.TABLE_DEBT)])
    out, *agreeing = chance.sample(everyone, len(everyone))
    before = nets(work), member_dues.table_debts(work, out)
    change = debt_circles.fewest_debts(work, agreeing)
    debt_circles.replace_debts.run(work, change, agreed=True)
    assert (nets(work), member_dues.table_debts(work, out)) == before
    assert debt_circles.fewest_debts(work, agreeing).before == change.after
    assert len(change.after) < len(agreeing)


def test_any_replacement_keeps_each_net_and_the_debts_of_whoever_is_left_out(club):
    for seed in range(10):
        club.desk.rehearse(replace_at_random, Random(seed), list(club.ids.values())[: 6 + seed % 4])


@pytest.mark.on_both
def test_a_circle_is_cleared_by_agreement_and_put_back_on_a_later_day(club):
    first = leave_owing(club, "Asha", "Bharat", 50)
    leave_owing(club, "Bharat", "Chitra", 30)
    leave_owing(club, "Chitra", "Asha", 30)
    desk, group = club.desk, club.desk.ask(debt_circles.group_of, club["Asha"])
    assert list(group.values()) == ["Asha", "Bharat", "Chitra"]
    stale = desk.ask(debt_circles.fewest_debts, group)
    desk.do(member_dues.pay_debt, club["Asha"], club["Bharat"], 5_00)
    with pytest.raises(Refusal, match="changed since"):
        desk.do(debt_circles.replace_debts, stale, agreed=True)
    shown = desk.ask(debt_circles.fewest_debts, group)
    with pytest.raises(Refusal, match="All 3 players must agree"):
        desk.do(debt_circles.replace_debts, shown, agreed=False)
    action = desk.do(debt_circles.replace_debts, shown, agreed=True).id
    assert debts(club) == {("Asha", "Bharat"): 15_00}
    with pytest.raises(Refusal, match="replaced by agreement"):
        desk.do(marking.mark_payments, first, {desk.read(payments_made, first)[0]: 45_00})

    club.days_later(3)
    desk.do(member_dues.pay_debt, club["Asha"], club["Bharat"], 15_00)
    back = desk.ask(debt_circles.old_debts, action)
    desk.because("Chitra was not asked").do(debt_circles.put_back, action, back)
    circle = [("Asha", "Bharat"), ("Bharat", "Chitra"), ("Chitra", "Asha")]
    assert debts(club) == dict.fromkeys(circle, 30_00)
    with pytest.raises(Refusal, match="already been put back"):
        desk.because("Again").do(debt_circles.put_back, action, back)
    assert not verify(desk).problems
