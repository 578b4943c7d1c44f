"""Putting a backup in a club's place, and moving a club to another database."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from rummyclub.club_files import companions, is_zipped
from rummyclub.desk.core.callers import COMMITTEE, NOBODY, Caller
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.floor_log import ClubRestored
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.view import Head, read_head
from rummyclub.desk.core.work import Work
from rummyclub.desk.phones import links
from rummyclub.desk.records.backups import backup_folder_of, is_server, place_name
from rummyclub.errors import BadInput, Refusal
from rummyclub.store import checks, copier, engines, opening, tables, zipped
from rummyclub.store.backup_folder import BEFORE_RESTORE, zipped_name
from rummyclub.store.chain import seal
from rummyclub.store.database import Database
from rummyclub.store.failures import UNCHANGED, explained, outcome
from rummyclub.store.failures import Damaged as Damaged
from rummyclub.text.dates import when
from rummyclub.text.messages import Message, joined, msg

Clock = Callable[[], int]


@dataclass(frozen=True)
class Restored:
    """`kept` is where the club that was replaced now lies, if there was one."""

    summary: Message
    kept: Path | None


@dataclass(frozen=True)
class _Present:
    """What is in the club's place. With no `head`, it is empty or will not open."""

    head: Head | None = None
    staffed: bool = False
    damaged: bool = False


@dataclass(frozen=True)
class _Origin:
    """The name of the backup; or of the club that is moved, and of where it is `moved_to`."""

    name: str
    moved_to: str = ""


def restore(
    location: str | Path,
    backup: Path,
    caller: Caller,
    clock: Clock = lambda: int(time.time()),
    let_go: Callable[[], None] = lambda: None,
) -> Restored:
    """Replace the club at `location`, which may be damaged or missing, and keep what was there.

    It is for the committee, unless there is nobody who could sign in. `let_go` closes the
    caller's own connections, which must not stay on a file that is moved aside.
    """
    with ExitStack() as stack:
        with outcome(UNCHANGED):
            present = _look_at(location)
            if present.staffed or caller != NOBODY:
                caller.require(COMMITTEE)
            backup = _as_named_now(engines.full_path(backup))
            _check_is_other_file(engines.address(location), backup)
            ready = stack.enter_context(_checked_copy(backup, caller, clock))
        let_go()
        try:
            return _replace(location, present, ready, _Origin(backup.name))
        finally:
            let_go()


def _as_named_now(backup: Path) -> Path:
    """It may have been zipped since it was chosen."""
    later = zipped_name(backup)
    return later if is_zipped(later) and not backup.exists() else backup


def _check_is_other_file(place: Path | sa.URL, backup: Path) -> None:
    with explained(str(backup)):
        if not backup.exists():
            raise BadInput(msg("There is no backup at {backup}.", backup=backup))
        if isinstance(place, Path) and place.exists() and place.samefile(backup):
            raise BadInput(msg("{backup} is the club's own file. Choose a backup.", backup=backup))


def connect(desk: Desk, location: str | Path, *, move: bool) -> Desk:
    """A desk on the club at `location`. With `move`, this desk's club is first copied there.

    It is for the committee, once there is one. Joining another club signs nobody in to it.
    """
    if desk.caller != NOBODY or desk.read(lambda view: _staffed(view.connection)):
        desk.caller.require(COMMITTEE)
    if move:
        _move(desk, location)
        with outcome(msg("The club was copied there. Connect to it, without moving it again.")):
            return Desk(location, desk.caller, desk.clock)
    if opening.examine(location) is None and desk.latest():
        raise Refusal(
            msg("{place} holds no club yet. Move this one there.", place=place_name(location))
        )
    return Desk(location, NOBODY, desk.clock)


def _move(desk: Desk, location: str | Path) -> None:
    with ExitStack() as stack:
        with outcome(UNCHANGED):
            name, present = place_name(location), _look_at(location)
            if name == desk.database.name:
                raise BadInput(msg("The club is there already."))
            if is_server(location) and (present.damaged or (present.head and present.head.seq)):
                raise Refusal(
                    msg(
                        "{name} holds a club already. Connect to it, or use an empty database.",
                        name=name,
                    )
                )
            ready = stack.enter_context(_checked_copy(desk.location, desk.caller, desk.clock))
        _replace(location, present, ready, _Origin(desk.database.name, moved_to=name))


def _staffed(connection: sa.Connection) -> bool:
    return connection.execute(sa.select(tables.staff.c.id).limit(1)).first() is not None


def _look_at(location: str | Path) -> _Present:
    """Another program's database, or a newer release's, is refused."""
    try:
        if opening.examine(location) is None:
            return _Present()
        with Database(location, read_only=True) as database, database.reading() as connection:
            return _Present(read_head(connection), _staffed(connection))
    except Damaged:
        return _Present(damaged=True)


@contextmanager
def _checked_copy(origin: str | Path, caller: Caller, clock: Clock) -> Iterator[Desk]:
    name = place_name(origin)
    with ExitStack() as stack:
        try:
            plain = stack.enter_context(zipped.unzipped(origin))
            opening.existing(plain)
        except Damaged:
            raise _unusable(name, msg("It is damaged, or is not a Rummy Club file.")) from None
        source = stack.enter_context(Database(plain, read_only=True))
        scratch = stack.enter_context(opening.scratch_copy(source))
        with Database(scratch, name=name) as copied:
            if found := checks.problems(copied):
                raise _unusable(name, found[0])
        with Desk(scratch, caller, clock, durable=False) as ready:
            yield ready


def _unusable(name: str, problem: Message) -> Damaged:
    return Damaged(
        joined([(msg("{name} failed its check, so it was not used.", name=name)), problem])
    )


def _replace(location: str | Path, present: _Present, ready: Desk, origin: _Origin) -> Restored:
    """The entry in the audit trail is made in the copy, so that both arrive or neither."""
    moved = _set_aside(location, present, ready.clock())
    failed = (
        (msg("The club was not replaced. Its former files are in {folder}.", folder=moved))
        if moved
        else UNCHANGED
    )
    with outcome(failed):
        kept = moved or _keep_a_copy(location, present, ready.clock())
        done = ready.do(_note, origin, present.head, kept)
    in_doubt: Message = msg("The club may or may not have been replaced. Doing this again is safe.")
    if kept:
        in_doubt = joined([in_doubt, _kept_in(kept)])
    with outcome(failed, in_doubt=in_doubt), Database(location) as target:
        opening.make_folder(target)
        copier.replace(ready.database, target, lambda: _check_unmoved(target, present.head))
    return Restored(done.summary, kept)


def _set_aside(location: str | Path, present: _Present, now: int) -> Path | None:
    path = engines.address(location)
    if not isinstance(path, Path):
        return None
    if present.damaged:
        return backup_folder_of(path).set_aside(path, now)
    # The log of a file that has gone would be read as part of the restored one.
    if not present.head and companions(path)[0].exists():
        return backup_folder_of(path).set_aside(path, now).parent
    return None


def _keep_a_copy(location: str | Path, present: _Present, now: int) -> Path | None:
    if not (present.damaged or (present.head and present.head.seq)):
        return None
    folder = backup_folder_of(location)
    with Database(location, read_only=True) as database:
        try:
            return folder.take(database, BEFORE_RESTORE, now)
        except Damaged:
            return folder.keep_damaged(database, now)


def _check_unmoved(target: Database, head: Head | None) -> None:
    if head is None:
        return
    with target.reading() as connection:
        if read_head(connection) != head:
            raise Refusal(
                msg(
                    "Something was saved at another desk just now, and would have been lost. "
                    "Stop work at every desk and try again. Nothing was changed."
                )
            )


@use_case(ActionKind.RESTORE, any_clock=True)
def _note(work: Work, origin: _Origin, replaced: Head | None, kept: Path | None) -> None:
    work.say(_arrival(work, origin))
    if replaced and replaced.seq:
        work.say(
            msg(
                "What it replaced had reached entry {number}, seal {seal}.",
                number=replaced.seq,
                seal=seal(replaced.hash),
            )
        )
    if kept:
        work.say(_kept_in(kept))
    work.note(ClubRestored())
    links.revoke_all(work)


def _arrival(work: Work, origin: _Origin) -> Message:
    entry = msg("entry {number}", number=work.head.seq)
    if work.head.seq:
        entry = msg(
            "entry {number} of {time}", number=work.head.seq, time=when(work.head.at, work.zone)
        )
    if origin.moved_to:
        return msg(
            "Moved to {place} from {name}, as it stood at {entry}.",
            place=origin.moved_to,
            name=origin.name,
            entry=entry,
        )
    return msg("Restored from {name}, as it stood at {entry}.", name=origin.name, entry=entry)


def _kept_in(place: Path) -> Message:
    return msg("The former records are kept in {place}.", place=place)
