"""120 open pages on 20 tables, and the window's saves with and without them.

    uv run python -m benchmarks.phones

The window and the server share a process, as in the app. The pages are in another.
"""

import asyncio
import json
import os
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from uuid import uuid4

from benchmarks.measures import app_on, save_a_deal
from rummyclub.desk.core import people
from rummyclub.desk.floor import sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.web.server import Server
from tests.club import Club
from tests.web.sending import tokens, typed_on

TABLES, PLAYERS, SECONDS, LOOK_SECONDS = 20, 6, 30, 0.5
# With the pause before each entry, a table sends a deal every 20 seconds or so.
BETWEEN_DEALS, BETWEEN_ENTRIES = 12, 1


class Page:
    """It has one connection. A library's client would take more time than the server does."""

    def __init__(self, token, streams, times):
        self.token, (self.reader, self.writer), self.times = token, streams, times
        self.free = asyncio.Lock()

    async def post(self, name, **body):
        content = json.dumps({"key": uuid4().hex, **body})
        async with self.free:
            began = time.perf_counter()
            self.writer.write(
                f"POST /api/{name} HTTP/1.1\r\nHost: localhost\r\n"
                f"Authorization: Bearer {self.token}\r\nContent-Type: application/json\r\n"
                f"Content-Length: {len(content)}\r\n\r\n{content}".encode()
            )
            heading = await self.reader.readuntil(b"\r\n\r\n")
            size = int(heading.partition(b"content-length:")[2].split()[0])
            answer = await self.reader.readexactly(size)
        self.times[name].append(1000 * (time.perf_counter() - began))
        assert heading.startswith(b"HTTP/1.1 200"), answer
        return json.loads(answer)

    async def watch(self, accepted_at, delay):
        await asyncio.sleep(delay)
        seen = await self.post("look")
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if new := await self.post("look", tag=seen["tag"]):
                if (lines := len(new["table"]["lines"])) > len(seen["table"]["lines"]):
                    self.times["shown"].append(1000 * (time.perf_counter() - accepted_at[lines]))
                seen = new

    async def play(self, accepted_at, delay):
        await asyncio.sleep(delay)
        for number in count(1):
            table = (await self.post("look"))["table"]
            at, typed = {"sitting": table["sitting"]}, typed_on(table)
            for entries in range(1, PLAYERS + 1):
                await asyncio.sleep(BETWEEN_ENTRIES)
                cells = dict(list(typed["cells"].items())[:entries])
                await self.post("foresee", **at, typed={**typed, "cells": cells})
            sender, acceptor, *_ = table["began"]["dealt_in"]
            sent = await self.post(
                "send", **at, move={"kind": "deal", "typed": typed, "by": sender}
            )
            await asyncio.sleep(2 * BETWEEN_ENTRIES)
            accepted_at[number] = time.perf_counter()
            await self.post("accept", **at, proposal=sent["id"], by=acceptor)
            await asyncio.sleep(BETWEEN_DEALS)


async def room(port, links):
    times, chance, jobs = defaultdict(list), Random(1), []
    for token in links:
        accepted_at = {}
        for _ in range(PLAYERS):
            page = Page(token, await asyncio.open_connection("127.0.0.1", port), times)
            jobs.append(page.watch(accepted_at, chance.random()))
        jobs.append(page.play(accepted_at, 20 * chance.random()))
    failed, _ = await asyncio.wait(map(asyncio.create_task, jobs), timeout=SECONDS)
    for job in failed:
        job.result()
    return times


def phones(port, links):
    return asyncio.run(room(port, links))


def found(path):
    """The window scores the first table, of seven. Returns the links of the others."""
    club = Club(path, tables=TABLES + 1)
    with club.desk as desk:
        club.open(7)
        for table in range(2, TABLES + 2):
            numbers = [f"{table}-{seat}" for seat in range(PLAYERS)]
            made = [desk.do(people.save_person, people.Person(f"Player {n}", n)) for n in numbers]
            opening = sittings.Opening("club-21", 200)
            desk.do(sittings.open_table, table, opening, [Arrival(one.id) for one in made])
        return [token for sitting, token in tokens(desk).items() if sitting > 1]


def saves(window, more):
    times = []
    while more(times):
        times.append(save_a_deal(window))
        time.sleep(0.4)
    return times


def measured(path):
    links = found(path)
    with app_on(path) as (window, _), ProcessPoolExecutor(1, get_context("spawn")) as child:
        window.hub.go("score")
        off = saves(window, lambda times: len(times) < 15)
        with Server(window.hub.desk, "127.0.0.1", 0) as server:
            running = child.submit(phones, server.port, links)
            on = saves(window, lambda _: not running.done())
        off += saves(window, lambda times: len(times) < 15)
    times = running.result()
    shown = times.pop("shown")
    return {
        "Any answer (target 100 ms)": [one for some in times.values() for one in some],
        **{f"`{name}`": some for name, some in times.items()},
        "An accepted deal shows on a page (target 1,000 ms)": shown,
        "The window saves, phones off": off,
        "The window saves, phones on": on,
    }


def main():
    with TemporaryDirectory() as folder:
        os.environ.update(QT_QPA_PLATFORM="offscreen", RUMMYCLUB_HOME=folder)
        figures = measured(Path(folder) / "club.sqlite")
    print("| Measure | Times | Median | 95th percentile |\n|---|---|---|---|")
    for words, times in figures.items():
        high = quantiles(times, n=20, method="inclusive")[-1]
        print(f"| {words} | {len(times):,} | {median(times):.0f} ms | {high:.0f} ms |")
    if sys.platform != "win32":
        print(f"\nLoad average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
