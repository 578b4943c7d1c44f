"""Photographs kept as evidence. A record names one by its digest, so the picture itself can go."""

from collections.abc import Iterator
from datetime import date, timedelta
from hashlib import sha256
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import Payload, floor_events, stands
from rummyclub.desk.core.kinds import ActionKind, SittingStatus
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.discipline.cases import IS_OPEN
from rummyclub.desk.play.sheets import Evidence, SheetLine, SittingSheets, cut_card, sitting_sheets
from rummyclub.errors import BadInput, Refusal
from rummyclub.limits import KEPT_PICTURE_BYTES, PICTURE_DAYS, PICTURES_A_SITTING, PICTURES_BYTES
from rummyclub.scoring.entries import DISPUTED
from rummyclub.store import tables
from rummyclub.store.days import day_of
from rummyclub.text.messages import Message, msg

_picture, _floor, _case = tables.picture, tables.floor_event, tables.case_file
_event, _entry, _game = tables.event, tables.entry, tables.game
_JPEG_BEGINS = b"\xff\xd8\xff"
_WITH_PICTURES = sa.select(_picture.c.sitting).correlate(None)
_STORED = (
    sa.select(*_picture.c["sitting", "digest"], day_of(), tables.sitting.c.status)
    .add_columns(sa.func.length(_picture.c.jpeg).label("size"))
    .select_from(_picture.join(tables.action).join(tables.sitting))
    .order_by(_picture.c.action)
)
_EVIDENCE = (
    sa.select(_game.c.sitting, _event.c.id, _entry.c.evidence)
    .select_from(_game.join(_event).join(_entry))
    .where(_entry.c.evidence.is_not(None), stands(_event.c.action))
    .order_by(_event.c.id, _entry.c.position)
)
_CORRECTIONS = (
    sa.select(*_event.c["id", "supersedes"])
    .join(_game)
    .where(_event.c.supersedes.is_not(None))
    .order_by(_event.c.id)
)
_DISPUTES = sa.select(_case.c.event, IS_OPEN).where(
    _case.c.sitting.in_(_WITH_PICTURES), _case.c.event.is_not(None), stands(_case.c.action)
)

# A sitting and a digest.
_Key = tuple[int, str]


class PictureAdded(Payload, frozen=True):
    """A photograph was added to a disputed deal after the deal was saved."""

    kind = "picture"
    # The event, as first written.
    event: int
    digest: str


class KeptPicture(NamedTuple):
    caption: Message
    # Empty once the picture has gone.
    jpeg: bytes
    shown_first: bool = False


GONE = msg("This photograph is no longer kept.")


def digest_of(jpeg: bytes) -> str:
    return sha256(jpeg).hexdigest()


@use_case(ActionKind.PICTURE_ADDED, *ANY_STAFF, for_table=True)
def keep_picture(work: Work, sitting_id: int, jpeg: bytes, line: int | None = None) -> None:
    """Keep a reduced picture, for `Evidence` to name. `line` adds it to that disputed deal."""
    if not jpeg.startswith(_JPEG_BEGINS) or len(jpeg) > KEPT_PICTURE_BYTES:
        raise BadInput(msg("That is not a picture that the app has read. Take it again."))
    scores, digest = sitting_sheets(work, sitting_id), digest_of(jpeg)
    if line is None:
        work.kind = ActionKind.PICTURE
        work.say(msg("{table}: photograph kept.", table=scores.table))
    else:
        _add_to_dispute(work, scores, line, digest)
    # One that is sent again is dated again, or it might go before its new deal is saved.
    _drop(work, (sitting_id, digest))
    tidy(work, work.day, room_for=len(jpeg))
    _make_room_at(work, sitting_id)
    work.write.keep(_picture, sitting=sitting_id, digest=digest, action=work.seq, jpeg=jpeg)


def _add_to_dispute(work: Work, scores: SittingSheets, event_id: int, digest: str) -> None:
    line = _line(scores, event_id)
    if DISPUTED.text not in line.event.notes:
        raise Refusal(msg("That deal is not disputed, so no photograph can be added to it."))
    if digest not in _added(work, scores.sitting.id, line):
        work.note(PictureAdded(line.first_id, digest), sitting=scores.sitting.id)
    work.say(msg("{table}: photograph added to the disputed deal.", table=scores.table))


def _line(scores: SittingSheets, event_id: int) -> SheetLine:
    for sheet in scores.sheets:
        for line in sheet.lines:
            if event_id in (line.id, line.first_id):
                return line
    raise Refusal(msg("That deal has just been corrected at another desk. Look at it again."))


def _added(view: View, sitting_id: int, line: SheetLine) -> list[str]:
    noted = floor_events(view, PictureAdded, _floor.c.sitting == sitting_id)
    return [one.data.digest for one in noted if one.data.event == line.first_id]


def may_have_pictures(line: SheetLine) -> bool:
    """By the line alone, which does not know what was added to its dispute."""
    disputed = any(DISPUTED.text in event.notes for event in (*line.was, line.event))
    return disputed or any(kept.picture for kept in line.evidence.values())


@query(*ANY_STAFF, for_table=True)
def pictures_of(view: View, sitting_id: int, event_id: int) -> list[KeptPicture]:
    """Those of one line, known by its present event or its first."""
    line = _line(sitting_sheets(view, sitting_id), event_id)
    hands = {kept.picture: player for player, kept in line.evidence.items() if kept.picture}
    names = view.names(hands.values())
    written = _written(view, _game.c.sitting == sitting_id)
    ever = (kept.picture for _, event, kept in written if event == line.first_id and kept.picture)
    added = _added(view, sitting_id, line)
    captions = {
        **dict.fromkeys(ever, msg("From before a correction")),
        **dict.fromkeys(added, msg("Added to the dispute")),
        **{digest: msg("{name}'s cards", name=names[player]) for digest, player in hands.items()},
    }
    wanted = sa.select(*_picture.c["digest", "jpeg"]).where(
        _picture.c.sitting == sitting_id, _picture.c.digest.in_(captions)
    )
    stored = dict(view.rows(wanted))
    if cut := cut_card(line.evidence.values()):
        captions = {
            digest: msg("{picture}, cut card {card}", picture=caption, card=cut)
            for digest, caption in captions.items()
        }
    return [
        KeptPicture(caption, stored.get(digest, b""), shown_first=digest in added[:1])
        for digest, caption in captions.items()
    ]


def tidy(work: Work, open_day: date, room_for: int = 0) -> None:
    """Drop the pictures whose time is up, and then the oldest until `room_for` bytes are free."""
    evidence, oldest_kept = _evidence(work), open_day - timedelta(PICTURE_DAYS)
    sizes: dict[_Key, int] = {}
    for row in work.rows(_STORED):
        key, day = (row.sitting, row.digest), date.fromisoformat(row.club_day)
        if key in evidence:
            wanted = evidence[key] or day >= oldest_kept
        else:  # At a table that plays on, its deal may be still to be saved.
            wanted = day >= open_day or row.status == SittingStatus.OPEN
        if wanted:
            sizes[key] = row.size
        else:
            _drop(work, key)
    excess = sum(sizes.values()) + room_for - PICTURES_BYTES
    for key in sorted(sizes, key=lambda key: evidence.get(key, False)):
        if excess <= 0:
            break
        _drop(work, key)
        excess -= sizes[key]


def _make_room_at(work: Work, sitting_id: int) -> None:
    """A full sitting gives up its oldest picture that is not evidence, so play is not held up."""
    here = [(sitting_id, row.digest) for row in work.rows(_STORED) if row.sitting == sitting_id]
    if len(here) < PICTURES_A_SITTING:
        return
    evidence = _evidence(work)
    spare = [key for key in here if key not in evidence]
    if not spare:
        raise Refusal(
            msg(
                "This table already has {limit} photographs as evidence, which is the limit. "
                "Enter the cards by hand.",
                limit=PICTURES_A_SITTING,
            )
        )
    _drop(work, spare[0])


def _evidence(view: View) -> dict[_Key, bool]:
    """The pictures of declarations and disputed deals, and whether each is in an open case."""
    disputes: dict[int, bool] = {}
    for event, is_open in view.rows(_DISPUTES):
        disputes[event] = disputes.get(event, False) or bool(is_open)
    found: dict[_Key, bool] = {}
    for key, event, declared in _references(view):
        if declared or event in disputes:
            found[key] = found.get(key, False) or disputes.get(event, False)
    return found


def _references(view: View) -> Iterator[tuple[_Key, int, bool]]:
    """Each with its line's first event, and whether it shows a declaration."""
    for sitting, event, kept in _written(view, _game.c.sitting.in_(_WITH_PICTURES)):
        yield (sitting, kept.picture), event, kept.is_ruling
    # Not by `floor_events`, which cannot see the action in progress.
    added = sa.select(*_floor.c["sitting", "data"]).where(
        _floor.c.sitting.in_(_WITH_PICTURES), _floor.c.kind == PictureAdded.kind
    )
    for sitting, data in view.rows(added.where(stands(_floor.c.action))):
        one = msgspec.json.decode(data, type=PictureAdded)
        yield (sitting, one.digest), one.event, False


def _written(view: View, games: sa.ColumnElement[bool]) -> Iterator[tuple[int, int, Evidence]]:
    """All evidence, even if since corrected away, with its sitting and its line's first event."""
    first: dict[int, int] = {}
    for event, corrected in view.rows(_CORRECTIONS.where(games)):
        first[event] = first.get(corrected, corrected)
    for sitting, event, kept in view.rows(_EVIDENCE.where(games)):
        yield sitting, first.get(event, event), msgspec.json.decode(kept, type=Evidence)


def _drop(work: Work, key: _Key) -> None:
    sitting_id, digest = key
    work.write.drop(_picture, sitting=sitting_id, digest=digest)


def altered(connection: sa.Connection) -> Iterator[Message]:
    """For `verify`. The digests are in the hash chain, so a picture that fits its own is true."""
    with connection.execute(sa.select(_picture), execution_options={"yield_per": 20}) as rows:
        for row in rows:
            if digest_of(row.jpeg) != row.digest:
                yield msg(
                    "The photograph of entry {seq}, at sitting {sitting}, was altered or damaged.",
                    seq=row.action,
                    sitting=row.sitting,
                )
