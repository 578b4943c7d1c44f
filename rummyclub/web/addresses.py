"""This computer's addresses, and the links that lead to it."""

import socket
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

PORT = 8421
LOOPBACK = "127.0.0.1"


class Address(NamedTuple):
    ip: str
    # What the system calls the connection, such as its Wi-Fi adapter.
    adapter: str


def own_addresses() -> list[Address]:
    """The likeliest for a club's router first, and last those that no phone can reach."""
    found = {
        Address(one.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str)
    }
    return sorted(found, key=_order)


def _order(address: Address) -> tuple[bool, bool, bool, str]:
    ip = IPv4Address(address.ip)
    return ip.is_loopback, ip.is_link_local, not address.ip.startswith("192.168."), address.ip


def own_names() -> set[str]:
    """All that a request may give as its host."""
    name = socket.gethostname()
    return {"localhost", name, f"{name}.local", *(address.ip for address in own_addresses())}


def link(host: str, port: int, token: str) -> str:
    """A browser sends nothing after the `#`, so the token stays out of any log on the way."""
    return f"http://{host}:{port}/#{token}"
