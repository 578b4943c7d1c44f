"""The pages' own words, in the language that each phone has picked."""

import json
import re
from html import escape
from pathlib import Path

from rummyclub.desk.core.languages import catalogue_of
from rummyclub.text.messages import msg

STATIC = Path(__file__).parent / "static"
_TEMPLATE = re.compile(r'(?<!function )\bt\(\s*("(?:[^"\\]|\\.)*")?')


def templates_in(script: Path) -> list[str]:
    """What the script gives to `t`, which must be a literal in double quotes."""
    return [json.loads(literal) for literal in _TEMPLATE.findall(script.read_text("utf-8"))]


def page_words(language: str) -> dict[str, str]:
    """Only those that differ from the English, to keep the first load small."""
    translate = catalogue_of(language).gettext
    templates = (one for script in STATIC.glob("*.js") for one in templates_in(script))
    return {one: translate(one) for one in templates if translate(one) != one}


def first_page(language: str) -> str:
    """It has one sentence of its own, for a browser that runs no script."""
    needs = msg("This page needs JavaScript. Switch it on in the browser's settings.")
    page = (STATIC / "index.html").read_text("utf-8")
    return page.format(needs_script=escape(needs.worded(catalogue_of(language)), quote=False))
