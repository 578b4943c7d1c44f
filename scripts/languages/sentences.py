"""Collects every sentence that a user reads, from the code, the pages and the data files."""

import ast
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from rummyclub.document import layout_names, load_layout
from rummyclub.text.messages import Message
from rummyclub.web.wording import templates_in

ROOT = Path(__file__).parents[2]
# The functions that take templates, and how many each takes.
_TEMPLATES = {"msg": 1, "tr": 1, "plural": 2, "tr_plural": 2}


class Sentence(NamedTuple):
    one: str
    many: str = ""


def sentences() -> dict[Sentence, str]:
    """Each sentence, with the first file that uses it."""
    found: dict[Sentence, str] = {}
    for pattern, read in (
        ("rummyclub/**/*.py", _in_code),
        ("rummyclub/web/static/*.js", _in_page),
        ("resources/book.toml", _in_book),
        ("resources/rules/*.toml", _in_rules),
    ):
        for path in sorted(ROOT.glob(pattern)):
            for sentence in read(path):
                found.setdefault(sentence, path.relative_to(ROOT).as_posix())
    for name in layout_names():
        for sentence in _in_layout(load_layout(name)):
            found.setdefault(sentence, f"reports/{name}.toml")
    return {sentence: file for sentence, file in found.items() if sentence.one}


def _in_code(path: Path) -> Iterator[Sentence]:
    nodes = ast.walk(ast.parse(path.read_bytes()))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        if count := _TEMPLATES.get(getattr(call.func, "id", "")):
            templates = [getattr(argument, "value", None) for argument in call.args[:count]]
            if not all(isinstance(template, str) for template in templates):
                raise ValueError(f"{path}:{call.lineno}: a template must be a literal.")
            yield Sentence(*templates)


def _in_page(path: Path) -> Iterator[Sentence]:
    return map(Sentence, templates_in(path))


def _in_book(path: Path) -> Iterator[Sentence]:
    book = tomllib.loads(path.read_text("utf-8"))
    for clause in (*book["general"], *book["game"]):
        yield from (Sentence(clause["title"]), Sentence(clause["text"]))
    for phrases in (*book["words"].values(), book["explained"]):
        yield from map(Sentence, phrases.values())


def _in_rules(path: Path) -> Iterator[Sentence]:
    yield Sentence(tomllib.loads(path.read_text("utf-8"))["title"])


def _in_layout(value: Any) -> Iterator[Sentence]:
    if isinstance(value, Message):
        yield Sentence(str(value))
    elif isinstance(value, msgspec.Struct):
        yield from _in_layout(msgspec.structs.astuple(value))
    elif isinstance(value, tuple):
        for item in value:
            yield from _in_layout(item)
