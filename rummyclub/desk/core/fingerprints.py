"""What a request holds, as a digest that is the same in any process."""

from collections.abc import Mapping, Set
from dataclasses import fields, is_dataclass
from hashlib import sha256


def fingerprint(*content: object) -> str:
    """
    >>> fingerprint({1: "W", 2: "10"}) == fingerprint({2: "10", 1: "W"}) != fingerprint({1: "W"})
    True
    """
    return sha256(_spelt(content).encode(errors="surrogatepass")).hexdigest()[:16]


def _spelt(value: object) -> str:
    match value:
        case str():
            return repr(str(value))
        case int():  # In hex, since Python refuses to write out a decimal of thousands of digits.
            return f"{type(value).__name__} {value:x}"
        case Mapping():
            return _spelt(set(map(_spelt, value.items())))
        case Set():
            return _spelt(sorted(map(_spelt, value)))
        case list() | tuple():
            return f"({','.join(map(_spelt, value))})"
        case _ if is_dataclass(value):
            # A field that is kept out of `repr` is a PIN, which a quick hash would give away.
            return _spelt([getattr(value, one.name) for one in fields(value) if one.repr])
        case _:
            return repr(value)
