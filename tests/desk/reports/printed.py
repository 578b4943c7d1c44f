"""Reports as a user gets them: made into real files, and read back."""

import csv
import io

import openpyxl

from rummyclub.desk.reports.catalogue import build_report
from rummyclub.desk.reports.output import rendered
from rummyclub.desk.reports.scope import Order
from tests.printing.reading import page_texts


def made(club, name, suffix, *days, **narrowed):
    return rendered(club.desk.ask(build_report, Order(name, *days, **narrowed)), suffix)


def pages(club, name, *days, **narrowed):
    return page_texts(made(club, name, ".pdf", *days, **narrowed))


def text(club, name, *days, **narrowed):
    return " ".join(pages(club, name, *days, **narrowed))


def csv_rows(club, name, *days, **narrowed):
    written = made(club, name, ".csv", *days, **narrowed).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(written)))


def excel_rows(club, name, *days, **narrowed):
    """Each row without its empty cells."""
    workbook = openpyxl.load_workbook(io.BytesIO(made(club, name, ".xlsx", *days, **narrowed)))
    return [[cell for cell in row if cell is not None] for row in workbook.active.values]


def missing(printed, *expected):
    return [words for words in expected if words not in printed]
