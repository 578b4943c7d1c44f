"""One measure of `benchmarks.club`, in a process of its own. It prints its figures as JSON.

Imports are inside the functions, so that the launch pays only for what the app itself loads.
"""

import gc
import json
import os
import sys
import time
from contextlib import closing, contextmanager
from datetime import timedelta
from itertools import count, cycle
from pathlib import Path
from statistics import median, quantiles

# A deal that reads the same as the one before it is queried, and not saved.
LAST_ENTRIES = cycle(("58", "57"))


def launch(path):
    """The real command, up to the moment when the Floor has been drawn."""
    from PySide6.QtWidgets import QWidget

    from rummyclub.cli import main

    def show(window):
        window.show()
        window.grab()
        print(time.time(), flush=True)
        os._exit(0)

    QWidget.showMaximized = show
    main(["--db", path])


@contextmanager
def app_on(path):
    """The window with every role, and a clock that goes on from the club's last action."""
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    from rummyclub.desk.core.desk import Desk
    from rummyclub.ui.theme import apply_theme
    from tests.club import EVERY_ROLE, Clock
    from tests.ui.driving import close_window, open_window, settle

    app, clock = QApplication([]), Clock()
    qInstallMessageHandler(lambda *_: None)
    apply_theme()
    with Desk(path, EVERY_ROLE, clock) as desk:
        clock.now = desk.read(lambda view: view.head.at)
        window = open_window(desk, demo=True)
        window.build_ahead()  # As the app does in its first seconds.
        while not gc.get_freeze_count():
            time.sleep(0.01)
            settle()
        yield window, clock
        close_window(window)
    app.quit()


def timed(window, press):
    """Milliseconds from a key to the end of the painting that it causes."""
    from tests.ui.driving import keys

    began = time.perf_counter()
    keys(window, press)
    return 1000 * (time.perf_counter() - began)


def browsing(path):
    from tests.ui.driving import keys

    with app_on(path) as (window, _):
        screens = [f"<Alt+{number}>" for number in (2, 3, 4, 5, 6, 7, 8, 9, 1)]
        first, *later = [[timed(window, screen) for screen in screens] for _ in range(10)]
        presses = []
        for screen in ("<Alt+1>", "<Alt+5>"):
            keys(window, screen)
            for name in ("ramesh sh", "0123", "patel", "anjali m", "zz", "kiran jo", "7") * 3:
                presses += [timed(window, letter) for letter in name]
                keys(window, "<Escape>")
    return {
        "first": max(first),
        "switch": max(map(median, zip(*later, strict=True))),
        "search": quantiles(presses, n=20)[-1],
    }


def reports(path):
    """From asking to holding the PDF. Settle keeps a process ready, and the Floor does not."""
    from PySide6.QtTest import QTest

    from rummyclub.ui.reports import open_report
    from tests.ui.playing import printed

    with app_on(path) as (window, _):
        last = window.hub.desk.read(lambda view: view.day) - timedelta(1)

        def made(name, days, screen):
            window.hub.go(screen)
            QTest.qWait(2000)
            began = time.perf_counter()
            open_report(window.hub, name, first=last - timedelta(days - 1), last=last)
            assert printed(window).startswith(b"%PDF")
            return 1000 * (time.perf_counter() - began)

        return {
            "day": median(made("day-settlement", 1, "settle") for _ in range(3)),
            "day/cold": median(made("day-settlement", 1, "floor") for _ in range(3)),
            "year": median(made("committee-summary", 365, "settle") for _ in range(3)),
        }


def fresh_table(window):
    """Close every table, and open one of seven players."""
    from rummyclub.desk.core import people
    from rummyclub.desk.core.seat_guard import suspended_until
    from rummyclub.desk.floor import sittings
    from rummyclub.desk.floor.door import Arrival
    from rummyclub.desk.play.handed_over import ALL_PAID

    desk = window.hub.desk
    for sitting in desk.read(lambda view: view.room.sittings):
        desk.because("Benchmark").do(sittings.close_table, sitting.id, ALL_PAID)
    found = [one for one in desk.ask(people.search, "") if not one.guest]
    players = [Arrival(one.id) for one in found if not desk.read(suspended_until, one.id)][:7]
    desk.do(sittings.open_table, 1, sittings.Opening("club-21", 200), players)
    window.hub.go("score")


def save_a_deal(window):
    from tests.ui.driving import keys

    before = window.message.text()
    keys(window, *("w", "<Return>", "34", "<Return>", "p", "<Return>"))
    keys(window, *("12", "<Return>", "46", "<Return>", next(LAST_ENTRIES)))
    took = timed(window, "<Return>")
    said = window.message.text()
    assert "saved" in said, said
    assert said != before, "That key saved nothing."
    return took


def saving(path):
    """Ten sheets of sixty deals."""
    with app_on(path) as (window, _):
        times = []
        for _ in range(10):
            fresh_table(window)
            times += [save_a_deal(window) for _ in range(60)]
    return {"save": quantiles(times, n=100)[-1]}


def backing_up(path):
    """Deals are saved without a pause through a folder's first backup and eight routine ones.

    One routine backup in eight checks the indexes too, and so is the slowest.
    """
    from rummyclub.desk.records.backups import backups
    from rummyclub.ui.records.watch import take_backup

    def seconds_until(done, times):
        began = time.perf_counter()
        while not done():
            if not next(saved) % 30:
                fresh_table(window)
            times.append(save_a_deal(window))
        return time.perf_counter() - began

    def back_up(times):
        ended = []
        take_backup(window.hub, "benchmark", ended.append)
        took = seconds_until(lambda: ended, times)
        assert ended[0].made, ended[0].trouble
        return took

    saved, first, routine, zipping, took, zipped = count(), [], [], [], [], []
    with app_on(path) as (window, _):
        whole = back_up(first)
        for _ in range(8):
            took.append(back_up(routine))
            zipped.append(seconds_until(lambda: backups(path)[1].path.suffix == ".zip", zipping))
    return {
        "backup": median(took),
        "meanwhile": quantiles(routine, n=20)[-1],
        "backup/slowest": max(took),
        "backup/zipped": median(took) + median(zipped),
        "meanwhile/zipped": quantiles(zipping, n=20)[-1],
        "backup/whole": whole,
        "meanwhile/whole": quantiles(first, n=20)[-1],
    }


def look(server, token):
    from http.client import HTTPConnection

    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with closing(HTTPConnection("127.0.0.1", server.port)) as page:
        page.request("POST", "/api/look", "{}", headers)
        assert "table" in json.load(page.getresponse())


def long_day(path):
    """Each hour: a new table, thirty deals, a search, a form, a menu, a report and every screen.

    Phones are on, and each of the table's seven players looks at every deal.
    """
    from rummyclub.desk.phones import links
    from rummyclub.ui.reports import open_report
    from rummyclub.web.server import Server
    from tests.ui.driving import keys
    from tests.ui.playing import printed

    sizes = []
    with app_on(path) as (window, clock), Server(window.hub.desk, "127.0.0.1", 0) as server:
        for _ in range(36):
            fresh_table(window)
            token = max(window.hub.desk.ask(links.open_links), key=lambda link: link.number).token
            for _ in range(30):
                clock.advance(minutes=2)
                save_a_deal(window)
                for _ in range(7):
                    look(server, token)
            keys(window, "<Ctrl+G>", "<Escape>", "<Ctrl+M>", "<Escape>")
            keys(window, *(f"<Alt+{number}>" for number in (3, 4, 5, 6, 7, 8, 9, 1)))
            keys(window, "0123", "<Return>", "<Escape>", "<Ctrl+O>", "<Escape>")
            open_report(window.hub, "day-settlement")
            printed(window)
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            sizes.append(pages * os.sysconf("SC_PAGE_SIZE") / 1e6)
    return {"memory": sizes[11], "later": sizes[23], "last": sizes[35]}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](sys.argv[2])))
