"""One reader for rosters and score sheets, which goes by a file's content and not its name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rummyclub.errors import BadInput
from rummyclub.exchange.csvfile import read_csv
from rummyclub.exchange.files import FilePath, load
from rummyclub.exchange.lines import Grid
from rummyclub.exchange.workbook import read_xls, read_zipped
from rummyclub.text.messages import msg

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@contextmanager
def grids(path: FilePath) -> Iterator[list[Grid]]:
    """The file's sheets that hold anything. A fault found in them gains the file's name."""
    raw = load(path)
    try:
        if raw.startswith(_OLD_OFFICE):
            found = read_xls(raw)
        elif raw.startswith(_ZIP):
            found = read_zipped(raw)
        else:
            found = [Grid("", read_csv(raw))]
        if not any(grid.lines for grid in found):
            raise BadInput(msg("The file is empty."))
        yield [grid for grid in found if grid.lines]
    except BadInput as error:
        raise BadInput(msg("{file}: {fault}", file=Path(path).name, fault=error.message)) from error
