"""What a page sends, without a browser."""

import json
from base64 import b64encode
from io import BytesIO
from uuid import uuid4

import httpx

from rummyclub.desk.phones import devices, links


class Line:
    """A connection to a server."""

    def __init__(self, server):
        self.server = server
        # Plain http needs no certificates, which are slow to load.
        self.http = httpx.Client(
            base_url=f"http://127.0.0.1:{server.port}", trust_env=False, verify=False
        )

    def post(self, token, name, **body):
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        content = json.dumps({"key": uuid4().hex, **body})
        return self.http.post(f"/api/{name}", content=content, headers=headers)

    def ok(self, token, name, **body):
        answer = self.post(token, name, **body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def pair(self, desk, staff=None, name="Tablet"):
        return self.ok(pairing_code(desk, staff, name), "pair")["token"]


def pairing_code(desk, staff=None, name="Spare"):
    return desk.ask(devices.pairing_token, desk.do(devices.begin_pairing, staff, name).id)


def as_sent(picture, **options):
    picture.save(jpeg := BytesIO(), "JPEG", **options)
    return b64encode(jpeg.getvalue()).decode()


def tokens(desk):
    """By sitting, with the lobby's at 0."""
    return {link.number: link.token for link in desk.ask(links.open_links)}


def typed_on(table):
    """On a table's page, the first player dealt in wins and the others count 10."""
    winner, *losers = table["began"]["dealt_in"]
    cells = {str(winner): [["W", ""]], **{str(one): [["", "10"]] for one in losers}}
    return {"began": table["began"], "cells": cells}
