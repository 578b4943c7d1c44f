"""Who may take a seat. `Work.save_room` asks for every seat taken, by whatever route."""

from datetime import date

import sqlalchemy as sa

from rummyclub.desk.core.floor_log import stands
from rummyclub.desk.core.view import View
from rummyclub.errors import Refusal
from rummyclub.rules.procedure import ENDINGS
from rummyclub.store import tables
from rummyclub.text.dates import short_day
from rummyclub.text.messages import Message, msg

_case, _step, _person = tables.case_file, tables.case_step, tables.person
_later = _step.alias()
_REVIEWED = sa.exists().where(
    _later.c.case_file == _step.c.case_file,
    _later.c.action > _step.c.action,
    _later.c.kind.in_(ENDINGS),
    stands(_later.c.action),
)
_KEPT = sa.func.coalesce(_person.c.merged_into, _person.c.id)
_SUSPENDED = (
    sa.select(_KEPT, _step.c.to_day)
    .select_from(_step.join(_case).join(_person, _case.c.person == _person.c.id))
    .where(_step.c.from_day <= sa.bindparam("day"), _step.c.to_day >= sa.bindparam("day"))
    .where(stands(_step.c.action), ~_REVIEWED)
    .order_by(_step.c.to_day)
)


def suspensions(view: View) -> dict[int, date]:
    """Everyone who is suspended today, with their last day."""
    found = view.rows(_SUSPENDED, day=view.day.isoformat())
    return {person: date.fromisoformat(last) for person, last in found}


def suspended_until(view: View, person: int) -> date | None:
    return suspensions(view).get(person)


def bar_to_seating(view: View, person: int) -> Message | None:
    row = view.row(_person, person)
    if not row["active"]:
        return msg("{name} is not an active member. See the Members screen.", name=row["name"])
    if until := suspended_until(view, person):
        return msg(
            "{name} is suspended until {day}, and cannot be seated.",
            name=row["name"],
            day=short_day(until),
        )
    return None


def check_may_play(view: View, person: int) -> None:
    if bar := bar_to_seating(view, person):
        raise Refusal(bar)
