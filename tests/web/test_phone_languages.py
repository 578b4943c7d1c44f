"""Each phone picks its own language, and nothing on a page bypasses the catalogue."""

import re

from rummyclub.desk.core.languages import catalogue_of
from tests.web.phones import token_of
from tests.web.test_phone_feel import FETCHED

PLAYERS = ["Asha", "Om", "Hema", "Jaya"]
LATIN = "[...document.querySelectorAll('main [aria-label]')].map((one) => one.ariaLabel).join(' ')"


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
