import zxingcpp

from rummyclub.desk.core import people
from rummyclub.desk.members import merging
from rummyclub.printing.preview import page_image
from tests.desk.reports.printed import made
from tests.ui.driving import dialog, keys, open_window, text


def scanned(club, person):
    page = page_image(made(club, "member-cards", ".pdf", person=person), 0, 2)
    picture = zxingcpp.ImageView(
        memoryview(page.pixels), page.width, page.height, zxingcpp.ImageFormat.RGB, page.stride
    )
    (code,) = zxingcpp.read_barcodes(picture)
    assert code.format == zxingcpp.BarcodeFormat.Code128
    return code.text


def test_a_scanned_card_brings_up_exactly_its_member_at_the_door(qtbot, club):
    members = {"Uma": "1", "Veena": "12", "Yash": "सदस्य/१२", "Zarin": "#"}
    cards = {
        name: scanned(club, club.desk.do(people.save_person, people.Person(name, number)).id)
        for name, number in members.items()
    }
    cards["Ravi"] = scanned(club, club["Om"]).lower()
    club.desk.do(merging.merge_people, club["Om"], club["Ravi"])
    lapsed = scanned(club, club["Lata"])
    club.desk.do(people.save_person, people.Person("Lata", "0011", active=False, id=club["Lata"]))
    window = open_window(club.desk)
    for name, code in cards.items():
        keys(window, "<F4>", code, "<Return>")
        assert name in text(dialog(window))
        keys(window, "<Escape>")
    for code in (lapsed, "CARD00009999"):
        keys(window, "<F4>", code, "<Return>")
        assert dialog(window) is None
