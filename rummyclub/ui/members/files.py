"""Choosing the file to import members from, and exporting them off the window's thread."""

from pathlib import Path

from rummyclub.desk.members import roster
from rummyclub.exchange.files import save
from rummyclub.exchange.roster import write_roster
from rummyclub.text.messages import plural
from rummyclub.ui.hub import Hub
from rummyclub.ui.members.importing import ImportForm
from rummyclub.ui.widgets.files import ask_to_open, ask_to_save
from rummyclub.ui.words import tr


def open_import(hub: Hub) -> None:
    if hub.allows(roster.import_roster):
        kinds = tr("CSV and Excel files (*.csv *.xlsx *.xls *.ods *.tsv *.txt);;All files (*)")
        ask_to_open(hub.window, tr("Import members"), kinds, lambda path: ImportForm(hub, path))


def open_export(hub: Hub) -> None:
    def write(path: str) -> str:
        rows = hub.ask(roster.roster_rows)
        save(path, write_roster(rows, Path(path).suffix))
        return plural(
            "{count} member written to {path}.",
            "{count} members written to {path}.",
            len(rows),
            path=path,
        )

    def chosen(path: str) -> None:
        hub.background(lambda: write(path), hub.say)

    kinds = tr("Excel workbook (*.xlsx);;CSV file (*.csv)")
    ask_to_save(hub.window, tr("Export members"), kinds, chosen, "members.xlsx")
