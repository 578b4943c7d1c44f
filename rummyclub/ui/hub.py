"""What the screens share: the desk, the message line, and news of every change."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import tzinfo
from typing import Any, Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from rummyclub.desk.core.desk import Desk, Done, Request, UseCase
from rummyclub.desk.core.view import View
from rummyclub.errors import NotAllowed, Refusal, RummyClubError
from rummyclub.ui.prefs import Prefs
from rummyclub.ui.theme import apply_theme
from rummyclub.ui.words import tr

_P = ParamSpec("_P")
_Answer = TypeVar("_Answer")
_log = logging.getLogger(__name__)

POLL_MILLISECONDS = 400
_MOMENT_SECONDS = 0.2


class Hub(QObject):
    """`changed` fires after any action at any desk, and each minute for the clocks."""

    changed = Signal()
    said = Signal(str, str)
    went = Signal(str, object)
    sign_in_wanted = Signal()
    clock_check_wanted = Signal()
    _finished = Signal(object)
    zone: tzinfo

    def __init__(self, window: QWidget, desk: Desk, prefs: Prefs, *, demo: bool = False) -> None:
        super().__init__(window)
        self.window = window
        self.desk = desk
        self.prefs = prefs
        self.demo = demo
        self._jobs = ThreadPoolExecutor(4, "rummyclub")
        self._under_way: set[Future[Any]] = set()
        self._closed = self._polling = self._offline = False
        self._seen = self._look()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def ask(
        self,
        query: Callable[Concatenate[View, _P], _Answer],
        /,
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _Answer:
        return self.desk.ask(query, *args, **kwargs)

    def do(self, case: UseCase[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> Done | None:
        """For an action that needs no form. If staff may override a refusal, a form asks why."""
        from rummyclub.ui.widgets.form import Form  # Forms are built on the hub.

        try:
            return self.done(self.desk.do(case, *args, **kwargs))
        except RummyClubError as error:
            if isinstance(error, Refusal) and error.overridable:
                form = Form(self, tr("The book says no"), tr("Go ahead"))
                form.start(lambda request: request.do(case, *args, **kwargs))
                form.refuse(error)
            else:
                self.complain(error)
            return None

    def may(self, case: UseCase[Any]) -> bool:
        """Whether whoever is signed in holds a role for it."""
        return not self.desk.actor.roles.isdisjoint(case.roles)

    def allows(self, case: UseCase[Any]) -> bool:
        """Ask for the role before a form is filled in. The desk checks again when it is sent."""
        try:
            self.desk.actor.require(*case.roles)
        except NotAllowed as refusal:
            self.complain(refusal)
            return False
        return True

    def report(self, name: str, **which: Any) -> None:
        """Open a report's preview. The reports are slow to load, so that waits until now."""
        from rummyclub.ui.reports import open_report

        open_report(self, name, **which)

    def done(self, result: Done) -> Done:
        """Tell the user and every screen of an action that has been committed."""
        self.say(result.summary)
        self.announce()
        return result

    def request(self, key: str, reason: str = "") -> Request:
        return Request(self.desk, key, reason)

    def say(self, text: str, role: str = "good") -> None:
        """Roles: good, info, warn, bad."""
        self.said.emit(text, role)

    def complain(self, error: BaseException) -> None:
        if isinstance(error, RummyClubError):
            self.say(str(error), "locked" if isinstance(error, NotAllowed) else "bad")
        else:
            _log.error("A bug", exc_info=error)
            self.say(
                tr("That failed through a fault in this program. The details are in its log."),
                "bad",
            )

    def announce(self) -> None:
        if not self._offline:
            try:
                self._seen = self._look()
            except RummyClubError as error:
                self.complain(error)
        self.changed.emit()

    def go(self, screen: str, **where: Any) -> None:
        """Show a screen, passing `where` to its `arrive`."""
        self.went.emit(screen, where)

    def set_look(self, *, dark: bool, text_size: int) -> None:
        self.prefs.dark, self.prefs.text_size = dark, text_size
        self.prefs.save()
        apply_theme(dark=dark, size=text_size)
        self.announce()

    def background(
        self,
        job: Callable[[], _Answer],
        then: Callable[[_Answer], object],
        failed: Callable[[BaseException], object] | None = None,
    ) -> None:
        """Run `job` off the UI thread, and `then` or `failed` back on it."""

        def deliver(future: Future[_Answer]) -> None:
            self._under_way.discard(future)
            if error := future.exception():
                (failed or self.complain)(error)
            else:
                then(future.result())

        if not self._closed:
            self._under_way.add(future := self._jobs.submit(job))
            future.add_done_callback(lambda _: self._finished.emit(lambda: deliver(future)))

    def comes_to_rest(self) -> bool:
        """Stop watching the other desks, and say whether all other work ends in a moment."""
        self._timer.stop()
        return not wait(self._under_way, _MOMENT_SECONDS).not_done

    def close(self) -> None:
        """Waits for any work that is under way."""
        self._closed = True
        self._timer.stop()
        self._jobs.shutdown()

    def _deliver(self, call: Callable[[], None]) -> None:
        if not self._closed:
            call()

    def _look(self) -> tuple[str, int]:
        """By its hash, since a restore may end on the same number."""
        self.zone, seen = self.desk.ask(lambda view: (view.zone, (view.head.hash, view.now // 60)))
        return seen

    def _poll(self) -> None:
        if not self._polling:
            self._polling = True
            self.background(self._look, self._polled, self._lost)

    def _polled(self, seen: tuple[str, int]) -> None:
        self._polling = False
        if self._offline:
            self.say(tr("The database is back."))
        if seen != self._seen or self._offline:
            self._offline = False
            self.announce()

    def _lost(self, error: BaseException) -> None:
        self._polling = False
        if not self._offline:
            self._offline = True
            self.complain(error)
