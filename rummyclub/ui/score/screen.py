"""The Score screen: every open table one key apart, and the scorekeeper's tools."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QPushButton, QTabBar

from rummyclub.desk.core import lookups
from rummyclub.desk.core.topics import Topic
from rummyclub.desk.play import deals, sheets
from rummyclub.desk.play.sheets import SheetLine, SittingSheets
from rummyclub.scoring.game import Offer, nets
from rummyclub.text.amounts import rupees
from rummyclub.ui.hub import Hub
from rummyclub.ui.score.headings import about
from rummyclub.ui.score.rulings import DeclarationForm, RulingForm
from rummyclub.ui.score.sheet_page import SheetPage
from rummyclub.ui.screen import Screen
from rummyclub.ui.widgets import basics
from rummyclub.ui.widgets.basics import button, column, label, panel, row, shortcut
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.menu import Menu
from rummyclub.ui.words import tr

if TYPE_CHECKING:
    from rummyclub.ui.referee import TurnTimer


class ScoreScreen(Screen):
    """A settled table is shown only when asked for by name, to be corrected."""

    topics = frozenset({Topic.ROOM, Topic.SHEETS, Topic.PEOPLE})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.page: SheetPage | None = None
        self._tables: dict[int, str] = {}
        self._sitting = self._settled = self._counting = self._counting_at = 0
        self._timers: dict[int, TurnTimer] = {}
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.tabs.setAccessibleName(tr("Tables"))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.tabBarClicked.connect(self._turn_to)
        self._about = label(role="muted", wrap=True)
        self._games: Choice[int] = Choice(tr("Game"))
        self._games.currentIndexChanged.connect(self._turn_to_game)
        self._offers, self._body = row(), row()
        self._offered: tuple[Offer, ...] = ()
        self._ruling = self._tool(tr("Ruling…"), "Ctrl+G", self._get_ruling)
        self._declaration = self._tool(tr("Declaration…"), "Ctrl+D", self._check_declaration)
        self._count = self._tool(tr("Count a hand"), "Ctrl+H", self._count_hand)
        self._more = self._tool(tr("More…"), "Ctrl+M", self._show_more)
        top = row(
            self.tabs, self._ruling, self._declaration, self._count, self._more, grow=self.tabs
        )
        second = row(self._about, self._offers, self._games, grow=self._about)
        self._work = panel(column(top, second, self._body, spacing=6, grow=self._body))
        self._empty = basics.empty_state(
            tr("No table is in play"),
            tr("Open a table on the Floor, and its sheet appears here."),
            button(tr("Go to the Floor"), partial(hub.go, "floor"), "primary"),
        )
        self.setLayout(column(self._work, self._empty))
        for keys, step in (("PgDown", 1), ("PgUp", -1)):
            shortcut(self, keys, partial(self._step, step))
        for number in range(9):
            shortcut(self, f"Ctrl+{number + 1}", partial(self._turn_to, number))

    def _tool(self, words: str, keys: str, pressed: Callable[[SheetPage], None]) -> QPushButton:
        made = button(words, lambda: pressed(self.page) if self.page else None)
        made.setToolTip(keys)
        shortcut(self, keys, made.click)
        return made

    def _look(self) -> tuple[dict[int, str], SittingSheets | None, dict[int, str]]:
        ask = self.hub.ask
        room = ask(lookups.room)
        tables = {sitting.id: room.name(sitting) for sitting in room.sittings}
        if self._settled and self._settled not in tables:
            table = ask(sheets.sitting_sheets, self._settled).table
            tables[self._settled] = tr("{table} (settled)", table=table)
        if not tables:
            return tables, None, {}
        shown = self._sitting if self._sitting in tables else next(iter(tables))
        record = ask(sheets.sitting_sheets, shown)
        return tables, record, ask(lookups.names, record.sitting.columns)

    def refresh(self) -> None:
        tables, record, names = self._look()
        self._work.setVisible(bool(record))
        self._empty.setVisible(not record)
        if tables != self._tables:
            self._tables = tables
            while self.tabs.count():
                self.tabs.removeTab(0)
            for name in tables.values():
                self.tabs.addTab(basics.literal(name))
        if not record:
            return
        if not self.page:
            self.page = SheetPage(self.hub, record)
            self._body.addWidget(self.page, 1)
            self.page.show()
        self._sitting = record.sitting.id
        self.tabs.setCurrentIndex(list(tables).index(self._sitting))
        self.page.show_record(record, names)
        self._show_tools(self.page)

    def arrive(self, **where: Any) -> None:
        """`sitting` is the table to show; `count` comes back from the hand checker."""
        if sitting := where.get("sitting"):
            self._sitting, self._settled = sitting, 0 if sitting in self._tables else sitting
            self.refresh()
        if self.page and self._work.isVisible():
            self.page.focus()
            if "count" in where and self._counting_at == self._sitting:
                self.page.take_count(self._counting, where["count"])

    def _turn_to(self, tab: int) -> None:
        if 0 <= tab < len(self._tables):
            self._sitting = list(self._tables)[tab]
            self.hub.go("score")

    def _step(self, step: int) -> None:
        self._turn_to((self.tabs.currentIndex() + step) % max(len(self._tables), 1))

    def _turn_to_game(self) -> None:
        if self.page:
            self.page.game = self._games.value
            self.page.back_to_next()
            self._show_tools(self.page)

    def _show_tools(self, page: SheetPage) -> None:
        record = page.record
        self._about.setText(about(record, page.sheet))
        count = len(record.sheets)
        games = [(tr("Game {}").format(n + 1), n if n < count - 1 else -1) for n in range(count)]
        with QSignalBlocker(self._games):
            self._games.offer(games)
            self._games.choose(page.game)
        self._games.setVisible(count > 1)
        cards = bool(record.rules.scoring) and not record.sitting.terms.own_score
        for tool, offered in (
            (self._ruling, cards),
            (self._declaration, cards),
            (self._count, True),
        ):
            tool.setEnabled(offered)
            tool.setVisible(offered)
        self._count.setText(tr("Count a hand") if record.rules.hand else tr("Referee"))
        offers = page.sheet.standing.offers if page.live else ()
        rejoins = tuple(offer for offer in offers if offer.event.kind == "rejoin")
        if rejoins != self._offered:
            self._offered = rejoins
            basics.clear(self._offers)
            for offer in rejoins:
                take = partial(self._take_offer, page, offer)
                self._offers.addWidget(button(_offer_text(page, offer), take, "primary"))
        self._show_timer(page)

    def _show_timer(self, page: SheetPage) -> None:
        """Each table has its own, which runs on while another table's sheet is showing."""
        if page.record.rules.tiles and self._sitting not in self._timers and page.live:
            from rummyclub.ui.referee import TurnTimer

            self._timers[self._sitting] = timer = TurnTimer(page.record.rules.tiles)
            timer.setFixedWidth(300)
            self._body.addWidget(timer)
        for sitting, timer in list(self._timers.items()):
            timer.setVisible(sitting == self._sitting and page.live)
            if sitting not in self._tables:
                self._timers.pop(sitting).deleteLater()

    def _players(self, page: SheetPage) -> dict[int, str]:
        if not page.typing:
            self.hub.say(tr("No deal is being typed. Choose one and press Enter first."), "warn")
        return {player: page.names[player] for player in page.grid.cells if page.typing}

    def _get_ruling(self, page: SheetPage) -> None:
        if players := self._players(page):
            RulingForm(self.hub, players, page.grid.player, page.editor.apply)

    def _check_declaration(self, page: SheetPage) -> None:
        if players := self._players(page):
            DeclarationForm(self.hub, page.record, players, page.grid.player, page.editor.apply)

    def _count_hand(self, page: SheetPage, **hand: str) -> None:
        player = page.grid.player if page.typing and not hand else None
        self._counting, self._counting_at = player or 0, self._sitting
        whom = page.names.get(self._counting)
        self.hub.go(
            "checker",
            rules=page.record.rules,
            neighbours=page.record.sitting.terms.neighbours,
            target=tr("{} at {}").format(whom, page.record.table) if whom else "",
            **hand,
        )

    def _show_more(self, page: SheetPage) -> None:
        menu, sitting, chosen = Menu(self), page.record.sitting, page.grid.history.position
        no_line = tr("Choose a line of the sheet first.") * (chosen is None)
        for offer in page.sheet.standing.offers if page.live else ():
            menu.item(f"{_offer_text(page, offer)}…", partial(self._take_offer, page, offer))
        menu.addSeparator()
        menu.item(tr("Correct the chosen line"), page.correct, no_line)
        menu.item(tr("Make the chosen line void…"), page.void, no_line)
        menu.item(tr("Add a missed deal"), page.insert)
        for kept in () if chosen is None else page.sheet.lines[chosen].evidence.values():
            if kept.cards:
                cards = kept.cards.replace("|", " ")
                best = partial(self._count_hand, page, cards=cards, joker=kept.joker)
                menu.item(tr("Show the declared hand at its best"), best)
        menu.addSeparator()
        if page.live:
            words = (
                tr("Hide those who have left") if page.everyone else tr("Show those who have left")
            )
            menu.item(words, partial(self._show_everyone, page))
            menu.item(tr("Import a paper sheet…"), partial(self._import, page))
        menu.item(tr("Counters and payments"), partial(self.hub.go, "settle", sitting=sitting.id))
        menu.drop_from(self._more)

    def _show_everyone(self, page: SheetPage) -> None:
        page.everyone = not page.everyone
        page.redraw()

    def _import(self, page: SheetPage) -> None:
        from rummyclub.ui.score.paper import choose_sheet

        choose_sheet(self.hub, page.record, page.names)

    def _take_offer(self, page: SheetPage, offer: Offer) -> None:
        """Says first what the money would be."""
        sheet = page.sheet
        gained = nets(sheet.scored((*sheet.lines, SheetLine(offer.event))).rows[-1].flows)
        form = Form(self.hub, _offer_text(page, offer), tr("Record it"))
        for player, paise in gained.items():
            if paise and player in page.names:
                form.add(page.names[player], label(rupees(paise, sign=True), "strong"))
        event = page.record.sitting.id, offer.event
        form.start(lambda request: request.do(deals.record_event, *event), lambda _: page.focus())


def _offer_text(page: SheetPage, offer: Offer) -> str:
    who = "".join(f"{page.names[player]}: " for player in offer.event.entries)
    return who + tr(offer.label)
