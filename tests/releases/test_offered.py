"""Whatever release 1.0.0 offered to scripts still answers as it did."""

import json

from tests.releases.figures import RELEASES
from tests.releases.offered import survey


def without_additions(now, then):
    """A later release may add keys, anywhere. Lists keep their length and order."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


def test_commands_flags_json_columns_and_python_names_are_kept(tmp_path):
    recorded = json.loads((RELEASES / "1.0.0-four-days" / "offered.json").read_text("utf-8"))
    assert without_additions(survey(tmp_path), recorded) == recorded
