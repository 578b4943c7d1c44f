import json

from rummyclub.cli import main


def test_json(capsys):
    assert main(["tiles", "--json", "r3", "J", "R1"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer == {"arrangeable": True, "melds": [["R1", "J", "R3"]]}


def test_readable_text(capsys):
    assert main(["tiles", "J", "J", "J"]) == 0
    assert capsys.readouterr().out == "The tiles can all be arranged.\nJ J J\n"


def test_bad_input_exits_2(capsys):
    assert main(["tiles", "G7"]) == 2
    assert "'G7' is not a tile" in capsys.readouterr().err
    assert main(["tiles"]) == 2


def test_the_batch_goes_on_after_a_bad_line(tmp_path, capsys):
    (tmp_path / "in.jsonl").write_text('{"tiles": "R1 R1 R1"}\n{"tiles": "R1 R2"}\n')
    assert main(["tiles", "--batch", str(tmp_path / "in.jsonl")]) == 0
    bad, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert "3 copies of R1" in bad["error"]
    assert good == {"arrangeable": False, "melds": []}
