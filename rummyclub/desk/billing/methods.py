"""The ways in which money is handed over, and the reference that each needs."""

from rummyclub.errors import BadInput
from rummyclub.money.accounts import TILLS, Method
from rummyclub.text.messages import joined, msg
from rummyclub.text.spelling import latin_digits

METHODS = {
    Method.CASH: msg("Cash"),
    Method.UPI: msg("UPI"),
    Method.CHEQUE: msg("Cheque"),
    Method.CARD: msg("Card"),
    Method.BANK_TRANSFER: msg("Bank transfer"),
    Method.MAIN_ACCOUNT: msg("Main club account"),
}
# What each calls its reference, and how a missing one is asked for.
REFERENCES = {
    Method.UPI: (msg("UPI reference"), msg("Give the UPI reference.")),
    Method.CHEQUE: (msg("Cheque number and bank"), msg("Give the cheque's number.")),
    Method.CARD: (
        msg("Approval code on the slip"),
        msg("Give the approval code from the card machine's slip."),
    ),
    Method.BANK_TRANSFER: (msg("Bank's reference"), msg("Give the bank's reference.")),
    Method.MAIN_ACCOUNT: (
        msg("Main club's voucher"),
        msg("Give the number of the main club's voucher, or of the member's account there."),
    ),
}


def checked_method(given: str) -> Method:
    if given not in TILLS:
        raise BadInput(msg("Choose one of these: {ways}.", ways=joined(METHODS.values(), ", ")))
    return Method(given)


def paid_by(method: Method, reference: str, *, shared: bool = False) -> str:
    """
    >>> str(paid_by(Method.UPI, "4711", shared=True))
    'UPI 4711 (shared payment)'
    """
    return marked(joined((METHODS[method], latin_digits(reference).rstrip())), shared=shared)


def marked(text: str, *, shared: bool) -> str:
    return msg("{how} (shared payment)", how=text) if shared else text
