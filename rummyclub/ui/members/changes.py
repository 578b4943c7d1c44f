"""What an import does to each member, as the columns of a list."""

from datetime import date

from rummyclub.desk.members import roster
from rummyclub.desk.members.roster import Change
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg
from rummyclub.ui.widgets.listing import Column
from rummyclub.ui.words import day_text, tr

_DETAILS = {
    "name": msg("name"),
    "mobile": msg("mobile"),
    "email": msg("email"),
    "joined": msg("joined"),
    "category": msg("category"),
}


def change_columns() -> list[Column[Change]]:
    return [
        Column(tr("Row"), lambda change: str(change.row.line), 5, right=True),
        Column(tr("Row is"), lambda change: change.state.label, 10),
        Column(tr("Number"), lambda change: change.after.member_no, 8),
        Column(tr("Name"), lambda change: change.after.name, 18),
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
