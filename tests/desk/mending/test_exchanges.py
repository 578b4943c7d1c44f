import pytest

from rummyclub.desk.core import people
from rummyclub.desk.discipline.fines import fine
from rummyclub.desk.floor import door, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending.exchanges import exchange_player, namesakes
from rummyclub.desk.play import corrections, kitty
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from tests.club import NAMES
from tests.desk.ledgers import debts, due, held
from tests.desk.mending.slips import guest, leave, positions, state, take_back


def exchange(club, wrong, right, *where, **how):
    return club.desk.do(exchange_player, club[wrong], Arrival(club[right]), *where, **how)


def evening(club, name):
    """`name` holds the kitty, is fined, brings a guest, and moves in a split."""
    first = club.open([name, *NAMES[:6]])
    club.desk.do(kitty.buy_counters, first, club.room.sitting(first).people, 50000)
    club.desk.do(fine, club[name], "G1")
    guest(club, "Zoe", name)
    club.queue("Hema")
    for _ in range(2):
        club.clock.advance(minutes=10)
        club.deal(first)
    cut = club.cut([name, *NAMES[:7]])
    second = club.desk.do(sittings.split_table, first, 2, (club[name],), cut).id
    club.desk.do(kitty.count_kitty, first, held(club, accounts.kitty(first)) - 1000)
    club.deal(second)
    return first, second


def test_all_goes_with_the_seat_on_every_sheet_of_the_stint(slipped, clean):
    tables = evening(slipped, "Om")
    evening(clean, "Ravi")
    exchange(slipped, "Om", "Ravi")
    assert state(slipped) == state(clean)
    assert positions(slipped, *tables) == positions(clean, *tables)
    for club in (slipped, clean):
        old = club.record(tables[0]).sheet.lines[0]
        cells = {**old.event.entries, club["Ravi"]: "44", club["Asha"]: "W"}
        line = club.line(**dict(zip(club.named(cells), cells.values(), strict=True)))
        club.desk.because("Misread").do(corrections.correct_deal, tables[0], old.id, line)
        club.desk.because("Never played").do(
            corrections.void_deal, tables[1], club.record(tables[1]).sheet.lines[0].id
        )
        club.deal(tables[1])
    assert state(slipped) == state(clean)


def test_an_exchange_is_undone_or_followed_by_another(slipped, clean):
    evening(slipped, "Om")
    evening(clean, "Ravi")
    before = state(slipped)
    exchange(slipped, "Om", "Priya")
    take_back(slipped)
    assert state(slipped) == before
    exchange(slipped, "Om", "Nisha")
    exchange(slipped, "Nisha", "Ravi")
    assert state(slipped) == state(clean)


@pytest.mark.parametrize("game", ["club-21", "best-of-3"])
def test_debts_follow_once_the_table_has_closed(slipped, clean, game):
    for club, name in ((slipped, "Om"), (clean, "Ravi")):
        sitting = club.open(["Asha", "Bharat", name], game)
        for _ in range(3):
            club.deal(sitting)
        club.desk.do(sittings.close_table, sitting)
    exchange(slipped, "Om", "Ravi", sitting)
    assert ("Ravi", "Asha") in debts(slipped)
    assert state(slipped) == state(clean)


def test_a_pool_plays_on_with_the_right_person(slipped, clean):
    for club, name in ((slipped, "Om"), (clean, "Ravi")):
        sitting = club.open([name, "Asha", "Bharat"], "pool-101")
        club.deal(sitting)
    exchange(slipped, "Om", "Ravi")
    for club in (slipped, clean):
        club.deal(sitting)
    assert state(slipped) == state(clean)


def test_one_who_has_already_paid_has_the_second_fee_handed_back(slipped, clean):
    for club, name in ((slipped, "Om"), (clean, "Ravi")):
        club.desk.do(door.check_in, club.paying("Ravi"))
        club.deal(club.open([name, "Asha", "Bharat"]))
        leave(club, "Asha")
    assert "Hand back ₹50 in cash." in exchange(slipped, "Om", "Ravi").summary
    assert state(slipped) == state(clean)


def test_a_new_guest_takes_the_seat_and_the_host_owes_what_was_not_paid(slipped):
    sitting = slipped.open(["Om", "Asha", "Bharat"])
    slipped.deal(sitting)
    slipped.desk.do(fine, slipped["Om"], "G2")
    arrival = Arrival(guest_name="Om", host=slipped["Asha"])
    slipped.ids["Guest"] = slipped.desk.do(exchange_player, slipped["Om"], arrival).id
    assert slipped.points(sitting)["Guest"] == 20
    assert (due(slipped, "Om"), due(slipped, "Asha")) == (0, 8000 - 5000 + 10000)
    assert state(slipped)[2][0] == [(2, 1, 2 * 5000 + 8000 + 10000, 0)]


def test_a_wrong_person_who_is_really_here_keeps_their_visit_and_earlier_fine(slipped):
    slipped.desk.do(door.check_in, slipped.paying("Om"))
    slipped.desk.do(fine, slipped["Om"], "G1")
    slipped.clock.advance(minutes=5)
    slipped.deal(slipped.open(["Om", "Asha", "Bharat"]))
    slipped.desk.do(fine, slipped["Om"], "G2")
    exchange(slipped, "Om", "Ravi", also_here=True)
    assert (due(slipped, "Om"), due(slipped, "Ravi")) == (10000, 10000 + 5000)
    assert state(slipped)[2][0][0][0] == 4


@pytest.mark.parametrize("same_table", [False, True])
def test_two_who_sit_in_each_others_names_change_places(slipped, clean, same_table):
    for club, (one, other) in ((slipped, ("Om", "Ravi")), (clean, ("Ravi", "Om"))):
        club.deal(club.open([one, "Asha", other if same_table else "Bharat"]))
        club.deal(club.open(["Chitra", "Dinesh", "Bharat" if same_table else other]))
    with pytest.raises(Refusal, match="Ravi already has a seat"):
        exchange(slipped, "Om", "Ravi")
    exchange(slipped, "Om", "Ravi", also_here=True)
    assert state(slipped) == state(clean)


def test_two_who_played_the_same_deal_are_not_made_one(slipped):
    slipped.deal(slipped.open(["Om", "Ravi", "Asha", "Bharat"]))
    leave(slipped, "Ravi")
    with pytest.raises(Refusal, match="were at Table 1 together"):
        exchange(slipped, "Om", "Ravi")


@pytest.mark.on_both
def test_the_same_name_is_offered_before_a_like_one(slipped):
    ids = [
        slipped.desk.do(people.save_person, people.Person(name, str(number))).id
        for number, name in enumerate(("Sunil Joshi", "Anil Joshi", "Sunil Joshi"), 100)
    ]
    assert [one.id for one in slipped.desk.ask(namesakes, ids[0])][:2] == [ids[2], ids[1]]
