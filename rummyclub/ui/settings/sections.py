"""Groups of settings, asked for in the same way at first run and afterwards."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from PySide6.QtWidgets import QFormLayout, QGridLayout, QWidget

from rummyclub.desk.admin import house_values, setup
from rummyclub.desk.core.languages import catalogue_of
from rummyclub.desk.core.settings import Settings
from rummyclub.errors import BadInput
from rummyclub.money.accounts import FeeMethod
from rummyclub.money.fees import FeePeriod
from rummyclub.text.messages import from_file, msg, speaking, words
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, label, row
from rummyclub.ui.widgets.fields import Amount, Choice, Whole, text_field, tick
from rummyclub.ui.widgets.language import language_field
from rummyclub.ui.words import tr, tr_sense

_Field = TypeVar("_Field", bound=QWidget)
_THIRTEEN = ("club-13", "standard-13")
_STAKE_BOXES = 5
_USUAL_TABLES = 6


class Section(QWidget):
    """Rows of fields. `applied` puts what they hold into the settings, or refuses it."""

    def __init__(self) -> None:
        super().__init__()
        self.rows = QFormLayout(self, horizontalSpacing=14, verticalSpacing=8)
        self.rows.setContentsMargins(0, 0, 0, 0)

    def add(self, field: _Field) -> _Field:
        self.rows.addRow(label(field.accessibleName()), field)
        return field

    def prepare(self, settings: Settings) -> bool:
        """Adapt to the choices made so far at first run. False if nothing is left to ask."""
        return True

    def applied(self, settings: Settings) -> Settings:
        return settings


class ClubSection(Section):
    def __init__(self, now: Settings) -> None:
        super().__init__()
        self._name = self.add(text_field(tr("Club's name"), now.name))
        self._address = self.add(text_field(tr("Address"), now.address, tr("For the letterhead")))
        hours = [(f"{hour:02}:00", hour) for hour in range(setup.LATEST_DAY_END + 1)]
        self._ends = self.add(Choice(tr("The club day ends at"), hours))
        self._ends.choose(now.day_ends_at)

    def applied(self, settings: Settings) -> Settings:
        name, address = self._name.text(), self._address.text().strip()
        return replace(settings, name=name, address=address, day_ends_at=self._ends.value)


class LanguageSection(Section):
    def __init__(self, now: Settings) -> None:
        super().__init__()
        self._language = self.add(language_field(now.language))

    def applied(self, settings: Settings) -> Settings:
        return replace(settings, language=self._language.value)


class TablesSection(Section):
    """A table's place in the row is its identity, so tables come and go only at the end."""

    def __init__(self, names: Sequence[str], language: str) -> None:
        super().__init__()
        count = len(names) or _USUAL_TABLES
        self._count = self.add(Whole(tr("Number of tables"), count))
        # A name is stored, and read by everyone, so it is given in the club's language.
        with speaking(catalogue_of(language)):
            usual = [tr("Table {number}", number=n) for n in range(1, setup.MOST_TABLES + 1)]
        self._names = [
            text_field(tr("Name of table {number}", number=n), name)
            for n, name in enumerate([*names, *usual[len(names) :]], 1)
        ]
        grid = QGridLayout()
        grid.setSpacing(6)
        for place, field in enumerate(self._names):
            grid.addWidget(field, *divmod(place, 5))
            grid.setColumnStretch(place % 5, 1)
        self.rows.addRow(grid)
        self._count.textChanged.connect(self._show_names)
        self._show_names()

    @property
    def names(self) -> list[str]:
        """Beyond the most a room may have, the names are blank, and the desk refuses them."""
        typed = [field.text() for field in self._names] + [""]
        return typed[: self._count.value]

    def applied(self, settings: Settings) -> Settings:
        """Tables are saved apart from the settings, so they are only checked here."""
        setup.checked_tables(self.names)
        return settings

    def _show_names(self) -> None:
        with suppress(BadInput):
            for place, field in enumerate(self._names):
                field.setHidden(place >= self._count.value)


class GamesSection(Section):
    def __init__(self, now: Settings) -> None:
        super().__init__()
        self._ticks = {
            game: tick(from_file(now.rules(game).title), on=game in now.games)
            for game in now.known_games
            if game not in _THIRTEEN
        }
        grid = QGridLayout()
        for place, box in enumerate(self._ticks.values()):
            grid.addWidget(box, *divmod(place, 3))
        self.rows.addRow(grid)
        readings: list[tuple[str, tuple[str, ...]]] = [
            (tr("Strict: three sequences, none of them using a joker"), _THIRTEEN[:1]),
            (tr("Standard: two sequences, one of them without a joker"), _THIRTEEN[1:]),
            (tr("Both, at different tables"), _THIRTEEN),
            (tr("Not offered"), ()),
        ]
        self._thirteen = self.add(Choice(tr("13 cards"), readings))
        hint = tr("For 13 cards, choose what a winning hand must hold at your club.")
        self.rows.addRow(label(hint, Look.MUTED, wrap=True))
        self._thirteen.choose(tuple(game for game in _THIRTEEN if game in now.games))

    def applied(self, settings: Settings) -> Settings:
        ticked = [game for game, box in self._ticks.items() if box.isChecked()]
        chosen = {*ticked, *self._thirteen.value}
        return replace(settings, games=tuple(g for g in settings.known_games if g in chosen))


def pack_kinds() -> list[tuple[str, int]]:
    return [(tr("in two corners"), 2), (tr("in all four corners"), 4)]


class PackSection(Section):
    def __init__(self, now: Settings) -> None:
        super().__init__()
        self._indices = self.add(Choice(tr("Each card shows its rank and suit"), pack_kinds()))
        self._indices.choose(now.pack_indices)

    def applied(self, settings: Settings) -> Settings:
        return replace(settings, pack_indices=self._indices.value)


class StakesSection(Section):
    def __init__(self, now: Settings) -> None:
        super().__init__()
        self._points_only = tick(tr("Points only: no money is played for"), on=now.points_only)
        self.rows.addRow(self._points_only)
        blanks = [None] * max(_STAKE_BOXES - len(now.stakes), 1)
        self._stakes = [
            Amount(tr("Stake {stake}", stake=n), paise)
            for n, paise in enumerate([*now.stakes, *blanks], 1)
        ]
        self.rows.addRow(label(tr("Stakes, in rupees a point")), row(*self._stakes))
        self._ceiling = self.add(Amount(tr("Highest stake allowed"), now.stake_ceiling))
        law = tr("The law on playing for stakes differs between states, and is yours to check.")
        self.rows.addRow(label(law, Look.MUTED, wrap=True))
        self._points_only.toggled.connect(self._grey_out)
        self._grey_out()

    def applied(self, settings: Settings) -> Settings:
        if self._points_only.isChecked():
            return replace(settings, points_only=True)
        stakes = tuple(box.paise for box in self._stakes if box.text().strip())
        ceiling = self._ceiling.paise
        return replace(settings, points_only=False, stakes=stakes, stake_ceiling=ceiling)

    def _grey_out(self) -> None:
        for field in (*self._stakes, self._ceiling):
            field.setEnabled(not self._points_only.isChecked())


class FeesSection(Section):
    def __init__(self, now: Settings) -> None:
        super().__init__()
        self._member = self.add(Amount(tr("Member's card fee"), now.card_fee))
        self._period = self.add(
            Choice(tr_sense("how often", "Charged"), [(one.label, one) for one in FeePeriod])
        )
        self._period.choose(now.card_fee_period)
        self._guest = self.add(Amount(tr("Guest's fee, each day"), now.guest_fee))
        self._method = self.add(Choice(tr("Fees are usually"), fee_methods()))
        self._method.choose(now.fee_method)
        self._fine = self.add(Amount(tr("Phone fine, for ringing or talking"), now.phone_fine))
        # Once there are dated rates, the fees are changed by adding to those.
        for field in (self._member, self._period, self._guest):
            self.rows.setRowVisible(field, not now.fee_rates)

    def applied(self, settings: Settings) -> Settings:
        return replace(
            settings,
            card_fee=self._member.paise_if_given or 0,
            card_fee_period=self._period.value,
            guest_fee=self._guest.paise_if_given or 0,
            fee_method=self._method.value,
            phone_fine=self._fine.paise,
        )


def fee_methods() -> list[tuple[str, FeeMethod]]:
    return [
        (tr("put on the member's account"), FeeMethod.ACCOUNT),
        (tr("paid in cash"), FeeMethod.CASH),
    ]


class PacksSection(Section):
    """The pack and middle pack of each game offered that has them."""

    def __init__(self, now: Settings) -> None:
        super().__init__()
        self._boxes: dict[str, dict[str, Whole]] = {}
        for game in now.known_games:
            title, values = (
                from_file(now.rules(game).title),
                {c.key: c for c in house_values.choices(now, game)},
            )
            names = {"scoring.pack": tr("pack"), "scoring.middle_pack": tr("middle pack")}
            if names.keys() <= values.keys():
                self._boxes[game] = boxes = {
                    key: Whole(f"{words(title)}: {name}", values[key].value)
                    for key, name in names.items()
                }
                parts = (part for key in names for part in (label(names[key]), boxes[key]))
                self.rows.addRow(label(title, Look.STRONG), row(*parts, STRETCH))

    def prepare(self, settings: Settings) -> bool:
        for place, game in enumerate(self._boxes):
            self.rows.setRowVisible(place, game in settings.games)
        return not self._boxes.keys().isdisjoint(settings.games)

    def applied(self, settings: Settings) -> Settings:
        for game in (game for game in self._boxes if game in settings.games):
            chosen = {key: box.value for key, box in self._boxes[game].items()}
            try:
                settings = house_values.with_house(settings, game, chosen)
            except BadInput as error:
                raise BadInput(
                    msg(
                        "{game}: {fault}",
                        game=from_file(settings.rules(game).title),
                        fault=error.message,
                    )
                ) from None
        return settings
