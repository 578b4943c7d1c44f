"""Text to positioned glyphs. ReportLab has no font fallback, so each script is its own run."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import groupby
from typing import Any, NamedTuple

from rummyclub.text.scripts import BLOCKS

_LATIN, _SYMBOLS = "NotoSans", "NotoSansSymbols2"
# The dandas and the joiners serve every script, and go with the letters before them.
_SHARED = "\u0964\u0965\u200c\u200d"
_LETTERS = [f"{chr(block[0])}-{chr(block[-1])}" for block in BLOCKS.values()]
_SCRIPT = re.compile("({})".format("|".join(f"[{own}][{own}{_SHARED}]*" for own in _LETTERS)))
_STAND_INS = str.maketrans({"−": "-", "→": "->", "←": "<-", "≤": "<=", "≥": ">="})
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\ufe00-\ufe0f\ufeff]")
_UNKNOWN = "\ufffd"
# ReportLab addresses glyphs by character, and a conjunct has none. Its own `shapeStr` hands out
# private characters in order of first use, which makes a PDF depend on those made before it.
_FIRST_PRIVATE = 0xE000


class Glyph(NamedTuple):
    """A glyph by its private character, placed from the start of its run, in ems."""

    character: str
    x: float
    y: float


class Run(NamedTuple):
    """Text in one font, with its width in ems. Only Indian scripts have `glyphs`."""

    font: Any
    text: str
    width: float
    glyphs: tuple[Glyph, ...] = ()


@lru_cache(maxsize=50_000)
def runs(text: str, bold: bool) -> tuple[Run, ...]:
    """One line of text, ready to draw."""
    if text.isascii() and text.isprintable():
        return (_plain(text, _font(_LATIN, bold)),)
    found: list[Run] = []
    for at, piece in enumerate(_SCRIPT.split(unicodedata.normalize("NFC", text))):
        if at % 2:
            script = next(name for name, block in BLOCKS.items() if ord(piece[0]) in block)
            found.append(_shaped(piece, _LATIN + script, bold))
            continue
        visible = _INVISIBLE.sub("", piece).translate(_STAND_INS)
        for family, letters in groupby(visible, _family):
            shown = "".join(letter if family else _UNKNOWN for letter in letters)
            found.append(_plain(shown, _font(family or _LATIN, bold and family != _SYMBOLS)))
    return tuple(found)


@lru_cache(maxsize=50_000)
def ems(text: str, bold: bool) -> float:
    """The width of one line of text, at a size of one point."""
    return sum(run.width for run in runs(text, bold))


@cache
def _family(letter: str) -> str:
    having = (name for name in (_LATIN, _SYMBOLS) if ord(letter) in _widths(_font(name, False)))
    return next(having, "")


def _widths(font: Any) -> dict[int, float]:
    widths: dict[int, float] = font.face.charWidths
    return widths


def _plain(text: str, font: Any) -> Run:
    widths = _widths(font)
    return Run(font, text, sum([widths.get(ord(letter), 1000) for letter in text]) / 1000)


@lru_cache(maxsize=10_000)
def _shaped(word: str, family: str, bold: bool) -> Run:
    import uharfbuzz

    font, shaper = _shaper(family, bold)
    buffer = uharfbuzz.Buffer()
    buffer.add_str(word)
    buffer.guess_segment_properties()
    buffer.language = "und"  # Left alone, it follows the computer's locale.
    uharfbuzz.shape(shaper, buffer)
    em, pen, glyphs = shaper.face.upem, 0, []
    for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        character = chr(_FIRST_PRIVATE + glyph.codepoint)
        glyphs.append(Glyph(character, (pen + place.x_offset) / em, place.y_offset / em))
        pen += place.x_advance
    return Run(font, word, pen / em, tuple(glyphs))


@cache
def _shaper(family: str, bold: bool) -> tuple[Any, Any]:
    """The font with a private character for every glyph, and HarfBuzz's view of it."""
    import uharfbuzz

    font = _font(family, bold)
    shaper = uharfbuzz.Font(uharfbuzz.Face(_font_file(font.fontName)))
    for glyph in range(shaper.face.glyph_count):
        font.face.charToGlyph[_FIRST_PRIVATE + glyph] = glyph
        _widths(font)[_FIRST_PRIVATE + glyph] = font.pdfScale(shaper.get_glyph_h_advance(glyph))
    return font, shaper


@cache
def _font(family: str, bold: bool) -> Any:
    from reportlab.pdfbase.ttfonts import TTFont

    name = f"{family}-{'Bold' if bold else 'Regular'}"
    return TTFont(name, BytesIO(_font_file(name)), asciiReadable=False)


def _font_file(name: str) -> bytes:
    return (files("rummyclub.resources") / "fonts" / f"{name}.ttf").read_bytes()
