"""The staff's accounts, as they stand."""

from dataclasses import dataclass

import sqlalchemy as sa

from rummyclub.desk.core.callers import COMMITTEE, Role
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.store import tables
from rummyclub.text.messages import Message

_ACCOUNTS = sa.select(*tables.staff.c["name", "roles", "active", "id", "language"])


@dataclass(frozen=True)
class Staff:
    """An account."""

    # The audit trail knows people by it, so no two accounts share one.
    name: str
    roles: frozenset[Role]
    # An account is never deleted. One that is not active cannot sign in.
    active: bool = True
    # 0 for a new one.
    id: int = 0
    # A language's code; empty follows the club's.
    language: str = ""

    @property
    def on_committee(self) -> bool:
        return self.active and COMMITTEE in self.roles

    @property
    def role_names(self) -> list[str]:
        """As they are stored."""
        return [role.value for role in Role if role in self.roles]

    @property
    def role_labels(self) -> list[Message]:
        return [role.label for role in Role if role in self.roles]


@query()
def everyone(view: View) -> list[Staff]:
    """By name, those deactivated last."""
    accounts = (
        Staff(name, frozenset(map(Role, roles.split())), bool(active), number, language or "")
        for name, roles, active, number, language in view.rows(_ACCOUNTS)
    )
    return sorted(accounts, key=lambda one: (not one.active, one.name.casefold()))


@query()
def account(view: View, staff_id: int) -> Staff | None:
    """The account, if it is still active."""
    return next((one for one in everyone(view) if one.id == staff_id and one.active), None)


def own_account(view: View) -> Staff | None:
    return next(
        (one for one in everyone(view) if one.name == view.caller.name and one.active), None
    )


@query()
def own_and_usual_language(view: View) -> tuple[str, str]:
    """The caller's, and the club's."""
    own, usual = own_account(view), view.settings.language
    return (own and own.language) or usual, usual
