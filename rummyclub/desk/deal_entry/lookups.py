"""What a deal that is being typed needs to know, besides its sheet."""

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import Exchanges
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.deal_entry.kept_drafts import ExchangesMade
from rummyclub.desk.play.sheets import SheetLine
from rummyclub.store import tables
from rummyclub.store.days import time_of

# Long enough to be interrupted and type a deal again, and too short to play another.
_MOMENTS_IN_SECONDS = 120


@query(*ANY_STAFF)
def just_saved(view: View, line: SheetLine) -> bool:
    at = view.connection.scalar(sa.select(time_of()).where(tables.action.c.seq == line.action))
    return at is not None and view.now - at <= _MOMENTS_IN_SECONDS


@query(*ANY_STAFF)
def exchanges_at(view: View, sitting_id: int) -> ExchangesMade:
    return Exchanges(view, [sitting_id]).made_at(sitting_id)
