"""All that the Floor shows, with the entries from phones that nobody has accepted."""

from collections.abc import Iterator
from dataclasses import replace

import sqlalchemy as sa

from rummyclub.desk.core.kinds import PROPOSAL_CLOSED, PROPOSED, SittingStatus
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.floor.overview import Floor, floor
from rummyclub.desk.play.sheets import sitting_sheets
from rummyclub.seating.attention import Notice, NoticeKind
from rummyclub.store import tables
from rummyclub.text.messages import msg

# Most entries are accepted within this, and need not trouble the attendant.
ACCEPTING_SECONDS = 60

_noted, _sitting = tables.floor_event, tables.sitting
_IN_PLAY = sa.select(_sitting.c.id).where(_sitting.c.status == SittingStatus.OPEN)
_LAST_OF_EACH = (
    sa.select(sa.func.max(_noted.c.action))
    .where(_noted.c.sitting.in_(_IN_PLAY))
    .where((_noted.c.kind == PROPOSED) | (_noted.c.kind == PROPOSAL_CLOSED))
    .group_by(_noted.c.sitting)
    .correlate(None)
)
_UNCLOSED = (
    sa.select(_noted.c.sitting)
    .join(tables.action)
    .where(_noted.c.action.in_(_LAST_OF_EACH), _noted.c.kind == PROPOSED)
    .where(tables.action.c.at <= sa.bindparam("since"))
    .order_by(_noted.c.action)
)


@query()
def floor_with_phones(view: View) -> Floor:
    state = floor(view)
    return replace(state, notices=(*state.notices, *_unaccepted(view)))


def _unaccepted(view: View) -> Iterator[Notice]:
    for (sitting,) in view.rows(_UNCLOSED, since=view.now - ACCEPTING_SECONDS):
        from rummyclub.desk.phones.proposals import waiting  # It would slow the launch.

        if waiting(view, scores := sitting_sheets(view, sitting)):
            text = msg("{table}: nobody has accepted the entry from a phone.", table=scores.table)
            yield Notice(NoticeKind.ENTRY, text, sitting)
