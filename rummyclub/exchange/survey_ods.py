"""The survey of an .ods file, which keeps what each cell displays beside its value."""

from itertools import product
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from rummyclub.errors import BadInput
from rummyclub.exchange.lines import UNCALCULATED
from rummyclub.exchange.number_formats import as_displayed, formatted, plain
from rummyclub.exchange.survey import MOST_CELLS, Survey
from rummyclub.text.messages import msg

_TABLE, _OFFICE, _TEXT, _NUMBER = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "office", "text", "datastyle")
)


def survey_ods(archive: ZipFile) -> dict[str, Survey]:
    """Every sheet by its name. Calamine loads them all at once, even those that are hidden."""
    surveys, survey, row, lettered = {}, Survey(), 0, False
    with archive.open("content.xml") as file:
        for _, element in iterparse(file):
            if element.tag == _TABLE + "table-row":
                rows = range(row + 1, row + 1 + _count(element, "rows-repeated"))
                _survey_row(survey, element, rows)
                row += len(rows)
                element.clear()
            elif element.tag == _TABLE + "table":
                surveys[element.attrib[_TABLE + "name"]] = survey
                survey, row = Survey(), 0
            elif element.tag == _NUMBER + "number-style":
                sample = formatted(1, "".join(map(_in_excel_terms, element)))
                lettered = lettered or not sample.isdigit()
    # Some programs other than spreadsheets save a format, and not what it would display.
    if lettered and not any(each.texts for each in surveys.values()):
        raise BadInput(
            msg(
                "Its number formats may hold Dr, Cr or a prefix, and cannot be read. Open the "
                "file and save it as an Excel workbook (.xlsx)."
            )
        )
    if sum(each.height * each.width for each in surveys.values()) > MOST_CELLS:
        raise BadInput(
            msg("The sheets have more than the limit of {limit} cells.", limit=f"{MOST_CELLS:,}")
        )
    return surveys


def _in_excel_terms(part: Element) -> str:
    return "0" if part.tag == _NUMBER + "number" else f'"{part.text or ""}"'


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


def _survey_row(survey: Survey, row: Element, rows: range) -> None:
    end = 0
    for cell in row:
        start, end = end, end + _count(cell, "columns-repeated")
        if not (cell.get(_OFFICE + "value-type") or cell.get(_TABLE + "formula") or len(cell)):
            continue
        survey.reach(rows[-1], end - 1, rows=len(rows))
        down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        if down > 1 or across > 1:
            survey.merged.append((rows[0], start, rows[0] + down - 1, start + across - 1))
        if text := _text(cell):
            survey.texts.update(dict.fromkeys(product(rows, range(start, end)), text))


def _text(cell: Element) -> str:
    """What to read in place of the cell's value, if anything."""
    kind, formula = cell.get(_OFFICE + "value-type"), cell.get(_TABLE + "formula")
    if not formula and kind not in ("float", "currency"):
        return ""
    paragraph = cell.find(_TEXT + "p")
    displayed = "" if paragraph is None else "".join(paragraph.itertext())
    if formula and displayed.startswith(("#", "Err:")):
        return displayed if displayed[0] == "#" else "#VALUE!"
    if kind not in ("float", "currency"):
        return UNCALCULATED if kind is None and paragraph is None else ""
    value = float(cell.attrib[_OFFICE + "value"])
    text = as_displayed(value, displayed)
    return "" if text == plain(value) else text
