"""A photograph at the desk: taken in, put right, confirmed, judged and seen again."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rummyclub.text.messages import msg
from rummyclub.ui.checker.confirming import ConfirmForm
from rummyclub.vision.reading import RetakePicture
from tests.photographs import WINNING, jpeg, read_as
from tests.ui.driving import choose_file, click, control, dialog, fill, keys, text
from tests.ui.playing import type_deal

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def photo(tmp_path):
    (path := tmp_path / "हाथ.jpg").write_bytes(jpeg())
    yield path
    QApplication.clipboard().clear()


def as_file(path):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(path)])
    return content


def drop(target, path):
    content = as_file(path)
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(9, 9), Qt.DropAction.CopyAction, content, LEFT, PLAIN)
        QApplication.sendEvent(target, event)


def confirming(window, qtbot):
    qtbot.waitUntil(lambda: isinstance(dialog(window), ConfirmForm), timeout=20_000)
    return control(window, "The cards read")


def tap(board, group, place=None):
    """A card, the + after a group's cards, or with no `place` the group's heading."""
    groups, positions = board.places()
    heading = groups[group].topLeft().toPoint() + QPoint(20, 8)
    at = heading if place is None else positions[group, place].center().toPoint()
    QTest.mouseClick(board, LEFT, pos=at)


def test_a_declaration_is_put_right_in_two_clicks_a_card_and_kept_with_its_deal(
    window, club, qtbot, photo, monkeypatch
):
    read_as(monkeypatch, "3S 4S 6S? | 3H 4H ? | 3D 4D 5D KS | KH KD 2C | 9S 10S JS | 8C 9C 10C JC")
    club.open(3)
    keys(window, "<Alt+2>", "<Ctrl+D>", "<Return>", "7H", "<Ctrl+O>")
    before = club.desk.latest()
    choose_file(window, photo)
    board = confirming(window, qtbot)
    for said in (
        "20 of 21 found: add 1.",
        "Look closely at the 1 card",
        "groups decide the ruling",
    ):
        assert said in text(dialog(window))
    click(window, "These are the cards")
    assert "Fill 1 place" in dialog(window).message.text()

    picture = control(window, "The photograph")
    QTest.mouseClick(picture, LEFT, pos=picture.marks()[0, 2][0].toPoint())
    click(window, "5♠")
    for place, key in (((1, 2), "5♥"), ((3, 2), "Remove"), ((4, 3), "Q♠"), ((5, 4), "Q♣")):
        tap(board, *place)
        click(window, key)
    tap(board, 2, 3)
    tap(board, 3)
    click(window, "Remove")
    keys(window, "<Ctrl+Z>")
    assert "21 of 21 found. * marks what you changed.\n" in text(dialog(window))
    assert (club.desk.latest(), "alid" in text(window)) == (before, False)

    click(window, "These are the cards")
    click(window, "Back to the check")
    click(window, "These are the cards")
    assert control(window, "Cards").text() == WINNING.replace("KS KH KD", "KH KD KS")
    keys(window, "<Return>")
    assert control(window, "Entry of Asha").text() == "W"
    keys(window, "<Ctrl+H>")
    assert control(window, "Cut card").text() == "7H"
    keys(window, "<Alt+2>")
    type_deal(window, 10, 20)
    keys(window, "<Up>", "<Ctrl+O>")
    assert control(window, "Which photograph").currentText() == "1 of 1: Asha's cards, cut card 7H"
    assert "Asha's cards: 3♠ 4♠ 5♠ | 3♥" in text(dialog(window))
    assert control(window, "The photograph").image.size().toTuple() == (64, 48)


def test_the_real_reader_takes_a_generated_show_to_its_ruling(window, club, qtbot):
    """Two nines of clubs make no set."""
    club.open(3)
    keys(window, "<Alt+2>", "<Ctrl+D>", "<Return>", "5D")
    drop(dialog(window), Path(__file__).parents[2] / "resources" / "sample-show.jpg")
    confirming(window, qtbot)
    click(window, "These are the cards")
    keys(window, "<Return>")
    question = dialog(window).message.text()
    assert "(Rule G14)" in question
    assert "9♠ 9♣ 9♣ | 2♥ 3♥ 4♥ | 7♥ 8♥ 9♥ 10♥ J♥ Q♥ K♥ A♥ | 7♥ 7♦ 7♥ |" in question


def test_a_pasted_hand_is_put_right_by_keys_and_counted_at_its_least(
    window, club, qtbot, photo, monkeypatch
):
    """As it lies, no group is a meld. At its best only 2C, 8D and KD are left: 20."""
    lying = "3S 3H 4D | 4S 4H 3D | 5S 5H 9S | 5D 10S 8C | JS QS 9C 10C | JC QC 2C 9D | 3S 3S 3S"
    asked = read_as(monkeypatch, lying)
    sitting = club.open(3)
    window.hub.go("settings", tab="club")
    click(window, "Change: The club's cards")
    fill(window, "Each card shows", "in all four")
    click(window, "Save")
    QApplication.clipboard().setImage(QImage.fromData(jpeg()))
    keys(window, "<Alt+2>", "w", "<Return>", "<Ctrl+H>", "<Ctrl+V>")
    board = confirming(window, qtbot)
    assert "There are 4 of 3♠" in text(dialog(window))
    for _ in range(2):
        keys(window, *["<Left>"] * 3, "<Delete>")
    keys(window, *["<Left>"] * 3, "kd", "<Left>", "<Left>", "x8d", ",", "<Ctrl+Right>")
    assert board.accessibleDescription().endswith("| JC QC 2C | KD 8D")
    keys(window, "<Return>", "7H", "<Return>")
    assert "These cards count 20." in text(window.showing)
    keys(window, "<Return>")
    assert (control(window, "Entry of Bharat").text(), asked) == ("20", [4])
    type_deal(window, 30)
    (kept,) = club.record(sitting).sheet.lines[0].evidence.values()
    assert (len(kept.picture), kept.joker, kept.is_ruling) == (64, "7H", False)


def test_a_refusal_or_advice_appears_in_place_and_loses_nothing(
    window, club, qtbot, photo, monkeypatch
):
    read_as(monkeypatch, RetakePicture(msg("Hold the phone still.")))
    club.open(3)
    QApplication.clipboard().setText("s345")
    keys(window, "<Alt+2>", "<Ctrl+D>", "<Return>", "7H", "<Return>", "<Ctrl+V>")
    form, cards = dialog(window), control(window, "Cards")
    drop(cards, photo)
    qtbot.waitUntil(lambda: "Hold the phone still." in text(form))
    photo.write_bytes(b"no picture")
    QApplication.clipboard().setMimeData(as_file(photo))
    keys(window, "<Ctrl+V>")
    qtbot.waitUntil(lambda: "not a JPEG, PNG or WebP" in text(form))
    assert (dialog(window), cards.text()) == (form, "s345")


def test_a_photograph_is_added_to_a_dispute_and_can_be_undone(window, club, qtbot, photo):
    club.deal(club.open(3), "DISPUTED", Asha="W", Bharat=10, Chitra=20)
    keys(window, "<Alt+6>")
    assert "This deal has no photograph." in text(window.showing)
    click(window, "Add a photograph")
    choose_file(window, photo)
    qtbot.waitUntil(lambda: "photograph added" in window.message.text())
    photo.write_bytes(jpeg(1))
    click(window, "Add a photograph")
    choose_file(window, photo)
    which = control(window, "Which photograph")
    qtbot.waitUntil(lambda: which.count() == 2)
    which.setCurrentIndex(1)
    click(window, "Enlarge")
    assert control(window, "The photograph").image.size().toTuple() == (65, 48)
    click(window, "Close")
    keys(window, "<Ctrl+Z>", "<Ctrl+Z>")
    assert "This deal has no photograph." in text(window.showing)


def test_launching_loads_neither_opencv_nor_numpy():
    screens = ("launch", "score.screen", "checker.page", "cases.screen")
    code = (
        f"import sys, rummyclub.cli.phone_host, {', '.join(f'rummyclub.ui.{s}' for s in screens)}"
    )
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; print(*sys.modules)"]).split()
    assert b"rummyclub.ui.checker.photographing" in loaded
    assert not {b"cv2", b"numpy", b"openpyxl"} & set(loaded)


def test_the_magnifier_hides_no_card_while_there_is_bare_cloth(window, qtbot, photo, monkeypatch):
    # The cards fill the picture's top and its left side, and leave its lower right bare.
    read_as(monkeypatch, "AS 2S 3S 4S 5S 6S 7S 8S 9S | 2H | 3H | 4H | 5H | 6H | 7H | 8H | 9H")
    keys(window, "<Alt+3>", "<Ctrl+O>")
    choose_file(window, photo)
    confirming(window, qtbot)
    picture = control(window, "The photograph")
    centres = [centre for centre, _ in picture.marks().values()]
    assert len(centres) == 17
    for chosen in centres:
        assert not any(map(picture.inset(chosen).contains, centres))


def test_cards_keep_their_size_as_others_are_removed(window, qtbot, photo, monkeypatch):
    read_as(monkeypatch, " | ".join(["AS 2S 3S 4S 5S"] * 8))
    keys(window, "<Alt+3>", "<Ctrl+O>")
    choose_file(window, photo)
    board = confirming(window, qtbot)
    first = board.places()[1][0, 1]
    for group in (7, 6, 5, 4):
        for _ in range(5):
            tap(board, group, 0)
            keys(window, "<Delete>")
    assert (len(board.cards.slots), board.places()[1][0, 1]) == (20, first)
