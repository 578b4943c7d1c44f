"""Invented staff for a test club."""

import argon2
import pytest

from rummyclub.desk.admin import staff
from rummyclub.desk.core import staff_list
from rummyclub.desk.core.callers import ATTENDANT, COMMITTEE, SCOREKEEPER

CODE = "ABCD-EFGH-JKMN-PQRS-TVWX"
PINS = {"Meera": "meera's secret", "Tarun": "2222", "Uma": "3333", "Vikram": "4444"}
ROLES = {"Tarun": ATTENDANT, "Uma": SCOREKEEPER, "Vikram": COMMITTEE}


@pytest.fixture
def quick_hashes(monkeypatch):
    """Real Argon2, at its lowest cost."""
    cheap = argon2.PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
    monkeypatch.setattr(argon2, "PasswordHasher", lambda: cheap)


def hire(desk):
    """Meera holds every role and the others one each."""
    ids = {"Meera": desk.do(staff.first_account, staff.Founder("Meera", PINS["Meera"], CODE)).id}
    for name, role in ROLES.items():
        ids[name] = desk.do(
            staff.save_staff, staff_list.Staff(name, frozenset({role})), PINS[name]
        ).id
    return ids
