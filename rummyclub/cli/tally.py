"""`rummyclub tally`: write the club's books for TallyPrime to import."""

import click

from rummyclub.cli.wording import Command, option, say
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.reports.books_export import export_to_tally
from rummyclub.exchange.fields import parse_date
from rummyclub.text.messages import msg


@click.command(
    cls=Command,
    help=msg("Write masters.xml and vouchers.xml for Tally. With no dates it exports everything."),
)
@option("--from", "first", metavar="DATE", help=msg("The first day: 2026-03-01 or 01/03/2026."))
@option("--to", "last", metavar="DATE", help=msg("The last day."))
@option("--out", metavar="FOLDER", required=True, help=msg("The folder for the two files."))
@click.pass_obj
def tally(db: str | None, first: str | None, last: str | None, out: str) -> None:
    days = [None if day is None else parse_date(day) for day in (first, last)]
    with Desk(db, COMMAND_LINE, create=False) as desk:
        say(export_to_tally(desk, days[0], days[1], out))
