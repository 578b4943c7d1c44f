"""One report on show, with its progress, and the buttons that print and save it."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget
from shiboken6 import isValid

from rummyclub.desk.core import people
from rummyclub.desk.core.places import data_folder
from rummyclub.desk.reports.catalogue import REPORTS
from rummyclub.desk.reports.output import suffix_of
from rummyclub.desk.reports.scope import Order, latest_day
from rummyclub.desk.reports.worker import Progressed
from rummyclub.errors import BadInput, RummyClubError
from rummyclub.exchange.files import save
from rummyclub.text.file_names import file_stem
from rummyclub.ui.hub import Hub
from rummyclub.ui.prefs import recall, remember
from rummyclub.ui.reports.job import Job
from rummyclub.ui.reports.pages import PageView, Printout
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, column, label, row, shortcut, show_message
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.widgets.files import ask_to_save
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.widgets.language import language_field
from rummyclub.ui.words import tr

_KINDS = {".pdf": "PDF", ".csv": "CSV", ".xlsx": "Excel"}


@dataclass
class _LastChoices:
    """What this desk chose last time."""

    roll: bool = False


class Preview(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._order = hub, Order("")
        self._choices_file = data_folder() / "reports.json"
        self._choices = hub.wait_for(partial(recall, self._choices_file, _LastChoices))
        self._printout: Printout | None = None
        self.job, self.pages = Job(self, hub.spare), PageView(hub)
        self._saving_as = ""
        self.job.stepped.connect(self._stepped)
        self.job.made.connect(self._made)
        self.job.failed.connect(self.fail)
        self.pages.turned.connect(self._update)
        self._lay_out()
        self._update()

    def _lay_out(self) -> None:
        self._paper = Choice(tr("Paper"), [(tr("A4"), False), (tr("80 mm roll"), True)])
        self._paper.choose(self._choices.roll)
        self._paper.currentIndexChanged.connect(self._paper_changed)
        self._language = language_field(self._hub.language)
        self._language.currentIndexChanged.connect(lambda: self.show_report(self._order))
        self._print = button(tr("Print…"), self._choose_printer, Look.PRIMARY)
        shortcut(self, "Ctrl+P", self._print.click)
        self._saves = [
            button(tr("Save {format}…", format=kind), partial(self._choose_file, suffix))
            for suffix, kind in _KINDS.items()
        ]
        self._back = button(
            tr("Previous"), lambda: self.pages.turn_to(self.pages.index - 1), repeats=True
        )
        self._next = button(
            tr("Next"), lambda: self.pages.turn_to(self.pages.index + 1), repeats=True
        )
        self._place, self.message = label(role=Look.MUTED), label(wrap=True)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self._bar.setFixedWidth(200)
        self._cancel = button(tr("Cancel"), self._cancelled)
        turning = (self._back, self._place, self._next)
        outputs = Flow(self._print, *self._saves, self._paper, self._language)
        tools = row(outputs, *turning, grow=outputs)
        status = row(self.message, self._bar, self._cancel, grow=self.message)
        self.setLayout(column(tools, self.pages, status, grow=self.pages))

    def show_report(self, order: Order) -> None:
        self._order = replace(order, roll=REPORTS[order.name].roll and self._paper.value)
        self._paper.setVisible(REPORTS[order.name].roll)
        self._language.setVisible(not REPORTS[order.name].own_language)
        self.pages.show_pdf(b"")
        self._make(".pdf")

    def fail(self, error: BaseException) -> None:
        if isinstance(error, RummyClubError):
            self._tell(str(error), Look.BAD)
        else:
            self._tell(tr("The report could not be made. The details are in the log."), Look.BAD)
            self._hub.complain(error)

    def hideEvent(self, event: QHideEvent) -> None:
        """Nobody is waiting for it any more, and no process may outlive its window."""
        if not event.spontaneous() and self.job.running:
            self._stop()
            self._tell(tr("Cancelled."), Look.WARN)

    def _stop(self) -> None:
        if self.job.running and self._saving_as:
            self._hub.say(tr("{path} was not saved.", path=self._saving_as), Look.WARN)
        self.job.cancel()

    def _make(self, suffix: str, saving_as: str = "") -> None:
        """Make the report for the preview, or else for a file."""
        self._stop()
        self._saving_as = saving_as
        self._bar.setRange(0, 0)
        self._tell(tr("Reading the records…"), Look.MUTED)
        self.job.start(self._hub.desk, self._order, suffix, self._language.value)
        self._update()

    def _stepped(self, step: Progressed) -> None:
        doing = tr("Drawing the pages…") if step.drawing else tr("Reading the records…")
        self._advance(step.done, step.total)
        self._tell(doing, Look.MUTED)

    def _advance(self, done: int, total: int) -> None:
        self._bar.setRange(0, total)
        self._bar.setValue(done)

    def _made(self, content: bytes) -> None:
        self._tell("")
        if self._saving_as:
            self._write(self._saving_as, content)
        else:
            self.pages.show_pdf(content)

    def _cancelled(self) -> None:
        self._stop()
        if self._printout:
            self._printout.cancelled.set()
        self._tell(tr("Cancelled."), Look.WARN)

    def _tell(self, text: str, look: Look = Look.GOOD) -> None:
        """Work in the background may outlast the dialog; the window's message line then serves."""
        if isValid(self):
            show_message(self.message, text, look)
            self._update()
        else:
            self._hub.say(text, look)

    def _update(self) -> None:
        pages, busy = self.pages, self.job.running or self._printout is not None
        for control in (self._print, *self._saves):
            control.setEnabled(bool(pages.count) and not busy)
        for shown in (self._bar, self._cancel):
            shown.setVisible(busy)
        self._back.setEnabled(pages.index > 0)
        self._next.setEnabled(pages.index < pages.count - 1)
        place = tr("Page {number} of {total}", number=pages.index + 1, total=pages.count)
        self._place.setText(place if pages.count else "")

    def _remember_choices(self) -> None:
        self._hub.wait_for(partial(remember, self._choices_file, self._choices))

    def _paper_changed(self) -> None:
        self._choices.roll = self._paper.value
        self._remember_choices()
        self.show_report(self._order)

    def _choose_file(self, suffix: str) -> None:
        order, whose = self._order, ""
        if order.person:
            member = self._hub.ask(people.person, order.person)
            whose = f"{member.member_no} {member.name}"
        name = file_stem(order.name, whose, str(order.last or self._hub.ask(latest_day))) + suffix
        kind = f"{_KINDS[suffix]} (*{suffix})"
        ask_to_save(self, tr("Save the report"), kind, self._save_as, name)

    def _save_as(self, path: str) -> None:
        try:
            suffix = suffix_of(path)
        except BadInput as error:
            self.fail(error)
            return
        # The preview may have begun again while the file was being chosen.
        if suffix == ".pdf" and self.pages.count:
            self._write(path, self.pages.pdf)
        else:
            self._make(suffix, path)

    def _write(self, path: str, content: bytes) -> None:
        saved = tr("Saved as {path}.", path=path)
        self._hub.background(lambda: save(path, content), lambda _: self._tell(saved), self.fail)

    def _choose_printer(self) -> None:
        printout = Printout(self.pages.pdf, roll=self._order.roll)
        dialog = QPrintDialog(printout.printer, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setMinMax(1, self.pages.count)
        dialog.finished.connect(lambda agreed: self._send(printout) if agreed else None)
        QDialog.open(dialog)  # The print dialog's own `open` insists on an old-style slot.

    def _send(self, printout: Printout) -> None:
        self._printout = printout
        printout.stepped.connect(self._advance)
        self._tell(tr("Printing…"), Look.MUTED)
        self._hub.background(printout.run, self._printed, self._printed)

    def _printed(self, outcome: int | BaseException) -> None:
        self._printout = None
        if isinstance(outcome, BaseException):
            self.fail(outcome)
        elif outcome:
            self._tell(tr("Sent to the printer."))
        else:
            self._tell(tr("Nothing was printed."), Look.WARN)
