"""The house values of each game: what is in force, the default, and a form to change it."""

from collections.abc import Mapping
from dataclasses import replace

from rummyclub.desk.admin import house_values, setup
from rummyclub.desk.admin.house_values import HouseChoice
from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.topics import Topic
from rummyclub.text.messages import from_file, msg, words
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.settings.effect import EffectPanel
from rummyclub.ui.staff.rights import for_committee
from rummyclub.ui.theme import Look, Tone
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row, set_role
from rummyclub.ui.widgets.fields import Choice, Whole, text_field
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.words import tr


class HousePage(Screen):
    topics = frozenset({Topic.SETTINGS})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._game: Choice[str] = Choice(tr("Game"))
        self._game.currentIndexChanged.connect(self.refresh)
        columns: list[Column[HouseChoice]] = [
            Column(tr("What the book leaves to the committee"), lambda one: words(one.about.label)),
            Column(tr("In force"), lambda one: _value_text(one.value), 9, right=True),
            Column(
                tr("Default"),
                lambda one: _value_text(one.usual),
                9,
                right=True,
                tone=lambda _: Tone.MUTED,
            ),
            Column(
                "", lambda one: tr("changed") if _changed(one) else "", 9, tone=lambda _: Tone.WARN
            ),
        ]
        self._all: list[HouseChoice] = []
        self._search = text_field(tr("Search the values"), hint=tr("Search: pack, joker, limit"))
        self._search.textChanged.connect(self._show)
        self._list = Listing(tr("House values"), columns, tr("No value has all those words."))
        self._explanation = label(role=Look.INFO, wrap=True)
        change = for_committee(hub, self._change)
        self._list.opened.connect(change)
        self._list.chosen.connect(self._explain)
        self._reset = button(tr("Back to the default"), for_committee(hub, self._reset_one))
        self._reset_all = button(tr("Reset all…"), for_committee(hub, self._reset_game))
        note = label(tr("Tables in play keep the values they opened with."), Look.MUTED)
        top = row(label(tr("Game")), self._game, self._search, note, grow=self._search)
        notice = button(tr("Print the notice…"), lambda: hub.report("house-rules"))
        foot = row(
            button(tr("Change…"), change, Look.PRIMARY),
            self._reset,
            notice,
            STRETCH,
            self._reset_all,
        )
        self.setLayout(column(top, self._list, self._explanation, foot, grow=self._list))

    def refresh(self) -> None:
        settings = self.hub.ask(lookups.settings)
        self._game.offer(
            (from_file(rules.title), game) for game, rules in settings.offered().items()
        )
        self._all = house_values.choices(settings, self._game.value)
        self._reset_all.setEnabled(any(map(_changed, self._all)))
        self._show()

    def _show(self) -> None:
        found = [one for one in self._all if one.matches(self._search.text())]
        self._list.fill(found, lambda one: one.key)
        self._explain()

    def _explain(self) -> None:
        one = self._list.current
        self._explanation.setText(words(one.explanation) if one else "")
        self._reset.setEnabled(one is not None and _changed(one))

    def _change(self) -> None:
        if (one := self._list.current) is None:
            return
        game = self._game.value
        intro = tr(
            "{explanation} The default is {value}.",
            explanation=words(one.explanation),
            value=_value_text(one.usual),
        )
        title = f"{self._game.currentText()}: {words(one.about.label)}"
        form = Form(self.hub, title, tr("Save"), intro)
        field = form.add(tr("Value"), _field(one))
        settings, shown = self.hub.ask(lookups.settings), form.add("", EffectPanel())

        def foresee() -> None:
            shown.follow(lambda: house_values.foreseen(settings, game, one.key, field.value))

        (field.textChanged if isinstance(field, Whole) else field.currentIndexChanged).connect(
            foresee
        )
        foresee()
        form.start(lambda request: self._save(request, game, {one.key: field.value}))

    def _reset_one(self) -> None:
        if one := self._list.current:
            request = self.hub.request()
            self.hub.done(self._save(request, self._game.value, {one.key: one.usual}))

    def _reset_game(self) -> None:
        game = self._game.value
        usual = {one.key: one.usual for one in self._all if _changed(one)}
        intro = tr(
            "Every house value of {game} goes back to its default.", game=self._game.currentText()
        )
        form = Form(self.hub, tr("Reset all"), tr("Reset"), intro)
        set_role(form.ok, Look.DANGER)
        form.start(lambda request: self._save(request, game, usual))

    def _save(self, request: Request, game: str, values: Mapping[str, int | bool]) -> Done:
        wanted = house_values.with_house(self.hub.ask(lookups.settings), game, values)
        done = request.do(setup.save_settings, wanted)
        # The audit trail names each value, which would take several lines here.
        brief = msg("House values saved for {game}.", game=self._game.currentText())
        return replace(done, summary=brief)


def _changed(one: HouseChoice) -> bool:
    return one.value != one.usual


def _value_text(value: int | bool) -> str:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    return str(value)


def _field(one: HouseChoice) -> Whole | Choice[int]:
    options = [n for n in one.about.choices if isinstance(n, int)]
    if isinstance(one.value, bool):
        options = [True, False]
    if not options:
        return Whole(tr("Value"), one.value)
    choice = Choice(tr("Value"), [(_value_text(option), option) for option in options])
    choice.choose(one.value)
    return choice
