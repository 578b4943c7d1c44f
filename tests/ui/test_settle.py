import pytest

from rummyclub.desk.admin import setup
from rummyclub.desk.admin.house_values import with_house
from rummyclub.desk.core import lookups
from rummyclub.desk.days import day_close
from rummyclub.desk.floor import players
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.money import accounts
from tests.ui.driving import cells, click, control, dialog, fill, keys, text


@pytest.fixture
def sitting(club):
    """At ₹2 a point, Bharat owes Asha ₹20 and Chitra owes her ₹60."""
    opened = club.open(4)
    club.deal(opened, Asha="W", Bharat=10, Chitra=30, Dinesh=0)
    return opened


def rows(window, name):
    return cells(control(window, name))


def choose_player(window, number):
    control(window, "Players").selectRow(number)


def test_with_no_table_it_says_what_to_do(window):
    keys(window, "<Alt+4>")
    assert "Open a table on the Floor" in text(window)


def test_positions_and_the_fewest_payments(window, club, sitting, qtmodeltester):
    club.deal(sitting, "DISPUTED", Asha=80, Bharat="W")
    window.hub.go("settle", sitting=sitting)
    assert rows(window, "Players") == [
        ["Asha", "40", "+₹80", "", "Gets ₹80"],
        ["Bharat", "-10", "-₹20", "", "Pays ₹20"],
        ["Chitra", "-30", "-₹60", "", "Pays ₹60"],
        ["Dinesh", "0", "₹0", "", "Nothing"],
    ]
    payments = control(window, "Who pays whom")
    assert cells(payments) == [["Chitra", "Asha", "₹60", ""], ["Bharat", "Asha", "₹20", ""]]
    assert "1 disputed deal held out" in text(window)
    qtmodeltester.check(payments.model())


def test_closing_carries_forward_what_is_unpaid_until_it_is_paid(window, club, sitting):
    window.hub.go("settle")
    click(window, "Settle and close")
    fill(window, "Part paid when Chitra", "70")
    keys(window, "<Return>")
    assert "between nothing and all" in text(dialog(window))
    fill(window, "Part paid when Chitra", "45")
    keys(window, "<Return>")
    assert [row[3] for row in rows(window, "Who pays whom")] == ["₹15", "₹20"]

    window.hub.go("settle", tab="dues")
    assert rows(window, "Table debts") == [["Bharat", "Asha", "₹20"], ["Chitra", "Asha", "₹15"]]
    click(window, "Record debt paid")
    keys(window, "<Return>")
    assert dialog(window)
    keys(window, "<F9>", "<Return>")
    assert rows(window, "Table debts") == [["Chitra", "Asha", "₹15"]]
    assert club.balance(accounts.CASH) == 0


def test_a_deal_saved_while_the_form_is_open_is_not_taken_as_paid(window, club, sitting):
    window.hub.go("settle")
    click(window, "Settle and close")
    club.deal(sitting, Asha="W", Bharat=0, Chitra=0, Dinesh=50)
    click(window, "Close the table")
    assert "Dinesh pays Asha ₹100" in text(dialog(window))
    assert club.room.sittings
    click(window, "Close the table")
    assert not club.room.sittings


def test_an_earlier_days_table_leads_to_its_sheet(window, club, sitting):
    window.hub.go("settle")
    click(window, "Settle and close")
    keys(window, "<Return>")
    club.clock.advance(24 * 60)
    window.hub.announce()
    assert "No table on this day" in text(window)
    window.hub.go("settle", sitting=sitting)
    click(window, "Correct its sheet")
    assert window.showing is window.page("score")


def test_a_table_with_its_own_score_gives_results_first(window, club):
    house = with_house(club.desk.ask(lookups.settings), "club-21", {"scoring.value_cards": True})
    club.desk.do(setup.save_settings, house)
    club.open(3, own_score=True)
    window.hub.go("settle")
    click(window, "Settle and close")
    assert "must include the value cards" in text(dialog(window))
    keys(window, "50", "<Tab>", "-20", "<Tab>", "-25", "<Return>")
    assert "must sum to zero" in text(dialog(window))
    fill(window, "Result of Chitra", "-30")
    keys(window, "<Return>")
    assert "Chitra pays Asha ₹60" in text(dialog(window))
    keys(window, "<Return>")
    assert [row[2] for row in rows(window, "Players")] == ["+₹100", "-₹40", "-₹60"]


def test_a_game_under_way_is_closed_only_with_a_reason(window, club):
    club.deal(club.open(3, game="jackpot"))
    window.hub.go("settle")
    click(window, "Settle and close")
    assert "The game is not over" in text(dialog(window))
    fill(window, "To go ahead anyway", "Power cut")
    keys(window, "<Return>")
    assert not club.room.sittings


@pytest.mark.on_both
def test_counters_are_bought_returned_and_settled_in_part(window, club, sitting):
    window.hub.go("settle")
    click(window, "Buy counters")
    fill(window, "For", "Everyone")
    fill(window, "Amount each", "Rs. 200/-")
    keys(window, "<Return>")
    click(window, "Return counters")
    keys(window, "50", "<Return>")
    choose_player(window, 1)
    click(window, "Settle early")
    fill(window, "Part paid when Asha's kitty pays Bharat ₹180", "100")
    keys(window, "<Return>")
    assert [row[3:] for row in rows(window, "Players")][:2] == [
        ["₹150", "Gets ₹230"],
        ["₹200", "Gets ₹80"],
    ]
    assert "Asha holds the kitty: ₹650" in text(window)


@pytest.mark.parametrize(("club_bears", "asha"), [(False, -30_00), (True, 0)])
def test_a_handover_is_declined_then_counted_short(window, club, sitting, club_bears, asha):
    window.hub.go("settle")
    click(window, "Buy counters")
    fill(window, "For", "Everyone")
    fill(window, "Amount each", "200")
    keys(window, "<Return>")
    window.hub.done(
        club.desk.because("Unwell").do(
            players.leave, club["Asha"], players.Departure(paid=ALL_PAID)
        )
    )
    click(window, "Hand over the kitty")
    click(window, "New master declines")
    assert "Asha is to count the kitty and hand it to Chitra" in text(dialog(window))
    fill(window, "Cash counted", "490")
    assert "₹30 short against the book's ₹520" in text(dialog(window))
    click(window, "Print the slip")
    if club_bears:
        click(window, "The club bears")
        fill(window, "Note", "Torn notes")
    click(window, "Hand over")
    assert "Chitra holds the kitty: ₹490" in text(window)
    assert club.balance(accounts.play(sitting, club["Asha"])) == asha


def test_the_drawer_and_a_voided_receipt(window, club):
    window.hub.go("members", person=club["Hema"])
    click(window, "Take payment")
    keys(window, "150", "<Return>")
    window.hub.go("settle", tab="drawer")
    for verb, amount in (("Add a float", "1,000"), ("Bank cash", "300"), ("Pay out", "50")):
        click(window, verb)
        keys(window, amount, "<Tab>", "Tea", "<Return>")
    assert "should now hold ₹800" in text(window)
    click(window, "Void receipt")
    keys(window, "Wrong member", "<Return>")
    assert rows(window, "Receipts") == [
        ["2025-26/0002", "Hema", "-₹150", "Reversal, Cash"],
        ["2025-26/0001", "Hema", "₹150", "Void, Cash"],
    ]
    assert not control(window, "Void receipt").isEnabled()
    assert [row[2] for row in rows(window, "Cash")] == [
        "-₹150",
        "-₹50",
        "-₹300",
        "+₹1,000",
        "+₹150",
    ]


def test_the_day_is_counted_and_locked(window, club, sitting):
    window.hub.go("settle", tab="drawer")
    click(window, "Add a float")
    keys(window, "500", "<Return>")
    window.hub.go("settle", tab="day")
    assert "Still in play: Table 1" in text(window)
    keys(window, "510")
    assert "₹10 over against the book's ₹500" in text(window)
    keys(window, "<Return>")
    click(window, "Print the day settlement")
    click(window, "Close the day")
    assert club.desk.ask(day_close.last_day_close) is None
    keys(window, "They play on", "<Return>")
    assert club.desk.ask(day_close.last_day_close)[1:] == (500_00, 510_00)
    assert "Saturday 14 Mar 2026 is closed" in text(window)
    assert "Close the day" not in text(window)
