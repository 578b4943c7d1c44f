"""A report as the bytes of a file, of the kind that the file's name asks for."""

from enum import StrEnum
from pathlib import Path
from typing import assert_never

from rummyclub.desk.core.languages import catalogue_of
from rummyclub.desk.reports.scope import Progress
from rummyclub.document import Document
from rummyclub.errors import BadInput
from rummyclub.exchange.export import document_csv, document_xlsx
from rummyclub.printing import render_pdf
from rummyclub.text.messages import msg


class Suffix(StrEnum):
    """The kinds of file that a report can be saved as."""

    PDF = ".pdf"
    CSV = ".csv"
    XLSX = ".xlsx"


def suffix_of(path: str) -> Suffix:
    try:
        return Suffix(Path(path).suffix.lower())
    except ValueError:
        raise BadInput(
            msg("The name {path} must end in .pdf, .csv or .xlsx.", path=repr(path))
        ) from None


def rendered(document: Document, suffix: str, progress: Progress | None = None) -> bytes:
    """In the language being spoken, but for the pages of a part that has its own."""
    match kind := Suffix(suffix):
        case Suffix.PDF:
            return render_pdf(document, progress, catalogue_of)
        case Suffix.CSV:
            return document_csv(document)
        case Suffix.XLSX:
            return document_xlsx(document)
    assert_never(kind)
