"""The one convention for Enter, Tab, Esc and the focus, on every form."""

import ast
import inspect
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QPushButton, QWidget

import rummyclub.ui
from rummyclub.desk.core import lookups
from rummyclub.desk.reports.books_names import usual_names
from rummyclub.errors import BadInput, Refusal
from rummyclub.text.messages import msg
from rummyclub.ui.gate import Gate
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.fields import is_browsed, is_wanting
from rummyclub.ui.widgets.form import Form, typing_pause
from rummyclub.ui.widgets.listing import Listing
from rummyclub.ui.widgets.picker import SearchBox
from tests.accounts import hire, quick_hashes  # noqa: F401
from tests.printing.languages import unmarked
from tests.ui.driving import dialog, keys, settle, text
from tests.ui.evening import Evening
from tests.ui.every_form import FORMS
from tests.ui.wording import bypassing

pytestmark = pytest.mark.usefixtures("quick_hashes")
UI = Path(rummyclub.ui.__file__).parent
REFUSAL = Refusal(msg("The book is against it, at some length. " * 3), "21.5", overridable=True)

# Forms in which what needs doing first is not the first field.
STARTS_AT = {
    "clock:_open_form": "No",
    "floor.opening:OpeningForm": "Add a player",
    "staff.accounts:_replace_code": "Print…",
    "staff.sign_in:_NextCode": "Print…",
}
# What the rows themselves type or supply, and a network's name.
GIVEN = ("Tea", "Savings", "Kitty", "Member No", "Name", "Zubin", "Asha's cards", "(lo)")
# Forms that appear without having been asked for.
UNASKED = (
    "floor.admitting:_ask_for_votes",
    "floor.table_forms:_read_out",
    "members.importing:ImportForm",
    "score.paper:_confirm",
    "score.sheet_page:_save_next",
    "undoing:_offer_chain",
    "window:_ask_reason",
)


def place(path, name):
    return f"{'.'.join(Path(path).relative_to(UI).with_suffix('').parts)}:{name}"


def built_in_source():
    """How many times each function builds a plain form; and each class of form, once."""
    calls, bases = Counter(), {}

    def visit(path, node, function):
        if isinstance(node, ast.ClassDef):
            bases[place(path, node.name)] = {ast.unparse(base) for base in node.bases}
        elif isinstance(node, ast.FunctionDef):
            function = node.name
        elif isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "Form":
            calls[place(path, function)] += 1
        for child in ast.iter_child_nodes(node):
            visit(path, child, function)

    for path in UI.rglob("*.py"):
        visit(path, ast.parse(path.read_text("utf-8")), "")
    kinds, found = {"Form"}, {}
    while more := {at: at.split(":")[1] for at in bases if bases[at] & kinds and at not in found}:
        found |= more
        kinds |= set(more.values())
    extended = set().union(*bases.values())
    return calls + Counter(at for at, name in found.items() if name not in extended)


def test_the_table_reaches_every_form_in_the_source():
    missed = list(built_in_source() - Counter(row.split(",")[0] for row in FORMS))
    assert not missed, f"Add a row to tests/ui/every_form.py for each of {missed}"


@pytest.fixture
def opened(window, club, qtbot, tmp_path, monkeypatch):
    """Opens a row's form, and checks that it is the one that the row names."""
    built, build = {}, Form.__init__

    def noted(form, *args, **kwargs):
        caller = inspect.currentframe().f_back.f_code
        kind = type(form)
        source = (caller.co_filename, caller.co_name)
        if kind is not Form:
            source = (inspect.getfile(kind), kind.__name__)
        built[form] = place(*source), window.focusWidget()
        build(form, *args, **kwargs)

    def open_row(row):
        monkeypatch.setattr(Form, "__init__", noted)
        FORMS[row](Evening(window, club, qtbot, tmp_path))
        settle()
        form = dialog(window)
        assert form, window.message.text()
        where, had_keyboard = built[form]
        assert where == row.split(",")[0], text(form)
        return form, had_keyboard

    return open_row


def name(widget):
    caption = widget.text() if isinstance(widget, QAbstractButton) else ""
    return unmarked(widget.accessibleName() or caption)


def stops(form):
    """Found from the widgets themselves, and not by the form's own reckoning."""
    return [
        one
        for one in form.findChildren(QWidget)
        if one.focusPolicy() & Qt.FocusPolicy.TabFocus
        and one.isVisible()
        and one.isEnabled()
        and one.window() is form
        and not one.focusProxy()
    ]


def area(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def tab_round(window, form):
    seen = [form.focusWidget()]
    for _ in stops(form):
        keys(window, "<Tab>")
        seen.append(form.focusWidget())
    assert seen.pop() is seen[0], "Tab does not come round"
    assert set(seen) == set(stops(form)), "Tab misses a control"
    backward = [
        (name(one), name(following))
        for one, following in pairwise([*seen, seen[0]])
        if (
            area(following).center().y() < area(one).top()
            and area(following).left() <= area(one).right()
        )
        or (
            area(following).right() < area(one).left()
            and area(following).top() < area(one).center().y()
        )
    ]
    assert len(backward) <= 1, f"Tab goes backwards, besides going round: {backward}"
    last = max(range(len(seen)), key=lambda n: (area(seen[n]).top(), area(seen[n]).left()))
    return seen[last + 1 :] + seen[: last + 1]


def check_start(row, form, start, order):
    if row in STARTS_AT:
        assert name(start) == STARTS_AT[row]
        return
    fields = [one for one in order if not isinstance(one, QPushButton)]
    blanks = [one for one in fields if is_wanting(one) and one is not form.reason]
    if (
        form.reason.isVisible()
        and form.message.property("role") == Look.WARN
        and start is form.reason
    ):
        return  # It opened to ask for the reason for an override.
    if blanks and row != "staff.sign_in:SignIn":
        assert order.index(start) <= order.index(blanks[0])
        assert is_wanting(start) or start.text() in ("", "0")
    elif fields:
        assert start is fields[0], f"It starts at {name(start)}, not {name(fields[0])}"
    elif form.ok.property("role") == Look.DANGER:
        assert start is not form.ok


def check_enter(window, form, order):
    sent = []
    form.ok.clicked.disconnect()
    form.ok.clicked.connect(lambda: sent.append(True))
    for field in order:
        if isinstance(field, QPushButton):
            continue
        sent.clear()
        field.setFocus()
        blanks = [one for one in order if is_wanting(one)]
        event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
        if isinstance(field, SearchBox) or (isinstance(field, Listing) and not is_browsed(field)):
            form.keyPressEvent(event)  # The field itself may first take Enter to pick a line.
        else:
            keys(window, "<Return>")
        if blanks and field not in blanks:
            assert not sent
            assert form.focusWidget() in blanks or form.focusWidget() is not field
        elif form.ok.property("role") == Look.DANGER or is_browsed(field):
            assert not sent
        else:
            assert sent or form.focusWidget() is not field, f"Enter does nothing in {name(field)}"


def check_stillness(window, form, order):
    def places():
        settle()
        kept = [one for one in order if one.isVisible() and area(one).top() <= area(form.ok).top()]
        return {one: area(one).topLeft() for one in kept}

    def check(after):
        moved = [name(one) for one, at in places().items() if before.get(one, at) != at]
        assert not moved, f"After {after}, these moved: {moved}"

    before = places()
    for error in (BadInput(msg("That will not do.")), REFUSAL, None):
        form.warn(error)
        check("a message")
    for field in order:
        if isinstance(field, QLineEdit) and field.isVisible() and field.isEnabled():
            field.setFocus()
            keys(window, "<Ctrl+A>", "4")
            check(f"typing in {name(field)}")


@pytest.mark.parametrize("row", FORMS)
def test_a_form_keeps_the_convention(marked, window, club, opened, row):
    form, had_keyboard = opened(row)
    given = usual_names(club.desk.ask(lookups.settings)).values() if "tally" in row else GIVEN
    assert not bypassing(form, club, marked, given) + bypassing(window, club, (), given)
    assert abs(form.geometry().center().x() - window.geometry().center().x()) <= 4
    assert form.geometry().top() >= 30, "The title bar needs room on the display"
    recorded, start = club.desk.latest(), form.focusWidget()
    if isinstance(start, QLineEdit):
        assert start.selectedText() == start.text()
    order = tab_round(window, form)
    check_start(row, form, start, order)
    check_enter(window, form, order)
    check_stillness(window, form, order)

    form.ok.setFocus()
    keys(window, "<Escape>")
    assert club.desk.latest() == recorded
    if row == "staff.sign_in:_NextCode":
        assert dialog(window) is form, "The club's only recovery code must not be lost by Esc"
    elif row.startswith("settings.wizard:"):
        assert dialog(window), "Nor must the answers to set-up"
    else:
        assert dialog(window) is None
        assert window.focusWidget() is had_keyboard


@pytest.fixture
def hurried(monkeypatch):
    """Typing that never pauses for long enough, until the test ends the wait."""
    monkeypatch.setattr(typing_pause, "PAUSE_MILLISECONDS", 60_000)


@pytest.mark.parametrize("row", UNASKED)
@pytest.mark.usefixtures("hurried")
def test_keys_typed_ahead_do_not_answer_a_box_that_came_unasked(window, club, opened, row):
    form, _ = opened(row)
    recorded = club.desk.latest()
    keys(window, "0005", "<Return>", "<Alt+1>", "<Return>", "<Escape>")
    assert (dialog(window), club.desk.latest(), form.reason.text()) == (form, recorded, "")
    assert "were not used" in text(form)


@pytest.mark.usefixtures("hurried")
def test_the_sign_in_after_idleness_takes_no_keys_typed_ahead(window, club):
    hire(club.desk)
    window.findChild(Gate).sign_out("Idle.")
    keys(window, "<Tab>", "0005", "<Return>")
    assert dialog(window).message.isHidden()
    assert "were not used" in text(dialog(window))


def test_a_box_takes_keys_again_after_a_pause(window, opened, qtbot, monkeypatch):
    monkeypatch.setattr(typing_pause, "PAUSE_MILLISECONDS", 50)
    form, _ = opened("window:_ask_reason")
    qtbot.wait(200)
    keys(window, "<Down>")
    assert form.reason.text() == "The table agreed"
