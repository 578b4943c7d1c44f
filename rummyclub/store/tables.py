"""The schema, the same on SQLite and PostgreSQL. Change it only with a migration.

Times are seconds since 1970 (UTC), days are ISO dates, money is paise, and flags are 0 or 1.
Writers hold the `head` lock, so they number their own rows and no sequence is needed.
"""

from typing import Any

import sqlalchemy as sa

metadata = sa.MetaData()
_WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _column(name: str, kind: Any, refers_to: str, options: dict[str, Any]) -> sa.Column[Any]:
    """References are deferred, because an action's own row is written last, once its hash is known.

    While one is outstanding, SQLite looks for the children of every row that is inserted. So each
    reference is indexed: without that, a save read whole tables, and took a second in year ten.
    """
    keys = [sa.ForeignKey(refers_to, deferrable=True, initially="DEFERRED")] if refers_to else []
    indexed = bool(keys) and not (options.get("primary_key") or options.get("unique"))
    usual: dict[str, Any] = {"nullable": False, "autoincrement": False, "index": indexed}
    return sa.Column(name, kind, *keys, **usual | options)


def _whole(name: str, refers_to: str = "", **options: Any) -> sa.Column[Any]:
    return _column(name, _WHOLE, refers_to, options)


def _text(name: str, refers_to: str = "", **options: Any) -> sa.Column[Any]:
    return _column(name, sa.Text(), refers_to, options)


def _table(name: str, *parts: Any) -> sa.Table:
    # Without STRICT, SQLite would store 2.5 in a column of paise.
    return sa.Table(name, metadata, *parts, sqlite_strict=True)


def _numbered() -> list[sa.Column[Any]]:
    return [_whole("id", primary_key=True), _whole("action", "action.seq")]


def _lined() -> list[sa.Column[Any]]:
    return [_whole("action", "action.seq", primary_key=True), _whole("line", primary_key=True)]


action = _table(
    "action",
    _whole("seq", primary_key=True),
    _text("key", unique=True),
    _text("kind"),
    _text("actor"),
    _text("desk"),
    _whole("at"),
    _text("club_day", index=True),
    _text("summary"),
    _text("reason"),
    _whole("undoes", "action.seq", nullable=True, unique=True),
    _whole("result", nullable=True),
    _text("hash"),
    _text("content", nullable=True),  # A digest of what was sent with the key.
)
ruleset = _table(
    "ruleset",
    _text("digest", primary_key=True),
    _whole("action", "action.seq"),
    _text("rules"),
)
game = _table("game", *_numbered(), _whole("sitting", "sitting.id"), _text("players"))
event = _table(
    "event",
    *_numbered(),
    _whole("game", "game.id"),
    _text("kind"),
    _text("notes"),
    _whole("supersedes", "event.id", nullable=True, unique=True),
    _whole("precedes", "event.id", nullable=True),
)
entry = _table(
    "entry",
    _whole("event", "event.id", primary_key=True),
    _whole("position", primary_key=True),
    _whole("action", "action.seq"),
    _whole("person", "person.id"),
    _whole("played_by", "person.id", nullable=True),
    _text("text"),
    _text("evidence", nullable=True),
)
floor_event = _table(
    "floor_event",
    *_lined(),
    _text("kind"),
    _whole("sitting", "sitting.id", nullable=True),
    _whole("person", "person.id", nullable=True),
    _text("clause"),
    _text("data"),
)
transfer = _table(
    "transfer",
    *_lined(),
    _text("book"),
    # Keys of accounts. `verify` ties them to their balances, which spares two very large indexes.
    _text("source"),
    _text("target"),
    _whole("paise"),
    _text("kind"),
    _text("clause"),
    _whole("sitting", "sitting.id", nullable=True),
    _whole("person", "person.id", nullable=True),
    _text("note"),
    _whole("ref", "action.seq", nullable=True),
    _whole("tax_rate", nullable=True),
    _text("sac", nullable=True),
    sa.CheckConstraint("paise > 0", name="transfer_is_positive"),
    sa.Index("ix_transfer_book", "book", "action"),
)
receipt = _table(
    "receipt",
    *_numbered(),
    _whole("year"),
    _whole("number"),
    _text("kind"),
    _whole("person", "person.id"),
    _whole("paise"),
    _text("method"),
    _text("reference"),
    _text("purpose"),
    _whole("voids", "receipt.id", nullable=True, unique=True),
    _whole("shared", nullable=True),  # One payment covered this receipt and another.
    sa.UniqueConstraint("year", "number", name="receipt_number_is_unique"),
)
# Finds UPI receipts however their references were typed, which their own sealed rows cannot.
upi_reference = _table(
    "upi_reference",
    _whole("receipt", "receipt.id", primary_key=True),
    _text("key", index=True),
    _whole("payment"),  # The first receipt of the same real payment.
)
case_file = _table(
    "case_file",
    *_numbered(),
    _text("kind"),
    _text("clause"),
    _whole("person", "person.id", nullable=True),
    _whole("guest", "person.id", nullable=True),
    _whole("sitting", "sitting.id", nullable=True),
    _whole("event", "event.id", nullable=True),
    _text("text"),
)
case_step = _table(
    "case_step",
    *_lined(),
    _whole("case_file", "case_file.id"),
    _text("kind"),
    _text("text"),
    _whole("paise"),
    _text("from_day", nullable=True),
    _text("to_day", nullable=True),
)
# A day's latest row says how it stands: closed on that count, or `reopened`.
day_close = _table(
    "day_close",
    _text("day", primary_key=True),
    _whole("action", "action.seq", primary_key=True, index=True),
    _whole("expected"),
    _whole("counted"),
    _whole("reopened", nullable=True),
)
change = _table(
    "change",
    *_lined(),
    _text("table_name"),
    _whole("row_id"),
    _text("after"),
    sa.Index("ix_change_row", "row_id", "table_name"),
)
bill = _table(
    "bill",
    *_numbered(),
    _text("series"),  # Bills, or credit notes.
    _whole("year"),
    _whole("number"),
    _whole("person", "person.id"),
    _text("month", index=True),  # Its first day.
    _text("start_day"),  # With the next, a `desk.billing.bill_drafts.Start`.
    _whole("start_action"),
    _text("contents"),  # a desk.billing.bill_contents.Contents, as JSON
    sa.UniqueConstraint("series", "year", "number", name="bill_number_is_unique"),
)
# The key lets a transfer be billed once, and once more for each of its bills that is cancelled.
billed = _table(
    "billed",
    _whole("posted", "action.seq", primary_key=True),
    _whole("posted_line", primary_key=True),
    _whole("attempt", primary_key=True),
    _whole("bill", "bill.id"),
    _whole("action", "action.seq"),
)
bill_cancelled = _table(
    "bill_cancelled", _whole("bill", "bill.id", primary_key=True), _whole("action", "action.seq")
)

head = _table(
    "head",
    _whole("id", primary_key=True),
    _whole("seq"),
    _text("hash"),
    _whole("at"),
    _text("club_day"),
    _text("zone"),
)
# An action's hash covers the day it was given. If that day was wrong, the right one is here.
redated = _table(
    "redated",
    _whole("id", "action.seq", primary_key=True),
    _text("club_day", index=True),
    _whole("at"),
)
setting = _table("setting", _whole("id", primary_key=True), _text("value"))
staff = _table(
    "staff",
    _whole("id", primary_key=True),
    _text("name", unique=True),
    _text("roles"),
    _text("secret"),
    _text("recovery"),
    _whole("active"),
    _whole("wrong_tries"),
    _whole("locked_until"),
    _text("language", nullable=True),  # Null follows the club's.
)
# One row. Every link is signed with its secret, so it is kept out of the audit trail.
link_key = _table("link_key", _whole("id", primary_key=True), _text("secret"), _whole("lobby"))
device = _table(
    "device",
    _whole("id", primary_key=True),
    _whole("staff", "staff.id", nullable=True),
    _text("name"),
    _text("status"),  # waiting, paired or revoked
    _whole("since"),
)
room_table = _table(
    "room_table",
    _whole("id", primary_key=True),
    _text("name"),
    _text("reserved_for"),
    _whole("active"),
)
person = _table(
    "person",
    _whole("id", primary_key=True),
    _text("member_no", nullable=True, unique=True),
    _text("name"),
    _text("search_key", index=True),
    _text("number_key", index=True),
    _text("mobile"),
    _text("email"),
    _text("joined", nullable=True),
    _text("category"),
    _whole("guest"),
    _whole("active"),
    _whole("merged_into", "person.id", nullable=True),
    _text("language", nullable=True),  # Null follows the club's.
)
visit = _table(
    "visit",
    _whole("id", primary_key=True),
    _whole("person", "person.id"),
    _whole("host", "person.id", nullable=True),
    _text("club_day", index=True),
    _whole("came_at"),
    _whole("left_at", nullable=True),
    _whole("fee"),
    _text("status", index=True),  # open, closed or undone
    _text("fee_period", nullable=True),  # How long the fee lasts.
)
sitting = _table(
    "sitting",
    _whole("id", primary_key=True),
    _whole("room_table", "room_table.id"),
    _text("ruleset", "ruleset.digest"),
    _text("game"),
    _whole("stake"),
    _whole("parent", "sitting.id", nullable=True),
    _text("club_day", index=True),
    _whole("opened_at"),
    _whole("closed_at", nullable=True),
    _whole("deals"),
    _text("status", index=True),  # open, closed or undone
    _whole("revision"),
    _text("state"),  # a seating.room.Sitting, as JSON
)
queue = _table("queue", _whole("id", primary_key=True), _text("state"))
account = _table(
    "account",
    _text("key", primary_key=True),
    _text("kind", index=True),
    _whole("sitting", nullable=True, index=True),
    _whole("person", nullable=True, index=True),
    _whole("other", nullable=True),
    _whole("balance"),
)
# Outside the hash chain, so that a picture can be dropped. What refers to it is inside.
picture = _table(
    "picture",
    _whole("sitting", "sitting.id", primary_key=True),
    _text("digest", primary_key=True),
    _whole("action", "action.seq"),
    sa.Column("jpeg", sa.LargeBinary(), nullable=False),
)
# By action: see `traces`.
undo = _table("undo", _whole("id", primary_key=True), _text("rows"), _text("roles"))

# The rows an action adds, in the order in which its hash covers them. The database refuses to
# change or delete these, or the actions themselves.
HASHED = (
    ruleset,
    game,
    event,
    entry,
    floor_event,
    transfer,
    receipt,
    case_file,
    case_step,
    day_close,
    change,
    bill,
    billed,
    bill_cancelled,
)
# Mutable tables whose every new state is also copied into `change`, and so into the chain.
AUDITED = (setting, staff, room_table, person, visit, redated, device)
