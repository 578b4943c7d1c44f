"""Each print button of the office's screens opens the right paper in the real preview."""

import pytest

from rummyclub.desk.discipline import fines
from tests.printing.reading import pdf_text
from tests.ui.driving import click, dialog, keys


@pytest.fixture
def printed(qtbot, window):
    def read():
        with qtbot.waitSignal(dialog(window).preview.job.made, timeout=60_000) as made:
            pass
        click(window, "Close")
        return pdf_text(made.args[0])

    return read


def test_a_tables_papers(window, club, printed):
    club.deal(club.open(3), Asha="W", Bharat=10, Chitra=33)
    window.hub.go("settle")
    click(window, "Player's slip")
    assert "₹86" in printed()
    click(window, "Count the kitty")
    keys(window, "17", "<Return>")
    click(window, "Print kitty slip")
    assert "₹17" in printed()
    click(window, "Settle and close")
    click(window, "Print the settlement")
    click(window, "Close the table")
    assert "₹66" in printed()


@pytest.mark.on_both
def test_the_clubs_papers(window, club, printed):
    club.desk.do(fines.fine, club["Om"], "G1")
    window.hub.go("members", person=club["Om"])
    click(window, "Take payment")
    keys(window, "73")
    click(window, "Print the receipt")
    click(window, "Take payment")
    assert "2025-26/0001" in printed()
    click(window, "Statement")
    assert "₹27" in printed()
    click(window, "Results")
    assert "No game was played." in printed()
    click(window, "Card")
    assert "Member number: 0014" in printed()
    window.hub.go("settle", tab="day")
    keys(window, "73", "<Return>", "<Return>")
    assert "₹73" in printed()
