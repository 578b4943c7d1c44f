"""`rummyclub read`."""

import json

from rummyclub.cli import main
from tests.photographs import jpeg, read_as


def test_each_photograph_has_its_line_even_when_some_are_refused(tmp_path, monkeypatch, capsys):
    asked = read_as(monkeypatch, "3S 10H? JK | ? | 3S ?")
    good, damaged, huge, missing = (tmp_path / name for name in ("पत्ते.jpg", "b", "c", "d"))
    good.write_bytes(jpeg())
    damaged.write_bytes(b"no picture")
    with huge.open("wb") as file:
        file.truncate(40 * 2**20 + 1)
    names = [str(path) for path in (damaged, good, huge, missing, tmp_path)]
    assert main(["read", "--json", "--indices", "4", *names]) == 2
    out, err = capsys.readouterr()
    lines = [json.loads(line) for line in out.splitlines()]
    assert lines.pop(1) == {
        "cards": ["3S", "10H", "JK", "3S"],
        "groups": [["3S", "10H", "JK"], ["3S"]],
        "doubtful": ["10H"],
        "unread": 2,
    }
    causes = ("not a JPEG", "limit of 40 MB", "cannot be opened", "cannot be opened")
    assert all(cause in line["error"] for cause, line in zip(causes, lines, strict=True))
    assert f"{huge}: The picture is larger" in err

    assert main(["read", str(good)]) == 0
    assert capsys.readouterr().out == "3S 10H JK | ? | 3S ?\n"
    assert asked == [4, 2]
