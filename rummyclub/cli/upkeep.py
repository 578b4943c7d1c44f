"""`verify`, `backup` and `restore`: looking after a club's records."""

from pathlib import Path

import click

from rummyclub.cli.wording import Command, say
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.places import default_location
from rummyclub.desk.records import backups, restoring
from rummyclub.desk.records.verify import verify_at
from rummyclub.text.messages import joined, msg, plural

_file = click.argument("file", type=click.Path(path_type=Path))


@click.command(
    cls=Command, help=msg("Check the records and list every problem. Exits with 1 if there is any.")
)
@click.pass_context
def verify(context: click.Context) -> None:
    findings = verify_at(context.obj or default_location())
    for problem in findings.problems:
        say(problem)
    if findings.problems:
        count = len(findings.problems)
        say(plural("{count} problem found.", "{count} problems found.", count), err=True)
        context.exit(1)
    sentences = [msg("The records are in order.")]
    if findings.seal:
        sentences.append(
            msg("Entry {entry} has the seal {seal}.", entry=findings.entries, seal=findings.seal)
        )
    say(joined(sentences))


@click.command(cls=Command, help=msg("Write a checked copy of the club to FILE."))
@_file
@click.pass_obj
def backup(db: str | None, file: Path) -> None:
    backups.back_up_to(db or default_location(), file)
    say(msg("Backed up to {file}, and checked.", file=file))


@click.command(
    cls=Command, help=msg("Replace the club with the backup in FILE, keeping what was there.")
)
@_file
@click.pass_obj
def restore(db: str | None, file: Path) -> None:
    say(restoring.restore(db or default_location(), file, COMMAND_LINE).summary)
