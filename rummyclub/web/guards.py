"""What a request must satisfy before the desk hears of it. docs/limits.md states the figures."""

import time
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import TypeVar

import msgspec
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from rummyclub.text.messages import msg, words
from rummyclub.web.answers import Turned

MOST_BYTES = 32_000
MOST_BYTES_WITH_A_PICTURE = 5_000_000

_Body = TypeVar("_Body")
_HEADERS = {
    "Content-Security-Policy": "; ".join(
        (
            "default-src 'none'",
            *(f"{kind}-src 'self'" for kind in ("script", "style", "connect")),
            "img-src 'self' data:",  # A photograph is drawn from the phone's own copy.
            *(f"{kind} 'none'" for kind in ("base-uri", "form-action", "frame-ancestors")),
        )
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_MOST_REMEMBERED = 5000


class OwnHostsOnly:
    """A page elsewhere could point its own name at this computer, and read the answers."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app, self._hosts = app, {host.lower() for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(event: Event) -> None:
            if event["type"] == "http.response.start":
                headers = MutableHeaders(scope=event)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(event)

        app = self._app
        if Headers(scope=scope).get("host", "").lower().partition(":")[0] not in self._hosts:
            sentence = msg("This is not the club's address. Scan the code from the desk.")
            app = PlainTextResponse(words(sentence), HTTPStatus.BAD_REQUEST)
        await app(scope, receive, send_with_headers)


@dataclass
class Rate:
    """Each sender may make `burst` requests at once, and regains them at `each_second`."""

    burst: int
    each_second: float
    # By sender: how many were left, and when.
    _left: dict[Hashable, tuple[float, float]] = field(default_factory=dict)

    def spend(self, sender: Hashable, requests: int = 1) -> None:
        """With no `requests`, it only refuses a sender who has none left."""
        now = time.monotonic()
        left, then = self._left.pop(sender, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.each_second)
        if len(self._left) >= _MOST_REMEMBERED:
            del self._left[next(iter(self._left))]
        self._left[sender] = (left - requests if left >= 1 else left, now)
        if left < 1:
            raise Turned(
                HTTPStatus.TOO_MANY_REQUESTS, msg("Too much was sent at once. Wait a moment.")
            )


@dataclass(frozen=True)
class Rates:
    # For each link.
    requests: Rate = field(default_factory=lambda: Rate(200, 60))
    changes: Rate = field(default_factory=lambda: Rate(120, 0.5))
    pictures: Rate = field(default_factory=lambda: Rate(30, 1 / 3))
    # For each phone's address.
    wrong_links: Rate = field(default_factory=lambda: Rate(100, 1))


def token_of(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


async def read_body(request: Request, form: type[_Body], most: int) -> _Body:
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise Turned(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, msg("Only JSON is taken here."))
    try:
        return msgspec.json.decode(await _within(request, most), type=form)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise Turned(
            HTTPStatus.BAD_REQUEST,
            msg("The request makes no sense ({fault}). Reload the page.", fault=str(error)[:200]),
        ) from None


async def _within(request: Request, most: int) -> bytes:
    too_large = Turned(
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
        msg("The request is over the limit of {most} bytes.", most=f"{most:,}"),
    )
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > most:
            raise too_large
    return bytes(body)
