"""What a scorekeeper's device shows besides a table's own page."""

from dataclasses import dataclass

from rummyclub.desk.core.callers import SCOREKEEPER
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.deal_entry.kept_drafts import Draft
from rummyclub.desk.discipline.fines import OFFENCES, phone_fine
from rummyclub.desk.floor import calls
from rummyclub.desk.mending import reasons, recent
from rummyclub.desk.phones.typed import Began, Typed
from rummyclub.desk.play.sheets import sitting_sheets
from rummyclub.scoring.rulings import INCIDENTS
from rummyclub.seating.table_status import deal_in_play
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, from_file, joined, msg


@dataclass(frozen=True)
class TableLine:
    sitting: int
    table: str
    about: Message
    calling: Message


@dataclass(frozen=True)
class Undoable:
    seq: int
    summary: Message


@dataclass(frozen=True)
class ScorekeeperPage:
    who: Message
    tables: tuple[TableLine, ...]
    # The device's own latest action, and the latest on the sheet that it is showing.
    last_own: Undoable | None
    last_on_sheet: Undoable | None
    incidents: tuple[Message, ...]
    # By clause.
    fines: dict[str, Message]
    # By their English, which is what the records keep.
    reasons: dict[str, Message]


@query(SCOREKEEPER)
def scorekeeper_page(view: View, sitting_id: int = 0) -> ScorekeeperPage:
    room, caller, fine = view.room, view.caller, rupees(phone_fine(view).paise)
    calling = {notice.sitting: notice.text for notice in calls.call_notices(view)}
    tables = tuple(
        TableLine(
            sitting=one.id,
            table=room.name(one),
            about=joined([from_file(one.terms.title), deal_in_play(one)], " · "),
            calling=calling.get(one.id, Message()),
        )
        for one in room.sittings
    )
    own, on_sheet = (
        recent.last_own_action(view, caller.device),
        recent.last_on_sheet(view, sitting_id),
    )
    return ScorekeeperPage(
        who=joined([caller.name, caller.device], " · "),
        tables=tables,
        last_own=Undoable(own.seq, own.summary) if own else None,
        last_on_sheet=Undoable(on_sheet.seq, on_sheet.summary) if on_sheet else None,
        incidents=tuple(INCIDENTS),
        fines={
            clause: msg("{offence} ({clause}): {amount}", offence=what, clause=clause, amount=fine)
            for clause, what in OFFENCES.items()
        },
        reasons={str(one): one for one in reasons.for_action(ActionKind.CORRECTION)},
    )


@query(SCOREKEEPER)
def deal_saved_by(view: View, seq: int) -> tuple[int, Typed] | None:
    """The sitting and the entries of a deal that is to be taken back, and then typed again."""
    if not (found := recent.deal_of(view, seq)):
        return None
    sitting_id, line = found
    draft, sheet = Draft.taken_back(line, None), sitting_sheets(view, sitting_id).find(line.id)[0]
    began = Began(dealt_in=draft.dealt_in or ())
    return sitting_id, Typed(began).holding(draft, sheet.standing.codes)
