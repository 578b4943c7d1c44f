"""Keeps the phones' server as the user has asked for it, without holding up the window."""

from collections.abc import Mapping
from threading import Lock
from typing import Any, Protocol

from PySide6.QtCore import QObject, QTimer, Signal

from rummyclub.desk.core.desk import Desk
from rummyclub.errors import MachineFailure, RummyClubError
from rummyclub.text.messages import msg
from rummyclub.ui.hub import Hub
from rummyclub.ui.prefs import PhonePrefs
from rummyclub.ui.theme import Look
from rummyclub.ui.words import tr

_CHECK_MILLISECONDS = 3000


class Server(Protocol):
    def link(self, token: str) -> str: ...

    def heard(self) -> Mapping[Any, float]:
        """Seconds since each phone, given as its address, scope and number, got through."""

    def close(self) -> None: ...


class Host(Protocol):
    def addresses(self) -> dict[str, str]:
        """This computer's, the likeliest first, each with the name of its connection."""

    def listen(self, desk: Desk, address: str, port: int) -> Server: ...


class Phones(QObject):
    checked = Signal()

    def __init__(self, hub: Hub, host: Host | None) -> None:
        super().__init__(hub)
        self._hub, self.host = hub, host
        self.choice = PhonePrefs() if hub.demo else hub.prefs.phones
        self.server: Server | None = None
        self.trouble = ""
        self._serving: tuple[str, PhonePrefs] | None = None
        self._lock = Lock()
        self._timer = QTimer(self, interval=_CHECK_MILLISECONDS)
        self._timer.timeout.connect(self.check)
        if self.choice.on:
            self._timer.start()

    def choose(self, choice: PhonePrefs) -> None:
        self.choice = choice
        if not self._hub.demo:
            self._hub.prefs.phones = choice
            self._hub.wait_for(self._hub.prefs.save)
        if choice.on:
            self._timer.start()
        else:
            self._timer.stop()
        self.check()

    def check(self) -> None:
        self._hub.background(self._match_choice, self._report, self._failed)

    def close(self) -> None:
        """Call it once the hub has finished its jobs."""
        self._timer.stop()
        self._stop()

    def _match_choice(self) -> str:
        with self._lock:
            choice, desk = self.choice, self._hub.desk
            if self._serving != (str(desk.location), choice):
                self._stop()
            if not (choice.on and self.host):
                return ""
            if choice.address not in self.host.addresses():
                self._stop()
                raise MachineFailure(
                    msg(
                        "This computer no longer has the address {address}. Check that it is on "
                        "the club's network, or choose another address and print the codes again.",
                        address=choice.address,
                    )
                )
            if not self.server:
                self.server = self.host.listen(desk, choice.address, choice.port)
                self._serving = str(desk.location), choice
            return ""

    def _stop(self) -> None:
        server, self.server, self._serving = self.server, None, None
        if server:
            server.close()

    def _failed(self, error: BaseException) -> None:
        if isinstance(error, RummyClubError):
            self._report(str(error))
        else:
            self._hub.complain(error)

    def _report(self, trouble: str) -> None:
        if trouble and trouble != self.trouble:
            self._hub.say(tr("Phones cannot connect. {trouble}", trouble=trouble), Look.BAD)
        elif self.trouble and self.server:
            self._hub.say(tr("Phones can connect again."))
        self.trouble = trouble
        self._hub.phones_on = self.server is not None
        self.checked.emit()
