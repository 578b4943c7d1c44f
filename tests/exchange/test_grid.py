import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummyclub.errors import BadInput
from rummyclub.exchange.grid import grids
from rummyclub.exchange.roster import read_roster
from rummyclub.exchange.sheet import read_sheet


def cells(path):
    with grids(path) as sheets:
        return [line.cells for line in sheets[0].lines]


def rewritten(path, part, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[part] = change(parts.get(part))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_separator_encoding_and_line_end(text_file, encoding, separator, end):
    text = f'No{separator}Name{end}1{separator} "Zoë, D’Sa" {end}{end}2{separator}Asha\xa0 M{end}'
    expected = [("No", "Name"), ("1", "Zoë, D’Sa"), ("2", "Asha M")]
    assert cells(text_file(text, encoding)) == expected


def test_commas_within_cells_do_not_hide_the_separator(text_file):
    assert cells(text_file("Asha;Hema\nAS,2D,3C;W\nW;KS,QS,JS\n"))[1] == ("AS,2D,3C", "W")


def test_what_excel_adds_is_understood(text_file):
    assert cells(text_file('sep=:\n="0012":\'0047\n\x1a')) == [("0012", "0047")]


@pytest.mark.parametrize(
    "text", ['a,b\n1,"x\n2,y\n', 'a,b\n1,"\n2,"\n', 'a,b\n1,"x\n2,"y"\n', 'a,b\n1,"x']
)
def test_a_stray_quotation_mark_swallows_no_rows(text_file, text):
    with pytest.raises(BadInput, match="Row 2 opens a quotation mark"):
        cells(text_file(text))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b" ,,\n\n", "is empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged"),
        (b"%PDF-1.4\n", "not a CSV file"),
        (b"<html><table>", r"web page or XML.*Save As.*\.xlsx"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", "not a CSV file"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"a," * 257, "limit of 256 columns"),
        (b"a," + b"x" * 200_000, "Row 1 has a cell too long"),
        (b"a\n" * 110_001, "limit of 110,000 rows"),
        (b"a" * (30 * 1024 * 1024 + 1), "limit of 30 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(text_file, content, cause):
    with pytest.raises(BadInput, match=cause):
        cells(text_file(content))


def test_the_most_rows_allowed_are_read(text_file):
    assert len(cells(text_file("a\n\n" * 110_000))) == 110_000


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    with pytest.raises(BadInput, match="no file called"):
        cells(tmp_path / "none.csv")
    with pytest.raises(BadInput, match="is a folder"):
        cells(tmp_path)


def test_a_workbook_beyond_the_limits_is_refused_before_it_is_parsed(workbook, monkeypatch):
    rows = b"<sheetData>" + b"<row><c><v>1</v></c></row>" * 110_001
    big = rewritten(workbook([["a"]]), "xl/worksheets/sheet1.xml", lambda _: rows)
    with pytest.raises(BadInput, match="110,000 rows"):
        cells(big)
    monkeypatch.setattr("rummyclub.exchange.workbook.MOST_UNPACKED_MEGABYTES", 2)
    with pytest.raises(BadInput, match="unpacks to more than the limit of 2 MB"):
        cells(big)


def test_a_workbook_that_understates_its_size_loses_no_rows(workbook):
    path = workbook([["a", "b"], [1, 2]])
    rewritten(path, "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b'"A1:B2"', b'"A1:A1"'))
    assert cells(path) == [("a", "b"), ("1", "2")]


def test_a_formula_gives_its_result(workbook):
    path = workbook([["a", "=30+4"]])
    sheet = "xl/worksheets/sheet1.xml"
    rewritten(path, sheet, lambda xml: re.sub(b"</f>.*?</c>", b"</f><v>34</v></c>", xml))
    assert cells(path) == [("a", "34")]


def test_a_file_is_known_by_its_content(workbook, text_file):
    assert cells(text_file(workbook([["a", 0.1 + 0.2]]).read_bytes())) == [("a", "0.3")]


@pytest.mark.parametrize("read", [read_roster, read_sheet])
@given(
    start=st.sampled_from([b"", b"Deal,Asha,Hema\n", b"Member No,Name,Joined,Mobile,Dues\n"]),
    rest=st.binary() | st.text('W1234,,,;"\n\n /-.Total#').map(str.encode),
)
def test_any_bytes_are_read_or_refused_by_the_files_name(text_file, read, start, rest):
    try:
        read(text_file(start + rest))
    except BadInput as error:
        refusal = str(error)
    else:
        return
    assert refusal.startswith("file.csv: ")


def test_a_workbook_whose_main_part_is_numbered_is_read(workbook, tmp_path):
    path = tmp_path / "numbered.xlsx"
    with zipfile.ZipFile(workbook([["No", "Name"]])) as usual, zipfile.ZipFile(path, "w") as new:
        for name in usual.namelist():
            content = usual.read(name).replace(b"workbook.xml", b"workbook2.xml")
            new.writestr(name.replace("workbook.xml", "workbook2.xml"), content)
    assert cells(path) == [("No", "Name")]
