"""The hash chain. Each action's hash covers the one before it and every row it added."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

import msgspec

Values = Mapping[str, Any]


def link(previous: str, action: Values, added: Mapping[str, Sequence[Values]]) -> str:
    """`added` holds the rows by table name, in any order.

    Nulls are left out, so a later release may add a nullable column and keep old hashes true.
    """
    lines = sorted(f"{name} {_canonical(row)}" for name, rows in added.items() for row in rows)
    own = _canonical({name: value for name, value in action.items() if name != "hash"})
    return sha256("\n".join((previous, own, *lines)).encode()).hexdigest()


def seal(digest: str) -> str:
    """The start of a hash, short enough to compare with a printed page."""
    return "-".join(digest[start : start + 4] for start in range(0, 20, 4)).upper()


_encode = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode
_encode_quickly = msgspec.json.Encoder(order="sorted", enc_hook=str).encode


def _canonical(row: Values) -> str:
    """The standard library's JSON. The quicker encoder agrees with it on all ASCII but DEL."""
    present = {name: value for name, value in row.items() if value is not None}
    text = _encode_quickly(present).decode()
    return text if text.isascii() and "\x7f" not in text else _encode(present)
