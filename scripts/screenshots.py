"""Remake the manual's pictures from the demo club: `uv run python -m scripts.screenshots`."""

import os
import time
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from rummyclub.desk.core.callers import Caller, Role
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.demo import fill as fill_club
from rummyclub.desk.reports.catalogue import build_report
from rummyclub.desk.reports.output import rendered
from rummyclub.desk.reports.scope import Order
from rummyclub.printing import page_image
from rummyclub.ui.theme import apply_theme
from tests.ui.driving import close_window, dialog, fill, keys, open_window, settle

IMAGES = Path(__file__).parents[1] / "docs" / "images"
EVENING = int(datetime(2026, 11, 14, 20, 40).timestamp())
HAND = "s345 h9tjq c234 s8 d8 c8 sk hk jk d2 d5 c9 h3 sq"


def take_pictures(window):
    def picture(name):
        settle()
        (dialog(window) or window).grab().save(str(IMAGES / f"{name}.png"))

    picture("floor")
    keys(window, "5", "<Return>")
    picture("admit")
    keys(window, "<Escape>", "<Alt+2>", "34", "<Return>", "W", "<Return>", "9 said 6", "<Return>")
    picture("score")
    keys(window, "<Ctrl+G>", *["<Down>"] * 4, "<Tab>", "n", "<Tab>", "y")
    picture("ruling")
    keys(window, "<Escape>", "<Ctrl+H>", "7H")
    fill(window, "Cards", HAND)
    picture("checker")
    keys(window, "<Alt+4>")
    picture("settle")
    keys(window, "<Alt+7>")
    for _ in range(100):  # Another process makes the report, and a thread draws its page.
        time.sleep(0.05)
        settle()
    picture("reports")


def picture_desk_card(desk):
    page = page_image(rendered(desk.ask(build_report, Order("desk-card")), ".pdf"), 0, 1.5)
    image = QImage(page.pixels, page.width, page.height, page.stride, QImage.Format.Format_RGB888)
    image.save(str(IMAGES / "desk-card.png"))


def main():
    with TemporaryDirectory() as folder:
        os.environ.update(QT_QPA_PLATFORM="offscreen", RUMMYCLUB_HOME=folder)
        app = QApplication([])
        apply_theme()
        with Desk(None, Caller("Demo", frozenset(Role)), lambda: EVENING, durable=False) as desk:
            fill_club(desk)
            picture_desk_card(desk)
            window = open_window(desk, demo=True)
            take_pictures(window)
            close_window(window)
        app.quit()


if __name__ == "__main__":
    main()
