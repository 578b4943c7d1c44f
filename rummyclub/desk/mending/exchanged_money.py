"""The money that goes with a seat when the right person is put in it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rummyclub.desk.billing import receipts
from rummyclub.desk.billing.card_fees import charge_fee, fee_as_charged
from rummyclub.desk.billing.struck_out import Posted, posted_today, strike_out
from rummyclub.desk.billing.waivers import WAIVABLE, charges_of
from rummyclub.desk.core import people
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.discipline.fines import OFFENCES, charge_fine, fine_note
from rummyclub.desk.mending import visits
from rummyclub.desk.mending.visits import Paid
from rummyclub.desk.play import sheets
from rummyclub.money import accounts
from rummyclub.money.accounts import Account, AccountKind, FeeMethod, Transfer, TransferKind
from rummyclub.money.prices import Price
from rummyclub.store import tables
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg

_transfer, _visit = tables.transfer, tables.visit


class Period(NamedTuple):
    start: int
    end: int

    def holds(self, moment: int) -> bool:
        return self.start <= moment <= self.end


class WrongFine(NamedTuple):
    posted: Posted
    offender: int


def move_table_money(
    work: Work, plan: Mapping[int, Mapping[int, int]], payers: Mapping[int, int]
) -> None:
    """`plan` gives, by sitting, the right person for each wrong one.

    `payers` gives the member who answers for each of them, who owes any share of the club's.
    """
    moves: list[tuple[Posted, Transfer]] = []
    debts: dict[Account, Mapping[int, int]] = {}
    for sitting_id, right in plan.items():
        columns = sheets.sitting_sheets(work, sitting_id).sitting.columns
        members = {
            payers[wrong]: payers[person]
            for wrong, person in right.items()
            # A host who plays at the same table has a share of their own.
            if payers[wrong] == wrong or payers[wrong] not in columns
        }
        for one in posted_today(work, _transfer.c.sitting == sitting_id):
            old = one.transfer
            new = _renamed(old, members if old.kind == TransferKind.TABLE_SHARE else right)
            if new != old:
                moves.append((one, new))
                if old.kind == TransferKind.TABLE_DEBT:
                    debts[old.target] = right
    for one in posted_today(work, _transfer.c.kind == TransferKind.DEBT_PAID):
        if one.transfer.source in debts:
            moves.append((one, _renamed(one.transfer, debts[one.transfer.source])))
    strike_out(work, (one for one, _ in moves))
    for one, new in moves:
        if new.source != new.target:
            work.write.post([new._replace(ref=0)], one.sitting)


def _renamed(old: Transfer, right: Mapping[int, int]) -> Transfer:
    def mended(account: Account) -> Account:
        person, other = (right.get(one, one) for one in (account.person, account.other))
        return account._replace(person=person, other=other)

    return old._replace(
        source=mended(old.source),
        target=mended(old.target),
        person=right.get(old.person, old.person),
    )


def fines_of(view: View, wrong: int, payer: int, period: Period, given_to: int) -> list[WrongFine]:
    """The fixed fines of the `period`. One that has been waived costs nobody, and stays."""
    own = _transfer.c.person == payer
    waivers = posted_today(view, own, _transfer.c.kind == TransferKind.WAIVER)
    waived = {one.transfer.ref for one in waivers if one.transfer.clause not in WAIVABLE}
    # A host's account also holds their guests' fines, which only the note tells apart.
    names = people.person(view, wrong).name, view.names((wrong, given_to))[wrong], view.name(wrong)
    notes = {fine_note(clause, name, guest=payer != wrong) for clause in OFFENCES for name in names}
    return [
        WrongFine(one, given_to)
        for one in posted_today(view, own, _transfer.c.kind == TransferKind.FINE)
        if period.holds(one.at)
        and one.transfer.source.kind == AccountKind.MEMBER
        and one.transfer.note in notes
        and one.action not in waived
    ]


def move_fines(work: Work, fines: Sequence[WrongFine]) -> None:
    strike_out(work, (fine.posted for fine in fines))
    for posted, offender in fines:
        old, member = posted.transfer, people.answerable(work, offender)
        note = fine_note(old.clause, work.name(offender), guest=member != offender)
        charge_fine(work, member, Price(old.paise, old.tax), old.clause, note)
        work.say(
            msg(
                "A fine of {amount} goes to {name}.",
                amount=rupees(old.paise),
                name=work.names((member, old.person))[member],
            )
        )


def pay_towards_fee(work: Work, person: int, fee: int, paid: Sequence[Paid]) -> None:
    """For a `fee` that has been put on account, since it is not what was paid at the door."""
    for one in paid:
        if kept := min(one.paise, fee):
            work.say(msg("{amount} of it was paid at the door.", amount=rupees(kept)))
            _receipt_again(work, people.answerable(work, person), one._replace(paise=kept))
            fee -= kept
        if one.paise > kept:
            visits.say_hand_back(work, one.paise - kept, one.method)


def move_guests_and_payments(work: Work, wrong: int, person: int, period: Period) -> None:
    """What was paid on account in the wrong name, and the guests who were brought in it."""
    for paid in visits.payments_today(work, wrong):
        if period.holds(paid.at) and paid.purpose == receipts.ON_ACCOUNT:
            receipts.cancel(work, paid.receipt)
            _receipt_again(work, people.answerable(work, person), paid)
    host = people.answerable(work, person)
    if host != wrong:
        _move_charges(work, wrong, host, period)
    for visit in visits.visits_today(work, _visit.c.host == wrong):
        if period.holds(visit.came_at) and host != wrong:
            guest = people.person(work, visit.person)
            fines = fines_of(work, guest.id, wrong, period, given_to=guest.id)
            _, price = fee_as_charged(work, visit.id)
            work.write.update(_visit, visit.id, host=host)
            work.say(msg("{guest} is the guest of {host}.", guest=guest.name, host=work.name(host)))
            if visit.fee:
                at_door = visits.strike_fee(work, visit)
                method = FeeMethod(at_door.method) if at_door else FeeMethod.ACCOUNT
                reference = at_door.reference if at_door else ""
                charge_fee(work, guest, price, payer=host, method=method, reference=reference)
            move_fines(work, fines)


def _move_charges(work: Work, wrong: int, member: int, period: Period) -> None:
    """Each takes its receipt with it. One that has been waived costs nobody, and stays."""
    own = _transfer.c.person == wrong, _transfer.c.kind == TransferKind.CHARGE
    waived = {one.id[0] for one in charges_of(work, wrong) if one.waived}
    posted = posted_today(work, *own)
    moving = [one for one in posted if period.holds(one.at) and one.action not in waived]
    strike_out(work, moving)
    for one in moving:
        work.write.post([one.transfer._replace(source=accounts.member(member), person=member)])
        work.say(msg("{item} goes to {name}.", item=one.transfer.note, name=work.name(member)))
    bought = {(one.action, one.transfer.note) for one in moving}
    for paid in visits.payments_today(work, wrong):
        if (paid.action, paid.purpose) in bought:
            receipts.cancel(work, paid.receipt)
            _receipt_again(work, member, paid)


def _receipt_again(work: Work, person: int, paid: Paid) -> None:
    receipts.issue(
        work,
        receipts.ReceiptKind.PAYMENT,
        person=person,
        paise=paid.paise,
        method=paid.method,
        reference=paid.reference,
        purpose=paid.purpose,
    )
