"""Photographs sent from a phone."""

from base64 import b64decode
from pathlib import Path
from threading import Event, Thread

import pytest
from PIL import Image
from playwright.sync_api import expect

from rummyclub.desk.phones import photographs
from rummyclub.desk.play.pictures import digest_of, pictures_of
from rummyclub.store import tables
from tests.desk.ledgers import rows
from tests.photographs import read_as
from tests.web.phones import token_of
from tests.web.sending import as_sent, tokens, typed_on

CLOTH = Image.new("RGB", (320, 240), "darkgreen")
SHOW = Path(__file__).parents[2] / "resources" / "sample-show.jpg"
SHOWN = "9S 9C 9C | 2H 3H 4H | 7H 8H 9H 10H JH QH KH AH | 7H 7D 7H | JK JH JS | 3S"


@pytest.mark.on_both
def test_a_hand_is_photographed_put_right_confirmed_and_kept(club, phone, monkeypatch):
    sitting = club.open(3)
    one = phone(token_of(club, sitting))

    def photograph(file):
        with one.page.expect_file_chooser() as chooser:
            one.tap("Photograph")
        chooser.value.set_files(file)

    one.tap("Enter deal 1", "Winner", "Count a hand")
    one.cards("5D")
    with monkeypatch.context() as for_now:
        read_as(for_now, "9S? ? | 7H 7H 7H 7H")
        one.context.set_offline(True)
        photograph(SHOW)
        one.sees("has not read this picture yet")
        one.context.set_offline(False)
        one.tap("Send it again")
        one.sees("6 of 21 found", "There are 4 of 7♥", "check", "?fill", "extra")
    assert one.button("These are the cards").is_disabled()

    photograph(SHOW)
    one.sees("21 of 21 found", "Check the cards only")
    expect(one.button("These are the cards")).to_be_in_viewport(ratio=1)
    one.choose("7♦")
    expect(one.button("Move to group 2")).to_be_in_viewport(ratio=1)
    one.tap("Remove it")
    one.sees("20 of 21 found")
    one.page.reload()
    one.tap("Add a card to group 4")
    one.cards("7D")
    assert rows(club, tables.picture) == []
    one.tap("These are the cards")
    # The hearts make three pure melds, and leave a set of nines and one of jacks with the joker.
    one.sees(f"The count is {8 + 9 + 7 + 3}.")
    one.tap("Put it on the deal", "Pack", "Check and send", "Asha")
    one.sees("Bharat's cards: 9♠ 9♣ 9♣ | 2♥ 3♥ 4♥", "cut card 5♦")
    one.tap("It is right: accept", "Chitra")
    one.sees("Enter deal 2")
    (saved,) = club.record(sitting).sheet.lines
    (picture,) = club.desk.ask(pictures_of, sitting, saved.id)
    kept = saved.evidence[2]
    assert kept.cards == SHOWN.replace("7D 7H", "7H 7D")
    assert (kept.joker, kept.picture) == ("5D", digest_of(picture.jpeg))


@pytest.mark.on_both
def test_a_table_keeps_a_picture_and_a_hand_but_never_its_own_bytes_or_a_ruling(club, line):
    sitting = club.open(3)
    token, sent = tokens(club.desk)[sitting], as_sent(CLOTH, comment="Smuggled")
    assert b"Smuggled" in b64decode(sent)
    digest = line.ok(token, "keep-photograph", sitting=sitting, jpeg=sent)
    checked = line.ok(token, "check-cards", sitting=sitting, groups=[["2S"] * 3, ["", "2S"]])
    assert (checked["extra"], checked["confirmable"]) == ([[0, 0], [0, 1], [0, 2], [1, 1]], False)
    typed = typed_on(line.ok(token, "look")["table"])
    forged = {"ruling": "Forged", "clause": "G6", "verdict": "Forged", "cards": "2S 3S"}
    typed["evidence"] = {"2": {**forged, "picture": digest}, "3": forged}
    move = {"kind": "deal", "typed": typed, "by": 1}
    proposal = line.ok(token, "send", sitting=sitting, move=move)["id"]
    line.ok(line.pair(club.desk), "accept", sitting=sitting, proposal=proposal)
    (saved,) = club.record(sitting).sheet.lines
    assert {p: (one.cards, one.picture) for p, one in saved.evidence.items()} == {
        2: ("2S 3S", digest),
        3: ("2S 3S", ""),
    }
    assert "Forged" not in str(saved.evidence)
    assert not any(one.is_ruling for one in saved.evidence.values())

    about = {"sitting": sitting, "line": saved.id}
    assert "damaged" in line.post(token, "dispute-with-photograph", **about, jpeg="AAAA").text
    line.ok(
        token, "dispute-with-photograph", **about, jpeg=as_sent(CLOTH.rotate(9), comment="Smuggled")
    )
    hand, added = club.desk.ask(pictures_of, sitting, saved.id)
    assert (digest_of(hand.jpeg), added.jpeg[:2]) == (digest, b"\xff\xd8")
    assert (hand.shown_first, added.shown_first) == (False, True)
    assert b"Smuggled" not in hand.jpeg + added.jpeg


def test_pictures_have_their_own_limit_rate_and_thread(club, line, monkeypatch):
    sitting = club.open(3)
    token, begun, go_on = tokens(club.desk)[sitting], Event(), Event()
    rate = line.server.pages.rates.pictures
    rate.burst, rate.each_second = 3, 0

    def read(size):
        return line.post(token, "read-photograph", sitting=sitting, jpeg="A" * size).status_code

    assert [read(4_999_000), read(5_000_000)] == [422, 413]
    monkeypatch.setattr(photographs, "read", lambda *_: (begun.set(), go_on.wait(20)))
    (slow := Thread(target=read, args=(4,))).start()
    assert begun.wait(20)
    assert read(4) == 429
    line.ok(token, "call-staff", sitting=sitting)
    assert line.ok(token, "look")["table"]["calling"]
    assert slow.is_alive()
    go_on.set()
    slow.join()
