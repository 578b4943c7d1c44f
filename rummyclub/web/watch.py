"""What the pages show, read once for each change and then handed to every phone that asks."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple

from msgspec import Struct

from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.lookups import Version
from rummyclub.desk.floor.lobby import board
from rummyclub.desk.phones import links
from rummyclub.desk.phones.links import Access, Scope
from rummyclub.desk.phones.news import news_since
from rummyclub.desk.phones.scorekeeper_page import scorekeeper_page
from rummyclub.desk.phones.table_page import table_page
from rummyclub.desk.phones.typed import Id
from rummyclub.web.answers import encode

# Runs a job off the server's own thread.
InThread = Callable[[Callable[[], Any]], Awaitable[Any]]

# With a page's own half second between looks, a change shows within a second.
_FRESH_SECONDS = 0.1
_MOST_KEPT = 500


class Poll(Struct):
    """A table's link needs no `sitting`. `tag` is that of the answer which the page has."""

    sitting: Id = 0
    game: Id | None = None
    tag: str = ""


class Shown(NamedTuple):
    tag: str
    content: bytes


class Watch:
    """It is used on the server's thread alone."""

    def __init__(self, desk: Desk, in_thread: InThread) -> None:
        self._desk, self._in_thread = desk, in_thread
        self._version: Version | None = None
        self._checked_at = float("-inf")
        self._checking = asyncio.Lock()
        self._admitted: dict[str, Access] = {}
        self._shown: dict[tuple[Access, int, int | None, str], asyncio.Future[Shown]] = {}

    def knows(self, token: str) -> bool:
        return token in self._admitted

    def expire(self) -> None:
        """Whoever has just saved something must see it at their next look."""
        self._checked_at = float("-inf")

    async def admit(self, token: str) -> Access:
        await self._catch_up()
        admitted = self._admitted  # If it is replaced meanwhile, this answer goes with it.
        if token not in admitted:
            admitted[token] = await self._in_thread(partial(self._desk.ask, links.admit, token))
        return admitted[token]

    async def shown(self, access: Access, look: Poll, language: str) -> Shown:
        """`language` is the one being spoken. Phones share an answer only if they share that."""
        asked = (access, look.sitting or access.caller.sitting, look.game)
        which = (*asked, language)
        if len(self._shown) > _MOST_KEPT:
            self._shown = {}
        if which not in self._shown:
            job = partial(_read, self._desk.for_caller(access.caller), *asked)
            self._shown[which] = asyncio.ensure_future(self._in_thread(job))
        try:
            return await asyncio.shield(self._shown[which])
        except Exception:
            self._shown.pop(which, None)
            raise

    async def _catch_up(self) -> None:
        async with self._checking:
            if time.monotonic() - self._checked_at < _FRESH_SECONDS:
                return
            self._checked_at = time.monotonic()
            try:
                news = await self._in_thread(partial(self._desk.ask, news_since, self._version))
            except Exception:
                self.expire()
                raise
            if news.sittings is None:
                self._admitted, self._shown = {}, {}
            elif news.version != self._version:
                self._shown = {
                    (access, sitting, game, language): shown
                    for (access, sitting, game, language), shown in self._shown.items()
                    if access.scope is Scope.TABLE and sitting not in news.sittings
                }
            self._version = news.version


def _read(desk: Desk, access: Access, sitting: int, game: int | None) -> Shown:
    page: dict[str, object] = {"scope": access.scope.name.lower()}
    if access.scope is Scope.LOBBY:
        page["lobby"] = desk.ask(board)
    elif access.scope is Scope.TABLE:
        page["table"] = desk.ask(table_page, sitting, game)
    elif access.scope is Scope.SCOREKEEPER:
        page["scorekeeper"] = own = desk.ask(scorekeeper_page, sitting)
        if any(table.sitting == sitting for table in own.tables):
            page["table"] = desk.ask(table_page, sitting, game)
    tag = sha256(encode(page)).hexdigest()[:16]
    return Shown(tag, encode({"tag": tag, **page}))
