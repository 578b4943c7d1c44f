"""The ways to install the app, each as the smoke test installs, starts and removes it."""

import os
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import bundle
import released
from bundle import run

Command = list[str | Path]


class Copy:
    """`command` is the command line, `window` opens the app, and `python` runs a script."""

    command: Command
    window: Command
    python: Command
    packages: Path
    # What installing makes, and uninstalling must take away.
    traces: tuple[Path, ...]
    # Only an installer has these.
    licences: Path | None = None

    def __init__(self, home: Path) -> None:
        """`home` stands for the user's own folder."""
        self.home = home
        self.data = home / ".local" / "share" / "RummyClub"
        steering = ("RUMMYCLUB_", "PYTHON", "QT_", "XDG_", "WAYLAND_", "VIRTUAL_ENV")
        self.env = {
            name: text for name, text in os.environ.items() if not name.startswith(steering)
        }
        self.env["XDG_DATA_HOME"] = str(self.data.parent)

    def run(self, *command: str | Path) -> str:
        return run(*command, cwd=self.home, env=self.env)

    def install(self) -> None:
        raise NotImplementedError

    def install_released(self) -> None:
        """The version that clubs will upgrade from."""
        raise NotImplementedError

    def rummyclub(self, arguments: str) -> str:
        return self.run(*self.command, *arguments.split())

    def files(self) -> dict[Path, str]:
        """Each installed file with its digest, but for shortcuts, which hold a time."""
        found = (file for trace in self.traces for file in (trace, *trace.rglob("*")))
        return {
            file: "" if file.suffix == ".lnk" else sha256(file.read_bytes()).hexdigest()
            for file in found
            if file.is_file()
        }

    def while_open(self) -> None:
        """Any check that needs the window to be open."""

    def uninstall(self) -> None:
        raise NotImplementedError


def _built(pattern: str, script: str) -> Path:
    found = max(bundle.DIST.glob(pattern), key=lambda file: file.stat().st_mtime, default=None)
    return found or sys.exit(f"Build it first: uv run installer/{script}")


class Wheel(Copy):
    def __init__(self, home: Path) -> None:
        super().__init__(home)
        self.venv = home / "venv"
        self.command, self.python = [self.venv / "bin/rummyclub"], [self.venv / "bin/python"]
        self.window = self.command
        self.packages = self.venv / "lib" / f"python{bundle.PYTHON}" / "site-packages"
        self.traces = (self.venv / "bin/rummyclub", self.packages / "rummyclub")

    def address(self, checkout: Path) -> str:
        return bundle.release(bundle.fresh(self.home / "wheel"), checkout).wheel.as_uri()

    def install(self) -> None:
        self._install(bundle.ROOT)

    def install_released(self) -> None:
        self._install(released.checkout())

    def _install(self, checkout: Path) -> None:
        self.run("uv", "venv", "--allow-existing", "--python", bundle.PYTHON, self.venv)
        wanted = f"rummyclub[postgres] @ {self.address(checkout)}"
        self._pip("install", "--reinstall-package", "rummyclub", wanted)

    def uninstall(self) -> None:
        self._pip("uninstall", "rummyclub")

    def _pip(self, *arguments: str) -> None:
        self.run("uv", "pip", *arguments, "--python", *self.python)


class Git(Wheel):
    def address(self, checkout: Path) -> str:
        commit = run("git", "rev-parse", "HEAD", cwd=checkout).strip()
        return f"git+{bundle.ROOT.as_uri()}@{commit}"


class Debian(Copy):
    def __init__(self, home: Path) -> None:
        super().__init__(home)
        app = Path("/opt/rummyclub")
        if app.exists():
            sys.exit("Rummy Club is installed here, and this test would remove it.")
        self.package = _built("*.deb", "debian.py")
        self.command = self.window = ["/usr/bin/rummyclub"]
        self.licences = Path("/usr/share/doc/rummyclub/licences")
        self.python = [app / "bin" / f"python{bundle.PYTHON}", "-I", "-B"]
        self.packages = app / "lib" / f"python{bundle.PYTHON}" / "site-packages"
        self.traces = (
            app,
            self.licences.parent,
            Path("/usr/bin/rummyclub"),
            Path("/usr/share/applications/rummyclub.desktop"),
            Path("/usr/share/icons/hicolor/scalable/apps/rummyclub.svg"),
        )

    def install(self) -> None:
        self._dpkg("--install", self.package)

    def install_released(self) -> None:
        self._dpkg("--install", released.installer("*.deb", "debian.py"))

    def uninstall(self) -> None:
        self._dpkg("--purge", "rummyclub")

    def _dpkg(self, *arguments: str | Path) -> None:
        run(*(["sudo"] if os.geteuid() else []), "dpkg", *arguments)


class Windows(Copy):
    _KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\RummyClub"
    # Qt asks Windows for its colour settings in a way that wine 8 cannot answer.
    _WINDOW = (
        "import sys; from PySide6.QtWidgets import QApplication; from rummyclub.cli import main; "
        "QApplication.setDesktopSettingsAware(False); sys.exit(main(sys.argv[1:]))"
    )

    def __init__(self, home: Path) -> None:
        super().__init__(home)
        self.setup = _built("*-setup.exe", "windows.py")
        drive = home / "wine" / "drive_c"
        self.env |= {"WINEPREFIX": str(drive.parent), "WINEDEBUG": "-all"}
        # No offers to download anything, no entries in this desktop's menu, no crash dialog.
        self.env["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
        self.run("wine", "wineboot", "--init")
        self.run("wine", "winecfg", "-v", "win10")
        self._system = drive / "windows" / "system32"
        self._supply_icu()
        # The reader of workbooks takes its random numbers from a library that wine 8 lacks.
        self._stand_in("bcryptprimitives", "ProcessPrng = advapi32.SystemFunction036\n")

        local = next(drive.glob("users/*/AppData/Local"))
        self.data, self.folder = local / "RummyClub", local / "Programs" / "Rummy Club"
        self.licences = self.folder / "licences"
        self.packages = self.folder / "app" / "Lib" / "site-packages"
        self.command = [
            "wine",
            "cmd",
            "/c",
            "call",
            self._as_windows(self.folder / "rummyclub.cmd"),
        ]
        self.python = ["wine", self.folder / "app" / "pythonw.exe"]
        self.window = [*self.python, "-c", self._WINDOW]
        menu = local.parent / "Roaming/Microsoft/Windows/Start Menu/Programs"
        shortcuts = ("Rummy Club", "Rummy Club demo", "Rummy Club phone access")
        self.traces = (self.folder, *(menu / f"{name}.lnk" for name in shortcuts))

    def _as_windows(self, path: Path) -> str:
        return "C:\\" + "\\".join(path.relative_to(self.home / "wine" / "drive_c").parts)

    def _supply_icu(self) -> None:
        """Windows has an icuuc.dll, which Qt loads, and wine 8 has none."""
        folder = bundle.conda("icu-windows", "win-64", "icu") / "Library" / "bin"
        real = next(folder.glob("icuuc[0-9]*.dll"))
        bundle.copy_into(self._system, [real, *folder.glob("icudt[0-9]*.dll")])
        exported = re.findall(r"\] (ucnv_\w+)_(\d+)$", run("objdump", "-p", real), re.MULTILINE)
        forwards = "".join(f"{name} = {real.stem}.{name}_{number}\n" for name, number in exported)
        self._stand_in("icuuc", forwards)

    def _stand_in(self, name: str, forwards: str) -> None:
        """A system library that only passes each call on to another."""
        (self.home / f"{name}.def").write_text(f"LIBRARY {name}.dll\nEXPORTS\n{forwards}")
        linker = ("x86_64-w64-mingw32-ld", "-m", "i386pep", "--shared", "-e", "0")
        self.run(*linker, "-o", self._system / f"{name}.dll", f"{name}.def")

    def _supply_c_runtime(self) -> None:
        """Windows' own, for the command line. Wine 8's lacks the reader's complex arithmetic."""
        python = bundle.conda("python-windows", "win-64", f"python={bundle.PYTHON}")
        bundle.copy_into(self.folder / "app", [python / "ucrtbase.dll"])
        overrides = r"HKCU\Software\Wine\AppDefaults\python.exe\DllOverrides"
        self.run("wine", "reg", "add", overrides, "/v", "ucrtbase", "/d", "native,builtin", "/f")

    def install(self) -> None:
        self._install(self.setup)

    def install_released(self) -> None:
        self._install(released.installer("*-setup.exe", "windows.py"))

    def _install(self, setup: Path) -> None:
        self.run("wine", setup, "/S")
        self.run("wine", "reg", "query", self._KEY, "/v", "UninstallString")
        self._supply_c_runtime()

    def while_open(self) -> None:
        if self._succeeds("wine", self.setup, "/S") or not (self.packages / "rummyclub").exists():
            sys.exit("The setup program went ahead while the app was open.")

    def uninstall(self) -> None:
        self.run("wine", self.folder / "uninstall.exe", "/S")
        # The uninstaller hands over to a copy of itself, which ends later.
        self.run(shutil.which("wineserver") or "/usr/lib/wine/wineserver", "--wait")
        if self._succeeds("wine", "reg", "query", self._KEY):
            sys.exit("The uninstaller left its entry in the list of apps.")

    def _succeeds(self, *command: str | Path) -> bool:
        return not subprocess.run(command, env=self.env, capture_output=True).returncode
