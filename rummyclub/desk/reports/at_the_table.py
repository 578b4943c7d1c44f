"""What is handed out at a table: its settlement, a player's slip, a handover, a blank sheet."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rummyclub.desk.core.floor_log import FloorEvent, KittyCount, Paid, floor_events, payments_made
from rummyclub.desk.play import sheets, table_ledger
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.desk.reports import games_played, ledger
from rummyclub.desk.reports.scope import Scope, long_day
from rummyclub.desk.reports.score_rows import (
    Names,
    deal_facts,
    hands_played,
    penalties,
    points_of,
    settlement_rows,
    winnings,
)
from rummyclub.document import Document, Part, ReportRow
from rummyclub.errors import BadInput
from rummyclub.money.settlement import fewest_payments
from rummyclub.scoring.game import CLUB, KITTY, PARTY_NAMES, POT, Code, Game
from rummyclub.scoring.replay import replay
from rummyclub.store import tables
from rummyclub.text.amounts import over_or_short
from rummyclub.text.dates import short_day, when

_WITH_THE_KITTY = ("bought", "returned", "settled", "over short")
_TO_FILL_IN = "_" * 22


class _Money:
    """A sitting's money. `dealings` is what each party gained in each way from the kitty."""

    def __init__(self, scope: Scope, record: SittingSheets) -> None:
        view, sitting = scope.view, record.sitting
        self.games = games_played.games_of(record)
        self.won = winnings(self.games)
        self.dealings: defaultdict[int, Counter[str]] = defaultdict(Counter)
        wanted = (
            tables.transfer.c.sitting == sitting.id,
            tables.transfer.c.kind.in_(_WITH_THE_KITTY),
        )
        for move in ledger.moves(scope, *wanted):
            for account in (move.source, move.target):
                if account.sitting and table_ledger.party(account) != KITTY:
                    gain = move.gain(account)
                    paid_in = move.kind == "settled" and gain > 0
                    self.dealings[table_ledger.party(account)][
                        "paid" if paid_in else move.kind
                    ] += gain
        self.balances = table_ledger.balances(view, sitting)
        self.made = payments_made(view, sitting.id)


def table_settlement(scope: Scope) -> Document:
    ids = games_played.sitting_ids(scope)
    parts = [_settlement(scope, sheets.sitting_sheets(scope.view, one)) for one in scope.each(ids)]
    return scope.document(parts=parts)


def _settlement(scope: Scope, record: SittingSheets) -> Part:
    money, names = _Money(scope, record), games_played.party_names(scope.view, record)
    players = record.sitting.columns
    made = [paid.payment for paid in money.made]
    marks = {
        (at, position): "Added late" if line.inserted else "Corrected"
        for at, sheet in enumerate(record.sheets)
        for position, line in enumerate(sheet.lines)
        if line.corrected or line.inserted
    }
    payments = made if record.closed else fewest_payments(money.balances)
    rows = settlement_rows(money.games, players, names, payments, marks)
    rows["kitty"] = list(_kitty_rows(money, players, names)) if money.dealings else []
    rows["unpaid"] = [_unpaid(paid, names) for paid in money.made if paid.unpaid]
    facts = [
        *games_played.terms(scope.view, record),
        (
            "Closed",
            when(record.closed_at, scope.view.zone) if record.closed_at else "Still in play",
        ),
        ("Kitty master", names[table_ledger.kitty_keeper(record.sitting)]),
        *deal_facts(money.games, games_played.deals_played(record, money.games)),
    ]
    return Part(_title(record), facts, rows, [names[player] for player in players])


def _title(record: SittingSheets) -> str:
    return f"{record.table}, {long_day(record.day)}"


def _kitty_rows(money: _Money, players: tuple[int, ...], names: Names) -> Iterator[ReportRow]:
    for party in (*players, CLUB, POT):
        won, dealt = money.won[party], money.dealings[party]
        if party in players or won or dealt:
            paid_in, taken = dealt["bought"] + dealt["paid"], -dealt["returned"] - dealt["settled"]
            apart = dealt["over short"] or None
            yield names[party], won, paid_in, taken, apart, won + dealt.total()


def _unpaid(paid: Paid, names: Names) -> ReportRow:
    why = "A later correction" if paid.corrective else "Unpaid at the close"
    return paid.day, names[paid.payment.payer], names[paid.payment.payee], why, paid.unpaid


def player_slip(scope: Scope) -> Document:
    parts = []
    for sitting_id in scope.each(games_played.sitting_ids(scope)):
        record = sheets.sitting_sheets(scope.view, sitting_id)
        if players := [p for p in record.sitting.columns if p in (scope.aliases or [p])]:
            money, names = _Money(scope, record), games_played.party_names(scope.view, record)
            parts += [_slip(scope, record, money, names, player) for player in players]
    return scope.document(parts=parts)


def _slip(scope: Scope, record: SittingSheets, money: _Money, names: Names, player: int) -> Part:
    dealt, points = money.dealings[player], points_of(money.games, player)
    own = [paid for paid in money.made if player in paid.payment[:2]]
    cash, due = -dealt["settled"] - dealt["paid"], money.balances[player]
    for paid in own:
        sign = 1 if paid.payment.payee == player else -1
        cash += sign * (paid.payment.paise - paid.unpaid)
        due += sign * paid.unpaid
    low_wins = money.games[0].low_wins
    result = (None if low_wins else points, points if low_wins else None, money.won[player])
    counters = (dealt["bought"], -dealt["returned"], -dealt["over short"])
    settled = (max(-cash, 0), max(-due, 0), max(due, 0))
    rows: dict[str, list[ReportRow]] = {
        "result": [(*result, *(paise or None for paise in (*counters, *settled)), max(cash, 0))],
        "penalties": [
            (deal, f"{penalty.what} ({penalty.clause})", cost)
            for deal, penalty, cost in penalties(money.games)
            if penalty.player == player
        ],
        "payments": [
            (names[payer], names[payee], paise, unpaid or None)
            for _, (payer, payee, paise), unpaid, _ in own
        ],
    }
    played = sum(one == player for game in money.games for one, _ in hands_played(game))
    facts = [
        ("Table", record.table),
        *games_played.terms(scope.view, record),
        *deal_facts(money.games, played),
    ]
    return Part(names[player], facts, rows)


def kitty_counts(scope: Scope) -> list[FloorEvent[KittyCount]]:
    order, floor = scope.order, tables.floor_event
    by_table = order.sitting and not order.action
    wanted = floor.c.sitting == order.sitting if by_table else scope.asked(floor.c.action)
    return floor_events(scope.view, KittyCount, wanted)


def kitty_handover(scope: Scope) -> Document:
    counts = kitty_counts(scope)
    if scope.order.action and not counts:
        raise BadInput(f"No kitty was counted in action {scope.order.action}.")
    return scope.document(parts=[_handover(scope, count) for count in counts])


def _handover(scope: Scope, count: FloorEvent[KittyCount]) -> Part:
    book, cash, incoming = count.data.expected, count.data.cash, count.data.incoming
    names = scope.view.names((count.person, incoming))
    facts = [
        ("Handed over by" if incoming else "Held by", names[count.person]),
        ("Taken over by", names[incoming] if incoming else ""),
        ("Recorded by", count.actor),
        ("Rule", count.clause),
        ("Difference goes to", bearer(count, names) if cash != book else ""),
        ("Reason", count.reason),
    ]
    rows = [
        (what, book, counted, over_or_short(counted - book))
        for what, counted in (("Cash", cash), ("Counters", count.data.counters))
        if counted is not None
    ]
    heading = f"{count.table}, {when(count.at, scope.view.zone)}"
    return Part(heading, [fact for fact in facts if fact[1]], {"count": rows})


def bearer(count: FloorEvent[KittyCount], names: Names) -> str:
    """Who bears a kitty's shortage, or takes what is over."""
    return PARTY_NAMES[CLUB] if count.data.to_club else names[count.person]


def blank_score_sheet(scope: Scope) -> Document:
    """For the club's first game, or made out for a table with its players."""
    settings, given = scope.view.settings, {}
    if scope.order.sitting:
        record = sheets.sitting_sheets(scope.view, scope.order.sitting)
        rules, names = record.rules, games_played.party_names(scope.view, record)
        players = [names[player] for player in record.sitting.people]
        given = {
            "Table": record.table,
            "Date": short_day(record.day),
            **dict(games_played.terms(scope.view, record)),
        }
    else:
        rules, players = settings.rules((*settings.games, *settings.known_games)[0]), []
    # The underscores leave room to write a name in.
    players += ["_" * 9] * (max(rules.table.seats, 7) - len(players))
    fresh = replay(Game(rules, 0, (0, 1)), ())
    key = ((f"{rules.title}:", _key(fresh.codes)), ("Notes:", _key(fresh.notes)))
    return scope.document(
        subtitle="",
        facts=[
            (label, given.get(label, _TO_FILL_IN)) for label in ("Table", "Date", "Game", "Stake")
        ],
        players=players,
        footnote="  ".join(f"{label} {codes}." for label, codes in key),
    )


def _key(codes: tuple[Code, ...]) -> str:
    return ", ".join(f"{code.text.strip()} {code.label.lower()}" for code in codes)
