"""Slow work deep in the store tells of its steps, and whichever face began it listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rummyclub.text.messages import Message

_listener: ContextVar[Callable[[Message], object]] = ContextVar("listener", default=lambda _: None)


def tell(step: Message) -> None:
    _listener.get()(step)


@contextmanager
def heard_by(listener: Callable[[Message], object]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
