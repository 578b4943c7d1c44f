"""The command line's words follow the language being spoken, and its JSON does not."""

import json
import re
from pathlib import Path

import pytest

from rummyclub.cli import main
from rummyclub.text.messages import speaking
from tests.printing.languages import Shouting
from tests.printing.reading import pdf_text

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


@pytest.mark.parametrize("language", ["hi", "mr", "gu"])
@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["tiles", "--help"],
        ["tiles", "R1", "R2", "R3"],
        ["tiles", "--batc"],
        ["tiles", "--rules"],
        ["settle"],
        ["verify", "X1"],
        ["read", "--indices", "3", "X1"],
        ["members", "import", "X1"],
    ],
)
def test_the_flag_leaves_no_english_and_holds_for_one_command(capsys, language, arguments):
    status = main(["--lang", language, *arguments])
    typed = r"--[\w-]+|rummyclub( [a-z]+)*|(?m:^  [a-z]+ )|en\|hi\|mr\|gu|club-\d+|rummikub"
    answer = re.sub(typed, "", "".join(capsys.readouterr()))
    assert not re.search(r"\b[A-Za-z][a-z]+ [a-z]+\b|Usage|Error|Options", answer), answer
    assert main(arguments) == status
    assert not re.search("[\u0900-\u0aff]", "".join(capsys.readouterr()))


def test_a_language_that_is_not_offered_is_named(capsys):
    assert main(["--lang", "fr", "tiles", "R1"]) == 2
    assert "--lang must be en, hi, mr or gu, not 'fr'." in capsys.readouterr().err


def test_a_report_is_saved_in_the_language_asked_for(club, tmp_path, capsys):
    def saved(*language):
        out = tmp_path / "book.pdf"
        arguments = ["--db", str(club.location), "report", "cash-book", "--out", str(out)]
        assert main([*language, *arguments]) == 0
        return pdf_text(out.read_bytes()) + capsys.readouterr().out

    hindi, english = saved("--lang", "hi"), saved()
    assert english.count("Cash book") > hindi.count("Cash book") == 0
    assert re.search("[क-ह]", hindi)
    assert not re.search("[क-ह]", english)
