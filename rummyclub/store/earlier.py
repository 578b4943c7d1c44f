"""Mutable rows as they were, read back from the copies in `change`."""

from collections import defaultdict

import msgspec
import sqlalchemy as sa

from rummyclub.store import tables
from rummyclub.store.writer import StoredRow

_change, _later = tables.change, tables.change.alias()


def rows_after(
    connection: sa.Connection, seq: int, table: sa.Table, *wanted: sa.ColumnElement[bool]
) -> dict[int, StoredRow]:
    """The rows of an audited table, by id, as the action `seq` left them.

    They are chosen by what they hold now. One that was made since is given as it is now.
    """
    found = connection.execute(sa.select(table).where(*wanted).order_by(table.c.id))
    columns = list(map(str, found.keys()))
    rows = {row.id: dict(zip(columns, row, strict=True)) for row in found}
    changed = sa.select(table.c.id).where(
        *wanted,
        sa.exists().where(
            _later.c.row_id == table.c.id, _later.c.table_name == table.name, _later.c.action > seq
        ),
    )
    history = (
        sa.select(*_change.c["row_id", "after"])
        .where(_change.c.row_id.in_(changed), _change.c.table_name == table.name)
        .where(_change.c.action <= seq)
        .order_by(*_change.c["action", "line"])
    )
    # A copy holds only the columns that were written. One that never was is null.
    then: defaultdict[int, StoredRow] = defaultdict(lambda: dict.fromkeys(columns))
    for row_id, after in connection.execute(history):
        then[row_id].update(msgspec.json.decode(after), id=row_id)
    return rows | then
