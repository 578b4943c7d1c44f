"""Bad arguments and full disks end in one line and the status 2, under any command."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rummyclub.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Uses Linux's devices and limits")

CASES = Path(__file__).parents[1] / "cases"
SETTLE = ["settle", CASES / "evening.csv", "--rules", "club-21", "--stake", "2"]
NOT_UTF8 = os.fsdecode(b"caf\xe9")


def run(*arguments, most_bytes=None, **options):
    """With `most_bytes`, no file can grow beyond that, as on a full disk."""
    if most_bytes:
        import resource

        limit = (most_bytes, most_bytes)
        options["preexec_fn"] = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    command = [sys.executable, "-B", "-m", "rummyclub", *map(str, arguments)]
    return subprocess.run(command, text=True, timeout=60, stderr=subprocess.PIPE, **options)


def assert_one_line(status, said, words):
    assert (status, said.count("\n")) == (2, 1), said
    assert words in said


@pytest.mark.parametrize(
    "arguments",
    [
        ["report", "member-statements", "--member", NOT_UTF8, "--out", "x.pdf"],
        ["--db", NOT_UTF8, "verify"],
        ["members", "export", f"{NOT_UTF8}.csv"],
        ["tiles", NOT_UTF8],
    ],
)
def test_an_argument_that_is_not_utf8(capsys, arguments):
    place = next(at for at, word in enumerate(arguments, 1) if NOT_UTF8 in word)
    assert_one_line(main(arguments), capsys.readouterr().err, f"Argument {place} is not UTF-8")


def test_a_data_folder_that_is_not_utf8(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("RUMMYCLUB_HOME", str(tmp_path / NOT_UTF8))
    status = main(["members", "import", str(CASES / "members.csv")])
    assert_one_line(status, capsys.readouterr().err, "RUMMYCLUB_HOME is not UTF-8")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a = " + "[" * 3000 + "]" * 3000, "Line 1 has 6,004 characters"),
        ("a = " + "[\n" * 3000 + "]\n" * 3000, "nested too deeply"),
        ("a = " + "{a=" * 490 + "1" + "}" * 490, "nested too deeply"),
        ("[hand]\npacks = " + "9" * 6000, "Line 2 has 6,008 characters"),
        ("a." * 40_000 + "a = 1", "the limit is 2,000"),
        (f"title = '{'x' * 201}'", "The title has 201 characters"),
    ],
    ids=["deep", "deep in lines", "deep tables", "long number", "long key", "long title"],
)
def test_a_monstrous_rule_file(tmp_path, capsys, text, words):
    (rules := tmp_path / "own.toml").write_text(text)
    assert_one_line(main(["check", "--rules", str(rules), "AS"]), capsys.readouterr().err, words)


def test_a_file_past_a_limit_names_its_row_and_leaves_no_club(location, tmp_path, capsys):
    (file := tmp_path / "list.csv").write_text(f"Member No,Name\n1,{'x' * 201}\n")
    status = main(["--db", str(location), "members", "import", str(file)])
    assert_one_line(status, capsys.readouterr().err, "Row 2: The name has 201 characters")
    assert not location.exists()
    file.write_text(f"Deal,Asha,Bharat\n1,W,{'9' * 501}\n")
    status = main(["settle", str(file), "--rules", "club-21", "--stake", "2"])
    assert_one_line(status, capsys.readouterr().err, "Row 2, column C: The entry has 501")


def test_output_to_a_full_disk(club):
    with Path("/dev/full").open("w") as full:
        for arguments in (["--version"], ["--db", club.location, "members", "export", "-"]):
            ended = run(*arguments, stdout=full)
            assert_one_line(ended.returncode, ended.stderr, "standard output (No space left")


def test_output_to_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    ended = run("tiles", "R1", "R2", "R3", stdout=writer)
    os.close(writer)
    assert_one_line(ended.returncode, ended.stderr, "standard output (Broken pipe)")


def test_a_file_that_cannot_be_written_whole_is_left_as_it_was(tmp_path):
    (old := tmp_path / "old.pdf").write_text("The earlier one")
    ended = run(*SETTLE, "--pdf", old, most_bytes=1000)
    assert_one_line(ended.returncode, ended.stderr, "was not saved")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["The earlier one"]


def test_a_workbook_with_no_room_for_its_temporary_files(location, tmp_path):
    (file := tmp_path / "list.csv").write_text(
        "Member No,Name\n" + "".join(f"{number},Member {number}\n" for number in range(1, 900))
    )
    assert main(["--db", str(location), "members", "import", str(file)]) == 0
    ended = run("--db", location, "members", "export", tmp_path / "out.xlsx", most_bytes=40_000)
    assert_one_line(ended.returncode, ended.stderr, "temporary files")
    assert not (tmp_path / "out.xlsx").exists()


def test_a_demo_that_does_not_reach_the_disk_leaves_no_half_club(location, monkeypatch, capsys):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    status = main(["--db", str(location), "demo", "--days", "1", "--members", "10"])
    assert_one_line(status, capsys.readouterr().err, "No space left")
    assert not list(location.parent.glob("club.sqlite*"))


def test_an_export_is_not_saved_over_a_club(tmp_path, capsys):
    oddly_named = str(tmp_path / "club.csv")
    assert main(["--db", oddly_named, "members", "import", str(CASES / "members.csv")]) == 0
    capsys.readouterr()
    status = main(["--db", oddly_named, "members", "export", oddly_named])
    assert_one_line(status, capsys.readouterr().err, "is a database")
    assert main(["--db", oddly_named, "verify"]) == 0


@pytest.mark.parametrize("command", ["check", "tiles"])
def test_a_batch_from_a_closed_standard_input(command):
    ended = run(command, "--batch", "-", preexec_fn=lambda: os.close(0))
    assert_one_line(ended.returncode, ended.stderr, "Standard input is closed")


@pytest.mark.parametrize("most_bytes", [1, 10_000])
def test_an_import_into_a_new_path_on_a_full_disk_leaves_no_file(tmp_path, most_bytes):
    (folder := tmp_path / "new").mkdir()
    importing = ["--db", folder / "club.sqlite", "members", "import", CASES / "members.csv"]
    ended = run(*importing, most_bytes=most_bytes)
    assert_one_line(ended.returncode, ended.stderr, "full")
    assert not list(folder.iterdir())
