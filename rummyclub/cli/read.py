"""`rummyclub read`: the cards in photographs."""

import json
from pathlib import Path
from typing import Any

import click

from rummyclub.cli.batch import json_option
from rummyclub.cli.wording import Command, UsageFault, option
from rummyclub.desk.deal_entry.photographs import picture_file, read_photograph
from rummyclub.errors import BadInput
from rummyclub.text.messages import msg, words
from rummyclub.vision.reading import Found, Reading


@click.command(
    cls=Command,
    help=msg(
        "Read the cards in photographs, and print a line for each photograph.\n\nThe groups are "
        "divided by |, and ? is a card that could not be read. --json also names the doubtful ones."
    ),
)
@option(
    "--indices",
    type=click.Choice(["2", "4"]),
    default="2",
    help=msg("How many corners of a card show its rank and suit. The default is 2."),
)
@json_option
@click.argument("photos", nargs=-1, metavar="PHOTO...")
def read(indices: str, as_json: bool, photos: tuple[str, ...]) -> int:
    if not photos:
        raise UsageFault(msg("Give at least one photograph."))
    status = 0
    for name in photos:
        try:
            reading = read_photograph(picture_file(Path(name)), int(indices)).reading
        except BadInput as error:
            # Each photograph keeps its line, so that the answers can be matched to the names.
            click.echo(json.dumps({"error": str(error.message)}) if as_json else "")
            click.echo(words(msg("{name}: {fault}", name=name, fault=error.message)), err=True)
            status = 2
        else:
            click.echo(json.dumps(_as_json(reading)) if as_json else _as_text(reading))
    return status


def _as_json(reading: Reading) -> dict[str, Any]:
    groups = [[str(one.card) for one in group if one.card] for group in reading.groups]
    return {
        "cards": [card for group in groups for card in group],
        "groups": [group for group in groups if group],
        "doubtful": [str(one.card) for one in reading.found if one.card and one.doubtful],
        "unread": sum(one.card is None for one in reading.found),
    }


def _as_text(reading: Reading) -> str:
    return " | ".join(" ".join(map(_written, group)) for group in reading.groups)


def _written(one: Found) -> str:
    return str(one.card) if one.card else "?"
