"""The phones of a second table in the crash test. They outlive the window that serves them."""

import time
from types import SimpleNamespace

import httpx

from tests.web.sending import Line

PLAYERS = 3
# Within the rate at which a link may make requests.
PAUSE_SECONDS = 0.04


def entries(number):
    return ["W", *(str(10 + number * seat % 50) for seat in range(1, PLAYERS))]


def at_the_table(port, token, tell):
    """One player sends each deal and another accepts it, until the server has gone."""
    line = Line(SimpleNamespace(port=port))
    try:
        while True:
            table = line.ok(token, "look")["table"]
            at, number = {"sitting": table["sitting"]}, len(table["lines"]) + 1
            sender, acceptor, *_ = table["began"]["dealt_in"]
            waiting = table["waiting"] or line.ok(
                token, "send", **at, move={"kind": "deal", "typed": _typed(table), "by": sender}
            )
            line.ok(token, "accept", **at, proposal=waiting["id"], by=acceptor)
            tell("deal", number)
            time.sleep(PAUSE_SECONDS)
    except httpx.TransportError:
        return


def _typed(table):
    typed = zip(table["began"]["dealt_in"], entries(len(table["lines"]) + 1), strict=True)
    cells = {str(player): [["W", ""] if text == "W" else ["", text]] for player, text in typed}
    return {"began": table["began"], "cells": cells}
