"""The day settlement: all that happened in a club day, as it stood when the day ended.

Nothing later changes it. A correction to an earlier table shows in the day on which it is made.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta

import sqlalchemy as sa

from rummyclub.desk.core.floor_log import (
    PaymentMade,
    PaymentMarked,
    TermsAmended,
    floor_events,
    in_force,
    payments_made,
)
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.play.settling import points_by_stake
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.desk.reports import at_the_table, club_money, fines_and_cases
from rummyclub.desk.reports.attendance import attendances, visits
from rummyclub.desk.reports.reading import games_played, ledger
from rummyclub.desk.reports.reading.ledger import IssuedReceipt
from rummyclub.desk.reports.reading.score_rows import (
    Names,
    deal_facts,
    penalties,
    points_of,
    winnings,
)
from rummyclub.desk.reports.scope import Scope
from rummyclub.document import Document, Facts, Part, ReportRow
from rummyclub.money.accounts import Method, TransferKind
from rummyclub.scoring.game import CLUB, POT, Standing
from rummyclub.store import tables
from rummyclub.store.chain import seal
from rummyclub.store.days import CLOSE_STANDS, DATED, actions_on
from rummyclub.text.dates import short_day
from rummyclub.text.messages import joined, msg
from rummyclub.text.recalling import recalled, recalled_reason

_action, _transfer, _event, _game = tables.action, tables.transfer, tables.event, tables.game


def day_settlement(scope: Scope) -> Document:
    made, moves, receipts = visits(scope), ledger.club_moves(scope), ledger.receipts(scope)
    came = len(attendances(made, guests=False)), len(attendances(made, guests=True))
    by_upi = sum(one.paise for one in receipts if one.method == Method.UPI)
    income, closes = sum(map(club_money.earned, moves)), club_money.close_rows(scope)
    rows = {
        "figures": [(*came, income, by_upi)],
        "income": club_money.income_rows(moves),
        "drawer": club_money.drawer_rows(scope, moves),
        "closes": closes,
        "methods": club_money.method_rows(moves),
        "tax": club_money.tax_rows(moves),
        "receipts": _receipt_rows(scope, receipts),
        "fines": fines_and_cases.fine_rows(scope, moves),
        "kitties": _kitty_rows(scope),
        "debts": _debts_paid(scope),
        "corrections": _corrections(scope),
        "cases": fines_and_cases.case_rows(scope),
        "overrides": fines_and_cases.override_rows(scope),
    }
    parts = [
        _table(scope, games_played.sheets_at_the_end(scope, one))
        for one in scope.each(_sittings(scope))
    ]
    facts = _sealed(scope)
    footnote = joined(msg("{label}: {value}.", label=label, value=value) for label, value in facts)
    return scope.document(facts=facts, rows=rows, parts=parts, footnote=footnote)


def _sealed(scope: Scope) -> Facts:
    """The seal is that of the day's last action, and is final only once the day has ended."""
    last = (
        actions_on(scope.first, scope.last)
        .add_columns(DATED.c.club_day)
        .order_by(DATED.c.club_day.desc(), DATED.c.seq.desc())
    )
    seq = scope.view.connection.scalar(last.limit(1))
    digest = scope.view.connection.scalar(sa.select(_action.c.hash).where(_action.c.seq == seq))
    if digest is None:
        return [(msg("The day"), msg("Nothing was recorded"))]
    if scope.last < scope.view.day:
        return [(msg("Seal"), seal(digest)), *_earlier_seals(scope)]
    return [
        (msg("The day"), msg("Still open")),
        (msg("Seal so far"), seal(digest)),
        *_earlier_seals(scope),
    ]


def _earlier_seals(scope: Scope) -> Facts:
    """Those of closes that were counted again or reopened, which may have been printed."""
    close = tables.day_close
    replaced = (
        sa.select(_action.c.hash)
        .join(close)
        .where(scope.on_its_days(close.c.day), close.c.reopened.is_(None), ~CLOSE_STANDS)
        .order_by(close.c.action)
    )
    return [(msg("Replaces the seal"), seal(digest)) for (digest,) in scope.view.rows(replaced)]


def _sittings(scope: Scope) -> list[int]:
    """Those opened in the day, and earlier ones that were played, corrected or settled in it."""
    floor = tables.floor_event
    written = (
        sa.select(_game.c.sitting)
        .join(_event)
        .where(scope.during(_event.c.action), in_force(_event.c.action))
    )
    begun = sa.select(_game.c.sitting).where(scope.during(_game.c.action), in_force(_game.c.action))
    settled = [
        one.sitting
        for payload in (PaymentMade, PaymentMarked, TermsAmended)
        for one in floor_events(scope.view, payload, scope.during(floor.c.action))
    ]
    touched = scope.view.connection.scalars(sa.union(written, begun))
    return sorted({*games_played.sitting_ids(scope), *touched, *settled})


def _table(scope: Scope, record: SittingSheets) -> Part:
    view, names = scope.view, games_played.party_names(scope.view, record)
    before = games_played.games_on(view, record, scope.first - timedelta(1))
    after = games_played.games_on(view, record, scope.last)
    made = payments_made(view, record.sitting.id, until=scope.last)
    low_wins = record.sheet.standing.low_wins
    rows: dict[str, list[ReportRow]] = {
        "counts" if low_wins else "results": list(_results(record, before, after, names)),
        "penalties": _new_penalties(before, after, names),
        "payments": [
            at_the_table.payment_row(paid, names)
            for paid in made
            if scope.first <= paid.marked_on <= scope.last
        ],
    }
    facts = [
        *games_played.terms(view, record),
        *deal_facts(after, games_played.deals_played(record, after)),
        *points_by_stake(record, names),
    ]
    if record.day >= scope.first:
        return Part(record.table, facts, rows)
    corrected = record.closed_at and view.calendar.day_of(record.closed_at) < scope.first
    table, opened = record.table, short_day(record.day)
    if corrected:
        heading = msg("{table} of {day}, corrected: the change", table=table, day=opened)
    else:
        heading = msg("{table} of {day}, carried on: the change", table=table, day=opened)
    return Part(heading, facts, rows)


def _results(
    record: SittingSheets, before: list[Standing], after: list[Standing], names: Names
) -> Iterator[ReportRow]:
    gained = winnings(after)
    gained.subtract(winnings(before))
    wrote = {player for game in after for row in game.rows for player in row.shown}
    for player in record.sitting.columns:
        points = points_of(after, player) - points_of(before, player)
        if points or gained[player] or (player in wrote and not before):
            yield names[player], points, gained[player]
    yield from ((names[party], None, gained[party]) for party in (CLUB, POT) if gained[party])


def _new_penalties(before: list[Standing], after: list[Standing], names: Names) -> list[ReportRow]:
    known = Counter(penalty for _, penalty, _ in penalties(before))
    rows: list[ReportRow] = []
    for deal, penalty, points in penalties(after):
        known[penalty] -= 1
        if known[penalty] < 0:
            rows.append((deal, names[penalty.player], penalty.what, penalty.clause, points))
    return rows


def _receipt_rows(scope: Scope, receipts: Sequence[IssuedReceipt]) -> list[ReportRow]:
    who = scope.who(one.person for one in receipts)
    return [
        (
            one.number,
            who[one.person].label,
            club_money.purpose(scope, one),
            club_money.how_paid(one),
            one.paise,
        )
        for one in receipts
    ]


def _kitty_rows(scope: Scope) -> list[ReportRow]:
    rows: list[ReportRow] = []
    for count in at_the_table.kitty_counts(scope):
        expected, cash, incoming = count.data.expected, count.data.cash, count.data.incoming
        names = scope.view.names((count.person, incoming))
        keepers = [names[person] for person in (count.person, incoming) if person]
        held = joined(keepers)
        if len(keepers) > 1:
            held = msg("{outgoing} to {incoming}", outgoing=keepers[0], incoming=keepers[1])
        bearer = at_the_table.bearer(count, names) if cash != expected else ""
        rows.append(
            (
                scope.local(count.at),
                scope.view.table_of(count),
                held,
                expected,
                cash,
                cash - expected,
                bearer,
            )
        )
    return rows


def _debts_paid(scope: Scope) -> list[ReportRow]:
    paid = list(
        ledger.moves(
            scope, scope.during(_transfer.c.action), _transfer.c.kind == TransferKind.DEBT_PAID
        )
    )
    who = scope.who(person for move in paid for person in (move.source.other, move.source.person))
    return [
        (who[move.source.other].label, who[move.source.person].label, move.paise) for move in paid
    ]


def _corrections(scope: Scope) -> list[ReportRow]:
    kinds = (ActionKind.CORRECTION, ActionKind.MISSED_DEAL, ActionKind.DECISION)
    # An exchange of players is left out, since it would name someone who never played.
    always = (ActionKind.TERMS, ActionKind.RECOUNT)
    amended = sa.exists().where(_event.c.action == _action.c.seq)
    made = sa.select(*_action.c["at", "summary", "reason", "actor"]).where(
        scope.during(_action.c.seq),
        (_action.c.kind.in_(kinds) & amended) | _action.c.kind.in_(always),
        in_force(_action.c.seq),
    )
    return [
        (scope.local(at), recalled(summary), recalled_reason(reason), actor)
        for at, summary, reason, actor in scope.view.rows(made.order_by(_action.c.seq))
    ]
