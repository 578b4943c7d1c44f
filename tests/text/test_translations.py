"""Each shipped catalogue has every sentence, and nothing else. `scripts.languages` updates them."""

import polib
import pytest

from scripts.languages.checks import faults
from scripts.languages.sentences import ROOT, Sentence, sentences

HEAD = {"Language": "hi", "Plural-Forms": "nplurals=2; plural=(n != 1);"}


def test_the_catalogues_are_complete_and_keep_to_the_glossary():
    wanted = sentences()
    for language in ("hi", "mr", "gu"):
        catalogue = polib.pofile(str(ROOT / "resources" / "languages" / f"{language}.po"))
        assert list(faults(catalogue, wanted)) == [], language


def found(wanted, **entry):
    catalogue = polib.POFile()
    catalogue.metadata = HEAD
    catalogue.append(polib.POEntry(**entry))
    return [fault.split(":")[0] for fault in faults(catalogue, [wanted])]


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("{name} की किटी (G5)", None),
        ("", "not translated"),
        ("की किटी (G5)", "placeholders differ"),
        ("{name} की किटी", "must keep G5"),
        ("{name} की किटी (G5) ५", "letters or digits of another script"),
        ("{name} का कोष (G5)", "the glossary has किटी"),
    ],
)
def test_a_faulty_translation_is_found(translation, fault):
    english = "{name}'s kitty (G5)"
    assert found(Sentence(english), msgid=english, msgstr=translation) == [fault] * bool(fault)


def test_a_reworded_sentence_and_a_lost_plural_are_found():
    assert found(Sentence("Today"), msgid="To-day", msgstr="आज") == ["missing", "stale"]
    days = Sentence("{count} day", "{count} days")
    entry = {"msgid": days.one, "msgid_plural": days.many, "msgstr_plural": {0: "{count} दिन"}}
    assert found(days, **entry) == ["needs 2 plural forms"]
