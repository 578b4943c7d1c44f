"""Fines, penalties, cases and overrides; and the notice of the rules they rest on."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

import sqlalchemy as sa

from rummyclub.desk.admin import rule_book, tariff_words
from rummyclub.desk.billing.waivers import WAIVABLE
from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.floor_log import Overridden, floor_events, stands
from rummyclub.desk.discipline.cases import CaseKind, recalled_text
from rummyclub.desk.play import sheets
from rummyclub.desk.reports.reading import games_played, ledger
from rummyclub.desk.reports.reading.ledger import Move
from rummyclub.desk.reports.reading.score_rows import penalties
from rummyclub.desk.reports.scope import Scope, Who, long_day
from rummyclub.document import Document, ReportRow
from rummyclub.money.accounts import TransferKind
from rummyclub.rules.procedure import ENDINGS, StepKind
from rummyclub.store import tables
from rummyclub.store.days import day_of
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import short_day
from rummyclub.text.messages import Message, joined, msg
from rummyclub.text.recalling import recalled, recalled_reason

_action, _case, _step = tables.action, tables.case_file, tables.case_step
_FINE_KINDS = (TransferKind.FINE, TransferKind.WAIVER)


def fines_and_penalties(scope: Scope) -> Document:
    at_tables: list[ReportRow] = []
    for sitting_id in scope.each(games_played.sitting_ids(scope)):
        record = sheets.sitting_sheets(scope.view, sitting_id)
        found = list(penalties(games_played.games_of(record)))
        who = scope.who(penalty.player for _, penalty, _ in found)
        at_tables += [
            (record.day, record.table, deal, who[p.player].label, p.what, p.clause, p.points)
            for deal, p, _ in found
        ]
    fines = fine_rows(scope, ledger.club_moves(scope, tables.transfer.c.kind.in_(_FINE_KINDS)))
    return scope.document(rows={"fines": fines, "penalties": at_tables})


def fine_rows(scope: Scope, moves: Sequence[Move]) -> list[ReportRow]:
    """A waiver is a row of its own, on the day on which it was made."""
    fines = [move for move in moves if move.kind in _FINE_KINDS and move.clause not in WAIVABLE]
    who = scope.who(move.person for move in fines)
    return [
        (
            move.day,
            scope.local(move.at),
            who[move.person].label,
            recalled(move.note) if move.kind == TransferKind.FINE else move.what,
            move.clause,
            move.paise if move.kind == TransferKind.FINE else -move.paise,
        )
        for move in fines
    ]


def cases_and_overrides(scope: Scope) -> Document:
    cases = case_rows(scope, older_open_ones=True)
    return scope.document(rows={"cases": cases, "overrides": override_rows(scope)})


def case_rows(scope: Scope, *, older_open_ones: bool = False) -> list[ReportRow]:
    """Those opened or taken further in the period, each as it stood when the period ended."""
    wanted = sa.select(_case.c.id).where(scope.during(_case.c.action))
    others = [
        sa.select(_step.c.case_file).where(scope.during(_step.c.action), stands(_step.c.action))
    ]
    if older_open_ones:
        decided = sa.exists().where(
            _step.c.case_file == _case.c.id,
            _step.c.kind.in_(ENDINGS),
            ~scope.afterwards(_step.c.action),
            stands(_step.c.action),
        )
        others.append(sa.select(_case.c.id).where(~scope.afterwards(_case.c.action), ~decided))
    ids = sa.union(wanted, *others)
    cases = scope.view.rows(
        sa.select(_case, day_of())
        .select_from(_case.join(_action))
        .where(_case.c.id.in_(ids), stands(_case.c.action))
        .order_by(_case.c.id)
    )
    taken = sa.select(_step).where(
        _step.c.case_file.in_(ids), ~scope.afterwards(_step.c.action), stands(_step.c.action)
    )
    steps = defaultdict(list)
    for step in scope.view.rows(taken.order_by(*_step.c["action", "line"])):
        steps[step.case_file].append(step)
    who = scope.who(person for case in cases for person in (case.person, case.guest))
    return [
        (
            case.id,
            date.fromisoformat(case.club_day),
            _concerned(who.get(case.person), who.get(case.guest)),
            msg(
                "{matter}: {details}",
                matter=CaseKind(case.kind).label,
                details=recalled_text(CaseKind(case.kind), case.text),
            ),
            case.clause,
            _outcome(steps[case.id]),
        )
        if case.event or COMMITTEE in scope.view.caller.roles
        else (case.id, date.fromisoformat(case.club_day), "", msg("For the committee only"), "", "")
        for case in cases
    ]


def _concerned(member: Who | None, guest: Who | None) -> str:
    label = member.label if member else ""
    return msg("{member}, for guest {guest}", member=label, guest=guest.name) if guest else label


def _outcome(steps: Sequence[Any]) -> Message:
    said: list[Message] = []
    if all(step.kind not in ENDINGS for step in steps):
        said.append(msg("Open"))
    for step in steps:
        taken = _step_name(StepKind(step.kind))
        if step.paise:
            taken = msg("{step} {amount}", step=taken, amount=rupees(step.paise))
        if step.from_day:
            first, last = (
                short_day(date.fromisoformat(day)) for day in (step.from_day, step.to_day)
            )
            taken = msg("{step} from {first} to {last}", step=taken, first=first, last=last)
        elif step.to_day:
            due = short_day(date.fromisoformat(step.to_day))
            taken = msg("Notice, for a reply by {day}", day=due)
        if step.text:
            taken = msg("{step}: {details}", step=taken, details=step.text.rstrip("."))
        said.append(taken)
    return joined(said, ". ")


def _step_name(kind: StepKind) -> Message:
    """The register's label, but for the words that files from earlier releases have."""
    released = {
        StepKind.SCORED: msg("Scored"),
        StepKind.VOID: msg("Void"),
        StepKind.DISMISSAL: msg("Dismissal"),
    }
    return released.get(kind, kind.label)


def override_rows(scope: Scope) -> list[ReportRow]:
    found = floor_events(scope.view, Overridden, scope.during(tables.floor_event.c.action))
    who = scope.who(one.person for one in found)
    return [
        (
            one.day,
            scope.local(one.at),
            ", ".join(
                filter(
                    None, (scope.view.table_of(one), who[one.person].label if one.person else "")
                )
            ),
            recalled(one.data.refusal),
            recalled_reason(one.reason),
            one.actor,
        )
        for one in found
    ]


def house_rules(scope: Scope) -> Document:
    clauses = rule_book.clauses(scope.view.settings)
    rules = [(clause.number or "•", _paragraph(clause)) for clause in clauses]
    rules += [(msg("Fee"), line) for line in tariff_words.notice(scope.view)]
    return scope.document(
        subtitle=msg("In force on {day}", day=long_day(scope.view.day)), rows={"rules": rules}
    )


def _paragraph(clause: rule_book.Clause) -> Message:
    if clause.house:
        return msg("{title} (house rule). {text}", title=clause.title, text=clause.text)
    return msg("{title}. {text}", title=clause.title, text=clause.text)
