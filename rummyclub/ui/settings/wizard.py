"""First-run set-up: a few pages, saved together at the end."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QStackedWidget

from rummyclub.desk.admin import credentials, setup, staff
from rummyclub.desk.core import lookups
from rummyclub.desk.core.callers import Caller
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.languages import languages
from rummyclub.desk.core.settings import Settings
from rummyclub.errors import RummyClubError
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.settings import sections
from rummyclub.ui.settings.sections import Section
from rummyclub.ui.staff.secret import CodePanel, NewSecret
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, label, row, set_role
from rummyclub.ui.widgets.fields import needed, text_field
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


class _Page(NamedTuple):
    section: Section
    advice: str


class Typed(NamedTuple):
    """All that the pages hold, in the order of their fields."""

    code: str
    texts: list[str | None]  # None where the app's own suggestion stands.
    ticks: list[bool]
    choices: list[int]


class _Account(Section):
    def __init__(self) -> None:
        super().__init__()
        self.name = self.add(needed(text_field(tr("Your name"))))
        self.new = NewSecret(self.rows)

    def applied(self, settings: Settings) -> Settings:
        staff.checked_name(self.name.text(), [])
        credentials.check_secret(self.new.secret)
        return settings


class _Code(Section):
    def __init__(self, code: str) -> None:
        super().__init__()
        self.panel = CodePanel(code)
        self.rows.addRow(self.panel)

    def applied(self, settings: Settings) -> Settings:
        self.panel.check_kept()
        return settings


class FirstRun(Form):
    """A club that already has its settings and tables is asked only for the first account."""

    # With its code and what is `Typed`. The form must then be built again, in that language.
    language_chosen = Signal(str, object)

    def __init__(
        self, hub: Hub, admitted: Callable[[Caller], None], typed: Typed | None = None
    ) -> None:
        self._before, tables = hub.ask(lookups.settings), hub.ask(setup.table_names)
        super().__init__(hub, tr("Welcome to Rummy Club"), tr("Next"), " ")
        self._admitted = admitted
        self._account = _Account()
        self._code = _Code(typed.code if typed else credentials.new_code())
        self._tables = (
            None if self._before.name and tables else sections.TablesSection(tables, hub.language)
        )
        self._pages = [*self._club_pages(), *self._account_pages()]
        self._pages[0].section.rows.insertRow(0, self._languages())
        self._stack = QStackedWidget()
        for page in self._pages:
            self._stack.addWidget(page.section)
        self.add("", self._stack)
        self._back = button(tr("Back"), lambda: self._turn(-1))
        self.buttons.insertWidget(0, self._back)
        self.cancel.setText(tr("Not now"))
        self.setMinimumWidth(44 * theme.font().pixelSize())
        # Room for the longest advice, so that Next stays under the pointer from step to step.
        self.intro.setMinimumHeight(3 * self.fontMetrics().lineSpacing() + 6)
        self._suggested = {one: one.text() for one in self._stack.findChildren(QLineEdit)}
        self._untouched = self._typed()
        if typed:
            self._fill(typed)
        self.start(self._save)
        self._turn(0)

    def _languages(self) -> Flow:
        """All in view at once, since whoever is reading may know only one of them."""
        buttons = []
        for code, name in languages().items():
            look = Look.PRIMARY if code == self.hub.language else Look.PLAIN
            buttons.append(button(name, partial(self._choose_language, code), look))
        return Flow(*buttons)

    def focus_first(self) -> None:
        """Past the languages, where the Enter that is meant for Next would choose one."""
        if self._stack.currentIndex():
            super().focus_first()
        elif name := self._pages[0].section.findChild(QLineEdit):
            name.setFocus()
            name.selectAll()

    def reject(self) -> None:
        """Esc is easily pressed to mean Back, and nothing is saved before the last page."""
        if not self._stack.currentIndex() and self._typed() == self._untouched:
            super().reject()
            return
        intro = tr("Nothing is saved until the last step, so your answers would be lost.")
        form = Form(self.hub, tr("Leave set-up?"), tr("Leave set-up"), intro)
        set_role(form.ok, Look.DANGER)
        form.cancel.setText(tr("Go on with set-up"))
        form.accepted.connect(lambda: self.done(Form.DialogCode.Rejected))
        self.finished.connect(form.reject)
        form.start(lambda _: None)

    def _choose_language(self, code: str) -> None:
        self.language_chosen.emit(code, self._typed())

    def _typed(self) -> Typed:
        return Typed(
            self._code.panel.code,
            [None if one.text() == was else one.text() for one, was in self._suggested.items()],
            [box.isChecked() for box in self._stack.findChildren(QCheckBox)],
            [choice.currentIndex() for choice in self._stack.findChildren(QComboBox)],
        )

    def _fill(self, typed: Typed) -> None:
        for field, text in zip(self._suggested, typed.texts, strict=True):
            if text is not None:
                field.setText(text)
        for box, ticked in zip(self._stack.findChildren(QCheckBox), typed.ticks, strict=True):
            box.setChecked(ticked)
        for choice, at in zip(self._stack.findChildren(QComboBox), typed.choices, strict=True):
            choice.setCurrentIndex(at)

    def _club_pages(self) -> list[_Page]:
        if self._tables is None:
            return []
        now = self._before
        club = sections.ClubSection(now)
        club.rows.addRow(label(tr("Is the club already set up on another computer?"), Look.STRONG))
        restore = button(tr("Restore a backup…"), self._restore)
        club.rows.addRow(row(restore, button(tr("Join a shared database…"), self._join), STRETCH))
        return [
            _Page(club, tr("Tell us about the club. Everything can be changed later.")),
            _Page(self._tables, tr("How many card tables are there, and what are they called?")),
            _Page(sections.GamesSection(now), tr("Which games does the club offer?")),
            _Page(sections.StakesSection(now), tr("Does the club play for stakes?")),
            _Page(sections.FeesSection(now), tr("What does the club charge? A fee may be nil.")),
            _Page(
                sections.PacksSection(now),
                tr(
                    "How many points does it cost to give up a deal? A pack is giving up before "
                    "drawing a card, and a middle pack is giving up later. If you are not sure, "
                    "keep these figures."
                ),
            ),
        ]

    def _account_pages(self) -> list[_Page]:
        account = tr(
            "Choose your own name and PIN for signing in. You will be able to do everything, "
            "and to add the other staff."
        )
        if self._tables is None:
            kept = tr(
                "{club} has no staff yet; its records stay as they are.", club=self._before.name
            )
            account = f"{kept} {account}"
        return [
            _Page(self._account, account),
            _Page(self._code, tr("Keep the recovery code. It is shown only this once.")),
        ]

    def submit(self) -> None:
        """Next, or on the last page, Finish."""
        if self._stack.currentWidget() is self._code:
            super().submit()
            return
        try:
            self._settings(self._stack.currentIndex() + 1)
        except RummyClubError as error:
            self.refuse(error)
        else:
            self._turn(1)

    def _settings(self, pages: int) -> Settings:
        """What the first so many pages come to."""
        settings = replace(self._before, language=self.hub.language)
        for page in self._pages[:pages]:
            settings = page.section.applied(settings)
            setup.check_settings(settings)
        return settings

    def _turn(self, step: int) -> None:
        if step:  # A shorter page would move Next.
            self._stack.setMinimumHeight(self._stack.height())
        at = self._stack.currentIndex() + step
        section, advice = self._pages[at]
        self._stack.setCurrentIndex(at)
        if not section.prepare(self._settings(at)):
            self._turn(step)
            return
        self.intro.setText(
            tr(
                "Step {number} of {total}. {advice}",
                number=at + 1,
                total=len(self._pages),
                advice=advice,
            )
        )
        self._back.setEnabled(at > 0)
        self.ok.setText(tr("Finish") if section is self._code else tr("Next"))
        self.warn(None)
        self.focus_first()

    def _save(self, request: Request) -> Done:
        settings, secret = self._settings(len(self._pages)), self._account.new.secret
        founder = staff.Founder(self._account.name.text(), secret, self._code.panel.code)
        if self._tables is None:
            done = request.do(setup.staff_club, settings.language, founder)
        else:
            done = request.do(setup.found_club, settings, self._tables.names, founder)
        done, caller = self.hub.write(partial(staff.signed_in, request.desk, done))
        self._admitted(caller)
        return done

    def _restore(self) -> None:
        from rummyclub.ui.records.restore import open_restore

        open_restore(self.hub)

    def _join(self) -> None:
        from rummyclub.ui.records.desks import open_connect

        open_connect(self.hub)
