"""Collects every sentence that a user reads, from the code, the pages and the data files."""

import ast
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from polib import POEntry

from rummyclub.document import layout_names, load_layout
from rummyclub.text.messages import InSense, Message
from rummyclub.web.wording import templates_in

ROOT = Path(__file__).parents[2]
_SENSES = ("in_sense", "tr_sense")
# The functions that take templates, and how many each takes.
_TEMPLATES = {"msg": 1, "tr": 1, "plural": 2, "tr_plural": 2, **dict.fromkeys(_SENSES, 2)}


class Sentence(NamedTuple):
    one: str
    many: str = ""
    sense: str = ""

    @classmethod
    def of(cls, entry: POEntry) -> "Sentence":
        return cls(entry.msgid, entry.msgid_plural, entry.msgctxt or "")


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
        name = getattr(call.func, "id", "")
        if count := _TEMPLATES.get(name):
            templates = [getattr(argument, "value", None) for argument in call.args[:count]]
            if name in _SENSES and isinstance(call.args[0], ast.Name):
                continue  # It passes on a caller's or a layout's, which is collected there.
            if not all(isinstance(template, str) for template in templates):
                raise ValueError(f"{path}:{call.lineno}: a template must be a literal.")
            if name in _SENSES:
                yield Sentence(templates[1], sense=templates[0])
            else:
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
        yield Sentence(str(value), sense=value.sense if isinstance(value, InSense) else "")
    elif isinstance(value, msgspec.Struct):
        yield from _in_layout(msgspec.structs.astuple(value))
    elif isinstance(value, tuple):
        for item in value:
            yield from _in_layout(item)
