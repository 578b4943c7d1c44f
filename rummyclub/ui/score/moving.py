"""Moving a deal that was typed, or saved, at the wrong table."""

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.deal_entry.lookups import exchanges_at
from rummyclub.desk.mending import recent
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.play import corrections, sheets
from rummyclub.errors import RummyClubError
from rummyclub.text.messages import joined
from rummyclub.ui.draft_file import keep_drafts
from rummyclub.ui.hub import ScreenName
from rummyclub.ui.score.sheet_page import SheetPage
from rummyclub.ui.theme import Look
from rummyclub.ui.words import tr


def move_deal(page: SheetPage, sitting: int) -> None:
    """A saved deal comes off this sheet only once it is known to fit the other table."""
    hub, pad, here = page.hub, page.pad, page.pad.sitting_sheets
    try:
        position = pad.line_to_move(page.grid.history.position)
        other = hub.ask(sheets.sitting_sheets, sitting)
        pad.drafts.follow(other.sitting, hub.ask(exchanges_at, sitting))
        draft = pad.carried_to(other, position)
        line = None if position is None else pad.sheet.lines[position]
        # Undoing a deal, unlike making it void, also gives back the turns to deal and sit out.
        latest = line and pad.live and line is pad.sheet.lines[-1]
        undoable = bool(line and latest and hub.ask(recent.deal_of, line.action))
    except RummyClubError as error:
        hub.complain(error)
        return

    def arrive() -> None:
        news = [
            tr("The deal is now at {table}, not yet saved. Check the names.", table=other.table)
        ]
        if line:
            pad.drafts.of(here.sitting).lines_seen = None
            news.append(tr("It no longer counts at {table}.", table=here.table))
        else:
            pad.drafts.take(here.sitting)
        pad.drafts.put_first(other.sitting, draft)
        keep_drafts(hub)
        hub.go(ScreenName.SCORE, sitting=sitting)
        hub.say(joined(news), Look.INFO)

    def take_off(request: Request, end: bool) -> Done:
        assert line
        if undoable:
            return request.do(undo, line.action)
        return request.do(corrections.void_deal, here.sitting.id, line.id, end_game=end)

    if line:
        kind = ActionKind.UNDO if undoable else ActionKind.CORRECTION
        page.change_sheet(tr("Move the deal"), kind, take_off, arrive)
    else:
        arrive()
