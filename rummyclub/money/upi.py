"""UPI: the club's address, the link that a payment code holds, and references."""

import re
import unicodedata
from urllib.parse import quote, urlencode

from rummyclub.errors import BadInput
from rummyclub.text.messages import msg
from rummyclub.text.spelling import latin_digits

_ADDRESS = re.compile(r"[a-z0-9][a-z0-9._-]+@[a-z][a-z0-9]+")
_REFERENCE = re.compile(r"(?<![0-9])[0-9]{12}(?![0-9])")
_LONGEST_TEXT = 50
# The first release took references of any length, and an index does not.
_LONGEST_KEY = 200


def checked_address(typed: str) -> str:
    """Only its form can be checked here. Whose it is shows when a code is scanned.

    >>> checked_address(" Card.Room@OkBank ")
    'card.room@okbank'
    """
    address = latin_digits(typed).strip().lower()
    if not _ADDRESS.fullmatch(address):
        raise BadInput(
            msg(
                "A UPI address is a name, @ and the bank's short name, like cardroom@bank, with no "
                "spaces. It is not an email address. Copy it from the bank's app or letter."
            )
        )
    return address


def pay_link(address: str, name: str, paise: int, note: str) -> str:
    """
    >>> pay_link("club@bank", "A & B Club", 1250_05, "Bill 7")
    'upi://pay?pa=club@bank&pn=A%20%26%20B%20Club&am=1250.05&cu=INR&tn=Bill%207'
    """
    fields = {
        "pa": address,
        "pn": name[:_LONGEST_TEXT],
        "am": f"{paise // 100}.{paise % 100:02}",
        "cu": "INR",
        "tn": note[:_LONGEST_TEXT],
    }
    return "upi://pay?" + urlencode(fields, safe="@", quote_via=quote)  # not shown


def reference_key(typed: str) -> str:
    """The same for one reference, however it is spaced or labelled, and in any script's digits.

    The keys are stored, so a change here needs a migration.

    >>> reference_key("UTR: ४१२३ 4567-8901"), reference_key("T-77 a")
    ('412345678901', 't77a')
    """
    plain = "".join(
        str(unicodedata.decimal(one, one))
        for one in unicodedata.normalize("NFKC", typed).casefold()
        if one.isalnum()
    )
    found = _REFERENCE.findall(plain)
    return found[0] if len(found) == 1 else plain[:_LONGEST_KEY]
