"""What can be wrong with a catalogue, short of its meaning."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from polib import POEntry, POFile

from rummyclub.text.catalogues import fits
from scripts.languages.sentences import ROOT, Sentence

GLOSSARY = ROOT / "docs" / "glossary.md"
_PLACEHOLDER = re.compile(r"\{[\w.]+(:[^{}|]*)?\}|\{[\w.]+:")
_NO_TERM = re.compile("Rummy Club|points out|point it at")
# What is typed or looked up just as it is written: flags, clause numbers, keys and entry codes.
_KEPT = re.compile(r"(?a)--[a-z-]+|\b(?:G\d+|\d\d\.\d+|F\d\d?|Ctrl|Alt|W|P|MP|DP|WR|ED|JK)\b")
_OTHER_DIGITS = re.compile(r"(?![0-9])\d")
_WRONG_SCRIPT = {
    "hi": "[\u0980-\u0dff]",
    "mr": "[\u0980-\u0dff]",
    "gu": "[\u0900-\u0a7f\u0b00-\u0dff]",
}


def faults(catalogue: POFile, wanted: Iterable[Sentence]) -> Iterator[str]:
    language, wanted = catalogue.metadata["Language"], set(wanted)
    held = {Sentence.of(entry): entry for entry in catalogue}
    yield from (f"missing: {one}" for one, *_ in sorted(wanted - held.keys()))
    yield from (f"stale: {one}" for one, *_ in sorted(held.keys() - wanted))
    singulars = Counter(one for one, many, _ in wanted if many)
    yield from (f"two plurals: {one}" for one, count in singulars.items() if count > 1)
    count = int(re.findall(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[0])
    for entry in catalogue:
        yield from (f"{fault}: {entry.msgid}" for fault in entry_faults(entry, language, count))


def entry_faults(entry: POEntry, language: str, plurals: int) -> Iterator[str]:
    forms = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
    if not entry.translated():
        yield "not translated"
        return
    if entry.msgid_plural and len(forms) != plurals:
        yield f"needs {plurals} plural forms"
    if not fits(entry):
        yield "placeholders differ"
    english = _NO_TERM.sub("", _PLACEHOLDER.sub("", entry.msgid_plural or entry.msgid))
    for form in forms:
        if _OTHER_DIGITS.search(form) or re.search(_WRONG_SCRIPT.get(language, "$^"), form):
            yield "letters or digits of another script"
        if lost := set(_KEPT.findall(english)) - set(_KEPT.findall(form)):
            yield f"must keep {' '.join(sorted(lost))}"
    for term, usual in _glossary(language).items():
        if term.search(english) and not any(word in forms[-1] for word in usual):
            yield f"the glossary has {' or '.join(usual)}"


@cache
def _glossary(language: str) -> dict[re.Pattern[str], list[str]]:
    """Each English term, with the words or stems of which a translation must have one."""
    lines = GLOSSARY.read_text("utf-8").splitlines()
    head, _, *rows = ([c.strip() for c in line.split("|")[1:-1]] for line in lines if "|" in line)
    column = next((at for at, name in enumerate(head) if f"`{language}`" in name), None)
    if column is None:
        return {}
    return {
        re.compile(rf"(?<![-`/\w]){row[0]}(s|es)?\b(?![-`/=]|\.\w)", re.IGNORECASE): [
            word.strip(" -") for word in row[column].split(",")
        ]
        for row in rows
    }
