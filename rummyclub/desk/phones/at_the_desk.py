"""All that Score shows, the news from the tables' phones included, read in one look."""

from typing import NamedTuple

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.deal_entry.kept_drafts import ExchangesMade
from rummyclub.desk.deal_entry.lookups import exchanges_at
from rummyclub.desk.deal_entry.table_keys import table_digits
from rummyclub.desk.floor.calls import call_notices
from rummyclub.desk.phones import proposals
from rummyclub.desk.phones.table_page import Waiting, as_waiting
from rummyclub.desk.play.sheets import SittingSheets, sitting_sheets
from rummyclub.seating.attention import Notice
from rummyclub.text.messages import msg


class ShownTable(NamedTuple):
    scores: SittingSheets
    names: dict[int, str]
    exchanges: ExchangesMade
    # Every table's unanswered calls, and any entry that awaits acceptance at this one.
    calls: list[Notice]
    waiting: Waiting | None


class Scoring(NamedTuple):
    # The table's name for each sitting, and the sitting that each digit goes to.
    tables: dict[int, str]
    digits: dict[int, int]
    shown: ShownTable | None


@query(*ANY_STAFF)
def scoring(view: View, wanted: int, settled: int) -> Scoring:
    """The open sittings and any `settled` one. It shows the one `wanted`, or else the first."""
    room = view.room
    tables = {sitting.id: room.name(sitting) for sitting in room.sittings}
    keys = table_digits(room.tables)
    digits = {keys[one.table]: one.id for one in room.sittings if one.table in keys}
    if settled and settled not in tables:
        tables[settled] = msg("{table} (settled)", table=sitting_sheets(view, settled).table)
    if not tables:
        return Scoring(tables, digits, None)
    scores = sitting_sheets(view, wanted if wanted in tables else next(iter(tables)))
    names, proposal = view.names(scores.sitting.columns), proposals.waiting(view, scores)
    shown = ShownTable(
        scores,
        names,
        exchanges_at(view, scores.sitting.id),
        call_notices(view),
        as_waiting(view, scores, proposal, names) if proposal else None,
    )
    return Scoring(tables, digits, shown)
