"""What both installers are made of: a Python, the locked libraries and the committed app."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parent.parent
HERE, WORK, DIST = ROOT / "installer", ROOT / "build" / "installer", ROOT / "dist"
PYTHON = "3.11"

_QT_MODULES = ("QtCore", "QtGui", "QtWidgets", "QtSvg", "QtPrintSupport")
_QT_PLUGINS = (
    "iconengines/*",
    "imageformats/*qsvg.*",
    "platforminputcontexts/*compose*",
    "platforminputcontexts/*ibus*",
    "platforms/*qoffscreen.*",
    "platforms/*qwindows.*",
    "platforms/*qxcb.*",
    "platformthemes/*xdgdesktopportal*",
    "printsupport/*",
    "styles/*",
)
_UNUSED_STANDARD = (
    *("__pycache__", "site-packages", "test", "idlelib", "ensurepip", "lib2to3", "venv"),
    *("tkinter", "turtledemo", "curses", "distutils", "pydoc_data", "config-3.*", "*.ico"),
    *("_tkinter*", "_curses*", "readline*", "nis.*", "_crypt.*", "_test*", "*_test.*", "xx*"),
)
# OpenCV's video library is a file of its own only on Windows. On Linux it cannot be left out.
_UNUSED_IN_PACKAGES = (
    *("cv2/opencv_videoio_ffmpeg*", "cv2/**/*.pyi", "numpy/**/*.pyi", "numpy/**/*.lib"),
    *("numpy/**/*.a", "numpy/**/tests", "numpy/_core/include", "numpy/distutils", "numpy/f2py"),
    *("numpy/_pyinstaller", "numpy/random/_examples"),
    # Where a number is and who carries it are never asked, and reports use the app's own fonts.
    *("phonenumbers/geo*", "phonenumbers/carrier*", "phonenumbers/t[iz]*", "reportlab/fonts"),
)
# These wheels lack the licences of some libraries inside them, so Debian's texts are shipped.
_INSIDE_WHEELS = {
    "libpq5": "psycopg_binary.libs/libpq*",
    "libssl3": "psycopg_binary.libs/libssl*",
    "libkrb5-3": "psycopg_binary.libs/libkrb5*",
    "libldap-2.5-0": "psycopg_binary.libs/libldap*",
    "libsasl2-2": "psycopg_binary.libs/libsasl*",
    "libcom-err2": "psycopg_binary.libs/libcom_err*",
    "libkeyutils1": "psycopg_binary.libs/libkeyutils*",
    "libcrypt1": "psycopg_binary.libs/libcrypt-*",
    "libharfbuzz0b": "uharfbuzz",
    "libicu72": "PySide6/Qt/lib/libicu*",
    # Debian's record of Qt covers the code inside it, but for what Debian packages apart.
    **dict.fromkeys(("libqt6core6", "libqt6svg6", "libfreetype6", "libpng16-16"), "PySide6"),
    **dict.fromkeys(("libpcre2-16-0", "libmd4c0", "libdouble-conversion3", "zlib1g"), "PySide6"),
}
_FONTS = (".ttf", ".ttc", ".otf", ".pfb", ".woff", ".woff2")


def need(*programs: str | Path) -> None:
    for program in programs:
        if not shutil.which(program):
            sys.exit(f"{program} is not installed. docs/installing.md lists what is needed.")


def run(*command: str | Path, cwd: Path = ROOT, env: dict[str, str] | None = None) -> str:
    """The command's output. If it is missing or fails, stop and say so."""
    need(command[0])
    done = subprocess.run(
        command, cwd=cwd, env=env, input="", capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def fresh(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def copy_into(folder: Path, files: Iterable[Path]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, folder / file.name)


def conda(name: str, platform: str, package: str) -> Path:
    """A conda-forge package with what it needs, fetched once."""
    prefix = WORK / name
    if not (prefix / "complete").exists():
        shutil.rmtree(prefix, ignore_errors=True)
        place = ("--root-prefix", WORK / "mamba", "--prefix", prefix, "--platform", platform)
        # Python would otherwise remember the folder in which it was unpacked.
        final = ("--relocate-prefix", "/opt/rummyclub") if platform == "linux-64" else ()
        source = ("--override-channels", "--channel", "conda-forge")
        run("micromamba", "create", "--yes", *place, *final, *source, package)
        (prefix / "complete").touch()
    return prefix


def linux_python() -> Path:
    return conda("python-linux", "linux-64", f"python={PYTHON}")


@dataclass(frozen=True)
class Release:
    """The last commit, unpacked, and its wheel."""

    source: Path
    wheel: Path
    version: str


def release(work: Path, checkout: Path = ROOT) -> Release:
    source = fresh(work / "source")
    run("git", "archive", "--output", work / "source.tar", "HEAD", cwd=checkout)
    run("tar", "--extract", "--file", work / "source.tar", cwd=source)
    run("uv", "build", "--wheel", "--out-dir", work, cwd=source)
    wheel = next(work.glob("*.whl"))
    _check_complete(source, wheel)
    project = tomllib.loads((source / "pyproject.toml").read_text("utf-8"))["project"]
    return Release(source, wheel, project["version"])


def _check_complete(source: Path, wheel: Path) -> None:
    """A new folder or kind of file is left out silently unless pyproject.toml covers it."""
    wanted = {
        "rummyclub/" + file.relative_to(source).as_posix().removeprefix("rummyclub/")
        for folder in ("rummyclub", "resources", "reports")
        for file in (source / folder).rglob("*")
        if file.is_file()
    }
    with ZipFile(wheel) as archive:
        if missing := wanted - set(archive.namelist()):
            sys.exit(f"pyproject.toml leaves these out of the wheel: {', '.join(sorted(missing))}")


def copy_standard_library(source: Path, target: Path) -> None:
    shutil.copytree(source, target, ignore=shutil.ignore_patterns(*_UNUSED_STANDARD))


def install_packages(made: Release, platform: str, packages: Path) -> None:
    """The versions and hashes are those of uv.lock."""
    locked = made.source / "requirements.txt"
    export = ("--frozen", "--no-dev", "--extra", "postgres", "--no-emit-project")
    run("uv", "export", *export, "--output-file", locked, cwd=made.source)
    install = ("uv", "pip", "install", "--target", str(packages), "--link-mode", "copy")
    target = ("--python-version", PYTHON, "--python-platform", platform, "--only-binary", ":all:")
    run(*install, *target, "--require-hashes", "--requirements", locked)
    run(*install, *target, "--no-deps", made.wheel)
    shutil.rmtree(packages / "bin")
    for leftover in (*packages.glob(".lock"), *packages.glob("*.dist-info/direct_url.json")):
        leftover.unlink()
    _prune_qt(packages)
    for pattern in _UNUSED_IN_PACKAGES:
        for unused in list(packages.glob(pattern)):
            shutil.rmtree(unused) if unused.is_dir() else unused.unlink()


def _prune_qt(packages: Path) -> None:
    """Keep the modules and plugins that the app uses, and whatever they load."""
    code = "".join(file.read_text("utf-8") for file in (packages / "rummyclub").rglob("*.py"))
    modules = {*_QT_MODULES, *re.findall(r"from PySide6\.(Qt\w+)", code)}
    qt = packages / "PySide6"
    files = [file for file in qt.rglob("*") if file.is_file()]
    roots = [
        file
        for file in files
        if (file.name.partition(".")[0] in modules and file.suffix in (".pyd", ".so"))
        or any(file.match(f"plugins/{plugin}") for plugin in _QT_PLUGINS)
    ]
    needed, _ = libraries(roots, files)
    for file in set(files) - {*roots, *needed, *qt.glob("*.py"), *qt.glob("support/*.py")}:
        file.unlink()
    for folder in sorted(qt.rglob("*"), reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
    shutil.rmtree(packages / "shiboken6" / "include")


def libraries(programs: Iterable[Path], at_hand: Iterable[Path]) -> tuple[set[Path], set[str]]:
    """Those of `at_hand` that the programs load, directly or not; and the names of the rest."""
    by_name = {file.name.lower(): file for file in at_hand}
    found: set[Path] = set()
    elsewhere: set[str] = set()
    unread = list(programs)
    while unread:
        headers = run("objdump", "--private-headers", unread.pop())
        for name in re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", headers):
            if (file := by_name.get(name.lower())) is None:
                elsewhere.add(name)
            elif file not in found:
                found.add(file)
                unread.append(file)
    return found, elsewhere


def precompile(library: Path) -> None:
    """Bytecode that is trusted without looking at file times, which installing may change."""
    python = linux_python() / "bin" / f"python{PYTHON}"
    options = ("-q", "-f", "-j0", "--invalidation-mode", "unchecked-hash", "-s", str(library))
    run(python, "-I", "-m", "compileall", *options, library)


def collect_licences(
    made: Release, python: Path, shipped: Iterable[Path], packages: Path, target: Path
) -> None:
    """`shipped` are the files taken from the conda environment `python`."""
    names = {file.relative_to(python).as_posix() for file in shipped}
    for record in (json.loads(file.read_bytes()) for file in python.glob("conda-meta/*.json")):
        # SQLite is in the public domain, with a blessing in place of a licence.
        if names.intersection(record["files"]) and record["license"] != "blessing":
            texts = Path(record["extracted_package_dir"]) / "info" / "licenses"
            _keep_licence(target / f"{record['name']}-{record['version']}", texts.rglob("*"), texts)
    for info in packages.glob("*.dist-info"):
        texts_in_wheel = (
            file
            for file in info.rglob("*")
            if re.search("licen[cs]e|copying|notice", str(file.relative_to(info)), re.IGNORECASE)
        )
        if not info.name.lower().startswith(("pyside6", "shiboken6")):
            _keep_licence(target / info.stem, texts_in_wheel, info)
            copy_into(target / info.stem, info.glob("sboms/*.json"))
    for package, pattern in _INSIDE_WHEELS.items():
        if any(packages.glob(pattern)):
            documents = Path("/usr/share/doc", package)
            _keep_licence(target / package, documents.glob("copyright"), documents)
    # Qt's wheels lack the text of the licence used here, which is the LGPL.
    common = Path("/usr/share/common-licenses")
    copy_into(target / "Qt", (common / "LGPL-3", common / "GPL-3"))
    copy_into(target / "common-licenses", common.iterdir())
    for font in (file for file in packages.rglob("*") if file.suffix in _FONTS):
        if not font.match("rummyclub/resources/fonts/Noto*"):
            sys.exit(f"The font {font.relative_to(packages)} has no licence text to ship.")
    copy_into(target / "Noto fonts", [made.source / "resources" / "fonts" / "OFL.txt"])
    shutil.copy(HERE / "licences.txt", target / "README.txt")


def _keep_licence(folder: Path, found: Iterable[Path], within: Path) -> None:
    files = [file for file in found if file.is_file()]
    if not files:
        sys.exit(f"{folder.name} has no licence text to ship.")
    for file in files:
        inner = file.parent.relative_to(within).parts
        # Nested folders would take some paths past the 260 characters that Windows allows.
        copy_into(folder.joinpath(*inner[-1:]), [file])


def kilobytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) // 1024


def announce(file: Path) -> None:
    print(f"{file.relative_to(ROOT)}: {file.stat().st_size / 1e6:.1f} MB")
