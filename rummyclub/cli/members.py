"""`rummyclub members`: the club's list of members, from and to a file."""

from pathlib import Path

import click

from rummyclub.cli.wording import Command, Group, say
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.places import default_location
from rummyclub.desk.members import roster
from rummyclub.desk.records.backups import back_up, is_server, place_name
from rummyclub.exchange import read_roster, save, write_roster
from rummyclub.text.messages import msg, plural


@click.group(cls=Group, help=msg("Import or export the club's members."))
def members() -> None:
    pass


@members.command(
    "import",
    cls=Command,
    help=msg(
        "Add and update members from a CSV or Excel FILE, all or nothing.\n\nRows are "
        "matched on member number, and a blank cell wipes nothing."
    ),
)
@click.argument("file")
@click.pass_obj
def import_members(db: str | None, file: str) -> None:
    # Read first, so that a bad file does not leave an empty club behind.
    listed = read_roster(file)
    location = db or default_location()
    if not (is_server(location) or Path(place_name(location)).exists()):
        for row in listed.members:
            roster.check_limits(row)
    with Desk(db, COMMAND_LINE) as desk:
        plan = desk.ask(roster.plan_import, listed)
        if plan.alters and desk.latest():
            back_up(desk, "before import")
        done = desk.do(roster.import_roster, listed)
    for note in plan.notes:
        say(note, err=True)
    say(done.summary)


@members.command(
    "export",
    cls=Command,
    help=msg("Write the members to FILE (.csv or .xlsx), or with - as CSV to standard output."),
)
@click.argument("file")
@click.pass_obj
def export_members(db: str | None, file: str) -> None:
    with Desk(db, COMMAND_LINE, create=False) as desk:
        rows = desk.ask(roster.roster_rows)
    if file == "-":
        click.echo(write_roster(rows, ".csv"), nl=False)
    else:
        save(file, write_roster(rows, Path(file).suffix))
        say(
            plural(
                "{count} member written to {file}.",
                "{count} members written to {file}.",
                len(rows),
                file=file,
            )
        )
