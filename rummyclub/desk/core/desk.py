"""The one door to a club's records: `do` for a change, `ask` for a look."""

import platform
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar
from uuid import uuid4

import sqlalchemy as sa

from rummyclub.desk.core import clock_doubts
from rummyclub.desk.core.callers import COMMAND_LINE, NOBODY, Caller, Role
from rummyclub.desk.core.clock_doubts import Doubt
from rummyclub.desk.core.places import data_folder, default_location
from rummyclub.desk.core.view import View, read_head
from rummyclub.desk.core.work import Work
from rummyclub.errors import RummyClubError
from rummyclub.store import tables
from rummyclub.store.opening import open_club
from rummyclub.store.writer import StoredRow

_P = ParamSpec("_P")
_Answer = TypeVar("_Answer")


_KNOWN = sa.select(*tables.action.c["summary", "result"]).where(
    tables.action.c.key == sa.bindparam("key")
)


def new_key() -> str:
    return uuid4().hex


@dataclass(frozen=True)
class UseCase(Generic[_P]):
    """`kind` is its name in the audit trail. Any one of `roles` may do it; with none, anyone.

    With `any_clock` it goes ahead while the clock is in doubt, and leaves the doubt standing.
    """

    kind: str
    roles: tuple[Role, ...]
    undoable: bool
    any_clock: bool
    run: Callable[Concatenate[Work, _P], int | None]


def use_case(
    kind: str, *roles: Role, undoable: bool = False, any_clock: bool = False
) -> Callable[[Callable[Concatenate[Work, _P], int | None]], UseCase[_P]]:
    return lambda run: UseCase(kind, roles, undoable, any_clock, run)


@dataclass(frozen=True)
class Done:
    """What was done, in words, and the number of whatever it made (else 0)."""

    summary: str
    id: int = 0


@dataclass(frozen=True)
class Request:
    """One intention. Sent twice with the same `key`, it is recorded once."""

    desk: "Desk"
    key: str = field(default_factory=new_key)
    reason: str = ""

    def do(self, case: UseCase[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> Done:
        actor = self.desk.actor
        actor.require(*case.roles)
        with self.desk.database.writing() as connection:
            head = read_head(connection, lock=True)
            if known := connection.execute(_KNOWN, {"key": self.key}).first():
                return Done(known.summary, known.result or 0)
            now = self.desk.clock()
            work = Work(connection, actor, now, head, self.reason, undoable=case.undoable)
            _check_clock(work, case)
            result = case.run(work, *args, **kwargs)
            done = Done(" ".join(work.sentences), result or 0)
            if work.write.wrote:
                action = {
                    "seq": work.seq,
                    "key": self.key,
                    "kind": case.kind,
                    "actor": actor.name,
                    "desk": self.desk.name,
                    "at": work.now,
                    "club_day": work.day.isoformat(),
                    "summary": done.summary,
                    "reason": work.reason,
                    "undoes": work.undoes,
                    "result": result,
                }
                work.write.finish(action, head.hash, _new_head(work))
                self.desk.database.commit(connection)
            return done


def _check_clock(work: Work, case: UseCase[Any]) -> None:
    """Nothing is dated by a clock that is in doubt, but for the few actions that must go on."""
    doubt = clock_doubts.doubt_of(work)
    # Nobody can be asked on the command line, where a script may run once a month.
    if doubt is None or (doubt is Doubt.JUMPED and work.actor == COMMAND_LINE):
        work.now = max(work.now, work.head.at)
    elif case.any_clock:
        work.trusts_clock = False
    else:
        raise clock_doubts.refusal(work, doubt)


def _new_head(work: Work) -> StoredRow:
    if not work.trusts_clock:
        return {}
    open_day = work.next_day or work.day
    return {"at": work.now, "club_day": open_day.isoformat(), "zone": work.zone.key}


class Desk:
    """A connection to one club, on behalf of whoever is signed in."""

    def __init__(
        self,
        location: str | Path | None = None,
        actor: Caller = NOBODY,
        clock: Callable[[], int] = lambda: int(time.time()),
        *,
        create: bool = True,
        durable: bool = True,
    ) -> None:
        self.location = location or default_location()
        self.database = open_club(
            self.location, data_folder(), clock(), create=create, durable=durable
        )
        self.actor = actor
        self.clock = clock
        self.name = platform.node()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def do(self, case: UseCase[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> Done:
        return Request(self).do(case, *args, **kwargs)

    def because(self, reason: str) -> Request:
        return Request(self, reason=reason)

    def objection(
        self, case: UseCase[_P], /, *args: _P.args, **kwargs: _P.kwargs
    ) -> RummyClubError | None:
        """Why `do` would refuse. It rehearses the use case itself, so the two cannot differ."""
        try:
            self.foresee(case, *args, **kwargs)
        except RummyClubError as error:
            return error
        return None

    def foresee(self, case: UseCase[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> str:
        """What `do` would say, or its refusal. Nothing is saved."""
        self.actor.require(*case.roles)
        with self._rehearsal() as work:
            _check_clock(work, case)
            case.run(work, *args, **kwargs)
            return " ".join(work.sentences)

    def ask(
        self,
        query: Callable[Concatenate[View, _P], _Answer],
        /,
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _Answer:
        with self.database.reading() as connection:
            return query(View(connection, self.actor, self.clock()), *args, **kwargs)

    def rehearse(
        self, step: Callable[Concatenate[Work, _P], _Answer], /, *args: _P.args, **kwargs: _P.kwargs
    ) -> _Answer:
        """Learn what something would come to by doing it and rolling back."""
        with self._rehearsal() as work:
            return step(work, *args, **kwargs)

    @contextmanager
    def _rehearsal(self) -> Iterator[Work]:
        with self.database.writing() as connection:
            head = read_head(connection, lock=True)
            yield Work(connection, self.actor, self.clock(), head, "", undoable=False)

    def latest(self) -> int:
        """The number of the last action; 0 for an empty club."""
        return self.ask(lambda view: view.head.seq)
