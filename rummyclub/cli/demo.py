"""`rummyclub demo`: fill an empty database with invented play."""

import os
from pathlib import Path

import click

from rummyclub.cli.wording import Command, option, say
from rummyclub.club_files import companions
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.demo import check_size, fill
from rummyclub.desk.records.backups import is_server, place_name
from rummyclub.errors import BadInput, MachineFailure
from rummyclub.text.messages import msg, plural


@click.command(cls=Command, help=msg("Fill an empty database with invented play."))
@option("--days", default=3, show_default=True, help=msg("Days of play, today included."))
@option("--members", default=80, show_default=True, help=msg("Members on the roll."))
@option("--seed", default=1, show_default=True, help=msg("The same seed gives the same play."))
@click.pass_obj
def demo(db: str | None, days: int, members: int, seed: int) -> None:
    if not db:
        raise BadInput(
            msg(
                "Name a new file, so that invented play stays out of the club's own: rummyclub "
                "--db demo.sqlite demo"
            )
        )
    check_size(days, members)
    name = place_name(db)
    is_new_file = not (is_server(db) or os.path.lexists(name))
    try:
        with Desk(db, COMMAND_LINE, durable=False) as desk:
            fill(desk, days, members, seed)
        if desk.database.path:
            _sync(desk.database.path)
    except MachineFailure:
        # Half a demonstration would pass for a club, and the next try would be refused.
        if is_new_file:
            for file in (Path(name), *companions(Path(name))):
                file.unlink(missing_ok=True)
        raise
    say(
        msg(
            "{name} holds an invented club: {members} and {days} of play.",
            name=name,
            members=plural("{count} member", "{count} members", members),
            days=plural("{count} day", "{count} days", days),
        )
    )


def _sync(path: Path) -> None:
    """No single action waited for the disk, so wait once for them all."""
    try:
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    except OSError as error:
        raise MachineFailure(
            msg(
                "{path} could not be written to its disk ({cause}). Free some space or choose "
                "another disk, and try again.",
                path=path,
                cause=error.strerror,
            )
        ) from error
