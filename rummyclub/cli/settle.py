"""`rummyclub settle`: score a sheet from a file, and say who pays whom."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from rummyclub.cli.batch import json_option
from rummyclub.cli.wording import Command, option
from rummyclub.desk.reports.reading.score_rows import (
    Names,
    deal_facts,
    game_and_stake,
    settlement_rows,
    winnings,
)
from rummyclub.document import Document, Facts, FilledSection, Part, load_layout
from rummyclub.errors import BadInput
from rummyclub.exchange.files import save
from rummyclub.exchange.sheet import SheetFile, read_sheet
from rummyclub.money.amounts import parse_amount
from rummyclub.printing import render_pdf
from rummyclub.printing.cells import column_text
from rummyclub.rules.catalogue import load_rules
from rummyclub.scoring.game import CLUB, PARTY_NAMES, Game
from rummyclub.scoring.replay import format_of
from rummyclub.scoring.sheets import ScoredSheet, score_sheet
from rummyclub.text.messages import Message, from_file, joined, msg, words

_THE_CLUB = PARTY_NAMES[CLUB]
_FIGURE = re.compile(r"[-+−–(₹]*\d[\d,.]*\)?")


@click.command(
    cls=Command,
    help=msg(
        "Score a CSV or Excel SHEET, and settle it in the fewest payments.\n\nThe sheet "
        "has a column for each player and a row for each deal."
    ),
)
@click.argument("sheet")
@option("--rules", required=True, metavar="NAME|FILE", help=msg("The game, such as club-21."))
@option("--stake", required=True, metavar="RUPEES", help=msg("For a point or a flake; may be 0."))
@option(
    "--ignore",
    multiple=True,
    metavar="HEADING",
    help=msg("Leave out a column that is not a player's. May be repeated."),
)
@json_option
@option("--pdf", metavar="FILE", help=msg("Also save the settlement, ready to sign."))
def settle(
    sheet: str, rules: str, stake: str, ignore: tuple[str, ...], as_json: bool, pdf: str | None
) -> None:
    rule_set, paise, read = load_rules(rules), parse_amount(stake), read_sheet(sheet, ignore)
    game = Game(rule_set, paise, tuple(range(len(read.players))))
    _check(read, game)
    names = dict(enumerate(read.players))
    scored = _scored(read, game, names)
    if winnings([scored.standing])[CLUB]:
        if _THE_CLUB in read.players:
            raise BadInput(
                msg("The club has a share here, so rename the column {name}.", name=repr(_THE_CLUB))
            )
        names[CLUB] = _THE_CLUB
    document = _document(Path(sheet).name, game, scored, names)
    if pdf is not None:
        if Path(pdf).suffix.lower() != ".pdf":
            raise BadInput(msg("The name {name} must end in .pdf.", name=repr(pdf)))
        save(pdf, render_pdf(document))
    if as_json:
        click.echo(json.dumps(_as_json(scored, names)))
    else:
        click.echo("\n".join(_described(document)))


def _scored(read: SheetFile, game: Game, names: dict[int, str]) -> ScoredSheet:
    try:
        return score_sheet(game, read.rows, names)
    except BadInput as error:
        raise BadInput(joined([error.message, *map(_how_to_ignore, read.wordy)])) from error


def _how_to_ignore(heading: str) -> Message:
    # Double quotation marks serve in the shells of both Windows and Linux.
    typed = heading if re.fullmatch(r"\w+", heading) else f'"{heading}"'
    return msg(
        "If {heading} is not a player, add {flag} to the command.",
        heading=heading,
        flag=f"--ignore {typed}",
    )


def _check(read: SheetFile, game: Game) -> None:
    if doubtful := read.doubtful:
        advice = msg("If it is a player, change the heading, such as by adding a surname.")
        raise BadInput(joined([*map(_how_to_ignore, doubtful), advice]))
    seats = game.rules.table.seats
    if format_of(game.rules).fixed_players and len(read.players) > seats:
        raise BadInput(
            msg(
                "{game} is for at most {seats} players; the sheet names {named}.",
                game=from_file(game.rules.title),
                seats=seats,
                named=len(read.players),
            )
        )
    for row in read.rows:
        filled = [cell for cell in row.cells if cell]
        if not (row.deal or row.note) and all(map(_FIGURE.fullmatch, filled)):
            raise BadInput(
                msg(
                    "Row {row} holds only figures, with no winner. If it is the totals, label it "
                    "Total or remove it; if a deal, mark the winner W.",
                    row=row.line,
                )
            )


def _document(title: str, game: Game, scored: ScoredSheet, names: Names) -> Document:
    facts: Facts = [
        *game_and_stake(game.rules, game.stake),
        *deal_facts([scored.standing], scored.standing.deals),
    ]
    rows = settlement_rows([scored.standing], game.players, names, scored.payments())
    return Document(
        layout=load_layout("table-settlement"),
        printed_at=datetime.now(),
        parts=[Part(title, facts, rows, [names[player] for player in game.players])],
    )


def _as_json(scored: ScoredSheet, names: Names) -> dict[str, Any]:
    gained = winnings([scored.standing])
    return {
        "points": {names[player]: total for player, total in scored.standing.totals.items()},
        "paise": {name: gained[party] for party, name in names.items()},
        "payments": [
            {"from": names[payer], "to": names[payee], "paise": paise}
            for payer, payee, paise in scored.payments()
        ],
    }


def _described(document: Document) -> Iterator[str]:
    for item in document.contents():
        if isinstance(item, Part):
            yield from (f"{words(label)}: {words(value)}" for label, value in item.facts)
        else:
            yield f"\n{words(item.section.heading)}"
            yield from _aligned(item) if item.rows else [words(item.section.empty)]


def _aligned(table: FilledSection) -> Iterator[str]:
    columns = []
    for at, column in enumerate(table.columns):
        texts = [words(column.heading), *column_text([row[at] for row in table.rows], column.kind)]
        pad, width = str.rjust if column.numeric else str.ljust, max(map(len, texts))
        columns.append([pad(text, width) for text in texts])
    return ("  ".join(line).rstrip() for line in zip(*columns, strict=True))
