"""The time zone that a club takes from its computer, once."""

import warnings
from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

import tzlocal

_INDIA = "Asia/Kolkata"


def computer_zone() -> str:
    """Its name. A computer that gives only an offset gets a zone that now has that offset."""
    names, now = [_INDIA, "UTC"], datetime.now().astimezone()
    with warnings.catch_warnings(action="ignore"), suppress(LookupError, ValueError, OSError):
        names.insert(0, tzlocal.reload_localzone().key)

    def agrees(name: str) -> bool:
        return bool(name) and now.astimezone(ZoneInfo(name)).utcoffset() == now.utcoffset()

    return next(filter(agrees, names), "") or min(
        filter(agrees, available_timezones()), default=_INDIA
    )
