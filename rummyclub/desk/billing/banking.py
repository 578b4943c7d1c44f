"""Money that is not cash waits in its method's account until the bank's statement shows it."""

from rummyclub.desk.billing import named_accounts, receipts
from rummyclub.desk.billing.amounts import need_positive
from rummyclub.desk.billing.methods import METHODS, checked_method
from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput, Refusal
from rummyclub.money.accounts import EXPENSES, TILLS, AccountKind, Method, Transfer, TransferKind
from rummyclub.store import tables
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import joined, msg


@query(*ANY_STAFF)
def waiting(view: View) -> dict[Method, int]:
    """Below zero where refunds have yet to be recorded as leaving the bank."""
    return {method: -view.balance(till) for method, till in TILLS.items() if method != Method.CASH}


@use_case(ActionKind.CLEARED, COMMITTEE)
def reach_bank(
    work: Work, method: Method, paise: int, bank: int = 0, charges: int = 0, *, back: bool = False
) -> None:
    """`paise` reached the bank, which kept `charges` besides. With `back`, both run the other way,
    for a refund or to put right an earlier day's entry.
    """
    need_positive(paise)
    method, held = checked_method(method), waiting(work)
    if method not in held:
        raise BadInput(msg("For cash, choose “Bank cash”."))
    if charges < 0:
        raise BadInput(msg("The bank's charges cannot be below zero."))
    how, amount = METHODS[method], rupees(paise)
    if back:
        work.need_reason(msg("Give the reason why this came out of the bank."))
        work.say(msg("{how}: {amount} came out of the bank.", how=how, amount=amount))
    elif paise + charges > held[method]:
        raise Refusal(
            msg(
                "{how}: {held} is waiting to reach the bank, not {amount}. Enter any missing "
                "payment first.",
                how=how,
                held=rupees(max(held[method], 0)),
                amount=rupees(paise + charges),
            )
        )
    else:
        work.say(msg("{how}: {amount} reached the bank.", how=how, amount=amount))
    account, note = named_accounts.chosen(work, AccountKind.BANK, bank)
    till, kept = TILLS[method], joined((msg("Bank charges"), work.reason), ": ")
    moves = [
        Transfer(account, till, paise, TransferKind.BANKED, note=note),
        Transfer(EXPENSES, till, charges, TransferKind.PAID_OUT, note=kept),
    ]
    work.write.post(one.reversed() if back else one for one in moves)
    if charges:
        work.say(msg("The bank's charges were {amount}.", amount=rupees(charges)))


@use_case(ActionKind.BOUNCE, COMMITTEE)
def bounce_cheque(work: Work, receipt_id: int, bank: int | None = None) -> int:
    """The debt comes back. Give the `bank` if the cheque was recorded as having reached it."""
    work.need_reason(msg("Give the bank's reason for returning the cheque."))
    old = work.row(tables.receipt, receipt_id)
    if (old["kind"], old["method"]) != (receipts.ReceiptKind.PAYMENT, Method.CHEQUE):
        raise Refusal(msg("Only a payment by cheque can bounce. Make this receipt void instead."))
    answer = receipts.cancel(work, receipt_id, bounced=True)
    if bank is None and waiting(work)[Method.CHEQUE] < 0:
        raise Refusal(
            msg(
                "Less than {amount} in cheques is waiting to reach the bank, so this one was "
                "recorded as banked. Say in which account.",
                amount=rupees(old["paise"]),
            )
        )
    if bank is not None:
        account, note = named_accounts.chosen(work, AccountKind.BANK, bank)
        till = TILLS[Method.CHEQUE]
        work.write.post([Transfer(till, account, old["paise"], TransferKind.BANKED, note=note)])
    return answer
