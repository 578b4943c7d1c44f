"""What staff are told, and offered, when they deal with a table's money."""

from collections.abc import Mapping, Sequence

from rummyclub.desk.play.settling import TableMoney
from rummyclub.money.settlement import Payment, net_by_pair
from rummyclub.scoring.game import KITTY
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, joined, msg, plural

# With more, the form would outgrow a small display, and its unticked rows already name them.
_PAIRS_NAMED = 4


def held_out(money: TableMoney) -> Message:
    """Empty unless a deal is disputed."""
    if not money.disputed:
        return Message()
    return plural(
        "{count} disputed deal held out until the committee decides (G30).",
        "{count} disputed deals held out until the committee decides (G30).",
        money.disputed,
    )


def handover_due(money: TableMoney) -> Message:
    """Empty unless the kitty is to change hands."""
    outgoing, incoming = money.sitting.handover_from, money.sitting.master
    if money.closed or not (outgoing and incoming):
        return Message()
    return msg(
        "{outgoing} is to count the kitty and hand it to {incoming}.",
        outgoing=money.names[outgoing],
        incoming=money.names[incoming],
    )


def reopened(money: TableMoney, *, ever_cleared: bool) -> Message:
    """Empty unless the table's closing payments were taken back."""
    if money.closed or not ever_cleared:
        return Message()
    return msg("This table is open again. Its payments must be ticked again at the close.")


def difference_owed(money: TableMoney) -> Message:
    """Empty unless something is unpaid of what a change after the close called for."""
    if not any(one.corrective and one.unpaid for one in money.made):
        return Message()
    return msg(
        "A correction has left a difference owing. If it has been made good, or the right "
        "amounts were paid in the first place, tick it under Mark payments…"
    )


def unpaid_with_kitty(unpaid: Sequence[Payment], *, closes: bool) -> Message:
    """Money in and money out are not added, as one rupee is often both. Empty if all is paid."""
    coming = sum(one.paise for one in unpaid if one.payee == KITTY)
    going = sum(one.paise for one in unpaid if one.payer == KITTY)
    lines = []
    if coming:
        lines.append(msg("{amount} is not yet paid into the kitty.", amount=rupees(coming)))
    if going:
        lines.append(msg("{amount} is not yet taken out of the kitty.", amount=rupees(going)))
    if lines:
        lines.append(
            msg("Whatever one player still owes another is carried as a debt.")
            if closes
            else msg("What is not paid now stays on the sheet, to settle at the close.")
        )
    return joined(lines, "\n")


def unpaid_as_debts(unpaid: Sequence[Payment], keeper: int, names: Mapping[int, str]) -> Message:
    """A line for each pair. What the kitty owes, its keeper owes. Empty if no debt is left."""
    debts = net_by_pair(
        Payment(keeper if payer == KITTY else payer, keeper if payee == KITTY else payee, paise)
        for payer, payee, paise in unpaid
    )
    if not debts:
        return Message()
    amount = rupees(sum(debt.paise for debt in debts))
    total = msg("{amount} is not paid, and is carried as debts.", amount=amount)
    if len(debts) > _PAIRS_NAMED:
        return total
    lines = [
        msg(
            "{debtor} owes {creditor} {amount}.",
            debtor=names[payer],
            creditor=names[payee],
            amount=rupees(paise),
        )
        for payer, payee, paise in debts
    ]
    return joined([total, *lines], "\n")
