"""The hook for translation, and how dates and durations read on screen."""

from datetime import date, tzinfo

from PySide6.QtCore import QCoreApplication

from rummyclub.text.amounts import rupees
from rummyclub.text.dates import local


def tr(text: str) -> str:
    return QCoreApplication.translate("rummyclub", text)


def day_text(day: date | None) -> str:
    return f"{day.day} {day:%b %Y}" if day else ""


def moment_text(moment: int, zone: tzinfo | None) -> str:
    at = local(moment, zone)
    return f"{day_text(at)}, {at:%H:%M}"


def weekday_text(day: date) -> str:
    return f"{day:%A} {day_text(day)}"


def duration_text(seconds: int) -> str:
    hours, minutes = divmod(max(seconds, 0) // 60, 60)
    if hours:
        return tr("{} h {} min").format(hours, minutes)
    return tr("{} min").format(minutes)


def game_text(title: str, stake: int) -> str:
    return f"{title} · {rupees(stake) if stake else tr('points only')}"
