"""The sign-in form, and the forms for a new or forgotten PIN."""

from collections.abc import Callable
from functools import partial

from rummyclub.desk.admin import credentials, staff
from rummyclub.desk.core import staff_list
from rummyclub.desk.core.callers import Caller
from rummyclub.desk.core.desk import Done, Request
from rummyclub.errors import RummyClubError
from rummyclub.text.messages import msg, speaking, spoken
from rummyclub.ui.hub import Hub
from rummyclub.ui.staff.secret import CodePanel, NewSecret, secret_field
from rummyclub.ui.widgets.basics import button
from rummyclub.ui.widgets.fields import Choice, code_field, needed
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


class SignIn(Form):
    """A name's first letter chooses it, so a change of user is F2, a letter, Enter, PIN, Enter."""

    def __init__(
        self, hub: Hub, admitted: Callable[[Caller], None], sign_out: Callable[[str], None]
    ) -> None:
        caller = hub.desk.caller
        accounts = [one for one in hub.ask(staff_list.everyone) if one.active]
        intro = tr("{name} is at the desk.", name=caller.name) if caller.roles else ""
        super().__init__(hub, tr("Sign in"), tr("Sign in"), intro)
        self._admitted, self._catalogue = admitted, spoken()
        self._who = self.add(tr("Name"), Choice(tr("Name"), [(a.name, a.id) for a in accounts]))
        self._who.setCurrentText(caller.name)
        self._secret = self.add(tr("PIN or password"), secret_field(tr("PIN or password")))
        self.buttons.insertWidget(0, button(tr("Forgotten PIN…"), self._forgotten))
        if caller.roles:
            gone = msg("{name} signed out.", name=caller.name)
            self.buttons.insertWidget(1, button(tr("Sign out"), lambda: sign_out(gone)))
        self.refused.connect(self._ask_again)
        self.start(self._sign_in)
        first = self._who if len(accounts) > 1 else self._secret
        first.setFocus()

    def _sign_in(self, request: Request) -> Done:
        job = partial(staff.sign_in, request.desk, self._who.value, self._secret.text())
        done, caller = self.hub.write(job)
        self._admitted(caller)
        return done

    def warn(self, error: RummyClubError | None, otherwise: str = "") -> None:
        """In the form's language, which may not be that of the window behind it."""
        with speaking(self._catalogue):
            super().warn(error, otherwise)

    def _ask_again(self) -> None:
        self._secret.clear()
        self._secret.setFocus()

    def _forgotten(self) -> None:
        self.reject()
        _recover(self.hub, self._admitted)


def _recover(hub: Hub, admitted: Callable[[Caller], None]) -> None:
    committee = [(one.name, one.id) for one in hub.ask(staff_list.everyone) if one.on_committee]
    intro = tr(
        "Any committee member can reset your PIN under Rules and settings. If none of them can "
        "sign in, use the recovery code that was printed for the club."
    )
    form = Form(hub, tr("Forgotten PIN"), tr("Set the new PIN"), intro)
    who = form.add(tr("Committee member"), Choice(tr("Committee member"), committee))
    code = form.add(tr("Recovery code"), needed(code_field(tr("Recovery code"))))
    new, next_code = NewSecret(form.fields), credentials.new_code()

    def submit(request: Request) -> Done:
        typed = who.value, code.text(), new.secret, next_code
        done, caller = hub.write(partial(staff.recover, request.desk, *typed))
        admitted(caller)
        return done

    form.start(submit, lambda _: _NextCode(hub, next_code))


class _NextCode(Form):
    """It has no Cancel, since the code that it shows is already the club's only one."""

    def __init__(self, hub: Hub, code: str) -> None:
        intro = tr("The old code is used up. Keep this one in its place.")
        super().__init__(hub, tr("The new recovery code"), tr("Done"), intro)
        panel = self.add("", CodePanel(code))
        self.cancel.hide()
        self.start(lambda _: panel.check_kept())

    def reject(self) -> None:
        """Escape does not lose the code; but it is not left showing at an empty desk."""
        if self.hub.desk.caller.roles:
            self.submit()
        else:
            super().reject()


def change_own_secret(hub: Hub) -> None:
    form = Form(hub, tr("Change my PIN"), tr("Change"))
    old = form.add(tr("Present PIN"), secret_field(tr("Present PIN")))
    new = NewSecret(form.fields)
    form.start(
        lambda request: hub.write(
            partial(staff.change_own_secret, request.desk, old.text(), new.secret)
        )
    )
