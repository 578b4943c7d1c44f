"""`--sheet` and `--column`: reading them, and writing the ones that answer a question."""

import os
import shlex
from collections.abc import Iterable, Iterator

from rummyclub.errors import BadInput
from rummyclub.exchange.roster import RosterFile
from rummyclub.exchange.roster_layout import IGNORE, Column, Field, Layout, NeedsChoice
from rummyclub.text.messages import Message, joined, msg

_MEANINGS = (*(field.value for field in Field), IGNORE)


def sheet_named(file: RosterFile, name: str) -> str:
    for sheet in file.sheets:
        if _folded(sheet) == _folded(name):
            return sheet
    if not any(file.sheets):
        raise BadInput(msg("This file has no sheets, so leave out --sheet."))
    raise BadInput(
        msg(
            "There is no sheet called {name}. The sheets are {sheets}.",
            name=_quoted(name),
            sheets=_listed(file.sheets),
        )
    )


def columns_given(layout: Layout, flags: Iterable[str]) -> dict[str, str]:
    given = {}
    for flag in flags:
        heading, equals, meaning = flag.rpartition("=")
        if not equals:
            raise BadInput(msg("Write --column as HEADING=FIELD, not {flag}.", flag=_quoted(flag)))
        given[_column(layout, heading).key] = _meaning(meaning)
    return given


def _column(layout: Layout, name: str) -> Column:
    by_letter = {_folded(column.letter): column for column in layout.columns}
    by_key = {_folded(column.key): column for column in layout.columns}
    exact = {column.key: column for column in layout.columns}
    if column := exact.get(name) or (by_letter | by_key).get(_folded(name)):
        return column
    raise BadInput(
        msg(
            "{heading} does not name one column. The columns are {headings}.",
            heading=_quoted(name),
            headings=_listed(column.key for column in layout.columns),
        )
    )


def _meaning(typed: str) -> str:
    if (meaning := _folded(typed).replace("-", "_").replace(" ", "_")) in _MEANINGS:
        return meaning
    raise BadInput(
        msg(
            "There is no field called {field}. The fields are {fields}.",
            field=_quoted(typed),
            fields=_listed(_MEANINGS),
        )
    )


def with_flags(questions: Iterable[NeedsChoice]) -> BadInput:
    """The questions, each followed by the flags that would answer it, one to a line."""
    lines = []
    for question in questions:
        flags = [_flag(key, meaning) for key, meaning in question.answers]
        lines.append(question.message)
        if flags:
            lines.append(msg("Run it again with one of these:\n{flags}", flags="\n".join(flags)))
    return BadInput(joined(lines, "\n"))


def meanings(layout: Layout) -> Iterator[Message]:
    if layout.sheet:
        yield msg("Sheet: {sheet}", sheet=layout.sheet)
    for column in layout.columns:
        yield msg(
            "Column {letter}, {heading}: {field}",
            letter=column.letter,
            heading=" ".join(column.heading.split()) or msg("no heading"),
            field=column.field.value if column.field else IGNORE,
        )


def _flag(key: str, meaning: str) -> str:
    return "  --column " + _quoted(f"{key}={meaning}")  # not shown


def _quoted(text: str) -> str:
    """As this computer's shell needs it. Windows does not know single quotes."""
    text = " ".join(text.split())
    return '"{}"'.format(text.replace('"', '""')) if os.name == "nt" else shlex.quote(text)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(_quoted, names))


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())
