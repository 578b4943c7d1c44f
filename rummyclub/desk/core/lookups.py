"""The small things that many screens ask for."""

from collections.abc import Iterable
from datetime import date, tzinfo
from typing import NamedTuple

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.seating.room import Room


class Version(NamedTuple):
    """Whatever is shown is out of date once this has changed."""

    # The last action's number, and its hash, since a restore may end on the same number.
    seq: int
    hash: str
    minute: int
    zone: tzinfo


@query()
def version(view: View) -> Version:
    return Version(view.head.seq, view.head.hash, view.now // 60, view.zone)


@query()
def settings(view: View) -> Settings:
    return view.settings


@query()
def open_day(view: View) -> date:
    return view.day


@query(*ANY_STAFF)
def room(view: View) -> Room:
    return view.room


@query(*ANY_STAFF)
def names(view: View, people: Iterable[int]) -> dict[int, str]:
    return view.names(people)


@query(*ANY_STAFF)
def name(view: View, person: int) -> str:
    return view.name(person)
