import json
import logging
import time
from contextlib import suppress

import pytest
import sqlalchemy as sa
from PIL import Image

from rummyclub.desk.floor import sittings
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.phones import devices, links, proposals
from rummyclub.errors import MachineFailure, RummyClubError
from rummyclub.store import tables
from rummyclub.web import guards
from rummyclub.web.answers import Turned
from rummyclub.web.routes import ROUTES
from rummyclub.web.server import Server
from tests.web.sending import as_sent, pairing_code, tokens, typed_on

FOR_A_TABLE = {
    *("look", "foresee", "send", "accept", "withdraw"),
    *("call-staff", "answer-calls", "dispute", "may-count", "count-hand"),
    *("read-photograph", "check-cards", "keep-photograph", "dispute-with-photograph"),
}
SPECK = as_sent(Image.new("RGB", (8, 8)))


def bodies(club, line, sitting):
    """A sensible request for each route that the application has."""
    table = line.ok(tokens(club.desk)[sitting], "look")["table"]
    typed, first = typed_on(table), table["lines"][0]["id"]
    at, asked = {"sitting": sitting}, {"typed": typed, "player": 2}
    hand = {
        "asked": asked,
        "hand": {
            "cards": "2S 3S 4S | 5H 6H 7H | 9C 10C JC | 2D 4C 7D 9H",
            "joker": "5H",
            "drew": True,
        },
    }
    incident = {"number": 0, "answers": [True], "counts": [4, 9]}
    evidence = {"2": {"ruling": "So", "clause": "G1"}}
    full = {**typed, "notes": [], "evidence": evidence, "ruled": {"2": "10"}}
    found = {
        "look": {**at, "game": 0, "tag": ""},
        "pair": {},
        "foresee": {**at, "typed": {**full, "corrects": None, "missed_before": None}},
        "send": {**at, "move": {"kind": "deal", "typed": full, "offer": "", "by": 1}},
        "accept": {**at, "proposal": 1, "by": 2},
        "withdraw": {**at, "proposal": 1},
        "call-staff": {**at, "deal": 1, "remark": "Tea"},
        "answer-calls": at,
        "dispute": {**at, "line": first, "remark": "No"},
        "void": {**at, "line": first, "reason": "Slip"},
        "to-correct": {**at, "line": first},
        "amend": {**at, "typed": {"cells": typed["cells"], "corrects": first}, "reason": "Slip"},
        "deal-saved-by": {"seq": club.desk.latest()},
        "undo": {"seq": club.desk.latest()},
        "fine-doubt": {"person": 1, "clause": "G1"},
        "fine": {"person": 1, "clause": "G1"},
        "read-photograph": {**at, "jpeg": SPECK},
        "check-cards": {**at, "groups": [["2S", ""], ["JK"]], "drawn": True},
        "keep-photograph": {**at, "jpeg": SPECK},
        "dispute-with-photograph": {**at, "line": first, "jpeg": SPECK},
        "may-count": {**at, "asked": asked},
        "count-hand": {**at, **hand},
        "judge-declaration": {**at, **hand},
        "rule-on": {**at, "asked": asked, "incident": incident},
    }
    api, *files = line.server.pages.app.routes
    assert {route.path[1:] for route in api.routes} == set(found)
    assert all(file.methods == {"GET", "HEAD"} for file in files)
    return found


@pytest.fixture
def unhurried(line, monkeypatch):
    monkeypatch.setattr(guards.Rate, "spend", lambda *_: None)


@pytest.mark.usefixtures("unhurried")
def test_no_route_tells_or_changes_anything_without_the_right_link(club, line):
    desk = club.desk
    ours, other = club.open(3), club.open(["Om", "Priya", "Ravi"])
    closed = club.open(["Jaya", "Kiran", "Lata"])
    club.deal(ours)
    old, device, code = tokens(desk), line.pair(desk), pairing_code(desk)
    for token in (*old.values(), device):
        line.ok(token, "look")
    desk.do(sittings.close_table, closed)
    desk.do(links.revoke_table_link, ours)
    desk.do(devices.revoke, 1)
    sent, before, good = bodies(club, line, ours), desk.latest(), tokens(desk)[ours]
    relabelled = old[other].replace(f"t{other}", f"t{ours}", 1)
    dead = ("", "nonsense", relabelled, old[closed], old[ours], device, "s" + code[1:])
    for name, body in sent.items():
        refused = dict.fromkeys(dead, 401) | {old[other]: 403}
        if name != "look":
            refused[old[0]] = 403
        if name not in ("look", "pair"):
            refused[code] = 403
        if name not in FOR_A_TABLE:
            refused[good] = 403
        for token, status in refused.items():
            answer = line.post(token, name, **body)
            assert (answer.status_code, set(answer.json())) == (status, {"error", "wants"}), name
            assert "Asha" not in answer.text
    assert set(line.ok(code, "look", sitting=ours)) == {"tag", "scope"}
    lobby = line.post(old[0], "look", sitting=ours)
    assert set(lobby.json()) == {"tag", "scope", "lobby"}
    assert desk.latest() == before


def spoilt(value):
    """The value, with each of its parts in turn replaced by something unlikely."""
    if isinstance(value, dict):
        yield from ({}, {"999": next(iter(value.values()), 0)})
        for key, part in value.items():
            yield from ({**value, key: bad} for bad in spoilt(part))
    elif isinstance(value, list):
        yield from ([], value * 9)
        for at, part in enumerate(value[:2]):
            yield from ([*value[:at], bad, *value[at + 1 :]] for bad in spoilt(part))
    elif isinstance(value, str):
        yield from ("", "\0", "\ud800", "9" * 4400, "²")
    else:
        yield from (0, 999, 2**53 - 1, 10**30)


def put_back(club, sitting):
    """Or the next request would be refused as out of date, before its fault was reached."""
    latest = club.desk.latest()
    with suppress(RummyClubError):
        club.desk.do(proposals.withdraw, sitting, latest)
    with suppress(RummyClubError):
        club.desk.because("Again").do(undo, latest)


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("holder", ["table", "scorekeeper"])
def test_bad_input_in_any_field_gets_a_sentence(club, line, holder):
    sitting = club.open(3, "club-13")
    club.deal(sitting)
    token = tokens(club.desk)[sitting] if holder == "table" else line.pair(club.desk)
    names = FOR_A_TABLE if holder == "table" else {"look", "send", *ROUTES.keys() - FOR_A_TABLE}
    sent, failed = bodies(club, line, sitting), []
    for name in sorted(names):
        for body in spoilt(sent[name]):
            before, answer = club.desk.latest(), line.post(token, name, **body)
            if club.desk.latest() > before:
                put_back(club, sitting)
            if answer.status_code >= 500 or not (answer.is_success or answer.json()["error"]):
                failed.append((name, json.dumps(body)[:400]))
    assert failed == []


def test_a_foreign_host_and_a_body_that_is_large_or_not_json_are_refused(club, line):
    headers = {"Authorization": f"Bearer {tokens(club.desk)[0]}"}

    def status(content, **more):
        sent = {**headers, "Content-Type": "application/json"}
        sent |= {name.replace("_", "-"): value for name, value in more.items()}
        return line.http.post("/api/look", content=content, headers=sent).status_code

    assert status("{}", Host="elsewhere.example") == 400
    assert status("{}", Content_Type="text/plain") == 415
    assert [status(bad) for bad in ("", "[", b"\xff", '{"a":' + "[" * 30_000)] == [400] * 4
    assert status("{}".ljust(32_000)) == 200
    assert status("{}".ljust(32_001)) == status(iter([b" " * 20_000] * 2)) == 413
    page = line.http.get("/")
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "access-control-allow-origin" not in page.headers


def test_a_link_that_is_revoked_while_its_request_arrives_changes_nothing(club, line):
    sitting = club.open(3)

    def slowly():
        while not line.server.heard():
            time.sleep(0.005)
        club.desk.do(links.revoke_table_link, sitting)
        yield json.dumps({"key": "0" * 32, "sitting": sitting}).encode()

    token = tokens(club.desk)[sitting]
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    assert line.http.post("/api/call-staff", content=slowly(), headers=headers).status_code == 401


def test_each_rate_stops_only_the_sender_that_passes_it(club, line):
    ours, other = club.open(3), club.open(["Om", "Priya", "Ravi"])
    token, rates = tokens(club.desk), line.server.pages.rates
    for rate in (rates.requests, rates.changes, rates.wrong_links):
        rate.each_second = 0
    rates.requests.burst, rates.changes.burst, rates.wrong_links.burst = 4, 2, 2

    def statuses(times, *request, **body):
        return [line.post(*request, **body).status_code for _ in range(times)]

    assert statuses(3, token[ours], "call-staff", sitting=ours) == [200, 200, 429]
    assert statuses(2, token[ours], "look") == [200, 429]
    assert statuses(1, token[other], "look") == [200]
    assert statuses(3, "wrong", "look") == [401, 401, 429]
    assert statuses(1, token[other], "look") == [200]
    assert {phone.number for phone in line.server.heard()} == {ours, other}


def test_a_rate_forgets_the_oldest_of_very_many_senders():
    rate = guards.Rate(1, 0)
    for sender in range(6000):
        rate.spend(sender)
    rate.spend(0)
    with pytest.raises(Turned):
        rate.spend(5999)


def test_no_token_is_stored_or_logged(club, line, caplog):
    caplog.set_level(logging.DEBUG)
    sitting, code = club.open(3), pairing_code(club.desk)
    used = [code, line.ok(code, "pair")["token"], *tokens(club.desk).values()]
    for token in used:
        line.post(token, "call-staff", sitting=sitting)
        line.post(token, "fine", person=1, clause="G1")
    kept = caplog.text
    for table in tables.action.metadata.sorted_tables:
        rows = str(club.desk.read(lambda view, table=table: view.rows(sa.select(table))))
        kept += rows
    assert "calls for the staff" in kept
    assert [token for token in used if token[-32:] in kept] == []


def test_a_taken_port_and_another_computers_address_are_named(club, server):
    with pytest.raises(MachineFailure, match=f"Port {server.port} is taken"):
        Server(club.desk, "127.0.0.1", server.port)
    with pytest.raises(MachineFailure, match=r"192\.0\.2\.1 is not an IPv4 address of this"):
        Server(club.desk, "192.0.2.1", 0)


def test_a_reason_overrides_the_turn_for_a_scorekeeper_but_not_for_a_table(club, line):
    sitting = club.open(7)
    token = tokens(club.desk)[sitting]
    typed = typed_on(line.ok(token, "look")["table"])
    resting, playing = typed["began"]["sitting_out"], typed["began"]["dealt_in"][-1]
    typed["cells"] |= {str(resting): [["", "10"]], str(playing): [["OUT", ""]]}
    sent = {"sitting": sitting, "move": {"kind": "deal", "typed": typed, "by": 1}}
    refused = line.post(token, "send", **sent, reason="Agreed").json()
    assert (refused["wants"], "Only the scorekeeper" in refused["error"]) == (None, True)
    device = line.pair(club.desk)
    assert line.post(device, "send", **sent).json()["wants"] == "reason"
    line.ok(device, "send", **sent, reason="Agreed")
    assert club.record(sitting).points()[resting] == -10
