"""Looking at a club before an import, without creating, upgrading or backing it up."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rummyclub.desk.core.callers import Caller
from rummyclub.desk.core.desk import Desk
from rummyclub.store import migrations, opening
from rummyclub.store.database import Database


@contextmanager
def club_as_it_is(location: str | Path, caller: Caller) -> Iterator[Desk | None]:
    """For queries only. It gives None where there is no club yet."""
    version = opening.examine(location)
    if version is None:
        opening.check_not_lost(location)
        yield None
    elif version == migrations.latest():
        with Desk(location, caller, create=False) as desk:
            yield desk
    else:
        with (
            Database(location, read_only=True) as older,
            opening.scratch_copy(older) as copy,
            Desk(copy, caller, create=False) as desk,
        ):
            yield desk
