"""What calamine does not tell of a sheet, and whether the sheet is small enough to give to it.

Calamine gives no number formats, and gives an error or a formula with no result as a blank.
It also sets aside memory for every cell up to the furthest, and ends the process if it cannot.
"""

from dataclasses import dataclass, field

from rummyclub.errors import BadInput
from rummyclub.exchange.lines import (
    MOST_COLUMNS,
    MOST_ROWS,
    TOO_MANY_ROWS,
    column_letter,
    too_many_columns,
)
from rummyclub.text.messages import msg

MOST_CELLS = 10_000_000

Place = tuple[int, int]  # A row's number, and a column counted from 0.


@dataclass
class Survey:
    styles: dict[Place, str] = field(default_factory=dict)  # Only formats that add meaning.
    texts: dict[Place, str] = field(default_factory=dict)  # These stand in place of the value.
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)
    rows: int = 0
    height: int = 0
    width: int = 0

    def reach(self, row: int, column: int, *, rows: int = 1) -> None:
        """Note a cell that holds something, at the foot of `rows` alike, if the limits allow."""
        if row <= self.height and column < self.width:
            return
        if column >= MOST_COLUMNS:
            raise too_many_columns(row)
        self.rows += rows if row > self.height else 0
        self.height, self.width = max(self.height, row), max(self.width, column + 1)
        if self.rows > MOST_ROWS:
            raise BadInput(TOO_MANY_ROWS)
        if self.height * self.width > MOST_CELLS:
            raise BadInput(
                msg(
                    "The sheet reaches {cell}, which is more than the limit of {limit} cells. "
                    "Delete whatever lies far outside the table.",
                    cell=f"{column_letter(column)}{row}",
                    limit=f"{MOST_CELLS:,}",
                )
            )
