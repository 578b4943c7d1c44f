"""The survey of an ordinary or Strict .xlsx file. They differ in namespaces, which it ignores."""

from functools import lru_cache
from posixpath import basename, join, normpath
from xml.etree.ElementTree import Element, fromstring
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

from rummyclub.exchange.lines import UNCALCULATED
from rummyclub.exchange.number_formats import adds_meaning
from rummyclub.exchange.survey import Survey


def survey_xlsx(archive: ZipFile, main: str) -> dict[str, Survey]:
    """Each sheet that is not hidden, by its name."""
    links = fromstring(archive.read(f"xl/_rels/{basename(main)}.rels"))
    parts = {link.get("Id"): normpath(join("/xl", link.attrib["Target"]))[1:] for link in links}
    styles, surveys = _styles(archive), {}
    for sheet in fromstring(archive.read(main)).iterfind("{*}sheets/{*}sheet"):
        if sheet.get("state", "visible") == "visible":
            surveys[sheet.attrib["name"]] = _Surveyor(styles).read(archive, parts[_link(sheet)])
    return surveys


def _link(sheet: Element) -> str:
    return next(value for name, value in sheet.items() if name.endswith("}id"))


def _styles(archive: ZipFile) -> dict[str, str]:
    """The formats that add meaning, by the number under which cells ask for them."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    root = fromstring(archive.read("xl/styles.xml"))
    codes = {f.get("numFmtId"): f.get("formatCode", "") for f in root.iterfind("{*}numFmts/*")}
    used = (codes.get(style.get("numFmtId"), "") for style in root.iterfind("{*}cellXfs/*"))
    return {str(at): code for at, code in enumerate(used) if adds_meaning(code)}


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    return sum((ord(c) - ord("A") + 1) * 26**at for at, c in enumerate(letters.upper()[::-1])) - 1


class _Surveyor:
    """Streams through a sheet, as building its elements would take several times as long."""

    def __init__(self, styles: dict[str, str]) -> None:
        self._styles, self._survey = styles, Survey()
        self._row, self._column = 0, -1
        self._cell: dict[str, str] = {}
        self._parser = ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start

    def read(self, archive: ZipFile, part: str) -> Survey:
        with archive.open(part) as file:
            self._parser.ParseFile(file)
        return self._survey

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if ":" in tag:
            tag = tag.partition(":")[2]
        if tag == "c":
            self._cell, self._parser.CharacterDataHandler = attributes, None
            if address := attributes.get("r"):
                letters = address.rstrip("0123456789")
                self._row, self._column = int(address[len(letters) :]), _column(letters)
            else:
                self._column += 1
        elif tag == "v" or tag == "is":
            self._value()
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), -1
            self._parser.CharacterDataHandler = None
        elif tag == "f" and self._cell.get("t", "n") == "n":
            self._survey.reach(self._row, self._column)
            self._survey.texts[self._row, self._column] = UNCALCULATED

    def _value(self) -> None:
        survey, place = self._survey, (self._row, self._column)
        survey.reach(*place)
        if style := self._styles.get(self._cell.get("s", "0")):
            survey.styles[place] = style
        if place in survey.texts or self._cell.get("t") == "e":
            self._parser.CharacterDataHandler = self._result

    def _result(self, text: str) -> None:
        if not text.strip():
            return
        if self._cell.get("t") == "e":
            self._survey.texts[self._row, self._column] = text
        else:
            self._survey.texts.pop((self._row, self._column), None)
