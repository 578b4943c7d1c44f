"""Catalogues are read from `.po` files, and a club's own file cannot break the app."""

import pytest

from rummyclub.desk.core.languages import catalogue_of, languages
from rummyclub.text.messages import msg, plural, speaking, words

HEAD = r"""msgid ""
msgstr ""
"Language-Team: தமிழ்\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

"""


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.setenv("RUMMYCLUB_HOME", str(tmp_path))
    (folder := tmp_path / "languages").mkdir()
    catalogue_of.cache_clear()
    yield lambda language, text: (folder / f"{language}.po").write_text(HEAD + text, "utf-8")
    catalogue_of.cache_clear()


def said(language, message):
    with speaking(catalogue_of(language)):
        return words(message)


def test_a_club_adds_a_language_by_leaving_a_file(own):
    own("ta", 'msgid "{n} deal"\nmsgid_plural "{n} deals"\nmsgstr[0] "a {n}"\nmsgstr[1] "b {n}"\n')
    assert list(languages().items())[-1] == ("ta", "தமிழ்")
    counted = [plural("{n} deal", "{n} deals", n, n=n) for n in (0, 1, 2)]
    assert [said("ta", one) for one in counted] == ["a 0", "a 1", "b 2"]
    assert said("ta", msg("Monday")) == "Monday"


@pytest.mark.parametrize("slip", ["over", "{amont} over", "{amount over", "{amount.real}", "{0}"])
def test_a_translation_that_would_lose_its_figure_is_not_used(own, slip):
    own("ta", f'msgid "{{amount}} over"\nmsgstr "{slip}"\n\nmsgid "exact"\nmsgstr "சரி"\n')
    assert said("ta", msg("{amount} over", amount="₹5")) == "₹5 over"
    assert said("ta", msg("exact")) == "சரி"


def test_a_damaged_file_is_logged_and_passed_over(own, caplog):
    own("ta", "this is no catalogue")
    assert said("ta", msg("exact")) == "exact"
    assert "ta.po was not used" in caplog.text
