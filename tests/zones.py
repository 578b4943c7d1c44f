"""Setting the time zone of the computer that a test runs on."""

import os
import time
from contextlib import contextmanager
from unittest import mock

import pytest

needs_zones = pytest.mark.skipif(not hasattr(time, "tzset"), reason="The zone cannot be set here")


def set_zone(name):
    os.environ["TZ"] = name
    time.tzset()


@contextmanager
def computer_in(name):
    try:
        with mock.patch.dict(os.environ):
            set_zone(name)
            yield
    finally:
        time.tzset()
