"""Saying afterwards what was really paid: of a closed table's payments, and by a leaver."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from rummyclub.desk.billing.amounts import need_positive
from rummyclub.desk.billing.struck_out import NOT_STRUCK
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import (
    Paid,
    PaymentMarked,
    in_force,
    payments_made,
)
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.play import kitty_counts, sheets, table_ledger
from rummyclub.desk.play.handed_over import check_part
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer, TransferKind
from rummyclub.scoring.game import KITTY, PARTY_NAMES
from rummyclub.seating.room import Sitting
from rummyclub.store import rooms, tables
from rummyclub.text.amounts import over_or_short, rupees
from rummyclub.text.messages import Message, msg

_transfer = tables.transfer
_REPAYMENTS = (TransferKind.DEBT_PAID, TransferKind.PAYMENT, TransferKind.WRITE_OFF)
_STANDING = (
    sa.select(*_transfer.c["action", "person", "target", "paise", "ref"])
    .where(in_force(_transfer.c.action), NOT_STRUCK)
    .order_by(_transfer.c.action)
)


@use_case(ActionKind.PAYMENT_MARKED, *ANY_STAFF)
def mark_payments(work: Work, sitting_id: int, paid: Mapping[Paid, int]) -> None:
    """For each payment as staff were shown it, the paise that have been paid of it in all.

    The difference is posted in the open day, so a sealed day stays as it was.
    """
    scores = sheets.sitting_sheets(work, sitting_id)
    if not set(paid) <= set(payments_made(work, sitting_id)):
        raise BadInput(msg("The payments have changed since they were shown. Look at them again."))
    for made, paise in paid.items():
        check_part(made.payment.paise, paise)
        if made.payment.paise - paise != made.unpaid:
            _mark(work, scores, made, made.payment.paise - paise)
    if not work.sentences:
        work.say(msg("No payment was changed."))


def _mark(work: Work, scores: SittingSheets, made: Paid, unpaid: int) -> None:
    sitting, more = scores.sitting, made.unpaid - unpaid
    moves = table_ledger.beyond_the_table(
        work, scores, made.payment, made.day, paid=more, owing=-more
    )
    if moves and moves[-1].paise < 0 < more:
        _check_not_repaid(work, made, moves[-1])
    work.write.post(moves, sitting.id)
    rooms.touch(work.write, sitting.id)
    payer, payee, paise = made.payment
    work.note(PaymentMarked(made.action, payer, payee, unpaid), sitting=sitting.id)
    names = {**work.names(sitting.columns), **PARTY_NAMES}
    names[KITTY] = names[table_ledger.kitty_keeper(sitting)]
    work.say(_as_marked(names[payer], names[payee], paise, unpaid))


def _as_marked(payer: str, payee: str, paise: int, unpaid: int) -> Message:
    amount = rupees(paise)
    if not unpaid:
        return msg("{payer} has paid {payee} {amount}.", payer=payer, payee=payee, amount=amount)
    if unpaid == paise:
        return msg(
            "{payer} has not paid {payee} {amount}, and owes it.",
            payer=payer,
            payee=payee,
            amount=amount,
        )
    return msg(
        "{payer} still owes {payee} {rest} of {amount}.",
        payer=payer,
        payee=payee,
        rest=rupees(unpaid),
        amount=amount,
    )


def _check_not_repaid(view: View, made: Paid, lessening: Transfer) -> None:
    """A debt that has been paid under Dues and debts must not be paid a second time here."""
    debtor = lessening.source
    owed = max(-view.balance(debtor), 0)
    if -lessening.paise <= owed:
        return
    since = _STANDING.where(_transfer.c.action > made.action, _transfer.c.target == debtor.key)
    if view.rows(since.where(_transfer.c.kind == TransferKind.DEBT_REPLACED).limit(1)):
        raise Refusal(
            msg(
                "{name}'s debt was replaced by agreement, and is now {owed}, not {amount}. "
                "Record the payment under Dues and debts, or put the old debts back there first.",
                name=view.name(debtor.person),
                owed=rupees(owed),
                amount=rupees(-lessening.paise),
            )
        )
    if view.rows(since.where(_transfer.c.kind.in_(_REPAYMENTS)).limit(1)):
        raise Refusal(
            msg(
                "{name} has paid towards this under Dues and debts, and now owes {owed}, "
                "not {amount}. It must not be recorded twice.",
                name=view.name(debtor.person),
                owed=rupees(owed),
                amount=rupees(-lessening.paise),
            )
        )


class Settlement(NamedTuple):
    action: int = 0
    # The paise taken from the kitty; below zero, paid into it.
    taken: int = 0


def last_settlements(view: View, sitting_id: int) -> dict[int, Settlement]:
    """Each player's latest with the kitty, less any part of it that has been unmarked."""
    kitty = accounts.kitty(sitting_id).key
    settled = _STANDING.where(
        _transfer.c.sitting == sitting_id, _transfer.c.kind == TransferKind.SETTLED
    )
    taken: Counter[tuple[int, int]] = Counter()
    for row in view.rows(settled):
        taken[row.person, row.ref or row.action] += row.paise if row.target == kitty else -row.paise
    return {person: Settlement(action, paise) for (person, action), paise in taken.items() if paise}


@use_case(ActionKind.PAYMENT_MARKED, *ANY_STAFF)
def unmark_settlement(work: Work, sitting_id: int, person: int, paise: int) -> None:
    """This much of a player's last settlement with the kitty was marked, and was not made.

    It is owed on the sheet again, or if the table has closed, carried forward by name.
    """
    need_positive(paise)
    scores, name = sheets.sitting_sheets(work, sitting_id), work.name(person)
    marked_in, marked = last_settlements(work, sitting_id).get(person, Settlement())
    if paise > abs(marked):
        raise Refusal(
            msg(
                "{name} is marked as having settled {marked} with the kitty, not {amount}.",
                name=name,
                marked=rupees(abs(marked)),
                amount=rupees(paise),
            )
        )
    taken, kitty = paise if marked > 0 else -paise, accounts.kitty(sitting_id)
    back = Transfer(
        kitty, accounts.play(sitting_id, person), taken, TransferKind.SETTLED, person=person
    )
    table_ledger.post(work, sitting_id, [back._replace(ref=marked_in)])
    work.say(
        msg("{name} did not take {amount} from the kitty.", name=name, amount=rupees(paise))
        if taken > 0
        else msg("{name} did not pay {amount} into the kitty.", name=name, amount=rupees(paise))
    )
    _restate_count(work, scores.sitting, marked_in, taken)
    if scores.closed:
        table_ledger.clear(work, scores)
    elif work.balance(kitty) > 0:
        raise Refusal(
            msg(
                "Without that the kitty could not have paid out what it is marked as paying. "
                "First unmark {amount} that was taken from it.",
                amount=rupees(work.balance(kitty)),
            )
        )
    else:
        table_ledger.say_what_is_left(work, scores.sitting, [person])


def _restate_count(work: Work, sitting: Sitting, marked_in: int, more_cash: int) -> None:
    """The next count was held against a wrong book, and somebody bore the difference."""
    counts = kitty_counts.standing_counts(work, sitting.id)
    if not (later := [first for first in counts if first > marked_in]):
        return
    old = counts[min(later)]
    expected, bears = old.data.expected + more_cash, kitty_counts.club_bears(old.data)
    new = msgspec.structs.replace(
        old.data,
        expected=expected,
        to_club=bears or old.data.cash > expected,
        club_bears=bears,
        replaces=old.action,
    )
    kitty_counts.record(work, sitting, old.person, new, old)
    work.say(
        msg(
            "The count of {amount} made afterwards is now {difference}.",
            amount=rupees(new.cash),
            difference=over_or_short(new.cash - expected),
        )
    )
