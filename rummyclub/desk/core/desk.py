"""The one door to a club's records: `do` for a change, `ask` for a look."""

import platform
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Protocol, Self, TypeVar
from uuid import uuid4

import sqlalchemy as sa

from rummyclub.desk.core import clock_doubts
from rummyclub.desk.core.calendar import ONE_DAY
from rummyclub.desk.core.callers import ANY_STAFF, COMMAND_LINE, NOBODY, Caller
from rummyclub.desk.core.clock_doubts import Doubt
from rummyclub.desk.core.fingerprints import fingerprint
from rummyclub.desk.core.places import data_folder, default_location
from rummyclub.desk.core.topics import EVERYTHING, Topic, topics_of
from rummyclub.desk.core.use_cases import Query, UseCase, check_caller
from rummyclub.desk.core.view import Head, View, read_head
from rummyclub.desk.core.ways_back import is_undoable
from rummyclub.desk.core.work import Work
from rummyclub.errors import Refusal, RummyClubError, failure_of
from rummyclub.store import tables, traces
from rummyclub.store.opening import open_club
from rummyclub.store.writer import StoredRow
from rummyclub.text.messages import Message, joined, msg
from rummyclub.text.recalling import recalled

_P = ParamSpec("_P")
_Answer = TypeVar("_Answer")


_KNOWN = sa.select(*tables.action.c["summary", "result", "content"]).where(
    tables.action.c.key == sa.bindparam("key")
)


def new_key() -> str:
    return uuid4().hex


@dataclass(frozen=True)
class Done:
    """What an action did."""

    summary: Message
    # The number of whatever it made, or 0.
    id: int = 0
    changed: frozenset[Topic] = field(default=EVERYTHING, compare=False)


class KeyReused(Refusal):
    """The key has already saved something else."""


class Sender(Protocol):
    """Whatever a use case can be handed to."""

    def do(self, case: UseCase[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> Done: ...


@dataclass(frozen=True)
class Within:
    """Does a use case as part of an action in progress, which is then filed under its kind."""

    work: Work

    def do(self, case: UseCase[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> Done:
        self.work.kind = case.kind
        result = case.run(self.work, *args, **kwargs)
        return Done(joined(self.work.sentences), result or 0)


@dataclass(frozen=True)
class Request:
    """One intention. Sent twice with the same `key`, it is recorded once."""

    desk: "Desk"
    key: str = field(default_factory=new_key)
    reason: str = ""

    def do(self, case: UseCase[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> Done:
        check_caller(self.desk.caller, case, args)
        content = case.content(self.reason, *args, **kwargs)
        with self.desk.database.writing() as connection:
            done, wrote = self._record(connection, content, case, *args, **kwargs)
            if wrote:
                self.desk.database.commit(connection)
            return done

    def do_each(self, case: UseCase[[int]], numbers: Sequence[int], *, keep: bool = True) -> Done:
        """An action for each number, all saved or none. Without `keep` it is only a rehearsal."""
        steps = []
        with self.desk.database.writing() as connection:
            for place, number in enumerate(numbers):
                check_caller(self.desk.caller, case, (number,))
                step = Request(self.desk, fingerprint(self.key, place), self.reason)
                content = case.content(self.reason, number)
                steps.append(step._record(connection, content, case, number))
            if keep and any(wrote for _, wrote in steps):
                self.desk.database.commit(connection)
        return replace(steps[-1][0], changed=EVERYTHING)

    def _record(
        self,
        connection: sa.Connection,
        content: str,
        case: UseCase[_P],
        /,
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> tuple[Done, bool]:
        """What was done, and whether there is anything to commit."""
        desk, head = self.desk, read_head(connection, lock=True)
        if known := connection.execute(_KNOWN, {"key": self.key}).first():
            return _repeated(known, content), False
        work = Work(
            connection,
            desk.caller,
            desk.clock(),
            head,
            reason=self.reason,
            undoable=case.undoable,
        )
        _check_clock(work, case)
        with work.naming():
            result = case.run(work, *args, **kwargs)
        summary = joined(work.sentences)
        if work.write.tables:
            action = {
                "seq": work.seq,
                "key": self.key,
                "content": content,
                "kind": work.kind or case.kind,
                "actor": desk.caller.name,
                "desk": desk.caller.device or desk.name,
                "at": work.now,
                "club_day": work.day.isoformat(),
                "summary": summary,
                "reason": work.reason,
                "undoes": work.undoes,
                "result": result,
            }
            work.write.finish(action, head.hash, _new_head(work))
            if work.trusts_clock and work.today != work.calendar.day_of(head.at):
                # Yesterday may yet be reopened, and its actions undone.
                traces.forget_before(connection, work.today - ONE_DAY)
            if is_undoable(work.kind or case.kind):
                work.write.keep_for_undo(case.roles)
        changed = topics_of(work.write.tables) if _same_day(work, head) else EVERYTHING
        return Done(summary, result or 0, changed), bool(work.write.tables)


def _repeated(known: sa.Row[Any], content: str) -> Done:
    """Release 1.0.0 kept no `content`, so a key from then is taken at its word."""
    if known.content not in (None, content):
        raise KeyReused(
            msg(
                "This was already saved, with other entries: {summary} Nothing more was saved. "
                "Close this, and correct that if it is wrong.",
                summary=recalled(known.summary),
            )
        )
    return Done(recalled(known.summary), known.result or 0)


def _same_day(work: Work, head: Head) -> bool:
    settled = (work.day.isoformat(), work.zone.key) == (head.club_day, head.zone)
    return settled and work.now >= head.at


def _check_clock(work: Work, case: UseCase[Any]) -> None:
    """Nothing is dated by a clock that is in doubt, but for the few actions that must go on."""
    doubt = clock_doubts.doubt_of(work)
    # Nobody can be asked on the command line, where a script may run once a month.
    if doubt is None or (doubt is Doubt.JUMPED and work.caller == COMMAND_LINE):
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
    """One caller's way in to a club. The caller never changes: another gets a desk of its own."""

    def __init__(
        self,
        location: str | Path | None = None,
        caller: Caller = NOBODY,
        clock: Callable[[], int] = lambda: int(time.time()),
        *,
        create: bool = True,
        durable: bool = True,
    ) -> None:
        self.location = location or default_location()
        self.database = open_club(
            self.location, data_folder(), clock(), create=create, durable=durable
        )
        self._caller = caller
        self.clock = clock
        self.name = platform.node()

    @property
    def caller(self) -> Caller:
        return self._caller

    def for_caller(self, caller: Caller) -> Self:
        """The same open club, for someone else. It costs nothing, so each request may have one."""
        other = copy(self)
        other._caller = caller
        return other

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
        return failure_of(lambda: self.foresee(case, *args, **kwargs))

    def foresee(self, case: UseCase[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> Message:
        """What `do` would say, or its refusal. Nothing is saved."""
        check_caller(self.caller, case, args)
        with self._rehearsal() as work:
            _check_clock(work, case)
            case.run(work, *args, **kwargs)
            return joined(work.sentences)

    def ask(self, query: Query[_P, _Answer], /, *args: _P.args, **kwargs: _P.kwargs) -> _Answer:
        check_caller(self.caller, query, args)
        return self.read(query.run, *args, **kwargs)

    def read(
        self, look: Callable[Concatenate[View, _P], _Answer], /, *args: _P.args, **kwargs: _P.kwargs
    ) -> _Answer:
        """For the desk's own modules. It checks no role, so a test keeps the faces from it."""
        with self.database.reading() as connection:
            view = View(connection, self.caller, self.clock())
            with view.naming():
                return look(view, *args, **kwargs)

    def rehearse(
        self, step: Callable[Concatenate[Work, _P], _Answer], /, *args: _P.args, **kwargs: _P.kwargs
    ) -> _Answer:
        """Learn what something would come to by doing it and rolling back."""
        self.caller.require(*ANY_STAFF)
        with self._rehearsal() as work:
            return step(work, *args, **kwargs)

    @contextmanager
    def _rehearsal(self) -> Iterator[Work]:
        with self.database.writing() as connection:
            head = read_head(connection, lock=True)
            work = Work(connection, self.caller, self.clock(), head)
            with work.naming():
                yield work

    def latest(self) -> int:
        """The number of the last action; 0 for an empty club."""
        return self.read(lambda view: view.head.seq)
