"""The main window: the rail of screens, the screen in use and the message line."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.resources import files
from typing import Any, assert_never

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import QDialog, QPushButton, QSizePolicy, QStackedWidget, QWidget

from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Desk, Done, Request
from rummyclub.desk.core.topics import EVERYTHING, Topic
from rummyclub.desk.days import clock
from rummyclub.errors import Refusal, RummyClubError
from rummyclub.text.messages import msg, words
from rummyclub.ui import theme
from rummyclub.ui.clock import ClockBar
from rummyclub.ui.day_bar import DayBar
from rummyclub.ui.gate import Gate
from rummyclub.ui.hub import Hub, ScreenName
from rummyclub.ui.keyboard import Keyboard
from rummyclub.ui.keys import show_keys
from rummyclub.ui.loading import settle_in
from rummyclub.ui.lobby import LobbyBoard
from rummyclub.ui.phones.service import Host, Phones
from rummyclub.ui.prefs import Prefs
from rummyclub.ui.records.watch import BackupWatch
from rummyclub.ui.screen import Screen
from rummyclub.ui.staff.language import offer_languages
from rummyclub.ui.theme import Look
from rummyclub.ui.undoing import UndoBar
from rummyclub.ui.widgets import basics
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, panel, row, shortcut
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import day_text, tr

SCREENS = {
    ScreenName.FLOOR: msg("Floor"),
    ScreenName.SCORE: msg("Score"),
    ScreenName.CHECKER: msg("Hand checker"),
    ScreenName.SETTLE: msg("Settle"),
    ScreenName.MEMBERS: msg("Members"),
    ScreenName.CASES: msg("Fines and cases"),
    ScreenName.REPORTS: msg("Reports"),
    ScreenName.SETTINGS: msg("Rules and settings"),
    ScreenName.RECORDS: msg("Records"),
    ScreenName.PHONES: msg("Phones"),
}
_GOOD_NEWS_MILLISECONDS = 20_000
_PAUSE_MILLISECONDS = 300
_CLOSE_AGAIN_MILLISECONDS = 1000


class MainWindow(QWidget):
    def __init__(
        self, desk: Desk, prefs: Prefs, *, demo: bool = False, host: Host | None = None
    ) -> None:
        super().__init__()
        self.hub = Hub(self, desk, prefs, demo=demo)
        # First, so that whatever else hears of a change words it in the language now spoken.
        self.hub.changed.connect(self._refresh)
        Keyboard(self)
        self.phones = Phones(self.hub, host)
        self.lobby: LobbyBoard | None = None
        self._screens: dict[ScreenName, Screen] = {}
        self._pages: dict[ScreenName, QWidget] = {}
        self._prepared: set[ScreenName] = set()
        # Those built in another language, each until its successor has taken over from it.
        self._former: dict[ScreenName, tuple[Screen, QWidget]] = {}
        self._built_ahead = self._stale = self._language_may_differ = False
        self._showing = ScreenName.FLOOR
        self._stack = QStackedWidget()
        # It is hidden until someone signs in, when the bars must not stretch to fill its room.
        policy = self._stack.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._stack.setSizePolicy(policy)
        self._last_said = "", Look.GOOD
        self.message = label(wrap=True)
        self._shown_to = self.hub.desk.caller
        self._sign_in = button(msg("Sign in (F2)"), self.hub.sign_in_wanted.emit)
        self._fade = QTimer(self, singleShot=True, interval=_GOOD_NEWS_MILLISECONDS)
        self._fade.timeout.connect(lambda: self._say("", Look.GOOD))
        self.undo_bar = UndoBar(self.hub)
        foot = row(self.message, self._sign_in, self.undo_bar, grow=self.message)
        self._clock_bar = ClockBar(self.hub)
        self._day_bar = DayBar(self.hub)
        body = column(
            self._clock_bar, self._day_bar, self._stack, foot, margin=12, grow=self._stack
        )
        self.setLayout(row(self._rail(), body, spacing=0, grow=body))
        self.hub.said.connect(self._say)
        self.hub.waiter.slow.connect(self._mention_wait)
        self.hub.went.connect(self._go)
        self.hub.report_wanted.connect(self._open_report)
        self.hub.reason_wanted.connect(self._ask_reason)
        shortcut(self, "F9", self._clock_bar.ask)
        shortcut(self, "F4", lambda: self.hub.go(ScreenName.FLOOR))
        for keys, step in (("Ctrl++", 1), ("Ctrl+=", 1), ("Ctrl+-", -1)):
            shortcut(self, keys, partial(self._resize_text, step))
        self.resize(1366, 700)
        self._say("", Look.GOOD)
        self._go(ScreenName.FLOOR, {})
        # Once the window is up, so that the sign-in dialog opens over it.
        QTimer.singleShot(0, self, Gate(self.hub).start)

    def _rail(self) -> QWidget:
        self._club, self._day = label(role=Look.HEADING, wrap=True), label()
        self._nav: dict[ScreenName, QPushButton] = {}
        for number, (name, title) in enumerate(SCREENS.items(), 1):
            self._nav[name] = self._rail_button(
                title, f"Alt+{number % 10}", partial(self.hub.go, name)
            )
            self._nav[name].setCheckable(True)
        sign_in = self.hub.sign_in_wanted.emit
        self._who = self._rail_button("", "F2", self._tour if self.hub.demo else sign_in)
        lobby = self._rail_button(msg("Lobby board (F3)"), "F3", self.toggle_lobby)
        keys = self._rail_button(msg("Keys (F1)"), "F1", partial(show_keys, self.hub))
        # The globe is for someone who cannot read the word beside it.
        language = self._rail_button(
            msg("Language"), "Ctrl+L", lambda: offer_languages(self.hub, language)
        )
        language.setIcon(QIcon(str(files("rummyclub.resources") / "icons" / "language.svg")))
        for unbounded in (self._club, self._who):
            unbounded.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        heading = column(self._club, self._day, spacing=0, margin=8)
        parts = (
            heading,
            *self._nav.values(),
            STRETCH,
            lobby,
            keys,
            language,
            self._who,
            BackupWatch(self.hub),
        )
        self._rail_frame = basics.scrolling(panel(column(*parts, spacing=1, margin=6), Look.RAIL))
        self._rail_frame.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        return self._rail_frame

    def _tour(self) -> None:
        from rummyclub.ui.tour import offer_tour  # Only the demo needs it.

        offer_tour(self.hub, self.phones, self._who)

    def _rail_button(self, text: str, keys: str, pressed: Callable[[], object]) -> QPushButton:
        made = button(text, pressed, Look.NAV)
        made.setToolTip(keys)
        shortcut(self, keys, pressed)
        return made

    def page(self, name: ScreenName) -> Screen:
        """The screen of that name."""
        if name not in self._screens:
            screen = self._screens[name] = _build(name, self.hub, self.phones)
            # At a large text size on a small display, a screen scrolls instead of being clipped.
            self._pages[name] = basics.scrolling(screen)
            self._stack.addWidget(self._pages[name])
            if name in self._former:
                former, page = self._former.pop(name)
                screen.take_over(former)
                self._discard(page)
        return self._screens[name]

    def _discard(self, page: QWidget) -> None:
        """Not while a job or a form that it began may still come back to it."""

        def look() -> None:
            if self.hub.idle and not self._form_is_open():
                page.deleteLater()

        timer = QTimer(page, interval=_PAUSE_MILLISECONDS)
        timer.timeout.connect(look)
        timer.start()

    def _form_is_open(self) -> bool:
        return any(one.isVisible() for one in self.findChildren(QDialog))

    def _start_afresh(self) -> None:
        """Screens word their controls as they are built, so a new language needs new ones."""
        self._former |= {name: (one, self._pages[name]) for name, one in self._screens.items()}
        self._screens, self._pages, self._prepared = {}, {}, set()
        self._stale = False
        self._go(self._showing, {})
        if self._built_ahead:
            self._built_ahead = False
            QTimer.singleShot(_PAUSE_MILLISECONDS, self, self.build_ahead)

    def build_ahead(self) -> None:
        """Make each screen ready, a step in each pause, so that none is slow on its first showing.

        A screen may read the club to prepare itself, so that step waits for someone to sign in.
        """
        unbuilt = [name for name in SCREENS if name not in self._screens]
        unprepared = [name for name in SCREENS if name not in self._prepared]
        if not unprepared:
            self._built_ahead = True
            settle_in()
            return
        if not self.hub.waiter.busy:
            if unbuilt:
                self.page(unbuilt[0]).ensurePolished()
            elif self.hub.desk.caller.roles:
                self._prepare(unprepared[0])
        QTimer.singleShot(_PAUSE_MILLISECONDS, self, self.build_ahead)

    def _prepare(self, name: ScreenName) -> None:
        self._prepared.add(name)
        page = self._pages[name]
        with suppress(RummyClubError):  # It is said when the screen is opened.
            self._screens[name].prepare()
        if page.isHidden():
            page.resize(self._stack.size())
            page.grab()

    @property
    def showing(self) -> Screen:
        return self.page(self._showing)

    def _go(self, name: ScreenName, where: dict[str, Any]) -> None:
        screen = self.page(name)
        self._showing = name
        for other, entry in self._nav.items():
            entry.setChecked(other == name)
        self._stack.setCurrentWidget(self._pages[name])
        self.hub.spare.keep(self._built_ahead and name in (ScreenName.SETTLE, ScreenName.REPORTS))
        self._refresh()
        try:
            screen.arrive(**where)
        except RummyClubError as error:
            self.hub.complain(error)

    def _refresh(self, topics: frozenset[Topic] = EVERYTHING) -> None:
        caller = self.hub.desk.caller
        if caller != self._shown_to:  # What the last person could read may not be for this one.
            self._shown_to, topics = caller, EVERYTHING
        who = msg("{name} (F2)", name=caller.name) if caller.roles else msg("Sign in (F2)")
        who = msg("Things to try (F2)") if self.hub.demo else who
        self._rail_frame.setFixedWidth(11 * theme.font().pixelSize() + 20)
        self._stack.setVisible(bool(caller.roles))
        try:
            # A form belongs to the screen behind it, so the language waits until it is closed.
            self._language_may_differ |= not topics.isdisjoint((Topic.SETTINGS, Topic.STAFF))
            if self._language_may_differ and not self._form_is_open():
                if self.hub.follow_language():
                    basics.reword(self)
                    self._stale, topics = True, EVERYTHING
                self._language_may_differ = False
            # No screen shows until someone has signed in.
            if self._stale and caller.roles:
                self._start_afresh()
                return
            if Topic.SETTINGS in topics:
                self._show_heading()
            self.undo_bar.refresh()
            if caller.roles and not topics.isdisjoint(self.showing.topics):
                self.showing.refresh()
        except RummyClubError as error:
            self.hub.complain(error)
        finally:
            self._who.setText(basics.literal(words(who)))

    def _show_heading(self) -> None:
        club = self.hub.ask(lookups.settings).name
        self._club.setText(club or "Rummy Club")
        self._day.setText(day_text(self.hub.ask(lookups.open_day)))
        self.setWindowTitle(" – ".join(filter(None, (club, "Rummy Club"))))
        self._clock_bar.show_question(self.hub.ask(clock.question))
        self._day_bar.refresh()

    def _open_report(self, name: str, which: dict[str, Any]) -> None:
        from rummyclub.ui.reports.dialog import open_report  # It is slow to load.

        open_report(self.hub, name, **which)

    def _ask_reason(self, refusal: Refusal, send: Callable[[Request], Done]) -> None:
        Form(self.hub, tr("The book says no"), tr("Go ahead")).start(send).refuse(refusal)

    def _say(self, text: str, look: Look) -> None:
        if look == Look.ALSO:
            text, look = " ".join(filter(None, (self._last_said[0], text))), Look.BAD
        self._last_said = text, look
        self._show_message(text, look)
        if text and look in (Look.GOOD, Look.INFO):
            self._fade.start()

    def _mention_wait(self, waiting: bool) -> None:
        """What was said before comes back, since it may be the only word that a deal was saved."""
        if waiting:
            self._show_message(
                tr("Waiting for the database. Whatever you type is kept."), Look.INFO
            )
        else:
            self._say(*self._last_said)

    def _show_message(self, text: str, look: Look) -> None:
        """The line keeps its height when empty, so that nothing jumps under the pointer."""
        self._fade.stop()
        self._sign_in.setVisible(look == Look.LOCKED)
        self.message.setText(text)
        if look == Look.LOCKED:
            look = Look.WARN
        basics.set_role(self.message, look if text else Look.QUIET)

    def _resize_text(self, step: int) -> None:
        prefs = self.hub.prefs
        if prefs.text_size + step in theme.TEXT_SIZES:
            self.hub.set_look(dark=prefs.dark, text_size=prefs.text_size + step)

    def toggle_lobby(self) -> None:
        self.lobby = self.lobby or LobbyBoard(self.hub)
        self.lobby.toggle()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Years of records take a minute to back up, and a frozen window would be killed."""
        if not self.hub.ready_to_close():
            self._say(
                tr("Finishing a backup or other work. The window will then close."), Look.WARN
            )
            QTimer.singleShot(_CLOSE_AGAIN_MILLISECONDS, self, self.close)
            event.ignore()
            return
        if self.lobby:
            self.lobby.close()
        self.hub.close()
        self.phones.close()
        super().closeEvent(event)


def _build(name: ScreenName, hub: Hub, phones: Phones) -> Screen:
    """Only the Floor is imported and built at launch, which keeps that quick."""
    match name:
        case ScreenName.FLOOR:
            from rummyclub.ui.floor.screen import FloorScreen

            return FloorScreen(hub)
        case ScreenName.SCORE:
            from rummyclub.ui.score.screen import ScoreScreen

            return ScoreScreen(hub)
        case ScreenName.CHECKER:
            from rummyclub.ui.checker.page import CheckerPage

            return CheckerPage(hub)
        case ScreenName.SETTLE:
            from rummyclub.ui.settle.screen import SettleScreen

            return SettleScreen(hub)
        case ScreenName.MEMBERS:
            from rummyclub.ui.members.screen import MembersScreen

            return MembersScreen(hub)
        case ScreenName.CASES:
            from rummyclub.ui.cases.screen import CasesScreen

            return CasesScreen(hub)
        case ScreenName.REPORTS:
            from rummyclub.ui.reports.screen import ReportsScreen

            return ReportsScreen(hub)
        case ScreenName.SETTINGS:
            from rummyclub.ui.settings.screen import SettingsScreen

            return SettingsScreen(hub)
        case ScreenName.RECORDS:
            from rummyclub.ui.records.screen import RecordsScreen

            return RecordsScreen(hub)
        case ScreenName.PHONES:
            from rummyclub.ui.phones.screen import PhonesScreen

            return PhonesScreen(hub, phones)
        case _:
            assert_never(name)
