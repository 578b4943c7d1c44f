"""Bringing in a paper sheet that was typed up after a power cut."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from PySide6.QtWidgets import QCheckBox

from rummyclub.desk.deal_entry.score_pad import ScorePad
from rummyclub.desk.play.sheet_import import import_sheet, preview_sheet
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.desk.records.backups import back_up
from rummyclub.errors import RummyClubError
from rummyclub.exchange.sheet import NotAPlayer, SheetFile, read_sheet
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import label, literal
from rummyclub.ui.widgets.files import ask_to_open
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


@dataclass(frozen=True)
class _Paper:
    """A file on its way to one table. The pad may turn to another while it is being read."""

    path: str
    sitting_sheets: SittingSheets
    names: Mapping[int, str]
    left_out: tuple[str, ...] = ()


def choose_sheet(hub: Hub, pad: ScorePad) -> None:
    sitting_sheets, names = pad.sitting_sheets, pad.names

    def read(path: str) -> SheetFile:
        sheet = read_sheet(path)
        back_up(hub.desk, "before import")
        return sheet

    def chosen(path: str) -> None:
        hub.say(tr("Reading the sheet, and taking a backup first…"), Look.INFO)
        paper = _Paper(path, sitting_sheets, names)
        hub.background(lambda: read(path), lambda sheet: _confirm(hub, paper, sheet))

    kinds = tr("Score sheets (*.csv *.tsv *.txt *.xlsx *.xls *.ods)")
    ask_to_open(hub.window, tr("Import a paper sheet"), kinds, chosen)


def _confirm(hub: Hub, paper: _Paper, sheet: SheetFile) -> None:
    sitting_id, table = paper.sitting_sheets.sitting.id, paper.sitting_sheets.table
    hub.say("")
    try:
        preview = hub.ask(preview_sheet, sitting_id, sheet)
    except NotAPlayer as doubt:
        _choose_columns(hub, paper, sheet, doubt)
        return
    except RummyClubError as error:
        hub.complain(error)
        return
    intro = tr("Deals to add: {deals}. They change the totals like this.", deals=preview.deals)
    form = Form(hub, tr("Import a sheet into {table}", table=table), tr("Import"), intro)
    for player, points in preview.points.items():
        form.add(paper.names[player], label(f"{points:+}", Look.STRONG))
    if paper.left_out:
        form.add(tr("Left out"), label(", ".join(paper.left_out), wrap=True))
    form.start(lambda request: request.do(import_sheet, sitting_id, sheet)).ignore_typing_ahead()


def _choose_columns(hub: Hub, paper: _Paper, sheet: SheetFile, doubt: NotAPlayer) -> None:
    form = Form(hub, tr("Which columns are players?"), tr("Go on"), str(doubt))
    form.add("", label(tr("A column without a tick is left out."), wrap=True))
    ticks = {heading: form.add("", QCheckBox(literal(heading))) for heading in sheet.players}
    # A player whose name is only misspelt must not be dropped by a hasty Enter.
    unlikely = {doubt.heading} & {*sheet.doubtful, *sheet.wordy}
    for heading, tick in ticks.items():
        tick.setChecked(heading not in unlikely)

    def go_on(_: object) -> None:
        unticked = (heading for heading, tick in ticks.items() if not tick.isChecked())
        less = replace(paper, left_out=(*paper.left_out, *unticked))
        hub.background(
            lambda: read_sheet(less.path, less.left_out), lambda read: _confirm(hub, less, read)
        )

    form.start(go_on).ignore_typing_ahead()
