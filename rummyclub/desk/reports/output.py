"""A report as the bytes of a file, of the kind that the file's name asks for."""

from pathlib import Path

from rummyclub.desk.reports.scope import Progress
from rummyclub.document import Document
from rummyclub.errors import BadInput
from rummyclub.exchange import document_csv, document_xlsx
from rummyclub.printing import render_pdf

SUFFIXES = (".pdf", ".csv", ".xlsx")


def suffix_of(path: str) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise BadInput(f"The name {path!r} must end in .pdf, .csv or .xlsx.")
    return suffix


def rendered(document: Document, suffix: str, progress: Progress | None = None) -> bytes:
    if suffix == ".pdf":
        return render_pdf(document, progress)
    return document_csv(document) if suffix == ".csv" else document_xlsx(document)
