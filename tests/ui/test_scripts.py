from itertools import count, takewhile

import pytest
from PySide6.QtGui import QFontDatabase, QTextLayout

from rummyclub.desk.core import people
from rummyclub.ui import theme
from tests.printing.names import NAMES
from tests.ui.driving import cells, control, keys


@pytest.mark.parametrize("script", NAMES)
def test_the_window_draws_each_script_with_a_font_of_its_own(script):
    bundled = takewhile(bool, map(QFontDatabase.applicationFontFamilies, count()))
    assert [families[0] for families in bundled].count(f"Noto Sans {script}") == 2
    layout = QTextLayout(NAMES[script].split()[0], theme.font())
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    (run,) = layout.glyphRuns()
    assert run.rawFont().familyName() == f"Noto Sans {script}"
    assert 0 not in run.glyphIndexes()


def test_a_name_is_found_by_the_start_of_a_word_in_its_script(window, club):
    for number, name in enumerate(NAMES.values(), 500):
        club.desk.do(people.save_person, people.Person(name, str(number)))
    keys(window, "<Alt+5>")
    for number, name in enumerate(NAMES.values(), 500):
        keys(window, "<Ctrl+A>", name.split()[1][:4])
        assert cells(control(window, "People"))[0] == [str(number), name]
