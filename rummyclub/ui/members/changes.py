"""What an import does to each member, as the columns of a list."""

from datetime import date

from rummyclub.desk.members import roster
from rummyclub.desk.members.roster import Change
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg
from rummyclub.ui.theme import Tone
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
        Column(tr("Row is"), _state, 12, tone=_tone),
        Column(tr("Number"), lambda change: change.after.member_no, 8, tone=_tone),
        Column(tr("Name"), lambda change: change.after.name, 18, tone=_tone),
        Column(tr("What changes"), _what_changes, tone=_tone),
    ]


def _state(change: Change) -> str:
    return tr("Other name!") if change.renames else change.state.label


def _tone(change: Change) -> Tone:
    if change.renames:
        return Tone.BAD
    return Tone.WARN if change.namesake else Tone.TEXT


def _balance(paise: int) -> str:
    if paise < 0:
        return tr("{amount} in credit", amount=rupees(-paise))
    return tr("{amount} owed", amount=rupees(paise)) if paise else tr("nil")


def _what_changes(change: Change) -> str:
    parts = [tr("same name as {number}", number=change.namesake)] if change.namesake else []
    if change.opening:
        now = change.row.opening_paise or 0
        was = _balance(now - change.opening)
        parts.append(
            tr("{new} (was {old})", new=_balance(now), old=was) if change.before else _balance(now)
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
