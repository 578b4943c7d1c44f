"""What must read the same in a released club, whichever release opens it."""

from pathlib import Path

import sqlalchemy as sa

from rummyclub.desk.play import sheets
from rummyclub.store import tables

RELEASES = Path(__file__).parent
PIN = "482916"


def figures(view):
    account, sitting = tables.account, tables.sitting
    balances = view.rows(sa.select(account.c.key, account.c.balance).where(account.c.balance != 0))
    records = [
        sheets.sitting_sheets(view, number) for (number,) in view.rows(sa.select(sitting.c.id))
    ]
    return {
        "balances": dict(sorted(map(tuple, balances))),
        "points": {
            f"{one.sitting.id} {one.sitting.terms.game}": str(sorted(one.points().items()))
            for one in records
        },
        "seats": [str(one.people) for one in view.room.sittings],
        "waiting": list(view.room.waiting),
    }
