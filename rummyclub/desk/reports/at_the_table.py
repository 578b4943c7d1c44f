"""What is handed out at a table: its settlement, a player's slip, a handover, a blank sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from gettext import NullTranslations

from rummyclub.desk.core.floor_log import (
    FloorEvent,
    KittyCount,
    Paid,
    floor_events,
    payments_made,
)
from rummyclub.desk.play import sheets, table_ledger
from rummyclub.desk.play.kitty_counts import not_replaced
from rummyclub.desk.play.settling import points_by_stake
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.desk.reports.reading import games_played, ledger
from rummyclub.desk.reports.reading.score_rows import (
    Names,
    deal_facts,
    game_and_stake,
    hands_played,
    penalties,
    points_of,
    settlement_rows,
    winnings,
)
from rummyclub.desk.reports.scope import Scope, long_day
from rummyclub.document import Document, Facts, Part, ReportRow
from rummyclub.errors import BadInput
from rummyclub.money.accounts import TransferKind
from rummyclub.money.settlement import fewest_payments
from rummyclub.scoring.game import CLUB, KITTY, PARTY_NAMES, POT, Code, Game
from rummyclub.scoring.replay import replay
from rummyclub.store import tables
from rummyclub.text.amounts import over_or_short
from rummyclub.text.dates import short_day, when
from rummyclub.text.messages import Message, from_file, joined, msg
from rummyclub.text.recalling import recalled_reason

_WITH_THE_KITTY = (
    TransferKind.BOUGHT,
    TransferKind.RETURNED,
    TransferKind.SETTLED,
    TransferKind.OVER_SHORT,
)
_TO_FILL_IN = "_" * 22


@dataclass
class _Dealings:
    """What one party gained from the kitty in each way, in paise."""

    bought: int = 0
    returned: int = 0
    paid_in: int = 0  # On leaving before the close, as is the next.
    taken_out: int = 0
    over_short: int = 0

    def add(self, kind: TransferKind, gain: int, *, unmarked: bool) -> None:
        if kind == TransferKind.BOUGHT:
            self.bought += gain
        elif kind == TransferKind.RETURNED:
            self.returned += gain
        elif kind == TransferKind.OVER_SHORT:
            self.over_short += gain
        # Unmarking runs the other way from the settlement that it lessens.
        elif (gain > 0) != unmarked:
            self.paid_in += gain
        else:
            self.taken_out += gain


class _Money:
    """A sitting's money. `dealings` holds only the parties that dealt with the kitty."""

    def __init__(self, scope: Scope, record: SittingSheets) -> None:
        view, sitting = scope.view, record.sitting
        self.games = games_played.games_of(record)
        self.won = winnings(self.games)
        self.dealings: dict[int, _Dealings] = {}
        wanted = (
            tables.transfer.c.sitting == sitting.id,
            tables.transfer.c.kind.in_(_WITH_THE_KITTY),
        )
        for move in ledger.moves(scope, *wanted):
            for account in (move.source, move.target):
                if account.sitting and table_ledger.party(account) != KITTY:
                    dealt = self.dealings.setdefault(table_ledger.party(account), _Dealings())
                    dealt.add(move.kind, move.gain(account), unmarked=bool(move.ref))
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
        (at, position): msg("Added late") if line.inserted else msg("Corrected")
        for at, sheet in enumerate(record.sheets)
        for position, line in enumerate(sheet.lines)
        if line.corrected or line.inserted
    }
    payments = made if record.closed else fewest_payments(money.balances)
    rows = settlement_rows(money.games, players, names, payments, marks)
    rows["kitty"] = list(_kitty_rows(money, players, names)) if money.dealings else []
    rows["unpaid"] = [_unpaid(paid, names) for paid in money.made if paid.unpaid]
    facts: Facts = [
        *games_played.terms(scope.view, record),
        (
            msg("Closed"),
            when(record.closed_at, scope.view.zone) if record.closed_at else msg("Still in play"),
        ),
        (msg("Kitty master"), names[table_ledger.kitty_keeper(record.sitting)]),
        *deal_facts(money.games, games_played.deals_played(record, money.games)),
    ]
    return Part(_title(record), facts, rows, [names[player] for player in players])


def _title(record: SittingSheets) -> Message:
    return joined((record.table, long_day(record.day)), ", ")


def _kitty_rows(money: _Money, players: tuple[int, ...], names: Names) -> Iterator[ReportRow]:
    for party in (*players, CLUB, POT):
        won, dealt = money.won[party], money.dealings.get(party, _Dealings())
        if party in players or won or party in money.dealings:
            paid_in, taken = dealt.bought + dealt.paid_in, -dealt.returned - dealt.taken_out
            net = won + paid_in - taken + dealt.over_short
            yield names[party], won, paid_in, taken, dealt.over_short or None, net


def _unpaid(paid: Paid, names: Names) -> ReportRow:
    why = msg("A later correction") if paid.corrective else msg("Unpaid at the close")
    return paid.day, names[paid.payment.payer], names[paid.payment.payee], why, paid.unpaid


def payment_row(paid: Paid, names: Names) -> ReportRow:
    payer, payee, paise = paid.payment
    return names[payer], names[payee], paise, paid.unpaid or None


def player_slip(scope: Scope) -> Document:
    parts = []
    for sitting_id in scope.each(games_played.sitting_ids(scope)):
        record = sheets.sitting_sheets(scope.view, sitting_id)
        players = [p for p in record.sitting.columns if not scope.aliases or p in scope.aliases]
        if players:
            money, names = _Money(scope, record), games_played.party_names(scope.view, record)
            parts += [_slip(scope, record, money, names=names, player=player) for player in players]
    return scope.document(parts=parts)


def _slip(scope: Scope, record: SittingSheets, money: _Money, *, names: Names, player: int) -> Part:
    dealt, points = money.dealings.get(player, _Dealings()), points_of(money.games, player)
    own = [paid for paid in money.made if player in (paid.payment.payer, paid.payment.payee)]
    cash, due = -dealt.taken_out - dealt.paid_in, money.balances[player]
    for paid in own:
        sign = 1 if paid.payment.payee == player else -1
        cash += sign * (paid.payment.paise - paid.unpaid)
        due += sign * paid.unpaid
    low_wins = money.games[0].low_wins
    result = (None if low_wins else points, points if low_wins else None, money.won[player])
    counters = (dealt.bought, -dealt.returned, -dealt.over_short)
    settled = (max(-cash, 0), max(-due, 0), max(due, 0))
    rows: dict[str, list[ReportRow]] = {
        "result": [(*result, *(paise or None for paise in (*counters, *settled)), max(cash, 0))],
        "penalties": [
            (deal, msg("{penalty} ({clause})", penalty=penalty.what, clause=penalty.clause), cost)
            for deal, penalty, cost in penalties(money.games)
            if penalty.player == player
        ],
        "payments": [payment_row(paid, names) for paid in own],
    }
    played = sum(one == player for game in money.games for one, _ in hands_played(game))
    facts = [
        (msg("Table"), record.table),
        *games_played.terms(scope.view, record),
        *deal_facts(money.games, played),
        *points_by_stake(record, {player: names[player]}),
    ]
    return Part(names[player], facts, rows)


def kitty_counts(scope: Scope) -> list[FloorEvent[KittyCount]]:
    order, floor = scope.order, tables.floor_event
    by_table = order.sitting and not order.action
    wanted = floor.c.sitting == order.sitting if by_table else scope.asked(floor.c.action)
    return list(not_replaced(floor_events(scope.view, KittyCount, wanted)).values())


def kitty_handover(scope: Scope) -> Document:
    counts = kitty_counts(scope)
    if scope.order.action and not counts:
        raise BadInput(msg("No kitty was counted in action {action}.", action=scope.order.action))
    return scope.document(parts=[_handover(scope, count) for count in counts])


def _handover(scope: Scope, count: FloorEvent[KittyCount]) -> Part:
    expected, cash, incoming = count.data.expected, count.data.cash, count.data.incoming
    names = scope.view.names((count.person, incoming))
    facts = [
        (msg("Handed over by") if incoming else msg("Held by"), names[count.person]),
        (msg("Taken over by"), names[incoming] if incoming else ""),
        (msg("Recorded by"), count.actor),
        (msg("Rule"), count.clause),
        (msg("Difference goes to"), bearer(count, names) if cash != expected else ""),
        (msg("Reason"), recalled_reason(count.reason)),
    ]
    rows = [
        (what, expected, counted, over_or_short(counted - expected))
        for what, counted in ((msg("Cash"), cash), (msg("Counters"), count.data.counters))
        if counted is not None
    ]
    heading = f"{scope.view.table_of(count)}, {when(count.at, scope.view.zone)}"
    return Part(heading, [fact for fact in facts if fact[1]], {"count": rows})


def bearer(count: FloorEvent[KittyCount], names: Names) -> str:
    """Who bears a kitty's shortage, or takes what is over."""
    return PARTY_NAMES[CLUB] if count.data.to_club else names[count.person]


def blank_score_sheet(scope: Scope) -> Document:
    """For the club's first game, or made out for a table with its players."""
    settings = scope.view.settings
    facts: Facts
    if scope.order.sitting:
        record = sheets.sitting_sheets(scope.view, scope.order.sitting)
        rules, names = record.rules, games_played.party_names(scope.view, record)
        players = [names[player] for player in record.sitting.people]
        facts = [
            (msg("Table"), record.table),
            (msg("Date"), short_day(record.day)),
            *game_and_stake(rules, record.sitting.terms.stake),
        ]
    else:
        rules, players = settings.rules((*settings.games, *settings.known_games)[0]), []
        facts = [
            (label, _TO_FILL_IN) for label in (msg("Table"), msg("Date"), msg("Game"), msg("Stake"))
        ]
    # The underscores leave room to write a name in.
    players += ["_" * 9] * (max(rules.table.seats, 7) - len(players))
    fresh = replay(Game(rules, 0, (0, 1)), ())
    key = (
        msg("{game}: {codes}.", game=from_file(rules.title), codes=_key(fresh.codes)),
        msg("Notes: {codes}.", codes=_key(fresh.notes)),
    )
    return scope.document(
        subtitle=Message(), facts=facts, players=players, footnote=joined(key, "  ")
    )


def _key(codes: tuple[Code, ...]) -> Message:
    return joined((joined((code.text.strip(), _Lowered.of(code.label))) for code in codes), ", ")


class _Lowered(Message):
    """A code's label within a sentence. It loses its capital after it is put into words."""

    label: Message

    @classmethod
    def of(cls, label: Message) -> "_Lowered":
        made = cls(label.lower())
        made.label = label
        return made

    def worded(self, catalogue: NullTranslations) -> str:
        return self.label.worded(catalogue).lower()
