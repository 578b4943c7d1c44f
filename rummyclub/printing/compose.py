"""A document as pages of strips: letterhead, sections, signature lines, page numbers."""

from collections.abc import Callable, Iterator, Sequence
from gettext import NullTranslations
from typing import assert_never

from rummyclub.document import ColumnKind, Document, Facts, FilledSection, Part, SectionKind
from rummyclub.printing.cards import card_strips
from rummyclub.printing.cells import cell_text
from rummyclub.printing.charts import chart_strips
from rummyclub.printing.codes import code_strip
from rummyclub.printing.marks import MID, Align, Box, Strip, Style, paragraph, placed, wrap
from rummyclub.printing.paper import Paper, height_of, paginate
from rummyclub.printing.tables import table_strips
from rummyclub.text.messages import joined, msg, speaking, spoken, words

_GUTTER = 16
_SIGNING_ROOM = 42
_LINES_KEPT_TOGETHER = 12


def compose(
    document: Document, paper: Paper, catalogue_of: Callable[[str], NullTranslations]
) -> Iterator[tuple[list[Strip], NullTranslations]]:
    """The pages, each leaving room for its footer, and each with the language for that."""
    for name, contents in _handouts(document):
        own = contents[0].language if name and isinstance(contents[0], Part) else ""
        catalogue = catalogue_of(own) if own else spoken()
        with speaking(catalogue):
            room = paper.height - 2 * paper.margin - height_of(footer(document, paper, 1, 1))
            running = joined((document.layout.title, name or document.subtitle), " · ")
            top = [*paragraph(running, paper.quiet, paper.room)[:2], _rule(paper, 0.3, 3, 8)]
            pages = list(paginate(_handout(document, contents, paper), room, top))
        yield from ((page, catalogue) for page in pages)


def footer(document: Document, paper: Paper, page: int, pages: int) -> list[Strip]:
    """The footnote, who printed it and when, and the page's number."""
    style = paper.quiet
    number = "" if paper.roll and pages == 1 else _page_number(page, pages)
    beside = 0 if paper.roll else style.width(_page_number("0000", "0000"))
    strips = [_rule(paper, 0.3, 8, 3), *paragraph(document.footnote, style, paper.room)]
    strips += paragraph(document.imprint, style, paper.room - beside)
    if paper.roll:
        strips.append(Strip(style.leading))
    strips[-1].marks += placed([number], style, x=0, y=0, width=paper.room, align=Align.RIGHT)
    return strips


def _page_number(page: int | str, pages: int | str) -> str:
    return words(msg("Page {page} of {pages}", page=page, pages=pages))


def _handouts(document: Document) -> Iterator[tuple[str, list[Part | FilledSection]]]:
    """The stretches that begin with the letterhead, each with the name of whom it is for."""
    name = ""
    contents: list[Part | FilledSection] = []
    for item in document.contents():
        own = isinstance(item, Part) or item.section.each_part
        if document.layout.page_per_part and (isinstance(item, Part) or (name and not own)):
            if contents:
                yield name, contents
            name, contents = item.heading if isinstance(item, Part) else "", []
        contents.append(item)
    yield name, contents


def _handout(document: Document, contents: list[Part | FilledSection], paper: Paper) -> list[Strip]:
    strips = [*_letterhead(document, paper), *_facts(document.facts, paper)]
    if document.layout.cards and document.parts:
        return [*strips, Strip(14), *card_strips(document.club, document.parts, paper)]
    part = code = ""
    for item in contents:
        strips.append(Strip(9 if paper.roll else 14, keep=True))
        if isinstance(item, Part):
            part, code = item.heading, item.code
            strips += paragraph(part, Style(paper.body.size + 3.5, True), paper.room, keep=True)
            strips += _facts(item.facts, paper, keep=True)
        else:
            named = item.section.each_part and not document.layout.page_per_part
            strips += _section(item, paper, part if named else "")
        key = "" if isinstance(item, Part) else item.section.key
        if code and key == document.layout.code_after:
            strips.append(code_strip(code, paper))
            code = ""
    # Nobody should sign a page that has nothing else on it.
    strips[-1].keep = True
    return [*strips, *_signatures(document.layout.signatures, paper)]


def _letterhead(document: Document, paper: Paper) -> Iterator[Strip]:
    align: Align = Align.CENTRE if paper.roll else Align.LEFT
    yield from paragraph(document.club, Style(11 if paper.roll else 13, True), paper.room, align)
    yield from paragraph(document.address, paper.quiet, paper.room, align)
    if document.club or document.address:
        yield _rule(paper, 1, 5, 8)
    title = Style(11 if paper.roll else 18, bold=True)
    yield from paragraph(document.layout.title, title, paper.room, align)
    yield from paragraph(document.subtitle, Style(paper.body.size + 1), paper.room, align)


def _facts(facts: Facts, paper: Paper, *, keep: bool = False) -> Iterator[Strip]:
    if facts:
        yield Strip(6, keep=True)
        for strip in _labelled(facts, paper, paper.body):
            strip.keep = strip.keep or keep
            yield strip


def _labelled(pairs: Facts, paper: Paper, style: Style) -> Iterator[Strip]:
    """Values under their labels, several across; on a roll, beside them."""
    if paper.roll:
        for label, value in pairs:
            left = min(paper.body.width(words(label)), paper.room / 2)
            rest = paper.room - left - 6
            look = Style(paper.body.size, style.bold)
            yield from _beside(
                [(label, paper.body, 0, left), (value, look, left + 6, rest)], Align.RIGHT
            )
        return
    across = int(paper.room // 125)
    width = paper.room / across
    for first in range(0, len(pairs), across):
        row = pairs[first : first + across]
        rooms = [*[width - 8] * (len(row) - 1), paper.room - width * (len(row) - 1)]
        labels, values = zip(*row, strict=True)
        for texts, look in ((labels, paper.quiet), (values, style)):
            cells = [(text, look, at * width, rooms[at]) for at, text in enumerate(texts)]
            for strip in _beside(cells):
                strip.keep = True
                yield strip
        yield Strip(4)


def _beside(
    cells: Sequence[tuple[str, Style, float, float]], last: Align = Align.LEFT
) -> Iterator[Strip]:
    """Texts side by side, each with its style, left edge and width: a strip for each line."""
    wrapped = [wrap(text, style, width) for text, style, _, width in cells]
    for line in range(max(map(len, wrapped))):
        strip = Strip(max(style.leading for _, style, _, _ in cells))
        for at, (_, style, x, width) in enumerate(cells):
            align = last if at == len(cells) - 1 else Align.LEFT
            strip.marks += placed(
                wrapped[at][line : line + 1], style, x=x, y=0, width=width, align=align
            )
        yield strip


def _section(table: FilledSection, paper: Paper, part: str) -> Iterator[Strip]:
    section = table.section
    name = joined((part, section.heading), ": ")
    # Named for its part, since a page may begin with it.
    yield from _heading(section.heading and name, paper)
    if not (table.rows or section.lines):
        yield from paragraph(section.empty, paper.body, paper.room)
        return
    continued = _heading(name and msg("{heading} (continued)", heading=name), paper)[:3]
    match section.kind:
        case SectionKind.TABLE | SectionKind.BLANK:
            strips = table_strips(table, paper, continued)
        case SectionKind.CHART:
            strips = chart_strips(table, paper, continued)
        case SectionKind.PROSE:
            strips = _prose(table, paper, continued)
        case SectionKind.FIGURES:
            strips = _figures(table, paper)
        case _:
            assert_never(section.kind)
    yield from _with_note(list(strips), section.note, paper) if section.note else strips


def _with_note(strips: list[Strip], note: str, paper: Paper) -> list[Strip]:
    """A note never begins a page without the end of what it explains."""
    *before, last = [Strip(3), *paragraph(note, paper.quiet, paper.room)]
    for strip in (*strips[-1:], *before):
        strip.keep = True
    return [*strips, *before, last]


def _heading(text: str, paper: Paper) -> list[Strip]:
    strips = paragraph(text, Style(paper.body.size + 1.5, bold=True), paper.room, keep=True)
    return [*strips, Strip(3, keep=True)] if strips else []


def _prose(table: FilledSection, paper: Paper, continued: Sequence[Strip]) -> Iterator[Strip]:
    plain = Style(paper.body.size + (0 if paper.roll else 1))
    bold = Style(plain.size, bold=True)
    rows = [[cell_text(cell, ColumnKind.TEXT) for cell in row] for row in table.rows]
    left = min(max(bold.width(number) for number, _ in rows), paper.room / 4)
    for number, text in rows:
        cells = [(number, bold, 0.0, left), (text, plain, left + 8, paper.room - left - 8)]
        lines = list(_beside(cells))
        for at, strip in enumerate(lines):
            # A long paragraph may run over the page, but leaves no line alone on either side.
            strip.keep = len(lines) <= _LINES_KEPT_TOGETHER or not 0 < at < len(lines) - 2
            strip.header = continued
            yield strip
        yield Strip(4)


def _figures(table: FilledSection, paper: Paper) -> Iterator[Strip]:
    pairs = [(column.heading, cell_text(cell, column.kind)) for column, cell in table.figures()]
    return _labelled(pairs, paper, Style(12, bold=True))


def _signatures(names: Sequence[str], paper: Paper) -> Iterator[Strip]:
    across = 1 if paper.roll else max(3, min(len(names), 4))
    width = (paper.room - _GUTTER * (across - 1)) / across
    for first in range(0, len(names), across):
        row = [
            (name, paper.quiet, at * (width + _GUTTER), width)
            for at, name in enumerate(names[first : first + across])
        ]
        lines = [Box(x, _SIGNING_ROOM, width, 0.5) for _, _, x, _ in row]
        yield Strip(_SIGNING_ROOM + 3, [*lines], keep=True)
        yield from _beside(row)


def _rule(paper: Paper, weight: float, above: float, below: float) -> Strip:
    grey = MID if weight < 1 and not paper.roll else 0
    return Strip(above + below, [Box(0, above, paper.room, weight, grey)])
