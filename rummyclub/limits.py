"""How much a user may give. docs/limits.md states each of these, and a test holds it to that."""

from dataclasses import dataclass

from rummyclub.errors import BadInput
from rummyclub.money.amounts import MOST_PAISE
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, msg
from rummyclub.text.words import NO_WORDS


@dataclass(frozen=True)
class Limit:
    """The most that one thing may be."""

    field: Message  # Names the thing at the start of a sentence, as in "The name".
    most: int  # Characters of a text, paise of an amount, or else the number itself.

    def fault(self, value: str | int) -> Message:
        """The refusal, which is empty for a value within the limit."""
        size = len(value) if isinstance(value, str) else abs(value)
        return self._refusal(size) if size > self.most else NO_WORDS

    def check(self, value: str | int) -> None:
        if fault := self.fault(value):
            raise BadInput(fault)

    def written(self, size: int) -> str:
        return f"{size:,}"

    def _refusal(self, size: int) -> Message:
        most = self.written(self.most)
        # Python refuses to write out a number of thousands of digits.
        if size >= 10**30:
            return msg(
                "{field} is over 30 digits long, and the limit is {most}. Correct it.",
                field=self.field,
                most=most,
            )
        return msg(
            "{field} is {size}, and the limit is {most}. Correct it.",
            field=self.field,
            size=self.written(size),
            most=most,
        )


class Text(Limit):
    def _refusal(self, size: int) -> Message:
        return msg(
            "{field} has {size} characters, and the limit is {most}. Shorten it.",
            field=self.field,
            size=self.written(size),
            most=self.written(self.most),
        )


class Money(Limit):
    def written(self, size: int) -> str:
        return rupees(size)


NAME = Text(msg("The name"), 200)
MEMBER_NUMBER = Text(msg("The member number"), 50)
MOBILE = Text(msg("The mobile number"), 30)
EMAIL = Text(msg("The email address"), 254)
CATEGORY = Text(msg("The category"), 100)
CLUB_NAME = Text(msg("The club's name"), 200)
CLUB_ADDRESS = Text(msg("The club's address"), 500)
LEDGER_NAME = Text(msg("The name in Tally"), 200)
TABLE_NAME = Text(msg("The table's name"), 60)
ACCOUNT_NAME = Text(msg("The account's name"), 60)
NAMED_ACCOUNTS = Limit(msg("The number of accounts on the list"), 40)
RESERVATION = Text(msg("The reservation"), 200)
DEVICE_NAME = Text(msg("The device's name"), 60)
WIFI_NAME = Text(msg("The Wi-Fi's name"), 64)
REMARK = Text(msg("The message to the desk"), 200)
REASON = Text(msg("The reason"), 1000)
REFERENCE = Text(msg("The payment's reference"), 100)
COMPLAINT = Text(msg("The complaint"), 10_000)
REPLY = Text(msg("The reply or decision"), 10_000)
ENTRY = Text(msg("The entry"), 500)
NOTE = Text(msg("The deal's note"), 1000)
HAND = Text(msg("The hand kept as evidence"), 500)
CUT_CARD = Text(msg("The cut card"), 50)
DIGEST = Text(msg("The photograph's digest"), 64)
RULING = Text(msg("The ruling kept as evidence"), 10_000)
RULE_LINE = Text(msg("A line of a rule file"), 2000)
RULE_TEXT = Text(msg("A title or clause in a rule file"), 200)

PICTURE_MEGABYTES = 40
# A phone that is sold as having 64 stays within this.
PICTURE_MEGAPIXELS = 70
KEPT_PICTURE_BYTES = 150_000
PICTURES_A_SITTING = 100
PICTURE_DAYS = 90
# All of a club's pictures together.
PICTURES_BYTES = 50_000_000

QUANTITY = Limit(msg("The quantity"), 999)
VOTES = Limit(msg("The number of votes"), 100)
RESULT = Limit(msg("The net result in points"), 999_999)

AMOUNT = Money(msg("The amount"), MOST_PAISE)
COUNTED = Money(msg("The amount counted"), MOST_PAISE)
FEE = Money(msg("A fee or fixed fine"), 10_00_000_00)
STAKE = Money(msg("The stake"), 1_00_000_00)
# A 64-bit column holds 9,000 times this. A balance and a transfer share the limit, so that any
# balance can be moved at once, as a merge or a day's close must do.
LEDGER = Money(msg("The sum that this would put in the books"), 10**15)
