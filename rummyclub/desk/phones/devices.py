"""A scorekeeper's own phone or tablet: pairing it at the desk, and revoking it."""

from dataclasses import dataclass

import sqlalchemy as sa

from rummyclub.desk.core import staff_list
from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE, SCOREKEEPER
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.staff_list import Staff
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.phones import links
from rummyclub.desk.phones.links import DeviceStatus, Scope
from rummyclub.errors import BadInput, NotAllowed, Refusal
from rummyclub.store import tables
from rummyclub.text.messages import msg

_device = tables.device


@dataclass(frozen=True)
class Device:
    id: int
    name: str
    # Empty if its holder is no longer a scorekeeper, and so it no longer works.
    holder: str
    paired: bool
    since: int


@query(*ANY_STAFF)
def devices(view: View) -> list[Device]:
    """Those that are paired, or whose code can still be used."""
    waiting = (_device.c.status == DeviceStatus.WAITING) & (
        _device.c.since >= view.now - links.PAIRING_SECONDS
    )
    wanted = sa.select(_device).where(waiting | (_device.c.status == DeviceStatus.PAIRED))
    return [
        Device(
            id=row.id,
            name=row.name,
            holder=links.holder_of(view, row._asdict()) or "",
            paired=row.status == DeviceStatus.PAIRED,
            since=row.since,
        )
        for row in view.rows(wanted.order_by(_device.c.id))
    ]


@query(*ANY_STAFF)
def possible_holders(view: View) -> list[Staff]:
    """The committee may pair a device for any scorekeeper, and a scorekeeper only their own."""
    caller = view.caller
    return [
        one
        for one in staff_list.everyone(view)
        if one.active and SCOREKEEPER in one.roles
        if COMMITTEE in caller.roles or one.name == caller.name
    ]


@use_case(ActionKind.DEVICE, SCOREKEEPER, COMMITTEE)
def begin_pairing(work: Work, staff_id: int | None, name: str) -> int:
    """`staff_id` is None only in a club that has no accounts. Returns the device's number."""
    name = " ".join(name.split())
    if not name:
        raise BadInput(msg("Give the device a name, so that the audit trail can tell it apart."))
    if any(one.paired and one.name.casefold() == name.casefold() for one in devices(work)):
        raise BadInput(
            msg("A device is already called {name}. Revoke it, or choose another name.", name=name)
        )
    _check_holder(work, staff_id)
    work.say(msg("A code was made for pairing {name}.", name=name))
    return work.write.create(
        _device, staff=staff_id, name=name, status=DeviceStatus.WAITING, since=work.now
    )


@query(SCOREKEEPER, COMMITTEE)
def pairing_token(view: View, device_id: int) -> str:
    device = view.row(_device, device_id)
    _check_holder(view, device["staff"])
    return links.device_token(view, Scope.PAIRING, device)


def _check_holder(view: View, staff_id: int | None) -> None:
    holders = {one.id for one in possible_holders(view)} if staff_list.everyone(view) else {None}
    if staff_id not in holders:
        raise NotAllowed(
            msg("A device is paired for a scorekeeper, by that person or by the committee.")
        )


@use_case(ActionKind.DEVICE_PAIRED)
def pair(work: Work, code: str) -> int:
    """Open to whoever holds the code, once."""
    access = links.admit(work, code)
    if access.scope is not Scope.PAIRING:
        raise links.DeadLink
    if work.row(_device, access.number)["status"] != DeviceStatus.WAITING:
        raise Refusal(msg("This code has been used already. Ask the desk for a new one."))
    work.write.update(_device, access.number, status=DeviceStatus.PAIRED)
    work.say(
        msg("{device} is paired for {name}.", device=access.caller.device, name=access.caller.name)
    )
    return access.number


@query()
def paired_token(view: View, device_id: int) -> str:
    """For the phone whose `pair` has just succeeded."""
    return links.device_token(view, Scope.SCOREKEEPER, view.row(_device, device_id))


@use_case(ActionKind.DEVICE_REVOKED, *ANY_STAFF, any_clock=True)
def revoke(work: Work, device_id: int) -> None:
    name = work.row(_device, device_id)["name"]
    work.write.update(_device, device_id, status=DeviceStatus.REVOKED)
    work.say(msg("{name} is revoked, and can no longer reach the club.", name=name))
