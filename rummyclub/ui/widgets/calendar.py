"""A calendar in the language being spoken. Qt's own Marathi one would change the digits too."""

from datetime import date

from PySide6.QtCore import QDate, QLocale
from PySide6.QtWidgets import QCalendarWidget, QStyledItemDelegate, QTableView, QToolButton

from rummyclub.text.dates import month_name
from rummyclub.text.messages import words
from rummyclub.ui import theme
from rummyclub.ui.words import tr


class Calendar(QCalendarWidget):
    def __init__(self, day: date) -> None:
        super().__init__()
        self.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        self.setMinimumHeight(15 * theme.font().pixelSize())
        self.setSelectedDate(QDate(day.year, day.month, day.day))
        days = self.findChild(QTableView)
        month = self.findChild(QToolButton, "qt_calendar_monthbutton")
        assert days
        assert month
        days.setItemDelegate(_DayNames(days))
        for choice in month.menu().actions():
            choice.setText(_month(choice.data()))
        month.setText(_month(day.month))
        self.currentPageChanged.connect(lambda _, number: month.setText(_month(number)))


def _month(number: int) -> str:
    return words(month_name(date.min.replace(month=number)))


class _DayNames(QStyledItemDelegate):
    def displayText(self, value: object, locale: QLocale | QLocale.Language) -> str:
        ours = (tr("Mon"), tr("Tue"), tr("Wed"), tr("Thu"), tr("Fri"), tr("Sat"), tr("Sun"))
        short = QLocale.FormatType.ShortFormat
        names = {QLocale().standaloneDayName(at, short): name for at, name in enumerate(ours, 1)}
        return names.get(str(value), str(value))
