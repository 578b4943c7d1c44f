"""What Score shows of the tables' phones."""

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.floor.calls import call_notices
from rummyclub.desk.phones import proposals
from rummyclub.desk.play.sheets import SittingSheets


@query(*ANY_STAFF)
def table_news(view: View, scores: SittingSheets) -> tuple[list[str], bool]:
    """Every table's unanswered calls, and whether an entry awaits acceptance at this one."""
    calls: list[str] = [notice.text for notice in call_notices(view)]
    return calls, proposals.waiting(view, scores) is not None
