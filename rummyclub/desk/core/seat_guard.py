"""Who may take a seat. `Work.save_room` asks for every seat taken, by whatever route."""

from datetime import date

import sqlalchemy as sa

from rummyclub.desk.core.floor_log import stands
from rummyclub.desk.core.view import View
from rummyclub.errors import Refusal
from rummyclub.store import tables
from rummyclub.text.dates import short_day
from rummyclub.text.messages import Message, msg

_case, _step, _person = tables.case_file, tables.case_step, tables.person


def suspended_until(view: View, person: int) -> date | None:
    today = view.day.isoformat()
    aliases = sa.select(_person.c.id).where(
        (_person.c.id == person) | (_person.c.merged_into == person)
    )
    last = view.connection.scalar(
        sa.select(sa.func.max(_step.c.to_day))
        .join(_case, _step.c.case_file == _case.c.id)
        .where(_case.c.person.in_(aliases), stands(_step.c.action))
        .where(_step.c.from_day <= today, _step.c.to_day >= today)
    )
    return date.fromisoformat(last) if last else None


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
