import os
import subprocess
import sys

import pytest

from rummyclub.desk.core.places import data_folder
from rummyclub.errors import MachineFailure
from rummyclub.ui import display

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Other systems have a display")


def test_with_no_display_the_app_says_what_to_install_and_does_not_abort(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_CONFIG_HOME")
    bare = {name: value for name, value in os.environ.items() if name not in hidden}
    bare |= {"HOME": str(tmp_path), "PATH": ""}  # So that no note opens on a real desktop.
    command = [sys.executable, "-m", "rummyclub", "--demo"]
    ended = subprocess.run(command, env=bare, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 2
    assert ended.stderr.startswith("There is no display")
    assert "install xvfb" in ended.stderr
    assert "There is no display" in (data_folder() / "rummyclub.log").read_text()


def test_a_missing_library_is_named(monkeypatch):
    def load(_):
        raise OSError("libxcb-icccm.so.4: cannot open shared object file: No such file")

    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(display.ctypes, "CDLL", load)
    with pytest.raises(MachineFailure, match=r"libxcb-icccm\.so\.4.* install .*libxcb-icccm4"):
        display.check_display()
