"""A real browser at a phone's size, on pages served from loopback under a name of their own.

Under that name the context is not secure, as on a real phone; under 127.0.0.1 it would be.
"""

import os
import shutil
from dataclasses import replace

from playwright.sync_api import expect

from rummyclub.desk.admin import setup
from rummyclub.desk.phones import devices, links

NAME = "club.test"
SCREEN = {"width": 360, "height": 640}
CHROMIUM = os.environ.get("RUMMYCLUB_TEST_CHROMIUM") or shutil.which("chromium")
_UNWANTED = [
    # Each new window would load the address bar's own pages, which take four times as long as ours.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI"),
    *("PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's, so it repeats what matters of that.
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "MediaRouter"),
    *("LensOverlay", "AimEnabled", "OptimizationHints", "DestroyProfileOnBrowserClose"),
    *("NetworkTimeServiceQuerying", "PreconnectToSearch"),
]
FLAGS = [
    f"--disable-features={','.join(_UNWANTED)}",
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND",
    *("--no-proxy-server", "--disable-gpu", "--disable-quic", "--disable-background-networking"),
]
_REPORT_BREACHES = """addEventListener("securitypolicyviolation", (event) => {
    throw new Error(`The policy was breached: ${event.violatedDirective}`);
})"""
_MISFITS = """(width) => [...document.querySelectorAll("html, main :not(svg *)")].filter((one) => {
    const box = one.getBoundingClientRect();
    const small = one.matches("button, input") && Math.min(box.width, box.height) < 47.9;
    const spills = one.matches("html, button") && one.scrollWidth > one.clientWidth + 1;
    return small || spills || box.right > width + 0.5;
}).map((one) => one.outerHTML.slice(0, 120))"""
PATIENCE = 20_000
SUITS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
KEYS = {"W": "Winner", "P": "Pack", "MP": "Middle pack"}


def token_of(club, sitting=0):
    """With no sitting, the lobby's."""
    return next(one.token for one in club.desk.ask(links.open_links) if one.number == sitting)


def pairing_code(club, name="Tablet", staff=None):
    device = club.desk.do(devices.begin_pairing, staff, name).id
    return club.desk.ask(devices.pairing_token, device)


def paired(phone, club, **settings):
    device = phone(pairing_code(club), **settings)
    device.tap("Pair this device")
    return device


def change_settings(club, **changes):
    club.desk.do(
        setup.save_settings, replace(club.desk.read(lambda view: view.settings), **changes)
    )


class Phone:
    def __init__(self, browser, port, token, text_size=16, **settings):
        usual = {"viewport": SCREEN, "has_touch": True, "is_mobile": True}
        self.context = browser.new_context(**usual | settings)
        self.context.add_init_script(_REPORT_BREACHES)
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.taps, self.errors = 0, []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        browser_settings = self.context.new_cdp_session(self.page)
        browser_settings.send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})
        self.page.goto(f"http://{NAME}:{port}/#{token}")

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def tap(self, *labels):
        for label in labels:
            # Nothing covers a digit, and waiting for each to stand still would double the time.
            self.button(label).click(force=label.isdigit())
            self.taps += 1

    def choose(self, text):
        """Any button, by some of its words."""
        self.page.locator("button").filter(has_text=text).click()
        self.taps += 1

    def type(self, *entries):
        """From the cell in hand, round the table."""
        for at, entry in enumerate(entries, 1):
            self.tap(*[KEYS[entry]] if entry in KEYS else entry)
            if entry not in KEYS and at < len(entries):
                self.tap("Next")

    def enter(self, number, *entries):
        """As far as the view from which the deal is sent."""
        self.tap(f"Enter deal {number}")
        self.type(*entries)
        self.tap("Check and send")

    def cards(self, cards):
        for card in cards.split():
            face = card[:-1] + SUITS[card[-1]]
            self.page.locator(".pack").get_by_text(face).click(force=True)

    def wake(self):
        """As when the screen is unlocked. The page looks at once, and not at its next turn."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def sees(self, *texts):
        """Whatever view that is, it must also fit the screen and the finger."""
        self.wake()
        for text in texts:
            expect(self.page.locator("main")).to_contain_text(text, timeout=PATIENCE)
        assert self.page.evaluate(_MISFITS, self.page.viewport_size["width"]) == []

    def holds(self, *entries):
        """What the keypad's cells read."""
        expect(self.page.locator("button.cell b")).to_have_text(list(entries), timeout=PATIENCE)

    def text(self):
        return self.page.locator("main").inner_text()
