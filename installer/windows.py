"""Build the Windows setup program, on Linux: `uv run installer/windows.py`."""

import sys
from pathlib import Path

import bundle
from PIL import Image
from PySide6.QtGui import QImage

MOST_BYTES = 120_000_000
_PROGRAMS = ("python.exe", "pythonw.exe", "python3.dll", "vcruntime140_1.dll")
_ICON_SIDES = (16, 24, 32, 48, 64, 256)


def main() -> None:
    work = bundle.fresh(bundle.WORK / "windows")
    made, app = bundle.release(work), work / "app"
    python = bundle.conda("python-windows", "win-64", f"python={bundle.PYTHON}")
    packages = app / "Lib" / "site-packages"
    shipped = copy_python(python, app)
    bundle.install_packages(made, "x86_64-pc-windows-msvc", packages)
    bundle.precompile(app / "Lib")
    bundle.collect_licences(made, python, shipped, packages, work / "licences")
    write_icon(made.source / "resources" / "icons" / "app.svg", app / "rummyclub.ico")
    (work / "rummyclub.cmd").write_bytes(b'@"%~dp0app\\python.exe" -m rummyclub %*\r\n')

    setup = bundle.DIST / f"RummyClub-{made.version}-setup.exe"
    bundle.DIST.mkdir(exist_ok=True)
    values = {"VERSION": made.version, "WORK": work, "OUT": setup, "KB": bundle.kilobytes(app)}
    defined = (f"-D{name}={value}" for name, value in values.items())
    bundle.run("makensis", "-WX", *defined, bundle.HERE / "setup.nsi")
    bundle.announce(setup)
    if setup.stat().st_size > MOST_BYTES:
        sys.exit(f"The setup program must stay under {MOST_BYTES // 10**6} MB.")


def copy_python(python: Path, app: Path) -> list[Path]:
    """Returns the programs and libraries that were taken from `python`."""
    for folder in ("Lib", "DLLs"):
        bundle.copy_standard_library(python / folder, app / folder)
    programs = [python / name for name in _PROGRAMS]
    # Windows 10 has the Universal C Runtime already.
    at_hand = [
        file
        for file in (*python.glob("Library/bin/*.dll"), *python.glob("*.dll"))
        if not file.name.startswith(("api-ms-", "ucrtbase"))
    ]
    needed, _ = bundle.libraries([*programs, *app.glob("DLLs/*.pyd")], at_hand)
    bundle.copy_into(app, [*programs, *needed])
    # With this file Python ignores the registry, the environment and any other Python.
    search_path = app / f"python{bundle.PYTHON.replace('.', '')}._pth"
    search_path.write_text("Lib\nDLLs\nLib\\site-packages\n", newline="\r\n")
    return [*programs, *needed]


def write_icon(drawing: Path, icon: Path) -> None:
    picture = icon.with_suffix(".png")
    QImage(str(drawing)).save(str(picture))
    with Image.open(picture) as image:
        image.save(icon, sizes=[(side, side) for side in _ICON_SIDES])
    picture.unlink()


if __name__ == "__main__":
    main()
