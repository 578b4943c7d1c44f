"""Lists of fines and of cases, for the whole club or for one member."""

from datetime import tzinfo
from functools import partial

from PySide6.QtWidgets import QMenu, QPlainTextEdit, QWidget

from rummyclub.desk.discipline import orders
from rummyclub.desk.discipline.registers import Case, Fine
from rummyclub.desk.play.disputes import decide_dispute
from rummyclub.rules.procedure import PASSED_OVER, Stage, StepKind
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import local
from rummyclub.text.messages import words
from rummyclub.ui.cases import forms, steps
from rummyclub.ui.cases.dispute import open_dispute
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look, Tone
from rummyclub.ui.widgets.basics import set_role
from rummyclub.ui.widgets.listing import Column, Listing, day_column, moment_column
from rummyclub.ui.widgets.money import money_column
from rummyclub.ui.widgets.worklist import Worklist
from rummyclub.ui.words import moment_text, tr, tr_sense


def fine_list(hub: Hub, empty: str, *, named: bool = True) -> Worklist[Fine]:
    columns: list[Column[Fine]] = [
        moment_column(tr("When"), lambda fine: fine.at, lambda: hub.zone),
        Column(tr("Member"), lambda fine: fine.name),
        Column(
            tr_sense("purpose", "For"),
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


def case_list(hub: Hub, empty: str, *, undecided: bool = False) -> tuple[Worklist[Case], QWidget]:
    """The list, and a pane that tells the story of the chosen case."""
    columns: list[Column[Case]] = [
        Column(tr("Case"), lambda case: str(case.id), 4, right=True),
        Column(tr("About"), lambda case: case.member or case.table),
        Column(tr("Matter"), lambda case: case.matter),
        Column(
            tr("Waiting for") if undecided else tr("Waiting for, or outcome"),
            lambda case: case.wait.words,
            tone=lambda case: Tone.BAD if case.wait.overdue else Tone.TEXT,
        ),
    ]
    made = Worklist(tr("Cases"), columns, empty)
    _offer_steps(hub, made)
    story = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    story.setAccessibleName(tr("Steps of the case"))
    made.listing.chosen.connect(lambda: story.setPlainText(_story(made.listing.current, hub.zone)))
    return made, story


def _offer_steps(hub: Hub, cases: Worklist[Case]) -> None:
    """One button takes the next step. All that is out of the usual course is in a menu."""

    def drop_menu(case: Case) -> None:
        menu = _other_steps(hub, case, others)
        menu.popup(others.mapToGlobal(others.rect().bottomLeft()))

    def follow_case() -> None:
        case = cases.listing.current
        onward.setText(_next_words(case) if case else tr("Next step…"))
        decided = bool(case and case.orders)
        review.setVisible(decided)
        passing.setVisible(not decided)

    onward = cases.offer("", partial(_go_on, hub))
    set_role(onward, Look.PRIMARY)
    review = cases.offer(
        tr("Review or appeal…"), lambda case: steps.open_step(hub, case, Stage.ORDER)
    )
    passing = cases.offer(
        tr("Pass over…"),
        lambda case: steps.open_passing_over(hub, case, case.next_stage or Stage.NOTICE),
        lambda case: case.next_stage in PASSED_OVER,
    )
    others = cases.offer(
        tr("Print, or another step"), drop_menu, lambda _: hub.may(orders.decide_case)
    )
    cases.listing.chosen.connect(follow_case)
    follow_case()


def _next_words(case: Case) -> str:
    if case.next_stage is None:
        return tr("Print the order…") if case.orders else tr("Print the case file…")
    return tr("Decide…") if case.disputed_deal else _step_words(case.next_stage)


def _step_words(stage: Stage) -> str:
    return (
        tr("Give notice…"),
        tr("Record the reply…"),
        tr("Record the hearing…"),
        tr("Make the order…"),
    )[stage]


def _go_on(hub: Hub, case: Case) -> None:
    if case.next_stage is None:
        hub.report("case-order" if case.orders else "case-file", case=case.id)
    elif case.disputed_deal:
        if hub.allows(decide_dispute):
            open_dispute(hub, case.id)
    else:
        steps.open_step(hub, case, case.next_stage)


def _other_steps(hub: Hub, case: Case, owner: QWidget) -> QMenu:
    menu = QMenu(owner)
    menu.aboutToHide.connect(menu.deleteLater)
    if any(step.outcome is StepKind.NOTICE for step in case.taken):
        menu.addAction(tr("Print the notice…"), lambda: hub.report("case-notice", case=case.id))
    menu.addAction(tr("Print the case file…"), lambda: hub.report("case-file", case=case.id))
    menu.addSeparator()
    for stage in Stage:
        if case.admits(stage) and not (stage is Stage.ORDER and case.orders):
            again = tr("Record again: {step}…", step=stage.label)
            text = again if stage in case.stages_recorded else _step_words(stage)
            menu.addAction(text, partial(steps.open_step, hub, case, stage))
    return menu


def other_matters_list(hub: Hub) -> Listing[Fine | Case]:
    columns: list[Column[Fine | Case]] = [
        day_column(tr("When"), lambda one: local(one.at, hub.zone).date()),
        Column(tr("The member's other fines and cases"), _matter),
    ]
    return Listing(tr("Other fines and cases"), columns, tr("No other fine or case."))


def _matter(one: Fine | Case) -> str:
    if isinstance(one, Case):
        state = one.wait.words if one.outcome else tr("Open")
        return tr("Case {number}: {state}. {matter}", number=one.id, state=state, matter=one.matter)
    if one.waived:
        return tr("{amount}, waived: {matter}", amount=rupees(one.paise), matter=one.what)
    return tr("{amount}: {matter}", amount=rupees(one.paise), matter=one.what)


def _story(case: Case | None, zone: tzinfo) -> str:
    if case is None:
        return ""
    title = tr("Case {number}: {matter}", number=case.id, matter=case.matter)
    facts = (
        f"{title} ({case.clause})" if case.clause else title,
        case.member,
        case.guest and tr("As the host of {guest} (G28)", guest=case.guest),
        case.table,
    )
    opened = _entry(tr("Opened"), moment_text(case.at, zone), case.actor, words(case.details))
    taken = (
        _entry(
            words(case.title_of(step)), moment_text(step.at, zone), step.actor, words(step.details)
        )
        for step in case.steps
    )
    return "\n\n".join(("\n".join(filter(None, facts)), opened, *taken))


def _entry(what: str, when: str, actor: str, text: str) -> str:
    return f"{what}  ·  {when}  ·  {actor}\n{text}".strip()
