"""What members owe: their statements, dues by age, and the charge for the club's billing.

Amounts here are what the member owes, the opposite of the sign in the ledger.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator

from rummyclub.desk.billing.receipts import ON_ACCOUNT, ReceiptKind
from rummyclub.desk.reports.reading import ledger
from rummyclub.desk.reports.reading.ledger import Move
from rummyclub.desk.reports.scope import Scope, Who, long_day
from rummyclub.document import Document, Part, ReportRow
from rummyclub.money import accounts
from rummyclub.money.accounts import AccountKind, TransferKind
from rummyclub.store import tables
from rummyclub.text.messages import msg

_transfer = tables.transfer
_AGES = (30, 60, 90)
_BILLED = (
    TransferKind.CARD_FEE,
    TransferKind.GUEST_FEE,
    TransferKind.FINE,
    TransferKind.TABLE_SHARE,
    TransferKind.CHARGE,
)

_Debt = tuple[Who, Who, int]


def owed_at_the_end(scope: Scope) -> Counter[Who]:
    balances = ledger.closing_balances(scope, AccountKind.MEMBER)
    who = scope.who(account.person for account in balances)
    owed: Counter[Who] = Counter()
    for account, paise in balances.items():
        owed[who[account.person]] -= paise
    return owed


def _charge(move: Move) -> int:
    return -move.gain(accounts.member(move.person))


def _entries(scope: Scope) -> dict[Who, list[Move]]:
    """Moving a duplicate's balance changed nothing that was owed, so it is left out."""
    own = [_transfer.c.person.in_(scope.aliases)] if scope.aliases else []
    moves = list(
        filter(_charge, ledger.club_moves(scope, _transfer.c.kind != TransferKind.MERGE, *own))
    )
    who, entries = scope.who(move.person for move in moves), defaultdict(list)
    for move in moves:
        entries[who[move.person]].append(move)
    return entries


def _table_debts(scope: Scope) -> list[_Debt]:
    """Debtor, creditor and paise, as the period ended."""
    balances = ledger.closing_balances(scope, AccountKind.IOU)
    who = scope.who(account.person for account in balances)
    owed: Counter[tuple[Who, Who]] = Counter()
    for account, paise in balances.items():
        owed[who[account.other], who[account.person]] += paise
    return sorted((*pair, paise) for pair, paise in owed.items() if paise > 0)


def member_statements(scope: Scope) -> Document:
    asked = set(scope.who(scope.aliases).values()) or None
    return scope.document(subtitle=scope.days, parts=list(statements(scope, asked).values()))


def statements(scope: Scope, members: set[Who] | None) -> dict[Who, Part]:
    """In order of name. With no `members`, for all who have an entry, a balance or a debt."""
    entries, owed = _entries(scope), owed_at_the_end(scope)
    debts: defaultdict[Who, list[ReportRow]] = defaultdict(list)
    for debtor, creditor, paise in _table_debts(scope):
        debts[debtor].append((creditor.label, paise, None))
        debts[creditor].append((debtor.label, None, paise))
    if members is None:
        members = {*entries, *debts, *(member for member, paise in owed.items() if paise)}
    return {
        member: _statement(member, entries.get(member, []), owed[member], debts[member])
        for member in scope.each(sorted(members))
    }


def _statement(member: Who, moves: list[Move], closing: int, debts: list[ReportRow]) -> Part:
    opening = owed = closing - sum(map(_charge, moves))
    lines: list[ReportRow] = []
    for move in moves:
        paise = _charge(move)
        owed += paise
        amounts = (paise, None) if paise > 0 else (None, -paise)
        lines.append((move.day, move.what, move.rule, *amounts, owed))
    figures = (*_owed_or_credit(opening), *_owed_or_credit(closing))
    return Part(member.label, rows={"figures": [figures], "account": lines, "debts": debts})


def _owed_or_credit(paise: int) -> tuple[int | None, int | None]:
    return (paise, None) if paise >= 0 else (None, -paise)


def dues_by_age(scope: Scope) -> Document:
    owed = owed_at_the_end(scope)
    aged = _aged(scope, +owed)
    rows = {
        "dues": [
            (member.number, member.name, *(paise or None for paise in aged[member]), owed[member])
            for member in sorted(aged)
        ],
        "credit": [(one.number, one.name, paise) for one, paise in sorted((-owed).items())],
        "debts": [(one.label, other.label, paise) for one, other, paise in _table_debts(scope)],
    }
    return scope.document(subtitle=msg("At the end of {day}", day=long_day(scope.last)), rows=rows)


def _aged(scope: Scope, owed: Counter[Who]) -> dict[Who, list[int]]:
    """Payments clear the oldest charges first, so what is owed is the latest charges."""
    aged = {member: [0] * (len(_AGES) + 1) for member in owed}
    who = _by_any_record(scope, owed)
    for move in _charges_backwards(scope):
        if not owed:
            break
        if (member := who.get(move.person)) and member in owed:
            part = min(move.paise, owed[member])
            aged[member][bisect_left(_AGES, (scope.last - move.day).days)] += part
            owed[member] -= part
            if not owed[member]:
                del owed[member]
    for member, paise in owed.items():
        aged[member][-1] += paise
    return aged


def _by_any_record(scope: Scope, members: Counter[Who]) -> dict[int, Who]:
    person = tables.person
    merged = person.select().with_only_columns(person.c.id).where(person.c.merged_into > 0)
    return {one.id: one for one in members} | scope.who(scope.view.connection.scalars(merged))


def _charges_backwards(scope: Scope) -> Iterator[Move]:
    """A waived fine is no charge; nor is a voided payment, which only revives older ones."""
    waiver = _transfer.alias()
    waived = waiver.select().where(
        waiver.c.ref == _transfer.c.action,
        waiver.c.kind != TransferKind.SETTLED,
        ~scope.afterwards(waiver.c.action),
    )
    return ledger.moves(
        scope,
        ledger.IN_CLUB_LEDGER,
        ~scope.afterwards(_transfer.c.action),
        _transfer.c.kind.in_((*_BILLED, TransferKind.OPENING)),
        _transfer.c.source.startswith(f"{AccountKind.MEMBER}:"),
        ~waived.exists(),
        latest_first=True,
    )


def member_charges(scope: Scope) -> Document:
    """The period's charges that are still unpaid, so that no month bills another's."""
    owed = owed_at_the_end(scope)
    at_the_door = ledger.receipts(
        scope, tables.receipt.c.kind == ReceiptKind.PAYMENT, tables.receipt.c.purpose != ON_ACCOUNT
    )
    who, paid = scope.who(one.person for one in at_the_door), Counter[Who]()
    for one in at_the_door:
        paid[who[one.person]] += 0 if one.void_by(scope.last) else one.paise
    rows: list[ReportRow] = []
    for member, moves in sorted(_entries(scope).items()):
        charged = [sum(_charge(move) for move in moves if move.kind == kind) for kind in _BILLED]
        actions = {move.action for move in moves}
        waived = sum(move.paise for move in moves if move.ref in actions)
        if (bill := min(sum(charged) - waived - paid[member], owed[member])) > 0:
            # Other charges come last, since a released column keeps its place.
            parts = (*charged[:-1], sum(charged) - bill, bill, charged[-1])
            rows.append((member.number, member.name, *(paise or None for paise in parts)))
    return scope.document(rows={"charges": rows})
