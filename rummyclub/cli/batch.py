"""Answering a stream of JSON questions, a line for a line."""

import codecs
import json
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, BinaryIO, TypeVar

import click

from rummyclub.cli.wording import option
from rummyclub.errors import BadInput
from rummyclub.text.messages import msg

Question = dict[str, Any]
_T = TypeVar("_T")


class _Questions(click.File):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "-" and sys.stdin is None:
            raise BadInput(msg("Standard input is closed. Give --batch the name of a file."))
        return super().convert(value, param, ctx)


batch_option = option(
    "--batch",
    type=_Questions("rb"),
    metavar="FILE|-",
    help=msg("Answer each JSON line of a file, or of standard input, with one JSON line."),
)
json_option = option("--json", "as_json", is_flag=True, help=msg("Answer in JSON."))


def answer_each(file: BinaryIO, answer: Callable[[Question], dict[str, Any]]) -> None:
    """Print the answer to each line as soon as it is read. A blank line asks nothing."""
    for line in _lines(file):
        # Files that were joined end to end have a byte-order mark at each join.
        if text := line.strip().strip("\ufeff\x1a").strip():
            try:
                reply = answer(_question(text))
            except BadInput as error:
                # JSON is for programs, so it is in English whatever is being spoken.
                reply = {"error": str(error.message)}
            click.echo(json.dumps(reply))


def given(question: Question, key: str, kind: type[_T], default: _T | None = None) -> _T:
    """The value of `key`, which must be there unless it has a `default`."""
    value = default if question.get(key) is None else question[key]
    if value is None:
        raise BadInput(msg('The line has no "{key}".', key=key))
    if not isinstance(value, kind):
        if kind is bool:
            raise BadInput(msg('"{key}" must be true or false.', key=key))
        raise BadInput(msg('"{key}" must be text in quotes.', key=key))
    return value


def _question(line: str) -> Question:
    try:
        question = json.loads(line)
    except json.JSONDecodeError as error:
        raise BadInput(
            msg(
                "The line is not JSON: {cause}, column {column}.",
                cause=error.msg,
                column=error.colno,
            )
        ) from None
    except (ValueError, RecursionError):
        raise BadInput(
            msg("The line holds a number too long, or JSON too deep, to read.")
        ) from None
    if not isinstance(question, dict):
        raise BadInput(msg("The line must be a JSON object, in braces."))
    return question


def _lines(file: BinaryIO) -> Iterator[str]:
    """Lines in any common encoding and with any line end, never waiting beyond the line's end."""
    start = file.read(2)
    decoder = codecs.getincrementaldecoder(_encoding(start))("replace")
    line: list[str] = []
    for byte in chain([start], iter(lambda: file.read(1), b"")):
        for character in decoder.decode(byte):
            if character in "\r\n":
                yield "".join(line)
                line.clear()
            else:
                line.append(character)
    yield "".join(line)


def _encoding(start: bytes) -> str:
    if start == codecs.BOM_UTF16_LE or start[1:] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if start == codecs.BOM_UTF16_BE or start[:1] == b"\0" else "utf-8"
