from dataclasses import replace

import pytest

from rummyclub.desk.admin import setup
from rummyclub.desk.billing import member_dues, receipts
from rummyclub.desk.core import lookups, people
from rummyclub.desk.core.callers import ATTENDANT, Caller
from rummyclub.desk.discipline import cases, fines
from rummyclub.desk.floor import door, sittings
from rummyclub.desk.members import member_history
from rummyclub.desk.members.merging import merge_people
from rummyclub.desk.mending import undo
from rummyclub.errors import BadInput, NotAllowed, Refusal
from rummyclub.money import accounts


def test_the_account_and_history_go_to_the_kept_record(club):
    asha, bharat = club["Asha"], club["Bharat"]
    club.desk.do(people.save_person, people.Person("Bharat", "0002", "9000000002", id=bharat))
    club.desk.do(door.check_in, door.Arrival(bharat))
    club.desk.do(fines.fine, asha, "G1")
    club.desk.do(fines.fine, bharat, "G2")
    club.desk.do(cases.complain, bharat, "G3", "Shouting")
    club.desk.do(merge_people, bharat, asha)

    assert club.balance(accounts.member(bharat)) == 0
    lines = club.desk.ask(member_history.account, asha)
    assert [(line.paise, line.balance) for line in lines] == [(-10000, -20000), (-10000, -10000)]
    assert [case.text for case in club.desk.ask(member_history.cases, asha)] == ["Shouting"]
    assert club.desk.ask(member_history.visits, asha)[0].left_at == club.clock()
    assert club.desk.ask(people.search, "Bharat", inactive=True) == []
    assert [one.id for one in club.desk.ask(people.search, "9000000002")] == [asha]


def test_table_debts_move_and_those_between_the_two_cancel(club):
    sitting = club.open(3)
    club.deal(sitting, Asha=10, Bharat="W", Chitra=30)
    payments = club.desk.rehearse(sittings.closing_payments, sitting)
    club.desk.do(sittings.close_table, sitting, dict.fromkeys(payments, 0))
    club.desk.do(merge_people, club["Bharat"], club["Asha"])
    assert [debt[2:] for debt in club.desk.ask(member_dues.table_debts)] == [
        ("Chitra", "Asha", 60_00)
    ]
    club.desk.do(merge_people, club["Chitra"], club["Om"])
    assert [debt[2:] for debt in club.desk.ask(member_dues.table_debts)] == [("Om", "Asha", 60_00)]
    assert club.balance(accounts.iou(club["Om"], club["Asha"])) == -60_00


def test_pointers_stay_one_level_deep(club):
    club.desk.do(merge_people, 3, 2)
    club.desk.do(merge_people, 2, 1)
    assert [club.desk.read(people.surviving, person) for person in (1, 2, 3)] == [1, 1, 1]
    for pair in ((4, 2), (2, 4)):
        with pytest.raises(Refusal, match="already been merged"):
            club.desk.do(merge_people, *pair)


def test_what_cannot_be_merged(club):
    club.open(3)
    guest = club.desk.do(people.save_person, people.Person("Visitor", guest=True)).id
    for pair, words in (((1, 9), "seated"), ((9, 1), "seated"), ((9, guest), "is a member")):
        with pytest.raises(Refusal, match=words):
            club.desk.do(merge_people, *pair)
    with pytest.raises(BadInput, match="two different"):
        club.desk.do(merge_people, 9, 9)
    club.sign_in(Caller("Door", frozenset({ATTENDANT})))
    with pytest.raises(NotAllowed):
        club.desk.do(merge_people, 9, 10)


@pytest.mark.on_both
def test_undo_cannot_take_money_back_from_a_record_that_has_been_merged(club):
    asha, bharat = club["Asha"], club["Bharat"]
    club.desk.do(setup.save_settings, replace(club.desk.ask(lookups.settings), guest_fee=100_00))
    club.desk.do(door.check_in, door.Arrival(guest_name="Vimal", host=bharat))
    check_in = club.desk.latest()
    club.desk.do(merge_people, bharat, asha)
    with pytest.raises(Refusal, match="must be undone first"):
        club.desk.do(undo.undo, check_in)
    assert [club.balance(accounts.member(one)) for one in (asha, bharat)] == [-100_00, 0]


def test_a_form_opened_before_a_merge_neither_pays_nor_revives_the_duplicate(club):
    asha, bharat = club["Asha"], club["Bharat"]
    as_shown = club.desk.ask(people.person, bharat)
    club.desk.do(fines.fine, bharat, "G1")
    club.desk.do(merge_people, bharat, asha)
    club.desk.do(receipts.take_payment, bharat, 100_00, "cash")
    assert [club.balance(accounts.member(one)) for one in (asha, bharat)] == [0, 0]
    with pytest.raises(Refusal, match="merged into another"):
        club.desk.do(people.save_person, as_shown)
