"""Every write of one action passes through here, so that none escapes the chain or the limits."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from rummyclub.errors import BadInput
from rummyclub.limits import LEDGER
from rummyclub.money.accounts import Account, Transfer
from rummyclub.store import tables, traces
from rummyclub.store.bounds import excesses
from rummyclub.store.chain import link
from rummyclub.store.traces import Touched
from rummyclub.text.messages import msg

StoredRow = dict[str, Any]

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_MOVE_HEAD = tables.head.update()
_ADD_TO_ACCOUNT = sa.text(
    "INSERT INTO account (key, kind, sitting, person, other, balance)"
    " VALUES (:key, :kind, :sitting, :person, :other, :balance)"
    " ON CONFLICT (key) DO UPDATE SET balance = account.balance + excluded.balance"
)
_BALANCES = sa.select(*tables.account.c["key", "balance"]).where(
    tables.account.c.key.in_(sa.bindparam("keys", expanding=True))
)
_KEYS_AT_ONCE = 10_000  # A statement may have only so many parameters.


class _Statements(NamedTuple):
    fetch: sa.Executable
    fetch_all: sa.Executable
    last_id: sa.Executable
    update: sa.Executable


# Building a statement takes longer than running it, so each is built once.
_insert = cache(sa.insert)


@cache
def _by_id(table: sa.Table) -> _Statements:
    one = table.c.id == sa.bindparam("_id")
    last_id = sa.select(sa.func.max(table.c.id))
    some = sa.select(table).where(table.c.id.in_(sa.bindparam("_ids", expanding=True)))
    return _Statements(sa.select(table).where(one), some, last_id, table.update().where(one))


def _plain(value: object) -> str:
    """A message is stored as its English wording."""
    if isinstance(value, str):
        return str(value)
    raise TypeError(f"{type(value)} cannot be stored")


_encode = msgspec.json.Encoder(enc_hook=_plain).encode


def to_json(value: Any) -> str:
    try:
        return _encode(value).decode()
    except UnicodeEncodeError as error:
        raise _unstorable(error.object) from None


def fetch(connection: sa.Connection, table: sa.Table, row_id: int) -> StoredRow | None:
    found = connection.execute(_by_id(table).fetch, {"_id": row_id}).mappings().first()
    # SQLAlchemy's names are a subclass of str, which JSON does not take.
    return {str(name): value for name, value in found.items()} if found else None


def fetch_all(
    connection: sa.Connection, table: sa.Table, ids: Sequence[int]
) -> dict[int, StoredRow]:
    names, found = [str(column.name) for column in table.c], {}
    for start in range(0, len(ids), _KEYS_AT_ONCE):
        some = {"_ids": ids[start : start + _KEYS_AT_ONCE]}
        for row in connection.execute(_by_id(table).fetch_all, some):
            found[row.id] = dict(zip(names, row, strict=True))
    return found


class Writer:
    """Needs the `head` lock. With `undoable`, it remembers the mutable rows as they were."""

    def __init__(self, connection: sa.Connection, seq: int, *, undoable: bool = False) -> None:
        self._connection = connection
        self.seq = seq
        self._added: defaultdict[str, list[StoredRow]] = defaultdict(list)
        self._touched: dict[tuple[str, int], Touched] | None = {} if undoable else None
        # The names of those written so far.
        self.tables: set[str] = set()

    def next_id(self, table: sa.Table) -> int:
        return (self._connection.scalar(_by_id(table).last_id) or 0) + 1

    def add(self, table: sa.Table, *rows: StoredRow) -> None:
        """Append rows to a hashed table, filling in their action and line."""
        added, has_lines = self._added[table.name], "line" in table.c
        for row in rows:
            self._check(table, row)
            row["action"] = self.seq
            if has_lines:
                row["line"] = len(added)
            added.append(row)
        if rows:
            self._connection.execute(_insert(table), rows)
            self.tables.add(table.name)

    def add_one(self, table: sa.Table, **values: Any) -> int:
        row_id = self.next_id(table)
        self.add(table, {"id": row_id, **values})
        return row_id

    def create(self, table: sa.Table, **values: Any) -> int:
        """Start a mutable row."""
        row_id: int = values.pop("id", None) or self.next_id(table)
        self.create_all(table, {row_id: values})
        return row_id

    def create_all(self, table: sa.Table, rows: Mapping[int, StoredRow]) -> None:
        """Start mutable rows, by their ids, in one statement. All give the same columns."""
        if not rows:
            return
        for values in rows.values():
            self._check(table, values)
        self._remember(table, rows, new=True)
        self._connection.execute(_insert(table), [{"id": n, **row} for n, row in rows.items()])
        self._audit(table, rows)

    def update(self, table: sa.Table, row_id: int, **values: Any) -> None:
        if values:
            self.update_all(table, {row_id: values})

    def update_all(self, table: sa.Table, rows: Mapping[int, StoredRow]) -> None:
        """Change mutable rows, by their ids, in one statement. All give the same columns."""
        if not rows:
            return
        for values in rows.values():
            self._check(table, values)
        self._remember(table, rows, new=False)
        changes = [{"_id": n, **row} for n, row in rows.items()]
        self._connection.execute(_by_id(table).update, changes)
        self._audit(table, rows)

    def keep(self, table: sa.Table, **values: Any) -> None:
        """Add a row that is outside the chain and beyond undo, and so may be dropped."""
        self._check(table, values)
        self._connection.execute(_insert(table), values)
        self.tables.add(table.name)

    def drop(self, table: sa.Table, **key: Any) -> None:
        self._connection.execute(table.delete().filter_by(**key))
        self.tables.add(table.name)

    def post(self, transfers: Iterable[Transfer], sitting: int | None = None) -> None:
        """Write transfers and move their balances. A negative one runs the other way."""
        moved: Counter[Account] = Counter()
        rows = []
        for one in (part for whole in transfers for part in whole.with_its_tax()):
            if type(one.paise) is not int or one.source.ledger != one.target.ledger:
                raise ValueError(f"A transfer is whole paise within one ledger: {one}")
            if one.paise:
                one = one if one.paise > 0 else one.reversed()._replace(paise=-one.paise)
                moved[one.source] -= one.paise
                moved[one.target] += one.paise
                rows.append(_transfer_row(one, sitting))
        if rows:
            self.add(tables.transfer, *rows)
            self._check_balances({account.key: paise for account, paise in moved.items()})
            self._connection.execute(_ADD_TO_ACCOUNT, [_account_row(*m) for m in moved.items()])

    def finish(self, action: StoredRow, previous_hash: str, head: StoredRow) -> None:
        """Seal the action into the chain. `head` is what else the head row is to hold."""
        _check_text(action)
        digest = link(previous_hash, action, self._added)
        self._connection.execute(_insert(tables.action), {**action, "hash": digest})
        self._connection.execute(_MOVE_HEAD, {**head, "seq": self.seq, "hash": digest})

    def keep_for_undo(self, roles: Sequence[str]) -> None:
        if self._touched is not None:
            traces.keep(self._connection, self.seq, roles, to_json(list(self._touched.values())))

    def _check(self, table: sa.Table, row: StoredRow) -> None:
        """What was stored before its limit was set may be kept, copied and reversed."""
        _check_characters(row)
        for excess in excesses(table, row):
            if not self._connection.execute(excess.precedents.limit(1)).first():
                raise BadInput(excess.refusal)

    def _check_balances(self, moves: dict[str, int]) -> None:
        keys, before = list(moves), Counter[str]()
        for start in range(0, len(keys), _KEYS_AT_ONCE):
            some = {"keys": keys[start : start + _KEYS_AT_ONCE]}
            for key, balance in self._connection.execute(_BALANCES, some):
                before[key] = balance
        for key, paise in moves.items():
            if abs(after := before[key] + paise) > abs(before[key]):
                LEDGER.check(after)

    def _remember(self, table: sa.Table, rows: Mapping[int, StoredRow], *, new: bool) -> None:
        self.tables.add(table.name)
        if self._touched is None:
            return
        name = str(table.name)
        stored = {} if new else fetch_all(self._connection, table, list(rows))
        for row_id, values in rows.items():
            row = self._touched.setdefault(
                (name, row_id), Touched(name, row_id, None if new else {}, {})
            )
            if row.before is not None:
                old = stored.get(row_id, {})
                row.before.update({one: old.get(one) for one in values.keys() - row.before.keys()})
            row.after.update(values)

    def _audit(self, table: sa.Table, rows: Mapping[int, StoredRow]) -> None:
        if table in tables.AUDITED:
            states = (
                {"table_name": table.name, "row_id": row_id, "after": to_json(values)}
                for row_id, values in rows.items()
            )
            self.add(tables.change, *states)


def _check_text(action: StoredRow) -> None:
    _check_characters(action)
    if excess := next(excesses(tables.action, action), None):
        raise BadInput(excess.refusal)


def _check_characters(row: StoredRow) -> None:
    """PostgreSQL cannot hold a NUL, and neither database can hold half a character."""
    for value in row.values():
        if isinstance(value, str) and not value.isprintable() and _UNSTORABLE.search(value):
            raise _unstorable(value)


def _unstorable(text: str) -> BadInput:
    return BadInput(
        msg("{text} holds a character that cannot be stored. Type it again.", text=repr(text[:40]))
    )


def _transfer_row(one: Transfer, sitting: int | None) -> StoredRow:
    return {
        "book": one.source.ledger,
        "source": one.source.key,
        "target": one.target.key,
        "paise": one.paise,
        "kind": one.kind,
        "clause": one.clause,
        "sitting": sitting,
        "person": one.person or None,
        "note": one.note,
        "ref": one.ref or None,
        "tax_rate": one.tax.rate if one.tax else None,
        "sac": one.tax.sac if one.tax else None,
    }


def _account_row(account: Account, paise: int) -> StoredRow:
    return {
        "key": account.key,
        "kind": account.kind,
        "sitting": account.sitting or None,
        "person": account.person or None,
        "other": account.other or None,
        "balance": paise,
    }
