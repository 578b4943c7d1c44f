"""Listening for phones, in a thread of its own."""

import errno
import socket
import time
from collections.abc import Collection
from threading import Thread
from typing import Self

import uvicorn

from rummyclub.desk.core.desk import Desk
from rummyclub.errors import MachineFailure
from rummyclub.text.messages import Message, msg
from rummyclub.web import addresses
from rummyclub.web.app import Heard, Pages

_EVERY_ADDRESS = "0.0.0.0"
_MOST_CONNECTIONS = 400  # Windows lets one thread watch 512.
_NOT_OURS = (errno.EADDRNOTAVAIL, 10049)
_TAKEN = (errno.EADDRINUSE, 10048)


class Server:
    """It listens from the moment that it is made. Port 0 is any that is free.

    `names` are further names by which phones know this computer.
    """

    def __init__(
        self, desk: Desk, host: str, port: int = addresses.PORT, names: Collection[str] = ()
    ) -> None:
        listener = _listen(host, port)
        self.host = addresses.own_addresses()[0].ip if host in ("", _EVERY_ADDRESS) else host
        self.port: int = listener.getsockname()[1]
        self.pages = Pages(desk, {self.host, *addresses.own_names(), *names})
        settings = uvicorn.Config(
            self.pages.app,
            # Its own logging needs a console, which the installed app has not.
            log_config=None,
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
        self._uvicorn = uvicorn.Server(settings)
        self._thread = Thread(target=self._uvicorn.run, args=([listener],), daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def link(self, token: str) -> str:
        return addresses.link(self.host, self.port, token)

    def heard(self) -> dict[Heard, float]:
        """Each phone that has got through, and how many seconds ago it last did."""
        now = time.monotonic()
        return {phone: now - at for phone, at in self.pages.heard.copy().items()}

    def wait(self) -> None:
        while self._thread.is_alive():
            self._thread.join(0.5)  # On Windows, a wait with no end does not hear Ctrl+C.

    def close(self) -> None:
        self._uvicorn.should_exit = True
        self._thread.join()
        self.pages.close()


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=_MOST_CONNECTIONS)
    except (OSError, TypeError) as error:  # A name that cannot be encoded is a TypeError.
        raise MachineFailure(_trouble(error, host, port)) from error
    # Otherwise the body of each answer waits for its heading to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _trouble(error: Exception, host: str, port: int) -> Message:
    number = getattr(error, "errno", None)
    if number in _TAKEN:
        return msg(
            "Port {port} is taken by another program, or by another copy of this one. Close "
            "that, or choose another port and print the codes again.",
            port=port,
        )
    if number is None or number < 0 or number in _NOT_OURS:
        return msg(
            "{host} is not an IPv4 address of this computer now. Check that it is on the club's "
            "network, or choose another address and print the codes again.",
            host=host,
        )
    return msg(
        "This computer would not let the phones' pages use port {port} ({cause}). "
        "Choose another port.",
        port=port,
        cause=getattr(error, "strerror", ""),
    )
