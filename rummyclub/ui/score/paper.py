"""Bringing in a paper sheet that was typed up after a power cut."""

from collections.abc import Mapping

from rummyclub.desk.deal_entry.score_pad import ScorePad
from rummyclub.desk.play.sheet_import import import_sheet, preview_sheet
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.desk.records.backups import back_up
from rummyclub.errors import RummyClubError
from rummyclub.exchange import SheetFile, read_sheet
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import label
from rummyclub.ui.widgets.files import ask_to_open
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


def choose_sheet(hub: Hub, pad: ScorePad) -> None:
    # The pad may turn to another table while the file is being read.
    sitting_sheets, names = pad.sitting_sheets, pad.names

    def read(path: str) -> SheetFile:
        sheet = read_sheet(path)
        back_up(hub.desk, "before import")
        return sheet

    def chosen(path: str) -> None:
        hub.say(tr("Reading the sheet, and taking a backup first…"), Look.INFO)
        hub.background(
            lambda: read(path), lambda sheet: _confirm(hub, sitting_sheets, names, sheet)
        )

    kinds = tr("Score sheets (*.csv *.tsv *.txt *.xlsx)")
    ask_to_open(hub.window, tr("Import a paper sheet"), kinds, chosen)


def _confirm(
    hub: Hub, sitting_sheets: SittingSheets, names: Mapping[int, str], sheet: SheetFile
) -> None:
    try:
        preview = hub.ask(preview_sheet, sitting_sheets.sitting.id, sheet)
    except RummyClubError as error:
        hub.complain(error)
        return
    hub.say("")
    intro = tr("Deals to add: {deals}. They change the totals like this.", deals=preview.deals)
    form = Form(
        hub, tr("Import a sheet into {table}", table=sitting_sheets.table), tr("Import"), intro
    )
    for player, points in preview.points.items():
        form.add(names[player], label(f"{points:+}", Look.STRONG))
    form.start(
        lambda request: request.do(import_sheet, sitting_sheets.sitting.id, sheet)
    ).ignore_typing_ahead()
