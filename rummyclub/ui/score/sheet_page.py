"""One table's sheet, with everything that can be written on it."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.work import ReasonNeeded
from rummyclub.desk.deal_entry.drafts import TypedDeal
from rummyclub.desk.deal_entry.evidence_words import in_full
from rummyclub.desk.deal_entry.lookups import just_saved
from rummyclub.desk.deal_entry.score_pad import LATEST_GAME, AdviceKind, SaveAction, ScorePad
from rummyclub.desk.play import corrections, deals, pictures
from rummyclub.desk.play.reopened_games import GameWouldResume
from rummyclub.errors import BadInput, Refusal, RummyClubError
from rummyclub.scoring.entries import ENTRY_DOUBLE, REDEAL
from rummyclub.scoring.game import EntryFault
from rummyclub.text.messages import joined, words
from rummyclub.ui.draft_file import keep_drafts
from rummyclub.ui.hub import Hub
from rummyclub.ui.keyboard import deliver
from rummyclub.ui.score.editor import Editor
from rummyclub.ui.score.grid import SheetGrid
from rummyclub.ui.score.miscount import MiscountForm
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, column, label, row, set_role, shortcut
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.pictures import show_pictures
from rummyclub.ui.words import tr

# Sends a change to the sheet, told whether a game that it leaves unfinished is to be ended.
_Change = Callable[[Request, bool], Done]


class SheetPage(QWidget):
    # With the button under which to list the other tables.
    move_wanted = Signal(QWidget)
    # An earlier sheet has been left for the one in play.
    returned = Signal()

    def __init__(self, hub: Hub, pad: ScorePad) -> None:
        super().__init__()
        self.hub, self.pad = hub, pad
        self.grid = SheetGrid()
        self.editor = Editor(self.grid, pad.deal)
        self.advice, self._leavers = label(wrap=True), label(role=Look.MUTED, wrap=True)
        self.save = button("", self._save, Look.PRIMARY)
        self._cancel = button(tr("Cancel"), self.back_to_play)
        self._clear = self._remedy(tr("Clear (F5)"), "F5", self._clear_deal)
        self._bring_back = self._remedy(tr("Bring it back (Shift+F5)"), "Shift+F5", self._unclear)
        self._move = self._remedy(tr("Move to table… (F7)"), "F7", self._ask_where)
        self._details = self._remedy(tr("Details (Ctrl+O)"), "Ctrl+O", self.show_details)
        remedies = (self._details, self._bring_back, self._move, self._clear)
        foot = row(self.advice, *remedies, self._cancel, self.save, grow=self.advice)
        self.setLayout(
            column(self.grid, self._leavers, self.editor, foot, spacing=6, grow=self.grid)
        )
        self.editor.changed.connect(self._edited)
        self.editor.finished.connect(self._save)
        self.editor.miscounted.connect(self._ask_counts)
        self.grid.turned.connect(self._foresee)
        history = self.grid.history
        history.correct.connect(self.correct)
        history.void.connect(self.void)
        history.insert.connect(self.insert)
        history.left.connect(self.back_to_play)
        history.typed.connect(self._begin_typing)
        history.chosen.connect(self._foresee)
        shortcut(self, "Esc", self.back_to_play)
        shortcut(self, "Ctrl+N", self._begin_next_game)
        shortcut(self, "Ctrl+E", lambda: self.editor.toggle(ENTRY_DOUBLE))
        shortcut(self, "Ctrl+R", lambda: self.editor.toggle(REDEAL))

    def _remedy(self, text: str, keys: str, pressed: Callable[[], None]) -> QPushButton:
        made = button(text, pressed)
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        shortcut(made, keys, pressed)
        return made

    def redraw(self) -> None:
        focus = self.window().focusWidget()
        typist = next((p for p, cell in self.grid.cells.items() if cell is focus), None)
        pad, deal = self.pad, self.pad.deal
        # A cell that is hidden passes the cursor on, while the grid is still between two tables.
        with QSignalBlocker(self.grid):
            self.grid.show_columns(pad.headings())
        self.grid.history.show_sheet(pad.sheet, pad.columns())
        self.editor.edit(deal)
        self.grid.show_entry_row(pad.typing)
        self.editor.setVisible(pad.typing)
        self._leavers.setText(words(joined([pad.leavers(), pad.in_all()], "\n")))
        self._leavers.setVisible(bool(self._leavers.text()))
        # Room for two lines, so that the entry row stays still as the advice changes.
        self.advice.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 16)
        self.grid.number.setText(str(deal.number))
        self.save.setText(words(pad.save_label))
        self.save.setDefault(True)
        self.save.setVisible(pad.typing or pad.live)
        self._cancel.setVisible(bool(pad.amending))
        # As when a new game is undone, or the player is exchanged for another.
        if typist and not (pad.typing and typist in self.grid.cells):
            self.focus()
        self._foresee()

    def focus(self) -> None:
        if self.pad.typing:
            self.editor.focus()
        elif self.pad.live and self.pad.save_action is SaveAction.COUNT_DEAL:
            self.save.setFocus()
        else:
            # A typo may have ended the game, so Enter corrects the last deal and begins nothing.
            self.grid.history.enter_from_below()

    def _edited(self) -> None:
        keep_drafts(self.hub)
        if self.pad.columns() == tuple(self.grid.cells):
            self._foresee()
        else:  # The last entry has been rubbed out, and with it the column of someone who left.
            self.back_to_next()

    def _foresee(self) -> None:
        pad, turn = self.pad, self.grid.turn
        deal, preview = pad.deal, pad.preview()
        for player, cell in self.grid.cells.items():
            cell.setPlaceholderText(deal.blank_means(player))
        self.grid.prompt.setText(words(pad.prompt(turn)))
        self.editor.show_preview(preview)
        advice = pad.advice(
            preview,
            chosen_line=self.grid.history.position,
            may_save=self.hub.may(deals.record_deal),
            player=turn,
        )
        self._advise(advice.text, _look(advice.kind))
        next_deal = pad.typing and not pad.amending
        self._clear.setVisible(next_deal)
        self._clear.setEnabled(deal.draft.unsaved)
        chosen = self.grid.history.position
        line_chosen = chosen is not None
        line = None if chosen is None else pad.sheet.lines[chosen]
        self._details.setVisible(bool(line and (line.evidence or pictures.may_have_pictures(line))))
        self._move.setVisible(next_deal or (line_chosen and not pad.amending))
        self._bring_back.setVisible(next_deal and pad.drafts.has_cleared(pad.sitting))

    def _clear_deal(self) -> None:
        self.pad.drafts.clear(self.pad.sitting)
        self.show_drafts()
        if self.pad.drafts.has_cleared(self.pad.sitting):
            self.hub.say(tr("The entries are cleared. Shift+F5 brings them back."), Look.INFO)
            self.hub.undo_offered.emit(tr("Entries cleared."), self._unclear)

    def _unclear(self) -> None:
        self.pad.drafts.bring_back(self.pad.sitting)
        self.show_drafts()
        self.hub.say(tr("The cleared entries are back."), Look.INFO)

    def show_drafts(self) -> None:
        """After one deal has taken the place of another in the entry row."""
        keep_drafts(self.hub)
        self.back_to_next()

    def _ask_where(self) -> None:
        try:
            self.pad.line_to_move(self.grid.history.position)
        except Refusal as refusal:
            self.hub.complain(refusal)
        else:
            self.move_wanted.emit(self._move)

    def _ask_counts(self, player: int) -> None:
        write = partial(self.editor.put_count, player)
        MiscountForm(self.hub, self.pad.names[player], self.pad.deal.count_of(player), write)

    def _queries(self, deal: TypedDeal) -> bool:
        """Ask about an unlikely figure on the advice line, where no key can answer it by chance."""
        if (doubt := deal.query()) and doubt.player:
            self.grid.point_at(doubt.player)
            asking = tr("Change it, or press Enter again if it is right.")
            self._advise(joined([self.pad.explain(doubt), asking]), Look.WARN)
            return True
        return False

    def _queries_repeat(self, deal: TypedDeal) -> bool:
        last = deal.query_repeat()
        if not (last and self.hub.ask(just_saved, last)):
            return False
        same = tr(
            "This is the same as the deal just saved. Press F5 to clear it, or Enter again if it "
            "is a new deal."
        )
        self._advise(same, Look.WARN)
        return True

    def _advise(self, text: str, look: Look) -> None:
        self.advice.setText(words(text))
        set_role(self.advice, look)

    def _point_out(self, error: BadInput) -> None:
        self.editor.focus(error.player if isinstance(error, EntryFault) else None)
        if self.pad.preview().awaits_figure and (player := self.grid.turn):
            self.grid.cells[player].end(False)  # The figure must not replace what is there.
        self._advise(self.pad.explain(error), Look.BAD)

    def _save(self) -> None:
        match action := self.pad.save_action:
            case SaveAction.SAVE_DEAL:
                self._save_next(self.pad.deal)
            case SaveAction.SAVE_CORRECTION | SaveAction.ADD_MISSED_DEAL:
                self._save_amendment(self.pad.deal)
            case SaveAction.COUNT_DEAL:
                self.hub.do(deals.count_deal, self.pad.sitting.id)
                self.focus()
            case SaveAction.NEXT_GAME:
                self.hub.do(deals.next_game, self.pad.sitting.id)
                self.back_to_next()
            case _:
                assert_never(action)

    def _begin_next_game(self) -> None:
        if self.pad.live and self.pad.save_action is SaveAction.NEXT_GAME:
            self._save()

    def _save_next(self, deal: TypedDeal) -> None:
        if deal.draft.blank:
            return
        sound = not deal.preview().fault
        if sound and self._queries(deal):
            return

        def send(request: Request) -> Done:
            done = deal.save(request)
            self.pad.drafts.saved(deal.sitting_sheets.sitting)
            keep_drafts(self.hub)
            return done

        try:
            if sound and self._queries_repeat(deal):
                return
            self.hub.done(send(self.hub.request(deal.draft.key)))
            self.focus()
        except RummyClubError as error:
            if isinstance(error, deals.SheetMovedOn):
                self.hub.announce()
                self._advise(
                    tr("Not saved. Compare it with the last line of the sheet."), Look.WARN
                )
            if isinstance(error, Refusal) and error.overridable:
                form = Form(self.hub, tr("The book says no"), tr("Save it as typed"))
                form.start(send, lambda _: self.focus()).refuse(error)
            elif isinstance(error, BadInput):
                self._point_out(error)
            else:
                self.hub.complain(error)

    def _save_amendment(self, deal: TypedDeal) -> None:
        if fault := deal.preview().fault:
            self._point_out(fault)
        elif not self._queries(deal):
            missed = self.pad.save_action is SaveAction.ADD_MISSED_DEAL
            kind = ActionKind.MISSED_DEAL if missed else ActionKind.CORRECTION
            self.change_sheet(self.save.text(), kind, deal.save)

    def change_sheet(
        self, title: str, kind: ActionKind, send: _Change, then: Callable[[], None] | None = None
    ) -> None:
        """The desk knows which changes need a reason, so each is first sent without one."""
        then = then or self.back_to_play
        try:
            self.hub.done(send(self.hub.request(), False))
        except ReasonNeeded:
            self._ask_why(title, kind, send, then)
        except GameWouldResume:
            self._ask_why(title, kind, send, then).submit()
        except BadInput as error:
            self._point_out(error)
        except RummyClubError as error:
            self.hub.complain(error)
        else:
            then()

    def _ask_why(
        self, title: str, kind: ActionKind, send: _Change, then: Callable[[], None]
    ) -> Form:
        intro = "" if kind == ActionKind.UNDO else self.pad.amendment_warning()
        form = Form(self.hub, title, title, intro=intro, reason=tr("Why?"))
        form.offer_reasons(kind)

        def submit(request: Request) -> Done | None:
            try:
                return send(request, False)
            except GameWouldResume as refusal:
                question = joined([refusal.message, tr("Is the game to be ended early?")])
                return send(request, True) if form.query_once(words(question)) else None

        return form.start(submit, lambda _: then())

    def _chosen_line(self) -> int | None:
        if self.grid.history.position is None:
            self.hub.say(tr("Choose a line of the sheet first."), Look.WARN)
        return self.grid.history.position

    def correct(self, player: int | None = None) -> None:
        if (position := self._chosen_line()) is not None:
            deal = TypedDeal.correction(self.pad.sitting_sheets, self.pad.sheet, position)
            self._amend(deal, player)

    def show_details(self) -> None:
        if (position := self._chosen_line()) is not None:
            line = self.pad.sheet.lines[position]
            try:
                kept = self.hub.ask(pictures.pictures_of, self.pad.sitting.id, line.first_id)
            except RummyClubError as error:
                self.hub.complain(error)
            else:
                show_pictures(self.hub, kept, in_full(line.evidence, self.pad.names))

    def insert(self) -> None:
        before = self.grid.history.position
        self._amend(TypedDeal.missed_deal(self.pad.sitting_sheets, self.pad.sheet, before))

    def void(self) -> None:
        if self.hub.allows(corrections.void_deal) and (position := self._chosen_line()) is not None:
            sitting, line = self.pad.sitting.id, self.pad.sheet.lines[position].id
            self.change_sheet(
                tr("Make the line void"),
                ActionKind.CORRECTION,
                lambda request, end: request.do(corrections.void_deal, sitting, line, end_game=end),
            )

    def _amend(self, deal: TypedDeal, player: int | None = None) -> None:
        if self.hub.allows(corrections.correct_deal):
            self.pad.amending = deal
            self.redraw()
            self.editor.focus(player)

    def _begin_typing(self, key: QKeyEvent) -> None:
        """Whoever types an entry means the next deal. Their Enter must not open an old one."""
        if self.pad.amending:
            self.focus()
        else:
            self.back_to_play()
        if self.pad.typing:
            deliver(key, self.focusWidget())

    def back_to_play(self) -> None:
        if self.pad.looking_back:
            self.pad.game = LATEST_GAME
            self.returned.emit()
        self.back_to_next()

    def back_to_next(self) -> None:
        self.pad.amending = None
        self.grid.history.clearSelection()
        self.redraw()
        self.focus()


def _look(kind: AdviceKind) -> Look:
    match kind:
        case AdviceKind.HINT:
            return Look.QUIET
        case AdviceKind.INFO:
            return Look.INFO
        case AdviceKind.READY:
            return Look.GOOD
        case AdviceKind.WARNING:
            return Look.WARN
        case _:
            assert_never(kind)
