"""Importing members with a preview, and exporting them. Files are handled off the UI thread."""

from datetime import date
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.members import roster
from rummyclub.desk.members.roster import Change, Plan, RowState
from rummyclub.desk.records.backups import back_up
from rummyclub.exchange import Roster, read_roster, save, write_roster
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg, plural, words
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.fields import browsed
from rummyclub.ui.widgets.files import ask_to_open, ask_to_save
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.words import day_text, tr

_DETAILS = {
    "name": msg("name"),
    "mobile": msg("mobile"),
    "email": msg("email"),
    "joined": msg("joined"),
    "category": msg("category"),
}


def open_import(hub: Hub) -> None:
    def read(path: str) -> tuple[Roster, Plan]:
        listed = read_roster(path)
        return listed, hub.ask(roster.plan_import, listed)

    def chosen(path: str) -> None:
        hub.say(tr("Reading {file}…", file=Path(path).name), Look.INFO)
        hub.background(lambda: read(path), lambda found: _preview(hub, Path(path).name, *found))

    if hub.allows(roster.import_roster):
        kinds = tr("CSV and Excel files (*.csv *.xlsx *.tsv *.txt);;All files (*)")
        ask_to_open(hub.window, tr("Import members"), kinds, chosen)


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


def _preview(hub: Hub, name: str, listed: Roster, plan: Plan) -> None:
    hub.say("")
    outlook = (
        tr("The club is backed up first.") if plan.alters else tr("There is nothing to import.")
    )
    form = Form(
        hub, tr("Import {file}", file=name), tr("Import"), f"{words(plan.tally)}. {outlook}"
    )
    size = theme.font().pixelSize()
    rows = form.add("", browsed(Listing(tr("Rows"), _columns(), tr("The file lists no members."))))
    order = (RowState.CHANGED, RowState.NEW, RowState.UNCHANGED)
    rows.fill(sorted(plan.changes, key=lambda change: order.index(change.state)))
    rows.setMinimumHeight(18 * size)
    form.setMinimumWidth(62 * size)
    if plan.notes:
        notes = QPlainTextEdit(
            "\n".join(map(words, plan.notes)), readOnly=True, tabChangesFocus=True
        )
        notes.setAccessibleName(tr("Notes"))
        form.add("", browsed(notes)).setFixedHeight(6 * size)
    form.ok.setEnabled(plan.alters)

    def job(request: Request) -> Done:
        back_up(request.desk, "before import")
        return request.do(roster.import_roster, listed, plan)

    def submit(request: Request) -> None:
        plan.check_rights(hub.desk.caller)
        hub.say(tr("Backing up, then importing…"), Look.INFO)
        hub.background(lambda: job(request), hub.done)

    # It opens when the file has been read, by which time the user may be typing elsewhere.
    form.start(submit).ignore_typing_ahead()


def _columns() -> list[Column[Change]]:
    return [
        Column(tr("Row is"), lambda change: change.state.label, 10),
        Column(tr("Number"), lambda change: change.after.member_no, 8),
        Column(tr("Name"), lambda change: change.after.name, 22),
        Column(tr("What changes"), _what_changes),
    ]


def _what_changes(change: Change) -> str:
    parts = (
        [tr("dues {amount}", amount=rupees(change.opening, sign=True))] if change.opening else []
    )
    for detail in roster.DETAILS:
        new = _shown(getattr(change.after, detail))
        if change.before is None:
            if new and detail != "name":
                parts.append(new)
        elif new != (old := _shown(getattr(change.before, detail))):
            parts.append(
                tr(
                    "{detail}: {new} (was {old})",
                    detail=_DETAILS[detail],
                    new=new,
                    old=old or tr("blank"),
                )
            )
    return "; ".join(parts)


def _shown(detail: str | date | None) -> str:
    return detail if isinstance(detail, str) else day_text(detail)
