"""Undo on every screen: the button that names what it will take back, and the list of actions."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.work import ReasonNeeded
from rummyclub.desk.mending import recent
from rummyclub.desk.mending.recent import Recent
from rummyclub.desk.mending.undo import Blocked, Chain, undo, with_dependants
from rummyclub.desk.play.sheets import SheetLine
from rummyclub.errors import BadInput, Refusal, RummyClubError
from rummyclub.text.dates import clock_time
from rummyclub.text.messages import joined, msg, words
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub, ScreenName
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, label, literal, row, set_role, shortcut, tip
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.widgets.picker import SearchBox
from rummyclub.ui.words import tr

_KEYS = ("Ctrl+Z", "Ctrl+U")
_WIDTH = 22  # In heights of the text.


class UndoBar(QWidget):
    """Beside the message line, so that each "saved" has its way back next to it."""

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub = hub
        self._last: Recent | None = None
        # It comes first until something is saved, or the user goes elsewhere.
        self._unsaved: Callable[[], object] | None = None
        self.undo = button("", self._undo_last)
        self._list = button(msg("Recent (F8)"), self._show_recent)
        for control in (self.undo, self._list):
            control.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(self.undo, self._list, spacing=4))
        for keys in _KEYS:
            shortcut(self, keys, self._undo_last).setAutoRepeat(False)
        shortcut(self, "F8", self._show_recent)
        hub.undo_offered.connect(self._offer_unsaved)
        hub.went.connect(self._drop_unsaved)
        hub.undo_wanted.connect(self._undo_on_sheet)
        hub.undo_of_wanted.connect(self._undo_numbered)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def refresh(self) -> None:
        hub = self._hub
        self.setVisible(bool(hub.desk.caller.roles))
        if not hub.desk.caller.roles:
            return
        before, self._last = self._last, hub.ask(recent.last_own_action, hub.desk.name)
        if self._last != before or not self._unsaved:
            self._drop_unsaved()

    def _offer_unsaved(self, name: str, bring_back: Callable[[], object]) -> None:
        self._unsaved = bring_back
        self._name(name)

    def _drop_unsaved(self) -> None:
        self._unsaved = None
        if self._last and not self._last.undoable:
            self._show(tr("Undo does not take back billing"))
        else:
            self._name(self._last.summary if self._last else "")

    def _name(self, action: str) -> None:
        named = tr("Undo (Ctrl+Z): {action}", action=action) if action else tr("Nothing to undo")
        self._show(named, enabled=bool(action))

    def _show(self, named: str, *, enabled: bool = True) -> None:
        self.undo.setFixedWidth(_WIDTH * theme.font().pixelSize())
        room, cut = self.undo.width() - 30, Qt.TextElideMode.ElideRight
        self.undo.setText(literal(self.undo.fontMetrics().elidedText(named, cut, room)))
        self.undo.setAccessibleName(tr("Undo"))
        self.undo.setToolTip(tip(named))
        self.undo.setEnabled(enabled)

    def _watch(self, _: QWidget | None, focus: QWidget | None) -> None:
        if isinstance(focus, QLineEdit) and focus.window() is self.window():
            focus.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A field claims Ctrl+Z for itself. It keeps it only while it holds typing to undo."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        typing = isinstance(watched, QLineEdit) and watched.isUndoAvailable() and watched.text()
        return QKeySequence(event.keyCombination()).toString() in _KEYS and not typing

    def _undo_last(self) -> None:
        if bring_back := self._unsaved:
            self._drop_unsaved()
            bring_back()
        elif self._last and not self._last.undoable:
            advice = tr(
                "Billing cannot be undone. {advice} F8 lists earlier actions.",
                advice=self._last.otherwise,
            )
            self._hub.say(advice, Look.INFO)
        elif self._last:
            take_back(self._hub, self._last)
        else:
            self._hub.say(tr("You have nothing to undo. F8 lists everyone's actions."), Look.INFO)

    def _undo_on_sheet(self, sitting: int) -> None:
        try:
            if last := self._hub.ask(recent.last_on_sheet, sitting):
                take_back(self._hub, last)
            else:
                self._hub.say(tr("Nothing has been written on this sheet today."), Look.INFO)
        except RummyClubError as error:
            self._hub.complain(error)

    def _undo_numbered(self, seq: int) -> None:
        try:
            take_back(self._hub, self._hub.ask(recent.recent_action, seq))
        except RummyClubError as error:
            self._hub.complain(error)

    def _show_recent(self) -> None:
        try:
            RecentForm(self._hub)
        except RummyClubError as error:
            self._hub.complain(error)


def take_back(hub: Hub, action: Recent) -> None:
    """At once if it is a fresh slip of one's own. Otherwise a form asks why."""
    try:
        deal = hub.ask(recent.deal_of, action.seq)
        hub.done(hub.request().do(undo, action.seq))
    except Blocked:
        _offer_chain(hub, action, then=lambda: _retype(hub, deal))
    except ReasonNeeded:
        intro = tr(
            "{time}, {name}: {action}",
            time=clock_time(action.at, hub.zone),
            name=action.actor,
            action=action.summary,
        )
        form = Form(hub, tr("Undo this?"), tr("Undo it"), intro, tr("Why?"))
        form.offer_reasons(ActionKind.UNDO)
        form.start(lambda request: request.do(undo, action.seq), lambda _: _retype(hub, deal))
    except RummyClubError as error:
        hub.complain(error)
    else:
        _retype(hub, deal)


def _offer_chain(hub: Hub, action: Recent, then: Callable[[], None]) -> None:
    def whole_chain() -> Chain:
        return hub.write(lambda: with_dependants(hub.desk, action.seq))

    try:
        chain = whole_chain()
    except RummyClubError as error:
        hub.complain(error)
        return
    intro = tr(
        "Later actions depend on “{action}” It can be undone only with them, and you would "
        "enter again those that were right.",
        action=action.summary,
    )
    verb = tr("Undo these {count}", count=len(chain.actions))
    form = Form(
        hub,
        tr("Undo the later actions too?"),
        verb,
        intro,
        tr("Why?") if chain.needs_reason else "",
    )
    set_role(form.ok, Look.DANGER)
    listing = form.add("", _listing(hub, rows=min(len(chain.actions), 8)))
    listing.setSelectionMode(Listing.SelectionMode.NoSelection)
    listing.fill(chain.actions)
    other_way = tr("To keep them, press Cancel. {advice}", advice=action.otherwise)
    form.add("", label(other_way, Look.STRONG, wrap=True))
    form.offer_reasons(ActionKind.UNDO)

    def submit(request: Request) -> Done:
        nonlocal chain
        try:
            done = request.do_each(undo, chain.seqs)
        except Blocked:
            chain = whole_chain()
            listing.fill(chain.actions)
            form.ok.setText(tr("Undo these {count}", count=len(chain.actions)))
            raise Refusal(
                msg("Nothing was undone, because more has been done since. Check the list again.")
            ) from None
        except ReasonNeeded as needed:  # The list has grown, or a slip is no longer fresh.
            raise Refusal(needed.message, overridable=True) from None
        said = msg("Undone, with the actions that depended on it: {action}", action=action.summary)
        return replace(done, summary=said)

    form.start(submit, lambda _: then()).ignore_typing_ahead()


def _listing(hub: Hub, rows: int) -> Listing[Recent]:
    columns: list[Column[Recent]] = [
        Column(tr("Time"), lambda one: clock_time(one.at, hub.zone), 5),
        Column(tr("Who"), lambda one: one.actor, 10),
        Column(tr("What"), lambda one: words(one.listed)),
    ]
    listing = Listing(tr("Actions"), columns, tr("No action matches."))
    listing.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    listing.setMinimumWidth(56 * theme.font().pixelSize())
    listing.setFixedHeight((rows + 1) * listing.verticalHeader().defaultSectionSize() + 8)
    return listing


def _retype(hub: Hub, deal: tuple[int, SheetLine] | None) -> None:
    if deal:
        hub.go(ScreenName.SCORE, sitting=deal[0], returned=deal[1])


class RecentForm(Form):
    """The day's actions at every desk. Typing narrows the list."""

    def __init__(self, hub: Hub) -> None:
        self._all = hub.ask(recent.recent_actions)
        super().__init__(hub, tr("Recent actions"), tr("Undo the chosen one"))
        self._search = self.add("", SearchBox(tr("Search"), tr("Type a name or a table")))
        self.listing = self.add("", _listing(hub, rows=9))
        self._detail = self.add("", label(wrap=True))
        self._detail.setFixedHeight(5 * theme.font().pixelSize())
        self._detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.cancel.setText(tr("Close"))
        self._search.textChanged.connect(self._narrow)
        self._search.stepped.connect(self.listing.step)
        self._search.entered.connect(self.submit)
        self.listing.chosen.connect(self._describe)
        self._narrow()
        self.start(self._undo)

    def _narrow(self) -> None:
        self.listing.fill(recent.matching(self._all, self._search.text()))

    def _describe(self) -> None:
        one = self.listing.current
        advised = one and not (one.undoable or one.undone)
        lines = (one.summary, one.otherwise if advised else "") if one else ()
        self._detail.setText(words(joined(lines, "\n")))

    def _undo(self, _: Request) -> Done | None:
        one = self.listing.current
        if one is None:
            raise BadInput(msg("Choose an action first."))
        objection = self.hub.objection(undo, one.seq)
        if objection and not isinstance(objection, ReasonNeeded | Blocked):
            raise objection
        self.accepted.connect(lambda: take_back(self.hub, one))
        return None
