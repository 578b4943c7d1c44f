"""A table's sheet as a scorekeeper works on it: what shows, what to advise, and what saves."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, assert_never

from rummyclub.desk.deal_entry.drafts import Purpose, TypedDeal, all_players
from rummyclub.desk.deal_entry.evidence_words import in_brief
from rummyclub.desk.deal_entry.kept_drafts import Draft, Drafts, ExchangesMade
from rummyclub.desk.deal_entry.previews import Preview
from rummyclub.desk.deal_entry.sheet_words import (
    Heading,
    brokerage_text,
    column_headings,
    line_remarks,
    points_text,
)
from rummyclub.desk.play.deals import due_to_play
from rummyclub.desk.play.sheets import Sheet, SheetLine, SittingSheets
from rummyclub.errors import Refusal, RummyClubError
from rummyclub.scoring.entries import VOID
from rummyclub.scoring.game import EntryFault, EventKind, Offer
from rummyclub.seating import rotation
from rummyclub.seating.room import Sitting
from rummyclub.seating.table_status import table_status
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import day_with_year
from rummyclub.text.messages import Message, from_file, joined, msg

LATEST_GAME = -1


class SaveAction(Enum):
    """What the pad's main button does."""

    SAVE_DEAL = auto()
    SAVE_CORRECTION = auto()
    ADD_MISSED_DEAL = auto()
    COUNT_DEAL = auto()
    NEXT_GAME = auto()


class AdviceKind(Enum):
    HINT = auto()
    INFO = auto()
    READY = auto()
    WARNING = auto()


class Advice(NamedTuple):
    text: Message
    kind: AdviceKind


_TYPE_EACH = Advice(msg("Type each entry, then Enter."), AdviceKind.HINT)


@dataclass
class ScorePad:
    sitting_sheets: SittingSheets
    names: Mapping[int, str]
    drafts: Drafts
    # Which of the sitting's sheets is showing.
    game: int = LATEST_GAME
    show_leavers: bool = False
    # A correction or a missed deal. While there is none, the next deal is typed.
    amending: TypedDeal | None = None

    def show(
        self, sitting_sheets: SittingSheets, names: Mapping[int, str], exchanges: ExchangesMade
    ) -> None:
        """A fresh reading of the same table, or another table."""
        if sitting_sheets.sitting.id != self.sitting.id or self.game >= len(sitting_sheets.sheets):
            self.amending, self.game, self.show_leavers = None, LATEST_GAME, False
        self.sitting_sheets, self.names = sitting_sheets, names
        for change in self.drafts.follow(self.sitting, exchanges):
            if self.amending:
                self.amending.draft.rename(change)
                self.amending = replace(
                    self.amending, sitting_sheets=sitting_sheets, sheet=self.sheet
                )

    @property
    def sitting(self) -> Sitting:
        return self.sitting_sheets.sitting

    @property
    def sheet(self) -> Sheet:
        return self.sitting_sheets.sheets[self.game]

    @property
    def live(self) -> bool:
        """Whether this is the sheet on which the table is playing."""
        return not self.sitting_sheets.closed and self.sheet is self.sitting_sheets.sheet

    @property
    def looking_back(self) -> bool:
        """Whether this is an earlier sheet of a table that is still in play."""
        return not (self.live or self.sitting_sheets.closed)

    @property
    def typing(self) -> bool:
        """Whether the entry row is in use."""
        scored_here = not (self.sheet.standing.over or self.sitting.terms.own_score)
        return bool(self.amending) or (self.live and scored_here)

    @property
    def deal(self) -> TypedDeal:
        draft = self.drafts.of(self.sitting)
        return self.amending or TypedDeal.next_deal(self.sitting_sheets, self.sheet, draft)

    @property
    def takes_rulings(self) -> bool:
        return bool(self.sitting_sheets.rules.scoring) and not self.sitting.terms.own_score

    @property
    def offers(self) -> tuple[Offer, ...]:
        return self.sheet.standing.offers if self.live else ()

    @property
    def rejoins(self) -> tuple[Offer, ...]:
        """The offers that cannot wait, since they lapse with the next deal."""
        return tuple(offer for offer in self.offers if offer.event.kind == EventKind.REJOIN)

    @property
    def no_rejoins(self) -> Message:
        """Why those who have just been put out are offered no rejoin."""
        barred = self.sheet.standing.barred if self.live else {}
        return joined(self.explain(EntryFault(why, player)) for player, why in barred.items())

    def columns(self) -> tuple[int, ...]:
        """Where players come and go, a leaver makes room, unless they are in this deal."""
        everyone, fixed_players = all_players(self.sheet), self.sheet.standing.playing is not None
        if not self.live or self.show_leavers or self.amending or fixed_players:
            return everyone
        wanted = {*self.sitting.people, *self.deal.draft.cells, *self.deal.dealt_in()}
        return tuple(player for player in everyone if player in wanted)

    def headings(self) -> dict[int, Heading]:
        names = {player: self.names[player] for player in self.columns()}
        late = set(due_to_play(self.sitting_sheets)).difference(self.deal.dealt_in())
        return column_headings(self.sitting_sheets, self.sheet, names, late)

    def take_back(self, line: SheetLine) -> None:
        """Put a deal that has come off the sheet in the entry row, ahead of any half typed."""
        self.amending, self.game = None, LATEST_GAME
        if line.event.kind == EventKind.DEAL and self.typing:
            draft = Draft.taken_back(line, rotation.sitting_out(self.sitting))
            draft.lines_seen = self.sitting_sheets.lines_written
            self.drafts.put_first(self.sitting, draft)

    def line_to_move(self, chosen: int | None) -> int | None:
        """The chosen line, or with nothing typed the latest. None is the deal in the entry row."""
        if chosen is None and not self.deal.draft.blank:
            return None
        if not self.sheet.lines:
            raise Refusal(msg("There is no deal here to move."))
        position = len(self.sheet.lines) - 1 if chosen is None else chosen
        event = self.sheet.lines[position].event
        if event.kind != EventKind.DEAL or VOID.text in event.notes:
            raise Refusal(msg("Only a deal that stands can be moved. Choose one with Up and Down."))
        return position

    def carried_to(self, other: SittingSheets, position: int | None) -> Draft:
        """That line, or the deal in the entry row, as another table's. Nothing changes yet."""
        there, deal = ScorePad(other, {}, self.drafts), self.deal
        if not there.typing:
            raise Refusal(msg("No deal can be typed at {table} just now.", table=other.table))
        if position is not None:
            deal = replace(deal, draft=Draft.taken_back(self.sheet.lines[position], None))
        return deal.carried_to(there.deal)

    def prompt(self, player: int | None) -> Message:
        """Which deal is being typed, and whose entry; with None, the note."""
        whose = msg("Note") if player is None else self.names[player]
        table, number = self.sitting_sheets.table, self.deal.number
        if self.deal.purpose is Purpose.CORRECTION:
            return msg(
                "{table}, correcting deal {number}: {name}", table=table, number=number, name=whose
            )
        return msg("{table}, deal {number}: {name}", table=table, number=number, name=whose)

    def in_all(self) -> Message:
        """A new game begins at nought, though the money of the earlier ones is still to settle."""
        sheets = self.sitting_sheets
        if self.sheet.runs_on:
            included = msg("The totals include the deals played on earlier terms.")
            return included if self.sheet.game.deals_before else Message()
        if len(sheets.sheets) == 1 or not any((gained := sheets.winnings()).values()):
            return Message()
        each = [f"{self.names[one]} {rupees(gained[one], sign=True)}" for one in self.columns()]
        return msg("Since the table opened: {amounts}", amounts=", ".join(each))

    def leavers(self) -> Message:
        """The totals of those who have no column just now."""
        columns, totals = self.columns(), self.sitting_sheets.up_to(self.sheet).points()
        gone = [
            f"{self.names[player]} {points_text(totals[player], signed=True)}"
            for player in all_players(self.sheet)
            if player not in columns
        ]
        return msg("Left the table: {players}", players=", ".join(gone)) if gone else Message()

    def preview(self) -> Preview:
        return self.deal.preview() if self.typing and not self.deal.draft.blank else Preview()

    @property
    def save_action(self) -> SaveAction:
        match purpose := self.deal.purpose:
            case Purpose.CORRECTION:
                return SaveAction.SAVE_CORRECTION
            case Purpose.MISSED_DEAL:
                return SaveAction.ADD_MISSED_DEAL
            case Purpose.NEXT_DEAL:
                if self.sitting.terms.own_score:
                    return SaveAction.COUNT_DEAL
                return SaveAction.SAVE_DEAL if self.typing else SaveAction.NEXT_GAME
            case _:
                assert_never(purpose)

    @property
    def save_label(self) -> Message:
        match action := self.save_action:
            case SaveAction.SAVE_DEAL:
                return msg("Save the deal")
            case SaveAction.SAVE_CORRECTION:
                return msg("Save the correction")
            case SaveAction.ADD_MISSED_DEAL:
                return msg("Add the deal")
            case SaveAction.COUNT_DEAL:
                return msg("Count deal {number}", number=self.sitting.deals + 1)
            case SaveAction.NEXT_GAME:
                return msg("Start the next game (Ctrl+N)")
            case _:
                assert_never(action)

    def advice(
        self,
        preview: Preview,
        *,
        chosen_line: int | None,
        may_save: bool,
        player: int | None = None,
    ) -> Advice:
        """`player` has the cursor. A cell that is merely still blank is not yet a fault."""
        draft, fault = self.deal.draft, preview.fault
        if self.looking_back and not self.amending:
            earlier = msg("This is an earlier sheet. Esc goes back to the one in play.")
            more = self._nothing_to_type() if chosen_line is None else self._about_line(chosen_line)
            return Advice(joined([earlier, more]), AdviceKind.WARNING)
        if chosen_line is not None and not self.amending:
            return Advice(self._about_line(chosen_line), AdviceKind.INFO)
        if player is not None and self.deal.may_pass_over(player):
            new = msg(
                "{name} is new to the table. If too late for this deal, Enter writes OUT.",
                name=self.names[player],
            )
            return Advice(new, AdviceKind.INFO)
        if fault and (fault.player is None or self.deal.cell(fault.player).main):
            kind = AdviceKind.INFO if preview.awaits_figure else AdviceKind.WARNING
            return Advice(self.explain(fault), kind)
        if self.amending and self.amending.purpose is Purpose.MISSED_DEAL:
            missed = msg(
                "This will be deal {number}. To put it elsewhere, press Esc, choose the line "
                "after it, and press Ins.",
                number=self.amending.number,
            )
            return Advice(missed, AdviceKind.WARNING)
        if self.amending:
            return Advice(
                msg("Type the deal as it should stand. Esc gives up."), AdviceKind.WARNING
            )
        if not self.typing:
            return Advice(self._nothing_to_type(), AdviceKind.INFO)
        if draft.blank and self.no_rejoins:
            return Advice(self.no_rejoins, AdviceKind.INFO)
        if not may_save:
            return Advice(
                msg("Only the scorekeeper can save a deal. F2 signs in."), AdviceKind.INFO
            )
        if player is not None and (count := self.deal.added_up().get(player)) is not None:
            adds = msg("That counts {count}. Leave the jokers out.", count=count)
            return Advice(adds, AdviceKind.INFO)
        if draft.waiting:
            waits = msg("Another unsaved deal comes back when this one is saved or cleared.")
            return Advice(waits, AdviceKind.INFO)
        if fault or draft.blank:
            how = msg(
                "Type a count, 10+10+7, or the loose cards without jokers: k q 7. Then Enter."
            )
            hint = joined([how, msg("A full stop and a digit jump to that player.")])
            return Advice(hint, AdviceKind.HINT) if self.takes_rulings else _TYPE_EACH
        if preview.remark:
            return Advice(msg("{remark}. Enter saves.", remark=preview.remark), AdviceKind.READY)
        return Advice(msg("Enter saves."), AdviceKind.READY)

    def explain(self, error: RummyClubError) -> Message:
        """The error, with the name of the player whose cell is at fault."""
        if isinstance(error, EntryFault) and error.player and error.player in self.names:
            return msg("{name}: {fault}", name=self.names[error.player], fault=error.message)
        return error.message

    def amendment_warning(self) -> Message:
        """What to know before a line is corrected, added or made void."""
        kept = msg("The old line stays in the records. Seats do not change.")
        if not self.sitting_sheets.closed:
            return kept
        owed = msg("The table is settled, so the difference is owed between the players.")
        return joined([kept, owed])

    def about(self) -> Message:
        """The game and its terms, and how far it has got."""
        sitting, game = self.sitting, self.sheet.game
        stake = rupees(game.stake) if game.stake else msg("points only")
        parts = [from_file(game.rules.title), stake]
        if self.sheet.neighbours:
            parts.append(msg("neighbours are jokers"))
        if limit := game.rules.loss_limit:
            parts.append(msg("loss limit {limit} a deal", limit=limit))
        if self.sitting_sheets.closed:
            parts.append(msg("settled, {day}", day=day_with_year(self.sitting_sheets.day)))
        else:
            parts.append(table_status(sitting).in_a_line)
            if sitting.paused_at is not None:
                parts.append(msg("PAUSED"))
        return joined([*parts, self.sheet.standing.headline], " · ")

    def outcome(self) -> Message:
        winners = ", ".join(self.names[player] for player in self.sheet.standing.winners)
        return msg("Game to {names}.", names=winners) if winners else Message()

    def _nothing_to_type(self) -> Message:
        return joined([self.outcome(), msg("Choose a line and press Enter to correct it.")])

    def _about_line(self, position: int) -> Message:
        rulings = in_brief(self.sheet.lines[position].evidence, self.names)
        keys = msg("Enter corrects this line, Del makes it void, Ins adds a missed deal before it.")
        remarks = line_remarks(self.sheet, position)
        brokerage = brokerage_text(self.sheet.standing.rows[position])
        return joined([joined([remarks, brokerage, *rulings], " · "), keys], "\n")
