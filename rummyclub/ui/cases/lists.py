"""Lists of fines and of cases, for the whole club or for one member."""

from datetime import tzinfo

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rummyclub.desk.discipline.cases import StepKind
from rummyclub.desk.discipline.registers import Case, Fine, Step
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import words
from rummyclub.ui.cases import forms
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.listing import Column
from rummyclub.ui.widgets.money import money_column
from rummyclub.ui.widgets.worklist import Worklist
from rummyclub.ui.words import day_text, moment_text, tr


def fine_list(hub: Hub, empty: str, *, named: bool = True) -> Worklist[Fine]:
    columns: list[Column[Fine]] = [
        Column(tr("When"), lambda fine: moment_text(fine.at, hub.zone), 16),
        Column(tr("Member"), lambda fine: fine.name),
        Column(
            tr("For"),
            lambda fine: f"{words(fine.what)} ({fine.clause})" if fine.clause else fine.what,
        ),
        money_column(tr("Amount"), lambda fine: fine.paise),
        Column(tr("Waived because"), lambda fine: fine.waived),
    ]
    made = Worklist(tr("Fines"), columns, empty)
    made.listing.setColumnHidden(1, not named)
    made.offer(
        tr("Waive…"), lambda fine: forms.open_waiver(hub, fine), lambda fine: not fine.waived
    )
    return made


def case_list(hub: Hub, empty: str) -> tuple[Worklist[Case], QWidget]:
    """The list, and a pane that tells the story of the chosen case."""
    columns: list[Column[Case]] = [
        Column(tr("Case"), lambda case: str(case.id), 4, right=True),
        Column(tr("About"), lambda case: case.member or case.table),
        Column(tr("Matter"), lambda case: case.kind.label),
        Column(tr("State"), lambda case: _step_name(case.outcome), 10),
    ]
    made = Worklist(tr("Cases"), columns, empty)
    made.offer(tr("Decide…"), lambda case: forms.open_decision(hub, case), _is_open)
    made.offer(tr("Record a reply…"), lambda case: forms.open_reply(hub, case), _is_open)
    story = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    story.setAccessibleName(tr("Steps of the case"))
    made.listing.chosen.connect(lambda: story.setPlainText(_story(made.listing.current, hub.zone)))
    return made, story


def _is_open(case: Case) -> bool:
    return case.outcome is None


def _step_name(outcome: StepKind | None) -> str:
    return tr("Open") if outcome is None else words(outcome.label)


def _story(case: Case | None, zone: tzinfo) -> str:
    if case is None:
        return ""
    title = tr("Case {number}: {matter}", number=case.id, matter=case.kind.label)
    facts = (
        f"{title} ({case.clause})" if case.clause else title,
        case.member,
        case.guest and tr("As the host of {guest} (G28)", guest=case.guest),
        case.table,
    )
    opened = _entry(tr("Opened"), moment_text(case.at, zone), case.actor, case.text)
    return "\n\n".join(
        ("\n".join(filter(None, facts)), opened, *(_step_text(step, zone) for step in case.steps))
    )


def _step_text(step: Step, zone: tzinfo) -> str:
    taken = step.taken
    what = _step_name(taken.outcome)
    if taken.paise:
        what = tr("Fine of {amount}", amount=rupees(taken.paise))
    elif taken.first_day:
        what = tr(
            "Suspension, {first} to {last}",
            first=day_text(taken.first_day),
            last=day_text(taken.last_day),
        )
    return _entry(what, moment_text(step.at, zone), step.actor, taken.text)


def _entry(what: str, when: str, actor: str, text: str) -> str:
    return f"{what}  ·  {when}  ·  {actor}\n{text}".strip()
