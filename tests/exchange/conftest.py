import pytest
from openpyxl import Workbook


@pytest.fixture
def text_file(tmp_path):
    def write(content, encoding="utf-8"):
        path = tmp_path / "file.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def workbook(tmp_path):
    def write(*sheets, formats=None):
        workbook = Workbook()
        for at, rows in enumerate(sheets):
            sheet = workbook.create_sheet(f"Page {at + 1}", at)
            for row in rows:
                sheet.append(row)
        for cell, style in (formats or {}).items():
            workbook.worksheets[0][cell].number_format = style
        workbook.save(tmp_path / "file.xlsx")
        return tmp_path / "file.xlsx"

    return write
