import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummyclub.desk.core.languages import catalogue_of
from rummyclub.document import Column, Part, Section, layout_names, load_layout
from rummyclub.printing import page_count, page_image, render_pdf
from rummyclub.printing.compose import compose
from rummyclub.printing.fonts import runs
from rummyclub.printing.marks import Box, Style, placed, wrap
from rummyclub.printing.paper import PAPERS, height_of
from tests.printing import samples
from tests.printing.reading import page_texts, pdf_text

REMARKS = Section("remarks", (Column("Remark"), Column("Amount", "money")), "Remarks")


def assert_within_the_margins(document):
    paper = PAPERS[document.layout.page]
    for page, _ in compose(document, paper, catalogue_of):
        assert height_of(page) <= paper.height - 2 * paper.margin
        for mark in (mark for strip in page for mark in strip.marks):
            width = mark.width if isinstance(mark, Box) else mark.style.width(mark.line)
            assert -0.5 <= mark.x <= mark.x + width <= paper.room + 0.5, mark


def run_python(code):
    root = Path(__file__).parents[2]
    return subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, check=True)


def test_the_settlement_reads_back():
    text = pdf_text(render_pdf(samples.settlement(players=2, deals=3)))
    for expected in (
        "Sample Gymkhana 1 Invented Road",
        "1 W +132 P -132",
        "Total +132 -132",
        "Announced 6 for a count of 9 G15 -36",
        "Asha +132 ₹330 Bharat D'Souza -132 -₹330 Total 0 ₹0",
        "Bharat D'Souza Asha ₹1,00,000.50",
        "₹118.00 Total ₹1,00,118.50",
        "Scorekeeper Kitty master For the committee",
        "Seal 3f9a",
        "Printed by Asha on 14/03/2025 at 23:05 Page 1 of 1",
    ):
        assert expected in text


def test_the_bytes_do_not_depend_on_what_was_printed_before():
    render_pdf(samples.summary())
    fresh = run_python(
        "import sys; from rummyclub.printing import render_pdf; from tests.printing import samples;"
        "sys.stdout.buffer.write(render_pdf(samples.settlement()))"
    )
    assert render_pdf(samples.settlement()) == fresh.stdout


def test_the_heavy_libraries_load_only_when_used():
    loaded = run_python("import sys, rummyclub.printing, rummyclub.exchange; print(*sys.modules)")
    assert not {b"reportlab", b"openpyxl", b"pypdfium2", b"uharfbuzz"} & set(loaded.stdout.split())


def test_every_page_has_the_headings_and_its_number_and_no_row_is_lost():
    pages = page_texts(render_pdf(samples.ledger(200)))
    assert len(pages) > 3
    for number, page in enumerate(pages, 1):
        assert "Date Time Member For Visits Amount" in page
        assert f"Page {number} of {len(pages)}" in page
    assert re.findall(r"R(\d{5})", " ".join(pages)) == [f"{at:05}" for at in range(1, 201)]
    assert "Total ₹10,050.00" in pages[-1]


def test_a_total_never_begins_a_page():
    for rows in range(25, 45):
        last = page_texts(render_pdf(samples.ledger(rows)))[-1]
        assert f"R{rows:05}" in last


def test_nine_players_and_sixty_deals_fit_across_a4():
    document = samples.settlement(players=9, deals=60)
    assert_within_the_margins(document)
    first = page_texts(render_pdf(document))[0]
    assert "Farida Gopal Hema Dinesh Player9 Note" in first
    assert "W +1,056" in first


def test_twenty_players_continue_in_further_blocks():
    text = pdf_text(render_pdf(samples.settlement(players=20, deals=3)))
    assert "Player13 Note" in text
    assert "Deal Player14 Player15 Player16 Player17 Player18 Player19 Player20 Note" in text


@pytest.mark.parametrize("page", PAPERS)
@pytest.mark.parametrize("make", [samples.settlement, samples.summary, lambda: samples.ledger(90)])
def test_everything_fits_every_paper(make, page):
    assert_within_the_margins(make().on(page))


@pytest.mark.parametrize("name", layout_names())
def test_every_layout_prints_with_no_data(name):
    layout = load_layout(name)
    text = pdf_text(render_pdf(samples.document(layout)))
    said = [(s.each_part and layout.no_parts) or s.empty for s in layout.sections]
    assert all(words in text for words in (layout.title, *said))


def test_each_kind_of_section_prints_and_an_empty_one_may_be_left_out():
    text = pdf_text(render_pdf(samples.summary()))
    for expected in ("1,23,456 ₹12,34,567.50", "Refunds -₹3,000", "1. Phones", "No case is open."):
        assert expected in text
    assert "Unused" not in text
    assert "Fines" not in text


def test_bars_are_in_proportion():
    chart = Section("c", (Column("Table"), Column("Deals", "number")), kind="chart")
    document = samples.one_section(chart, [("A", 30), ("B", 10)])
    ((page, _),) = compose(document, PAPERS["portrait"], catalogue_of)
    long, short = (m for s in page for m in s.marks if isinstance(m, Box) and min(m[2:4]) > 5)
    assert long.width == pytest.approx(3 * short.width)


@pytest.mark.parametrize("kind", ["text", "date"])
@pytest.mark.parametrize("values", [[0], [None, 0], [-5, -900], [1] * 365, [10**11, -3]])
def test_a_chart_takes_any_values(kind, values):
    chart = Section("c", (Column("Day", kind), Column("Income", "money")), kind="chart")
    assert_within_the_margins(samples.one_section(chart, [("1 May", value) for value in values]))


def test_each_statement_can_have_its_own_page_and_signature():
    asha, farida = page_texts(render_pdf(samples.statements(page_per_part=True)))
    assert "Asha Mehta Member 0012" in asha
    assert "Farida Irani Member 0216 Account Nothing was charged." in farida
    assert all("Sample Gymkhana" in page and "Treasurer" in page for page in (asha, farida))
    assert page_count(render_pdf(samples.statements(page_per_part=False))) == 1


def test_a_roll_is_80_mm_wide_and_as_long_as_its_content():
    rolls = [render_pdf(samples.ledger(n).on("roll")) for n in (2, 90)]
    assert [page_count(roll) for roll in rolls] == [1, 1]
    short, long = (page_image(roll, 0, 1) for roll in rolls)
    assert short.points[0] == long.points[0] == pytest.approx(226.77, abs=0.01)
    assert short.points[1] < 300 < 842 < long.points[1]


def test_a_cell_longer_than_a_page_loses_nothing():
    words = [f"w{at}" for at in range(3000)]
    document = samples.one_section(REMARKS, [(" ".join(words), 100), ("Z" * 500, 100)])
    text = pdf_text(render_pdf(document))
    assert re.findall(r"\bw\d+", text) == words
    assert text.count("Z") == 500
    assert_within_the_margins(document)


def test_markup_is_only_text():
    remark = r"<b>A&amp;B</b> (x\) Tj <img src='a'/>"
    assert remark in pdf_text(render_pdf(samples.one_section(REMARKS, [(remark, None)])))


@settings(max_examples=40)
@given(st.text() | st.text("क्षिशर्माકીર્તિ (),♠\n\t\u200d\ud800W"), st.sampled_from(list(PAPERS)))
def test_any_text_prints_within_the_margins(text, page):
    layout = samples.statements(page_per_part=False).layout
    part = Part(text, ((text, text),), {"account": [(text,) * 6]})
    document = samples.document(layout, club=text, subtitle=text, parts=[part]).on(page)
    assert_within_the_margins(document)
    assert page_count(render_pdf(document)) >= 1


def test_each_script_gets_its_font_and_punctuation_stays_whole():
    found = [(run.font.fontName.split("-")[0], run.text) for run in runs("(क्षि) શાહ, 4♠ ₹", False)]
    assert found == [
        ("NotoSans", "("),
        ("NotoSansDevanagari", "क्षि"),
        ("NotoSans", ") "),
        ("NotoSansGujarati", "શાહ"),
        ("NotoSans", ", 4"),
        ("NotoSansSymbols2", "♠"),
        ("NotoSans", " ₹"),
    ]


@pytest.mark.parametrize(("conjunct", "short_i"), [("क्ष", "ि"), ("ક્ષ", "િ")])
def test_a_conjunct_is_one_glyph_and_a_short_i_goes_before_it(conjunct, short_i):
    (joined,) = runs(conjunct, False)[0].glyphs
    _, second = runs(conjunct + short_i, False)[0].glyphs
    assert second.character == joined.character


def test_indian_names_can_be_searched_for():
    text = pdf_text(render_pdf(samples.one_section(REMARKS, [("क्षितिज", 1), ("કીર્તિ", 2)])))
    assert "क्षितिज" in text
    assert "કીર્તિ" in text


def test_a_long_word_is_set_smaller_sooner_than_divided():
    lines = wrap("Dr Balasubramanian", Style(10), 50)
    title, name = placed(lines, Style(10), x=0, y=0, width=50)
    assert (title.line, title.style.size, name.line) == ("Dr", 10, "Balasubramanian")
    assert name.style.width(name.line) == pytest.approx(50)


def test_a_long_word_is_divided_between_syllables():
    assert wrap("क्षि" * 3, Style(10), 12) == ["क्षि"] * 3


def test_progress_counts_the_pages_and_can_cancel():
    seen = []
    pages = page_count(render_pdf(samples.ledger(100), lambda *step: seen.append(step)))
    assert seen == [(done, pages) for done in range(1, pages + 1)]
    with pytest.raises(ZeroDivisionError):
        render_pdf(samples.ledger(100), lambda done, _: done / 0)
    assert page_count(render_pdf(samples.ledger(100))) == pages


def test_a_page_comes_as_black_and_white_pixels():
    pdf = render_pdf(samples.settlement(2, 2))
    image = page_image(pdf, 0, 2)
    assert (image.width, image.height) == (1191, 1684)
    assert len(image.pixels) == image.stride * image.height >= 3 * 1191 * 1684
    assert {0, 255} <= set(image.pixels)
    with pytest.raises(IndexError):
        page_image(pdf, 1, 2)
