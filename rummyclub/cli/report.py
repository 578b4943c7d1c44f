"""`rummyclub report`: save any report as a PDF, a CSV file or a workbook."""

import click

from rummyclub.cli.wording import Command, UsageFault, option, say
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.reports.catalogue import build_report
from rummyclub.desk.reports.output import rendered, suffix_of
from rummyclub.desk.reports.scope import Order
from rummyclub.document import layout_names, load_layout
from rummyclub.errors import BadInput
from rummyclub.exchange.fields import parse_date
from rummyclub.exchange.files import save
from rummyclub.text.messages import msg


@click.command(
    cls=Command, help=msg("Save the report NAME. With no dates it covers the latest club day.")
)
@click.argument("name", required=False)
@option("--list", "listing", is_flag=True, help=msg("Name every report, one to a line."))
@option("--from", "first", metavar="DATE", help=msg("The first day: 2026-03-01 or 01/03/2026."))
@option("--to", "last", metavar="DATE", help=msg("The last day."))
@option("--member", metavar="NUMBER", help=msg("Only this member's own pages, card or receipts."))
@option("--roll", is_flag=True, help=msg("Set a slip or receipt for 80 mm paper."))
@option("--out", metavar="FILE", help=msg("Where to save it: a .pdf, .csv or .xlsx file."))
@click.pass_obj
def report(
    db: str | None,
    name: str | None,
    listing: bool,
    first: str | None,
    last: str | None,
    member: str | None,
    roll: bool,
    out: str | None,
) -> None:
    if listing:
        click.echo("\n".join(layout_names()))
        return
    if not (name and out):
        raise UsageFault(msg("Give the report's name and --out, or --list."))
    title, suffix = load_layout(name).title, suffix_of(out)
    days = [None if day is None else parse_date(day) for day in (first, last)]
    with Desk(db, COMMAND_LINE, create=False) as desk:
        person = 0 if member is None else _numbered(desk, member)
        order = Order(name, days[0], days[1], person=person, roll=roll)
        document = desk.ask(build_report, order)
    save(out, rendered(document, suffix))
    say(msg("{title} saved as {file}.", title=title, file=out))


def _numbered(desk: Desk, number: str) -> int:
    for found in desk.ask(people.search, number, inactive=True):
        if found.member_no and people.number_key(found.member_no) == people.number_key(number):
            return found.id
    raise BadInput(msg("There is no member numbered {number}.", number=repr(number)))
