"""`rummyclub demo`: fill an empty database with invented play."""

import os

import click

from rummyclub.desk.demo import check_size, fill
from rummyclub.desk.desk import Desk
from rummyclub.desk.roles import COMMAND_LINE
from rummyclub.errors import BadInput
from rummyclub.rules.words import counted


@click.command()
@click.option("--days", default=3, show_default=True, help="Days of play, today included.")
@click.option("--members", default=80, show_default=True, help="Members on the roll.")
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same play.")
@click.pass_obj
def demo(db: str | None, days: int, members: int, seed: int) -> None:
    """Fill an empty database with invented play."""
    if not db:
        raise BadInput(
            "Name a new file, so that invented play stays out of the club's own: "
            "rummyclub --db demo.sqlite demo"
        )
    check_size(days, members)
    with Desk(db, COMMAND_LINE, durable=False) as desk:
        fill(desk, days, members, seed)
    if desk.database.path:
        # No single action waited for the disk, so wait once for them all.
        with desk.database.path.open("r+b") as file:
            os.fsync(file.fileno())
    click.echo(
        f"{desk.database.name} holds an invented club: "
        f"{counted(members, 'member')} and {counted(days, 'day')} of play."
    )
