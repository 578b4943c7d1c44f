"""The staff's accounts, as they stand."""

from dataclasses import dataclass

import sqlalchemy as sa

from rummyclub.desk.core.callers import COMMITTEE, Role
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.store import tables

_staff = tables.staff


_ACCOUNTS = sa.select(*_staff.c["name", "roles", "active", "id"])


@dataclass(frozen=True)
class Staff:
    """An account. With no `id` it is a new one."""

    name: str
    roles: frozenset[Role]
    active: bool = True
    id: int = 0

    @property
    def on_committee(self) -> bool:
        return self.active and COMMITTEE in self.roles

    @property
    def role_names(self) -> list[str]:
        return [role.value for role in Role if role in self.roles]


@query()
def everyone(view: View) -> list[Staff]:
    """By name, those deactivated last."""
    accounts = (
        Staff(name, frozenset(map(Role, roles.split())), bool(active), number)
        for name, roles, active, number in view.rows(_ACCOUNTS)
    )
    return sorted(accounts, key=lambda one: (not one.active, one.name.casefold()))


@query()
def account(view: View, staff_id: int) -> Staff | None:
    """The account, if it is still active."""
    return next((one for one in everyone(view) if one.id == staff_id and one.active), None)
