"""A real browser at a phone's size, on pages served from loopback under a name of their own.

Under that name the context is not secure, as on a real phone; under 127.0.0.1 it would be.
"""

import os
import shutil

from playwright.sync_api import expect

from rummyclub.desk.phones import devices, links

NAME = "club.test"
SCREEN = {"width": 360, "height": 640}
CHROMIUM = os.environ.get("RUMMYCLUB_TEST_CHROMIUM") or shutil.which("chromium")
FLAGS = [
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND",
    *("--no-proxy-server", "--disable-gpu", "--disable-quic", "--disable-background-networking"),
]
KEYS = {"W": "Winner", "P": "Pack", "MP": "Middle pack"}


def token_of(club, sitting=0):
    """With no sitting, the lobby's."""
    return next(one.token for one in club.desk.ask(links.open_links) if one.number == sitting)


def pairing_code(club, name="Tablet", staff=None):
    device = club.desk.do(devices.begin_pairing, staff, name).id
    return club.desk.ask(devices.pairing_token, device)


class Phone:
    def __init__(self, browser, port, token, **settings):
        usual = {"viewport": SCREEN, "has_touch": True, "is_mobile": True}
        self.context = browser.new_context(**usual | settings)
        self.page = self.context.new_page()
        self.page.set_default_timeout(10_000)
        self.taps, self.errors = 0, []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.goto(f"http://{NAME}:{port}/#{token}")

    def tap(self, *labels):
        for label in labels:
            self.page.get_by_role("button", name=label, exact=True).click()
            self.taps += 1

    def choose(self, text):
        """A player's cell, a line of the sheet or a table, by some of its words."""
        self.page.locator("button.cell, button.line, button.table").filter(has_text=text).click()
        self.taps += 1

    def type(self, *entries):
        """From the cell in hand, round the table."""
        for at, entry in enumerate(entries, 1):
            self.tap(*[KEYS[entry]] if entry in KEYS else entry)
            if entry not in KEYS and at < len(entries):
                self.tap("Next")

    def sees(self, *texts):
        for text in texts:
            expect(self.page.locator("main")).to_contain_text(text, timeout=10_000)
