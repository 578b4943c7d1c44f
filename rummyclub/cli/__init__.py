"""The command line. Each command is a module that is imported only when it is used."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from contextvars import copy_context
from importlib import import_module

import click

from rummyclub import progress
from rummyclub.cli.surroundings import check_utf8, explained, watched_output
from rummyclub.cli.wording import Group, UsageFault, choose_language, option, show_fault
from rummyclub.errors import RummyClubError
from rummyclub.text.messages import Message, msg, words
from rummyclub.ui.loading import loading

_COMMANDS = {
    "backup": "upkeep",
    "check": "check",
    "demo": "demo",
    "members": "members",
    "read": "read",
    "report": "report",
    "restore": "upkeep",
    "serve": "serve",
    "settle": "settle",
    "tally": "tally",
    "tiles": "tiles",
    "verify": "upkeep",
}


class _LazyGroup(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"rummyclub.cli.{_COMMANDS[cmd_name]}")  # not shown
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    help=msg("Run a club's card room. With no command, open the desktop app."),
)
@option("--db", metavar="DB", help=msg("The club's file, or a SQLAlchemy URL."))
@option("--demo", is_flag=True, help=msg("Open the app on a throwaway club in mid-evening."))
@option(
    "--lang",
    metavar="en|hi|mr|gu",
    is_eager=True,
    expose_value=False,
    callback=choose_language,
    help=msg("The language of the answers. JSON never changes."),
)
@click.version_option(package_name="rummyclub")
@click.pass_context
def _rummyclub(context: click.Context, db: str | None, demo: bool) -> None:
    context.obj = db
    if demo and (db or context.invoked_subcommand not in (None, "serve")):
        raise UsageFault(
            msg("--demo opens a throwaway club, so it takes no --db, and no command but serve.")
        )
    if context.invoked_subcommand is None:
        with loading():
            from rummyclub.cli.phone_host import WebHost
            from rummyclub.ui.start import start

        context.exit(start(db, demo=demo, host=WebHost()))


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command. Returns 0 when it did its job, 1 for damage found, 2 for a refusal."""
    # The language outlasts the command, to word its refusal, but not this call.
    return copy_context().run(_main, arguments)


def _tell_of_step(step: Message) -> None:
    with suppress(OSError):  # The work matters more than the news of it.
        click.echo(words(step), err=True)


def _main(arguments: Sequence[str] | None) -> int:
    # With standard error lost too, the status is all that can be given.
    with watched_output(), suppress(OSError):
        try:
            with explained(), progress.heard_by(_tell_of_step):
                check_utf8(sys.argv[1:] if arguments is None else arguments)
                return _rummyclub.main(arguments, "rummyclub", standalone_mode=False) or 0
        except click.ClickException as error:
            show_fault(error)
        except RummyClubError as error:
            click.echo(str(error), err=True)
        except click.Abort:
            return 130
    return 2
