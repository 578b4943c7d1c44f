"""Whole games, scored in a browser. Every figure is worked out from the rules."""

from collections import Counter

from rummyclub.desk.floor import calls, sittings
from rummyclub.desk.play import table_ledger
from rummyclub.desk.play.deals import due_to_play
from tests.web.phones import change_settings, pairing_code, token_of

# With kings wild: three pure runs, and three loose cards.
HAND = "AS 2S 3S 4S 5S 6S 3H 4H 5H 6H 7H 8H 4C 5C 6C 7C 8C 9C 2D 5D QD"
HAND_COUNT = 2 + 5 + 10


def test_a_sitting_of_seven_from_the_first_deal_to_the_close(club, phone):
    sitting = club.open(7)
    one, other = phone(token_of(club, sitting)), phone(token_of(club, sitting))
    totals = Counter(dict.fromkeys(club.points(sitting), 0))

    def playing():
        return club.named(sorted(due_to_play(club.record(sitting))))

    def first_wins(names, *paid):
        totals.update({names[0]: sum(paid)})
        totals.subtract(dict(zip(names[1:], paid, strict=True)))

    # Two packs and three counts of three digits, withdrawn, put right and accepted elsewhere.
    names = playing()
    one.enter(1, "W", "P", "P", "101", "112", "123")
    one.sees("pays 30 · ₹60", "pays 123 · ₹246", "gets 396 · ₹792")
    one.tap(names[0])
    assert one.taps <= 18
    other.sees("Deal 1: not on the sheet yet")
    assert club.points(sitting) == totals
    other.tap("Not right: withdraw")
    one.sees("The deal was withdrawn")
    one.tap("Go on with your unsent entries")
    one.choose(names[2])
    one.tap("Middle pack", "Check and send", names[0])
    other.sees("pays 60")
    other.tap("It is right: accept")
    other.sees("To accept it")
    assert other.button(names[0]).count() == 0
    other.tap(names[1])
    one.sees("deal 1 saved. Entered by Asha")
    first_wins(names, 30, 60, 101, 112, 123)
    assert club.points(sitting) == totals

    # Every penalty in an entry double, accepted on the same phone.
    names = playing()
    one.tap("Enter deal 2", "Winner", "More…", "Double pack")
    for label, count in ("Wrong rummy", "41"), ("Saw the deck", "95"), ("Came down", "23"):
        one.tap("More…", label, *count, "Next")
    one.tap("9", "More…", "Miscounted", "6", "More…", "Entry double", "Check and send", names[0])
    one.tap("It is right: accept", names[1])
    one.sees("Enter deal 3")
    first_wins(names, 120, 120, 190, 46, 36)
    assert club.points(sitting) == totals

    # With acceptance off: a re-deal, and then a counted hand and an adviser.
    change_settings(club, second_player_accepts=False)
    one.tap("Enter deal 3", "More…", "Re-deal", "Check and send", "Save the deal")
    names = playing()
    one.tap("Enter deal 3")
    one.choose(names[1])
    one.tap("Count a hand")
    one.sees("Mark the winner first")
    one.choose(names[0])
    one.tap("Winner")
    one.choose(names[0])
    one.tap("Count a hand")
    one.sees("the winner's hand is not counted")
    one.choose(names[1])
    one.tap("Count a hand")
    one.cards("KS")
    one.cards(HAND)
    one.tap("These are the cards")
    one.sees(f"The count is {HAND_COUNT}.")
    one.tap("Put it on the deal", "0", "More…", "Advised", "Next")
    one.type("P", "P", "P")
    one.tap("Check and send", "Save the deal")
    one.sees("Enter deal 4")
    before = dict(totals)
    first_wins(names, HAND_COUNT, 0, 30, 30, 30)
    totals.update(dict.fromkeys(totals, 10))
    totals[names[2]] -= 70
    assert club.points(sitting) == totals

    one.choose("Deal 1")
    one.tap("Ask for a correction")
    one.page.get_by_role("textbox").fill("It was 110")
    one.page.reload()
    one.tap("Call the staff now")
    one.sees("Cancel the call for staff")
    (call,) = club.desk.read(calls.unanswered)[sitting]
    assert (call.deal, call.remark) == (1, "It was 110")
    one.tap("Cancel the call for staff")
    one.choose("Deal 3")
    one.tap("Dispute this deal", "Send it to the committee")
    one.sees("Deal 3 is disputed", "has disputed deal 3")
    assert "Cancel the call" not in one.text()
    assert club.points(sitting) == before

    club.desk.do(sittings.close_table, sitting)
    one.sees("This link does not work, or has ended.")
    assert "Asha" not in one.text()


def test_a_pool_with_a_rejoin_its_end_and_the_next_game(club, phone):
    sitting = club.open(3, "pool-101", 100)
    club.deal(sitting, Asha="W", Bharat=10, Chitra=80)
    one = phone(token_of(club, sitting))

    def send():
        one.tap("Asha", "It is right: accept", "Bharat")

    one.enter(2, "W", "P", "21")
    one.sees("adds 20", "adds 21")
    send()
    one.tap("Let Chitra rejoin at 31")
    send()
    one.enter(3, "W", "71", "70")
    send()
    one.sees("Start the next game")
    assert one.page.locator(".totals b").all_inner_texts() == ["0", "101", "101"]
    one.tap("Start the next game")
    send()
    one.sees("Game 2", "Since the table opened", "Enter deal 1")
    one.tap("‹ Earlier sheet")
    one.sees("Game 1", "Deal 3")


def test_each_other_family_of_game_and_the_lobby(club, phone):
    change_settings(club, second_player_accepts=False)
    device = phone(pairing_code(club))
    device.tap("Pair this device")
    for table, (game, names, keys, totals) in enumerate(
        [
            ("best-of-3", ["Asha", "Bharat"], ["Winner", "9", "5"], ["0", "80"]),
            ("basic", ["Chitra", "Dinesh"], ["Went rummy", "7"], ["14", "0"]),
            ("rummikub", ["Farida", "Gopal"], ["Went out", "8"], ["8", "-8"]),
        ],
        1,
    ):
        club.open(names, game, 100)
        device.wake()
        device.choose(f"Table {table}")
        device.tap("Enter deal 1", *keys, "Check and send", "Save the deal")
        device.sees("Enter deal 2")
        shown = device.page.locator(".totals b").all_inner_texts()
        assert [one.replace("\N{MINUS SIGN}", "-").lstrip("+") for one in shown] == totals
        device.page.go_back()

    own = club.open(["Hema", "Imran", "Jaya"], own_score=True)
    one = phone(token_of(club, own))
    one.choose("Count")
    one.tap("Record it")
    device.sees("Table 4")
    one.sees("Nothing is on the sheet yet")
    assert club.room.sitting(own).deals == 1

    lobby = phone(token_of(club), viewport={"width": 1280, "height": 720})
    lobby.sees("Table 1", "Table 4", "Hema")
    assert "₹" not in lobby.text()


def test_a_scorekeepers_device(club, phone):
    sitting, code = club.open(3), pairing_code(club)
    device, late = phone(code), phone(code)
    device.tap("Pair this device")
    device.choose("Table 1")
    late.tap("Pair this device")
    late.sees("used already")

    def stands(words, *points):
        device.sees(words, "The sheet, latest first")
        assert list(club.points(sitting).values()) == list(points)

    device.enter(1, "W", "P", "5")
    device.tap("Save the deal", "Take back the last line", "Take it back")
    device.tap("Go on with your unsent entries")
    device.holds("W", "P", "5")
    device.choose("Chitra")
    device.tap("6", "Check and send", "Save the deal")
    stands("Enter deal 2", 36, -30, -6)

    device.tap("Enter deal 2", "Winner", "More…", "Ruling…", "Took a discarded joker")
    device.sees("G12")
    device.tap("Put it on the deal", "More…", "Declaration…")
    device.cards("KS")
    device.cards("AS 2S 3S 4S 5S 6S")
    device.tap("End group")
    device.cards("3H 4H 5H 6H 7H 8H")
    device.tap("End group")
    device.cards("4C 5C 6C 7C 8C 9C")
    device.tap("End group")
    device.cards("2D 5D QD")
    device.tap("These are the cards", "Put it on the deal", "Check and send", "Save the deal")
    stands("Enter deal 3", 156, -90, -66)  # A wrong rummy pays the double pack, being higher.

    club.clock.advance(minutes=70)  # A fresh slip of one's own would need no reason.
    device.page.locator(".line", has_text="Deal 1").click()
    device.tap("Correct it")
    device.choose("Chitra")
    device.tap("8", "Check and send", "Save the correction", "Typed wrongly")
    stands("Enter deal 3", 158, -90, -68)
    device.tap("Add a missed deal")
    device.type("1", "W", "2")
    device.tap("Check and send", "Add the deal", "Wrong table")
    stands("Enter deal 4", 157, -87, -70)
    club.clock.advance(minutes=70)
    device.page.locator(".line", has_text="Deal 2").click()
    device.tap("Make it void")
    device.sees("It stays in the records")
    device.tap("Make it void")
    device.page.get_by_role("textbox").fill("Never played")
    device.tap("Save with that reason")
    stands("Enter deal", 37, -27, -10)

    device.tap("Fine a player", "Bharat")
    device.choose("Talking on the phone")
    device.tap("Record the fine")
    device.sees("Enter deal")
    assert "G2" in device.page.locator(".news").inner_text()


def test_a_deal_under_value_cards_a_loss_limit_and_brokerage(club, phone):
    house = {"scoring.value_cards": True, "scoring.loss_limit": 50, "prize.brokerage": 10}
    change_settings(club, house={"club-21": house}, second_player_accepts=False)
    sitting = club.open(3)
    one = phone(token_of(club, sitting))
    one.tap("Enter deal 1", "Winner", *"70", "Next", *"20", "More…", "Value cards")
    one.sees("type the points for the value cards")
    assert one.page.locator(".fault, .wrong").count() == 0
    one.tap(*"10", "Check and send")
    # Bharat owes Asha 70 and Chitra 10, which the limit cuts in proportion to 44 and 6.
    # Chitra owes Asha 20, and has 10 from her for the value cards.
    one.sees("pays 50 · ₹100", "Loss limit: 50", "Brokerage to the club")
    one.tap("Save the deal")
    one.sees("Enter deal 2")
    assert club.points(sitting) == {"Asha": 54, "Bharat": -50, "Chitra": -4}
    balances = club.desk.ask(table_ledger.balances, club.record(sitting).sitting)
    assert [paise for paise in balances.values() if paise] == [97_20, -100_00, -8_00, 10_80]
