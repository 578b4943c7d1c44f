"""The form that opens a table."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QFormLayout, QWidget

from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.floor import offers, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.floor.overview import Floor
from rummyclub.rules.ruleset import RuleSet
from rummyclub.seating.room import Want
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import words
from rummyclub.ui.floor.cut_fields import CutFields
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row
from rummyclub.ui.widgets.fields import Choice, Whole, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.picker import PersonPicker
from rummyclub.ui.words import tr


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
        self._players = {person: state.names[person] for person in people}
        tables = [
            (tr("{table} (reserved)", table=one.name) if one.reserved_for else one.name, one.id)
            for one in offers.tables_to_open(state.room)
        ]
        self._table = Choice(tr("Table"), tables)
        self._game = Choice(tr("Game"), [(rules.title, n) for n, rules in state.games.items()])
        stakes = state.settings.offered_stakes
        self._stake = Choice(
            tr("Stake"), [(rupees(s) if s else tr("Points only"), s) for s in stakes]
        )
        self._flakes = Whole(tr("Flakes"))
        self._neighbours = tick(tr("All agree that neighbours are jokers"))
        self._counters = tick(tr("Players buy counters"))
        self._own_score = tick(tr("The table keeps its own score"))
        self._picker = PersonPicker(hub, tr("Add a player"), rows=3)
        self._cut = CutFields(self._remover)
        self._lay_out()
        self._table.choose(table)
        if want:
            self._game.choose(want.game)
            self._stake.choose(want.stake)
        self._game.currentIndexChanged.connect(self._follow_game)
        self._picker.picked.connect(lambda person: self._add(person.id))
        self._follow_game()
        self._cut.show_players(self._players)
        self.start(self._open)
        self._picker.search.setFocus()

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
        self._terms.addRow(self._picker)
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
        self.setMinimumWidth(self.minimumWidth() * 8 // 5)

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

    def _remover(self, person: int, name: str) -> QWidget:
        remove = button(tr("Remove"), lambda: self._remove(person), Look.SMALL)
        remove.setAccessibleName(tr("Remove {name}", name=name))
        return remove

    def _remove(self, person: int) -> None:
        self._show(other for other in self._players if other != person)

    def _add(self, person: int) -> None:
        self._picker.search.clear()
        refusal = offers.against_joining(self._state.room, self._rules, list(self._players), person)
        self.warn(refusal)
        if refusal is None:
            self._show([*self._players, person])

    def _show(self, people: Iterable[int]) -> None:
        chosen = list(people)
        names = self.hub.ask(lookups.names, chosen)
        self._players = {person: names[person] for person in chosen}
        self._cut.show_players(self._players)
        self._picker.search.setFocus()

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
        arrivals = [Arrival(person) for person in self._players]
        cut = self._cut.cut() if len(arrivals) > 1 else None
        return request.do(sittings.open_table, self._table.value, opening, arrivals, cut)
