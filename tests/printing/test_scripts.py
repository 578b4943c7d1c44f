import pytest

from rummyclub.document import Column, Section
from rummyclub.printing import render_pdf
from rummyclub.printing.fonts import runs
from rummyclub.printing.marks import Style, wrap
from tests.printing import samples
from tests.printing.names import NAMES
from tests.printing.reading import pdf_text

MISSING = "\ue000"  # Glyph 0 of any font.


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("script", NAMES)
def test_a_name_and_its_danda_are_set_in_the_font_of_its_script(script, bold):
    first, _, last = runs(f"{NAMES[script]}।", bold)
    assert last.text.endswith("।")
    for word in (first, last):
        assert word.font.fontName == f"NotoSans{script}-{'Bold' if bold else 'Regular'}"
        assert word.glyphs
        assert MISSING not in [glyph.character for glyph in word.glyphs]


@pytest.mark.parametrize("conjunct", ["ক্ষ", "ਪ੍ਰ", "ಕ್ಷ", "ക്ഷ", "କ୍ଷ", "க்ஷ", "క్ష"])
def test_a_conjunct_loses_its_virama_and_is_never_divided(conjunct):
    assert len(runs(conjunct, False)[0].glyphs) < len(conjunct)
    assert wrap(conjunct * 3, Style(10), 1) == [conjunct] * 3


@pytest.mark.parametrize("syllable", ["কে", "ਕਿ", "കെ", "କେ", "கெ"])
def test_a_vowel_sign_that_is_written_first_goes_before_its_consonant(syllable):
    (consonant,) = runs(syllable[0], False)[0].glyphs
    _, second = runs(syllable, False)[0].glyphs
    assert second.character == consonant.character


def test_a_joiner_stays_in_its_word_and_scripts_may_touch():
    assert [run.text for run in runs("ന്\u200dরাম", False)] == ["ന്\u200d", "রাম"]


def test_every_name_can_be_found_in_a_pdf():
    section = Section("names", (Column("Name"),), "Names")
    text = pdf_text(render_pdf(samples.one_section(section, [(one,) for one in NAMES.values()])))
    assert [word for name in NAMES.values() for word in name.split() if word not in text] == []
