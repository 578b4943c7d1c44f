"""Which column of a roster holds what, whatever its heading is called."""

import re
from dataclasses import dataclass

from rummyclub.errors import BadInput
from rummyclub.exchange.lines import FileLine, column_letter, key, quoted

_NUMBER = "(no|num|nr|number|id|code|#)"
_MEMBER = "(members?|membership|memb?|m|mship)"
# Each field's headings, without spaces or punctuation. Of two that are present, the earlier wins.
_HEADINGS = {
    "member_no": (f"{_MEMBER}{_NUMBER}", f"(card|account|ac|folio){_NUMBER}", "id|code|no|number"),
    "name": (f"({_MEMBER}|full)?name|nameof(the)?member|नाम|નામ", "member"),
    "first_name": ("(first|given)name",),
    "middle_name": ("middlename",),
    "last_name": ("(last|family|sur)name",),
    "mobile": (
        f"(mobile|mob|cell)(phone)?{_NUMBER}?1?",
        f"(phone|ph|tel|telephone|contact|whatsapp){_NUMBER}?1?",
    ),
    "email": ("e?mail(id|address)?",),
    "joined": (
        "(date(of)?)?join(ed|ing)?(on|date)?|doj|(member)?since"
        "|(admission|membership)date|dateof(admission|membership)",
    ),
    "category": (f"{_MEMBER}?(category|type|class)|cat",),
    "opening": (
        "(opening|op)(balance|bal|dues)?(inr|rs|inrs)?",
        "(dues?|balance|outstanding|arrears|(amount|balance)due|dueamount)(inr|rs|inrs)?",
    ),
    "side": ("drcr|crdr|debitcredit",),
}
_TITLE_ROWS = 50


@dataclass(frozen=True)
class Columns:
    """The row of headings, and the column of each field that it has."""

    header: FileLine
    of: dict[str, int]

    def notes(self) -> list[str]:
        """The columns not read, and a member number whose heading might mean something else."""
        notes = []
        for at, heading in enumerate(self.header.cells):
            column = f"Column {column_letter(at)} ({quoted(heading)})"
            if heading and at not in self.of.values():
                notes.append(f"{column} was ignored.")
            elif at == self.of["member_no"] and not key(heading).startswith("m"):
                notes.append(f"{column} was taken as the member number.")
        return notes


def find_columns(lines: tuple[FileLine, ...]) -> Columns | None:
    """The first row that names both a member number and a name."""
    return next(filter(None, map(columns_in, lines[:_TITLE_ROWS])), None)


def columns_in(line: FileLine) -> Columns | None:
    fields = _fields(line)
    if "member_no" not in fields or not {"name", "first_name"} & fields.keys():
        return None
    for first, *others in fields.values():
        if others:
            twin = f"{quoted(line[first])} in column {column_letter(first)}"
            raise line.fault(others[0], f"{quoted(line[others[0]])} repeats {twin}. Rename one.")
    of = {field: columns[0] for field, columns in fields.items()}
    # Beside a surname alone, "Name" is the given name; beside a given name, it is the whole.
    if "name" in of and "first_name" in of:
        for part in ("first_name", "middle_name", "last_name"):
            of.pop(part, None)
    return Columns(line, of)


def missing_headings(lines: tuple[FileLine, ...]) -> BadInput:
    """Why no row of `lines` is the row of headings."""
    nearest = max(lines[:_TITLE_ROWS], key=lambda line: len(_fields(line)))
    if not (fields := _fields(nearest)):
        return BadInput("No row has the headings 'Member No' and 'Name', which a roster needs.")
    wanted = "Name" if "member_no" in fields else "Member No"
    return BadInput(f"Row {nearest.number} has no heading '{wanted}', which a roster needs.")


def _fields(line: FileLine) -> dict[str, list[int]]:
    words = [key(cell).replace(" ", "") for cell in line.cells]
    fields = {}
    for field, patterns in _HEADINGS.items():
        for pattern in patterns:
            if columns := [at for at, word in enumerate(words) if re.fullmatch(pattern, word)]:
                fields[field] = columns
                break
    return fields
