"""Who came: the attendance and guest register."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from rummyclub.desk.core.kinds import VisitStatus
from rummyclub.desk.reports.scope import Scope, Who
from rummyclub.document import Document, ReportRow
from rummyclub.store import tables

_visit = tables.visit


class Attendance(NamedTuple):
    """One visit."""

    day: date  # The club day.
    came_at: int
    left_at: int | None  # None while they are still in.
    who: Who
    host: Who | None  # Only a guest has one.
    fee: int  # In paise.


def visits(scope: Scope) -> list[Attendance]:
    made = scope.view.states(_visit, scope.on_its_days(_visit.c.club_day)).values()
    found = [row for row in made if row["status"] != VisitStatus.UNDONE]
    who = scope.who(person for row in found for person in (row["person"], row["host"]))
    return [
        Attendance(
            day=date.fromisoformat(row["club_day"]),
            came_at=row["came_at"],
            left_at=row["left_at"],
            who=who[row["person"]],
            host=who.get(row["host"]),
            fee=row["fee"],
        )
        for row in sorted(found, key=lambda row: row["club_day"])
    ]


def attendances(made: list[Attendance], *, guests: bool) -> set[tuple[date, Who]]:
    """Someone who steps out and comes back has attended once that day."""
    return {(visit.day, visit.who) for visit in made if bool(visit.host) == guests}


def attendance(scope: Scope) -> Document:
    made = visits(scope)
    members, guests = attendances(made, guests=False), attendances(made, guests=True)
    days = Counter(member for _, member in members)
    rows: dict[str, list[ReportRow]] = {
        "figures": [(len(members), len(days), len(guests), sum(visit.fee for visit in made))],
        "members": [
            (*_times(scope, visit), visit.who.number, visit.who.name, visit.fee)
            for visit in made
            if not visit.host
        ],
        "guests": [
            (*_times(scope, visit), visit.who.name, visit.host.label, visit.fee)
            for visit in made
            if visit.host
        ],
    }
    if scope.first != scope.last:
        rows["days"] = [(one.number, one.name, count) for one, count in sorted(days.items())]
    return scope.document(rows=rows)


def _times(scope: Scope, visit: Attendance) -> ReportRow:
    return (
        visit.day,
        scope.local(visit.came_at),
        scope.local(visit.left_at) if visit.left_at else None,
    )
