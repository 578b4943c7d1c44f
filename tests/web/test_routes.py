import signal
import subprocess
import sys
from dataclasses import replace

import httpx
import pytest

from rummyclub.desk.admin import setup, staff
from rummyclub.desk.core import lookups, people
from rummyclub.desk.core.callers import ATTENDANT, SCOREKEEPER
from rummyclub.desk.core.staff_list import Staff
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.phones import devices, links
from rummyclub.desk.play import corrections
from rummyclub.desk.records.backups import back_up_to
from rummyclub.desk.records.restoring import restore
from rummyclub.store import tables
from rummyclub.web.server import Server
from tests.accounts import hire, quick_hashes  # noqa: F401
from tests.club import EVERY_ROLE
from tests.databases import sqlite_only
from tests.desk.ledgers import rows
from tests.web.sending import Line, pairing_code, tokens, typed_on


@pytest.mark.on_both
def test_a_code_pairs_once_within_ten_minutes_and_a_lost_answer_is_given_again(club, line):
    code, late = pairing_code(club.desk), pairing_code(club.desk, name="Late")
    first = line.ok(code, "pair", key="a" * 32)
    assert line.ok(code, "pair", key="a" * 32) == first
    assert "used already" in line.post(code, "pair").json()["error"]
    club.clock.advance(minutes=11)
    assert line.post(late, "pair").status_code == 401
    assert line.post(code, "pair", key="a" * 32).status_code == 401
    assert line.ok(first["token"], "look")["scope"] == "scorekeeper"
    assert [one.name for one in club.desk.ask(devices.devices)] == ["Spare"]
    club.desk.do(devices.revoke, 1)
    assert line.post(first["token"], "look").status_code == 401


@pytest.mark.on_both
@pytest.mark.usefixtures("quick_hashes")
def test_a_device_acts_in_its_holders_name_while_they_are_a_scorekeeper(club, line):
    sitting, uma = club.open(3), hire(club.desk)["Uma"]
    assert [one.name for one in club.desk.ask(devices.possible_holders)] == ["Meera", "Uma"]
    token = line.pair(club.desk, uma)
    typed = typed_on(line.ok(token, "look", sitting=sitting)["table"])
    line.ok(token, "send", sitting=sitting, move={"kind": "deal", "typed": typed})
    saved = rows(club, tables.action)[-1]
    assert (saved.actor, saved.desk, club.points(sitting)["Asha"]) == ("Uma", "Tablet", 20)
    assert line.ok(token, "deal-saved-by", seq=saved.seq)[1]["cells"] == typed["cells"]
    first = club.record(sitting).sheet.lines[0].id
    typed = line.ok(token, "to-correct", sitting=sitting, line=first)
    typed["cells"]["2"] = [["", "40"]]
    line.ok(token, "amend", sitting=sitting, typed=typed, reason="Misheard")
    assert club.points(sitting)["Asha"] == 50
    for role, active in ((ATTENDANT, True), (SCOREKEEPER, False)):
        club.desk.do(staff.save_staff, Staff("Uma", frozenset({role}), active, uma))
        assert line.post(token, "look").status_code == 401


@pytest.mark.on_both
def test_every_kind_of_change_reaches_the_next_look(club, line):
    desk, sitting, other = club.desk, club.open(3), club.open(["Om", "Priya", "Ravi"])
    token = tokens(desk)
    seen = line.ok(token[sitting], "look")

    def changed():
        nonlocal seen
        seen = line.ok(token[sitting], "look", tag=seen["tag"])
        return seen["table"]

    club.deal(other)
    assert line.ok(token[sitting], "look", tag=seen["tag"]) is None
    move = {"kind": "deal", "typed": typed_on(seen["table"]), "by": 1}
    sent = line.ok(token[sitting], "send", sitting=sitting, move=move)["id"]
    assert changed()["waiting"]["id"] == sent
    club.deal(sitting)
    table = changed()
    assert (len(table["lines"]), table["fates"]) == (1, {str(sent): "overtaken"})
    desk.because("Slip").do(corrections.void_deal, sitting, table["lines"][0]["id"])
    assert changed()["lines"][0]["void"]
    desk.because("Slip").do(undo, desk.latest())
    assert not changed()["lines"][0]["void"]
    line.ok(token[sitting], "call-staff", sitting=sitting)
    assert changed()["calling"] == "Table 1 calls for the staff."
    line.ok(token[sitting], "answer-calls", sitting=sitting)
    assert changed()["calling"] == ""
    club.seat("Hema", sitting)
    assert len(changed()["players"]) == 4
    desk.do(people.save_person, people.Person("Usha", "0001", id=1))
    assert "Usha" in str(changed()["players"])
    desk.do(setup.save_settings, replace(desk.ask(lookups.settings), second_player_accepts=False))
    assert not changed()["needs_acceptance"]
    assert line.ok(token[sitting], "look", game=7)["table"]["game"] == 0
    line.ok(token[0], "look")
    desk.do(links.revoke_table_link, sitting)
    desk.do(links.revoke_lobby_link)
    statuses = [line.post(token[one], "look").status_code for one in (sitting, 0, other)]
    assert statuses == [401, 401, 200]


@sqlite_only
def test_links_outlast_a_restart_but_not_a_restore(club, line, tmp_path):
    club.open(3)
    held = [*tokens(club.desk).values(), line.pair(club.desk)]

    def after_a_restart():
        club.restart()
        with Server(club.desk, "127.0.0.1", 0) as server, (again := Line(server)).http:
            return [again.post(token, "look").status_code for token in held]

    assert after_a_restart() == [200] * 3
    back_up_to(club.location, tmp_path / "backup.sqlite")
    restore(club.location, tmp_path / "backup.sqlite", EVERY_ROLE, club.clock, club.desk.close)
    assert after_a_restart() == [401] * 3


@sqlite_only
@pytest.mark.skipif(sys.platform == "win32", reason="It sends a POSIX signal")
def test_serve_prints_its_links_at_once_and_stops_cleanly(club):
    club.open(3)
    command = [sys.executable, "-m", "rummyclub", "--db", club.location, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as serving:
        try:
            printed = dict(serving.stdout.readline().decode().split(": ") for _ in range(2))
            assert list(printed) == ["Table 1", "Lobby"]
            address, token = printed["Table 1"].strip().split("#")
            assert address.startswith("http://127.0.0.1:")
            headers = {"Authorization": f"Bearer {token}"}
            answer = httpx.post(f"{address}api/look", json={}, headers=headers, trust_env=False)
            assert answer.json()["table"]["table"] == "Table 1"
        finally:
            serving.send_signal(signal.SIGTERM)
        assert (serving.communicate(timeout=20), serving.returncode) == ((b"", b""), 0)


def test_a_count_may_be_sent_in_indian_digits(club, line):
    sitting, token = club.open(3), line.pair(club.desk)
    typed = typed_on(line.ok(token, "look", sitting=sitting)["table"])
    typed["cells"] |= {"2": [["", "३४"]], "3": [["", "૧૨"]]}
    line.ok(token, "send", sitting=sitting, move={"kind": "deal", "typed": typed})
    assert club.points(sitting) == {"Asha": 46, "Bharat": -34, "Chitra": -12}
