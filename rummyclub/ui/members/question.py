"""What an import must be told before it can go on, with a button for each answer."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from rummyclub.desk.members.roster import Change
from rummyclub.exchange.roster_layout import IGNORE, Field, Layout, NeedsChoice
from rummyclub.ui.members.meanings import heading_of
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, clear, column, label, show_message
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.words import tr

# Any further column is chosen in the box above it.
_MOST_ANSWERS = 8
_MOST_LETTERS = 40


class Question(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._sentence, self._answers = label(wrap=True), Flow()
        self.setLayout(column(self._sentence, self._answers, spacing=6))
        self.hide()

    def about_columns(
        self, layout: Layout, question: NeedsChoice, chosen: Callable[[str, str], object]
    ) -> None:
        headings = {one.key: _short(heading_of(one)) for one in layout.columns}
        answers = [
            (
                question.wording.get(meaning) or _reading(headings[key], meaning),
                partial(chosen, key, meaning),
            )
            for key, meaning in question.answers[:_MOST_ANSWERS]
        ]
        self._ask(question.message, answers)

    def about_names(
        self, doubtful: Sequence[Change], decided: Callable[[Sequence[Change], bool], object]
    ) -> None:
        """Of the first. `decided` is given rows, and whether they are about the same members."""
        first = doubtful[0]
        assert first.before
        old, new = first.before.name, first.after.name
        sentence = tr(
            "Member {number} is {old}, but row {row} says {name}. If they are two people, skip "
            "the row, and give {name} another number in the file.",
            number=first.after.member_no,
            old=old,
            row=first.row.line,
            name=new,
        )
        skip = tr("Skip the row, and keep {name}", name=_short(old))
        rename = tr("One person: rename to {name}", name=_short(new))
        answers = [(skip, [first], False), (rename, [first], True)]
        if (count := len(doubtful)) > 1:
            answers.append((tr("Skip all {count} such rows", count=count), list(doubtful), False))
            answers.append((tr("Rename all {count}", count=count), list(doubtful), True))
        self._ask(sentence, [(text, partial(decided, rows, same)) for text, rows, same in answers])

    def _ask(self, sentence: str, answers: Sequence[tuple[str, Callable[[], object]]]) -> None:
        show_message(self._sentence, sentence, Look.WARN)
        clear(self._answers)
        for text, pressed in answers:
            self._answers.addWidget(made := button(text, pressed))
            made.show()
        self.show()


def _reading(heading: str, meaning: str) -> str:
    if meaning == IGNORE:
        return tr("Do not use “{heading}”", heading=heading)
    return tr("Read “{heading}” as: {use}", heading=heading, use=Field(meaning).label)


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _MOST_LETTERS else text[:_MOST_LETTERS] + "…"
