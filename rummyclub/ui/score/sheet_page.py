"""One table's sheet, with everything that can be written on it."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.play import deals, sheets
from rummyclub.desk.play.previews import Preview
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.errors import BadInput, Refusal, RummyClubError
from rummyclub.scoring.entries import ENTRY_DOUBLE, REDEAL, VOID, needs_entries
from rummyclub.scoring.game import Code, EntryFault
from rummyclub.ui.hub import Hub
from rummyclub.ui.score.drafts import Draft, Drafts
from rummyclub.ui.score.editor import Editor, Writing
from rummyclub.ui.score.grid import Heading, SheetGrid
from rummyclub.ui.score.headings import headings
from rummyclub.ui.score.history import points_text, remark
from rummyclub.ui.widgets.basics import button, column, label, row, set_role, shortcut
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


class SheetPage(QWidget):
    """`_amending` is a correction or a missed deal; while there is none, the next deal is typed."""

    def __init__(self, hub: Hub, record: SittingSheets) -> None:
        super().__init__()
        self.hub, self.record = hub, record
        self.drafts = Drafts(hub)
        self.names: dict[int, str] = {}
        self.everyone = False
        self.game = -1
        self._headings: dict[int, Heading] = {}
        self._amending: Writing | None = None
        self.grid = SheetGrid()
        self.editor = Editor(self.grid)
        self.advice, self._leavers = label(wrap=True), label(role="muted", wrap=True)
        self.save = button("", self._save, "primary")
        self._cancel = button(tr("Cancel"), self.back_to_next)
        foot = row(self.advice, self._cancel, self.save, grow=self.advice)
        self.setLayout(
            column(self.grid, self._leavers, self.editor, foot, spacing=6, grow=self.grid)
        )
        self.editor.changed.connect(self._edited)
        self.grid.finished.connect(self._save)
        history = self.grid.history
        history.correct.connect(self.correct)
        history.void.connect(self.void)
        history.insert.connect(self.insert)
        history.left.connect(self.back_to_next)
        history.chosen.connect(self._foresee)
        shortcut(self, "Esc", self.back_to_next)
        shortcut(self, "Ctrl+E", lambda: self.editor.toggle(ENTRY_DOUBLE))
        shortcut(self, "Ctrl+R", lambda: self.editor.toggle(REDEAL))

    @property
    def sheet(self) -> sheets.Sheet:
        return self.record.sheets[self.game]

    @property
    def live(self) -> bool:
        """Whether this is the sheet on which the table is playing."""
        return not self.record.closed and self.sheet is self.record.sheet

    @property
    def typing(self) -> bool:
        """Whether the entry row is in use."""
        scored_here = not (self.sheet.standing.over or self.record.sitting.terms.own_score)
        return bool(self._amending) or (self.live and scored_here)

    @property
    def writing(self) -> Writing:
        draft = self.drafts.of(self.record.sitting)
        return self._amending or Writing(self.record, self.sheet, draft, len(self.sheet.lines))

    def show_record(self, record: SittingSheets, names: dict[int, str]) -> None:
        if record.sitting.id != self.record.sitting.id or self.game >= len(record.sheets):
            self._amending, self.game, self.everyone = None, -1, False
        self.record, self.names = record, names
        self.redraw()

    def redraw(self) -> None:
        sheet, writing, sitting = self.sheet, self.writing, self.record.sitting
        everyone = tuple(dict.fromkeys((*sheet.game.players, *sheet.standing.totals)))
        players = everyone
        if self.live and not (
            self.everyone or self._amending or sheet.standing.playing is not None
        ):
            players = tuple(p for p in everyone if p in sitting.people or p in writing.draft.cells)
        self._headings = headings(self.record, sheet, players, self.names)
        if self._amending:
            self._headings = {p: replace(h, hint="") for p, h in self._headings.items()}
        self.grid.show_columns(self._headings, writing.needed())
        self.grid.history.show_sheet(sheet, players)
        self.editor.edit(writing)
        self.grid.show_entry_row(self.typing)
        self.editor.setVisible(self.typing)
        gone = [
            f"{self.names[p]} {points_text(sheet.standing.totals[p], signed=True)}"
            for p in everyone
            if p not in players
        ]
        self._leavers.setText(tr("Left the table: {}").format(", ".join(gone)))
        self._leavers.setVisible(bool(gone))
        self._show_buttons(writing)
        self._foresee()

    def _show_buttons(self, writing: Writing) -> None:
        rows = self.sheet.standing.rows
        number = sum(row.number is not None for row in rows[: writing.position]) + 1
        self.grid.number.setText(str(number))
        if self._amending:
            words = (
                tr("Save the correction") if writing.purpose == "correct" else tr("Add the deal")
            )
        elif self.record.sitting.terms.own_score:
            words = tr("Count deal {}").format(self.record.sitting.deals + 1)
        else:
            words = tr("Start the next game") if self.sheet.standing.over else tr("Save the deal")
        self.save.setText(words)
        self.save.setDefault(True)
        self.save.setVisible(self.typing or self.live)
        self._cancel.setVisible(bool(self._amending))

    def focus(self) -> None:
        if self.typing:
            self.grid.focus_on()
        elif self.live:
            self.save.setFocus()
        else:
            self.grid.history.enter_from_below()

    def _edited(self) -> None:
        self.drafts.keep()
        self.grid.show_columns(self._headings, self.writing.needed())
        self._foresee()

    def _foresee(self) -> None:
        writing, position = self.writing, self.grid.history.position
        preview = writing.preview() if self.typing and not writing.draft.blank else Preview()
        self.editor.show_preview(preview)
        if position is not None and not self._amending:
            self._advise(self._about_line(position), "info")
        elif preview.fault and preview.fault.player in (None, *writing.draft.cells):
            self._advise(self._explain(preview.fault), "warn")
        elif self._amending:
            self._advise(tr("Type the deal as it should stand. Esc gives up."), "warn")
        elif not self.typing:
            self._advise(self._resting(), "info")
        elif not self.hub.may(deals.record_deal):
            self._advise(tr("Only the scorekeeper can save a deal. F2 signs in."), "info")
        elif preview.fault or writing.draft.blank:
            self._advise(tr("Type each entry, then Enter. Up goes to the earlier deals."), "quiet")
        else:
            self._advise(
                f"{preview.remark}{'. ' * bool(preview.remark)}{tr('Enter saves.')}", "good"
            )

    def _resting(self) -> str:
        winners = ", ".join(self.names[player] for player in self.sheet.standing.winners)
        result = tr("Game to {}. ").format(winners) if winners else ""
        return result + tr("Choose a line and press Enter to correct it.")

    def _about_line(self, position: int) -> str:
        line = self.sheet.lines[position]
        kept = [
            " ".join(filter(None, (f"{self.names[p]}:", e.ruling, e.clause, e.cards, e.verdict)))
            for p, e in line.evidence.items()
        ]
        keys = tr("Enter corrects this line, Del makes it void, Ins adds a missed deal before it.")
        noted = remark(self.sheet.standing.rows[position], line)
        return "\n".join(filter(None, (noted, *kept, keys)))

    def _advise(self, text: str, role: str) -> None:
        self.advice.setText(text)
        set_role(self.advice, role)

    def _explain(self, error: RummyClubError) -> str:
        player = error.player if isinstance(error, EntryFault) else None
        return f"{self.names[player]}: {error}" if player in self.names else str(error)

    def _save(self) -> None:
        sitting = self.record.sitting
        if self._amending:
            self._save_amendment(self._amending)
        elif not self.typing:
            self.hub.do(
                deals.count_deal if sitting.terms.own_score else deals.next_game, sitting.id
            )
            self.focus()
        elif not self.writing.draft.blank:
            self._save_next(self.writing.draft)

    def _save_next(self, draft: Draft) -> None:
        sitting = self.record.sitting

        def send(request: Request) -> Done:
            done = request.do(deals.record_deal, sitting.id, draft.line(), draft.lines_seen)
            self.drafts.discard(sitting)
            return done

        try:
            self.hub.done(send(self.hub.request(draft.key)))
            self.focus()
        except RummyClubError as error:
            if isinstance(error, deals.SheetMovedOn):
                draft.lines_seen = None
                self.hub.announce()
            if isinstance(error, Refusal) and error.overridable:
                form = Form(self.hub, tr("The book says no"), tr("Save it as typed"))
                form.start(send, lambda _: self.focus()).refuse(error)
            elif isinstance(error, BadInput):
                self._advise(self._explain(error), "bad")
                self.grid.focus_on(error.player if isinstance(error, EntryFault) else None)
            else:
                self.hub.complain(error)

    def _save_amendment(self, writing: Writing) -> None:
        if fault := writing.preview().fault:
            self._advise(self._explain(fault), "bad")
            self.grid.focus_on(fault.player)
            return
        sitting, lines = self.record.sitting.id, writing.sheet.lines
        line = writing.draft.line(writing.kind)
        old = lines[writing.position].id if writing.position < len(lines) else 0
        if writing.purpose == "correct":
            self._ask_why(self.save.text(), lambda r: r.do(deals.correct_deal, sitting, old, line))
        else:
            self._ask_why(self.save.text(), lambda r: r.do(deals.insert_deal, sitting, old, line))

    def _ask_why(self, title: str, send: Callable[[Request], Done]) -> None:
        intro = tr("The old line stays in the records. Seats and turns do not change.")
        if self.record.closed:
            intro += " " + tr(
                "The table is settled, so the difference is owed between the players."
            )
        Form(self.hub, title, title, intro, tr("Why?")).start(send, lambda _: self.back_to_next())

    def _chosen_line(self) -> int | None:
        if self.grid.history.position is None:
            self.hub.say(tr("Choose a line of the sheet first."), "warn")
        return self.grid.history.position

    def correct(self) -> None:
        if (position := self._chosen_line()) is not None:
            event, shown = (
                self.sheet.lines[position].event,
                self.sheet.standing.rows[position].shown,
            )
            cells = shown if needs_entries(event.notes) else event.entries
            note = " ".join(note for note in event.notes if note != VOID.text)
            self._amend(
                Writing(self.record, self.sheet, Draft(dict(cells), note), position, "correct")
            )

    def insert(self) -> None:
        """Before the chosen line; with none chosen, after the last."""
        position = self.grid.history.position
        at = len(self.sheet.lines) if position is None else position
        self._amend(Writing(self.record, self.sheet, Draft(), at, "insert"))

    def void(self) -> None:
        if self.hub.allows(deals.void_deal) and (position := self._chosen_line()) is not None:
            where = self.record.sitting.id, self.sheet.lines[position].id
            self._ask_why(tr("Make the line void"), lambda r: r.do(deals.void_deal, *where))

    def _amend(self, writing: Writing) -> None:
        if self.hub.allows(deals.correct_deal):
            self._amending = writing
            self.redraw()
            self.grid.focus_on()

    def back_to_next(self) -> None:
        self._amending = None
        self.grid.history.clearSelection()
        self.redraw()
        self.focus()

    def take_count(self, player: int, count: int) -> None:
        """From the hand checker. After WR, SD or CD the count goes with the code."""
        typed = self.writing.draft.cells.get(player, "").upper()
        lead = typed[:2] + " " if typed[:2] in ("WR", "SD", "CD") else ""
        self.editor.put(Code(f"{lead}{count}", ""), player)
