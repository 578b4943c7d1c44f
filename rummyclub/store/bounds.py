"""The limit of every stored column. The writer checks each row against these.

A test fails for any column, or any field of the settings or of evidence, that is not here.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from rummyclub import limits
from rummyclub.limits import Limit
from rummyclub.store import tables
from rummyclub.text.messages import Message

# A column of JSON has a limit for each field.
Bound = Limit | Mapping[str, Limit | None] | None


def _ours(*names: str) -> dict[str, None]:
    """Not typed by a user: made by the app, chosen from a list, or put together from values
    that have limits of their own. Keys, and references to other rows, need not be named.
    """
    return dict.fromkeys(names)


_SETTINGS = {
    "name": limits.CLUB_NAME,
    "address": limits.CLUB_ADDRESS,
    "tally_company": limits.LEDGER_NAME,
    **_ours("ledger_names"),  # `desk.reports.books_names` bounds each.
    **dict.fromkeys(("stakes", "stake_ceiling"), limits.STAKE),
    **dict.fromkeys(("card_fee", "guest_fee", "phone_fine"), limits.FEE),
    # `desk.admin.tariff_checks` bounds each part of these.
    **_ours("fee_rates", "former_fee_period", "charge_items", "gstin", "tax_rules"),
    "wifi_name": limits.WIFI_NAME,
    "upi_address": limits.EMAIL,
    # `desk.billing.named_accounts` bounds each name, and how many there are.
    **_ours("expense_accounts", "bank_accounts"),
    **_ours("second_player_accepts", "pack_indices", "language"),
    # Each value of a game has its range in `rules.ruleset`.
    **_ours(
        "games", "points_only", "card_fee_period", "fee_method", "day_ends_at", "house", "own_games"
    ),
}
_EVIDENCE = {
    "cards": limits.HAND,
    "joker": limits.CUT_CARD,
    "picture": limits.DIGEST,
    **dict.fromkeys(("ruling", "clause", "verdict"), limits.RULING),
}
_HAPPENING = {
    "remark": limits.REMARK,
    "votes": limits.VOTES,
    "cash": limits.COUNTED,
    "counters": limits.COUNTED,
}

BOUNDS: dict[str, Mapping[str, Bound]] = {
    "action": {
        "reason": limits.REASON,
        **_ours(
            "key", "kind", "actor", "desk", "at", "club_day", "summary", "result", "hash", "content"
        ),
    },
    "ruleset": _ours("rules"),
    "game": _ours("players"),
    "event": {"notes": limits.NOTE, **_ours("kind")},
    "entry": {"text": limits.ENTRY, "evidence": _EVIDENCE},
    "floor_event": {"data": _HAPPENING, **_ours("kind", "clause")},
    "transfer": {
        "paise": limits.LEDGER,
        **_ours("book", "source", "target", "kind", "clause", "note", "tax_rate", "sac"),
    },
    "receipt": {
        "paise": limits.AMOUNT,
        "reference": limits.REFERENCE,
        "purpose": limits.REASON,
        **_ours("year", "number", "kind", "method", "shared"),
    },
    "upi_reference": _ours("key", "payment"),
    "case_file": {"text": limits.COMPLAINT, **_ours("kind", "clause")},
    "case_step": {
        "text": limits.REPLY,
        "paise": limits.AMOUNT,
        **_ours("kind", "from_day", "to_day"),
    },
    "day_close": {"counted": limits.COUNTED, **_ours("expected", "reopened")},
    "bill": _ours("series", "year", "number", "month", "start_day", "start_action", "contents"),
    "billed": _ours("posted_line", "attempt"),
    "bill_cancelled": {},
    "change": _ours("table_name", "row_id", "after"),
    "head": _ours("seq", "hash", "at", "club_day", "zone"),
    "redated": _ours("club_day", "at"),
    "setting": {"value": _SETTINGS},
    "staff": {
        "name": limits.NAME,  # `desk.staff` allows less.
        **_ours("roles", "secret", "recovery", "active", "wrong_tries", "locked_until", "language"),
    },
    "link_key": _ours("secret", "lobby"),
    "device": {"name": limits.DEVICE_NAME, **_ours("status", "since")},
    "room_table": {
        "name": limits.TABLE_NAME,
        "reserved_for": limits.RESERVATION,
        **_ours("active"),
    },
    "person": {
        "member_no": limits.MEMBER_NUMBER,
        "name": limits.NAME,
        "mobile": limits.MOBILE,
        "email": limits.EMAIL,
        "category": limits.CATEGORY,
        **_ours("search_key", "number_key", "joined", "guest", "active", "language"),
    },
    "visit": _ours("club_day", "came_at", "left_at", "fee", "fee_period", "status"),
    "sitting": _ours(
        "game",
        "stake",
        "club_day",
        "opened_at",
        "closed_at",
        "deals",
        "status",
        "revision",
        "state",
    ),
    "queue": _ours("state"),
    "account": {"balance": limits.LEDGER, **_ours("kind", "sitting", "person", "other")},
    "picture": _ours("jpeg"),  # `desk.play.pictures` bounds each, and all together.
    "undo": _ours("rows", "roles"),
}


class Excess(NamedTuple):
    """A value past its limit. Any row of `precedents` shows that the club has stored it before."""

    refusal: Message
    precedents: sa.Select[Any]


def excesses(table: sa.Table, row: Mapping[str, Any]) -> Iterator[Excess]:
    for name, bound in BOUNDS.get(table.name, {}).items():
        if bound is None or (value := row.get(name)) is None:
            continue
        if not isinstance(bound, Limit):
            for field, inner in msgspec.json.decode(value).items():
                if refusal := _fault(bound.get(field), inner):
                    yield Excess(refusal, _holding(table.c[name], field, inner))
        elif refusal := bound.fault(value):
            yield Excess(refusal, _precedents(table.c[name], value))


def _fault(limit: Limit | None, value: Any) -> Message | None:
    if limit is None or value is None:
        return None
    values = value if isinstance(value, list) else [value]
    return next(filter(None, map(limit.fault, values)), None)


def _precedents(column: sa.Column[Any], value: str | int) -> sa.Select[Any]:
    if isinstance(value, int):
        # A reversal has the other sign, and no column holds what does not fit in 64 bits.
        fits = abs(value) < 2**63
        return sa.select(column).where(column.in_((value, -value)) if fits else sa.false())
    if column.table in tables.AUDITED:
        # Its earlier states count too, since an undo brings one back.
        earlier = _holding(tables.change.c.after, str(column.name), value)
        return earlier.where(tables.change.c.table_name == column.table.name)
    return sa.select(column).where(column == value)


def _holding(column: sa.Column[Any], field: str, value: Any) -> sa.Select[Any]:
    pair = msgspec.json.encode({field: value}).decode()[1:-1]
    # SQLite refuses a long pattern in LIKE.
    return sa.select(column).where(sa.func.replace(column, pair, "") != column)
