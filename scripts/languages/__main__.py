"""Brings the catalogues up to date with the code, and lists what a translator has still to do.

python -m scripts.languages [NEW_LANGUAGE]...
"""

import sys

import polib

from scripts.languages.checks import faults
from scripts.languages.sentences import ROOT, Sentence, sentences

FOLDER = ROOT / "resources" / "languages"


def updated(old: polib.POFile, wanted: dict[Sentence, str]) -> polib.POFile:
    """Sorted by file, and with no line numbers, so that a change of code changes few lines."""
    known = {Sentence.of(entry): entry for entry in old}
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    for sentence, file in wanted.items():
        blank = {"msgid_plural": sentence.many, "msgstr_plural": {0: "", 1: ""}}
        entry = known.get(sentence)
        if entry is None:
            entry = polib.POEntry(msgid=sentence.one, **(blank if sentence.many else {}))
        entry.msgctxt = sentence.sense or None
        entry.occurrences = [(file, "")]
        new.append(entry)
    return new


def started(language: str) -> polib.POFile:
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Project-Id-Version": "Rummy Club",
        "Language": language,
        "Language-Team": language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    return catalogue


def main(new_languages: list[str]) -> int:
    wanted, found = sentences(), []
    for language in sorted({path.stem for path in FOLDER.glob("*.po")} | set(new_languages)):
        path = FOLDER / f"{language}.po"
        catalogue = updated(polib.pofile(str(path)) if path.exists() else started(language), wanted)
        catalogue.save(str(path), newline="\n")
        found += [f"{path.name}: {fault}" for fault in faults(catalogue, wanted)]
    print(*found, f"{len(wanted)} sentences, {len(found)} faults.", sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
