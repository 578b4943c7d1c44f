"""What members owe the club, and what players owe one another from past tables."""

from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.amounts import need_positive
from rummyclub.desk.billing.namesakes import names_in_club
from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import AccountKind, Transfer, TransferKind
from rummyclub.store import tables
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg

_account, _person = tables.account, tables.person


class Debt(NamedTuple):
    """What one player owes another from past tables."""

    debtor: int
    creditor: int
    debtor_name: str
    creditor_name: str
    paise: int


class Due(NamedTuple):
    """What a member owes the club."""

    person: int
    name: str
    member_no: str
    paise: int


@query(*ANY_STAFF)
def table_debts(view: View, person: int = 0) -> list[Debt]:
    """What players owe one another from past tables, largest first; or just one person's."""
    # Each debt is in two accounts that mirror one another, so either side finds it.
    claims = sa.select(*_account.c["person", "other", "balance"])
    if person:
        claims = claims.where(
            _account.c.person == person, _account.c.other.is_not(None), _account.c.balance != 0
        )
    else:
        claims = claims.where(_account.c.kind == AccountKind.IOU, _account.c.balance > 0)
    owed = [
        (other, own, paise) if paise > 0 else (own, other, -paise)
        for own, other, paise in view.rows(claims)
    ]
    names = names_in_club(view, (party for debt in owed for party in debt[:2]))
    debts = [Debt(one, other, names[one], names[other], paise) for one, other, paise in owed]
    return sorted(debts, key=lambda debt: (-debt.paise, debt.debtor, debt.creditor))


@query(*ANY_STAFF)
def dues(view: View) -> list[Due]:
    """Who owes the club, largest first."""
    owing = (
        sa.select(*_person.c["id", "name", "member_no"], _account.c.balance)
        .join(_account, _account.c.person == _person.c.id)
        .where(_account.c.kind == AccountKind.MEMBER, _account.c.balance < 0)
        .order_by(_account.c.balance, _person.c.id)
    )
    return [
        Due(person, name, number or "", -paise) for person, name, number, paise in view.rows(owing)
    ]


@use_case(ActionKind.WRITE_OFF, COMMITTEE)
def write_off(work: Work, person: int, paise: int) -> None:
    need_positive(paise)
    work.need_reason(msg("Give the reason for the write-off."))
    account = accounts.member(person)
    if paise > (due := max(-work.balance(account), 0)):
        raise Refusal(
            msg(
                "{name} owes the club {owed}, not {amount}.",
                name=work.name(person),
                owed=rupees(due),
                amount=rupees(paise),
            )
        )
    off = Transfer(
        accounts.WAIVED, account, paise, TransferKind.WRITE_OFF, person=person, note=work.reason
    )
    work.write.post([off])
    work.say(
        msg("{amount} of {name}'s dues written off.", amount=rupees(paise), name=work.name(person))
    )


@use_case(ActionKind.DEBT_PAID, *ANY_STAFF)
def pay_debt(work: Work, debtor: int, creditor: int, paise: int) -> None:
    """One player pays another what was carried forward from a table. No club money moves."""
    need_positive(paise)
    claim, names = accounts.iou(creditor, debtor), work.names((debtor, creditor))
    if paise > (owed := max(work.balance(claim), 0)):
        raise Refusal(
            msg(
                "{debtor} owes {creditor} {owed}, not {amount}.",
                debtor=names[debtor],
                creditor=names[creditor],
                owed=rupees(owed),
                amount=rupees(paise),
            )
        )
    paid = Transfer(
        claim, accounts.iou(debtor, creditor), paise, TransferKind.DEBT_PAID, person=debtor
    )
    work.write.post([paid])
    work.say(
        msg(
            "{debtor} paid {creditor} {amount}.",
            debtor=names[debtor],
            creditor=names[creditor],
            amount=rupees(paise),
        )
    )
    if owed > paise:
        work.say(msg("{amount} is still owed.", amount=rupees(owed - paise)))
