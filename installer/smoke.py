"""Install, use, upgrade and uninstall: `uv run installer/smoke.py [windows debian wheel git]`.

Screenshots and PDFs are left in build/installer/smoke.
"""

import json
import os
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
from bundle import run
from copies import Copy, Debian, Git, Wheel, Windows

COPIES = {"windows": Windows, "debian": Debian, "wheel": Wheel, "git": Git}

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


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(otherwise)


def smoke(name: str, home: Path) -> None:
    copy, kept = COPIES[name](home), bundle.fresh(bundle.WORK / "smoke" / name)
    copy.install()
    try:
        expect(all(path.exists() for path in copy.traces), f"Not all of {copy.traces} were made.")
        do_the_main_job(copy, kept)
        open_the_window(copy, kept)
        club = Path(shutil.copy(home / "club.sqlite", copy.data))
        records = club.read_bytes()
        copy.upgrade()
        copy.run(*copy.command, "--db", "club.sqlite", "verify")
    finally:
        copy.uninstall()
    left = [path for path in copy.traces if path.exists()]
    expect(not left, f"Uninstalling left {left}.")
    expect(club.exists() and club.read_bytes() == records, "The club's file was not left alone.")
    print(f"{name}: passed. Look at {kept.relative_to(bundle.ROOT)}.", flush=True)


def do_the_main_job(copy: Copy, kept: Path) -> None:
    def rummyclub(arguments: str) -> str:
        return copy.run(*copy.command, *arguments.split())

    verdict = json.loads(rummyclub(f"check --rules club-13 --joker KH --json {_RUMMY}"))
    expect(verdict["valid"], f"A rummy was judged as {verdict}.")
    cases = (bundle.ROOT / "tests" / "cases" / name for name in ("evening.csv", "show.jpg"))
    bundle.copy_into(copy.home, [*cases, bundle.HERE / "probe.py"])
    read = rummyclub("read show.jpg").strip()
    expect(read == _SHOWN, f"The photograph was read as {read}.")
    settled = rummyclub("settle evening.csv --rules club-21 --stake 2 --json --pdf sheet.pdf")
    expect(json.loads(settled)["points"] == _EVENING_POINTS, f"The sheet came to {settled}.")
    rummyclub("--db club.sqlite demo")
    copy.run(*copy.python, "probe.py", "club.sqlite", "day.pdf")
    for name, word in (("sheet.pdf", "Dinesh"), ("day.pdf", "Gulmohar")):
        with pypdfium2.PdfDocument(shutil.copy(copy.home / name, kept)) as pdf:
            expect(word in pdf[0].get_textpage().get_text_bounded(), f"{name} lacks {word}.")


def open_the_window(copy: Copy, kept: Path) -> None:
    with background(*copy.window, cwd=copy.home, env=copy.env) as app:
        window = _find_window(app)
        _photograph(kept / "floor.png")
        run("xdotool", "windowactivate", "--sync", window, "key", "alt+7")
        copy.while_open()
        _photograph(kept / "reports.png")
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


if __name__ == "__main__":
    main(sys.argv[1:])
