"""The links that phones open, and whom each admits.

A token names what it reaches and is signed with the club's random key, so none is stored, and
each desk gives the same one. It stops working when anything that was signed has changed.
"""

import hmac
import re
import secrets
from base64 import b32encode
from dataclasses import dataclass
from enum import StrEnum

import sqlalchemy as sa

from rummyclub.desk.core import staff_list
from rummyclub.desk.core.callers import ANY_STAFF, SCOREKEEPER, Caller
from rummyclub.desk.core.floor_log import Payload
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import NotAllowed
from rummyclub.seating.room import Sitting
from rummyclub.store import tables
from rummyclub.store.writer import StoredRow, fetch
from rummyclub.text.messages import msg

PAIRING_SECONDS = 10 * 60

_SIGNATURE_BYTES = 20
_TOKEN = re.compile(r"([tlps])([0-9]{1,15})-[a-z2-7]{32}")
_KEY = sa.select(tables.link_key)
_noted = tables.floor_event


class Scope(StrEnum):
    """What a token reaches. The value is its first letter."""

    TABLE = "t"
    LOBBY = "l"
    PAIRING = "p"
    SCOREKEEPER = "s"


class DeviceStatus(StrEnum):
    WAITING = "waiting"
    PAIRED = "paired"
    REVOKED = "revoked"


class LinkRevoked(Payload, frozen=True):
    kind = "link revoked"  # not shown


_LAST_REVOKED = sa.select(sa.func.max(_noted.c.action)).where(
    _noted.c.sitting == sa.bindparam("sitting"), _noted.c.kind == LinkRevoked.kind
)


class DeadLink(NotAllowed):
    """It reads the same whether the link was wrong, has ended or was revoked."""

    def __init__(self) -> None:
        super().__init__(
            msg(
                "This link does not work, or has ended. If your table has closed, the desk has "
                "its settlement. Otherwise, ask the desk for a new code."
            )
        )


@dataclass(frozen=True)
class Access:
    """What a token has been found to reach."""

    scope: Scope
    # Of the sitting or the device, and 0 for the lobby.
    number: int
    caller: Caller


@dataclass(frozen=True)
class Link:
    scope: Scope
    number: int
    name: str
    token: str


@query(*ANY_STAFF)
def open_links(view: View) -> list[Link]:
    """One for each table in play, and last the lobby's."""
    room = view.room
    at_tables = [
        Link(Scope.TABLE, sitting.id, room.name(sitting), _table_token(view, sitting))
        for sitting in room.sittings
    ]
    return [*at_tables, Link(Scope.LOBBY, 0, msg("Lobby"), _lobby_token(view))]


@query()
def admit(view: View, token: str) -> Access:
    named = _TOKEN.fullmatch(token)
    found = named and _access(view, Scope(named[1]), int(named[2]))
    if not found or not hmac.compare_digest(found[1], token):
        raise DeadLink
    return found[0]


def _access(view: View, scope: Scope, number: int) -> tuple[Access, str] | None:
    """With the token that would give it."""
    if scope is Scope.LOBBY:
        return Access(scope, 0, Caller(msg("Lobby"))), _lobby_token(view)
    if scope is Scope.TABLE:
        sitting = next((one for one in view.room.sittings if one.id == number), None)
        if sitting is None:
            return None
        caller = Caller(view.room.name(sitting), device=msg("a player's phone"), sitting=number)
        return Access(scope, number, caller), _table_token(view, sitting)
    device = fetch(view.connection, tables.device, number)
    holder = device and holder_of(view, device)
    if not (device and holder and _is_usable(view, scope, device)):
        return None
    roles = frozenset([SCOREKEEPER] if scope is Scope.SCOREKEEPER else [])
    caller = Caller(holder, roles, device["name"])
    return Access(scope, number, caller), device_token(view, scope, device)


def _is_usable(view: View, scope: Scope, device: StoredRow) -> bool:
    """A code that has been used is still admitted, for a phone that never heard the answer."""
    if scope is Scope.SCOREKEEPER:
        return bool(device["status"] == DeviceStatus.PAIRED)
    fresh = abs(view.now - device["since"]) <= PAIRING_SECONDS
    return bool(fresh and device["status"] != DeviceStatus.REVOKED)


def holder_of(view: View, device: StoredRow) -> str | None:
    """Whose name its actions bear. None once they are no longer a scorekeeper."""
    if device["staff"] is None:
        return None if staff_list.everyone(view) else msg("Scorekeeper")
    holder = staff_list.account(view, device["staff"])
    return holder.name if holder and SCOREKEEPER in holder.roles else None


def device_token(view: View, scope: Scope, device: StoredRow) -> str:
    return _token(view, scope, device["id"], device["since"])


def _table_token(view: View, sitting: Sitting) -> str:
    revoked = view.connection.scalar(_LAST_REVOKED, {"sitting": sitting.id})
    return _token(view, Scope.TABLE, sitting.id, revoked or 0)


def _lobby_token(view: View) -> str:
    return _token(view, Scope.LOBBY, 0, view.rows(_KEY)[0].lobby)


def _token(view: View, scope: Scope, number: int, edition: int) -> str:
    name, key = f"{scope}{number}", view.rows(_KEY)[0].secret
    signature = hmac.digest(key.encode(), f"{name} {edition}".encode(), "sha256")
    return f"{name}-{b32encode(signature[:_SIGNATURE_BYTES]).decode().lower()}"


@use_case(ActionKind.DEVICE_REVOKED, *ANY_STAFF, any_clock=True)
def revoke_table_link(work: Work, sitting_id: int) -> None:
    table = work.room.name(work.room.sitting(sitting_id))
    work.note(LinkRevoked(), sitting=sitting_id)
    work.say(msg("{table} has a new link. Its phones must scan the new code.", table=table))


@use_case(ActionKind.DEVICE_REVOKED, *ANY_STAFF, any_clock=True)
def revoke_lobby_link(work: Work) -> None:
    work.write.update(tables.link_key, 1, lobby=work.seq)
    work.say(msg("The lobby board has a new link. The old one no longer works."))


def revoke_all(work: Work) -> None:
    """After a restore, which would otherwise bring back whatever was revoked since the backup."""
    work.write.update(tables.link_key, 1, secret=secrets.token_hex(32))
    device = tables.device
    for (number,) in work.rows(sa.select(device.c.id).where(device.c.status != "revoked")):
        work.write.update(device, number, status=DeviceStatus.REVOKED)
