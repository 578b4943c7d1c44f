"""The views under hard conditions. `Phone.sees` checks that each one fits."""

import pytest

from rummyclub.desk.core import people
from tests.web.phones import NAME, paired, token_of

FETCHED = """performance.getEntries()
    .filter((one) => one.transferSize >= 0).map((one) => [one.name, one.transferSize])"""
MARKUP = "<img src=x onerror=alert(1)>"
LONG = "Venkatanarasimharajuvaripeta Subramaniam"


@pytest.mark.parametrize(("text_size", "scheme"), [(16, "light"), (32, "dark")])
def test_views_fit_and_keys_stand_still_with_awkward_names(club, phone, text_size, scheme):
    for number, name in enumerate((MARKUP, LONG), 100):
        club.ids[name] = club.desk.do(people.save_person, people.Person(name, str(number))).id
    sitting = club.open(["Asha", LONG, MARKUP, "Om", "Hema", "Jaya"])
    club.deal(sitting)
    look = {"text_size": text_size, "color_scheme": scheme}
    one = phone(token_of(club, sitting), **look)

    def visit(on, *steps):
        for label, words in steps:
            on.choose(label)
            on.sees(words)
            assert on.page.locator("img").count() == 0

    one.sees(MARKUP, LONG)
    assert (
        one.page.evaluate("getComputedStyle(document.body).fontSize") == f"{text_size * 9 // 8}px"
    )
    assert not one.page.evaluate("isSecureContext")
    loaded = one.page.evaluate(FETCHED)
    assert all(address.startswith(f"http://{NAME}:") for address, _ in loaded)
    assert 10_000 < sum(size for _, size in loaded) < 150_000

    visit(
        one, ("Call staff", "What is it"), ("Back", "Enter deal 2"), ("Enter deal 2", "Entry for")
    )
    one.button("5").evaluate("(key) => key.scrollIntoView({block: 'center'})")
    place = one.button("5").bounding_box()
    for key, words in (
        *(("Winner", f"Entry for {LONG}"), ("Middle pack", "pays 60"), ("Pack", "pays 30")),
        *(("9", "pays 9"), ("9", "pays 99"), ("9", "Om: "), ("Rub out", "pays 99")),
        *(("Pack", "Entry for Jaya"), ("Pack", "gets 249")),
    ):
        one.button(key).dispatch_event("click")  # A real click might scroll to the key first.
        one.sees(words)
        assert one.button("5").bounding_box() == pytest.approx(place, abs=1), words
    visit(one, ("More…", "The whole deal"), ("Back", "Next"), ("Count a hand", "cut card"))
    visit(one, ("K♠", "0 of 21"), ("10♥", "1 of 21"), ("Done", "Cut card"), ("10♥", "Remove it"))
    visit(one, ("Remove it", "0 of 21"), ("Back", "Next"), ("Check and send", "your own name"))
    visit(one, ("Hema", "not on the sheet yet"), ("It is right", "To accept it"))
    visit(one, (LONG, "Enter deal 3"), ("Deal 1", "Ask for"), ("Dispute", "committee"))

    device = paired(phone, club, **look)
    visit(device, ("Table 1", "Fine a player"), ("Take back the", "Take it back"))
    visit(device, ("‹ Back", "Fine a player"), ("Fine a", "Fine whom?"), (LONG, "G2"))
    visit(device, ("G2", "Record the fine"), ("Record", "Enter deal 3"), ("Enter deal 3", "Next"))
    visit(device, ("More…", "Ruling"), ("Ruling", "what happened"), ("first open", "Yes"))
