"""`serve`: the pages for phones, with no window."""

import signal
import sys
from contextlib import ExitStack

import click

from rummyclub.cli.wording import Command, option, say
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.demo import throwaway_club
from rummyclub.desk.phones.links import open_links
from rummyclub.text.messages import joined, msg
from rummyclub.web import addresses
from rummyclub.web.server import Server


@click.command(
    cls=Command, help=msg("Serve the pages for phones with no window, and print their links.")
)
@option(
    "--host",
    default=addresses.LOOPBACK,
    help=msg("The address to listen on. Unless it is given, only this computer can connect."),
)
@option(
    "--port",
    type=click.IntRange(0, 65535),
    default=addresses.PORT,
    help=msg("The port to listen on; 0 takes any that is free."),
)
@click.pass_context
def serve(context: click.Context, host: str, port: int) -> None:
    # Being stopped is its usual end: the club is closed, and a demo's file is removed.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    with ExitStack() as stack:
        demo = context.find_root().params["demo"]
        opening = throwaway_club() if demo else Desk(context.obj, COMMAND_LINE, create=False)
        desk = stack.enter_context(opening)
        server = stack.enter_context(Server(desk, host, port))
        for link in desk.ask(open_links):
            say(joined([link.name, server.link(link.token)], ": "))
        server.wait()
