import csv
import errno
import os
from datetime import datetime, time
from io import BytesIO

import pytest
from openpyxl import load_workbook

from rummyclub.document import Column, Section
from rummyclub.errors import BadInput, MachineFailure
from rummyclub.exchange.export import document_csv, document_xlsx
from rummyclub.exchange.files import save
from tests.printing import samples

DUES = Section("dues", (Column("Name"), Column("Amount", "money")))


def csv_rows(document):
    content = document_csv(document)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(content.decode("utf-8-sig").splitlines()))


def xlsx_row(document, first):
    sheet = load_workbook(BytesIO(document_xlsx(document))).active
    return next(row for row in sheet.iter_rows() if row[0].value == first)


def test_a_settlement_has_entries_beside_points_and_exact_rupees():
    rows = csv_rows(samples.settlement(players=2, deals=3))
    for expected in (
        ["Deal", "Asha", "Asha points", "Bharat D'Souza", "Bharat D'Souza points", "Note"],
        ["1", "W", "132", "P", "-132", ""],
        ["Total", "", "132", "", "-132", ""],
        ["Bharat D'Souza", "-132", "-330.00"],
        ["Total", "", "100118.50"],
        ["Kitty master", "हेमा जोशी"],
        ["Printed by Asha on 14/03/2025 at 23:05"],
    ):
        assert expected in rows


def test_figures_charts_prose_and_parts_are_exported():
    rows = csv_rows(samples.summary()) + csv_rows(samples.statements(page_per_part=True))
    for expected in (["Income", "1234567.50"], ["01/03/2025", "37"], ["Member", "0216"]):
        assert expected in rows


@pytest.mark.parametrize("name", ["=1+1", "+91", "-2+3", "@SUM(A1)", " =1"])
def test_a_name_like_a_formula_stays_text(name):
    document = samples.one_section(DUES, [(name, -5)])
    assert [f"'{name}", "-0.05"] in csv_rows(document)
    assert xlsx_row(document, name)[0].data_type == "s"


def test_control_characters_are_dropped():
    document = samples.one_section(DUES, [("\x00=A\x0bs\ud800ha\uffff", 0)])
    assert ["'=Asha", "0.00"] in csv_rows(document)
    assert xlsx_row(document, "=Asha")[1].value == 0


def test_a_workbook_has_real_numbers_and_dates():
    row = xlsx_row(samples.ledger(1), datetime(2024, 4, 1))
    assert [cell.value for cell in row[1:]] == [
        time(18, 1),
        "Bharat D'Souza",
        "Receipt R00001",
        1,
        0.5,
    ]
    assert row[0].number_format == "dd/mm/yyyy"


@pytest.mark.parametrize(
    ("paise", "section"), [(1_00_000_00, "[>=100000]"), (-1_00_000_00, "[<=-100000]-")]
)
def test_money_is_grouped_in_lakhs_on_both_sides_of_zero(paise, section):
    cell = xlsx_row(samples.one_section(DUES, [("Asha", paise)]), "Asha")[1]
    assert rf'{section}"₹"##\,##\,##0.00' in cell.number_format.split(";")


def test_save_replaces_the_file_and_leaves_nothing_else(tmp_path):
    for content in (b"old", b"new"):
        save(tmp_path / "day.pdf", content)
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("day.pdf", b"new")]


@pytest.mark.parametrize(
    ("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EACCES, "another program")]
)
def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch, code, cause):
    def fail(_):
        raise OSError(code, os.strerror(code))

    save(tmp_path / "day.pdf", b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(MachineFailure, match=cause):
        save(tmp_path / "day.pdf", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(
    ("name", "cause"), [("", "is a folder"), ("no/day.pdf", "no folder"), ("a\0", "name")]
)
def test_a_place_that_cannot_hold_the_file_is_named(tmp_path, name, cause):
    with pytest.raises(BadInput, match=cause):
        save(tmp_path / name, b"")
