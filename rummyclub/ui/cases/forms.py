"""Forms for a fine, its waiver and a complaint."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from rummyclub.desk.billing import waivers
from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.discipline import cases, fines
from rummyclub.desk.discipline.registers import Fine
from rummyclub.desk.floor.present import in_the_room
from rummyclub.desk.mending import unlikely
from rummyclub.errors import BadInput
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import joined, msg, words
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.fields import Choice, needed, text_field
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.picker import PersonPicker
from rummyclub.ui.words import tr, tr_sense

_Value = TypeVar("_Value")


def open_fine(hub: Hub, person_id: int = 0, offence: str = "") -> Form:
    intro = tr(
        "{amount} each time. A guest's fine goes to the host (G28).",
        amount=rupees(hub.ask(fines.phone_fine).paise),
    )
    form = Form(hub, tr("Record a fine"), tr_sense("to do it", "Fine"), intro)
    clause = Choice(tr("Matter"), _with_clauses(fines.OFFENCES))
    if offence:
        clause.choose(offence)
    who = _add_charge(form, person_id, clause)

    def submit(request: Request) -> Done | None:
        if not form.query_once(hub.ask(unlikely.fine, who(), clause.value)):
            return None
        return request.do(fines.fine, who(), clause.value)

    return form.start(submit)


def open_complaint(
    hub: Hub, person_id: int = 0, then: Callable[[Done], object] | None = None
) -> Form:
    """With no `person_id`, the form asks whom it is against."""
    intro = tr("It opens a case for the committee. A guest's goes on the host's record (G28).")
    form = Form(hub, tr("Record a complaint"), tr("Open the case"), intro)
    matters = {clause: kind.alleged for clause, kind in cases.COMPLAINTS.items()}
    clause = unchosen(tr("Matter"), _with_clauses(matters))
    who = _add_charge(form, person_id, clause)
    text = _add_statement(form, tr("What happened, and who complains"))
    return form.start(
        lambda request: request.do(cases.complain, who(), chosen(clause), text()), then
    )


def _with_clauses(matters: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(f"{words(matter)} ({clause})", clause) for clause, matter in matters.items()]


def unchosen(name: str, options: Iterable[tuple[str, _Value]]) -> Choice[_Value | None]:
    """Nothing is chosen at first, so that a stray Enter accuses nobody and decides no case."""
    choice: Choice[_Value | None] = Choice(name, [(tr("Choose…"), None), *options])
    return needed(choice)


def chosen(choice: Choice[_Value | None]) -> _Value:
    if choice.value is None:
        raise BadInput(msg("{field}: choose one.", field=choice.accessibleName()))
    return choice.value


def _add_charge(form: Form, person_id: int, matter: QWidget) -> Callable[[], int]:
    """Whom it is against, unless that is known, and then the matter."""
    if person_id:
        against = tr("Against {name}.", name=form.hub.ask(lookups.name, person_id))
        form.intro.setText(f"{against} {form.intro.text()}")
        form.add(tr("Matter"), matter)
        return lambda: person_id
    picker = form.add(tr("Against"), PersonPicker(form.hub, tr("Against"), rows=6))
    present = form.hub.ask(in_the_room)

    def offer_the_room() -> None:
        if not picker.search.text():
            picker.matches.offer(present)

    picker.search.textChanged.connect(offer_the_room)
    offer_the_room()
    picker.picked.connect(lambda _: matter.setFocus())
    form.add(tr("Matter"), matter)
    return lambda: picker.person.id


def _add_statement(form: Form, caption: str) -> Callable[[], str]:
    field = form.add("", needed(text_field(caption, hint=caption)))
    return field.text


def open_waiver(hub: Hub, fine: Fine) -> None:
    if hub.allows(fines.waive_fine):
        intro = tr(
            "{offence}: {amount}. A fine already paid leaves the member in credit.",
            offence=fine.what,
            amount=rupees(fine.paise),
        )
        intro = joined((intro, hub.ask(waivers.where_credited, (fine.action, fine.line))))
        title = tr("Waive the fine of {name}", name=fine.name)
        form = Form(hub, title, tr("Waive"), intro, tr("Reason"))
        form.offer_reasons(ActionKind.WAIVER)
        form.start(lambda request: request.do(fines.waive_fine, fine.action))
