"""Who is at this desk: first run, signing in and out, and going idle."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog

from rummyclub.desk.admin.present_rights import IDLE_MINUTES, after_idleness, by_account
from rummyclub.desk.core import lookups, staff_list
from rummyclub.desk.core.callers import COMMITTEE, NOBODY, Caller
from rummyclub.desk.core.languages import catalogue_of
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.core.topics import Topic
from rummyclub.errors import RummyClubError
from rummyclub.text.messages import msg, speaking
from rummyclub.ui.hub import Hub
from rummyclub.ui.staff.idle import IdleWatch
from rummyclub.ui.staff.sign_in import SignIn
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.form import Form

if TYPE_CHECKING:
    from rummyclub.ui.settings.wizard import Typed


class Gate(QObject):
    """It answers `hub.sign_in_wanted` itself, and looks after only those whom it signed in."""

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.hub = hub
        self._form: Form | None = None
        # The settings from which first-run set-up began, for as long as it is open.
        self._set_up_from: Settings | None = None
        # What set-up held, while it is being opened again in another language.
        self._typed: Typed | None = None
        self._signed_in = self._was_idle = self._left_set_up = False
        self._idle = IdleWatch(self, lambda: hub.desk.clock())
        self._idle.lapsed.connect(lambda: hub.when_free(self._lapse))
        hub.sign_in_wanted.connect(self.switch)
        hub.changed.connect(self._follow)

    def start(self) -> None:
        if not self.hub.desk.caller.roles:
            self.switch()

    def switch(self) -> None:
        """Ask who is at the desk; or, for a club with no staff yet, set it up."""
        if self._form is None and not self.hub.demo:
            try:
                self._form = self._open_form()
            except RummyClubError as error:
                self.hub.complain(error)
            else:
                self._form.finished.connect(self._form_closed)
                if self._left_set_up:
                    self._left_set_up = False
                    self.hub.say("")

    def sign_out(self, why: str) -> None:
        """Whatever was left open may show amounts, so it is closed."""
        self._signed_in = False
        self._idle.stop()
        self.hub.sign_in(NOBODY)
        self.hub.rights_lapsed = None
        for left_open in self.hub.window.findChildren(QDialog):
            if left_open.isVisible():
                left_open.reject()
        self.hub.announce()
        self.hub.say(why, Look.LOCKED)
        self.switch()
        if self._form:
            self._form.ignore_typing_ahead()

    def _open_form(self) -> Form:
        if self.hub.ask(staff_list.everyone):
            with speaking(catalogue_of(self.hub.usual_language)):
                return SignIn(self.hub, self._admitted, self.sign_out)
        from rummyclub.ui.settings.wizard import FirstRun  # Needed once in a club's life.

        self._set_up_from = self.hub.ask(lookups.settings)
        form = FirstRun(self.hub, self._admitted, self._typed)
        form.language_chosen.connect(self._set_up_in)
        return form

    def _set_up_in(self, language: str, typed: "Typed") -> None:
        if self._form:
            self._form.done(QDialog.DialogCode.Rejected)
        self.hub.try_language(language)
        self._typed = typed
        self.switch()
        self._typed = None

    def _form_closed(self) -> None:
        in_set_up, self._form, self._set_up_from = self._set_up_from, None, None
        if self.hub.desk.caller.roles:
            return
        if in_set_up:
            self._left_set_up = True
            self.hub.say(msg("Set-up is not finished. Press F2 to begin it again."), Look.LOCKED)
        else:
            self.hub.say(msg("Nobody is signed in."), Look.LOCKED)

    def _admitted(self, caller: Caller) -> None:
        self.hub.sign_in(caller)
        self.hub.rights_lapsed = None
        self._signed_in, self._was_idle = True, False
        self._idle.start()

    def _lapse(self) -> None:
        self._was_idle = True
        caller = self.hub.desk.caller
        if COMMITTEE in caller.roles:
            why = msg(
                "{name}'s committee rights ended after {minutes} minutes without a key or click.",
                name=caller.name,
                minutes=IDLE_MINUTES,
            )
            self.hub.rights_lapsed = why
            self._become(after_idleness(caller), why)

    def _become(self, caller: Caller, why: str) -> None:
        if caller.roles:
            self.hub.sign_in(caller)
            self.hub.announce()
            self.hub.say(why, Look.LOCKED)
        else:
            self.sign_out(why)

    def _follow(self, topics: frozenset[Topic]) -> None:
        """Follow accounts changed here, at another desk, or by a restore."""
        if topics.isdisjoint((Topic.STAFF, Topic.SETTINGS)) or not (
            self._set_up_from or self._signed_in
        ):
            return
        try:
            accounts, settings = self.hub.ask(staff_list.everyone), self.hub.ask(lookups.settings)
        except RummyClubError:
            return  # The hub reports a lost database, and announces its return.
        if self._form and self._set_up_from and (accounts or settings != self._set_up_from):
            self._form.done(QDialog.DialogCode.Rejected)
            self.start()
        elif self._signed_in:
            self._follow_account(accounts)

    def _follow_account(self, accounts: list[staff_list.Staff]) -> None:
        caller = self.hub.desk.caller
        now = by_account(caller, accounts, was_idle=self._was_idle)
        if now != caller or not now.roles:
            self._become(now, msg("{name}'s account changed.", name=caller.name))
