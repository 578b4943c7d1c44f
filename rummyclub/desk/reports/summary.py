"""The committee's summary of any period. It reads no score sheet, so a year is quick."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date, timedelta

from rummyclub.desk.reports import club_money, fines_and_cases
from rummyclub.desk.reports.attendance import attendances, visits
from rummyclub.desk.reports.member_money import owed_at_the_end
from rummyclub.desk.reports.reading import games_played, ledger
from rummyclub.desk.reports.reading.games_played import Opened
from rummyclub.desk.reports.scope import Scope
from rummyclub.document import Document, ReportRow
from rummyclub.money.accounts import TransferKind
from rummyclub.text.dates import short_month_name
from rummyclub.text.messages import from_file, msg

_MOST_DAILY_BARS = 62


def committee_summary(scope: Scope) -> Document:
    made, moves = visits(scope), ledger.club_moves(scope)
    members, guests = attendances(made, guests=False), attendances(made, guests=True)
    sittings = games_played.sittings_at_the_end(scope)
    came, income = Counter(day for day, _ in (*members, *guests)), Counter[date]()
    for move in moves:
        income[move.day] += club_money.earned(move)
    people = (len(came), len(members), len({member for _, member in members}), len(guests))
    played = (len(sittings), sum(one.deals for one in sittings))
    money = (income.total(), (+owed_at_the_end(scope)).total())
    days = {*came, *income}
    fines = sum(move.kind == TransferKind.FINE for move in moves)
    cases, overrides = fines_and_cases.case_rows(scope), fines_and_cases.override_rows(scope)
    rows = {
        "figures": [(*people, *played, *money)],
        "attendance": _bars(came, days) if came else [],
        "tables": _table_use(scope, sittings),
        "games": _games(scope, sittings),
        "income over time": _bars(income, days) if any(income.values()) else [],  # not shown
        "income": club_money.income_rows(moves),
        "drawer": club_money.drawer_rows(scope, moves),
        "methods": club_money.method_rows(moves),
        "tax": club_money.tax_rows(moves),
        "conduct": [(fines, len(cases), len(overrides))],
    }
    return scope.document(rows=rows)


def _bars(amounts: Mapping[date, int], days: set[date]) -> list[ReportRow]:
    """A bar for each day from the first of `days` to the last; or, if too many, each month."""
    span = [min(days) + timedelta(at) for at in range((max(days) - min(days)).days + 1)]
    if len(span) <= _MOST_DAILY_BARS:
        return [(day, amounts.get(day, 0)) for day in span]
    months: Counter[date] = Counter()
    for day in span:
        months[day.replace(day=1)] += amounts.get(day, 0)
    return [
        (msg("{month} {year}", month=short_month_name(first), year=first.year), amount)
        for first, amount in months.items()
    ]


def _hours(scope: Scope, sittings: Iterable[Opened]) -> int:
    seconds = sum(max((one.closed_at or scope.view.moment) - one.opened_at, 0) for one in sittings)
    return (seconds + 1800) // 3600


def _table_use(scope: Scope, sittings: list[Opened]) -> list[ReportRow]:
    names = scope.view.table_names() + [one.table for one in sittings]
    return [
        (name, _hours(scope, (one for one in sittings if one.table == name)))
        for name in dict.fromkeys(names if sittings else ())
    ]


def _games(scope: Scope, sittings: list[Opened]) -> list[ReportRow]:
    settings, rows = scope.view.settings, list[ReportRow]()
    for game, count in Counter(one.game for one in sittings).most_common():
        own = [one for one in sittings if one.game == game]
        title = settings.rules(game).title if game in settings.known_games else game
        rows.append((from_file(title), count, sum(one.deals for one in own), _hours(scope, own)))
    return rows
