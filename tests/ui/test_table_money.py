"""Table money under hurried fingers. Points are ₹2, and Asha holds the kitty."""

from dataclasses import replace

import pytest

from rummyclub.desk.billing import receipts
from rummyclub.desk.core import people
from rummyclub.desk.days import day_close
from rummyclub.desk.floor import overview, sittings
from rummyclub.desk.play import corrections, kitty, sheets
from rummyclub.money import accounts
from rummyclub.ui.floor import seat_forms, table_forms
from tests.desk.ledgers import called_away, debts, held, ledger, on_sheet
from tests.ui.driving import cells, click, control, dialog, fill, keys, text


@pytest.fixture
def table(club):
    """Bharat has lost ₹20 to Asha, and Chitra ₹60."""
    opened = club.open(4)
    club.deal(opened, Asha="W", Bharat=10, Chitra=30, Dinesh=0)
    return opened


def floor(window):
    return window.hub.ask(overview.floor)


def correct(club, table, **counts):
    line = club.desk.read(sheets.sitting_sheets, table).sheet.lines[0]
    entries = {**line.event.entries, **{club[name]: str(n) for name, n in counts.items()}}
    right = sheets.SheetLine(replace(line.event, entries=entries))
    return club.desk.because("Misheard").do(corrections.correct_deal, table, line.id, right).summary


def test_enter_alone_closes_with_debts_which_one_key_marks_paid(window, club, table):
    window.hub.go("settle")
    click(window, "Settle and close")
    owing = (
        "₹80 is not paid, and is carried as debts.\nChitra owes Asha ₹60.\nBharat owes Asha ₹20."
    )
    assert owing in text(dialog(window))
    keys(window, "<Return>")
    assert debts(club) == {("Bharat", "Asha"): 20_00, ("Chitra", "Asha"): 60_00}
    click(window, "Mark payments")
    keys(window, "<Return>", "<Return>", "<Return>", "<Escape>")
    assert len(debts(club)) == 2
    click(window, "Mark payments")
    keys(window, "<F9>", "<Return>")
    assert ledger(club) == {}
    click(window, "Mark payments")
    click(window, "Bharat pays Asha")
    keys(window, "<Return>")
    assert debts(club) == {("Bharat", "Asha"): 20_00}


def test_a_table_closed_too_soon_is_reopened(window, club, table):
    before = club.room, ledger(club)
    window.hub.go("settle")
    click(window, "Settle and close")
    keys(window, "<F9>", "<Return>")
    assert (club.room.sittings, ledger(club)) == ((), {})
    assert "open again" not in text(window)
    click(window, "Reopen the table")
    assert "open again. Its payments must be ticked again at the close" in text(window)
    assert (club.room, ledger(club)) == before


def test_a_leaver_is_unmarked_or_seated_again(window, club, table):
    called_away(club, "Chitra")
    window.hub.go("settle")
    control(window, "Players").selectRow(2)
    click(window, "Did not settle")
    keys(window, "<F9>", "<Return>")
    assert on_sheet(club, table, "Chitra") == -60_00
    click(window, "Seat again")
    assert club["Chitra"] not in club.room.placed
    keys(window, "<Escape>", "<Ctrl+Z>")
    click(window, "Seat again")
    assert club["Chitra"] in club.room.placed
    assert (on_sheet(club, table, "Chitra"), held(club, accounts.kitty(table))) == (-60_00, 0)


@pytest.mark.parametrize(("pressed", "in_kitty"), [((), 0), (("<F9>",), 60_00)])
@pytest.mark.parametrize("form", [seat_forms.leave, seat_forms.change_table])
def test_a_player_who_gets_up_pays_only_if_it_is_ticked(
    window, club, table, *, form, pressed, in_kitty
):
    club.open(["Om", "Priya", "Ravi"])
    club.clock.advance(121)
    form(window.hub, floor(window), club["Chitra"])
    keys(window, *pressed, "<Return>")
    assert club["Chitra"] not in club.room.sitting(table).people
    assert held(club, accounts.kitty(table)) == in_kitty


@pytest.mark.parametrize("pressed", [(), ("<F9>",)])
def test_a_merge_carries_what_is_not_ticked(window, club, table, pressed):
    club.open(["Om", "Priya", "Ravi"])
    table_forms.merge(window.hub, floor(window), *club.room.sittings)
    keys(window, *pressed, "<Return>")
    assert len(club.room.sittings) == 1
    assert sum(debts(club).values()) == (0 if pressed else 80_00)


def test_a_merge_keeps_money_in_and_out_apart_and_names_each_pair_once(window, club):
    club.deal(club.open(4), Asha=10, Bharat="W", Chitra=15, Dinesh=0)
    club.open(["Om", "Priya", "Ravi"])
    table_forms.merge(window.hub, floor(window), *club.room.sittings)
    fill(window, "Part paid when Chitra", "21")
    apart = "₹29 is not yet paid into the kitty.\n₹50 is not yet taken out of the kitty."
    assert apart in text(dialog(window))
    click(window, "Merge")
    # Asha owes her own loss of ₹20, and the ₹21 that is in her kitty.
    assert debts(club) == {("Asha", "Bharat"): 41_00, ("Chitra", "Bharat"): 9_00}
    said = [line for line in text(dialog(window)).splitlines() if " owes " in line]
    assert said == ["Asha owes Bharat ₹41.", "Chitra owes Bharat ₹9."]


@pytest.mark.parametrize(("pressed", "in_kitty"), [((), 0), (("<Space>",), 60_00)])
def test_a_player_voted_out_pays_only_if_it_is_ticked(window, club, table, pressed, in_kitty):
    seat_forms.remove(window.hub, floor(window), club["Chitra"])
    keys(window, "3", "<Tab>", "Abusive", "<Tab>", *pressed, "<Return>")
    assert club["Chitra"] not in club.room.placed
    assert held(club, accounts.kitty(table)) == in_kitty
    assert on_sheet(club, table, "Chitra") == in_kitty - 60_00


def test_a_correction_names_those_who_have_settled_or_gone(club, table):
    called_away(club, "Chitra")
    assert correct(club, table, Bharat=12) == "Table 1: deal 1 corrected. 10 is now 12."
    assert correct(club, table, Chitra=35).endswith(". Chitra had settled, and now owes ₹10.")
    assert correct(club, table, Chitra=20).endswith(". Chitra had settled, and is now owed ₹20.")
    called_away(club, "Bharat", paid=None)
    assert "Bharat has left the table, and now owes ₹30." in correct(club, table, Bharat=15)


def test_a_difference_after_the_close_is_ticked_as_made_good(window, club, table):
    window.hub.go("settle")
    click(window, "Settle and close")
    keys(window, "<F9>", "<Return>")
    said = correct(club, table, Bharat=30, Chitra=10)
    assert "is now 10. Bharat owes Chitra ₹40. If the difference has been made good" in said
    window.hub.announce()
    click(window, "Mark payments")
    assert "A correction has left a difference" in text(window)
    click(window, "Bharat pays Chitra ₹40 (after a correction)")
    keys(window, "<Return>")
    assert ledger(club) == {}
    assert "A correction has left a difference" not in text(window)
    correct(club, table, Chitra=25)
    assert "owed before, Chitra now owes Asha ₹20." in correct(club, table, Chitra=20)


@pytest.mark.parametrize("pressed", [(), ("<F9>",)])
def test_a_splits_movers_settle_once_they_are_known(window, club, pressed):
    old = club.open(7)
    club.desk.do(kitty.buy_counters, old, club.room.sitting(old).people, 1000_00)
    club.queue("Ravi")
    for _ in range(2):
        club.deal(old)
    table_forms.split(window.hub, floor(window), club.room.sitting(old))
    click(window, "Split the table")
    assert "stays on the sheet" in text(dialog(window))
    keys(window, *pressed, "<Return>")
    stayed = club.room.sitting(old)
    owed = [club.balance(accounts.play(old, p)) for p in stayed.columns if p not in stayed.people]
    assert {bool(paise) for paise in owed} == {not pressed}


def test_a_half_typed_deal_is_warned_of(window, club, table):
    window.hub.go("score", sitting=table)
    keys(window, "34", "<Return>")
    seat_forms.leave(window.hub, floor(window), club["Chitra"])
    assert "half typed" in text(dialog(window))
    keys(window, "<Escape>")
    window.hub.go("settle")
    click(window, "Settle and close")
    keys(window, "<Return>", "<Return>")
    assert club.room.sittings
    keys(window, "<Alt+Y>")
    assert not club.room.sittings


def test_a_kitty_far_from_the_book_is_queried_and_a_recount_replaces_it(window, club, table):
    club.desk.do(kitty.buy_counters, table, (1, 2, 3, 4), 250_00)
    before = ledger(club)
    window.hub.go("settle")
    click(window, "Count the kitty")
    keys(window, "100", "<Return>", "<Return>", "<Return>")
    assert "counted ₹100, but the book says ₹1,000. That is ₹900 short" in text(dialog(window))
    assert ledger(club) == before
    keys(window, "<Alt+Y>")
    assert held(club, accounts.kitty(table)) == 100_00
    click(window, "Count the kitty")
    keys(window, "1000", "<Return>")
    assert (dialog(window), ledger(club)) == (None, before)


def test_other_unlikely_amounts_are_queried(window, club, table):
    club.desk.do(kitty.buy_counters, table, (1,), 500_00)
    before = ledger(club)
    for where, verb, question in (
        ({"screen": "settle"}, "Buy counters", "Last time it was ₹500"),
        ({"screen": "settle", "tab": "drawer"}, "Add a float", "a large float"),
        ({"screen": "members", "person": club["Hema"]}, "Take payment", "The dues are ₹0"),
    ):
        window.hub.go(**where)
        click(window, verb)
        keys(window, "50000", "<Return>", "<Return>")
        assert question in text(dialog(window))
        keys(window, "<Escape>")
    window.hub.go("settle", tab="day")
    fill(window, "Cash counted", "900")
    keys(window, "<Return>")
    fill(window, "To go ahead anyway", "They play on")
    keys(window, "<Return>", "<Return>")
    assert "That is ₹900 over" in text(dialog(window))
    assert (ledger(club), club.desk.ask(day_close.last_day_close)) == (before, None)


def test_a_receipt_tells_its_member_from_a_namesake_who_has_none(window, club):
    other = club.desk.do(people.save_person, people.Person("Hema", "900")).id
    club.desk.do(receipts.take_payment, other, 50_00, "cash")
    window.hub.go("settle", tab="drawer")
    assert cells(control(window, "Receipts"))[0][1] == "Hema (900)"
    window.hub.go("members", person=other)
    click(window, "Take payment")
    assert "Payment from Hema (900)" in text(dialog(window))


def test_a_move_to_a_last_round_asks_a_reason_only_for_the_rule_that_is_broken(window, club, table):
    other = club.open(["Om", "Priya", "Ravi"])
    club.desk.do(sittings.set_last_round, other, last=True)
    club.clock.advance(121)

    seat_forms.change_table(window.hub, floor(window), club["Asha"])
    assert "2 of 3, and 0 agreed" in text(dialog(window))
    fill(window, "Players there who agree", "2")
    assert "only a player who is behind may change tables" in text(dialog(window))
    keys(window, "<Escape>")

    seat_forms.change_table(window.hub, floor(window), club["Chitra"])
    fill(window, "Players there who agree", "2")
    assert "May change tables." in text(dialog(window))
    click(window, "Move")
    assert club["Chitra"] in club.room.sitting(other).people
