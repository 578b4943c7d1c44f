"""Forms for the steps of a case, from the notice to the order and its review."""

from collections.abc import Callable
from datetime import timedelta

from PySide6.QtWidgets import QLineEdit

from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.discipline import orders, proceedings
from rummyclub.desk.discipline.registers import Case
from rummyclub.desk.mending import unlikely
from rummyclub.rules.procedure import FINING, OUTCOMES, SUSPENDING, Decision, Stage
from rummyclub.text.messages import joined
from rummyclub.ui.cases.forms import chosen, unchosen
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.fields import Amount, Day, needed, text_field
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr

_WEEK = timedelta(7)


def open_step(hub: Hub, case: Case, stage: Stage) -> None:
    if hub.allows(orders.decide_case):
        (open_notice, open_reply, open_hearing, open_order)[stage](hub, case)


def _step_form(hub: Hub, case: Case, stage: Stage, verb: str, advice: str = "") -> Form:
    """Taken ahead of its turn, a step asks why those before it are passed over."""
    missed = case.skipped_by(stage)
    steps = joined((one.label for one in missed), ", ")
    why = tr("Why these are passed over: {steps}", steps=steps) if missed else ""
    about = tr("{name}: {matter}.", name=case.member or case.table, matter=case.matter)
    title = tr("Case {number}: {step}", number=case.id, step=stage.label)
    form = Form(hub, title, verb, joined((about, advice)), why)
    form.offer_reasons(ActionKind.CASE_STEP)
    return form


def _add_text(form: Form, caption: str, *, need: bool = True) -> QLineEdit:
    return form.add(caption, needed(text_field(caption, hint="" if need else tr("Optional")), need))


def open_notice(hub: Hub, case: Case) -> None:
    advice = tr("The letter gives the complaint and the rule's words.")
    form = _step_form(hub, case, Stage.NOTICE, tr("Give notice"), advice)
    today = hub.ask(lookups.open_day)
    due = form.add(tr("Reply by"), Day(tr("Reply by"), today + _WEEK, today=today, ahead=True))
    more = _add_text(form, tr("Anything to add"), need=False)
    form.start(
        lambda request: request.do(proceedings.give_notice, case.id, due.day, more.text()),
        lambda _: hub.report("case-notice", case=case.id),
    )


def open_reply(hub: Hub, case: Case) -> None:
    form = _step_form(hub, case, Stage.REPLY, tr("Record the reply"))
    reply = _add_text(form, tr("The member's reply"))
    form.start(lambda request: request.do(proceedings.record_reply, case.id, reply.text()))


def open_hearing(hub: Hub, case: Case) -> None:
    form = _step_form(hub, case, Stage.HEARING, tr("Record the hearing"))
    present = _add_text(form, tr("Those present"))
    said = _add_text(form, tr("What was said"), need=False)
    form.start(
        lambda request: request.do(proceedings.record_hearing, case.id, present.text(), said.text())
    )


def open_passing_over(hub: Hub, case: Case, stage: Stage) -> None:
    title = tr("Case {number}: pass over a step", number=case.id)
    intro = tr("The step is: {step}. Your reason goes on the record.", step=stage.label)
    form = Form(hub, title, tr("Pass over"), intro, tr("Reason"))
    form.offer_reasons(ActionKind.CASE_STEP)
    form.start(lambda request: request.do(proceedings.pass_over, case.id, stage))


def open_order(hub: Hub, case: Case) -> None:
    """For a case that has an order, this is its review."""
    standing = case.orders[-1].taken if case.orders else None
    if standing:
        advice = tr(
            "The order now is: {order}. Both orders stay on the record. If the fine changes, the "
            "old one is taken back and the new one charged.",
            order=standing.title,
        )
        form = _step_form(hub, case, Stage.ORDER, tr("Review the order"), advice)
    else:
        form = _step_form(hub, case, Stage.ORDER, tr("Make the order"))
    typed = _add_order(form, standing)

    def submit(request: Request) -> Done | None:
        if not form.query_once(hub.ask(unlikely.decision, typed())):
            return None
        return request.do(orders.review_order if standing else orders.decide_case, case.id, typed())

    form.start(submit)


def _add_order(form: Form, standing: Decision | None) -> Callable[[], Decision]:
    today = form.hub.ask(lookups.open_day)
    paise = standing and standing.paise
    begins = (standing and standing.first_day) or today
    ends = (standing and standing.last_day) or today + timedelta(6)
    outcome = form.add(tr("Order"), unchosen(tr("Order"), [(one.label, one) for one in OUTCOMES]))
    amount = form.add(tr("Amount"), needed(Amount(tr("Amount"), paise or None)))
    first = form.add(tr("First day"), Day(tr("First day"), begins, today=today, ahead=True))
    last = form.add(tr("Last day"), Day(tr("Last day"), ends, today=today, ahead=True))
    reasons = _add_text(form, tr("The committee's reasons"))

    put_by: dict[QLineEdit, str] = {}

    def follow_outcome() -> None:
        """A box that is no part of the order is empty, and gets its text back with its use."""
        for box, orders_with in ((amount, FINING), (first, SUSPENDING), (last, SUSPENDING)):
            box.setEnabled(outcome.value in orders_with)
            if box.isEnabled() and box in put_by:
                box.setText(put_by.pop(box))
            elif not box.isEnabled() and box not in put_by:
                put_by[box] = box.text()
                box.clear()

    def typed() -> Decision:
        fine = amount.paise if outcome.value in FINING else 0
        return Decision(chosen(outcome), reasons.text(), fine, first.day, last.day)

    outcome.currentIndexChanged.connect(follow_outcome)
    follow_outcome()
    return typed
