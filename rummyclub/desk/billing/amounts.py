"""The check on any amount that staff enter."""

from rummyclub.errors import BadInput
from rummyclub.limits import AMOUNT
from rummyclub.text.messages import msg


def need_positive(paise: int) -> None:
    if paise <= 0:
        raise BadInput(msg("The amount must be more than zero."))
    AMOUNT.check(paise)
