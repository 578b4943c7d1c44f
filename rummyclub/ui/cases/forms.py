"""Forms for a fine, a complaint, a member's reply and the committee's decision."""

from collections.abc import Callable, Mapping
from datetime import timedelta

from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.discipline import cases, fines
from rummyclub.desk.discipline.cases import Decision, StepKind
from rummyclub.desk.discipline.registers import Case, Fine
from rummyclub.desk.play import deals
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import words
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.fields import Amount, Choice, Day, needed, text_field
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.picker import PersonPicker
from rummyclub.ui.words import tr


def open_fine(hub: Hub, person_id: int = 0) -> Form:
    intro = tr(
        "{amount} each time. A guest's fine goes to the host (G28).",
        amount=rupees(hub.ask(lookups.settings).phone_fine),
    )
    form = Form(hub, tr("Record a fine"), tr("Fine"), intro)
    who, clause = _add_charge(form, person_id, fines.OFFENCES)
    return form.start(lambda request: request.do(fines.fine, who(), clause.value))


def open_complaint(hub: Hub, person_id: int = 0) -> Form:
    """With no `person_id`, the form asks whom it is against."""
    intro = tr("It opens a case for the committee. A guest's goes on the host's record (G28).")
    form = Form(hub, tr("Record a complaint"), tr("Open the case"), intro)
    matters = {clause: kind.label for clause, kind in cases.COMPLAINTS.items()}
    who, clause = _add_charge(form, person_id, matters)
    text = _add_statement(form, tr("What happened, and who complains"))
    return form.start(lambda request: request.do(cases.complain, who(), clause.value, text()))


def _add_charge(
    form: Form, person_id: int, matters: Mapping[str, str]
) -> tuple[Callable[[], int], Choice[str]]:
    options = [(f"{words(matter)} ({clause})", clause) for clause, matter in matters.items()]
    clause = Choice(tr("Matter"), options)
    if person_id:
        name = form.hub.ask(lookups.name, person_id)
        against = tr("Against {name}.", name=name)
        form.intro.setText(f"{against} {form.intro.text()}")
        return lambda: person_id, form.add(tr("Matter"), clause)
    picker = form.add(tr("Against"), PersonPicker(form.hub, tr("Against")))
    picker.picked.connect(lambda _: clause.setFocus())
    return lambda: picker.person.id, form.add(tr("Matter"), clause)


def _add_statement(form: Form, caption: str, *, need: bool = True) -> Callable[[], str]:
    field = form.add("", needed(text_field(caption, hint=caption), need))
    return field.text


def open_waiver(hub: Hub, fine: Fine) -> None:
    if hub.allows(fines.waive_fine):
        intro = tr(
            "{offence}: {amount}. A fine already paid leaves the member in credit.",
            offence=fine.what,
            amount=rupees(fine.paise),
        )
        title = tr("Waive the fine of {name}", name=fine.name)
        form = Form(hub, title, tr("Waive"), intro, tr("Reason"))
        form.start(lambda request: request.do(fines.waive_fine, fine.action))


def open_reply(hub: Hub, case: Case) -> None:
    if hub.allows(cases.record_reply):
        form = Form(hub, tr("Reply in case {number}", number=case.id), tr("Record the reply"))
        text = _add_statement(form, tr("The member's reply"))
        form.start(lambda request: request.do(cases.record_reply, case.id, text()))


def open_decision(hub: Hub, case: Case) -> None:
    if not hub.allows(cases.decide_case):
        return
    if case.disputed_deal:
        _decide_deal(hub, case)
    else:
        _decide_conduct(hub, case)


def _decide_conduct(hub: Hub, case: Case) -> None:
    intro = tr(
        "{name}: {matter}. The decision is final (G30).", name=case.member, matter=case.kind.label
    )
    form = Form(hub, tr("Decide case {number}", number=case.id), tr("Decide"), intro)
    options = [(outcome.label, outcome) for outcome in cases.OUTCOMES]
    outcome = form.add(tr("Decision"), Choice(tr("Decision"), options))
    today = hub.ask(lookups.open_day)
    amount = form.add(tr("Amount"), needed(Amount(tr("Amount"))))
    first = form.add(tr("First day"), Day(tr("First day"), today))
    last = form.add(tr("Last day"), Day(tr("Last day"), today + timedelta(6)))
    text = _add_statement(form, tr("The committee's remarks"), need=False)

    def show_fields() -> None:
        form.fields.setRowVisible(amount, outcome.value is StepKind.FINE)
        for day in (first, last):
            form.fields.setRowVisible(day, outcome.value is StepKind.SUSPENSION)

    def submit(request: Request) -> Done:
        paise = amount.paise if outcome.value is StepKind.FINE else 0
        decision = Decision(
            outcome.value, text(), paise=paise, first_day=first.day, last_day=last.day
        )
        return request.do(cases.decide_case, case.id, decision)

    outcome.currentIndexChanged.connect(show_fields)
    show_fields()
    form.start(submit)


def _decide_deal(hub: Hub, case: Case) -> None:
    intro = tr(
        "A deal at {table} is held out of settlement. The decision is final (G30).",
        table=case.table,
    )
    title = tr("Decide case {number}", number=case.id)
    form = Form(hub, title, tr("Decide"), intro, tr("Reason"))
    options = [(tr("The deal stands as written"), True), (tr("The deal is void"), False)]
    stands = form.add(tr("Decision"), Choice(tr("Decision"), options))
    form.start(lambda request: request.do(deals.decide_dispute, case.id, stands=stands.value))
