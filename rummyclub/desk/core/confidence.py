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
_WITHHELD = (
    sa.bindparam("outsider", type_=sa.Boolean)
    & (_action.c.actor != sa.bindparam("reader"))
    & _IN_A_CASE
)
# Columns of `action`, as a caller may read and search them. They take the values of `read_by`.
SUMMARY = sa.case((_WITHHELD, sa.bindparam("instead", type_=sa.Text)), else_=_action.c.summary)
REASON = sa.case((_WITHHELD, ""), else_=_action.c.reason)


def read_by(caller: Caller) -> dict[str, object]:
    return {
        "outsider": COMMITTEE not in caller.roles,
        "reader": caller.name,
        "instead": words(msg("A case, for the committee only.")),
    }
