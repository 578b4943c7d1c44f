"""Choosing a language. Each is named in its own script, for those who read no other."""

from rummyclub.desk.core.languages import languages
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.words import tr


def language_field(now: str, *, or_usual: bool = False) -> Choice[str]:
    """With `or_usual`, the empty code is offered, which follows the club's language."""
    names = ({"": tr("The club's usual language")} if or_usual else {}) | languages()
    # Another desk may have a language that this one lacks, and saving must not drop it.
    names.setdefault(now, now)
    made = Choice(tr("Language"), [(name, code) for code, name in names.items()])
    made.choose(now)
    return made
