"""`rummyclub members`: the club's list of members, from and to a file."""

import gc
from pathlib import Path

import click

from rummyclub.cli import column_flags
from rummyclub.cli.wording import Command, Group, option, say
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.places import default_location
from rummyclub.desk.members import roster
from rummyclub.desk.members.chosen_columns import ColumnsChosen, overruled, recall
from rummyclub.desk.members.trial import club_as_it_is
from rummyclub.desk.records.backups import back_up
from rummyclub.exchange.files import save
from rummyclub.exchange.roster import open_roster, write_roster
from rummyclub.exchange.roster_layout import Choices, NeedsChoice
from rummyclub.text.messages import Message, msg, plural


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
@option(
    "--column",
    "columns",
    multiple=True,
    metavar="HEADING=FIELD",
    help=msg("Say what a column holds. The club remembers it for files with these headings."),
)
@option("--sheet", metavar="NAME", help=msg("Read this sheet of a workbook."))
@option("--dry-run", is_flag=True, help=msg("Show what would happen, and change nothing."))
@click.pass_obj
def import_members(
    db: str | None, file: str, columns: tuple[str, ...], sheet: str | None, dry_run: bool
) -> None:
    # Looking for cycles among a large file's rows finds none, and takes a tenth of the time.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    # All is worked out first, so that a bad file does not leave an empty club behind.
    opened = open_roster(file)
    sheet = column_flags.sheet_named(opened, sheet) if sheet else ""
    with club_as_it_is(db or default_location(), COMMAND_LINE) as club:
        recalled = club.ask(recall, opened, sheet) if club else Choices(sheet)
        choices = overruled(recalled, column_flags.columns_given(opened.layout(recalled), columns))
        layout = opened.layout(choices)
        try:
            listed = opened.members(choices)
        except NeedsChoice as question:
            raise column_flags.with_flags(layout.questions or [question]) from None
        plan = club.ask(roster.plan_import, listed) if club else roster.plan_first_import(listed)
    outcome: Message
    if dry_run:
        outcome = msg("Members to import: {tally}. Nothing was changed.", tally=plan.tally)
    else:
        plan = _save(db, plan, ColumnsChosen.of(layout, choices))
        outcome = msg("Members imported: {tally}.", tally=plan.tally)
    for note in plan.notes:
        say(note, err=True)
    if recalled.columns:
        say(msg("The choices made earlier for these headings were used."), err=not dry_run)
    # Scripts may rely on a real import's printing one line on standard output.
    for line in (*column_flags.meanings(layout), plan.totals):
        say(line, err=not dry_run)
    say(outcome)


def _save(db: str | None, plan: roster.Plan, chosen: ColumnsChosen) -> roster.Plan:
    with Desk(db, COMMAND_LINE) as desk:
        if plan.alters and desk.latest():
            back_up(desk, "before import")
        while True:
            try:
                desk.do(roster.import_roster, plan.roster, plan, chosen)
            except roster.MembersChanged:  # Nobody has seen the plan, so it is simply made again.
                plan = desk.ask(roster.plan_import, plan.roster)
            else:
                return plan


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
