"""What an action said about a case is for the committee, and for whoever did it."""

import sqlalchemy as sa

from rummyclub.desk.core.callers import COMMITTEE, Caller
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.store import tables
from rummyclub.text.messages import msg, words

_action = tables.action
_about = _action.alias()
_KINDS = (ActionKind.COMPLAINT, ActionKind.CASE_STEP, ActionKind.REPLY, ActionKind.DECISION)
# An undo repeats the words of what it took back. A disputed deal's decision is on its sheet.
_IN_A_CASE = (
    sa.exists()
    .where(_about.c.seq == sa.func.coalesce(_action.c.undoes, _action.c.seq))
    .where(_about.c.kind.in_(_KINDS))
    .where(~sa.exists().where(tables.event.c.action == _about.c.seq).correlate(_about))
    .correlate(_action)
)


def summary_for(caller: Caller) -> sa.ColumnElement[str]:
    """The column of `action`, as this caller may read and search it."""
    return _unless_private(caller, _action.c.summary, words(msg("A case, for the committee only.")))


def reason_for(caller: Caller) -> sa.ColumnElement[str]:
    return _unless_private(caller, _action.c.reason, "")


def _unless_private(
    caller: Caller, said: sa.ColumnElement[str], instead: str
) -> sa.ColumnElement[str]:
    if COMMITTEE in caller.roles:
        return said
    return sa.case((_IN_A_CASE & (_action.c.actor != caller.name), instead), else_=said)
