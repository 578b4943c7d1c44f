"""Four days of an invented club, stored by release 1.0.0 in India, with its backup and seals."""

import json
import os
import re
import shutil
import subprocess
import sys
from datetime import date, datetime
from hashlib import sha256

import pytest

from rummyclub.cli import main
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.days import day_close
from rummyclub.desk.records import backups, restoring
from rummyclub.desk.records.verify import verify
from rummyclub.desk.reports.catalogue import build_report
from rummyclub.desk.reports.output import rendered
from rummyclub.desk.reports.scope import Order
from rummyclub.store import copier, opening
from rummyclub.store.database import Database
from tests.databases import needs_postgres, new_database
from tests.releases.figures import RELEASES, figures
from tests.zones import computer_in, needs_zones

KEPT = RELEASES / "1.0.0-four-days"
EXPECTED = json.loads((KEPT / "expected.json").read_text("utf-8"))
FIRST, LAST = date(2026, 3, 30), date(2026, 4, 2)
NOW = int(datetime.fromisoformat("2026-04-02T20:40+05:30").timestamp())

pytestmark = needs_zones


@pytest.fixture
def folder(tmp_path):
    with computer_in("Asia/Kolkata"):
        yield shutil.copytree(KEPT, tmp_path / "club")


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=needs_postgres)])
def released(request, folder):
    """The club at its released schema."""
    if request.param == "sqlite":
        yield folder / "club.sqlite"
        return
    with new_database() as url:
        with Database(folder / "club.sqlite", read_only=True) as file, Database(url) as server:
            copier.copy(file, server)
        yield url


# A report may gain rows and columns, but only after those that were released.
GAINED = {
    "house-rules": rb"(?m)^(Fee,.*\n)+",
    "member-charges": rb"(?m),(Other charges|0\.00|)(?=\r$)",
}


def as_released(name, csv):
    return re.sub(GAINED[name], b"", csv) if name in GAINED else csv


def test_it_opens_with_the_same_figures_seals_and_reports_in_any_zone(released):
    assert opening.examine(released) == "0001"
    Desk(released, clock=lambda: NOW).close()
    with computer_in("America/Lima"), Desk(released, COMMAND_LINE, lambda: NOW) as desk:
        assert desk.read(figures) == EXPECTED["figures"]
        for day, seal in EXPECTED["seals"].items():
            order = Order("day-settlement", *[date.fromisoformat(day)] * 2)
            assert desk.ask(build_report, order).footnote == seal
        for name, digest in EXPECTED["reports"].items():
            csv = rendered(desk.ask(build_report, Order(name, FIRST, LAST)), ".csv")
            assert sha256(as_released(name, csv)).hexdigest() == digest, name
        desk.because("Mistyped").do(day_close.count_again, date(2026, 4, 1), 123_00)
        assert verify(desk).problems == ()


def test_its_backup_restores(released, folder):
    (backup,) = backups.backups(folder / "club.sqlite")
    restoring.restore(released, backup.path, COMMAND_LINE, lambda: NOW)
    with Desk(released, COMMAND_LINE, lambda: NOW) as desk:
        assert desk.read(figures) == EXPECTED["figures_in_backup"]
        assert verify(desk).problems == ()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Each try is a forked process")
def test_a_killed_upgrade_loses_nothing_and_the_next_start_finishes_it(released):
    steps = "journal_mode=DELETE|DROP COLUMN|version_num='0004' WHERE|COMMIT"
    command = [sys.executable, "-m", "tests.releases.killing", released, steps]
    kills = subprocess.run(command, cwd=RELEASES.parents[1], stdout=subprocess.PIPE, check=True)
    assert int(kills.stdout) >= 4
    with Desk(released, COMMAND_LINE, lambda: NOW) as desk:
        assert desk.read(figures) == EXPECTED["figures"]
        assert verify(desk).problems == ()


def test_a_command_tells_of_the_upgrade_on_standard_error_alone(folder, capsys):
    export = ["--db", str(folder / "club.sqlite"), "members", "export", "-"]
    assert main(export) == 0
    first = capsys.readouterr()
    assert re.findall(r"Upgrading .* step (\d) of 2", first.err) == ["1", "2"]
    assert main(export) == 0
    assert capsys.readouterr() == (first.out, "")
