"""Switching phones on, their codes, and who has got through."""

import sys
from dataclasses import replace
from ipaddress import ip_address
from typing import Any

from rummyclub.desk.core import lookups
from rummyclub.desk.phones import devices, links
from rummyclub.desk.phones.links import Link, Scope
from rummyclub.errors import NotAllowed, RummyClubError
from rummyclub.text.messages import words
from rummyclub.ui.hub import Hub
from rummyclub.ui.phones import forms
from rummyclub.ui.phones.code import Code, print_cards
from rummyclub.ui.phones.service import Phones
from rummyclub.ui.screen import Screen
from rummyclub.ui.staff.rights import for_committee
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets import basics
from rummyclub.ui.widgets.basics import STRETCH, button, card, column, label, row, show_message
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.words import tr

_LATELY_SECONDS = 120


class PhonesScreen(Screen):
    def __init__(self, hub: Hub, phones: Phones) -> None:
        super().__init__(hub)
        self._phones = phones
        self._paired: set[int] = set()
        self._switch = button("", self._flip, Look.PRIMARY)
        self._address = button(tr("Change address…"), self._ask_address)
        settings = for_committee(hub, lambda: forms.open_settings(hub))
        self._status, self._wifi = label(wrap=True), label(wrap=True)
        self._name, self.code = label(role=Look.HEADING, wrap=True), Code(tr("Link"))
        columns: list[Column[Link]] = [
            Column(tr("Table or device"), lambda link: link.name),
            Column(tr("Heard lately"), self._heard_from),
        ]
        self._links = Listing(tr("Links and devices"), columns)
        self._links.chosen.connect(self._show_code)
        self._print = button(tr("Print this code…"), lambda: self._print_cards(every=False))
        acts = Flow(
            self._print,
            button(tr("Print all codes…"), lambda: self._print_cards(every=True)),
            button(tr("Pair a device…"), self._pair),
            button(tr("Revoke…"), self._revoke, Look.DANGER),
        )
        shown = card(self._name, self._wifi, self.code, STRETCH)
        sides = row(column(self._links, acts, grow=self._links), shown)
        for side in (0, 1):
            sides.setStretch(side, 1)
        self._sides = basics.panel(sides)
        tools = Flow(self._switch, self._address, button(tr("Wi-Fi and acceptance…"), settings))
        page = column(tools, self._status, self._sides, STRETCH)
        page.setStretchFactor(self._sides, 100)
        self.setLayout(page)
        phones.checked.connect(self._checked)

    def arrive(self, sitting: int | None = None, **_: Any) -> None:
        self._links.choose(lambda link: (link.scope, link.number) == (Scope.TABLE, sitting))

    def refresh(self) -> None:
        phones = self._phones
        self._switch.setText(tr("Switch off") if phones.choice.on else tr("Switch on…"))
        self._address.setVisible(phones.choice.on)
        self._sides.setVisible(phones.server is not None)
        show_message(self._status, *self._state())
        if phones.server:
            wifi = self.hub.ask(lookups.settings).wifi_name
            self._wifi.setText(tr("Wi-Fi: {name}", name=wifi) if wifi else "")
            known = self.hub.ask(devices.devices)
            self._paired = {one.id for one in known if one.paired}
            held = [Link(Scope.SCOREKEEPER, one.id, _device_name(one), "") for one in known]
            listed = [*self.hub.ask(links.open_links), *held]
            self._links.fill(listed, lambda link: (link.scope, link.number))
            self._show_code()

    def _checked(self) -> None:
        if self.isVisible():
            try:
                self.refresh()
            except RummyClubError as error:
                self.hub.complain(error)

    def _heard(self) -> dict[tuple[str, Scope, int], float]:
        """This computer's own browser says nothing about the network."""
        server, own = self._phones.server, self._phones.choice.address
        heard = server.heard() if server else {}
        return {phone: ago for phone, ago in heard.items() if phone[0] != own}

    def _heard_from(self, link: Link) -> str:
        return ", ".join(
            address
            for (address, scope, number), ago in self._heard().items()
            if (scope, number) == (link.scope, link.number) and ago < _LATELY_SECONDS
        )

    def _state(self) -> tuple[str, Look]:
        if not self._phones.choice.on:
            off = tr("Phones are off. Switch them on to score at the table, on the club's Wi-Fi.")
            return off, Look.INFO
        if trouble := self._phones.trouble:
            return tr("{trouble} The app keeps trying.", trouble=trouble), Look.BAD
        if self._phones.server is None:
            return tr("Starting…"), Look.INFO
        if self._heard():
            return tr("Phones are getting through."), Look.GOOD
        advice = tr(
            "No phone has got through yet. If one cannot, check that it is on the same Wi-Fi as "
            "this computer, and not on a guest network or one with client isolation. Android "
            "leaves a Wi-Fi that has no internet, unless told to stay. Check this computer's "
            "firewall. If the address has changed, print the codes again."
        )
        if ip_address(self._phones.choice.address).is_loopback:
            advice = tr(
                "No phone has got through, and none can: only this computer reaches {address}. "
                "Choose Change address…, and pick the connection to the club's router.",
                address=self._phones.choice.address,
            )
        elif sys.platform == "win32":
            firewall = tr("To open the firewall, choose “Rummy Club phone access” in Start.")
            advice = f"{advice}\n{firewall}"
        return advice, Look.INFO

    def _flip(self) -> None:
        if self._phones.choice.on:
            self._phones.choose(replace(self._phones.choice, on=False))
        else:
            self._ask_address()

    def _ask_address(self) -> None:
        phones = self._phones
        addresses = self.hub.wait_for(phones.host.addresses) if phones.host else {}
        forms.open_address(self.hub, addresses, phones.choice, phones.choose)

    def _show_code(self) -> None:
        link, server = self._links.current, self._phones.server
        if link and server:
            token = link.token or self._pairing_token(link.number)
            self._name.setText(words(link.name))
            self._print.setEnabled(bool(link.token))
            self.code.show_link(token and server.link(token))

    def _pairing_token(self, device: int) -> str:
        """Empty once it is paired, and for staff who may not pair it."""
        try:
            return "" if device in self._paired else self.hub.ask(devices.pairing_token, device)
        except NotAllowed:
            return ""

    def _print_cards(self, *, every: bool) -> None:
        if server := self._phones.server:
            chosen = [one for one in self._links.items if every or one == self._links.current]
            print_cards(self.hub, {server.link(one.token): one.name for one in chosen if one.token})

    def _pair(self) -> None:
        if self.hub.allows(devices.begin_pairing):
            forms.open_pairing(
                self.hub, lambda _: self._links.selectRow(len(self._links.items) - 1)
            )

    def _revoke(self) -> None:
        if link := self._links.current:
            forms.open_revoking(self.hub, link)


def _device_name(device: devices.Device) -> str:
    if not device.holder:
        return tr("{device}: its holder is no longer a scorekeeper", device=device.name)
    if device.paired:
        return tr("{device}: paired for {name}", device=device.name, name=device.holder)
    return tr("{device}: waiting for {name} to scan", device=device.name, name=device.holder)
