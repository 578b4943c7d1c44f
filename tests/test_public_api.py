import doctest
from pathlib import Path

import rummyclub

PAGE = Path(__file__).parents[1] / "docs" / "command-line.md"


def test_the_public_names_are_those_released():
    assert rummyclub.__all__ == ["BadInput", "RummyClubError", "Verdict", "judge", "load_rules"]


def test_the_manuals_example_runs():
    assert tuple(doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")) == (0, 3)
