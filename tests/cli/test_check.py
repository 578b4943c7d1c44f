import json
import subprocess
import sys

import pytest

from rummyclub.cli import main

HAND = ["--rules", "basic", "s345 2D 5C KH QH"]
LINE = json.dumps({"rules": "basic", "cards": "♠345 2D 5C KH QH", "note": 1}, ensure_ascii=False)
ANSWER = {
    "valid": False,
    "ways": [],
    "count": 27,
    "melds": [{"kind": "pure", "cards": ["3S", "4S", "5S"]}],
    "unmatched": ["KH", "QH", "5C", "2D"],
    "spare": [],
    "discard": None,
}


def batch(tmp_path, capsys, raw):
    (tmp_path / "in.jsonl").write_bytes(raw)
    assert main(["check", "--batch", str(tmp_path / "in.jsonl")]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_an_invalid_hand_is_a_job_done(capsys):
    assert main(["check", "--json", *HAND]) == 0
    assert json.loads(capsys.readouterr().out) == ANSWER


def test_readable_text(capsys):
    hand = ["s345", "h567", "djq", "8C", "cqka", "2D", "9D"]
    options = ["--rules", "club-13", "--joker", "9C", "--neighbours", "--drawn"]
    assert main(["check", *options, *hand]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Valid by melds (rules 13.10–14)."
    assert {"pure       3S 4S 5S", "discard    2D"} <= set(lines)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([*HAND, "ZZ"], "'ZZ' is not a card"),
        ([*HAND, "AS"], "has 8 cards"),
        (["--rules", "club-13", "AS"], "cut card"),
        (["AS"], "Give --rules"),
        (["--batch", "-", *HAND], "each line gives its own"),
        (["--batch", "missing.jsonl"], "missing.jsonl"),
    ],
)
def test_bad_input_exits_2_with_a_sentence(capsys, arguments, words):
    assert main(["check", *arguments]) == 2
    output = capsys.readouterr()
    assert words in output.err
    assert not output.out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_batch_however_it_was_saved(tmp_path, capsys, encoding, end):
    raw = end.join(["", LINE, " ", LINE]).encode(encoding)
    assert batch(tmp_path, capsys, raw) == [ANSWER, ANSWER]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (b"AS \xff", "not JSON"),
        (b"[1]", "JSON object"),
        pytest.param(b"[" * 100_000, "too deep", id="deep"),
        (b'{"rules": "basic"}', 'no "cards"'),
        (b'{"rules": 13, "cards": "AS"}', '"rules" must be text'),
        (b'{"rules": "basic", "cards": "AS", "drawn": "no"}', '"drawn" must be true or false'),
    ],
)
def test_the_batch_goes_on_after_a_bad_line(tmp_path, capsys, line, words):
    bad, good = batch(tmp_path, capsys, line + b"\n" + LINE.encode())
    assert words in bad["error"]
    assert good == ANSWER


def test_each_line_is_answered_before_the_next_is_sent():
    command = [sys.executable, "-m", "rummyclub", "check", "--batch", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for _ in range(2):
            process.stdin.write(LINE.encode() + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline()) == ANSWER
    assert process.returncode == 0
