"""The form that opens a table."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.floor import offers, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.floor.overview import Floor
from rummyclub.errors import Refusal
from rummyclub.rules.ruleset import RuleSet
from rummyclub.seating.room import Want
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import from_file, words
from rummyclub.ui.floor.cut_fields import CutFields
from rummyclub.ui.floor.party import Party
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, column, label, row
from rummyclub.ui.widgets.fields import Choice, Whole, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr

_WIDTH = 1220  # Room for each player's fee, so that the form does not grow as they are added.


class OpeningForm(Form):
    def __init__(
        self,
        hub: Hub,
        state: Floor,
        *,
        table: int = 0,
        people: Sequence[int] = (),
        want: Want | None = None,
    ) -> None:
        super().__init__(hub, tr("Open a table"), tr("Open the table"))
        self._state = state
        tables = [
            (tr("{table} (reserved)", table=one.name) if one.reserved_for else one.name, one.id)
            for one in offers.tables_to_open(state.room)
        ]
        self._table = Choice(tr("Table"), tables)
        self._game = Choice(
            tr("Game"), [(from_file(rules.title), n) for n, rules in state.games.items()]
        )
        stakes = state.settings.offered_stakes
        self._stake = Choice(
            tr("Stake"), [(rupees(s) if s else tr("Points only"), s) for s in stakes]
        )
        self._flakes = Whole(tr("Flakes"))
        self._neighbours = tick(tr("All agree that neighbours are jokers"))
        self._counters = tick(tr("Players buy counters"))
        self._own_score = tick(tr("The table keeps its own score"))
        first = [Arrival(person) for person in people]
        self._party = Party(self, tr("Add a player"), first, self._against_joining)
        self._cut = CutFields(self._party.controls)
        self._lay_out()
        self._table.choose(table)
        if want:
            self._game.choose(want.game)
            self._stake.choose(want.stake)
        self._game.currentIndexChanged.connect(self._follow_game)
        self._game.currentIndexChanged.connect(self._show_players)
        self._party.changed.connect(self._show_players)
        self._follow_game()
        self._show_players()
        self.start(self._open)
        self._party.picker.search.setFocus()

    def _lay_out(self) -> None:
        self._terms = QFormLayout()
        self._stake_words, self._flakes_words = label(), label()
        self._terms.addRow(label(tr("Table")), self._table)
        self._terms.addRow(label(tr("Game")), self._game)
        self._terms.addRow(self._stake_words, self._stake)
        self._terms.addRow(self._flakes_words, self._flakes)
        for agreed in (self._neighbours, self._counters, self._own_score):
            self._terms.addRow(agreed)
        self._terms.addRow(label(tr("Add each player, then Enter"), Look.STRONG))
        self._terms.addRow(self._party)
        advice = tr(
            "Type each card drawn, such as KS or 10H, or leave all blank for the app to draw."
        )
        players = column(
            label(tr("Players and the cut"), Look.STRONG),
            label(advice, Look.SMALL, wrap=True),
            self._cut,
            STRETCH,
        )
        self.add("", row(column(self._terms, STRETCH), players, spacing=24, grow=players))
        self.setMinimumWidth(_WIDTH)

    @property
    def _rules(self) -> RuleSet:
        return self._state.games[self._game.value]

    def _follow_game(self) -> None:
        may_agree = offers.may_agree(self._rules)
        self._stake_words.setText(words(offers.stake_label(self._rules)))
        self._terms.setRowVisible(self._flakes, bool(may_agree.flakes))
        if flakes := may_agree.flakes:
            self._flakes_words.setText(words(flakes.label))
            self._flakes.setAccessibleName(words(flakes.label))
            self._flakes.setText(str(flakes.usual))
        for box, offered in (
            (self._neighbours, may_agree.neighbours),
            (self._own_score, may_agree.own_score),
        ):
            box.setEnabled(offered)
            box.setChecked(offered and box.isChecked())

    def _against_joining(self, person: int) -> Refusal | None:
        chosen = [other for other in self._party.arrivals if other != person]
        return offers.against_joining(self._state.room, self._rules, chosen, person)

    def _show_players(self) -> None:
        self._party.game = self._game.value
        self._cut.show_players(self._party.names)

    def _open(self, request: Request) -> Done:
        flakes = offers.may_agree(self._rules).flakes
        opening = sittings.Opening(
            game=self._game.value,
            stake=self._stake.value,
            neighbours=self._neighbours.isChecked(),
            counters=self._counters.isChecked(),
            own_score=self._own_score.isChecked(),
            prize={flakes.name: self._flakes.value} if flakes else {},
        )
        arrivals = list(self._party.arrivals.values())
        cut = self._cut.cut() if len(arrivals) > 1 else None
        return request.do(sittings.open_table, self._table.value, opening, arrivals, cut)
