"""`rummyclub tiles`: arrange loose Rummikub tiles."""

import json
from typing import Any, BinaryIO

import click

from rummyclub.cli.batch import answer_each, batch_option, given, json_option
from rummyclub.cli.wording import Command, UsageFault, say
from rummyclub.rules.catalogue import changed, load_rules
from rummyclub.rules.tile_search import arrange_tiles
from rummyclub.text.messages import msg


@click.command(
    cls=Command,
    help=msg(
        "Say whether Rummikub tiles can all be arranged in runs and groups, and how.\n\n"
        "Write TILES like R7 B7 K7 (black) O7, and J for a joker."
    ),
)
@json_option
@batch_option
@click.argument("loose", metavar="TILES...", nargs=-1)
def tiles(as_json: bool, batch: BinaryIO | None, loose: tuple[str, ...]) -> None:
    if bool(batch) == bool(loose):
        raise UsageFault(msg("Give either the tiles or --batch."))
    if batch:
        answer_each(batch, lambda question: _answer(given(question, "tiles", str)))
        return
    answer = _answer(" ".join(loose))
    if as_json:
        click.echo(json.dumps(answer))
        return
    if answer["arrangeable"]:
        say(msg("The tiles can all be arranged."))
    else:
        say(msg("The tiles cannot all be arranged."))
    for meld in answer["melds"]:
        click.echo(" ".join(meld))


def _answer(loose: str) -> dict[str, Any]:
    # The command is not told which set is in use, so it allows the larger one.
    melds = arrange_tiles(changed(load_rules("rummikub"), {"tiles.jokers": 4}), loose)
    return {
        "arrangeable": melds is not None,
        "melds": [[str(tile) for tile in meld] for meld in melds or ()],
    }
