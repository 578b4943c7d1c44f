"""Keeping the rubbish collector away from what lasts all day: the modules and the screens."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Scoring a long sheet makes thousands of objects, and frees as many. Python's own limit is 700.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


@contextmanager
def loading() -> Iterator[None]:
    """Searching modules for rubbish as they load takes a tenth of a launch."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def settle_in() -> None:
    """Once the screens are built. Searching them would cost a save 50 ms at times."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
