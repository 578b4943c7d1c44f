"""The command line's words follow the language being spoken, and its JSON does not."""

import json
from pathlib import Path

import pytest

from rummyclub.cli import main
from rummyclub.text.messages import speaking
from tests.printing.languages import Shouting

SHEET = str(Path(__file__).parents[1] / "cases" / "evening.csv")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--help"], "RUN A CLUB'S CARD ROOM."),
        (["report", "--help"], "THE LAST DAY."),
        (["members", "import", "--help"], "ALL OR NOTHING."),
        (["tiles", "R1", "R2", "R3"], "THE TILES CAN ALL BE ARRANGED."),
        (["tiles"], "GIVE EITHER THE TILES"),
        (["members", "import", "nowhere.csv"], "THERE IS NO FILE CALLED nowhere.csv."),
        (["settle", SHEET, "--rules", "club-21", "--stake", "0"], "STAKE: POINTS ONLY"),
    ],
)
def test_help_answers_and_refusals_are_put_into_words(capsys, arguments, expected):
    with speaking(Shouting()):
        main(arguments)
    assert expected in "".join(capsys.readouterr())


def test_json_stays_in_english(capsys, tmp_path):
    (questions := tmp_path / "questions").write_text("{}\n")
    with speaking(Shouting()):
        main(["tiles", "--batch", str(questions)])
    assert json.loads(capsys.readouterr().out) == {"error": 'The line has no "tiles".'}
