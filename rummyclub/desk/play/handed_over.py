"""What staff say was handed over. Nothing is paid until they say so."""

from collections.abc import Mapping, Sequence
from enum import Enum

from rummyclub.errors import BadInput
from rummyclub.money.settlement import Payment
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg


class InFull(Enum):
    ALL_PAID = "all paid"  # not shown


ALL_PAID = InFull.ALL_PAID
# Every payment that staff were shown, with the paise paid of it. `ALL_PAID` is for a caller
# that vouches for whatever is due, and None says that nothing was paid.
HandedOver = Mapping[Payment, int] | InFull | None


class PaymentsChanged(BadInput):
    """Staff were shown other payments than these, which are now due."""

    def __init__(self, payments: Sequence[Payment], *, shown_any: bool) -> None:
        super().__init__(
            msg("The sheet has just changed. These are the new payments.")
            if shown_any
            else msg("There is money to settle. Tick each payment that is made.")
        )
        self.payments = tuple(payments)


def amounts_paid(due: Sequence[Payment], paid: HandedOver) -> dict[Payment, int]:
    """The paise paid of each payment that is due, in the same order."""
    if paid is None or isinstance(paid, InFull):
        return {payment: payment.paise if paid else 0 for payment in due}
    if set(paid) != set(due):
        raise PaymentsChanged(due, shown_any=bool(paid))
    for payment in due:
        check_part(payment.paise, paid[payment])
    return {payment: paid[payment] for payment in due}


def check_part(whole: int, part: int) -> None:
    if not 0 <= part <= whole:
        raise BadInput(
            msg(
                "What is paid of {amount} must be between nothing and all, not {part}.",
                amount=rupees(whole),
                part=rupees(part),
            )
        )
