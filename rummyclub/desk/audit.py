"""Reading the audit trail: who did what, when and where."""

from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from rummyclub.desk.roles import ANY_STAFF
from rummyclub.desk.view import View
from rummyclub.store import chain, tables

PAGE = 200
_MOST_WORDS = 12
_action = tables.action


@dataclass(frozen=True)
class Entry:
    seq: int
    at: int
    actor: str
    desk: str
    kind: str
    summary: str
    reason: str
    hash: str

    @property
    def seal(self) -> str:
        return chain.seal(self.hash)


@dataclass(frozen=True)
class Page:
    """Entries, the newest first. `more` is true if older ones match too."""

    entries: tuple[Entry, ...]
    more: bool


def trail(
    view: View, words: str = "", *, last_day: date | None = None, before: int | None = None
) -> Page:
    """Entries that have all the `words`, up to the club day `last_day` and below entry `before`."""
    view.actor.require(*ANY_STAFF)
    columns = _action.c["seq", "at", "actor", "desk", "kind", "summary", "reason", "hash"]
    query = sa.select(*columns).order_by(_action.c.seq.desc()).limit(PAGE + 1)
    if before is not None:
        query = query.where(_action.c.seq < before)
    if last_day is not None:
        query = query.where(_action.c.seq <= _last_entry(view, last_day))
    said = _action.c.actor + " " + _action.c.desk + " " + _action.c.kind
    said = said + " " + _action.c.summary + " " + _action.c.reason
    for word in words.replace("\0", " ").split()[:_MOST_WORDS]:
        query = query.where(said.icontains(word, autoescape=True))
    rows = view.rows(query)
    entries = tuple(Entry(*row) for row in rows[:PAGE])
    return Page(entries, len(rows) > PAGE)


def _last_entry(view: View, day: date) -> int:
    latest = (
        sa.select(_action.c.seq)
        .where(_action.c.club_day <= day.isoformat())
        .order_by(_action.c.club_day.desc(), _action.c.seq.desc())
    )
    return view.connection.scalar(latest.limit(1)) or 0
