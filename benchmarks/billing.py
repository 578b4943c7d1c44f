"""Billing 5,000 members, and saving their PDFs, while deals are saved in the same window.

uv run python -m benchmarks.billing
"""

import os
import time
from datetime import date
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.measures import app_on, fresh_table, save_a_deal
from rummyclub.desk.billing.bill_register import bills_for
from rummyclub.desk.core import people
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.records.verify import verify
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer, TransferKind
from rummyclub.money.gst import Tax
from rummyclub.store import tables
from rummyclub.ui.month.chore import Chore
from tests.club import Club
from tests.ui.driving import choose_file, click, control, settle

MARCH = date(2026, 3, 1)
MEMBERS, FEES_EACH = 5000, 4
SECONDS_BETWEEN_DEALS = 0.25


@use_case(ActionKind.IMPORT)
def enrol(work, count):
    income = accounts.income_account(TransferKind.CARD_FEE)
    for number in range(1000, 1000 + count):
        row = people.to_row(people.Person(f"Invented Member {number}", str(number)))
        person = work.write.create(tables.person, **row)
        fee = Transfer(accounts.member(person), income, 59_00, TransferKind.CARD_FEE, person=person)
        work.write.post([fee._replace(tax=Tax(1800, "999599"))] * FEES_EACH)


def wait(until):
    while not until():
        time.sleep(0.005)
        settle()


def playing(window, until):
    """Saves deals until told, and says how long the saves took."""
    times = []
    window.hub.go("score")
    while not until(times):
        if len(times) % 60 == 59:
            fresh_table(window)
        times.append(save_a_deal(window))
        next_deal = time.perf_counter() + SECONDS_BETWEEN_DEALS
        wait(lambda due=next_deal: time.perf_counter() > due)
    slow = quantiles(times, n=20, method="inclusive")[-1]
    return f"{len(times)} | {median(times):.0f} ms | {slow:.0f} ms | {max(times):.0f} ms"


def ready(window, button):
    began = time.perf_counter()
    window.hub.go("settle", tab="month")
    wait(control(window, button).isEnabled)
    print(f"| Reading the month's list | {time.perf_counter() - began:.1f} s | | | | |")
    return window.findChild(Chore), time.perf_counter()


def measure(path, folder):
    with app_on(path) as (window, _):
        fresh_table(window)
        print("| Work | Took | Deals saved | Median | 95th percentile | Slowest |")
        print("|---" * 6 + "|")
        print(f"| None | | {playing(window, lambda times: len(times) == 20)} |")
        chore, began = ready(window, "Bill the month")
        click(window, "Bill the month")
        click(window, "Issue the bills")
        wait(lambda: chore.busy)
        saves = playing(window, lambda _: not chore.busy)
        print(f"| Billing | {time.perf_counter() - began:.1f} s | {saves} |")
        chore, began = ready(window, "Save one PDF each")
        click(window, "Save one PDF each")
        choose_file(window, folder)
        saves = playing(window, lambda times: len(times) == 30)
        count, took = len(list(Path(folder).glob("*.pdf"))), time.perf_counter() - began
        print(f"| Saving the first {count} PDFs | {took:.1f} s | {saves} |")
        window.hub.go("settle", tab="month")
        began = time.perf_counter()
        click(window, "Cancel")
        wait(lambda: not chore.busy)
        print(f"| Cancelling the rest | {time.perf_counter() - began:.1f} s | | | | |")
        assert verify(window.hub.desk).problems == ()
        return len(window.hub.desk.ask(bills_for, MARCH, MARCH))


def main():
    with TemporaryDirectory() as scratch:
        os.environ.update(QT_QPA_PLATFORM="offscreen", RUMMYCLUB_HOME=scratch)
        settings = {
            "address": "1 Hill Road",
            "gstin": "27AAPFU0939F1ZV",
            "upi_address": "club@bank",
        }
        club = Club(Path(scratch) / "club.sqlite", **settings)
        with club.desk:
            club.desk.do(enrol, MEMBERS)
            club.days_later(20)
        assert measure(club.location, scratch) == MEMBERS


if __name__ == "__main__":
    main()
