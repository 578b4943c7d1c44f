"""Forms for a person's details, and for merging two records of one person."""

from collections.abc import Callable
from datetime import date

from rummyclub.desk.core import lookups, people
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.people import Person
from rummyclub.desk.members import merging
from rummyclub.desk.mending import unlikely
from rummyclub.exchange.fields import parse_date, parse_email, parse_mobile
from rummyclub.text.dates import short_day
from rummyclub.text.typed_days import typed_day
from rummyclub.ui.hub import Hub, ScreenName
from rummyclub.ui.widgets.fields import needed, text_field, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.language import language_field
from rummyclub.ui.widgets.picker import PersonPicker
from rummyclub.ui.words import tr


def open_member_form(
    hub: Hub, person: Person | None = None, then: Callable[[Done], object] | None = None
) -> Form:
    """A `person` without an `id` is a new one, with some details already filled in."""
    form = _MemberForm(hub, person or Person(""))

    def submit(request: Request) -> Done | None:
        if not form.query_once(hub.ask(unlikely.details, form.person)):
            return None
        return request.do(people.save_person, form.person)

    return form.start(submit, then)


class _MemberForm(Form):
    def __init__(self, hub: Hub, old: Person) -> None:
        title = tr("Details of {name}", name=old.name) if old.id else tr("Add a member")
        super().__init__(hub, title, tr("Save"))
        self._old = old
        joined = short_day(old.joined) if old.joined else ""
        number_hint = tr("Give one to make this guest a member") if old.guest else ""
        self._name = self._add_text(tr("Name"), old.name, need=True)
        self._number = self._add_text(
            tr("Member number"), old.member_no, number_hint, need=not old.guest
        )
        self._mobile = self._add_text(tr("Mobile"), old.mobile)
        self._email = self._add_text(tr("Email"), old.email)
        self._joined = self._add_text(tr("Joined"), joined, tr("Day first, like 14/03/2009"))
        self._category = self._add_text(tr("Category"), old.category, tr("Such as Life or Senior"))
        self._language = self.add(tr("Language"), language_field(old.language, or_usual=True))
        self._active = self.add("", tick(tr("Active, so may be admitted"), on=old.active))
        self.fields.setRowVisible(self._active, bool(old.id))

    def _add_text(
        self, caption: str, text: str, hint: str = "", *, need: bool = False
    ) -> Callable[[], str]:
        field = self.add(caption, needed(text_field(caption, text, hint), need))
        return lambda: field.text().strip()

    def _joined_day(self) -> date | None:
        """It may be left blank, which a `Day` may not."""
        if not (typed := self._joined()):
            return None
        return typed_day(typed, self.hub.ask(lookups.open_day)) or parse_date(typed)

    @property
    def person(self) -> Person:
        return Person(
            name=self._name(),
            member_no=self._number(),
            mobile=parse_mobile(self._mobile()),
            email=parse_email(self._email()),
            joined=self._joined_day(),
            category=self._category(),
            guest=self._old.guest,
            active=self._active.isChecked(),
            id=self._old.id,
            language=self._language.value,
        )


def open_merge(hub: Hub, duplicate: Person) -> None:
    if not hub.allows(merging.merge_people):
        return
    intro = tr(
        "This record is the duplicate. Its account, table debts, visits and cases go to the "
        "record that is kept. A slip can be undone today."
    )
    number = duplicate.member_no or tr("guest")
    title = tr("Merge {name} ({number}) into another record", name=duplicate.name, number=number)
    form = Form(hub, title, tr("Merge"), intro)
    kept = form.add(tr("Record to keep"), PersonPicker(hub, tr("Record to keep")))
    kept.picked.connect(lambda _: form.ok.setFocus())

    def submit(request: Request) -> Done | None:
        if not form.query_once(unlikely.merge(duplicate, kept.person)):
            return None
        return request.do(merging.merge_people, duplicate.id, kept.person.id)

    form.start(submit, lambda done: hub.go(ScreenName.MEMBERS, person=done.id))
