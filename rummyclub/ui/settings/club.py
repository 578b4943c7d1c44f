"""The club's settings at a glance, each with a form to change it."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout, QLabel

from rummyclub.desk.admin import house_values, setup
from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.languages import languages
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.core.topics import Topic
from rummyclub.desk.mending import unlikely
from rummyclub.errors import RummyClubError
from rummyclub.rules.catalogue import load_rules
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import clock_time
from rummyclub.text.messages import from_file, words
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.settings import sections
from rummyclub.ui.settings.upi import UpiSection, upi_text
from rummyclub.ui.staff.rights import for_committee
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, card, column, label, panel, row, scrolling
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.widgets.files import ask_to_open
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


class ClubPage(Screen):
    topics = frozenset({Topic.SETTINGS, Topic.ROOM})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._grid = QGridLayout()
        self._grid.setSpacing(10)
        for side in (0, 1):
            self._grid.setColumnStretch(side, 1)
        self._club = self._section_card(tr("Name and day"), sections.ClubSection)
        self._tables = self._card(tr("Tables"), self._change_tables)
        self._games = self._section_card(tr("Games offered"), sections.GamesSection)
        self._own = self._card(tr("The club's own games"), self._ask_for_file, tr("Load a file…"))
        self._stakes = self._section_card(tr("Stakes"), sections.StakesSection)
        self._fees = self._section_card(tr("Fees and fine"), sections.FeesSection)
        self._zone = self._card(tr("Time zone"), self._change_zone)
        self._pack = self._section_card(tr("The club's cards"), sections.PackSection)
        self._upi = self._section_card(tr("UPI address"), UpiSection)
        self._language = self._section_card(tr("Usual language"), sections.LanguageSection)
        # Tabs would squeeze the cards, and cut their last lines, before the screen scrolled.
        self.setLayout(column(scrolling(panel(column(self._grid, STRETCH)))))

    def refresh(self) -> None:
        now, tables = self.hub.ask(lookups.settings), self.hub.ask(setup.table_names)
        ends = tr("Unless closed earlier, the day ends at {time}.", time=f"{now.day_ends_at:02}:00")
        self._club.setText("\n".join(filter(None, (now.name, now.address, ends))))
        self._tables.setText(" · ".join(tables))
        self._games.setText(
            " · ".join(words(from_file(rules.title)) for rules in now.offered().values())
        )
        self._own.setText(
            " · ".join(words(from_file(rules.title)) for rules in now.own_games.values())
            or tr("None. A rule file describes a game that the book does not have.")
        )
        self._stakes.setText(_stakes_text(now))
        self._fees.setText(_fees_text(now))
        self._upi.setText(upi_text(now))
        self._language.setText(
            tr(
                "{language}, for signing in, the lobby board and anyone who has not chosen.",
                language=languages().get(now.language, now.language),
            )
        )
        self._pack.setText(_pack_text(now))
        self._zone.setText(
            tr(
                "{zone}, where it is now {time}. Every desk uses this zone, whatever its own is.",
                zone=self.hub.zone,
                time=clock_time(self.hub.desk.clock(), self.hub.zone),
            )
        )

    def _card(self, title: str, change: Callable[[], object], verb: str = "") -> QLabel:
        """Adds a card to the grid, and returns the place for its summary."""
        summary = label(wrap=True)
        press = button(verb or tr("Change…"), for_committee(self.hub, change))
        press.setAccessibleName(f"{press.text().rstrip('…')}: {title}")
        made = card(row(label(title, Look.HEADING), STRETCH, press), summary, STRETCH)
        self._grid.addWidget(made, *divmod(self._grid.count(), 2))
        return summary

    def _section_card(self, title: str, kind: Callable[[Settings], sections.Section]) -> QLabel:
        def change() -> None:
            hub = self.hub
            section = kind(hub.ask(lookups.settings))
            form = Form(hub, title, tr("Save"))
            form.add("", section)

            def save(request: Request) -> Done | None:
                # Read afresh, so that another desk's change to another card is kept.
                now = hub.ask(lookups.settings)
                wanted = section.applied(now)
                if not form.query_once(unlikely.charges(now, wanted)):
                    return None
                return request.do(setup.save_settings, wanted)

            form.start(save)

        return self._card(title, change)

    def _change_tables(self) -> None:
        section = sections.TablesSection(self.hub.ask(setup.table_names), self.hub.usual_language)
        intro = tr("Raise the number to add tables. Those put away keep their history.")
        form = Form(self.hub, tr("Tables"), tr("Save"), intro)
        form.add("", section)
        form.start(lambda request: request.do(setup.set_tables, section.names))

    def _change_zone(self) -> None:
        intro = tr("India's is Asia/Kolkata. Earlier entries keep their days.")
        form = Form(self.hub, tr("Time zone"), tr("Save"), intro)
        zones = [(name, name) for name in self.hub.wait_for(setup.zone_names)]
        zone = form.add(tr("Time zone"), Choice(tr("Time zone"), zones))
        zone.choose(str(self.hub.zone))
        form.start(lambda request: request.do(setup.set_zone, zone.value))

    def _ask_for_file(self) -> None:
        ask_to_open(self, tr("Load a rule file"), tr("Rule files (*.toml)"), self._load)

    def _load(self, path: str) -> None:
        try:
            rules = self.hub.wait_for(lambda: load_rules(path))
            wanted = house_values.with_own_game(self.hub.ask(lookups.settings), rules)
        except RummyClubError as error:
            self.hub.complain(error)
        else:
            self.hub.do(setup.save_settings, wanted)


def _stakes_text(now: Settings) -> str:
    if now.points_only:
        return tr("Points only: no money is played for.")
    stakes = " · ".join(map(rupees, now.stakes))
    return tr(
        "{stakes} a point\nNo table may play for more than {amount}.",
        stakes=stakes,
        amount=rupees(now.stake_ceiling),
    )


def _fees_text(now: Settings) -> str:
    methods = {method: text for text, method in sections.fee_methods()}
    if now.fee_rates:
        return tr(
            "The rates are under Fees and GST.\nFees are usually {method}.\nPhone fine {fine}.",
            method=methods[now.fee_method],
            fine=rupees(now.phone_fine),
        )
    return tr(
        "Members {fee} {period}; guests {guest_fee} a day.\n"
        "Fees are usually {method}.\nPhone fine {fine}.",
        fee=rupees(now.card_fee),
        period=now.card_fee_period.label,
        guest_fee=rupees(now.guest_fee),
        method=methods[now.fee_method],
        fine=rupees(now.phone_fine),
    )


def _pack_text(now: Settings) -> str:
    corners = {indices: text for text, indices in sections.pack_kinds()}
    return tr(
        "Each shows its rank and suit {corners}. Reading a photograph depends on this.",
        corners=corners[now.pack_indices],
    )
