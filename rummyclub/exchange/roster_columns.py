"""Which column of a roster holds what, whatever its heading is called."""

import re
from dataclasses import dataclass

from rummyclub.errors import BadInput
from rummyclub.exchange.lines import FileLine, column_letter, key, quoted
from rummyclub.exchange.roster_layout import Field
from rummyclub.text.messages import Message, msg

_NUMBER = "(no|num|nr|number|id|code|#)"
_MEMBER = "(members?|membership|memb?|m|mship)"
# Each field's headings, without spaces or punctuation. Of two that are present, the earlier wins.
_HEADINGS = {
    Field.MEMBER_NO: (
        f"{_MEMBER}{_NUMBER}",
        f"(card|account|ac|folio){_NUMBER}",
        "id|code|no|number",
    ),
    Field.NAME: (f"({_MEMBER}|full)?name|nameof(the)?member|नाम|નામ", "member"),
    Field.FIRST_NAME: ("(first|given)name",),
    Field.MIDDLE_NAME: ("middlename",),
    Field.LAST_NAME: ("(last|family|sur)name",),
    Field.MOBILE: (
        f"(mobile|mob|cell)(phone)?{_NUMBER}?1?",
        f"(phone|ph|tel|telephone|contact|whatsapp){_NUMBER}?1?",
    ),
    Field.EMAIL: ("e?mail(id|address)?",),
    Field.JOINED: (
        "(date(of)?)?join(ed|ing)?(on|date)?|doj|(member)?since"
        "|(admission|membership)date|dateof(admission|membership)",
    ),
    Field.CATEGORY: (f"{_MEMBER}?(category|type|class)|cat",),
    Field.OPENING: (
        "(opening|op)(balance|bal|dues)?(inr|rs|inrs)?",
        "(dues?|balance|outstanding|arrears|(amount|balance)due|dueamount)(inr|rs|inrs)?",
    ),
    Field.SIDE: ("drcr|crdr|debitcredit",),
}
_TITLE_ROWS = 50


@dataclass(frozen=True)
class Columns:
    """The row of headings, and the column of each field that it has."""

    header: FileLine
    of: dict[Field, int]

    def notes(self) -> list[Message]:
        """The columns not read, and a member number whose heading might mean something else."""
        notes: list[Message] = []
        for at, heading in enumerate(self.header.cells):
            column, text = column_letter(at), quoted(heading)
            if heading and at not in self.of.values():
                notes.append(msg("Column {column} ({text}) was ignored.", column=column, text=text))
            elif at == self.of[Field.MEMBER_NO] and not key(heading).startswith("m"):
                notes.append(
                    msg(
                        "Column {column} ({text}) was taken as the member number.",
                        column=column,
                        text=text,
                    )
                )
        return notes


def find_columns(lines: tuple[FileLine, ...]) -> Columns | None:
    """The first row that names both a member number and a name."""
    return next(filter(None, map(columns_in, lines[:_TITLE_ROWS])), None)


def columns_in(line: FileLine) -> Columns | None:
    fields = _fields(line)
    if Field.MEMBER_NO not in fields or not {Field.NAME, Field.FIRST_NAME} & fields.keys():
        return None
    for first, *others in fields.values():
        if others:
            repeated = msg(
                "{heading} repeats {earlier} in column {column}. Rename one.",
                heading=quoted(line[others[0]]),
                earlier=quoted(line[first]),
                column=column_letter(first),
            )
            raise line.fault(others[0], repeated)
    of = {field: columns[0] for field, columns in fields.items()}
    # Beside a surname alone, "Name" is the given name; beside a given name, it is the whole.
    if Field.NAME in of and Field.FIRST_NAME in of:
        for part in (Field.FIRST_NAME, Field.MIDDLE_NAME, Field.LAST_NAME):
            of.pop(part, None)
    return Columns(line, of)


def missing_headings(lines: tuple[FileLine, ...]) -> BadInput:
    """Why no row of `lines` is the row of headings."""
    nearest = max(lines[:_TITLE_ROWS], key=lambda line: len(_fields(line)))
    if not (fields := _fields(nearest)):
        return BadInput(
            msg("No row has the headings 'Member No' and 'Name', which a roster needs.")
        )
    wanted = "Name" if Field.MEMBER_NO in fields else "Member No"
    return BadInput(
        msg(
            "Row {row} has no heading '{wanted}', which a roster needs.",
            row=nearest.number,
            wanted=wanted,
        )
    )


def _fields(line: FileLine) -> dict[Field, list[int]]:
    words = [key(cell).replace(" ", "") for cell in line.cells]
    fields = {}
    for field, patterns in _HEADINGS.items():
        for pattern in patterns:
            if columns := [at for at, word in enumerate(words) if re.fullmatch(pattern, word)]:
                fields[field] = columns
                break
    return fields
