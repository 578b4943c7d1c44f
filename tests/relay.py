"""A stand-in for the network between one desk and the test server, which a test can break."""

import select
import socket
import time
from contextlib import ExitStack, suppress
from threading import Thread

import sqlalchemy as sa

from tests.databases import changed


class Relay:
    """`url` reaches the same database through the relay.

    `state` is "up", "down" (connections are dropped), "silent" (nothing passes, not even the news
    that one side has closed), or "cut before commit" or "cut after commit", each of which happens
    once and is followed by `after_cut`. It falls silent by itself once the desk has sent the bytes
    `last_words`, and loses whatever followed them.
    """

    def __init__(self, url):
        server = sa.make_url(url)
        self._server = server.host, server.port or 5432
        self._door = socket.create_server(("127.0.0.1", 0))
        port = self._door.getsockname()[1]
        self.url = changed(url, host="127.0.0.1", port=port, query={"sslmode": "disable"})
        self.state = self.after_cut = "up"
        self.last_words = b""
        self._threads = [Thread(target=self._accept, daemon=True)]

    def __enter__(self):
        self._threads[0].start()
        return self

    def __exit__(self, *_):
        self.state = "closed"
        for thread in self._threads:
            thread.join()
        self._door.close()

    def _accept(self):
        while self.state != "closed":
            if select.select([self._door], [], [], 0.02)[0]:
                thread = Thread(target=self._carry, args=self._door.accept()[:1], daemon=True)
                thread.start()
                self._threads.append(thread)

    def _carry(self, desk):
        with ExitStack() as stack, suppress(OSError):
            stack.enter_context(desk)
            server = stack.enter_context(socket.create_connection(self._server))
            while self.state not in ("down", "closed"):
                for side in select.select([desk, server], [], [], 0.02)[0]:
                    if self.state == "silent":
                        time.sleep(0.02)
                        break
                    data = side.recv(65536)
                    if not data or self.state == "down":
                        return
                    if self.state.startswith("cut") and b"COMMIT" in data:
                        self._cut(server, data)
                        return
                    if side is desk and self.last_words and self.last_words in data:
                        data = data[: data.index(self.last_words) + len(self.last_words)]
                        self.state = "silent"
                    (server if side is desk else desk).sendall(data)

    def _cut(self, server, commit):
        if self.state == "cut after commit":
            server.sendall(commit)
            server.recv(65536)
        self.state = self.after_cut
