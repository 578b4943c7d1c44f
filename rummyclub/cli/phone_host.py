"""What the window is given for serving phones. `web` loads only when it is first used."""

from typing import TYPE_CHECKING

from rummyclub.desk.core.desk import Desk

if TYPE_CHECKING:
    from rummyclub.web.server import Server


class WebHost:
    def addresses(self) -> dict[str, str]:
        from rummyclub.web.addresses import own_addresses

        return {address.ip: address.adapter for address in own_addresses()}

    def listen(self, desk: Desk, address: str, port: int) -> "Server":
        from rummyclub.web.server import Server

        return Server(desk, address, port)
