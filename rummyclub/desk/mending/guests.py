"""Putting right a guest's name, or who their host is (G28)."""

from dataclasses import replace

from rummyclub.desk.billing.card_fees import charge_fee, fee_as_charged
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ATTENDANT, COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.desk.floor.door import checked_host
from rummyclub.desk.mending import visits
from rummyclub.errors import Refusal
from rummyclub.money.accounts import FeeMethod
from rummyclub.store import tables
from rummyclub.text.messages import msg


@use_case(ActionKind.PERSON, ATTENDANT, COMMITTEE)
def correct_guest(work: Work, guest_id: int, name: str, host: int) -> None:
    """Today's fee goes to the new host. If it was paid, its receipt is issued again."""
    guest = people.person(work, guest_id)
    today = [visit for visit in visits.visits_to_mend(work, guest_id) if visit.host]
    if not (guest.guest and today):
        raise Refusal(msg("{name} is not a guest.", name=guest.name))
    row = people.to_row(replace(guest, name=name))
    work.say(msg("{name} is the guest of {host}.", name=row["name"], host=work.name(host)))
    # An earlier visit with another host was no part of this slip.
    for visit in (one for one in today if one.host == today[-1].host != host):
        _, price = fee_as_charged(work, visit.id)
        work.write.update(tables.visit, visit.id, host=checked_host(work, guest, host))
        if visit.fee:
            paid = visits.strike_fee(work, visit)
            charge_fee(
                work,
                replace(guest, name=row["name"]),
                price,
                payer=host,
                method=FeeMethod(paid.method) if paid else FeeMethod.ACCOUNT,
                reference=paid.reference if paid else "",
            )
    if row["name"] != guest.name:
        work.write.update(tables.person, guest_id, name=row["name"], search_key=row["search_key"])
