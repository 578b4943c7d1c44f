"""Who may do what. A new kind of action fails here until it is given its place in the table."""

import pkgutil
from dataclasses import replace
from importlib import import_module

import pytest

import rummyclub.desk
from rummyclub.desk.core.callers import (
    ATTENDANT,
    COMMAND_LINE,
    COMMITTEE,
    NOBODY,
    SCOREKEEPER,
    Caller,
)
from rummyclub.desk.core.use_cases import UseCase
from rummyclub.desk.days import day_close
from rummyclub.desk.floor import sittings
from rummyclub.desk.play import corrections
from rummyclub.errors import NotAllowed

WHO_MAY = {
    (ATTENDANT,): "check in, check out, open table, seat, queue, leave queue, leave, announce, "
    "change table, split, merge, reservation, admission cancelled, player exchanged",
    (SCOREKEEPER,): "deal, game event, next game, sheet import, proposal",
    (COMMITTEE,): "bills, bills cancelled, "
    "day close, waiver, reply, decision, settings, room, time zone, staff, "
    "case step, bounce, cleared, named accounts, "
    "recount, day reopened, recovery code, refund, void receipt, paid out, write-off, merge people",
    (ATTENDANT, SCOREKEEPER): "away, substitute, redraw, pause, last round, deal counted, "
    "table number",
    (ATTENDANT, COMMITTEE): "person, import, payment, float, banked, charge",
    (SCOREKEEPER, COMMITTEE): "correction, missed deal, device",
    (ATTENDANT, SCOREKEEPER, COMMITTEE): "fine, complaint, counters, settle, kitty count, "
    "debts replaced, debts put back, "
    "terms, payment marked, decline kitty, debt paid, close table, undo, own PIN, clock, "
    "call, call answered, device revoked, photograph added, own language",
    # These make their own checks: of a PIN, of the code, or that the club has no staff.
    (): "sign in, recovery, first account, first run, restore, device paired",
}
ROLES_FOR = {kind: roles for roles, kinds in WHO_MAY.items() for kind in kinds.split(", ")}


def use_cases():
    modules = pkgutil.walk_packages(rummyclub.desk.__path__, "rummyclub.desk.")
    found = (value for module in modules for value in vars(import_module(module.name)).values())
    return {value for value in found if isinstance(value, UseCase)}


def only(role):
    return Caller(role.value, frozenset({role}))


def test_the_table_names_every_kind_of_action():
    assert {case.kind for case in use_cases()} == set(ROLES_FOR)


@pytest.mark.parametrize("role", [ATTENDANT, SCOREKEEPER, COMMITTEE, None])
@pytest.mark.on_both
def test_the_desk_lets_each_role_do_its_own_work_and_no_other(club, role):
    club.sign_in(only(role) if role else NOBODY)
    for case in use_cases():
        roles = ROLES_FOR[case.kind]
        if role in roles or not roles:
            let_in = replace(case, run=lambda work: work.say("Let in."))
            assert club.desk.do(let_in).summary == "Let in.", case.kind
        else:
            with pytest.raises(NotAllowed, match=f"the {roles[0]}"):
                club.desk.do(case)


def test_a_scorekeeper_corrects_the_open_day_and_the_committee_a_closed_one(club):
    sitting = club.open(3)
    first, second = club.deal(sitting), club.deal(sitting)
    line = club.line(Asha="W", Bharat="20", Chitra="10")
    club.sign_in(only(SCOREKEEPER))
    club.desk.because("Misread").do(corrections.correct_deal, sitting, first, line)
    club.sign_in(COMMAND_LINE)
    club.desk.do(sittings.close_table, sitting)
    club.desk.because("End of play").do(day_close.close_day, 0)
    club.sign_in(only(SCOREKEEPER))
    with pytest.raises(NotAllowed):
        club.desk.because("Misread").do(corrections.correct_deal, sitting, second, line)
    club.sign_in(only(COMMITTEE))
    club.desk.because("Misread").do(corrections.correct_deal, sitting, second, line)
    assert club.points(sitting) == {"Asha": 60, "Bharat": -40, "Chitra": -20}
