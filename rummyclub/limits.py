"""How much a user may give. docs/limits.md states each of these, and a test holds it to that."""

from dataclasses import dataclass

from rummyclub.errors import BadInput
from rummyclub.money.amounts import MOST_PAISE
from rummyclub.text.amounts import rupees


@dataclass(frozen=True)
class Limit:
    """`field` begins the refusal's sentence, as in "The name"."""

    field: str
    most: int

    def fault(self, value: str | int) -> str:
        """The refusal, or "" for a value within the limit."""
        size = len(value) if isinstance(value, str) else abs(value)
        return self._refusal(size) if size > self.most else ""

    def check(self, value: str | int) -> None:
        if fault := self.fault(value):
            raise BadInput(fault)

    def written(self, size: int) -> str:
        return f"{size:,}"

    def _refusal(self, size: int) -> str:
        # Python refuses to write out a number of thousands of digits.
        shown = self.written(size) if size < 10**30 else "over 30 digits long"
        return f"{self.field} is {shown}, and the limit is {self.written(self.most)}. Correct it."


class Text(Limit):
    def _refusal(self, size: int) -> str:
        return f"{self.field} has {size:,} characters, and the limit is {self.most:,}. Shorten it."


class Money(Limit):
    def written(self, size: int) -> str:
        return rupees(size)


NAME = Text("The name", 200)
MEMBER_NUMBER = Text("The member number", 50)
MOBILE = Text("The mobile number", 30)
EMAIL = Text("The email address", 254)
CATEGORY = Text("The category", 100)
CLUB_NAME = Text("The club's name", 200)
CLUB_ADDRESS = Text("The club's address", 500)
TABLE_NAME = Text("The table's name", 60)
RESERVATION = Text("The reservation", 200)
REASON = Text("The reason", 1000)
REFERENCE = Text("The payment's reference", 100)
COMPLAINT = Text("The complaint", 10_000)
REPLY = Text("The reply or decision", 10_000)
ENTRY = Text("The entry", 500)
NOTE = Text("The deal's note", 1000)
HAND = Text("The hand kept as evidence", 500)
CUT_CARD = Text("The cut card", 50)
RULING = Text("The ruling kept as evidence", 10_000)
RULE_LINE = Text("A line of a rule file", 2000)
RULE_TEXT = Text("A title or clause in a rule file", 200)

VOTES = Limit("The number of votes", 100)
RESULT = Limit("The net result in points", 999_999)

AMOUNT = Money("The amount", MOST_PAISE)
COUNTED = Money("The amount counted", MOST_PAISE)
FEE = Money("A fee or fixed fine", 10_00_000_00)
STAKE = Money("The stake", 1_00_000_00)
# A 64-bit column holds 9,000 times this. A balance and a transfer share the limit, so that any
# balance can be moved at once, as a merge or a day's close must do.
LEDGER = Money("The sum that this would put in the books", 10**15)
