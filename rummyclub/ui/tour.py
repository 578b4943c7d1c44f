"""The demo's menu of things to try. Each goes straight there, with nothing to set up."""

from functools import partial
from importlib.resources import files

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from rummyclub.desk.core import lookups
from rummyclub.desk.phones import links
from rummyclub.ui.hub import Hub, ScreenName
from rummyclub.ui.phones.service import Phones
from rummyclub.ui.prefs import PhonePrefs
from rummyclub.ui.staff.language import offer_languages
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.menu import Menu
from rummyclub.ui.words import tr

# A generated picture of a 21-card show, and a cut card to judge it by.
_SAMPLE, _GAME, _CUT = files("rummyclub.resources") / "sample-show.jpg", "club-21", "5D"


def offer_tour(hub: Hub, phones: Phones, under: QWidget) -> None:
    menu = Menu(hub.window)
    menu.item(tr("Score a deal"), partial(hub.go, ScreenName.SCORE))
    menu.item(tr("Open a table's phone page on this computer"), partial(_serve, hub, phones))
    menu.item(tr("Read a hand from a sample photograph"), partial(_read_sample, hub))
    menu.item(tr("Make the month's bills"), partial(hub.go, ScreenName.SETTLE, tab="month"))
    menu.item(tr("Hear a complaint"), partial(hub.go, ScreenName.CASES))
    menu.item(tr("Change the language"), partial(offer_languages, hub, under))
    menu.drop_from(under)


def _read_sample(hub: Hub) -> None:
    rules, photograph = hub.ask(lookups.settings).rules(_GAME), _SAMPLE.read_bytes
    hub.go(
        ScreenName.CHECKER,
        rules=rules,
        neighbours=False,
        target="",
        joker=_CUT,
        photograph=photograph,
    )


def _serve(hub: Hub, phones: Phones) -> None:
    """Unless phones are on already, it serves this computer alone."""
    hub.go(ScreenName.PHONES)
    phones.checked.connect(partial(_open_page, hub, phones), Qt.ConnectionType.SingleShotConnection)
    phones.choose(phones.choice if phones.choice.on else PhonePrefs(on=True, address="127.0.0.1"))


def _open_page(hub: Hub, phones: Phones) -> None:
    if phones.server:
        link = phones.server.link(hub.ask(links.open_links)[0].token)
        if not QDesktopServices.openUrl(QUrl(link)):
            hub.say(tr("No browser opened. Copy the link under the code into one."), Look.WARN)
