import subprocess
import sys
from dataclasses import replace

import pytest
import sqlalchemy as sa

from rummyclub.desk.admin import credentials, setup, staff
from rummyclub.desk.admin.staff import Founder
from rummyclub.desk.core import people, staff_list
from rummyclub.desk.core.callers import ATTENDANT, COMMITTEE, NOBODY, SCOREKEEPER, Caller, Role
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.core.staff_list import Staff
from rummyclub.desk.days import clock
from rummyclub.errors import BadInput, MachineFailure, Refusal
from rummyclub.store import tables
from tests.accounts import CODE, PINS, hire, quick_hashes  # noqa: F401

NEXT_CODE = "2345-6789-2345-6789-2345"


@pytest.fixture
def ids(club, quick_hashes):  # noqa: F811
    hired = hire(club.desk)
    club.sign_in(NOBODY)
    return hired


@pytest.fixture
def sign_in(club, ids):
    def attempt(name, pin=None):
        done, caller = staff.sign_in(club.desk, ids[name], pin or PINS[name])
        club.sign_in(caller)
        return done

    return attempt


def refusal(attempt, *args):
    with pytest.raises(Refusal) as caught:
        attempt(*args)
    return str(caught.value)


def test_signing_in_gives_the_accounts_roles(club, sign_in):
    sign_in("Meera")
    assert club.desk.caller == Caller("Meera", frozenset(Role))
    sign_in("Tarun")
    assert club.desk.caller == Caller("Tarun", frozenset({ATTENDANT}))
    assert "Wrong PIN" in refusal(sign_in, "Vikram", PINS["Tarun"])
    assert club.desk.caller.name == "Tarun"


def test_the_wait_doubles_from_the_third_wrong_try_up_to_a_quarter_hour(club, sign_in):
    for _ in range(2):
        assert refusal(sign_in, "Uma", "0000").endswith("Try again.")
    for wait in (5, 10, 20, 40, 80, 160, 320, 640, 900, 900):
        assert "Wrong PIN" in refusal(sign_in, "Uma", "0000")
        club.clock.advance(seconds=wait - 1)
        assert refusal(sign_in, "Uma") == "Too many wrong tries for Uma. Try again in 1 second."
        club.clock.advance(seconds=1)
    sign_in("Uma")
    assert refusal(sign_in, "Uma", "0000").endswith("Try again.")


def test_the_wait_survives_a_restart_and_binds_only_that_account(club, sign_in):
    for _ in range(3):
        refusal(sign_in, "Uma", "0000")
    club.restart()
    assert "5 seconds" in refusal(sign_in, "Uma")
    assert sign_in("Tarun").summary == "Tarun signed in."


def test_a_clock_set_back_neither_ends_nor_stretches_the_wait(club, sign_in):
    for _ in range(3):
        refusal(sign_in, "Uma", "0000")
    club.clock.advance(minutes=-60 * 24 * 365)
    assert "5 seconds" in refusal(sign_in, "Uma")
    club.clock.advance(seconds=5)
    assert sign_in("Uma").id


def test_signing_in_under_a_clock_set_back_does_not_accept_that_clock(club, sign_in):
    club.clock.advance(minutes=-120)
    refusal(sign_in, "Meera", "0000")
    sign_in("Meera")
    with pytest.raises(MachineFailure, match="clock"):
        club.desk.do(people.save_person, people.Person("Zoya", "0099"))
    club.desk.do(clock.accept_clock)
    assert club.desk.do(people.save_person, people.Person("Zoya", "0099")).id


def test_no_secret_is_stored_and_the_hashes_are_argon2(club):
    club.desk.do(staff.first_account, Founder("Meera", PINS["Meera"], CODE))
    refusal(staff.sign_in, club.desk, 1, "a near miss")
    stored = club.desk.read(
        lambda v: str([v.rows(sa.select(t)) for t in tables.metadata.sorted_tables])
    )
    for secret in (PINS["Meera"], "a near miss", CODE, CODE.replace("-", "")):
        assert secret not in stored
    row = club.desk.read(lambda view: view.row(tables.staff, 1))
    assert row["secret"].startswith("$argon2id$")
    assert row["recovery"].startswith("$argon2id$")


def test_argon2_is_not_loaded_until_it_is_needed():
    check = "import sys, rummyclub.desk.admin.staff; sys.exit('argon2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_the_first_account_is_open_to_anyone_only_once(club, ids):
    founder = Founder("Zoya", "9999", CODE)
    assert "already has staff" in refusal(club.desk.do, staff.first_account, founder)
    again = (setup.found_club, Settings(name="Another"), ["One"], founder)
    assert "already has staff" in refusal(club.desk.do, *again)


@pytest.mark.on_both
@pytest.mark.usefixtures("quick_hashes")
def test_first_run_saves_everything_or_nothing(location):
    with Desk(location) as desk:
        founder = Founder("Meera", "1111", CODE)
        with pytest.raises(BadInput, match="name of its own"):
            desk.do(setup.found_club, Settings(name="Lake Club"), ["A", "a"], founder)
        assert (desk.latest(), desk.ask(staff_list.everyone)) == (0, [])
        desk.do(setup.found_club, Settings(name="Lake Club"), ["A", "B"], founder)
        assert (desk.latest(), desk.ask(setup.table_names)) == (1, ["A", "B"])


@pytest.mark.parametrize("change", [{"active": False}, {"roles": frozenset({ATTENDANT})}])
def test_the_last_committee_member_stays(club, ids, sign_in, change):
    sign_in("Meera")
    meera, vikram = (club.desk.ask(staff_list.account, ids[name]) for name in ("Meera", "Vikram"))
    club.desk.do(staff.save_staff, replace(vikram, **change))
    assert "one active committee" in refusal(
        club.desk.do, staff.save_staff, replace(meera, **change)
    )


def test_an_account_is_changed_deactivated_and_given_a_new_pin(club, ids, sign_in):
    sign_in("Meera")
    uma = Staff("Uma", frozenset({ATTENDANT, SCOREKEEPER}), id=ids["Uma"])
    club.desk.do(staff.save_staff, replace(uma, active=False))
    assert "not active" in refusal(sign_in, "Uma")
    club.desk.do(staff.save_staff, uma)
    for _ in range(3):
        refusal(sign_in, "Uma", "0000")
    club.desk.do(staff.save_staff, uma, "7777")
    sign_in("Uma", "7777")
    assert club.desk.caller.roles == uma.roles


@pytest.mark.parametrize(
    ("name", "roles", "pin", "cause"),
    [
        (" ", {ATTENDANT}, "1234", "person's name"),
        (" tarun ", {ATTENDANT}, "1234", "is taken"),
        ("Command  line", {ATTENDANT}, "1234", "is taken"),
        ("Zoya", set(), "1234", "at least one role"),
        ("Zoya", {ATTENDANT}, "", "at least 4"),
        ("Zoya", {ATTENDANT}, "123", "at least 4"),
        ("Zoya", {ATTENDANT}, "x" * 129, "at most 128"),
    ],
)
def test_a_bad_account_is_refused(club, sign_in, name, roles, pin, cause):
    sign_in("Vikram")
    with pytest.raises(BadInput, match=cause):
        club.desk.do(staff.save_staff, Staff(name, frozenset(roles)), pin)


@pytest.mark.on_both
def test_changing_ones_own_pin_needs_the_old_one_and_counts_wrong_tries(club, sign_in):
    sign_in("Tarun")
    for _ in range(3):
        assert "Wrong PIN" in refusal(staff.change_own_secret, club.desk, "0000", "गुप्त शब्द")
    assert "Too many" in refusal(staff.change_own_secret, club.desk, "2222", "गुप्त शब्द")
    club.clock.advance(seconds=5)
    staff.change_own_secret(club.desk, "2222", "गुप्त शब्द")
    assert "Wrong PIN" in refusal(sign_in, "Tarun")
    assert sign_in("Tarun", "गुप्त शब्द").id


def test_the_recovery_code_works_once_and_is_replaced(club, ids, sign_in):
    for _ in range(3):
        refusal(sign_in, "Vikram", "0000")
    typed = CODE.lower().replace("-", " ")
    club.sign_in(staff.recover(club.desk, ids["Vikram"], typed, "8888", NEXT_CODE).caller)
    assert club.desk.caller == Caller("Vikram", frozenset({COMMITTEE}))
    assert sign_in("Vikram", "8888").id
    club.sign_in(NOBODY)
    assert "only once" in refusal(staff.recover, club.desk, ids["Meera"], CODE, "9999", CODE)
    assert club.desk.caller == NOBODY
    assert staff.recover(club.desk, ids["Meera"], NEXT_CODE, "9999", credentials.new_code()).done.id


def test_a_refused_recovery_does_not_use_up_the_code(club, ids, sign_in):
    assert "committee" in refusal(staff.recover, club.desk, ids["Uma"], CODE, "8888", NEXT_CODE)
    with pytest.raises(BadInput, match="at least 4"):
        staff.recover(club.desk, ids["Vikram"], CODE, "8", NEXT_CODE)
    assert staff.recover(club.desk, ids["Vikram"], CODE, "8888", NEXT_CODE).done.id


def test_the_code_outlasts_the_founders_account(club, ids, sign_in):
    sign_in("Vikram")
    club.desk.do(staff.save_staff, Staff("Meera", frozenset(Role), False, ids["Meera"]))
    assert staff.recover(club.desk, ids["Vikram"], CODE, "8888", NEXT_CODE).done.id
