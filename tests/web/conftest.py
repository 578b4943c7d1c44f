import pytest
from playwright.sync_api import sync_playwright

from rummyclub.web import watch
from rummyclub.web.server import Server
from tests.web.phones import CHROMIUM, FLAGS, NAME, Phone
from tests.web.sending import Line


@pytest.fixture
def server(club):
    with Server(club.desk, "127.0.0.1", 0, [NAME]) as made:
        yield made


@pytest.fixture(scope="module")
def browser():
    """It is closed after each file, as Playwright holds this thread's event loop while it lasts."""
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH, and RUMMYCLUB_TEST_CHROMIUM is not set")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def phone(browser, server):
    """Opens a link on another phone. A script's error or a breach of the policy fails the test."""
    opened = []

    def open_link(token, **settings):
        opened.append(Phone(browser, server.port, token, **settings))
        return opened[-1]

    yield open_link
    for one in opened:
        one.context.close()
    assert [error for one in opened for error in one.errors] == []


@pytest.fixture
def line(server, monkeypatch):
    """Each look asks the club for news, so that no test has to wait."""
    monkeypatch.setattr(watch, "_FRESH_SECONDS", 0)
    made = Line(server)
    with made.http:
        yield made
