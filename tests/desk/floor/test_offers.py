import pytest

from rummyclub.desk.core import people
from rummyclub.desk.discipline.fines import OFFENCES
from rummyclub.desk.floor import captions, offers, players, sittings
from rummyclub.desk.floor.door_offers import OnlyCheckIn, WaitForOtherGames, ways_in
from rummyclub.desk.floor.offers import PersonAct, TableAct
from rummyclub.desk.floor.proposals import at_the_door
from rummyclub.rules.catalogue import load_rules
from rummyclub.seating.table_status import deal_in_play, table_status
from tests.club import NAMES


def acts(club, name):
    room, person = club.room, club[name]
    options = (*offers.person_options(room, person), *offers.waiting_options(room, person))
    return {option.act for option in options if not option.objection}


def test_a_person_is_offered_what_fits_where_they_are(club):
    club.open(7)
    club.queue("Imran")
    club.desk.do(players.set_away, club["Bharat"], away=True)
    assert acts(club, "Bharat") - acts(club, "Asha") == {PersonAct.COME_BACK}
    assert PersonAct.CHANGE_TABLE not in acts(club, "Asha")
    assert acts(club, "Jaya") == {PersonAct.FIND_SEAT, PersonAct.CHECK_OUT}
    waiting = {PersonAct.CHANGE_GAMES, PersonAct.STOP_WAITING}
    assert acts(club, "Imran") - acts(club, "Jaya") == waiting


def test_each_fixed_fine_is_offered():
    assert offers.fine_labels(50_00) == {
        clause: f"Fine ₹50: {offence.lower()} ({clause})" for clause, offence in OFFENCES.items()
    }


def test_either_of_two_small_tables_may_merge_into_the_other(club):
    first, second = club.open(3), club.open(NAMES[3:6])
    for closing, keeping in ((first, second), (second, first)):
        options = offers.occasional_table_options(club.room, club.room.sitting(closing))
        assert [one.into for one in options if one.act is TableAct.MERGE] == [keeping]


def test_a_table_in_its_last_round_is_offered_at_the_door_with_a_vote(club):
    sitting = club.open(4)
    club.desk.do(sittings.set_last_round, sitting, last=True)
    known = club.desk.ask(at_the_door, club.desk.ask(people.person, club["Mohan"]))
    *_, seat, check_in, wait = ways_in(club.room, known)
    assert (seat.needs_vote, seat.why) == (True, "4 seated; last round: needs a vote")
    assert (type(check_in), type(wait)) == (OnlyCheckIn, WaitForOtherGames)
    table = club.room.sitting(sitting)
    assert (deal_in_play(table), table_status(table).alone) == ("Deal 1", "Last round 1 of 4")


def test_what_a_new_table_may_agree_and_who_may_join_it(club):
    rules = load_rules("club-21")
    assert (offers.may_agree(rules).neighbours, offers.may_agree(rules).flakes) == (True, None)
    assert offers.may_agree(load_rules("pool-101")).flakes.name == "entry"
    club.open(3)
    room, mohan = club.room, club["Mohan"]
    assert str(offers.against_joining(room, rules, [], club["Asha"])).endswith("at Table 1.")
    assert offers.against_joining(room, rules, range(6), mohan) is None
    assert "only 7 seats" in str(offers.against_joining(room, rules, range(7), mohan))


@pytest.mark.on_both
def test_a_leaver_is_told_what_would_change_hands(club):
    sitting = club.open(3)
    club.deal(sitting, Asha="W", Bharat=10, Chitra=0)
    table = club.room.sitting(sitting)
    said = [club.desk.ask(captions.debt_with_kitty, table, person) for person in table.people]
    assert said == ["Is owed ₹20; the kitty holds ₹0.", "Owes the kitty ₹20.", ""]
