"""Install, use, upgrade and uninstall: `uv run installer/smoke.py [wheel git debian windows]`.

Screenshots and PDFs are left in build/installer/smoke.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory
from typing import Any

import bundle
import pypdfium2
import released
from bundle import run
from copies import Copy, Debian, Git, Wheel, Windows
from PIL import Image, ImageChops, ImageStat

COPIES = {"wheel": Wheel, "git": Git, "debian": Debian, "windows": Windows}

_PATIENCE_SECONDS = 180
_RUMMY = "s345 h9tj d234 c5678"
_SHOWN = "9S 9C 9C | 2H 3H 4H | 7H 8H 9H 10H JH QH KH AH | 7H 7D 7H | JK JH JS | 3S"
_EVENING_POINTS = {
    "Asha": -80,
    "Bharat": 38,
    "Chitra": 19,
    "Dinesh": 59,
    "Farida": -43,
    "Gopal": 34,
    "Hema": -27,
}
# The member whom probe.py bills, the demo's card fee, "Amount due" and "For the club".
_ON_THE_BILL = ("लक्ष्मी त्रिवेदी", "₹50", "बकाया रकम", "क्लब की ओर से")
_LETTERS = {"hi": "[क-ह]", "mr": "[क-ह]", "gu": "[ક-હ]"}
_BALANCES = ("dues-by-age", "member-statements", "cash-book")
_PRINTED_AT = re.compile(rb"(?<=\nPrinted by command line) on [\d/]+ at [\d:]+")


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(otherwise)


def smoke(name: str, home: Path) -> None:
    copy, kept = COPIES[name](home), bundle.fresh(bundle.WORK / "smoke" / name)
    with removed_afterwards(copy):
        copy.install()
        expect(all(path.exists() for path in copy.traces), f"Not all of {copy.traces} were made.")
        clean = copy.files()
        check_what_it_carries(copy)
        do_the_main_job(copy, kept)
        open_the_demo(copy, kept)
    print(f"{name}: a new installation passed.", flush=True)

    shutil.rmtree(copy.data)
    with removed_afterwards(copy):
        upgrade_a_club(copy, clean, kept)
        club = copy.data / "club.sqlite"
        records = club.read_bytes()
    expect(club.exists() and club.read_bytes() == records, "The club's file was not left alone.")
    print(f"{name}: the upgrade from {released.COMMIT} passed.", flush=True)


@contextmanager
def removed_afterwards(copy: Copy) -> Iterator[None]:
    try:
        yield
    finally:
        if copy.packages.exists():
            copy.uninstall()
    left = [path for path in copy.traces if path.exists()]
    expect(not left, f"Uninstalling left {left}.")


def check_what_it_carries(copy: Copy) -> None:
    for name in run("git", "ls-files", "resources/fonts", "resources/languages").split():
        carried, committed = copy.packages / "rummyclub" / name, bundle.ROOT / name
        same = carried.exists() and carried.read_bytes() == committed.read_bytes()
        expect(same, f"{name} is missing or stale. Was the installer built from this commit?")
    answers = {code: copy.rummyclub(f"--lang {code} tiles R1 R2 R3") for code in _LETTERS}
    spoken = all(re.search(_LETTERS[code], answer) for code, answer in answers.items())
    expect(spoken and len(set(answers.values())) == len(answers), f"It answered {answers}.")
    if copy.licences:
        libraries = (info.stem for info in copy.packages.glob("*.dist-info"))
        named = {"Qt" if re.match("(?i)pyside6|shiboken6", one) else one for one in libraries}
        for folder in (*named, "Noto fonts", "libpq5"):
            expect(any(copy.licences.glob(f"{folder}/*")), f"{folder} came without its licence.")


def do_the_main_job(copy: Copy, kept: Path) -> None:
    rummyclub = copy.rummyclub
    verdict = json.loads(rummyclub(f"check --rules club-13 --joker KH --json {_RUMMY}"))
    expect(verdict["valid"], f"A rummy was judged as {verdict}.")
    cases = bundle.ROOT / "tests/cases/evening.csv", bundle.ROOT / "resources/sample-show.jpg"
    bundle.copy_into(copy.home, [*cases, bundle.HERE / "probe.py"])
    read = rummyclub("read sample-show.jpg").strip()
    expect(read == _SHOWN, f"The photograph was read as {read}.")
    settled = rummyclub("settle evening.csv --rules club-21 --stake 2 --json --pdf sheet.pdf")
    expect(json.loads(settled)["points"] == _EVENING_POINTS, f"The sheet came to {settled}.")
    _check_pdf(copy.home / "sheet.pdf", kept, "Dinesh")

    rummyclub("--db club.sqlite demo --members 30")
    # The demo's phone numbers are no real mobiles, so the first import writes them as landlines.
    for tally in ("0 new, ", "0 new, 0 changed, 30 unchanged"):
        rummyclub("--db club.sqlite members export roster.xlsx")
        imported = rummyclub("--db club.sqlite members import roster.xlsx")
        expect(f": {tally}" in imported, f"Its own roster gave: {imported}")
    for report in ("day-settlement", "member-cards"):
        rummyclub(f"--db club.sqlite report {report} --out {report}.pdf")
        _check_pdf(copy.home / f"{report}.pdf", kept, "Gulmohar")
    copy.run(*copy.python, "probe.py", "club.sqlite", "bill.pdf")
    _check_pdf(copy.home / "bill.pdf", kept, *_ON_THE_BILL)


def _check_pdf(file: Path, kept: Path, *wanted: str) -> None:
    with pypdfium2.PdfDocument(shutil.copy(file, kept)) as pdf:
        text = pdf[0].get_textpage().get_text_range()
    for words in wanted:
        expect(words in text, f"{file.name} lacks {words}:\n{text}")


def open_the_demo(copy: Copy, kept: Path) -> None:
    with _window(copy, "--demo"):
        _photograph(kept / "floor.png")
        run("xdotool", "key", "alt+7")
        _photograph(kept / "reports.png")
        with Image.open(kept / "floor.png") as floor, Image.open(kept / "reports.png") as reports:
            changed = ImageChops.difference(floor.convert("L"), reports.convert("L"))
        expect(ImageStat.Stat(changed).mean[0] > 5, f"Alt+7 did not open Reports. Look in {kept}.")
        copy.while_open()


def upgrade_a_club(copy: Copy, clean: dict[Path, str], kept: Path) -> None:
    """`clean` are the files of a new installation. The club is in its usual place."""
    copy.install_released()
    expect(copy.files().keys() - clean.keys(), "The old version has no file of its own to leave.")
    # The app will not invent a club in the usual place.
    copy.rummyclub("--db old.sqlite demo --members 30")
    copy.data.mkdir(parents=True, exist_ok=True)
    shutil.move(copy.home / "old.sqlite", copy.data / "club.sqlite")
    before = _balances(copy, kept / "before")
    expect(all(report.count(b"\n") > 20 for report in before), "The old club has few figures.")
    copy.install()
    odd = sorted({str(file) for file, _ in copy.files().items() ^ clean.items()})
    expect(not odd, f"These differ from a new installation: {odd}")
    with _window(copy):
        # The invented club has no staff, so the app asks for the first of them.
        _photograph(kept / "upgraded.png")
        run("xdotool", "key", "Escape")
        _photograph(kept / "not-now.png")
    expect(_balances(copy, kept / "after") == before, f"The balances changed. Look in {kept}.")
    copy.rummyclub("verify")


def _balances(copy: Copy, kept: Path) -> list[bytes]:
    for report in _BALANCES:
        copy.rummyclub(f"report {report} --from 2000-01-01 --out {report}.csv")
    files = [copy.home / f"{report}.csv" for report in _BALANCES]
    reports = (Path(shutil.move(file, f"{kept}-{file.name}")).read_bytes() for file in files)
    return [_PRINTED_AT.sub(b"", report) for report in reports]


@contextmanager
def _window(copy: Copy, *arguments: str) -> Iterator[None]:
    with background(*copy.window, *arguments, cwd=copy.home, env=copy.env) as app:
        run("xdotool", "windowactivate", "--sync", _find_window(app))
        yield
        run("xdotool", "key", "alt+F4")
        expect(app.wait(_PATIENCE_SECONDS) == 0, "The window did not close cleanly.")
    log = (copy.data / "rummyclub.log").read_text("utf-8")
    expect("Traceback" not in log, f"The app logged a fault:\n{log}")


def _find_window(app: subprocess.Popen[bytes]) -> str:
    search = ("xdotool", "search", "--onlyvisible", "--name", "Gulmohar.*Rummy Club")
    for _ in range(_PATIENCE_SECONDS):
        if app.poll() is not None:
            sys.exit(f"The app ended without opening its window: {app.communicate()[1].decode()}")
        if found := subprocess.run(search, capture_output=True, text=True).stdout.split():
            return found[0]
        time.sleep(1)
    sys.exit("The window did not open.")


def _photograph(picture: Path) -> None:
    """Once the screen has stood still for a few seconds."""
    before = None
    for _ in range(10):
        time.sleep(4)
        run("import", "-window", "root", "-strip", picture)
        if before == (before := picture.read_bytes()):
            return


@contextmanager
def background(*command: str | Path, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    # Python under wine 8 cannot start on a standard stream that is a plain file.
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def own_display() -> Iterator[None]:
    """A screen of the smallest size that the app is made for, with a window manager."""
    screen = ("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24")
    with background(*screen) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        with background("openbox"):
            yield


def main(names: list[str]) -> None:
    expect(set(names) <= set(COPIES), f"Choose among: {', '.join(COPIES)}.")
    bundle.need("Xvfb", "openbox", "xdotool", "import")
    with own_display():
        for name in names or COPIES:
            with TemporaryDirectory(prefix="rummyclub-smoke-") as home:
                smoke(name, Path(home))
    print(f"Look at the pictures and PDFs in {bundle.WORK.relative_to(bundle.ROOT) / 'smoke'}.")


if __name__ == "__main__":
    main(sys.argv[1:])
