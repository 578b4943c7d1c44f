import zipfile
from datetime import date
from pathlib import Path

import pytest

from rummyclub.errors import BadInput
from rummyclub.exchange.grid import grids
from rummyclub.exchange.number_formats import as_displayed, formatted
from tests.exchange.test_grid import cells, rewritten

XLS = Path(__file__).parent / "samples" / "tally.xls"
SHEET = "xl/worksheets/sheet1.xml"
ODF = " ".join(
    f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for short, name in [*((n, n) for n in ("office", "table", "text")), ("number", "datastyle")]
)


def cell(kind, shown, more=""):
    paragraph = f"<text:p>{shown}</text:p>" if shown else ""
    return f'<table:table-cell office:value-type="{kind}" {more}>{paragraph}</table:table-cell>'


def figure(value, shown, more=""):
    return cell("float", shown, f'office:value="{value}" {more}')


def row(*cells, times=1):
    repeated = f'table:number-rows-repeated="{times}"'
    return f"<table:table-row {repeated}>{''.join(cells)}</table:table-row>"


@pytest.fixture
def ods(tmp_path):
    def write(*rows, styles="", manifest="<manifest/>"):
        with zipfile.ZipFile(tmp_path / "file.ods", "w") as archive:
            archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            archive.writestr("META-INF/manifest.xml", manifest)
            archive.writestr(
                "content.xml",
                f"<office:document-content {ODF}>{styles}<office:body><office:spreadsheet>"
                f'<table:table table:name="Members">{"".join(rows)}</table:table>'
                "</office:spreadsheet></office:body></office:document-content>",
            )
        return tmp_path / "file.ods"

    return write


@pytest.mark.parametrize("kind", ["xls", "xlsx", "strict", "ods"])
def test_every_kind_of_workbook_gives_what_its_cells_mean(kind, workbook, ods):
    path = XLS
    if kind == "ods":
        blanks = '<table:table-cell table:number-columns-repeated="16384"/>'
        path = ods(
            row(cell("string", "Invented members", 'table:number-columns-spanned="2"')),
            row(
                figure(12, "L-0012"),
                figure(500, "500.00 Cr"),
                cell("date", "2/1/21", 'office:date-value="2021-01-02"'),
                cell("string", "#N/A", 'table:formula="of:=NA()" office:string-value=""'),
                figure(535.9599999999991, "₹536"),
            ),
            row(blanks, times=1_048_574),
        )
    elif kind != "xls":
        rows = [["Invented members"], [12, 500, date(2021, 1, 2), "#N/A", 535.9599999999991]]
        path = workbook(rows, formats={"A2": '"L-"0000', "B2": '""0.00" Cr"'})
        merge = b'</sheetData><mergeCells><mergeCell ref="A1:B1"/></mergeCells>'
        rewritten(path, SHEET, lambda xml: xml.replace(b"</sheetData>", merge))
    if kind == "strict":
        usual = b"schemas.openxmlformats.org/spreadsheetml/2006"
        for part in (SHEET, "xl/styles.xml", "xl/workbook.xml"):
            rewritten(path, part, lambda x: x.replace(usual, b"purl.oclc.org/ooxml/spreadsheetml"))
    with grids(path) as (sheet,):
        assert sheet.lines[1].cells == ("L-0012", "500 Cr", "2021-01-02", "#N/A", "535.96")
        assert (sheet.lines[1].dates, sheet.merged) == ({2}, ((1, 0, 1, 1),))


@pytest.mark.parametrize(
    ("value", "style", "displayed", "text"),
    [
        (500, '0.00" Dr";0.00" Cr"', "500.00 Dr", "500 Dr"),
        (-500, '0.00" Dr";0.00" Cr"', "500.00 Cr", "500 Cr"),
        (-500, '0.00" Cr";[Red]0.00" Dr";"-"', "500.00 Dr", "500 Dr"),
        (-500, r"#,##0\ \C\r", "-500 Cr", "-500 Cr"),
        (1250.5, r'[>=100000]#\,##\,##0" Cr";#,##0.00" Cr"', "1,250.50 Cr", "1250.5 Cr"),
        (500, '"CR. "0', "CR. 500", "500 Cr"),
        (-500, '₹0" Cr";₹-0" Cr";"-"', "₹-500 Cr", "-500 Cr"),
        (12, "0000", "0012", "0012"),
        (12, r"\L\-General", "L-12", "L-12"),
        (104, '0"/A"', "104/A", "104/A"),
        (12034, r"00\/000", "12/034", "12/034"),
        (1500, '"Rs. "#,##0"/-"', "Rs. 1,500/-", "1500"),
        (500, "[$₹-4009] 0", "₹ 500", "500"),
        (-34, '0" pts";(0)', "(34)", "-34"),
    ],
)
def test_a_format_adds_only_what_has_meaning(value, style, displayed, text):
    assert formatted(value, style) == as_displayed(value, displayed) == text


@pytest.mark.parametrize(
    ("address", "cause"), [(b"XFD1048576", "256 columns"), (b"Z1048576", "reaches Z1048576")]
)
def test_one_far_cell_is_refused(workbook, address, cause):
    path = rewritten(workbook([["a", "b"]]), SHEET, lambda x: x.replace(b'"B1"', b'"%s"' % address))
    with pytest.raises(BadInput, match=cause):
        cells(path)


def test_an_ods_file_that_cannot_be_read_says_why(ods):
    credit = "<number:number-style><number:number/><number:text>Cr</number:text>"
    for cause, rows, more in [
        ("110,000 rows", row(figure(1, "1"), times=10**9), {}),
        ("256 columns", row(figure(1, "1", 'table:number-columns-repeated="99999999"')), {}),
        ("10,000,000 cells", row(times=10**9) + row(figure(1, "1")), {}),
        ("may hold Dr, Cr", row(figure(1, "1")), {"styles": credit + "</number:number-style>"}),
        ("has a password", "", {"manifest": "<encryption-data/>"}),
        ("damaged", "<", {}),
    ]:
        with pytest.raises(BadInput, match=cause):
            cells(ods(rows, **more))


def test_an_xls_file_that_cannot_be_read_says_why(text_file):
    whole = XLS.read_bytes()
    # The record after the first becomes the one that announces a password.
    locked = whole.replace(b"\xe1\x00\x02\x00", b"\x2f\x00\x02\x00", 1)
    wrapped = whole + "EncryptedPackage".encode("utf-16-le")
    for content, cause in [(locked, "password"), (wrapped, "password"), (whole[:900], "damaged")]:
        with pytest.raises(BadInput, match=cause):
            cells(text_file(content))
