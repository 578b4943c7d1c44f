import socket
import subprocess
import sys

import httpx
import pytest
import zxingcpp

from rummyclub.cli.phone_host import WebHost
from rummyclub.desk.floor import calls
from rummyclub.desk.phones import devices, links
from rummyclub.printing import page_image
from rummyclub.ui.phones.code import cards_pdf
from rummyclub.ui.prefs import PhonePrefs, Prefs
from tests.desk.phones.test_proposals import Table
from tests.ui.driving import (
    cells,
    click,
    close_window,
    control,
    dialog,
    fill,
    keys,
    open_window,
    text,
)


@pytest.fixture
def window(qtbot, club):
    made = open_window(club.desk, host=WebHost())
    yield made
    close_window(made)


@pytest.mark.on_both
def test_phones_from_a_taken_port_to_a_paired_device(window, club, qtbot):
    table = club.open(4)
    keys(window, "<Alt+0>")
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        click(window, "Switch on")
        fill(window, "Address", "127.0.0.1")
        fill(window, "Port", str(port))
        click(window, "Switch on")
        qtbot.waitUntil(lambda: "is taken" in text(window.showing))
    window.phones.check()
    qtbot.waitUntil(lambda: "only this computer reaches 127.0.0.1" in text(window.showing))
    shown = window.showing.code.link
    link = shown.text()
    assert link.startswith(f"http://127.0.0.1:{port}/#")
    assert club.desk.ask(links.admit, link.split("#")[1]).number == table
    window.resize(1366, 768)
    qtbot.wait(50)

    page = page_image(cards_pdf(window.hub, {link: "Table 1"}), 0, 1.5)
    picture = zxingcpp.ImageView(
        memoryview(page.pixels), page.width, page.height, zxingcpp.ImageFormat.RGB, page.stride
    )
    assert [code.text for code in zxingcpp.read_barcodes(picture)] == [link]

    click(window, "Wi-Fi and acceptance")
    fill(window, "Wi-Fi name", "Card room")
    click(window, "Save")
    assert "Wi-Fi: Card room" in text(window.showing)

    click(window, "Revoke")
    click(window, "Revoke it")
    assert shown.text() != link
    click(window, "Pair a device")
    fill(window, "Device's name", "Tablet")
    click(window, "Show the code")
    club.desk.do(devices.pair, shown.text().split("#")[1])
    window.hub.announce()
    assert "Tablet: paired" in text(window.showing)
    assert not shown.isVisible()

    click(window, "Switch off")
    qtbot.waitUntil(lambda: "Phones are off" in text(window.showing))
    socket.create_server(("127.0.0.1", port)).close()


def test_score_tells_of_a_call(window, club):
    table = club.open(4)
    keys(window, "<Alt+2>")
    club.desk.do(calls.call_staff, table)
    window.hub.announce()
    assert "Table 1 calls for the staff" in text(window.showing)
    click(window, "Answered")
    assert "calls for the staff" not in text(window.showing)


def test_phones_come_back_on_at_launch_and_a_lost_address_is_named(club, qtbot, monkeypatch):
    table = club.open(4)
    with socket.create_server(("127.0.0.1", 0)) as free:
        chosen = PhonePrefs(on=True, address="127.0.0.1", port=free.getsockname()[1])
    window = open_window(club.desk, Prefs(phones=chosen), host=(host := WebHost()))
    try:
        window.phones.check()
        qtbot.waitUntil(lambda: window.hub.phones_on)
        window.hub.go("phones", sitting=table)
        address, token = window.showing.code.link.text().split("#")
        another_phone = httpx.HTTPTransport(local_address="127.0.0.2")
        with httpx.Client(transport=another_phone, trust_env=False) as phone:
            phone.post(f"{address}api/look", json={}, headers={"Authorization": f"Bearer {token}"})
        window.phones.check()
        qtbot.waitUntil(lambda: "Phones are getting through" in text(window.showing))
        assert cells(control(window, "Links and devices"))[0] == ["Table 1", "127.0.0.2"]

        monkeypatch.setattr(host, "addresses", dict)
        window.phones.check()
        qtbot.waitUntil(lambda: "no longer has the address 127.0.0.1" in window.message.text())
    finally:
        close_window(window)


def test_the_window_alone_loads_no_server():
    code = "import sys, rummyclub.cli.phone_host, rummyclub.ui.launch; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "rummyclub.ui.window" in loaded
    assert not {"uvicorn", "starlette", "segno"} & set(loaded)


@pytest.mark.on_both
def test_the_desk_is_told_of_an_entry_that_nobody_accepts_and_may_accept_it(window, club):
    table = Table(club, 3)
    table.send(table.typed(Asha="W", Bharat=10, Chitra=20))
    window.hub.announce()
    assert "Nothing to do" in text(window)
    club.clock.advance(minutes=1)
    window.hub.announce()
    keys(window, "<Alt+1>")
    assert "Table 1: nobody has accepted the entry from a phone." in text(window)
    keys(window, "<Ctrl+N>")
    click(window, "Check and accept it")
    assert "20, pays 20 · ₹40" in text(dialog(window))
    click(window, "It is right: accept")
    assert club.points(table.id) == {"Asha": 30, "Bharat": -10, "Chitra": -20}

    # A deal that is typed at the desk takes the place of one that waits.
    table.send(table.typed(Asha="W", Bharat=11, Chitra=21))
    club.deal(table.id)
    club.clock.advance(minutes=2)
    keys(window, "<Alt+1>")
    assert "Nothing to do" in text(window)
