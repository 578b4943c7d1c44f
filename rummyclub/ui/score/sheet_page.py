"""One table's sheet, with everything that can be written on it."""

from collections.abc import Callable
from typing import assert_never

from PySide6.QtWidgets import QWidget

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.deal_entry.drafts import TypedDeal
from rummyclub.desk.deal_entry.score_pad import AdviceKind, SaveAction, ScorePad
from rummyclub.desk.play import deals
from rummyclub.errors import BadInput, Refusal, RummyClubError
from rummyclub.scoring.entries import ENTRY_DOUBLE, REDEAL
from rummyclub.scoring.game import EntryFault
from rummyclub.text.messages import Message, words
from rummyclub.ui.draft_file import keep_drafts
from rummyclub.ui.hub import Hub
from rummyclub.ui.score.editor import Editor
from rummyclub.ui.score.grid import SheetGrid
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, column, label, row, set_role, shortcut
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


class SheetPage(QWidget):
    def __init__(self, hub: Hub, pad: ScorePad) -> None:
        super().__init__()
        self.hub, self.pad = hub, pad
        self.grid = SheetGrid()
        self.editor = Editor(self.grid, pad.deal)
        self.advice, self._leavers = label(wrap=True), label(role=Look.MUTED, wrap=True)
        self.save = button("", self._save, Look.PRIMARY)
        self._cancel = button(tr("Cancel"), self.back_to_next)
        foot = row(self.advice, self._cancel, self.save, grow=self.advice)
        self.setLayout(
            column(self.grid, self._leavers, self.editor, foot, spacing=6, grow=self.grid)
        )
        self.editor.changed.connect(self._edited)
        self.editor.finished.connect(self._save)
        history = self.grid.history
        history.correct.connect(self.correct)
        history.void.connect(self.void)
        history.insert.connect(self.insert)
        history.left.connect(self.back_to_next)
        history.chosen.connect(self._foresee)
        shortcut(self, "Esc", self.back_to_next)
        shortcut(self, "Ctrl+E", lambda: self.editor.toggle(ENTRY_DOUBLE))
        shortcut(self, "Ctrl+R", lambda: self.editor.toggle(REDEAL))

    def redraw(self) -> None:
        pad, deal = self.pad, self.pad.deal
        self.grid.show_columns(pad.headings())
        for player, cell in self.grid.cells.items():
            cell.setPlaceholderText(deal.blank_means(player))
        self.grid.history.show_sheet(pad.sheet, pad.columns())
        self.editor.edit(deal)
        self.grid.show_entry_row(pad.typing)
        self.editor.setVisible(pad.typing)
        self._leavers.setText(words(pad.leavers()))
        self._leavers.setVisible(bool(self._leavers.text()))
        self.grid.number.setText(str(deal.number))
        self.save.setText(words(pad.save_label))
        self.save.setDefault(True)
        self.save.setVisible(pad.typing or pad.live)
        self._cancel.setVisible(bool(pad.amending))
        self._foresee()

    def focus(self) -> None:
        if self.pad.typing:
            self.editor.focus()
        elif self.pad.live:
            self.save.setFocus()
        else:
            self.grid.history.enter_from_below()

    def _edited(self) -> None:
        keep_drafts(self.hub)
        self._foresee()

    def _foresee(self) -> None:
        preview = self.pad.preview()
        self.editor.show_preview(preview)
        advice = self.pad.advice(
            preview,
            chosen_line=self.grid.history.position,
            may_save=self.hub.may(deals.record_deal),
        )
        self._advise(advice.text, _look(advice.kind))

    def _advise(self, text: Message, look: Look) -> None:
        self.advice.setText(words(text))
        set_role(self.advice, look)

    def _point_out(self, error: BadInput) -> None:
        self._advise(self.pad.explain(error), Look.BAD)
        self.editor.focus(error.player if isinstance(error, EntryFault) else None)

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
                self.focus()
            case _:
                assert_never(action)

    def _save_next(self, deal: TypedDeal) -> None:
        if deal.draft.blank:
            return

        def send(request: Request) -> Done:
            done = deal.save(request)
            self.pad.drafts.discard(deal.sitting_sheets.sitting)
            keep_drafts(self.hub)
            return done

        try:
            self.hub.done(send(self.hub.request(deal.draft.key)))
            self.focus()
        except RummyClubError as error:
            if isinstance(error, deals.SheetMovedOn):
                self.hub.announce()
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
        else:
            self._ask_why(self.save.text(), deal.save)

    def _ask_why(self, title: str, send: Callable[[Request], Done]) -> None:
        form = Form(self.hub, title, title, intro=self.pad.amendment_warning(), reason=tr("Why?"))
        form.start(send, lambda _: self.back_to_next())

    def _chosen_line(self) -> int | None:
        if self.grid.history.position is None:
            self.hub.say(tr("Choose a line of the sheet first."), Look.WARN)
        return self.grid.history.position

    def correct(self) -> None:
        if (position := self._chosen_line()) is not None:
            self._amend(TypedDeal.correction(self.pad.sitting_sheets, self.pad.sheet, position))

    def insert(self) -> None:
        before = self.grid.history.position
        self._amend(TypedDeal.missed_deal(self.pad.sitting_sheets, self.pad.sheet, before))

    def void(self) -> None:
        if self.hub.allows(deals.void_deal) and (position := self._chosen_line()) is not None:
            sitting, line = self.pad.sitting.id, self.pad.sheet.lines[position].id
            self._ask_why(
                tr("Make the line void"), lambda request: request.do(deals.void_deal, sitting, line)
            )

    def _amend(self, deal: TypedDeal) -> None:
        if self.hub.allows(deals.correct_deal):
            self.pad.amending = deal
            self.redraw()
            self.editor.focus()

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
