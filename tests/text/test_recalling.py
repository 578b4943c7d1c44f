"""A sentence that was kept in English is shown as it would have been said."""

import pytest

from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk, Request
from rummyclub.desk.core.languages import catalogue_of
from rummyclub.desk.demo import fill
from rummyclub.text.catalogues import Catalogue
from rummyclub.text.messages import msg
from rummyclub.text.recalling import recalled
from tests.printing.languages import Shouting


class Loud(Shouting, Catalogue):
    templates = (
        ("{name} paid {amount}.", ""),
        ("{name} owes {other} {what}.", ""),
        ("{table}: {what}", ""),
        ("{count} deal is void. Sorry.", "{count} deals are void. Sorry."),
        ("{items} and {last}", ""),
        ("{who} left. Reason: {reason}", ""),
        ("May", ""),
    )


@pytest.mark.parametrize(
    ("kept", "shown"),
    [
        ("R. K. Shah paid ₹1,00,000.50.", "R. K. Shah PAID ₹1,00,000.50."),
        ("Om paid ₹5. 2 deals are void. Sorry.", "Om PAID ₹5. 2 DEALS ARE VOID. SORRY."),
        ("Table 1: 1 deal is void. Sorry.", "Table 1: 1 DEAL IS VOID. SORRY."),
        ("May and Om left. Reason: tea and cake", "May AND Om LEFT. REASON: TEA AND CAKE"),
        ("Om paid ₹5. Said by an old release.", "Om PAID ₹5. Said by an old release."),
        ("Om {name} paid ₹5.", "Om {name} PAID ₹5."),
        ("Worded long ago and since changed", "Worded long ago and since changed"),
        # Nothing shows where the name ends.
        ("Om owes Asha Rao two teas.", "Om owes Asha Rao two teas."),
    ],
)
def test_names_and_figures_are_carried_over(kept, shown):
    assert recalled(kept) == kept
    assert recalled(kept).worded(Loud()) == shown


def test_the_trail_of_an_evening_reads_as_it_was_said(tmp_path, monkeypatch):
    said, do = [], Request.do

    def listening(*arguments, **named):
        said.append((done := do(*arguments, **named)).summary)
        return done

    monkeypatch.setattr(Request, "do", listening)
    with Desk(tmp_path / "club.sqlite", COMMAND_LINE, durable=False) as desk:
        fill(desk, days=1)
    hindi = catalogue_of("hi")
    again = [(recalled(str(one)).worded(hindi), one.worded(hindi)) for one in set(said)]
    assert len(again) > 100
    assert [pair for pair in again if pair[0] != pair[1]] == []


def test_a_whole_template_wins_over_the_same_words_pieced_together():
    hindi = catalogue_of("hi")
    saved = msg("{table}: deal {number} saved.", table="Table 1", number=2)
    assert recalled(str(saved)).worded(hindi) == saved.worded(hindi)
