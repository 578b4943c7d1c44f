"""The form in which the committee decides a disputed deal, with the deal in view."""

from PySide6.QtWidgets import QGridLayout, QLabel, QPlainTextEdit, QVBoxLayout

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.play import disputes
from rummyclub.desk.play.disputes import DisputedDeal, Effect, Outcome, Rewrite
from rummyclub.errors import RummyClubError
from rummyclub.scoring.game import CLUB, PARTY_NAMES, POT
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import words
from rummyclub.ui import theme
from rummyclub.ui.cases.forms import chosen, unchosen
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    label,
    row,
    set_role,
    show_message,
    tip,
)
from rummyclub.ui.widgets.fields import browsed, code_field, text_field
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.pictures import KeptPictures, show_pictures
from rummyclub.ui.words import tr

_FIRST_EFFECT_COLUMN = 3


def open_dispute(hub: Hub, case_id: int) -> None:
    try:
        DisputeForm(hub, case_id, hub.ask(disputes.disputed_deal, case_id))
    except RummyClubError as error:
        hub.complain(error)


class DisputeForm(Form):
    def __init__(self, hub: Hub, case_id: int, deal: DisputedDeal) -> None:
        title = tr(
            "Decide case {case}: deal {number} at {table}",
            case=case_id,
            number=deal.number or "",
            table=deal.table,
        )
        state = tr("The table has settled.") if deal.settled else tr("The table is still open.")
        intro = tr(
            "{game}. {state} Each outcome shows the change in points and in money.",
            game=deal.game,
            state=state,
        )
        super().__init__(hub, title, tr("Decide"), intro, tr("The committee's reasons"))
        self.offer_reasons(ActionKind.DECISION)
        self._case_id = case_id
        self._effects: dict[Outcome, Effect] = {}
        self._cells = {
            player: code_field(
                tr("Entry for {name}", name=name), deal.line.event.entries.get(player, "")
            )
            for player, name in deal.names.items()
        }
        self._note = text_field(tr("Note"), deal.note)
        self._figures: dict[tuple[Outcome, int], QLabel] = {}
        self._others = {party: label() for party in (POT, CLUB)}
        table = column(self._grid(deal), STRETCH)
        self.add("", row(table, _evidence(hub, deal), spacing=18, grow=table))
        options = [
            (tr("The deal stands as written"), Outcome.STANDS),
            (tr("The deal is void"), Outcome.VOID),
            (tr("The deal is rewritten as typed"), Outcome.REWRITTEN),
        ]
        self._outcome = unchosen(tr("Decision"), options)
        self.add(tr("Decision"), self._outcome)
        self._outcome.currentIndexChanged.connect(self._tell)
        for field in (*self._cells.values(), self._note):
            field.textEdited.connect(self._retyped)
        self._work_out(*Outcome)
        self.setMinimumWidth(min(hub.window.width() - 100, 76 * theme.font().pixelSize()))
        self._outcome.setFocus()
        self.start(self._decide)

    def _grid(self, deal: DisputedDeal) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(3)
        headings = (tr("Player"), tr("Written"), tr("Rewrite as"))
        effects = (tr("If it stands"), tr("If void"), tr("If rewritten"))
        for at, heading in enumerate((*headings, *effects)):
            grid.addWidget(label(heading, Look.STRONG), 0, at)
            grid.setColumnStretch(at, 1)
        codes = "\n".join(f"{code.text}  {words(code.label)}" for code in deal.codes)
        for line, party in enumerate((*deal.names, *self._others), 1):
            if party in self._others:
                grid.addWidget(self._others[party], line, 0)
            else:
                grid.addWidget(label(deal.names[party], wrap=True), line, 0)
                grid.addWidget(label(deal.line.event.entries.get(party, ""), wrap=True), line, 1)
                grid.addWidget(self._cells[party], line, 2)
                self._cells[party].setToolTip(tip(codes))
            for at, outcome in enumerate(Outcome, _FIRST_EFFECT_COLUMN):
                self._figures[outcome, party] = label()
                grid.addWidget(self._figures[outcome, party], line, at)
        last = grid.rowCount()
        for at, part in enumerate((label(tr("Note")), label(deal.note), self._note)):
            grid.addWidget(part, last, at)
        return grid

    @property
    def _rewrite(self) -> Rewrite:
        return Rewrite({p: cell.text() for p, cell in self._cells.items()}, self._note.text())

    def _retyped(self) -> None:
        # Whoever types a rewrite must not save the deal as it was, by a choice made earlier.
        self._outcome.choose(Outcome.REWRITTEN)
        self._work_out(Outcome.REWRITTEN)

    def _work_out(self, *outcomes: Outcome) -> None:
        for outcome in outcomes:
            try:
                effect = self.hub.rehearse(
                    disputes.effect_of, self._case_id, outcome, self._rewrite
                )
            except RummyClubError as error:
                effect = Effect({}, {}, error.message, possible=False)
            self._effects[outcome] = effect
        for (outcome, party), place in self._figures.items():
            effect = self._effects[outcome]
            place.setText(_change(effect, party))
            changes = effect.points.get(party) or effect.paise.get(party)
            set_role(place, Look.STRONG if changes else Look.MUTED)
        for party, name in self._others.items():
            moved = any(effect.paise.get(party) for effect in self._effects.values())
            # Emptied and not hidden, so that the buttons below stay where they are.
            name.setText(words(PARTY_NAMES[party]) if moved else "")
            for outcome in () if moved else Outcome:
                self._figures[outcome, party].clear()
        self._tell()

    def _tell(self) -> None:
        effect = self._effects[self._outcome.value or Outcome.STANDS]
        if not effect.possible:
            show_message(self.message, effect.news, Look.WARN)
        elif self._outcome.value:
            show_message(self.message, tr("If you decide so: {news}", news=effect.news), Look.INFO)
        else:
            advice = tr("Choose a decision, or type a rewrite, to see who will then owe whom.")
            show_message(self.message, advice, Look.INFO)

    def _decide(self, request: Request) -> Done:
        outcome = chosen(self._outcome)
        return request.do(disputes.decide_dispute, self._case_id, outcome, self._rewrite)


def _change(effect: Effect, party: int) -> str:
    if not effect.possible:
        return tr("Not possible")
    points, paise = effect.points.get(party, 0), effect.paise.get(party, 0)
    if not (points or paise):
        return tr("No change")
    money = rupees(paise, sign=True)
    return f"{points:+}  ·  {money}" if points else money


def _evidence(hub: Hub, deal: DisputedDeal) -> QVBoxLayout:
    rulings = browsed(QPlainTextEdit(_rulings(deal), readOnly=True))
    rulings.setAccessibleName(tr("Rulings and hands"))
    size = theme.font().pixelSize()
    rulings.setFixedSize(24 * size, 7 * size)
    viewer = KeptPictures()
    viewer.offer(deal.pictures)
    viewer.setFixedWidth(24 * size)
    if not any(one.jpeg for one in deal.pictures):
        return column(rulings, viewer, STRETCH)
    enlarge = button(tr("Enlarge"), lambda: show_pictures(hub, viewer.pictures))
    return column(rulings, viewer, enlarge, grow=viewer)


def _rulings(deal: DisputedDeal) -> str:
    told = []
    for player, kept in deal.line.evidence.items():
        ruling = f"{kept.ruling} ({kept.clause})" if kept.clause else kept.ruling
        parts = (
            f"{deal.names[player]}: {ruling}",
            kept.cards and tr("Hand: {cards}", cards=kept.cards),
            kept.joker and tr("Cut card: {card}", card=kept.joker),
            kept.verdict,
        )
        told.append("\n".join(filter(None, parts)))
    return "\n\n".join(told) or tr("No ruling or hand was kept with this deal.")
