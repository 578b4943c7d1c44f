"""What the command line and the Python API offer. It runs under any release, from 1.0.0 on.

Run by the Python of an earlier release, it prints the record to keep. Reports are left out, since
test_four_days.py compares their whole CSV files.
"""

import csv
import inspect
import json
import re
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory

import rummyclub
from rummyclub.cli import main

COMMANDS = (
    *("", "backup", "check", "demo", "members import", "members export"),
    *("report", "restore", "settle", "tiles", "verify"),
)
RULE_SETS = (
    *("club-27", "club-21", "club-13", "standard-13", "jackpot", "pool-101", "pool-201"),
    *("best-of-3", "rapid-show", "basic", "rummikub"),
)
HAND = "s345 h9tj c234 kS kH kD 8S 8D 8C 9S 2H 4D KC 9H 3D"
WON = "AS 2S 3S 4S 5H 6H 7H 9C 9D 9S KC KD KH 2D"
FILES = {
    "sheet.csv": "Deal,Asha,Bharat,Chitra,Note\n1,W,34,P,\n2,9 said 6,W,MP,ED # late\n",
    "pool.csv": "Asha,Bharat,Chitra\nW,80,30\nW,40,5\n,REJOIN,\nW,80,80\n",
    "roster.csv": "Member No,Name,Mobile,Opening balance\nZ-1,Invented Member,90000 00012,500 Dr\n",
    "hands.jsonl": json.dumps(
        {
            "rules": "standard-13",
            "joker": "QD",
            "cards": WON,
            "drawn": True,
            "neighbours": False,
            "x": 1,
        }
    )
    + "\nnonsense\n",
    "tiles.jsonl": '{"tiles": "R1 R2 R3"}\n{"tiles": "R1 B5"}\n',
}
ANSWERS_IN_JSON = (
    f"check --rules club-21 --joker 7H --json {HAND}",
    f"check --rules club-21 --joker 7H --neighbours --json {HAND}",
    f"check --rules standard-13 --joker QD --drawn --json {WON}",
    "check --batch hands.jsonl",
    "tiles --json R1 R2 J",
    "tiles --batch tiles.jsonl",
    "settle sheet.csv --rules club-21 --stake 2 --json",
    "settle pool.csv --rules pool-101 --stake 50 --json",
)
JOBS = (
    "--version",
    f"check --rules club-21 --joker 7H {HAND}",
    "check --rules no-such-game --joker 7H AS",
    "tiles R1 R2 R3",
    "settle sheet.csv --rules club-21 --stake 2 --pdf slip.pdf",
    "--db new.sqlite members import roster.csv",
    "--db new.sqlite members export out.xlsx",
    "--db new.sqlite backup copy.sqlite",
    "--db new.sqlite restore copy.sqlite",
    "--db new.sqlite verify",
    "--db new.sqlite demo --days 1 --members 10 --seed 2",
    "--db demo.sqlite demo --days 1 --members 10 --seed 2",
    "--db missing.sqlite verify",
    "--db new.sqlite report member-statements --member Z-1 --out report.xlsx",
    "--db new.sqlite report attendance --from 01/04/2026 --to 2026-04-02 --out report.csv",
    "--db demo.sqlite report receipt --roll --out report.pdf",
)


def run(line):
    """The exit status and standard output."""
    out = TextIOWrapper(BytesIO())
    with redirect_stdout(out), redirect_stderr(TextIOWrapper(BytesIO())):
        status = main(line.split())
    out.flush()
    return status, out.buffer.getvalue().decode("utf-8-sig")


def answers(line):
    """An error's words may change, but not that it is one."""
    found = [json.loads(one) for one in run(line)[1].splitlines()]
    return [{**one, "error": True} if "error" in one else one for one in found]


def parameters(function):
    return [
        [one.name, one.kind.name, None if one.default is one.empty else repr(one.default)]
        for one in inspect.signature(function).parameters.values()
    ]


def python_api():
    verdict = rummyclub.judge(rummyclub.load_rules("club-21"), HAND, "7H")
    fields = ("valid", "ways", "count")
    return {
        "names": dict.fromkeys(rummyclub.__all__, True),
        "judge": parameters(rummyclub.judge),
        "load_rules": parameters(rummyclub.load_rules),
        "rule sets": {name: bool(rummyclub.load_rules(name)) for name in RULE_SETS},
        "verdict": {name: repr(getattr(verdict, name)) for name in fields},
        "is a Verdict": isinstance(verdict, rummyclub.Verdict),
        "in words": [isinstance(one, str) for one in (verdict.summary, *verdict.faults)],
        "as_json": verdict.as_json(),
        "BadInput is a RummyClubError": issubclass(rummyclub.BadInput, rummyclub.RummyClubError),
    }


def survey(folder):
    for name, content in FILES.items():
        Path(folder, name).write_text(content)
    with chdir(folder):
        return {
            "flags": {
                one: dict.fromkeys(re.findall(r"(?m)^  (--[a-z-]+)", run(f"{one} --help")[1]), True)
                for one in COMMANDS
            },
            "statuses": {line: run(line)[0] for line in JOBS},
            "json": {line: answers(line) for line in ANSWERS_IN_JSON},
            "roster": list(csv.reader(run("--db new.sqlite members export -")[1].splitlines())),
            "reports": dict.fromkeys(run("report --list")[1].split(), True),
            "python": python_api(),
        }


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print(json.dumps(survey(scratch), indent=1, ensure_ascii=False))
