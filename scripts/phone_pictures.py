"""Makes docs/images/phone.png from an invented table: `python -m scripts.phone_pictures`."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from rummyclub.web.server import Server
from tests.club import Club
from tests.web.phones import CHROMIUM, FLAGS, NAME, Phone, token_of

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "phone.png"
FRAME = "width: 360px; margin: 12px; border: 6px solid #1b2420; border-radius: 14px"


def three_views(phone: Phone) -> list[bytes]:
    phone.sees("Enter deal 2")
    totals = phone.page.screenshot()
    phone.tap("Enter deal 2")
    phone.type("P", "34", "W", "MP", "12", "56")
    phone.sees("gets 192")
    keypad = phone.page.screenshot()
    phone.tap("Check and send", "Chitra")
    phone.sees("not on the sheet yet")
    return [totals, keypad, phone.page.screenshot()]


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        club = Club(Path(folder) / "club.sqlite")
        sitting = club.open(6)
        club.deal(sitting, Asha="W", Bharat=18, Chitra="P", Dinesh=42, Farida="P", Gopal=7)
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        with club.desk, Server(club.desk, "127.0.0.1", 0, [NAME]) as server:
            views = three_views(Phone(browser, server.port, token_of(club, sitting)))
        sources = (f"data:image/png;base64,{b64encode(view).decode()}" for view in views)
        images = "".join(f'<img style="{FRAME}" src="{source}">' for source in sources)
        page = browser.new_page()
        page.set_content(f'<div style="display: flex; width: max-content">{images}</div>')
        page.locator("div").screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
