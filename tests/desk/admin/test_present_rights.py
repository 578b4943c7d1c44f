from rummyclub.desk.admin.present_rights import after_idleness, by_account
from rummyclub.desk.core.callers import ATTENDANT, COMMITTEE, SCOREKEEPER, Caller
from rummyclub.desk.core.staff_list import Staff

MEERA = Caller("Meera", frozenset({ATTENDANT, COMMITTEE}))


def test_idleness_ends_only_the_committees_rights():
    assert after_idleness(MEERA).roles == {ATTENDANT}


def test_a_changed_account_does_not_bring_lapsed_rights_back():
    accounts = [
        Staff("Meera", frozenset({SCOREKEEPER, COMMITTEE})),
        Staff("Tarun", frozenset({ATTENDANT})),
    ]
    assert by_account(MEERA, accounts, was_idle=False).roles == {SCOREKEEPER, COMMITTEE}
    assert by_account(MEERA, accounts, was_idle=True).roles == {SCOREKEEPER}


def test_a_deactivated_account_holds_no_role():
    assert not by_account(MEERA, [Staff("Meera", MEERA.roles, active=False)], was_idle=False).roles
