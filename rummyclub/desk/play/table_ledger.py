"""A table's own money: its balances, paying off a leaver, and clearing it at the close."""

from collections.abc import Iterable, Sequence
from datetime import date

import sqlalchemy as sa

from rummyclub.desk.billing.charges import price_today
from rummyclub.desk.billing.struck_out import tax_of
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import PaymentMade
from rummyclub.desk.core.kinds import VisitStatus
from rummyclub.desk.core.people import person as person_of
from rummyclub.desk.core.people import surviving
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.play.handed_over import HandedOver, amounts_paid
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import (
    Account,
    AccountKind,
    Transfer,
    TransferKind,
)
from rummyclub.money.gst import Tax
from rummyclub.money.settlement import Payment, fewest_payments, net_by_pair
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
            tax=_tax_at(work, sitting_id, one.kind),
        )
        for one in transfers
        if club in (one.source, one.target)
    ]
    work.write.post([*transfers, *mirrored], sitting_id)
    rooms.touch(work.write, sitting_id)


def _tax_at(view: View, sitting_id: int, kind: TransferKind) -> Tax | None:
    """A sitting keeps the tax that it began with, so that a correction takes back the same."""
    transfer = tables.transfer
    first = sa.select(transfer).where(
        transfer.c.sitting == sitting_id,
        transfer.c.kind == kind,
        transfer.c.target == accounts.income_account(kind).key,
    )
    for row in view.rows(first.order_by(transfer.c.action).limit(1)):
        return tax_of(row)
    return price_today(view, 0, kind).tax


@query(*ANY_STAFF)
def kitty_payments(view: View, sitting: Sitting, people: Iterable[int]) -> list[Payment]:
    """What these players would settle now: losers pay in first, then winners take what it holds."""
    owed = balances(view, sitting)
    cash, payments = -owed[KITTY], []
    for person in sorted(people, key=owed.__getitem__):
        taken = min(owed[person], cash)
        cash -= taken
        if taken:
            payments.append(
                Payment(KITTY, person, taken) if taken > 0 else Payment(person, KITTY, -taken)
            )
    return payments


def pay_off(work: Work, sitting: Sitting, people: Sequence[int], paid: HandedOver) -> None:
    """Settle with the kitty master. What is not paid stays on the sheet."""
    kitty = accounts.kitty(sitting.id)
    for payment, paise in amounts_paid(kitty_payments(work, sitting, people), paid).items():
        if not paise:
            continue
        person = payment.payee if payment.payer == KITTY else payment.payer
        taken = paise if payment.payer == KITTY else -paise
        name, amount = work.name(person), rupees(paise)
        if taken > (cash := -work.balance(kitty)):
            raise Refusal(
                msg(
                    "The kitty holds only {held}, so {name} cannot take {amount} from it. "
                    "Tick those who pay in, or give a part payment.",
                    held=rupees(cash),
                    name=name,
                    amount=amount,
                )
            )
        own = accounts.play(sitting.id, person)
        post(work, sitting.id, [Transfer(own, kitty, taken, TransferKind.SETTLED, person=person)])
        work.say(
            msg("{name} takes {amount} from the kitty.", name=name, amount=amount)
            if taken > 0
            else msg("{name} pays {amount} into the kitty.", name=name, amount=amount)
        )


def say_what_is_left(work: Work, sitting: Sitting, people: Iterable[int]) -> None:
    """It does not say when to pay, since after a split the payments are asked for at once."""
    owed, table = balances(work, sitting), work.room.name(sitting)
    for person in filter(owed.__getitem__, people):
        name, amount = work.name(person), rupees(abs(owed[person]))
        work.say(
            msg("{name} is still owed {amount} at {table}.", name=name, amount=amount, table=table)
            if owed[person] > 0
            else msg(
                "{name} still owes {amount} at {table}.", name=name, amount=amount, table=table
            )
        )


def clear(work: Work, scores: SittingSheets, paid: HandedOver = None) -> None:
    """Bring the table's accounts to zero in the fewest payments.

    What is unpaid is carried forward by name.
    """
    sitting, debts = scores.sitting, []
    for payment, made in amounts_paid(fewest_payments(balances(work, sitting)), paid).items():
        payer, payee, paise = payment
        cleared = Transfer(
            account(sitting.id, payee), account(sitting.id, payer), paise, TransferKind.CLOSING
        )
        outside = beyond_the_table(work, scores, payment, work.day, paid=made, owing=paise - made)
        work.write.post([cleared, *outside], sitting.id)
        work.note(PaymentMade(payer, payee, paise, unpaid=paise - made), sitting=sitting.id)
        debts += [
            Payment(debt.source.person, debt.source.other, debt.paise)
            for debt in outside
            if debt.kind == TransferKind.TABLE_DEBT
        ]
        if scores.closed and CLUB in (payer, payee):
            _say_share(work, outside[-1])
    # A kitty master may owe one player twice over: the kitty's cash, and a loss of their own.
    for debt in net_by_pair(debts):
        _say_debt(work, debt, with_total=scores.closed)


def _say_share(work: Work, owing: Transfer) -> None:
    name, amount = work.name(owing.source.person), rupees(abs(owing.paise))
    work.say(
        msg("{amount} is added to {name}'s dues to the club.", amount=amount, name=name)
        if owing.paise > 0
        else msg("{amount} is taken off {name}'s dues to the club.", amount=amount, name=name)
    )


def _say_debt(work: Work, debt: Payment, *, with_total: bool) -> None:
    """A difference found after the close may only add to a debt between the two, or lessen it."""
    debtor, creditor = work.name(debt.payer), work.name(debt.payee)
    work.say(
        msg(
            "{debtor} owes {creditor} {amount}.",
            debtor=debtor,
            creditor=creditor,
            amount=rupees(debt.paise),
        )
    )
    if not with_total:
        return
    total = work.balance(accounts.iou(debt.payee, debt.payer))
    if not total:
        work.say(msg("That cancels what was owed the other way."))
    elif total != debt.paise:
        work.say(
            msg(
                "With what was owed before, {debtor} now owes {creditor} {amount}.",
                debtor=debtor if total > 0 else creditor,
                creditor=creditor if total > 0 else debtor,
                amount=rupees(abs(total)),
            )
        )


def beyond_the_table(
    view: View, scores: SittingSheets, payment: Payment, day: date, *, paid: int, owing: int
) -> list[Transfer]:
    """What a closing payment of that day leaves: a debt, or the club's share.

    `paid` and `owing` are paise, or changes in them. The last transfer is that of what is owing.
    """
    payer, payee = (kitty_keeper(scores.sitting) if p == KITTY else p for p in payment[:2])
    note = f"{scores.table}, {short_day(scores.day)}"
    if CLUB in (payer, payee):
        sign, member = (1, payer) if payee == CLUB else (-1, payee)
        member = _answerable_on(view, member, day)
        share = Transfer(accounts.CASH, accounts.TABLES, 0, TransferKind.TABLE_SHARE, note=note)
        return [
            share._replace(paise=sign * paid),
            share._replace(source=accounts.member(member), paise=sign * owing, person=member),
        ]
    payer, payee = surviving(view, payer), surviving(view, payee)
    if payer == payee:
        return []
    debt = accounts.iou(payer, payee), accounts.iou(payee, payer)
    return [Transfer(*debt, owing, TransferKind.TABLE_DEBT, person=payer, note=note)]


def _answerable_on(view: View, person: int, day: date) -> int:
    """A guest's host of that day (G28), though another may have brought the guest since."""
    visit = tables.visit
    latest = (
        sa.select(visit.c.host)
        .where(visit.c.person == person, visit.c.status != VisitStatus.UNDONE)
        .where(visit.c.club_day <= day.isoformat())
        .order_by(visit.c.id.desc())
        .limit(1)
    )
    host = view.connection.scalar(latest) if person_of(view, person).guest else None
    return surviving(view, host or person)
