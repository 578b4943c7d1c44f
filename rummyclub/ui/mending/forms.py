"""Mending an admission, its fee or its player, and a table's terms or number.

Each shows what it would do before anything is saved.
"""

from PySide6.QtCore import Qt

from rummyclub.desk.billing import receipts
from rummyclub.desk.core import lookups, people
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.people import Person
from rummyclub.desk.floor import offers, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending import admissions, exchanges, terms
from rummyclub.desk.mending.terms import Amendment, Change, Since
from rummyclub.desk.mending.visits import Paid
from rummyclub.desk.play import sheets
from rummyclub.errors import BadInput, RummyClubError
from rummyclub.rules.ruleset import RuleSet
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, from_file, msg, words
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import label, row
from rummyclub.ui.widgets.fields import Choice, Whole, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Column, Listing, gain_tone
from rummyclub.ui.widgets.picker import PersonPicker, SearchBox
from rummyclub.ui.words import tr


def open_cancel_admission(hub: Hub, person: int) -> None:
    """For someone who has played, it says so and leads on to the exchange."""
    if not hub.allows(admissions.cancel_admission):
        return
    try:
        effect = hub.foresee(admissions.cancel_admission, person)
    except admissions.HasPlayed as refusal:
        ExchangeForm(hub, person, intro=words(refusal.message))
    except RummyClubError as error:
        hub.complain(error)
    else:
        title = tr("Cancel the admission of {name}", name=hub.ask(lookups.name, person))
        form = Form(hub, title, tr("Cancel the admission"))
        form.add("", label(_if_confirmed(effect), wrap=True))
        form.cancel.setText(tr("Keep it"))
        form.start(lambda request: request.do(admissions.cancel_admission, person))


def open_unpaid_fee(hub: Hub, name: str, paid: Paid) -> None:
    if not hub.allows(receipts.void_receipt):
        return
    intro = tr(
        "The receipt for {amount} is made void, and the fee stays owed on account.",
        amount=rupees(paid.paise),
    )
    title = tr("The fee of {name} was not paid", name=name)
    form = Form(hub, title, tr("Put it on account"), intro, tr("Reason"))
    form.offer_reasons(ActionKind.VOID_RECEIPT)
    form.start(lambda request: request.do(receipts.void_receipt, paid.receipt))


def open_exchange(hub: Hub, person: int) -> None:
    if hub.allows(exchanges.exchange_player):
        ExchangeForm(hub, person)


def open_terms(hub: Hub, sitting_id: int, since: Since = Since.START) -> None:
    if hub.allows(terms.amend_terms):
        TermsForm(hub, sitting_id, since)


def open_table_number(hub: Hub, sitting_id: int) -> None:
    if not hub.allows(sittings.renumber_table):
        return
    room = hub.ask(lookups.room)
    sitting = room.sitting(sitting_id)
    title = tr("{table} has the wrong number", table=room.name(sitting))
    intro = tr("The players, the deals, the kitty and the clock all go to the right number.")
    form = Form(hub, title, tr("Change the number"), intro)
    choices = [
        (tr("{table} (reserved)", table=one.name) if one.reserved_for else one.name, one.id)
        for one in offers.tables_to_open(room)
    ]
    choices += [
        (tr("{table} (in play: exchange numbers)", table=room.name(other)), other.table)
        for other in room.sittings
        if other is not sitting
    ]
    right = form.add(tr("Right table"), Choice(tr("Right table"), choices))

    def foresee() -> None:
        try:
            effect = hub.foresee(sittings.renumber_table, sitting_id, right.value)
        except RummyClubError as error:
            form.warn(error)
        else:
            form.warn(None, _if_confirmed(effect))

    right.currentIndexChanged.connect(foresee)
    foresee()
    form.start(lambda request: request.do(sittings.renumber_table, sitting_id, right.value))


def _height_of(rows: int) -> int:
    return rows * (2 * theme.font().pixelSize() + 2) + 4


def _if_confirmed(effect: Message) -> str:
    """The desk words an effect as if it were done, so a preview must say that it is not."""
    return tr("Not saved yet. If you go ahead: {effect}", effect=effect)


class ExchangeForm(Form):
    """Namesakes are listed until something is typed. A name that is typed may be a new guest's."""

    def __init__(self, hub: Hub, wrong: int, intro: str = "") -> None:
        person = hub.ask(people.person, wrong)
        name = f"{person.name} ({person.member_no})" if person.member_no else person.name
        super().__init__(
            hub,
            tr("Put the right person in the place of {name}", name=name),
            tr("Exchange them"),
            intro or tr("Points, fees, counters, fines and the clock go with the seat."),
        )
        self._wrong = wrong
        self._namesakes = hub.ask(exchanges.namesakes, wrong)
        self._search = self.add(tr("Right person"), SearchBox(tr("Right person")))
        columns: list[Column[Person]] = [
            Column(tr("Number"), _number, 11),
            Column(tr("Name"), lambda one: one.name),
            Column(tr("Mobile"), lambda one: one.mobile, 14),
        ]
        empty = tr("Nobody has a name like it. Type the right name or number.")
        self._matches = self.add("", Listing(tr("Who is really playing"), columns, empty))
        self._matches.horizontalHeader().hide()
        self._matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._matches.setFixedHeight(_height_of(4))
        self._host = self.add(tr("A guest's host"), PersonPicker(hub, tr("Host"), rows=2))
        self._also_here = self.add(
            "", tick(tr("{name} is really here too, and stays admitted", name=name))
        )
        self.setMinimumWidth(self.minimumWidth() * 7 // 5)
        self._search.textChanged.connect(self._look)
        self._search.stepped.connect(self._matches.step)
        self._search.entered.connect(self._go_on)
        self._host.picked.connect(self.submit)
        for changed in (self._matches.chosen, self._host.matches.chosen, self._also_here.toggled):
            changed.connect(self._foresee)
        self._look("")
        self.start(self._exchange)

    def _look(self, text: str) -> None:
        found, certain = self._namesakes, len(self._namesakes) == 1
        if text.strip():
            matches = self.hub.ask(people.matches, text)
            found = [one for one in matches.found if one.id != self._wrong]
            certain = len(found) <= 1 or (matches.certain and found[0] == matches.found[0])
            if not any(letter.isdigit() for letter in text):
                found.append(Person(text.strip(), guest=True))
        self._matches.blockSignals(True)
        self._matches.fill(found)
        if certain:
            self._matches.selectRow(0)
        else:
            self._matches.selectionModel().clear()
        self._matches.blockSignals(False)
        self._foresee()

    def _go_on(self) -> None:
        if self._host.isEnabled() and not self._host.matches.current:
            self._host.search.setFocus()
        else:
            self.submit()

    def _arrival(self) -> Arrival:
        right, host = self._matches.current, self._host.matches.current
        if right is None:
            raise BadInput(msg("Find and choose the person who is really playing."))
        return Arrival(right.id, "" if right.id else right.name, host.id if host else 0)

    def _foresee(self) -> None:
        right = self._matches.current
        self._host.setEnabled(bool(right and right.guest))
        try:
            effect = self.hub.foresee(
                exchanges.exchange_player,
                self._wrong,
                self._arrival(),
                also_here=self._also_here.isChecked(),
            )
        except RummyClubError as error:
            self.warn(error)
        else:
            self.warn(None, _if_confirmed(effect))

    def _exchange(self, request: Request) -> Done:
        return request.do(
            exchanges.exchange_player,
            self._wrong,
            self._arrival(),
            also_here=self._also_here.isChecked(),
        )


def _number(person: Person) -> str:
    return person.member_no or (tr("Guest") if person.id else tr("New guest"))


class TermsForm(Form):
    def __init__(self, hub: Hub, sitting_id: int, since: Since) -> None:
        scores, settings = hub.ask(sheets.sitting_sheets, sitting_id), hub.ask(lookups.settings)
        super().__init__(
            hub, tr("Amend the terms of {table}", table=scores.table), tr("Amend the terms")
        )
        was = scores.sitting.terms
        self._sitting_id = sitting_id
        self._games = {**settings.offered(), was.game: scores.rules}
        stakes = sorted({*settings.offered_stakes, was.stake})
        self._stake = Choice(
            tr("Stake"), [(rupees(one) if one else tr("Points only"), one) for one in stakes]
        )
        self._game = Choice(
            tr("Game"), [(from_file(rules.title), n) for n, rules in self._games.items()]
        )
        starts = {
            Since.START: tr("From the start"),
            Since.LAST_CHANGE: tr("From the last change of terms"),
            Since.NEXT_DEAL: tr("From the next deal, on a new sheet"),
        }
        offered = hub.ask(terms.starting_points, sitting_id)
        self._since = Choice(tr("When"), [(starts[one], one) for one in offered])
        self._since.choose(since)
        self._neighbours = tick(tr("All agree that neighbours are jokers"), on=was.neighbours)
        self._flakes, self._flakes_words = Whole(tr("Flakes")), label()
        self._stake.choose(was.stake)
        self._game.choose(was.game)
        self.add(tr("Stake"), row(self._stake, label(tr("Game")), self._game, grow=self._game))
        self.add(tr("When"), self._since)
        self.add("", row(self._neighbours, self._flakes_words, self._flakes, grow=self._neighbours))
        self._changes = self.add("", Listing(tr("What changes"), _change_columns()))
        self._changes.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._changes.setFixedHeight(_height_of(min(len(scores.sitting.columns), 7) + 1) + 8)
        self.setMinimumWidth(self.minimumWidth() * 8 // 5)
        self._follow_game()
        self._game.currentIndexChanged.connect(self._follow_game)
        for changed in (
            self._stake.currentIndexChanged,
            self._since.currentIndexChanged,
            self._neighbours.toggled,
            self._flakes.textEdited,
        ):
            changed.connect(self._foresee)
        self.warn(None, tr("Change a term to see what it does to each player."))
        self.start(lambda request: request.do(terms.amend_terms, sitting_id, self._amendment()))

    @property
    def _rules(self) -> RuleSet:
        return self._games[self._game.value]

    def _follow_game(self) -> None:
        may_agree = offers.may_agree(self._rules)
        flakes = may_agree.flakes
        self._neighbours.setEnabled(may_agree.neighbours)
        self._flakes.setVisible(bool(flakes))
        self._flakes_words.setText(words(flakes.label) if flakes else "")
        if flakes:
            self._flakes.setAccessibleName(words(flakes.label))
            self._flakes.setText(str(flakes.usual))
        self._foresee()

    def _amendment(self) -> Amendment:
        flakes = offers.may_agree(self._rules).flakes
        return Amendment(
            game=self._game.value,
            stake=self._stake.value,
            since=self._since.value,
            neighbours=self._neighbours.isChecked(),
            prize={flakes.name: self._flakes.value} if flakes else {},
        )

    def _foresee(self) -> None:
        try:
            amendment = self._amendment()
            effect = self.hub.foresee(terms.amend_terms, self._sitting_id, amendment)
            self._changes.fill(self.hub.rehearse(terms.changes, self._sitting_id, amendment))
        except RummyClubError as error:
            self._changes.fill([])
            self.warn(error)
        else:
            self.warn(None, _if_confirmed(effect))


def _change_columns() -> list[Column[Change]]:
    return [
        Column(tr("Player"), lambda one: one.name),
        Column(tr("Points"), _points, 14, right=True),
        Column(tr("Won before"), lambda one: rupees(one.before, sign=True), 12, right=True),
        Column(tr("Won after"), lambda one: rupees(one.after, sign=True), 12, right=True),
        Column(
            tr("Difference"),
            _difference,
            24,
            right=True,
            tone=lambda one: gain_tone(one.after - one.before),
        ),
    ]


def _points(change: Change) -> str:
    if change.points == change.points_before:
        return str(change.points)
    return tr("{points}, was {before}", points=change.points, before=change.points_before)


def _difference(change: Change) -> str:
    more = change.after - change.before
    if not more:
        return tr("No change")
    if not change.gone:
        return rupees(more, sign=True)
    if more > 0:
        return tr("Has left; is owed {amount}", amount=rupees(more))
    return tr("Has left; owes {amount}", amount=rupees(-more))
