"""The command line. Each command is a module that is imported only when it is used."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from rummyclub.errors import RummyClubError

_COMMANDS = {
    "backup": "upkeep",
    "check": "check",
    "demo": "demo",
    "members": "members",
    "report": "report",
    "restore": "upkeep",
    "settle": "settle",
    "tiles": "tiles",
    "verify": "upkeep",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"rummyclub.cli.{_COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(cls=_LazyGroup, invoke_without_command=True)
@click.option("--db", metavar="DB", help="The club's file, or a SQLAlchemy URL.")
@click.option("--demo", is_flag=True, help="Open the app on a throwaway club in mid-evening.")
@click.version_option(package_name="rummyclub")
@click.pass_context
def _rummyclub(context: click.Context, db: str | None, demo: bool) -> None:
    """Run a club's card room. With no command, open the desktop app."""
    context.obj = db
    if demo and (db or context.invoked_subcommand):
        raise click.UsageError("--demo opens a throwaway club, so it takes no --db or command.")
    if context.invoked_subcommand is None:
        from rummyclub.ui.display import check_display

        check_display()
        from rummyclub.ui.launch import launch

        context.exit(launch(db, demo=demo))


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command. Returns 0 when it did its job, 1 for damage found, 2 for a refusal."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows pipe would otherwise choke on ₹ and on Indian scripts.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _rummyclub.main(arguments, "rummyclub", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
    except RummyClubError as error:
        click.echo(str(error), err=True)
    except click.Abort:
        return 130
    return 2
