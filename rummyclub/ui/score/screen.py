"""The Score screen: every open table one key apart, and the scorekeeper's tools."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QPushButton, QTabBar, QWidget

from rummyclub.desk.core.topics import Topic
from rummyclub.desk.deal_entry.previews import offer_gains
from rummyclub.desk.deal_entry.score_pad import LATEST_GAME, ScorePad
from rummyclub.desk.deal_entry.sheet_words import offer_text, sheet_title
from rummyclub.desk.mending.terms import Since
from rummyclub.desk.phones.at_the_desk import scoring
from rummyclub.desk.play import deals
from rummyclub.desk.play.sheets import cut_card
from rummyclub.scoring.game import Offer
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import joined, words
from rummyclub.ui.draft_file import load_drafts
from rummyclub.ui.hub import Hub, ScreenName
from rummyclub.ui.mending.forms import open_terms
from rummyclub.ui.score.dispute import open_disputing, why_not_disputed
from rummyclub.ui.score.moving import move_deal
from rummyclub.ui.score.phone_news import PhoneNews
from rummyclub.ui.score.rulings import DeclarationForm, RulingForm
from rummyclub.ui.score.sheet_page import SheetPage
from rummyclub.ui.screen import Screen
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets import basics
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, panel, row, shortcut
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
        # The sitting that each digit goes to.
        self._digits: dict[int, int] = {}
        self._sitting = self._settled = self._counting = self._counting_at = 0
        self._timers: dict[int, TurnTimer] = {}
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.tabs.setAccessibleName(tr("Tables"))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.tabBarClicked.connect(self._turn_to)
        self._about = label(role=Look.MUTED, wrap=True)
        self._games: Choice[int] = Choice(tr("Game"))
        self._games.currentIndexChanged.connect(self._turn_to_game)
        self._offers, self._body = row(), row()
        self._offered: tuple[Offer, ...] = ()
        self._ruling = self._tool(tr("Ruling…"), "Ctrl+G", self._get_ruling)
        self._declaration = self._tool(tr("Declaration…"), "Ctrl+D", self._check_declaration)
        self._count = self._tool(tr("Count a hand"), "Ctrl+H", self._count_hand)
        self._more = self._tool(tr("More…"), "Ctrl+M", self._show_more)
        self._take_back = self._tool(tr("Take back the last deal (F6)"), "F6", self._undo_last)
        tools = (self._take_back, self._ruling, self._declaration, self._count, self._more)
        self._news = PhoneNews(hub)
        second = column(
            row(self._about, *tools, grow=self._about),
            row(self._offers, STRETCH, self._games),
            self._news,
            spacing=2,
        )
        self._work = panel(column(self.tabs, second, self._body, spacing=6, grow=self._body))
        self._empty = basics.empty_state(
            tr("No table is in play"),
            tr("Open a table on the Floor, and its sheet appears here."),
            button(tr("Go to the Floor"), partial(hub.go, ScreenName.FLOOR), Look.PRIMARY),
        )
        self.setLayout(column(self._work, self._empty))
        for keys, step in (("PgDown", 1), ("PgUp", -1)):
            shortcut(self, keys, partial(self._step, step))
        for digit in range(10):
            shortcut(self, f"Ctrl+{digit}", partial(self._turn_to_digit, digit))

    def take_over(self, former: Self) -> None:
        """A half-typed deal is in the drafts, which both share. A turn's clock runs on."""
        self._sitting, self._settled = former._sitting, former._settled
        self._counting, self._counting_at = former._counting, former._counting_at
        self._timers = former._timers
        for timer in self._timers.values():
            self._body.addWidget(timer)
            timer.reword()

    def _tool(self, text: str, keys: str, pressed: Callable[[SheetPage], None]) -> QPushButton:
        made = button(text, lambda: pressed(self.page) if self.page else None)
        made.setToolTip(keys)
        # A click leaves the keyboard in the entry row, for when the tool is done.
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        shortcut(self, keys, made.click)
        return made

    def prepare(self) -> None:
        if not self.page:
            self.refresh()

    def refresh(self) -> None:
        self._tables, self._digits, shown = self.hub.ask(scoring, self._sitting, self._settled)
        self._work.setVisible(bool(shown))
        self._empty.setVisible(not shown)
        self._show_tabs()
        if not shown:
            return
        sitting_sheets, names = shown.scores, shown.names
        if not self.page:
            self.page = SheetPage(self.hub, ScorePad(sitting_sheets, names, load_drafts(self.hub)))
            self.page.move_wanted.connect(partial(self._offer_tables, self.page))
            self.page.returned.connect(partial(self._show_tools, self.page))
            self._body.insertWidget(0, self.page, 1)
            self.page.show()
        self._sitting = sitting_sheets.sitting.id
        turned = self.page.pad.sitting.id != self._sitting
        self.tabs.setCurrentIndex(list(self._tables).index(self._sitting))
        self.page.pad.show(sitting_sheets, names, shown.exchanges)
        self.page.redraw()
        self._news.show_news(shown)
        if turned:
            self.page.focus()
        self._show_tools(self.page)

    def _show_tabs(self) -> None:
        keys = {sitting: f"Ctrl+{digit}" for digit, sitting in self._digits.items()}  # not shown
        names = [
            basics.literal(joined([name, keys.get(sitting, "")], " · "))
            for sitting, name in self._tables.items()
        ]
        if names != [self.tabs.tabText(tab) for tab in range(self.tabs.count())]:
            while self.tabs.count():
                self.tabs.removeTab(0)
            for name in names:
                self.tabs.addTab(name)

    def arrive(self, **where: Any) -> None:
        """`sitting` is the table to show, and `returned` a line just taken off its sheet.

        `count` and its `hand` come back from the hand checker.
        """
        if sitting := where.get("sitting"):
            self._sitting, self._settled = sitting, 0 if sitting in self._tables else sitting
            self.refresh()
        if self.page and self._work.isVisible():
            if self.page.pad.looking_back and not self.page.pad.amending:
                self.page.back_to_play()
            if returned := where.get("returned"):
                self.page.pad.take_back(returned)
                self.page.show_drafts()
                self._show_tools(self.page)
            self.page.focus()
            if "count" in where and self._counting_at == self._sitting:
                self.page.editor.put_counted_hand(self._counting, where["count"], where["hand"])

    def _turn_to(self, tab: int) -> None:
        if 0 <= tab < len(self._tables):
            self._sitting = list(self._tables)[tab]
            self.hub.go(ScreenName.SCORE)

    def _turn_to_digit(self, digit: int) -> None:
        if digit in self._digits:
            self.hub.go(ScreenName.SCORE, sitting=self._digits[digit])
        else:
            self.hub.say(tr("No table in play has the key Ctrl+{digit}.", digit=digit), Look.WARN)

    def _undo_last(self, page: SheetPage) -> None:
        page.focus()
        self.hub.undo_wanted.emit(page.pad.sitting.id)

    def _offer_tables(self, page: SheetPage, under: QWidget) -> None:
        """In the menu a table's digit chooses it."""
        menu, digits = Menu(self), {sitting: digit for digit, sitting in self._digits.items()}
        for sitting, name in self._tables.items():
            if sitting != self._sitting:
                menu.item(name, partial(move_deal, page, sitting))
                if sitting in digits:
                    item = menu.actions()[-1]
                    item.setText(f"{item.text()}  (&{digits[sitting]})")
        if menu.actions():
            menu.drop_from(under)
        else:
            self.hub.say(tr("No other table is in play."), Look.WARN)

    def _step(self, step: int) -> None:
        self._turn_to((self.tabs.currentIndex() + step) % max(len(self._tables), 1))

    def _turn_to_game(self) -> None:
        if self.page:
            self.page.pad.game = self._games.value
            self.page.back_to_next()
            self._show_tools(self.page)

    def _show_tools(self, page: SheetPage) -> None:
        pad = page.pad
        self._about.setText(words(pad.about()))
        sheets = pad.sitting_sheets.sheets
        games = [
            (sheet_title(sheet, at), LATEST_GAME if sheet is sheets[-1] else at)
            for at, sheet in enumerate(sheets)
        ]
        with QSignalBlocker(self._games):
            self._games.offer(games)
            self._games.choose(pad.game)
        self._games.setVisible(len(sheets) > 1)
        self._take_back.setEnabled(pad.live)
        for tool in (self._ruling, self._declaration):
            tool.setEnabled(pad.takes_rulings)
            tool.setVisible(pad.takes_rulings)
        self._count.setText(tr("Count a hand") if pad.sitting_sheets.rules.hand else tr("Referee"))
        if pad.rejoins != self._offered:
            self._offered = pad.rejoins
            basics.clear(self._offers)
            for offer in pad.rejoins:
                take = partial(self._take_offer, page, offer)
                text = offer_text(offer, pad.names)
                self._offers.addWidget(button(text, take, Look.PRIMARY))
        self._show_timer(page)

    def _show_timer(self, page: SheetPage) -> None:
        """Each table has its own, which runs on while another table's sheet is showing."""
        tiles = page.pad.sitting_sheets.rules.tiles
        if tiles and self._sitting not in self._timers and page.pad.live:
            from rummyclub.ui.referee import TurnTimer

            self._timers[self._sitting] = timer = TurnTimer(tiles)
            timer.setFixedWidth(300)
            self._body.addWidget(timer)
        for sitting, timer in list(self._timers.items()):
            timer.setVisible(sitting == self._sitting and page.pad.live)
            if sitting not in self._tables:
                self._timers.pop(sitting).deleteLater()

    def _players(self, page: SheetPage) -> dict[int, str]:
        if not page.pad.typing:
            self.hub.say(tr("No deal is being typed. Choose one and press Enter first."), Look.WARN)
            return {}
        return {player: page.pad.names[player] for player in page.grid.cells}

    def _get_ruling(self, page: SheetPage) -> None:
        if players := self._players(page):
            RulingForm(self.hub, names=players, player=page.grid.player, apply=page.editor.apply)

    def _check_declaration(self, page: SheetPage) -> None:
        if players := self._players(page):
            DeclarationForm(
                self.hub,
                page.pad.sheet,
                sitting=page.pad.sitting.id,
                names=players,
                player=page.grid.player,
                apply=page.editor.apply,
            )

    def _count_hand(self, page: SheetPage, **hand: str) -> None:
        player = page.grid.player if page.pad.typing and not hand else None
        self._counting, self._counting_at = player or 0, self._sitting
        whom, table = page.pad.names.get(self._counting), page.pad.sitting_sheets.table
        self.hub.go(
            ScreenName.CHECKER,
            rules=page.pad.sheet.game.rules,
            neighbours=page.pad.sheet.neighbours,
            target=tr("{name} at {table}", name=whom, table=table) if whom else "",
            sitting=self._sitting,
            **(hand or {"joker": cut_card(page.pad.deal.draft.evidence.values())}),
        )

    def _show_more(self, page: SheetPage) -> None:
        menu, pad, chosen = Menu(self), page.pad, page.grid.history.position
        no_line = tr("Choose a line of the sheet first.") if chosen is None else ""
        for offer in pad.offers:
            text = tr("{offer}…", offer=offer_text(offer, pad.names))
            menu.item(text, partial(self._take_offer, page, offer))
        menu.addSeparator()
        menu.item(tr("Correct the chosen line"), page.correct, no_line)
        menu.item(tr("Make the chosen line void…"), page.void, no_line)
        dispute = partial(open_disputing, self.hub, pad, chosen or 0)
        menu.item(tr("Dispute the chosen line…"), dispute, why_not_disputed(pad, chosen))
        menu.item(tr("Add a missed deal"), page.insert)
        menu.item(
            tr("Cards, ruling and photographs of the chosen line"), page.show_details, no_line
        )
        evidence = {} if chosen is None else pad.sheet.lines[chosen].evidence
        for kept in evidence.values():
            if kept.cards and kept.is_ruling:
                cards = kept.cards.replace("|", " ")
                best = partial(self._count_hand, page, cards=cards, joker=kept.joker)
                menu.item(tr("Show the declared hand at its best"), best)
        menu.addSeparator()
        if pad.live:
            hide, show = tr("Hide those who have left"), tr("Show those who have left")
            menu.item(hide if pad.show_leavers else show, partial(self._toggle_leavers, page))
            menu.item(tr("Import a paper sheet…"), partial(self._import, page))
            amend = partial(open_terms, self.hub, pad.sitting.id)
            menu.item(tr("New stake or game…"), partial(amend, Since.NEXT_DEAL))
            menu.item(tr("Wrong stake or game…"), amend)
        menu.item(
            tr("Counters and payments"),
            partial(self.hub.go, ScreenName.SETTLE, sitting=pad.sitting.id),
        )
        menu.drop_from(self._more)

    def _toggle_leavers(self, page: SheetPage) -> None:
        page.pad.show_leavers = not page.pad.show_leavers
        page.redraw()

    def _import(self, page: SheetPage) -> None:
        from rummyclub.ui.score.paper import choose_sheet

        choose_sheet(self.hub, page.pad)

    def _take_offer(self, page: SheetPage, offer: Offer) -> None:
        """Says first what the money would be."""
        pad, sitting = page.pad, page.pad.sitting.id
        form = Form(self.hub, offer_text(offer, pad.names), tr("Record it"))
        for player, paise in offer_gains(pad.sheet, offer).items():
            form.add(pad.names[player], label(rupees(paise, sign=True), Look.STRONG))
        form.start(
            lambda request: request.do(deals.record_event, sitting, offer.event),
            lambda _: page.focus(),
        )
