"""A table's own money: its balances, paying off a leaver, and clearing it at the close."""

from collections.abc import Iterable, Mapping, Sequence

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import PaymentMade
from rummyclub.desk.core.people import answerable, surviving
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.errors import BadInput
from rummyclub.money import accounts
from rummyclub.money.accounts import (
    Account,
    AccountKind,
    Transfer,
    TransferKind,
)
from rummyclub.money.settlement import Payment, fewest_payments
from rummyclub.scoring.game import CLUB, KITTY, POT
from rummyclub.seating.room import Sitting
from rummyclub.store import rooms, tables
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import short_day
from rummyclub.text.messages import msg

_ACCOUNTS = {POT: accounts.pot, CLUB: accounts.club_share, KITTY: accounts.kitty}
_PARTIES = {account_at(0).kind: party for party, account_at in _ACCOUNTS.items()}

_BALANCES = sa.select(*tables.account.c["kind", "person", "balance"]).where(
    tables.account.c.sitting == sa.bindparam("sitting")
)


def account(sitting_id: int, party: int) -> Account:
    if party in _ACCOUNTS:
        return _ACCOUNTS[party](sitting_id)
    return accounts.play(sitting_id, party)


def party(of: Account) -> int:
    return _PARTIES.get(of.kind, of.person)


@query(*ANY_STAFF)
def balances(view: View, sitting: Sitting) -> dict[int, int]:
    """By party: the players in column order, then the kitty, the club and the pot."""
    found = dict.fromkeys((*sitting.columns, KITTY, CLUB, POT), 0)
    for kind, person, balance in view.rows(_BALANCES, sitting=sitting.id):
        found[_PARTIES.get(AccountKind(kind), person)] = balance
    return found


def kitty_keeper(sitting: Sitting) -> int:
    """Who answers for the kitty: the outgoing master until it has been counted."""
    return sitting.handover_from or sitting.master or sitting.columns[0]


def post(work: Work, sitting_id: int, transfers: Sequence[Transfer]) -> None:
    """Whatever the club gains or loses at a table is posted in its own ledger at once."""
    club = accounts.club_share(sitting_id)
    mirrored = [
        Transfer(
            accounts.TABLES,
            accounts.income_account(one.kind),
            one.paise if one.target == club else -one.paise,
            one.kind,
        )
        for one in transfers
        if club in (one.source, one.target)
    ]
    work.write.post([*transfers, *mirrored], sitting_id)
    rooms.touch(work.write, sitting_id)


def pay_off(work: Work, sitting: Sitting, people: Iterable[int], most: int | None = None) -> None:
    """Settle with the kitty master: losers pay in first, then winners take what it holds.

    `most` limits a part payment. What is not paid stays on the sheet until the close.
    """
    if most is not None and most < 0:
        raise BadInput(msg("A part payment cannot be below zero."))
    owed = balances(work, sitting)
    cash = -owed[KITTY]
    for person in sorted(people, key=owed.__getitem__):
        paid = min(owed[person], cash)
        if most is not None:
            paid = max(min(paid, most), -most)
        cash -= paid
        name = work.name(person)
        if paid:
            own, kitty = accounts.play(sitting.id, person), accounts.kitty(sitting.id)
            post(
                work, sitting.id, [Transfer(own, kitty, paid, TransferKind.SETTLED, person=person)]
            )
            amount = rupees(abs(paid))
            work.say(
                msg("{name} takes {amount} from the kitty.", name=name, amount=amount)
                if paid > 0
                else msg("{name} pays {amount} into the kitty.", name=name, amount=amount)
            )
        if left := owed[person] - paid:
            amount = rupees(abs(left))
            work.say(
                msg(
                    "{name} is still owed {amount}, to settle at the close.",
                    name=name,
                    amount=amount,
                )
                if left > 0
                else msg(
                    "{name} still owes {amount}, to settle at the close.", name=name, amount=amount
                )
            )


def clear(
    work: Work, scores: SittingSheets, *, paid: bool, unpaid: Mapping[Payment, int] | None = None
) -> None:
    """Bring the table's accounts to zero in the fewest payments.

    Each is taken as `paid` or not, except that `unpaid` gives the part of some that is not.
    What is unpaid is carried forward by name.
    """
    sitting, unpaid = scores.sitting, unpaid or {}
    payments = fewest_payments(balances(work, sitting))
    if not set(unpaid) <= set(payments):
        raise BadInput(msg("The payments have changed since they were shown. Look at them again."))
    for payment in payments:
        payer, payee, paise = payment
        owing = unpaid.get(payment, 0 if paid else paise)
        if not 0 <= owing <= paise:
            raise BadInput(
                msg(
                    "What is paid of {amount} must be between nothing and all.",
                    amount=rupees(paise),
                )
            )
        cleared = Transfer(
            account(sitting.id, payee), account(sitting.id, payer), paise, TransferKind.CLOSING
        )
        work.write.post([cleared, *_outside(work, scores, payment, owing)], sitting.id)
        work.note(PaymentMade(payer, payee, paise, unpaid=owing), sitting=sitting.id)


def _outside(work: Work, scores: SittingSheets, payment: Payment, owing: int) -> list[Transfer]:
    """What a closing payment leaves beyond the table: a debt, or the club's share."""
    payer, payee = (kitty_keeper(scores.sitting) if p == KITTY else p for p in payment[:2])
    note = f"{scores.table}, {short_day(scores.day)}"
    if CLUB in (payer, payee):
        sign, member = (1, payer) if payee == CLUB else (-1, payee)
        member = answerable(work, member)
        share = Transfer(accounts.CASH, accounts.TABLES, 0, TransferKind.TABLE_SHARE, note=note)
        return [
            share._replace(paise=sign * (payment.paise - owing)),
            share._replace(source=accounts.member(member), paise=sign * owing, person=member),
        ]
    if not owing:
        return []
    payer, payee = surviving(work, payer), surviving(work, payee)
    if payer == payee:
        return []
    work.say(
        msg(
            "{debtor} owes {creditor} {amount}.",
            debtor=work.name(payer),
            creditor=work.name(payee),
            amount=rupees(owing),
        )
    )
    debt = accounts.iou(payer, payee), accounts.iou(payee, payer)
    return [Transfer(*debt, owing, TransferKind.TABLE_DEBT, person=payer, note=note)]
