"""What Score shows of the tables' phones."""

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.floor.calls import call_notices
from rummyclub.desk.phones import proposals
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.seating.attention import Notice


@query(*ANY_STAFF)
def table_news(view: View, scores: SittingSheets) -> tuple[list[Notice], bool]:
    """Every table's unanswered calls, and whether an entry awaits acceptance at this one."""
    return call_notices(view), proposals.waiting(view, scores) is not None
