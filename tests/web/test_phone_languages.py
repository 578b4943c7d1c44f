"""Each phone picks its own language, and nothing on a page bypasses the catalogue."""

import re

import pytest

from rummyclub.desk.core.languages import catalogue_of
from rummyclub.store import tables
from rummyclub.web import wording
from tests.desk.ledgers import rows
from tests.printing.languages import Shouting
from tests.web.phones import pairing_code, token_of
from tests.web.test_phone_feel import FETCHED

PLAYERS = ["Asha", "Om", "Hema", "Jaya"]
LATIN = "[...document.querySelectorAll('main [aria-label]')].map((one) => one.ariaLabel).join(' ')"
PIECES = re.compile(
    r"""//.*|/\*(?s:.*?)\*/|(?P<worded>\bt\(\s*)?(?P<text>"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|`[^`]*`)"""
)
SHOWN = re.compile(r"""\b(button|note|bar|say|gone|textField)\($|\bh\("[^"]*", $|label": $""")
PROSE = re.compile(r"\b[A-Z][a-z]+\b|(?<![-.\w])[a-z]{2,} [a-z]{2,}")
# Headers, a pair of classes, and the name under which something is kept on the phone.
NOT_SHOWN = {"Content-Type", "Accept-Language", "Bearer", "picture close", "unread picture"}


def bypassing(script):
    """The words in a script that are not given to `t`."""
    for piece in PIECES.finditer(script):
        text = re.sub(r"\$\{.*?\}", "", piece["text"] or "")[1:-1].strip()
        shown = SHOWN.search(script[: piece.start()][-60:]) and re.search("[a-z]{2}", text)
        if (shown or PROSE.search(text)) and not piece["worded"] and text not in NOT_SHOWN:
            yield text


def test_no_script_has_words_of_its_own():
    scripts = sorted(wording.STATIC.glob("*.js"))
    assert [text for one in scripts for text in bypassing(one.read_text("utf-8"))] == []
    assert re.findall(r">\s*([^<\s][^<]*)<", (wording.STATIC / "index.html").read_text()) == [
        *("Rummy Club", "{needs_script}")
    ]


@pytest.mark.parametrize(
    "line", ['x ? t("Yes") : "No"', "f(`${name} has won`)", 'h("small", "extra")', "say('done')"]
)
def test_words_that_bypass_the_catalogue_are_found(line):
    assert len(list(bypassing(line))) == 1


def test_a_browser_without_scripts_is_told_so_in_its_own_language(line, monkeypatch):
    monkeypatch.setattr(wording, "catalogue_of", {"mr": Shouting(), "en": catalogue_of("en")}.get)
    for wanted, told in ("mr-IN,en;q=0.8", "THIS PAGE NEEDS"), ("fr", "This page needs"):
        assert f"<noscript>{told}" in line.http.get("/", headers={"Accept-Language": wanted}).text


def test_a_usual_reason_is_shown_in_the_phones_language_and_kept_in_english(club, phone):
    say = catalogue_of("gu").gettext
    club.deal(club.open(PLAYERS))
    device = phone(pairing_code(club), locale="gu")
    device.tap(say("Pair this device"))
    device.choose("Table 1")
    device.choose("Asha")
    device.tap(say("Make it void"), say("Make it void"), say("Wrong table"))
    device.sees(say("Fine a player"))
    assert [one.reason for one in rows(club, tables.action) if one.reason] == ["Wrong table"]


def english_on(phone):
    shown = f"{phone.text()} {phone.page.evaluate(LATIN)}"
    return set(re.findall(r"[A-Za-z][a-z]+", shown)) - {*PLAYERS, "Table"}


def test_two_phones_at_one_table_speak_two_languages(club, phone):
    say = catalogue_of("gu").gettext
    sitting = club.open(PLAYERS)
    ours, theirs = phone(token_of(club, sitting)), phone(token_of(club, sitting), locale="mr-IN")
    theirs.sees(catalogue_of("mr").gettext("Call staff"))
    assert sum(size for _, size in theirs.page.evaluate(FETCHED)) < 150_000

    ours.tap("Enter deal 1", "Winner", "4", "‹ Back", "अ A", "ગુજરાતી")
    ours.sees(say("Call staff"))
    assert english_on(ours) == set()
    ours.page.locator("button.main").click()
    ours.holds("W", "4", "", "")
    assert english_on(ours) == set()
    ours.tap("0", say("Next"), say("Pack"), say("Pack"), say("Check and send"))
    ours.sees(say("To send it, tap your own name"))
    assert english_on(ours) == set()
    ours.tap("Asha")
    theirs.sees("₹")
    assert english_on(theirs) == set()
