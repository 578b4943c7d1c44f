"""The release that clubs will upgrade from, with installers built by its own scripts."""

from pathlib import Path

import bundle
from bundle import run

COMMIT = "5dec7d6"  # Release 1.0.0


def checkout() -> Path:
    """A clone, since its scripts package their own last commit."""
    folder = bundle.WORK / f"released-{COMMIT}"
    if not (folder / "pyproject.toml").exists():
        run("git", "clone", "--no-checkout", bundle.ROOT, bundle.fresh(folder))
        run("git", "checkout", "--detach", COMMIT, cwd=folder)
    return folder


def installer(pattern: str, script: str) -> Path:
    """It is built the first time that it is asked for."""
    folder = checkout()
    done = folder / "build" / f"{script}.complete"
    if not done.exists():
        run("uv", "run", "--frozen", "--no-dev", f"installer/{script}", cwd=folder)
        done.touch()
    return next((folder / "dist").glob(pattern))
