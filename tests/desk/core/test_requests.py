"""A request's key, its caller, and what it says it changed."""

import ast
from pathlib import Path

import pytest

import rummyclub
from rummyclub.desk.admin import staff
from rummyclub.desk.billing import drawer, member_dues
from rummyclub.desk.core.callers import ATTENDANT, NOBODY, Caller
from rummyclub.desk.core.desk import KeyReused, Request
from rummyclub.desk.core.staff_list import Staff
from rummyclub.desk.core.topics import Topic
from rummyclub.desk.discipline import fines
from rummyclub.desk.play import deals
from rummyclub.errors import NotAllowed

pytestmark = pytest.mark.on_both


def test_a_key_repeats_its_own_content_and_refuses_any_other(club):
    table, request = club.open(3), Request(club.desk)
    first = request.do(deals.record_deal, table, club.line(Asha="W", Bharat=10, Chitra=20))
    again = request.do(deals.record_deal, table, line=club.line(Chitra=20, Bharat=10, Asha="W"))
    assert (again.summary, again.id) == (first.summary, first.id)
    with pytest.raises(KeyReused, match="already saved, with other entries: Table 1: deal 1"):
        request.do(deals.record_deal, table, club.line(Asha="W", Bharat=10, Chitra=21))
    with pytest.raises(KeyReused):
        request.do(drawer.add_float, 100)
    assert club.points(table)["Asha"] == 30


def test_what_is_kept_of_a_request_says_nothing_of_a_pin():
    uma = Staff("Uma", frozenset({ATTENDANT}))
    assert staff.save_staff.content("", uma, "1111") == staff.save_staff.content("", uma, "2222")
    founders = [staff.Founder("Meera", pin, pin) for pin in ("1111", "2222")]
    assert len({staff.first_account.content("", one) for one in founders}) == 1


def test_each_caller_has_its_own_desk_on_one_club(club):
    door = club.desk.for_caller(Caller("Door", frozenset({ATTENDANT})))
    with pytest.raises(NotAllowed):
        door.do(drawer.pay_out, 100)
    door.do(drawer.add_float, 500)
    club.desk.because("Tea").do(drawer.pay_out, 100)
    assert door.ask(drawer.cash_held) == 400
    with pytest.raises(AttributeError):
        door.caller = club.desk.caller


def test_a_query_is_refused_to_a_caller_without_its_role(club):
    with pytest.raises(NotAllowed):
        club.desk.for_caller(NOBODY).ask(member_dues.dues)


def test_no_face_reads_the_club_but_through_a_query():
    root = Path(rummyclub.__file__).parent
    faces = [path for face in ("ui", "cli") for path in (root / face).rglob("*.py")]
    nodes = [(path, node) for path in faces for node in ast.walk(ast.parse(path.read_bytes()))]
    used = {(path, ast.unparse(node)) for path, node in nodes if isinstance(node, ast.Attribute)}
    assert any(name.endswith("desk.ask") for _, name in used)
    assert [one for one in used if one[1].endswith("desk.read")] == []


def test_an_action_says_what_it_changed(club):
    assert club.desk.do(fines.fine, club["Asha"], "G1").changed == {Topic.MONEY, Topic.TRAIL}
