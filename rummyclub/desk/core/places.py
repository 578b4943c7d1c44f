"""Where this computer keeps a club."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Where this desk keeps the club's file, its backups, drafts, preferences and log."""
    chosen = os.environ.get("RUMMYCLUB_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("RummyClub", appauthor=False)


def default_location() -> Path:
    return data_folder() / "club.sqlite"
