"""What a report covers: its days, the actions within them, and any one table or member."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.kinds import SittingStatus, VisitStatus
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.reports.hindsight import Hindsight, sealing_action
from rummyclub.document import Document, load_layout
from rummyclub.errors import BadInput
from rummyclub.store import tables
from rummyclub.store.days import DATED, actions_after, actions_on
from rummyclub.text.dates import local, month_name, short_day, weekday_name
from rummyclub.text.messages import Message, msg

Progress = Callable[[int, int], object]
Condition = sa.ColumnElement[bool]
_Item = TypeVar("_Item")

_ACTIVITY = (tables.transfer, tables.event, tables.case_file, tables.case_step, tables.day_close)


@dataclass(frozen=True)
class Order:
    """A report as asked for.

    With no days it covers the latest day of activity; with only `first`, from then to that day.
    """

    name: str  # That of its file in `reports/`.
    first: date | None = None
    last: date | None = None
    sitting: int = 0  # Only this sitting; 0 for all of the period, as with the next two.
    person: int = 0  # Only this member.
    action: int = 0  # Only the receipt or handover that this action made.
    case: int = 0  # Only the papers of this case.
    roll: bool = False  # For a till printer's 80 mm paper.


class Who(NamedTuple):
    """A person after any merge of duplicates. They sort by name."""

    name: str
    number: str  # The member number; a guest has none.
    id: int  # That of the record which was kept.

    @property
    def label(self) -> str:
        return f"{self.name} ({self.number})" if self.number else self.name


class Scope:
    """Actions are chosen by club day, not by number: last night may be closed after today began."""

    def __init__(
        self, view: View, order: Order, progress: Progress | None = None, *, sealed: bool = False
    ) -> None:
        """If `sealed`, and its last day has ended, it sees the club as it was at that seal."""
        self.order, self._progress, self._printed_at = order, progress, local(view.now, view.zone)
        self.last = order.last or max(latest_day(view), order.first or date.min)
        self.first = order.first or self.last
        if self.first > self.last:
            raise BadInput(
                msg(
                    "The period cannot begin on {first}, after it ends on {last}.",
                    first=short_day(self.first),
                    last=short_day(self.last),
                )
            )
        self.view = Hindsight(view, sealing_action(view, self.last) if sealed else None)

    def during(self, action: sa.ColumnElement[int]) -> Condition:
        return action.in_(actions_on(self.first, self.last))

    def afterwards(self, action: sa.ColumnElement[int]) -> Condition:
        return action.in_(actions_after(self.last))

    def asked(self, action: sa.ColumnElement[int]) -> Condition:
        """The one action that was asked for, or else all of the period."""
        return action == self.order.action if self.order.action else self.during(action)

    def on_its_days(self, day: sa.ColumnElement[str]) -> Condition:
        return day.between(self.first.isoformat(), self.last.isoformat())

    @cached_property
    def aliases(self) -> list[int]:
        """Every record of the person asked for; empty if nobody was."""
        if not self.order.person:
            return []
        return people.aliases(self.view, people.surviving(self.view, self.order.person))

    def who(self, ids: Iterable[int | None]) -> dict[int, Who]:
        asked = self.view.people(ids)
        known = asked | self.view.people(row["merged_into"] for row in asked.values())
        kept = {person: known[row["merged_into"] or person] for person, row in asked.items()}
        return {
            person: Who(row["name"], row["member_no"] or "", row["id"])
            for person, row in kept.items()
        }

    def local(self, moment: int) -> datetime:
        return local(moment, self.view.zone)

    def each(self, items: Sequence[_Item]) -> Iterator[_Item]:
        """The items of a long task, with word of how far it has got."""
        for done, item in enumerate(items, 1):
            yield item
            if self._progress:
                self._progress(done, len(items))

    @property
    def days(self) -> Message:
        if self.first == self.last:
            return long_day(self.last)
        return msg("{first} to {last}", first=short_day(self.first), last=short_day(self.last))

    def document(self, **content: Any) -> Document:
        """The report's layout under the club's letterhead, with these fields of a `Document`."""
        view = self.view
        blank = Document(
            layout=load_layout(self.order.name),
            printed_at=self._printed_at,
            printed_by=view.caller.name,
            club=view.settings.name,
            address=view.settings.address,
        )
        # A handout carries its own date, which need not lie within the period.
        dated = Message() if blank.layout.page_per_part and content.get("parts") else self.days
        return replace(blank, **{"subtitle": dated, **content})


@query(*ANY_STAFF)
def latest_day(view: View) -> date:
    """The last club day on which anyone came, played or paid; signing in is not activity."""
    today, scalar = view.day.isoformat(), view.connection.scalar
    visit, sitting = tables.visit, tables.sitting
    busy = sa.or_(*(sa.exists().where(table.c.action == DATED.c.seq) for table in _ACTIVITY))
    days = [
        scalar(sa.select(day).where(day <= today, real).order_by(day.desc()).limit(1))
        for day, real in (
            (DATED.c.club_day, busy),
            (visit.c.club_day, visit.c.status != VisitStatus.UNDONE),
            (sitting.c.club_day, sitting.c.status != SittingStatus.UNDONE),
        )
    ]
    return date.fromisoformat(max(filter(None, days), default=today))


def long_day(day: date) -> Message:
    return msg(
        "{weekday} {day} {month} {year}",
        weekday=weekday_name(day),
        day=day.day,
        month=month_name(day),
        year=day.year,
    )
