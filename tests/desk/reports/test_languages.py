"""A report comes out in the language being spoken, with what users wrote left as it is."""

import csv
import io
import pickle
import shutil
from datetime import date

import msgspec
import pytest

from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.languages import catalogue_of
from rummyclub.desk.discipline.proceedings import give_notice
from rummyclub.desk.reports import worker
from rummyclub.desk.reports.books_names import usual_names
from rummyclub.desk.reports.catalogue import REPORTS, build_report
from rummyclub.desk.reports.output import rendered
from rummyclub.desk.reports.reading.ledger import TRANSFER_LABELS
from rummyclub.desk.reports.scope import Order
from rummyclub.money.accounts import TransferKind
from rummyclub.text.messages import speaking
from tests.desk.reports.printed import csv_rows, excel_rows, missing, text
from tests.printing.languages import MARKED, Shouting, ShoutingOurs, as_stored, unmarked, unworded
from tests.releases.figures import RELEASES

DAY = date(2026, 3, 14)
BOOKS = ("journal", "trial-balance", "gst-summary")
TALLY_GROUPS = (
    *("Bank Accounts", "Cash-in-Hand", "Current Assets"),
    *("Direct Incomes", "Indirect Expenses", "Sundry Debtors"),
)


def as_csv(club, name):
    return " ".join(cell for row in csv_rows(club, name, DAY, DAY) for cell in row)


def as_excel(club, name):
    return " ".join(str(cell) for row in excel_rows(club, name, DAY, DAY) for cell in row)


def as_pdf(club, name):
    return text(club, name, DAY, DAY)


@pytest.mark.parametrize("read", [as_csv, as_excel, as_pdf])
def test_each_writer_words_the_messages_and_leaves_the_names(evening, read):
    with speaking(ShoutingOurs()):
        day, table = read(evening, "day-settlement"), read(evening, "table-settlement")
    ours = ("Day settlement", "Saturday 14 March 2026", "Card fees", "Seal", "Total", "Printed")
    assert not missing(day, *map(str.upper, ours), "Asha", "Zoya", "A train to catch")
    assert missing(day, *ours) == list(ours)
    assert not missing(table, "Table 1, SATURDAY 14 MARCH 2026", "KITTY MASTER", "Bharat")
    assert "ASHA" not in day + table


def test_a_case_that_the_app_opened_is_worded_but_for_the_reason_given(evening):
    evening.desk.do(give_notice, 1, date(2026, 3, 25))
    gujarati = catalogue_of("gu")
    left = "Left {table} ahead after {count} deal%s. Reason given: {reason}"
    worded = gujarati.ngettext(left % "", left % "s", 2)
    for name in ("cases-and-overrides", "case-notice", "case-file"):
        with speaking(gujarati):
            printed = as_csv(evening, name)
        assert worded.format(table="Table 1", count=2, reason="A train to catch") in printed


def test_a_document_sent_to_another_process_keeps_its_messages(evening):
    sent = pickle.dumps(evening.desk.ask(build_report, Order("cash-book", DAY, DAY)))
    with speaking(Shouting()):
        assert b"CASH BOOK" in rendered(pickle.loads(sent), ".csv")


def test_the_worker_speaks_the_language_of_its_task(evening, monkeypatch):
    monkeypatch.setattr(worker, "catalogue_of", {"loud": Shouting()}.get)

    def answer(order):
        desk, out = evening.desk, io.BytesIO()
        worker.work(
            worker.Task(desk.location, desk.caller, desk.clock(), order, ".csv", "loud"), out
        )
        return out.getvalue()

    assert b"CASH BOOK" in answer(Order("cash-book"))
    refused = msgspec.json.decode(answer(Order("cash-book", roll=True)), type=worker.Answer)
    assert refused.sentence == "CASH BOOK CANNOT BE PRINTED ON 80 MM PAPER."


def test_every_kind_of_transfer_has_a_label():
    assert set(TRANSFER_LABELS) == set(TransferKind)


def test_no_report_of_a_released_club_bypasses_the_catalogue(tmp_path):
    """It has every game, and cases with their notices and letters. Its records are English."""
    found = set()
    with Desk(shutil.copy(RELEASES / "1.1.0.sqlite", tmp_path), COMMAND_LINE) as desk:
        stored_at, club = desk.read(lambda view: (view.head.at, view.settings))
        desk.clock = lambda: stored_at
        stored = as_stored(desk) | {club.name, *club.address.splitlines()}
        stored |= {own.title for own in club.own_games.values()}
        # A refusal that has since been reworded can no longer be recalled.
        stored.add("Rule G22: nobody leaves with the last deal of the cut still to play.")
        stored.add("Free after this deal.")
        # The books name their ledgers and groups as Tally does, in every language.
        ledgers = {*usual_names(club).values(), *TALLY_GROUPS}
        for name in REPORTS:
            given = stored | ledgers if name in BOOKS else stored
            with speaking(MARKED):
                document = desk.ask(build_report, Order(name, date(2020, 1, 1), date(2030, 1, 1)))
                written = rendered(document, ".csv").decode("utf-8-sig")
            cells = {cell for row in csv.reader(io.StringIO(written)) for cell in row}
            found |= {
                (name, unmarked(cell), *left) for cell in cells if (left := unworded(cell, given))
            }
    assert not found, "\n".join(map(str, sorted(found)))
