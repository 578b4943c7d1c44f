"""A case on paper: the notice and the order as letters, and the whole file."""

from collections.abc import Iterator

import sqlalchemy as sa

from rummyclub.desk.admin import rule_book
from rummyclub.desk.discipline.registers import Case, Step, case_numbered, cases_where
from rummyclub.desk.reports.scope import Scope, long_day
from rummyclub.document import Document, Part, ReportRow
from rummyclub.rules.procedure import Stage, StepKind
from rummyclub.store import tables
from rummyclub.text.dates import short_day
from rummyclub.text.messages import Message, joined, msg

_case, _step = tables.case_file, tables.case_step


def notices(scope: Scope) -> Document:
    letters = []
    for case in _asked(scope):
        given = [step for step in case.steps if step.taken.outcome is StepKind.NOTICE]
        letters += [_letter(scope, case, last, _notice(scope, case, last)) for last in given[-1:]]
    return scope.document(parts=letters)


def orders(scope: Scope) -> Document:
    decided = [case for case in _asked(scope) if case.orders]
    return scope.document(
        parts=[_letter(scope, case, case.orders[-1], _order(scope, case)) for case in decided]
    )


def files(scope: Scope) -> Document:
    return scope.document(parts=[_file(scope, case) for case in _asked(scope)])


def _asked(scope: Scope) -> list[Case]:
    """The one case, or else those opened or taken further in the period, as they stand today."""
    if scope.order.case:
        return [case_numbered(scope.view, scope.order.case)]
    moved = sa.select(_step.c.case_file).where(scope.during(_step.c.action))
    wanted = scope.during(_case.c.action) | _case.c.id.in_(moved)
    if scope.aliases:
        wanted &= _case.c.person.in_(scope.aliases) | _case.c.guest.in_(scope.aliases)
    return cases_where(scope.view, wanted)[::-1]


def _letter(scope: Scope, case: Case, step: Step, body: Iterator[Message]) -> Part:
    matter = case.kind.alleged if step.taken.outcome is StepKind.NOTICE else case.matter
    return Part(
        msg("To {member}", member=_member(scope, case)),
        [
            (msg("Case"), str(case.id)),
            (msg("Date"), _day(scope, step.at)),
            (msg("Matter"), matter),
        ],
        {"letter": [(None, paragraph) for paragraph in body]},
    )


def _notice(scope: Scope, case: Case, notice: Step) -> Iterator[Message]:
    yield from _charge(scope, case)
    if notice.taken.text:
        yield msg("The committee adds: {text}", text=notice.taken.text)
    if due := notice.taken.last_day:
        yield msg(
            "Please give the committee your reply in writing by {day}. Nothing has been decided. "
            "If no reply comes by then, the committee may go on without it.",
            day=long_day(due),
        )


def _order(scope: Scope, case: Case) -> Iterator[Message]:
    *earlier, order = case.orders
    yield msg("The committee's order is: {order}.", order=order.taken.title)
    yield from _charge(scope, case)
    # Of a step that was recorded again, only the last telling.
    last = {step.taken.outcome.stage: step.action for step in case.steps}
    for step in sorted(case.steps, key=lambda step: step.taken.outcome.stage):
        stage = step.taken.outcome.stage
        if stage is not Stage.ORDER and step.action == last[stage]:
            what, day, text = step.taken.title, _day(scope, step.at), step.taken.text
            if text:
                yield msg("{step} (recorded on {day}): {text}", step=what, day=day, text=text)
            else:
                yield msg("{step} (recorded on {day}).", step=what, day=day)
    if earlier:
        yield msg(
            "The committee has reviewed its order of {day} ({order}). This one takes its place.",
            day=_day(scope, earlier[-1].at),
            order=earlier[-1].taken.title,
        )
    if order.taken.text:
        yield msg("The reasons for the order are: {text}", text=order.taken.text)
    if order.taken.paise:
        yield msg("The fine has been put on your account with the club, with any GST that is due.")
    if order.taken.first_day:
        yield msg("While suspended you may not take a seat. Both of the days named are included.")
    yield msg("The committee's decision is final (G30).")


def _charge(scope: Scope, case: Case) -> Iterator[Message]:
    day = _day(scope, case.at)
    if case.guest:
        yield msg(
            "On {day} this complaint was made about your guest, {guest}: {text}",
            day=day,
            guest=case.guest,
            text=case.details,
        )
    else:
        yield msg("On {day} this complaint was made about you: {text}", day=day, text=case.details)
    for clause in _clauses(scope, case):
        yield msg(
            "Rule {number} of the club says: “{text}”", number=clause.number, text=clause.text
        )


def _file(scope: Scope, case: Case) -> Part:
    facts = [
        (msg("Member"), _member(scope, case)),
        (msg("For the guest"), case.guest),
        (msg("Table"), case.table),
        (msg("Outcome") if case.outcome else msg("Waiting for"), case.wait.words),
    ]
    steps = [_entry(scope, case.at, msg("Opened"), case.actor, case.details)]
    steps += [_entry(scope, s.at, case.title_of(s), s.actor, s.details) for s in case.steps]
    return Part(
        msg("Case {number}: {matter}", number=case.id, matter=case.matter),
        [fact for fact in facts if fact[1]],
        {"rule": [(one.number, one.text) for one in _clauses(scope, case)], "steps": steps},
    )


def _entry(scope: Scope, at: int, what: Message, actor: str, text: str) -> ReportRow:
    head = msg("{step}. Recorded by {name}.", step=what, name=actor)
    return _day(scope, at), joined((head, text), "\n")


def _clauses(scope: Scope, case: Case) -> list[rule_book.Clause]:
    """The case's own, and for a guest the one by which the host answers."""
    book = {one.number: one for one in reversed(rule_book.clauses(scope.view.settings))}
    numbers = (case.clause, "G28" if case.guest else "")
    return [book[number] for number in numbers if number and number in book]


def _member(scope: Scope, case: Case) -> str:
    return scope.who([case.person])[case.person].label if case.person else ""


def _day(scope: Scope, at: int) -> str:
    return short_day(scope.view.calendar.day_of(at))
