"""Lost connections, rivals and restarts: the page tells the truth, and nothing is saved twice."""

from rummyclub.desk.floor import players
from rummyclub.desk.floor.players import Departure
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.phones import devices, links
from rummyclub.web.server import Server
from tests.web.phones import NAME, change_settings, paired, token_of

UNSURE = "may not be saved yet"


def test_a_deal_is_saved_once_wherever_the_connection_drops(club, phone, server):
    change_settings(club, second_player_accepts=False)
    sitting = club.open(3)
    one = phone(token_of(club, sitting))

    def saved():
        return len(club.record(sitting).sheet.lines)

    one.tap("Enter deal 1", "Winner", "Pack")
    one.page.reload()
    one.page.go_back()
    one.tap("Go on with your unsent entries")
    one.holds("W", "P", "")
    one.context.set_offline(True)
    one.tap("7", "Check and send")
    one.sees("No connection", "cannot be shown without the desk")
    one.tap("Save the deal")
    one.sees(UNSURE)
    assert saved() == 0
    one.context.set_offline(False)

    def never_arrives(route):
        route.abort()

    def answer_is_lost(route):
        route.fetch(url=route.request.url.replace(NAME, "127.0.0.1"))
        route.abort()

    for number, fault, arrived in (2, never_arrives, 1), (3, answer_is_lost, 3):
        one.enter(number, "W", "P", str(number))
        one.page.route("**/api/send", fault)
        one.tap("Save the deal")
        one.sees(UNSURE)
        one.page.reload()
        one.sees(UNSURE)
        assert saved() == arrived
        one.page.unroute_all(behavior="ignoreErrors")
        one.page.reload()
        one.sees(f"deal {number} saved")
        assert saved() == number

    one.enter(4, "W", "P", "4")
    server.close()
    one.tap("Save the deal")
    one.sees(UNSURE)
    club.restart()
    with Server(club.desk, "127.0.0.1", server.port, [NAME]):
        one.sees("Enter deal 5")
    assert club.points(sitting) == {"Asha": 136, "Bharat": -120, "Chitra": -16}


def test_rivals_changed_seats_and_double_taps(club, phone):
    sitting = club.open(4)
    one, other = phone(token_of(club, sitting)), phone(token_of(club, sitting))
    one.enter(1, "W", "P", "P", "5")
    other.enter(1, "W", "P", "P", "6")
    other.page.route("**/api/look", lambda route: route.abort())  # It has not heard of its rival.
    one.button("Asha").dblclick(delay=100)
    one.sees("Deal 1: not on the sheet yet")
    other.tap("Bharat")
    other.sees("Another phone has just sent an entry")
    other.page.unroute_all(behavior="ignoreErrors")
    one.button("It is right: accept").dblclick()
    one.sees("To accept it")
    assert not club.record(sitting).sheet.lines
    one.tap("Chitra")
    other.sees("your entries are not saved", "Dinesh 5")
    other.tap("Mine is a new deal: keep it", "Bharat")
    other.sees("Deal 2: not on the sheet yet")

    club.deal(sitting)
    other.sees("Something else was saved first")
    other.tap("Go on with your unsent entries", "Mine is a new deal: keep it")
    other.holds("W", "P", "P", "6")
    club.seat("Farida", sitting)
    club.desk.do(players.leave, club["Dinesh"], Departure(emergency=True))
    other.sees("Farida has sat down", "Dinesh has left the table, but is still in this deal")
    other.tap("Check and send", "Bharat", "It is right: accept", "Asha")
    other.sees("Enter deal 4")
    assert [club.points(sitting)[name] for name in ("Asha", "Dinesh")] == [65 + 30 + 66, -21]


def test_a_wrong_or_revoked_link_gives_a_sentence_and_no_data(club, phone):
    sitting = club.open(3)
    token = token_of(club, sitting)
    wrong, table, device = phone(token[:-1]), phone(token), paired(phone, club)
    table.sees("Asha")
    device.sees("Table 1")
    club.desk.do(links.revoke_table_link, sitting)
    club.desk.do(devices.revoke, club.desk.ask(devices.devices)[0].id)
    for one in wrong, table, device:
        one.sees("This link does not work")
        said = one.text().removeprefix("अ A").strip()
        assert said == (
            "This link does not work, or has ended. If your table has closed, the desk has its "
            "settlement. Otherwise, ask the desk for a new code."
        )


def test_pack_after_a_count_is_for_the_next_player_and_the_table_is_told_of_an_undo(club, phone):
    sitting = club.open(5)
    one = phone(token_of(club, sitting))
    one.tap("Enter deal 1", "2", "0")
    one.page.get_by_role("button", name="Pack", exact=True).dblclick()
    one.tap("More…", "Wrong rummy", "Winner", "7", "Check and send", "Asha")
    one.tap("It is right: accept", "Bharat")
    one.sees("deal 1 saved")
    expected = {"Asha": -20, "Bharat": -30, "Chitra": -60, "Dinesh": 117, "Farida": -7}
    assert club.points(sitting) == expected
    club.desk.because("Slip").do(undo, club.desk.latest())
    one.sees("The staff have taken this back")
