"""Billing 5,000 members, and saving their PDFs, while deals are saved in the same window.

uv run python -m benchmarks.billing [MEMBERS]
"""

import os
import sys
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
FEES_EACH = 4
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


def measure(path, folder):
    with app_on(path) as (window, _):
        fresh_table(window)
        print("| Work | Took | Deals saved | Median | 95th percentile | Slowest |")
        print("|---" * 6 + "|")
        print(f"| None | | {playing(window, lambda times: len(times) == 20)} |")
        for work, button, answer in (
            ("Billing", "Bill the month", lambda: click(window, "Issue the bills")),
            ("One PDF each", "Save one PDF each", lambda: choose_file(window, folder)),
        ):
            began = time.perf_counter()
            window.hub.go("settle", tab="month")
            wait(control(window, button).isEnabled)
            chore = window.findChild(Chore)
            print(f"| Reading the list | {time.perf_counter() - began:.1f} s | | | | |")
            began = time.perf_counter()
            click(window, button)
            answer()
            saves = playing(window, lambda _, chore=chore: not chore.busy)
            print(f"| {work} | {time.perf_counter() - began:.1f} s | {saves} |", flush=True)
        assert verify(window.hub.desk).problems == ()
        return len(window.hub.desk.ask(bills_for, MARCH, MARCH))


def main():
    members = int(sys.argv[1]) if len(sys.argv) > 1 else 5000
    with TemporaryDirectory() as scratch:
        os.environ.update(QT_QPA_PLATFORM="offscreen", RUMMYCLUB_HOME=scratch)
        settings = {
            "address": "1 Hill Road",
            "gstin": "27AAPFU0939F1ZV",
            "upi_address": "club@bank",
        }
        club = Club(Path(scratch) / "club.sqlite", **settings)
        with club.desk:
            club.desk.do(enrol, members)
            club.days_later(20)
        assert measure(club.location, scratch) == members == len(list(Path(scratch).glob("*.pdf")))


if __name__ == "__main__":
    main()
