"""Reading the audit trail: who did what, when and where."""

import re
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.confidence import REASON, SUMMARY, read_by
from rummyclub.desk.core.kinds import action_label
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.store import chain, tables
from rummyclub.store.days import DATED
from rummyclub.text.messages import Message
from rummyclub.text.spelling import latin_digits

PAGE = 200
_MOST_WORDS = 12
_SEAL = re.compile(r"[0-9a-f]{4}(-[0-9a-f]{4}){1,4}\.?", re.IGNORECASE)
_action = tables.action


@dataclass(frozen=True)
class TrailEntry:
    seq: int
    at: int
    actor: str
    desk: str
    # As it is stored, which need not be an `ActionKind` of this release.
    kind: str
    summary: str
    reason: str
    hash: str

    @property
    def label(self) -> Message:
        return action_label(self.kind)

    @property
    def seal(self) -> str:
        return chain.seal(self.hash)


@dataclass(frozen=True)
class TrailPage:
    """Entries, the newest first. `more` is true if older ones match too."""

    entries: tuple[TrailEntry, ...]
    more: bool


@query(*ANY_STAFF)
def trail(
    view: View, words: str = "", *, last_day: date | None = None, before: int | None = None
) -> TrailPage:
    """Entries that have all the `words`, up to the club day `last_day` and below entry `before`.

    A seal, or its first two groups or more, finds the entry that it seals.
    """
    columns = (*_action.c["seq", "at", "actor", "desk", "kind"], SUMMARY, REASON, _action.c.hash)
    wanted = sa.select(*columns).order_by(_action.c.seq.desc()).limit(PAGE + 1)
    if before is not None:
        wanted = wanted.where(_action.c.seq < before)
    if last_day is not None:
        wanted = wanted.where(_action.c.seq <= _last_entry(view, last_day))
    said = _action.c.actor + " " + _action.c.desk + " " + _action.c.kind
    said = said + " " + SUMMARY + " " + REASON
    for word in words.replace("\0", " ").split()[:_MOST_WORDS]:
        found = said.icontains(word, autoescape=True)
        if (figures := latin_digits(word)) != word:
            found |= said.icontains(figures, autoescape=True)
        if _SEAL.fullmatch(figures):
            found |= _action.c.hash.startswith(figures.rstrip(".").replace("-", "").lower())
        wanted = wanted.where(found)
    rows = view.rows(wanted, **read_by(view.caller))
    entries = tuple(TrailEntry(*row) for row in rows[:PAGE])
    return TrailPage(entries, len(rows) > PAGE)


def _last_entry(view: View, day: date) -> int:
    latest = (
        sa.select(DATED.c.seq)
        .where(DATED.c.club_day <= day.isoformat())
        .order_by(DATED.c.club_day.desc(), DATED.c.seq.desc())
    )
    return view.connection.scalar(latest.limit(1)) or 0
