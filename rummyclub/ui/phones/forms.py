"""The Phones page's forms."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rummyclub.desk.admin import setup
from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.phones import devices, links
from rummyclub.desk.phones.links import Link, Scope
from rummyclub.errors import BadInput
from rummyclub.text.messages import msg
from rummyclub.ui.hub import Hub
from rummyclub.ui.prefs import PORTS, PhonePrefs
from rummyclub.ui.widgets.fields import Choice, Whole, needed, text_field, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr, tr_sense


def open_address(
    hub: Hub, addresses: Mapping[str, str], now: PhonePrefs, choose: Callable[[PhonePrefs], None]
) -> None:
    intro = tr("Choose the connection to the club's router. The codes change with the address.")
    form = Form(hub, tr("Address for phones"), tr("Switch on"), intro)
    options = [(f"{ip} ({adapter})", ip) for ip, adapter in addresses.items()]
    address = form.add(
        tr_sense("on a network", "Address"), Choice(tr_sense("on a network", "Address"), options)
    )
    address.choose(now.address)
    port = form.add(tr("Port"), Whole(tr("Port"), now.port))

    def switch_on(_: Request) -> Done:
        if port.value not in PORTS:
            raise BadInput(msg("The port must be from 1024 to 65535."))
        choose(PhonePrefs(on=True, address=address.value, port=port.value))
        return Done(msg("Phones are switched on."))

    form.start(switch_on)


def open_settings(hub: Hub) -> None:
    now = hub.ask(lookups.settings)
    form = Form(hub, tr("Wi-Fi and acceptance"), tr("Save"))
    wifi = form.add(tr("Wi-Fi name"), text_field(tr("Wi-Fi name"), now.wifi_name))
    accepts = tick(tr("A second player must accept each deal"), on=now.second_player_accepts)
    form.add("", accepts)

    def save(request: Request) -> Done:
        wanted = replace(
            hub.ask(lookups.settings),
            wifi_name=wifi.text().strip(),
            second_player_accepts=accepts.isChecked(),
        )
        return request.do(setup.save_settings, wanted)

    form.start(save)


def open_pairing(hub: Hub, then: Callable[[Done], object]) -> None:
    intro = tr("The code works once, within ten minutes. Show it only to the scorekeeper.")
    form = Form(hub, tr("Pair a scorekeeper's device"), tr("Show the code"), intro)
    name = form.add(tr("Device's name"), needed(text_field(tr("Device's name"))))
    holders: list[tuple[str, int | None]] = [
        (one.name, one.id) for one in hub.ask(devices.possible_holders)
    ]
    holder = Choice(tr("Holder"), holders or [(tr("Scorekeeper"), None)])
    form.add(tr("Holder"), holder)
    form.start(lambda request: request.do(devices.begin_pairing, holder.value, name.text()), then)


def open_revoking(hub: Hub, link: Link) -> None:
    """It asks first, since a code that has been revoked can never be made to work again."""
    if link.scope is Scope.SCOREKEEPER:
        intro = tr("“{name}” will reach nothing until it is paired again.", name=link.name)
    else:
        intro = tr("{name} will get a new code, which its phones must scan.", name=link.name)

    def revoke(request: Request) -> Done:
        if link.scope is Scope.TABLE:
            return request.do(links.revoke_table_link, link.number)
        if link.scope is Scope.LOBBY:
            return request.do(links.revoke_lobby_link)
        return request.do(devices.revoke, link.number)

    Form(hub, tr("Revoke"), tr("Revoke it"), intro).start(revoke)
