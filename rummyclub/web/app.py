"""The Starlette application: the pages' files, and one guarded way in to every route."""

import asyncio
import re
import time
from collections.abc import Callable, Collection
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.routing import Route as Address

from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.languages import catalogue_of, languages
from rummyclub.desk.phones.links import Access, DeadLink, Scope
from rummyclub.errors import NotAllowed
from rummyclub.text.messages import msg, speaking
from rummyclub.web import answers, guards
from rummyclub.web.routes import ROUTES, Route, Visitor
from rummyclub.web.watch import Poll, Watch
from rummyclub.web.wording import STATIC, first_page, page_words

_Body = TypeVar("_Body")
# Windows may have registered a script as plain text, which a browser then refuses to run.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class Heard(NamedTuple):
    """A phone that has got through."""

    address: str
    scope: Scope
    number: int


class Pages:
    def __init__(self, desk: Desk, hosts: Collection[str]) -> None:
        self._desk = desk
        # Few threads, so that a busy room leaves the window its share of the computer.
        self._readers = ThreadPoolExecutor(2, "rummyclub-phone-reads")
        self._writer = ThreadPoolExecutor(1, "rummyclub-phone-writes")
        # A picture takes a second or so, for which no look and no save should wait.
        self._pictures = ThreadPoolExecutor(1, "rummyclub-phone-pictures")
        self._watch = Watch(desk, partial(_in_thread, self._readers))
        self._languages = languages()
        self._words: dict[str, dict[str, str]] = {}
        self.rates = guards.Rates()
        # When each was last heard from, by `time.monotonic`.
        self.heard: dict[Heard, float] = {}
        api = [Address("/look", partial(self._guarded, None), methods=["POST"])]
        for name, route in ROUTES.items():
            api.append(Address(f"/{name}", partial(self._guarded, route), methods=["POST"]))
        served = (file for file in STATIC.iterdir() if file.suffix in _TYPES)
        files = [Address(f"/{file.name}", partial(_file, file)) for file in served]
        files.append(Address("/", self._page))
        self.app = Starlette(
            routes=[Mount("/api", routes=api), Address("/words/{language}", self._word), *files],
            middleware=[Middleware(guards.OwnHostsOnly, hosts)],
        )

    def close(self) -> None:
        """A save that has begun is finished first."""
        self._writer.shutdown(cancel_futures=True)
        self._pictures.shutdown(cancel_futures=True)
        self._readers.shutdown(cancel_futures=True)

    def _offered(self, language: str) -> str:
        return language if language in self._languages else "en"

    async def _page(self, request: Request) -> Response:
        language = self._offered(re.split("[-,;]", request.headers.get("Accept-Language", ""))[0])
        page = await _in_thread(self._readers, partial(first_page, language))
        return Response(page, media_type="text/html")

    async def _word(self, request: Request) -> Response:
        """Like the pages' files, it needs no link and holds nothing of the club's."""
        language = self._offered(request.path_params["language"])
        if language not in self._words:
            self._words[language] = await _in_thread(self._readers, partial(page_words, language))
        words = self._words[language]
        return answers.answer({"language": language, "offered": self._languages, "words": words})

    async def _guarded(self, route: Route | None, request: Request) -> Response:
        language = self._offered(request.headers.get("Accept-Language", ""))
        with speaking(catalogue_of(language)):
            return await self._answer(route, request, language)

    async def _answer(self, route: Route | None, request: Request, language: str) -> Response:
        try:
            access = await self._admit(request)
            if route is None:
                return await self._look(request, access, language)
            return await self._run(route, request, access)
        except ClientDisconnect:
            return Response(status_code=HTTPStatus.BAD_REQUEST)
        except Exception as error:
            return answers.failure(error)

    async def _admit(self, request: Request) -> Access:
        token, address = guards.token_of(request), request.client.host if request.client else ""
        if not self._watch.knows(token):
            self.rates.wrong_links.spend(address, 0)
        try:
            access = await self._watch.admit(token)
        except DeadLink:
            self.rates.wrong_links.spend(address)
            raise
        self.rates.requests.spend(token)
        self.heard[Heard(address, access.scope, access.number)] = time.monotonic()
        return access

    async def _body(self, request: Request, form: type[_Body], most: int) -> _Body:
        body = await guards.read_body(request, form, most)
        # A sender can hold a body back until after the link has been revoked.
        await self._watch.admit(guards.token_of(request))
        return body

    async def _look(self, request: Request, access: Access, language: str) -> Response:
        look = await self._body(request, Poll, guards.MOST_BYTES)
        shown = await self._watch.shown(access, look, language)
        return answers.as_json(b"null" if shown.tag == look.tag else shown.content)

    async def _run(self, route: Route, request: Request, access: Access) -> Response:
        if access.scope not in route.scopes:
            raise NotAllowed(msg("This link cannot do that. Call the staff."))
        visitor = Visitor(self._desk.for_caller(access.caller), guards.token_of(request))
        threads, most = self._writer if route.writes else self._readers, guards.MOST_BYTES
        if route.takes_picture:
            # Before the body is taken in, so that the rate also bounds the memory used.
            self.rates.pictures.spend(visitor.token)
            threads, most = self._pictures, guards.MOST_BYTES_WITH_A_PICTURE
        job = partial(route.run, visitor, await self._body(request, route.body, most))
        if not route.writes:
            return answers.answer(await _in_thread(threads, job))
        self.rates.changes.spend(visitor.token)
        try:
            return answers.answer(await _in_thread(threads, job))
        finally:
            self._watch.expire()


async def _in_thread(threads: Executor, job: Callable[[], Any]) -> Any:
    return await asyncio.get_running_loop().run_in_executor(threads, copy_context().run, job)


async def _file(file: Path, _: Request) -> Response:
    return Response(file.read_bytes(), media_type=_TYPES[file.suffix])
