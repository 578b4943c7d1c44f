from dataclasses import replace

import pytest

from rummyclub.desk.admin import setup
from rummyclub.desk.core import lookups
from rummyclub.desk.core.languages import catalogue_of
from rummyclub.printing import page_count, page_image
from rummyclub.text.messages import speaking
from tests.desk.reports.printed import made, missing, text

A4_POINTS = (595.28, 841.89)


@pytest.mark.parametrize("language", ["en", "hi", "mr", "gu"])
def test_it_is_one_a4_page_under_a_long_letterhead(club, language):
    name = "The Gulmohar Gymkhana and Residents' Recreation Association, Card Room and Annexe"
    address = "\n".join(["12 Station Road"] * 6)
    settings = replace(club.desk.ask(lookups.settings), name=name, address=address)
    club.desk.do(setup.save_settings, settings)
    with speaking(catalogue_of(language)):
        pdf = made(club, "desk-card", ".pdf")
    assert page_count(pdf) == 1
    assert page_image(pdf, 0, 0.01).points == pytest.approx(A4_POINTS, abs=0.01)


def test_it_has_the_evenings_work_the_slips_the_entries_and_the_keys(club):
    assert not missing(
        text(club, "desk-card"),
        "Leave the table Type the player's name, and press F5.",
        "The wrong namesake came in Press the person and choose “Wrong person…”.",
        *("W or * Winner", "P or / Pack", "MP or // Middle pack", "OUT or - Sat out"),
        *("DP Double pack", "WR 41 Wrong rummy", "SD 95 Saw the deck", "CD 23 Came down"),
        *("9 said 6 Miscounted", "34 ADV Advised", "P LC Luck check", "34 Count"),
        "F3 Lobby board",
        "Ctrl+H Count this player's hand",
    )
