"""`verify`, `backup` and `restore`: looking after a club's records."""

from pathlib import Path

import click

from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.places import default_location
from rummyclub.desk.records import backups, restoring
from rummyclub.desk.records.verify import verify_at
from rummyclub.text.words import counted

_file = click.argument("file", type=click.Path(path_type=Path))


@click.command()
@click.pass_context
def verify(context: click.Context) -> None:
    """Check the records and list every problem. Exits with 1 if there is any."""
    findings = verify_at(context.obj or default_location())
    for problem in findings.problems:
        click.echo(problem)
    if findings.problems:
        click.echo(f"{counted(len(findings.problems), 'problem')} found.", err=True)
        context.exit(1)
    sealed = f" Entry {findings.entries} has the seal {findings.seal}." if findings.seal else ""
    click.echo(f"The records are in order.{sealed}")


@click.command()
@_file
@click.pass_obj
def backup(db: str | None, file: Path) -> None:
    """Write a checked copy of the club to FILE."""
    backups.back_up_to(db or default_location(), file)
    click.echo(f"Backed up to {file}, and checked.")


@click.command()
@_file
@click.pass_obj
def restore(db: str | None, file: Path) -> None:
    """Replace the club with the backup in FILE, keeping what was there."""
    click.echo(restoring.restore(db or default_location(), file, COMMAND_LINE).summary)
