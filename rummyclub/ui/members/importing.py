"""The form that shows what a file of members means and would do, and then imports it."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt, QTimer
from PySide6.QtWidgets import QListView, QProgressBar

from rummyclub.desk.core.desk import Done
from rummyclub.desk.members import roster
from rummyclub.desk.members.chosen_columns import ColumnsChosen, overruled, recall
from rummyclub.desk.members.roster import Change, Plan, Progress, RowState
from rummyclub.desk.records.backups import back_up
from rummyclub.errors import BadInput, RummyClubError
from rummyclub.exchange.roster import RosterFile, open_roster
from rummyclub.exchange.roster_layout import Choices, Layout, NeedsChoice
from rummyclub.text.messages import words
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.members.changes import change_columns
from rummyclub.ui.members.meanings import Meanings
from rummyclub.ui.members.question import Question
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import column, label, panel, row
from rummyclub.ui.widgets.fields import Choice, browsed
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Listing
from rummyclub.ui.words import tr

_Answer = TypeVar("_Answer")
_ORDER = (RowState.CHANGED, RowState.NEW, RowState.UNCHANGED)
_BAR_MILLISECONDS = 100
_MANY_OBJECTS = 50_000


class _Cancelled(Exception):
    pass


@dataclass
class _Meter:
    """Between a job and the form. It holds no widget, since the job may outlive the form."""

    done: int = 0
    total: int = 0
    stopped: bool = False

    def __call__(self, done: int, total: int) -> None:
        if self.stopped:
            raise _Cancelled
        self.done, self.total = done, total


def _uncollected(job: Callable[[], _Answer]) -> _Answer:
    """Looking for cycles among a large file's rows finds none, and stops the window meanwhile."""
    if not gc.isenabled():
        return job()
    gc.disable()
    try:
        return job()
    finally:
        if gc.get_count()[0] > _MANY_OBJECTS:
            gc.freeze()  # The rows are still freed, when the last reference to them goes.
        gc.enable()


class _Reading(NamedTuple):
    file: RosterFile
    choices: Choices
    layout: Layout
    outcome: Plan | BadInput
    # The plan's rows and notes, ready to be listed.
    rows: list[Change]
    notes: list[str]


def _read(
    hub: Hub,
    file: RosterFile,
    choices: Choices,
    progress: Progress,
    skipped: frozenset[int] = frozenset(),
) -> _Reading:
    layout = file.layout(choices)
    try:
        listed = roster.without_rows(file.members(choices, progress), skipped)
        plan = hub.ask(roster.plan_import, listed, progress)
    except BadInput as fault:
        return _Reading(file, choices, layout, fault, [], [])
    rows = sorted(
        plan.changes, key=lambda one: (not one.renames, _ORDER.index(one.state), not one.namesake)
    )
    return _Reading(file, choices, layout, plan, rows, [words(note) for note in plan.notes])


class ImportForm(Form):
    """It opens at once. Reading and importing go on behind it, and closing it cancels them."""

    def __init__(self, hub: Hub, path: str) -> None:
        intro = tr(
            "Check the meaning above each column. Undo takes an import back on the same day. "
            "After that, import the right balances: only the difference is posted."
        )
        super().__init__(hub, tr("Import {file}", file=Path(path).name), tr("Import"), intro)
        self._meter = _Meter()
        self._reading: _Reading
        # By row: whether its quite different name was said to be the same member's.
        self._same: dict[int, bool] = {}
        self._lay_out()
        self._sheet.currentIndexChanged.connect(self._choose_sheet)
        self._meanings.chosen.connect(self._choose_meaning)
        self.finished.connect(self._stop)
        ticker = QTimer(self, interval=_BAR_MILLISECONDS)
        ticker.timeout.connect(self._move_bar)
        ticker.start()

        def first_look(progress: Progress) -> _Reading:
            file = open_roster(path, progress)
            return _read(hub, file, hub.ask(recall, file), progress)

        self._run(tr("Reading the file…"), first_look, self._display_first, self._give_up)
        self.start(lambda _: None)

    def _lay_out(self) -> None:
        size = theme.font().pixelSize()
        self._sheet: Choice[str] = Choice(tr("Sheet"))
        self._sheets = panel(row(label(tr("Sheet")), self._sheet))
        self._sheets.hide()
        self._meanings, self._summary = Meanings(), label(wrap=True)
        self._question = Question()
        self._rows = browsed(Listing(tr("Rows"), change_columns(), tr("No members are listed.")))
        self._notes = QStringListModel(self)
        self._skipped = browsed(QListView(wordWrap=True, layoutMode=QListView.LayoutMode.Batched))
        self._skipped.setModel(self._notes)
        self._skipped.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self._skipped.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._skipped.setAccessibleName(tr("Notes"))
        self._skipped.setFixedWidth(19 * size)
        self._outcome = panel(column(self._summary, row(self._rows, self._skipped)))
        self._outcome.hide()
        parts = column(self._meanings, self._question, self._outcome, grow=self._outcome)
        parts.addStretch()
        self.add("", panel(parts)).setFixedHeight(30 * size)
        self._doing, self._bar = label(), QProgressBar(textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self._bar.setMinimumWidth(20 * size)
        for place, part in enumerate((self._sheets, self._doing, self._bar)):
            self.buttons.insertWidget(place, part)
        self.setMinimumWidth(86 * size)

    @property
    def busy(self) -> bool:
        return not self._bar.isHidden()

    def _run(
        self,
        doing: str,
        job: Callable[[Progress], _Answer],
        then: Callable[[_Answer], object],
        failed: Callable[[BaseException], object],
    ) -> None:
        """Any earlier job is dropped, and so is this one's result if it is stopped in its turn."""
        meter = self._begin(doing)
        self.hub.background(
            partial(_uncollected, partial(job, meter)),
            lambda answer: meter.stopped or then(answer),
            lambda error: meter.stopped or failed(error),
        )

    def _begin(self, doing: str) -> _Meter:
        self._stop()
        self._meter = _Meter()
        self._show_doing(doing)
        self.ok.setEnabled(False)
        self._question.setEnabled(False)
        self.warn(None)
        return self._meter

    def _stop(self) -> None:
        self._meter.stopped = True

    def _show_doing(self, doing: str) -> None:
        self._doing.setText(words(doing))
        self._bar.setVisible(bool(doing))
        self._move_bar()

    def _move_bar(self) -> None:
        self._bar.setRange(0, self._meter.total)
        self._bar.setValue(self._meter.done)

    def _give_up(self, error: BaseException) -> None:
        self.reject()
        self.hub.complain(error)

    def _choose_sheet(self) -> None:
        file, sheet = self._reading.file, self._sheet.value
        self._meanings.setEnabled(False)
        self._same.clear()
        self._read_with(lambda: self.hub.ask(recall, file, sheet))

    def _choose_meaning(self, key: str, meaning: str) -> None:
        choices = overruled(self._reading.choices, {key: meaning})
        self._reading = self._reading._replace(choices=choices)
        self._same.clear()
        self._read_with(lambda: choices)

    def _decide(self, changes: Sequence[Change], same: bool) -> None:
        self._same |= {change.row.line: same for change in changes}
        if same:
            self._display(self._reading)
        else:
            choices = self._reading.choices
            self._read_with(lambda: choices)

    def _undecided(self, plan: Plan) -> list[Change]:
        return [change for change in plan.renamings if change.row.line not in self._same]

    def _read_with(self, choices: Callable[[], Choices]) -> None:
        skipped = frozenset(line for line, same in self._same.items() if not same)
        read = partial(_read, self.hub, self._reading.file, skipped=skipped)
        doing = tr("Reading the file…")
        self._run(doing, lambda progress: read(choices(), progress), self._display, self._give_up)

    def _display_first(self, reading: _Reading) -> None:
        self._display(reading)
        self.focus_first()
        self.ignore_typing_ahead()

    def _display(self, reading: _Reading) -> None:
        self._reading, outcome = reading, reading.outcome
        self._show_doing("")
        self._sheet.offer((name, name) for name in reading.file.sheets)
        with QSignalBlocker(self._sheet):
            self._sheet.choose(reading.layout.sheet)
        self._sheets.setVisible(len(reading.file.sheets) > 1)
        self._outcome.setVisible(isinstance(outcome, Plan))
        self._meanings.setEnabled(True)
        self._meanings.display(
            reading.layout, outcome if isinstance(outcome, NeedsChoice) else None
        )
        self._rows.fill(reading.rows)
        self._notes.setStringList(reading.notes or [words(tr("Nothing is skipped."))])
        self._question.hide()
        self._question.setEnabled(True)
        if isinstance(outcome, Plan):
            self._summary.setText(words(_summary(outcome)))
            if undecided := self._undecided(outcome):
                self._question.about_names(undecided, self._decide)
                self._rows.choose(lambda change: change is undecided[0])
            self.ok.setEnabled(outcome.alters and not undecided)
        elif isinstance(outcome, NeedsChoice):
            layout = reading.layout
            self._question.about_columns(layout, layout.questions[0], self._choose_meaning)
        else:
            self.warn(outcome)

    def submit(self) -> None:
        """Unlike other forms it stays open meanwhile, to show progress and offer Cancel."""
        if self.busy or not isinstance(plan := self._reading.outcome, Plan):
            return
        chosen = ColumnsChosen.of(self._reading.layout, self._reading.choices)
        request, meter = self.hub.request(), self._begin(tr("Backing up, then importing…"))

        def job() -> Done:
            plan.check_rights(request.desk.caller)
            back_up(request.desk, "before import")
            return request.do(roster.import_roster, plan.roster, plan, chosen, meter)

        self._allow_choices(False)
        self.hub.background(partial(_uncollected, job), self._imported, self._not_imported)

    def _allow_choices(self, allowed: bool) -> None:
        self._meanings.setEnabled(allowed)
        self._sheets.setEnabled(allowed)

    def _imported(self, done: Done) -> None:
        if self._meter.stopped:
            self.hub.done(done)
            late = tr("It was too late to cancel, but Undo takes the import back.")
            self.hub.say(late, Look.ALSO)
        else:
            self.accept()
            self.hub.done(done)

    def _not_imported(self, error: BaseException) -> None:
        if isinstance(error, _Cancelled):
            self.hub.say(tr("The import was cancelled. Nothing was changed."), Look.INFO)
        elif self._meter.stopped:
            self.hub.complain(error)
        elif isinstance(error, RummyClubError):
            self._show_doing("")
            self._allow_choices(True)
            self.ok.setEnabled(True)
            self.refuse(error)
        else:
            self._give_up(error)


def _summary(plan: Plan) -> str:
    if plan.alters:
        return tr("{tally}. {totals}", tally=plan.tally, totals=plan.totals)
    return tr("{tally}. {totals} There is nothing to import.", tally=plan.tally, totals=plan.totals)
