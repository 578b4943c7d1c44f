"""Where this desk's club is kept: in its own file, or on a server that several desks share."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit

from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.places import default_location
from rummyclub.desk.records import backups, restoring
from rummyclub.errors import BadInput
from rummyclub.text.messages import msg
from rummyclub.ui.hub import Hub
from rummyclub.ui.records.slow_form import SlowForm
from rummyclub.ui.screen import Screen
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, card, column, label, row
from rummyclub.ui.widgets.fields import text_field, tick
from rummyclub.ui.words import tr, tr_sense


class DesksPage(Screen):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._heading, self._where = label(role=Look.HEADING), label(wrap=True)
        self._connect = button(tr("Use a PostgreSQL server…"), partial(open_connect, hub))
        self._back = button(tr("Use this computer's file…"), partial(_open_file_form, hub))
        advice = tr(
            "For the door, the scorekeepers and the office to share one room, keep the club on a "
            "PostgreSQL server. Move it there from the desk that holds it now, then give every "
            "other desk the same address. Never put the club's file in a shared network folder."
        )
        now = card(self._heading, self._where)
        parts = now, label(advice, Look.MUTED, wrap=True), row(self._connect, self._back, STRETCH)
        self.setLayout(column(*parts, STRETCH, spacing=12))

    def arrive(self, **where: Any) -> None:
        self._connect.setFocus()

    def refresh(self) -> None:
        desk = self.hub.desk
        shared = backups.is_server(desk.location)
        self._heading.setText(
            tr("This club is on a server that desks can share")
            if shared
            else tr("This club is in a file on this computer")
        )
        self._where.setText(
            tr(
                "{place}\nThe audit trail calls this desk {desk}.",
                place=backups.place_name(desk.location),
                desk=desk.name,
            )
        )
        self._back.setVisible(shared)


class _PlaceForm(SlowForm):
    """With no `url` field, the place is this computer's own file."""

    def __init__(self, hub: Hub, title: str, intro: str, url: QLineEdit | None = None) -> None:
        super().__init__(hub, title, tr("Connect") if url else tr("Use the file"), intro)
        self._url = url and self.add(tr_sense("on a network", "Address"), url)
        self._move = self.add("", tick(tr("Move this club there"), on=url is None))
        self._move.setVisible(bool(hub.desk.caller.roles))

    def begin(self) -> None:
        if self.hub.demo:
            raise BadInput(msg("The demo is thrown away when it closes, so it stays where it is."))
        url = self._url.text().strip() if self._url else ""
        if self._url and not backups.is_server(url):
            raise BadInput(msg("Write the address as postgresql://user:password@host/name."))
        place = url or default_location()
        job = partial(restoring.connect, self.hub.desk, place, move=self._move.isChecked())
        self.work(tr("Connecting…"), job, partial(_change_desk, self.hub, url))


def _change_desk(hub: Hub, url: str, desk: Desk) -> None:
    old, hub.desk = hub.desk, desk
    hub.wait_for(old.close)
    hub.prefs.database = url
    place = backups.place_name(desk.location)
    hub.announce()
    if hub.wait_for(hub.prefs.save):
        hub.say(tr("This desk now uses {place}.", place=place))
    else:
        hub.say(
            tr("This desk uses {place} for now, but could not save that.", place=place), Look.WARN
        )


def open_connect(hub: Hub) -> None:
    intro = tr(
        "Give the database's address. The first desk moves the club there, into an empty "
        "database; the others only connect. The address is kept on this computer."
    )
    url = text_field(
        tr_sense("on a network", "Address"), hint="postgresql://user:password@host/name"
    )
    url.setEchoMode(QLineEdit.EchoMode.PasswordEchoOnEdit)
    _PlaceForm(hub, tr("Use a PostgreSQL server"), intro, url).start(lambda _: None)


def _open_file_form(hub: Hub) -> None:
    intro = tr(
        "This desk will no longer see the others' work. Unless the club is moved, the file holds "
        "only what it held when it was last used. If it is moved, that is kept among the backups."
    )
    _PlaceForm(hub, tr("Use this computer's file"), intro).start(lambda _: None)
