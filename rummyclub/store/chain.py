"""The hash chain. Each action's hash covers the one before it and every row it added."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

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


def _canonical(row: Values) -> str:
    return _encode({name: value for name, value in row.items() if value is not None})
