"""The two things that a face may send to the desk. Each says which roles may send it."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from rummyclub.desk.core.callers import Caller, Role
from rummyclub.desk.core.fingerprints import fingerprint
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.view import View
from rummyclub.desk.core.ways_back import WAYS_BACK, is_undoable
from rummyclub.desk.core.work import Work
from rummyclub.errors import NotAllowed
from rummyclub.text.messages import msg

_P = ParamSpec("_P")
_Answer = TypeVar("_Answer", covariant=True)


@dataclass(frozen=True)
class UseCase(Generic[_P]):
    """A change to the club, made in one transaction."""

    # Its name in the audit trail.
    kind: ActionKind
    # Any one of these may do it; with none, anyone.
    roles: tuple[Role, ...]
    run: Callable[Concatenate[Work, _P], int | None]
    # It goes ahead while the clock is in doubt, and leaves the doubt standing.
    any_clock: bool = False
    # The parameters that hold a PIN or the recovery code.
    secrets: tuple[str, ...] = ()
    # A table's phone may send it too. Its first parameter is then the sitting.
    for_table: bool = False

    def __post_init__(self) -> None:
        if self.kind not in WAYS_BACK:
            raise TypeError(f"Say in ways_back.py how a slip in {self.kind!r} is put right")

    @property
    def undoable(self) -> bool:
        return is_undoable(self.kind)

    def content(self, reason: str, /, *args: _P.args, **kwargs: _P.kwargs) -> str:
        """Tells one request from another that was sent with the same key."""
        given = inspect.signature(self.run).bind_partial(None, *args, **kwargs).arguments
        told = {name: value for name, value in given.items() if name not in self.secrets}
        return fingerprint(self.kind, self.run.__name__, reason.strip(), told)


def use_case(
    kind: ActionKind,
    *roles: Role,
    any_clock: bool = False,
    secrets: tuple[str, ...] = (),
    for_table: bool = False,
) -> Callable[[Callable[Concatenate[Work, _P], int | None]], UseCase[_P]]:
    return lambda run: UseCase(
        kind, roles, run, any_clock=any_clock, secrets=secrets, for_table=for_table
    )


@dataclass(frozen=True)
class Query(Generic[_P, _Answer]):
    """A look at the club. `Desk.ask` checks the roles; within the desk it is a plain function."""

    roles: tuple[Role, ...]
    run: Callable[Concatenate[View, _P], _Answer]
    for_table: bool = False

    def __call__(self, view: View, /, *args: _P.args, **kwargs: _P.kwargs) -> _Answer:
        return self.run(view, *args, **kwargs)


def query(
    *roles: Role, for_table: bool = False
) -> Callable[[Callable[Concatenate[View, _P], _Answer]], Query[_P, _Answer]]:
    """With no `roles`, it is answered even when nobody is signed in."""
    return lambda run: Query(roles, run, for_table)


def check_caller(caller: Caller, sent: UseCase[Any] | Query[Any, Any], args: Sequence[Any]) -> None:
    """Staff need one of the roles. A table's phone reaches only what is for its own table."""
    if not caller.sitting:
        caller.require(*sent.roles)
    elif not (sent.for_table and args and args[0] == caller.sitting):
        raise NotAllowed(msg("This table's link cannot do that. Call the staff."))
