"""The list of staff, where the committee adds and changes accounts."""

from rummyclub.desk.admin import credentials, staff
from rummyclub.desk.core import staff_list
from rummyclub.desk.core.callers import ATTENDANT, COMMITTEE, SCOREKEEPER, Role
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.staff_list import Staff
from rummyclub.desk.core.topics import Topic
from rummyclub.text.messages import joined
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.staff.rights import for_committee
from rummyclub.ui.staff.secret import CodePanel, NewSecret
from rummyclub.ui.staff.sign_in import change_own_secret
from rummyclub.ui.theme import Look, Tone
from rummyclub.ui.widgets.basics import STRETCH, button, column, row
from rummyclub.ui.widgets.fields import needed, text_field, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.language import language_field
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.words import tr


class StaffPage(Screen):
    topics = frozenset({Topic.STAFF})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        columns: list[Column[Staff]] = [
            Column(tr("Name"), lambda one: one.name),
            Column(
                tr("Roles"),
                lambda one: joined(one.role_labels, ", "),
            ),
            Column(
                tr("Account"),
                lambda one: tr("Active") if one.active else tr("Deactivated"),
                14,
                tone=lambda one: Tone.TEXT if one.active else Tone.MUTED,
            ),
        ]
        self._list = Listing(tr("Staff"), columns, tr("Nobody has an account yet."))
        change = for_committee(hub, self._change)
        self._list.opened.connect(change)
        self._change_button = button(tr("Change…"), change)
        buttons = row(
            button(tr("Add someone…"), for_committee(hub, self._add), Look.PRIMARY),
            self._change_button,
            STRETCH,
            button(tr("Change my PIN…"), lambda: change_own_secret(hub)),
            button(tr("New recovery code…"), for_committee(hub, self._replace_code)),
        )
        self.setLayout(column(buttons, self._list, grow=self._list))

    def refresh(self) -> None:
        self._list.fill(self.hub.ask(staff_list.everyone), lambda one: one.id)
        self._change_button.setEnabled(bool(self._list.items))

    def _add(self) -> None:
        self._edit(tr("Add someone"), Staff("", frozenset({ATTENDANT})))

    def _change(self) -> None:
        if one := self._list.current:
            self._edit(tr("Change an account"), one)

    def _edit(self, title: str, one: Staff) -> None:
        form = Form(self.hub, title, tr("Save"))
        name = form.add(tr("Name"), needed(text_field(tr("Name"), one.name)))
        roles = {
            role: form.add("", tick(duties, on=role in one.roles))
            for role, duties in _duties().items()
        }
        new = NewSecret(form.fields, tr("Leave empty to keep it") if one.id else "")
        language = form.add(tr("Language"), language_field(one.language, or_usual=True))
        active = form.add("", tick(tr("Active: may sign in"), on=one.active))
        active.setHidden(not one.id)

        def save(request: Request) -> Done:
            held = frozenset(role for role, box in roles.items() if box.isChecked())
            wanted = Staff(
                name.text(), held, active=active.isChecked(), id=one.id, language=language.value
            )
            return request.do(staff.save_staff, wanted, new.secret)

        form.start(save)

    def _replace_code(self) -> None:
        intro = tr("The old code stops working when you replace it with this one.")
        form = Form(self.hub, tr("New recovery code"), tr("Replace the code"), intro)
        panel = form.add("", CodePanel(credentials.new_code()))

        def save(request: Request) -> Done:
            panel.check_kept()
            return request.do(staff.replace_code, panel.code)

        form.start(save)


def _duties() -> dict[Role, str]:
    return {
        ATTENDANT: tr("Attendant: the door, seats, members and payments"),
        SCOREKEEPER: tr("Scorekeeper: deals, rulings and the day's corrections"),
        COMMITTEE: tr("Committee: closed days, waivers, cases and settings"),
    }
