"""What the screens share: the desk, the message line, and news of every change."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from dataclasses import dataclass, field
from datetime import tzinfo
from enum import StrEnum
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from rummyclub.desk.core import lookups, staff_list
from rummyclub.desk.core.callers import Caller
from rummyclub.desk.core.desk import Desk, Done, Request, new_key
from rummyclub.desk.core.languages import catalogue_of, note_usual_language
from rummyclub.desk.core.lookups import Version
from rummyclub.desk.core.topics import EVERYTHING, Topic
from rummyclub.desk.core.use_cases import Query, UseCase
from rummyclub.desk.core.work import Work
from rummyclub.errors import Busy, NotAllowed, Refusal, RummyClubError, failure_of
from rummyclub.text.messages import ENGLISH, Message, speak, words
from rummyclub.ui.prefs import Prefs
from rummyclub.ui.qt_words import word_qt
from rummyclub.ui.spare import Spare
from rummyclub.ui.theme import Look, apply_theme
from rummyclub.ui.waiting import Waiter
from rummyclub.ui.words import tr, tr_plural

_P = ParamSpec("_P")
_Answer = TypeVar("_Answer")
_log = logging.getLogger(__name__)

POLL_MILLISECONDS = 400
_MOMENT_SECONDS = 0.2
# A desk that has lost its cable lets go of the club within this, so a save outwaits it.
PATIENCE_SECONDS = 25


class ScreenName(StrEnum):
    """In the order of the rail."""

    FLOOR = "floor"
    SCORE = "score"
    CHECKER = "checker"
    SETTLE = "settle"
    MEMBERS = "members"
    CASES = "cases"
    REPORTS = "reports"
    SETTINGS = "settings"
    RECORDS = "records"
    PHONES = "phones"


@dataclass(frozen=True)
class _InBackground(Request):
    hub: "Hub" = field(kw_only=True)

    def do(self, case: UseCase[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> Done:
        return self.hub.write(partial(super().do, case, *args, **kwargs))

    def do_each(self, case: UseCase[[int]], numbers: Sequence[int], *, keep: bool = True) -> Done:
        return self.hub.write(partial(super().do_each, case, numbers, keep=keep))


class _Threads(ThreadPoolExecutor):
    """Each job speaks the language of whoever sent it."""

    def submit(
        self, job: Callable[_P, _Answer], /, *args: _P.args, **kwargs: _P.kwargs
    ) -> Future[_Answer]:
        return super().submit(copy_context().run, partial(job, *args, **kwargs))


class Hub(QObject):
    """Every read and write of the club passes through here, and runs off the window's thread."""

    # With the topics changed: after any action at any desk, and each minute for the clocks.
    changed = Signal(object)
    said = Signal(str, object)
    went = Signal(object, object)
    # The window answers these, since the forms that they open are themselves built on the hub.
    sign_in_wanted = Signal()
    clock_check_wanted = Signal()
    report_wanted = Signal(str, object)
    reason_wanted = Signal(object, object)
    # With a sitting, for the latest action on its sheet; and with the number of any action.
    undo_wanted = Signal(int)
    undo_of_wanted = Signal(int)
    # Something unsaved has been thrown away: its name, and how Ctrl+Z may bring it back.
    undo_offered = Signal(str, object)
    _finished = Signal(object)

    def __init__(self, window: QWidget, desk: Desk, prefs: Prefs, *, demo: bool = False) -> None:
        super().__init__(window)
        self.window = window
        self.desk = desk
        self.prefs = prefs
        self.demo = demo
        self.phones_on = False
        # Why whoever is signed in now holds fewer roles than their account does.
        self.rights_lapsed: Message | None = None
        self._writer = _Threads(1, "rummyclub-writes")
        self._readers = _Threads(2, "rummyclub-reads")
        self._jobs = _Threads(4, "rummyclub")
        self._under_way: set[Future[Any]] = set()
        self._put_off: list[Callable[[], None]] = []
        self._closed = self._polling = self._offline = False
        self._seen = desk.ask(lookups.version)
        # The window's language, the club's, and one chosen with no account to keep it.
        self.language = self.usual_language = self._tried = ""
        self._last_said = "", Look.GOOD
        self.spare = Spare(self)
        self.waiter = Waiter(window)
        self.waiter.freed.connect(self._catch_up)
        self._finished.connect(self.when_free, Qt.ConnectionType.QueuedConnection)
        self._timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()
        self.follow_language()

    @property
    def zone(self) -> tzinfo:
        return self._seen.zone

    def sign_in(self, caller: Caller) -> None:
        """Work that is under way goes on as whoever began it."""
        self.desk = self.desk.for_caller(caller)
        self._tried = ""

    def try_language(self, code: str) -> None:
        """Speak it until someone signs in."""
        self._tried = code
        self.announce()

    def follow_language(self) -> bool:
        """Take up the language of whoever is at the desk, and say whether that was a change."""
        own, usual = self.ask(staff_list.own_and_usual_language)
        if usual != self.usual_language and not self.demo:
            self.wait_for(partial(note_usual_language, usual))
        self.usual_language = usual
        if (wanted := self._tried or own) == self.language:
            return False
        catalogue = self.wait_for(partial(catalogue_of, wanted))
        self.language = wanted
        speak(catalogue)
        word_qt(english=catalogue is ENGLISH)
        # What has already been put into words cannot be put into others.
        text, look = self._last_said
        self.say(text if isinstance(text, Message) else "", look)
        return True

    @property
    def idle(self) -> bool:
        """Whether no job has still to report to a screen."""
        return not (self._under_way or self.waiter.busy)

    def ask(self, query: Query[_P, _Answer], /, *args: _P.args, **kwargs: _P.kwargs) -> _Answer:
        return self.wait_for(partial(self.desk.ask, query, *args, **kwargs))

    def wait_for(self, job: Callable[[], _Answer]) -> _Answer:
        """For a short job that a slow drive or a server could hold up."""
        if not _on_window_thread():
            return job()
        return self.waiter.result(self._readers.submit(job))

    def write(self, job: Callable[[], _Answer]) -> _Answer:
        """Do something that needs the club's lock. Such jobs run one at a time, in order."""
        if not _on_window_thread():
            return self._writer.submit(_patiently, job).result()
        try:
            return self.waiter.result(self._writer.submit(_patiently, job), write=True)
        except RummyClubError:
            if count := self.waiter.drop_keys():
                unused = tr_plural(
                    "The key pressed meanwhile was not used.",
                    "The {count} keys pressed meanwhile were not used.",
                    count,
                )
                self._put_off.append(lambda: self.said.emit(unused, Look.ALSO))
            raise

    def request(self, key: str = "", reason: str = "") -> Request:
        return _InBackground(self.desk, key or new_key(), reason, hub=self)

    def objection(
        self, case: UseCase[_P], /, *args: _P.args, **kwargs: _P.kwargs
    ) -> RummyClubError | None:
        return failure_of(lambda: self.foresee(case, *args, **kwargs))

    def foresee(self, case: UseCase[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> Message:
        return self._try_out(partial(self.desk.foresee, case, *args, **kwargs))

    def rehearse(
        self, step: Callable[Concatenate[Work, _P], _Answer], /, *args: _P.args, **kwargs: _P.kwargs
    ) -> _Answer:
        return self._try_out(partial(self.desk.rehearse, step, *args, **kwargs))

    def _try_out(self, job: Callable[[], _Answer]) -> _Answer:
        return self.waiter.result(self._writer.submit(_patiently, job))

    def do(self, case: UseCase[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> Done | None:
        """For an action that needs no form. If staff may override a refusal, a form asks why."""
        try:
            return self.done(self.request().do(case, *args, **kwargs))
        except RummyClubError as error:
            if isinstance(error, Refusal) and error.overridable:
                self.reason_wanted.emit(error, lambda request: request.do(case, *args, **kwargs))
            else:
                self.complain(error)
            return None

    def may(self, case: UseCase[Any]) -> bool:
        """Whether whoever is signed in holds a role for it."""
        return not self.desk.caller.roles.isdisjoint(case.roles)

    def allows(self, case: UseCase[Any]) -> bool:
        """Ask for the role before a form is filled in. The desk checks again when it is sent."""
        try:
            self.desk.caller.require(*case.roles)
        except NotAllowed as refusal:
            self.complain(refusal)
            return False
        return True

    def report(self, name: str, **which: Any) -> None:
        """Open a report's preview."""
        self.report_wanted.emit(name, which)

    def done(self, result: Done) -> Done:
        """Tell the user, and the screens that it concerns, of an action that has been committed."""
        self.say(result.summary)
        self.announce(result.changed)
        return result

    def say(self, text: str, role: Look = Look.GOOD) -> None:
        """Put something on the message line."""
        self._last_said = text, role
        self.said.emit(words(text), role)

    def explain(self, error: RummyClubError) -> str:
        """Someone who believes that they hold a role is told how they lost it."""
        if isinstance(error, NotAllowed) and self.rights_lapsed:
            return tr(
                "{refusal} {lapse} Press F2 to sign in again.",
                refusal=error.message,
                lapse=self.rights_lapsed,
            )
        return str(error)

    def complain(self, error: BaseException) -> None:
        if isinstance(error, RummyClubError):
            self.say(
                self.explain(error), Look.LOCKED if isinstance(error, NotAllowed) else Look.BAD
            )
        else:
            _log.error("A bug", exc_info=error)
            self.say(
                tr("That failed through a fault in this program. The details are in its log."),
                Look.BAD,
            )

    def announce(self, topics: frozenset[Topic] = EVERYTHING) -> None:
        if not self._offline:
            try:
                before, self._seen = self._seen, self.ask(lookups.version)
            except RummyClubError as error:
                self.complain(error)
            else:
                # Another desk, or the clock, may have moved on too.
                if (self._seen.seq, self._seen.minute) != (before.seq + 1, before.minute):
                    topics = EVERYTHING
        self.changed.emit(topics)

    def go(self, screen: ScreenName, **where: Any) -> None:
        """Show a screen, passing `where` to its `arrive`."""
        self.went.emit(ScreenName(screen), where)

    def set_look(self, *, dark: bool, text_size: int) -> None:
        self.prefs.dark, self.prefs.text_size = dark, text_size
        self.wait_for(self.prefs.save)
        apply_theme(dark=dark, size=text_size)
        self.announce()

    def background(
        self,
        job: Callable[[], _Answer],
        then: Callable[[_Answer], object],
        failed: Callable[[BaseException], object] | None = None,
    ) -> None:
        """Run a long `job` while the user works on, and then `then` or `failed` on this thread."""

        def deliver(future: Future[_Answer]) -> None:
            self._under_way.discard(future)
            if error := future.exception():
                (failed or self.complain)(error)
            else:
                then(future.result())

        if not self._closed:
            self._under_way.add(future := self._jobs.submit(job))
            # Naming `future` here would tie its answer, perhaps a page's picture, in a cycle.
            future.add_done_callback(lambda done: self._finished.emit(partial(deliver, done)))

    def when_free(self, call: Callable[[], None]) -> None:
        """Nothing may redraw or close a screen whose own code is waiting for the desk."""
        if self.waiter.busy:
            self._put_off.append(call)
        elif not self._closed:
            call()

    def ready_to_close(self) -> bool:
        """Stop watching the other desks, and say whether all other work ends in a moment."""
        self._timer.stop()
        return not wait(self._under_way, _MOMENT_SECONDS).not_done

    def close(self) -> None:
        """Waits for any work that is under way."""
        self._closed = True
        self._timer.stop()
        self.spare.keep(False)
        self._jobs.shutdown()

    def _catch_up(self) -> None:
        calls, self._put_off = self._put_off, []
        for call in calls:
            self.when_free(call)

    def _poll(self) -> None:
        if not self._polling:
            self._polling = True
            look = partial(self.desk.ask, lookups.version)
            self.background(look, partial(self._polled, self._seen), self._lost)

    def _polled(self, before: Version, seen: Version) -> None:
        """If the screens were brought up to date meanwhile, `seen` may be the older news."""
        self._polling = False
        if self._offline:
            self.say(tr("The database is back."))
        if self._offline or (before is self._seen and seen != before):
            self._offline = False
            self.announce()

    def _lost(self, error: BaseException) -> None:
        self._polling = False
        if not self._offline:
            self._offline = True
            self.complain(error)


def _on_window_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _patiently(job: Callable[[], _Answer]) -> _Answer:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return job()
        except Busy:
            if time.monotonic() > deadline:
                raise
