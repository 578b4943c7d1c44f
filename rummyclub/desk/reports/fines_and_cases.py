"""Fines, penalties, cases and overrides; and the notice of the rules they rest on."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

import sqlalchemy as sa

from rummyclub.desk.admin import rule_book
from rummyclub.desk.core.floor_log import Overridden, floor_events, stands
from rummyclub.desk.play import sheets
from rummyclub.desk.reports import games_played, ledger
from rummyclub.desk.reports.ledger import Move
from rummyclub.desk.reports.scope import Scope, long_day
from rummyclub.desk.reports.score_rows import penalties
from rummyclub.document import Document, ReportRow
from rummyclub.store import tables
from rummyclub.store.days import day_of
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import short_day

_action, _case, _step = tables.action, tables.case_file, tables.case_step
_FINE_KINDS = ("fine", "waiver")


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
    fines = [move for move in moves if move.kind in _FINE_KINDS]
    who = scope.who(move.person for move in fines)
    return [
        (
            move.day,
            scope.local(move.at),
            who[move.person].label,
            move.note if move.kind == "fine" else move.what,
            move.clause,
            move.paise if move.kind == "fine" else -move.paise,
        )
        for move in fines
    ]


def cases_and_overrides(scope: Scope) -> Document:
    cases = case_rows(scope, older_open_ones=True)
    return scope.document(rows={"cases": cases, "overrides": override_rows(scope)})


def case_rows(scope: Scope, *, older_open_ones: bool = False) -> list[ReportRow]:
    """Those opened or taken further in the period, each as it stood when the period ended."""
    wanted = sa.select(_case.c.id).where(scope.during(_case.c.action))
    others = [sa.select(_step.c.case_file).where(scope.during(_step.c.action))]
    if older_open_ones:
        decided = sa.exists().where(
            _step.c.case_file == _case.c.id,
            _step.c.kind != "reply",
            ~scope.afterwards(_step.c.action),
        )
        others.append(sa.select(_case.c.id).where(~scope.afterwards(_case.c.action), ~decided))
    ids = sa.union(wanted, *others)
    cases = scope.view.rows(
        sa.select(_case, day_of())
        .select_from(_case.join(_action))
        .where(_case.c.id.in_(ids), stands(_case.c.action))
        .order_by(_case.c.id)
    )
    taken = sa.select(_step).where(_step.c.case_file.in_(ids), ~scope.afterwards(_step.c.action))
    steps = defaultdict(list)
    for step in scope.view.rows(taken.order_by(*_step.c["action", "line"])):
        steps[step.case_file].append(step)
    who = scope.who(person for case in cases for person in (case.person, case.guest))
    return [
        (
            case.id,
            date.fromisoformat(case.club_day),
            (who[case.person].label if case.person else "")
            + (f", for guest {who[case.guest].name}" if case.guest else ""),
            f"{case.kind}: {case.text}",
            case.clause,
            _outcome(steps[case.id]),
        )
        for case in cases
    ]


def _outcome(steps: Sequence[Any]) -> str:
    said = [] if any(step.kind != "reply" for step in steps) else ["Open"]
    for step in steps:
        words = step.kind.capitalize() + (f" {rupees(step.paise)}" if step.paise else "")
        if step.from_day:
            first, last = map(date.fromisoformat, (step.from_day, step.to_day))
            words += f" from {short_day(first)} to {short_day(last)}"
        said.append(f"{words}: {step.text.rstrip('.')}" if step.text else words)
    return ". ".join(said)


def override_rows(scope: Scope) -> list[ReportRow]:
    found = floor_events(scope.view, Overridden, scope.during(tables.floor_event.c.action))
    who = scope.who(one.person for one in found)
    return [
        (
            one.day,
            scope.local(one.at),
            ", ".join(filter(None, (one.table, who[one.person].label if one.person else ""))),
            one.data.refusal,
            one.reason,
            one.actor,
        )
        for one in found
    ]


def house_rules(scope: Scope) -> Document:
    rules = [
        (
            clause.number or "•",
            f"{clause.title}{' (house rule)' if clause.house else ''}. {clause.text}",
        )
        for clause in rule_book.clauses(scope.view.settings)
    ]
    return scope.document(subtitle=f"In force on {long_day(scope.view.day)}", rows={"rules": rules})
