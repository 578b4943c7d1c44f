"""One cache of compiled SQL for all the tests.

The app keeps one engine all day, and compiles each statement once. Each test has a new engine,
and would spend much of its time compiling the same statements again.
"""

from functools import partial

import sqlalchemy as sa


class _ByKindOfDatabase(dict):
    """SQLAlchemy's keys begin with the dialect, of which each engine has its own."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


def share():
    options = {"compiled_cache": _ByKindOfDatabase()}
    sa.create_engine = partial(sa.create_engine, execution_options=options)
