"""Reading a time of day as someone types it."""

from datetime import datetime, timedelta, tzinfo

from rummyclub.errors import BadInput
from rummyclub.text.messages import msg
from rummyclub.text.spelling import latin_digits

# Each way of writing a time, and the hours after which a clock shows it again.
_PATTERNS = (("%I:%M%p", 24), ("%I%p", 24), ("%I:%M", 12), ("%H:%M", 24))


def next_time(text: str, now: int, zone: tzinfo) -> int:
    """When the clock will next show this time. Without am or pm, 9:30 may also mean 21:30."""
    plain = latin_digits(text).strip().upper().replace(".", ":").replace(" ", "")
    start = datetime.fromtimestamp(now, zone)
    for pattern, hours in _PATTERNS:
        try:
            moment = datetime.combine(start.date(), datetime.strptime(plain, pattern).time(), zone)
        except ValueError:
            continue
        while moment <= start:
            moment += timedelta(hours=hours)
        return int(moment.timestamp())
    raise BadInput(msg("{text} is not a time. Write it like 21:30 or 9:30 pm.", text=repr(text)))
