from datetime import date

import pytest

from rummyclub.desk.core.callers import ATTENDANT, Caller
from rummyclub.desk.core.seat_guard import suspended_until
from rummyclub.desk.core.topics import Topic
from rummyclub.desk.discipline import cases, fines, proceedings
from rummyclub.desk.floor import door
from rummyclub.money import accounts
from tests.desk.billing.billing import bill_month
from tests.printing.reading import pdf_text
from tests.ui.driving import cells, click, control, dialog, fill, keys, pick, text
from tests.ui.playing import printed


def story(window):
    return control(window, "Steps of the case").toPlainText()


def test_a_guests_fine_goes_to_the_host_and_is_waived_with_a_reason(window, club):
    club.desk.do(door.check_in, door.Arrival(guest_name="Zubin", host=club["Hema"]))
    window.hub.go("cases", tab="fines")
    click(window, "Record a fine")
    keys(window, "zub", "<Return>", "<Down>", "<Return>")
    assert cells(control(window, "Fines"))[0][1:] == [
        "Hema",
        "Talking on the phone (guest Zubin) (G2)",
        "₹100",
        "",
    ]
    click(window, "Waive")
    keys(window, "<Return>")
    assert "Give the reason" in text(dialog(window))
    keys(window, "A doctor on call", "<Return>")
    assert cells(control(window, "Fines"))[0][4] == "A doctor on call"
    assert club.balance(accounts.member(club["Hema"])) == 0


def test_waiving_asks_for_the_committee_before_any_typing(window, club):
    club.desk.do(fines.fine, club["Asha"], "G1")
    window.hub.sign_in(Caller("Door", frozenset({ATTENDANT})))
    window.hub.go("cases", tab="fines")
    click(window, "Waive")
    assert dialog(window) is None
    assert "for the committee" in window.message.text()


@pytest.mark.on_both
def test_a_complaint_runs_to_a_suspension(window, club):
    keys(window, "<Alt+6>")
    click(window, "Record a complaint")
    keys(window, "gopal", "<Return>", "<Down>", "<Tab>", "He <b>shouted</b>", "<Return>")
    assert cells(control(window, "Cases")) == [
        ["1", "Gopal", "Alleged bad language or noise", "Notice"]
    ]
    click(window, "Pass over")
    keys(window, "Told in person", "<Return>")
    click(window, "Record the reply")
    keys(window, "Sorry", "<Return>")
    click(window, "Record the hearing")
    keys(window, "Gopal and the secretary", "<Return>")
    click(window, "Make the order")
    fill(window, "Order", "Fine and suspension")
    fill(window, "Amount", "250")
    fill(window, "The committee's reasons", "He admits it")
    click(window, "Make the order")
    assert cells(control(window, "Cases")) == []
    assert club.desk.read(suspended_until, club["Gopal"]) == date(2026, 3, 20)
    assert club.balance(accounts.member(club["Gopal"])) == -250_00
    window.hub.go("cases", tab="decided")
    click(window, "Review or appeal")
    fill(window, "Order", "Warning")
    assert control(window, "Amount").text() == control(window, "Last day").text() == ""
    fill(window, "The committee's reasons", "Too harsh")
    click(window, "Review the order")
    assert cells(control(window, "Cases"))[0][3] == "Warning, on review"
    assert club.balance(accounts.member(club["Gopal"])) == 0
    for words in ("He <b>shouted</b>", "Told in person", "to 20/03/2026 (since reviewed)"):
        assert words in story(window)
    window.hub.sign_in(Caller("Door", frozenset({ATTENDANT})))
    window.hub.announce(frozenset({Topic.TRAIL}))
    assert story(window) == ""


@pytest.mark.parametrize(("decision", "won"), [("The deal stands", 30), ("The deal is void", 0)])
def test_a_disputed_deal_stands_or_is_void(window, club, decision, won):
    sitting = club.open(3)
    club.deal(sitting, Asha="W", Bharat=10, Chitra=20)
    window.hub.announce()
    keys(window, "<Alt+2>")
    control(window, "Deals so far").selectRow(0)
    click(window, "More")
    pick(window, "Dispute the chosen line")
    keys(window, "Wrong joker", "<Return>")
    window.hub.go("cases")
    assert "Wrong joker" in story(window)
    click(window, "Decide")
    fill(window, "Decision", decision)
    fill(window, "The committee's reasons", "Heard both sides")
    click(window, "Decide")
    assert club.points(sitting)["Asha"] == won
    assert cells(control(window, "Cases")) == []


def test_a_second_fine_at_once_and_one_for_an_absent_member_are_queried(window, club):
    club.open(3)
    window.hub.go("cases", tab="fines")
    for name, question in (
        ("asha", ""),
        ("asha", "a second offence?"),
        ("ravi", "not in the room"),
    ):
        click(window, "Record a fine")
        keys(window, name, "<Return>", "<Return>")
        if question:
            keys(window, "<Return>")
            assert question in text(dialog(window))
            keys(window, "<Escape>")
    assert [row[1] for row in cells(control(window, "Fines"))] == ["Asha"]


def ready_for_its_order(window, club):
    case = club.desk.do(cases.complain, club["Om"], "G11", "Marked cards").id
    club.desk.because("Admitted").do(proceedings.record_hearing, case, "Om")
    window.hub.go("cases")


def test_enter_alone_decides_no_case(window, club):
    ready_for_its_order(window, club)
    keys(window, "<Return>", "<Return>")
    assert "Order: choose one" in text(dialog(window))


def test_a_new_case_is_chosen_and_its_notice_only_alleges(window, club):
    ready_for_its_order(window, club)
    click(window, "Record a complaint")
    keys(window, "gopal", "<Return>")
    fill(window, "Matter", "Alleged cheating")
    fill(window, "What happened", "Hid a joker")
    click(window, "Open the case")
    click(window, "Give notice")
    assert "Gopal: Alleged cheating." in text(dialog(window))
    keys(window, "<Return>")
    letter = pdf_text(printed(window))
    assert "Alleged cheating" in letter
    assert "Caught cheating" not in letter
    assert control(window, "Cases").current.member == "Gopal"


def test_the_waiver_of_a_billed_fine_names_the_bill(window, club):
    club.desk.do(fines.fine, club["Asha"], "G1")
    bill_month(club.desk, date(2026, 3, 14))
    window.hub.go("cases", tab="fines")
    click(window, "Waive")
    assert "The charge is on bill " in text(dialog(window))


@pytest.mark.parametrize(
    ("last", "said"), [("2o mar", "“2o mar” is not a day"), ("20.3.27", "lasts 372 days")]
)
def test_a_suspensions_last_day_is_never_misread_in_silence(window, club, last, said):
    ready_for_its_order(window, club)
    keys(window, "<Return>", "s", "<Tab>", "<Tab>", last, "<Tab>", "Proved", "<Return>")
    assert said in text(dialog(window))
    fill(window, "Last day", "2 apr")
    keys(window, "<Return>")
    assert club.desk.read(suspended_until, club["Om"]) == date(2026, 4, 2)


def test_a_fine_offers_the_people_in_the_room_but_chooses_none(window, club):
    club.open(["Om", "Hema", "Ravi"])
    window.hub.go("cases", tab="fines")
    click(window, "Record a fine")
    keys(window, "<Return>")
    assert "find and choose someone" in text(dialog(window))
    keys(window, "<Down>", "<Down>", "<Return>")
    assert [row[1] for row in cells(control(window, "Fines"))] == ["Om"]
