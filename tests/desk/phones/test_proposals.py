from dataclasses import replace

import pytest

from rummyclub.desk.core.callers import Caller
from rummyclub.desk.deal_entry.declarations import Declaration
from rummyclub.desk.discipline import registers
from rummyclub.desk.floor import calls
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending import exchanges
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.phones import amendments, hands, previews, proposals
from rummyclub.desk.phones.proposals import Fate, Move, MoveKind, Overtaken
from rummyclub.desk.phones.table_page import table_page
from rummyclub.desk.phones.typed import Typed
from rummyclub.desk.play.sheets import Evidence
from rummyclub.errors import BadInput, NotAllowed, Refusal
from rummyclub.scoring.rulings import INCIDENTS
from rummyclub.store import tables
from tests.desk.ledgers import called_away, rows


class Table:
    """A table, as its own phones reach it."""

    def __init__(self, club, *opening, **agreed):
        self.club, self.id = club, club.open(*opening, **agreed)
        self.desk = club.desk.for_caller(Caller("Table 1", sitting=self.id))

    @property
    def page(self):
        return self.desk.ask(table_page, self.id)

    def typed(self, **cells):
        parts = {self.club[name]: (("", str(text)),) for name, text in cells.items()}
        return Typed(self.page.began, parts)

    def send(self, typed, kind=MoveKind.DEAL, offer="", by="Asha"):
        return self.desk.do(proposals.send, self.id, Move(kind, typed, offer, self.club[by])).id

    def accept(self, proposal, name="Bharat"):
        return self.desk.do(proposals.accept, self.id, proposal, self.club[name])

    def take(self, step):
        self.accept(self.send(self.typed(), step.kind, step.offer))


@pytest.mark.on_both
def test_a_deal_is_on_the_sheet_once_when_a_second_player_accepts_it(club):
    table = Table(club, 3)
    typed = table.typed(Asha="W", Bharat=10, Chitra=20)
    table.desk.do(proposals.withdraw, table.id, withdrawn := table.send(typed))
    sent = table.send(typed)
    assert (table.page.lines, table.page.waiting.id) == ((), sent)
    assert rows(club, tables.undo)[-1][0] < withdrawn
    with pytest.raises(Overtaken, match="Another phone"):
        table.send(typed)
    with pytest.raises(Refusal, match="another player must accept"):
        table.accept(sent, "Asha")
    with pytest.raises(BadInput, match="your own name"):
        table.accept(sent, "Om")
    table.accept(sent)
    assert club.points(table.id) == {"Asha": 30, "Bharat": -10, "Chitra": -20}
    assert table.page.fates == {withdrawn: Fate.WITHDRAWN, sent: Fate.ACCEPTED}
    club.desk.because("Slip").do(undo, club.desk.latest())
    with pytest.raises(Refusal, match="accepted already"):
        table.accept(sent, "Chitra")
    assert (table.page.lines, table.page.waiting) == ((), None)


@pytest.mark.on_both
def test_a_deal_that_the_desk_saves_first_is_shown_to_the_phone(club):
    table = Table(club, 3)
    sent = table.send(typed := table.typed(Asha="W", Bharat=10, Chitra=20))
    club.deal(table.id, Asha=44, Bharat="W", Chitra=2)
    with pytest.raises(Refusal, match="no longer waiting"):
        table.accept(sent)
    with pytest.raises(Overtaken, match="44"):
        table.send(typed)
    foreseen = table.desk.ask(previews.foresee, table.id, typed)
    assert "44" in foreseen.overtaken
    assert list(foreseen.typed.cells) == [1, 2, 3]


def test_entries_follow_an_exchange_keep_a_leaver_and_leave_out_a_newcomer(club):
    table = Table(club, 4)
    typed = table.typed(Asha="W", Bharat=10, Chitra=20, Dinesh=40)
    called_away(club, "Dinesh")
    club.seat("Hema", table.id)
    seats = table.desk.ask(previews.foresee, table.id, typed).seats
    assert "Dinesh has left" in seats
    assert "Hema has sat down" in seats
    sent = table.send(typed)
    club.desk.because("Misheard").do(exchanges.exchange_player, club["Chitra"], Arrival(club["Om"]))
    table.accept(sent)
    points = {name: total for name, total in club.points(table.id).items() if total}
    assert points == {"Asha": 70, "Bharat": -10, "Om": -20, "Dinesh": -40}


def test_a_table_cannot_correct_forge_a_ruling_or_charge_someone_not_dealt_in(club):
    table = Table(club, 4)
    called_away(club, "Dinesh")
    club.deal(table.id)
    typed = table.typed(Asha="W", Bharat=10, Chitra=20, Dinesh=80, Om=80)
    with pytest.raises(NotAllowed):
        table.send(replace(typed, corrects=table.page.lines[0].id))
    began = replace(typed.began, dealt_in=(1, 2, 3, club["Dinesh"], club["Om"]))
    forged = replace(typed, began=began, evidence={2: Evidence("So ruled")}, ruled={2: "10"})
    table.accept(table.send(forged))
    saved = club.record(table.id).sheet.lines[-1]
    assert (saved.event.entries, saved.evidence) == ({1: "W", 2: "10", 3: "20"}, {})


def test_a_pool_takes_a_rejoin_and_a_dispute(club):
    table = Table(club, 3, "pool-101")
    for count in (80, 30):
        table.accept(table.send(table.typed(Asha="W", Bharat=2, Chitra=count)))
    table.take(next(step for step in table.page.steps if step.pressing))
    assert club["Chitra"] in table.page.began.dealt_in
    table.accept(table.send(table.typed(Asha="W", Bharat=2, Chitra=5)))
    table.desk.do(amendments.dispute, table.id, table.page.lines[-1].id)
    assert not table.page.lines[-1].disputable
    assert [case.disputed_deal for case in club.desk.ask(registers.open_cases)] == [True]


def test_one_rapid_show_follows_another_at_two_flakes_a_point(club):
    table = Table(club, 2, "rapid-show")
    for _ in range(2):
        table.accept(table.send(table.typed(Asha="W", Bharat=10)))
    assert club.points(table.id) == {"Asha": 40, "Bharat": -40}


def test_the_next_game_is_begun_from_a_phone(club):
    table = Table(club, 2, "best-of-3")
    for _ in range(3):
        table.accept(table.send(table.typed(Asha="W", Bharat=10)))
    table.take(next(step for step in table.page.steps if step.kind is MoveKind.NEXT_GAME))
    assert (table.page.games, table.page.next_deal) == (2, 1)


@pytest.mark.on_both
def test_a_disputed_deal_is_held_out_and_the_desk_is_told(club):
    table = Table(club, 3)
    club.deal(table.id)
    table.desk.do(amendments.dispute, table.id, table.page.lines[0].id, "Wrong joker")
    assert not any(club.points(table.id).values())
    table.desk.do(calls.call_staff, table.id)
    table.desk.do(calls.answer_calls, table.id)
    (notice,) = club.desk.read(calls.call_notices)
    assert notice.text == "Table 1 has disputed deal 1. “Wrong joker”"
    with pytest.raises(Refusal, match="Only a deal that stands"):
        table.desk.do(amendments.dispute, table.id, table.page.lines[0].id)


@pytest.mark.on_both
def test_only_a_losers_hand_is_counted_and_only_a_scorekeeper_rules(club):
    table = Table(club, 3, "standard-13")
    # Three runs leave 2, 4, 7 and 9.
    hand = Declaration("2S 3S 4S | 5H 6H 7H | 9C 10C JC | 2D 4C 7D 9H", "KD")
    won = table.typed(Asha="W")
    for asked in (hands.Asked(table.typed(), 2), hands.Asked(won, 1)):
        with pytest.raises(Refusal, match="nobody may help a declarer"):
            table.desk.ask(hands.count_hand, table.id, asked, hand)
    asked = hands.Asked(won, 2)
    assert table.desk.ask(hands.count_hand, table.id, asked, hand).typed.cells[2] == (("", "22"),)
    with pytest.raises(NotAllowed):
        table.desk.ask(hands.judge_declaration, table.id, asked, hand)
    judged = club.desk.ask(hands.judge_declaration, table.id, asked, hand).typed
    assert judged.cells[2][0][0].strip() == "WR"
    with pytest.raises(BadInput, match="Choose what happened"):
        club.desk.ask(hands.rule_on, table.id, asked, hands.Incident(999))
    inquiries = (hands.Incident(number, (True,) * 5, (4, 9)) for number in range(len(INCIDENTS)))
    for incident in inquiries:
        answer = club.desk.ask(hands.rule_on, table.id, asked, incident)
        assert answer.typed.evidence[2].ruling.startswith(list(INCIDENTS)[incident.number])
