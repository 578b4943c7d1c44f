"""Which later action, if any, must be undone before an earlier one can be."""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from rummyclub.desk.core.floor_log import KittyCount
from rummyclub.desk.core.kinds import ActionKind, SittingStatus
from rummyclub.desk.core.view import View, decode_settings
from rummyclub.money import accounts
from rummyclub.money.accounts import AccountKind, TransferKind
from rummyclub.store import rooms, tables, traces
from rummyclub.store.traces import Touched

_transfer, _event, _game, _entry = tables.transfer, tables.event, tables.game, tables.entry
_case, _step, _receipt, _noted = (
    tables.case_file,
    tables.case_step,
    tables.receipt,
    tables.floor_event,
)
_AMENDMENTS = (ActionKind.TERMS, ActionKind.PLAYER_EXCHANGED, ActionKind.ADMISSION_CANCELLED)


class Later:
    """The actions since `seq` that have not themselves been undone."""

    def __init__(self, view: View, seq: int) -> None:
        self._view, self._seq = view, seq
        self._rows = traces.later_than(view.connection, seq)

    def touching(self, row: Touched) -> int:
        """The latest that wrote on this row, or 0."""
        return max(self._touching(row), default=0)

    def _touching(self, row: Touched) -> list[int]:
        return [seq for seq, rows in self._rows.items() if any(r[:2] == row[:2] for r in rows)]

    def depending(self, kind: ActionKind, rows: Sequence[Touched]) -> set[int]:
        """Those that build on the action."""
        if not self._rows:
            return set()
        found = [seq for row in rows if self._is_whole_table(row) for seq in self._touching(row)]
        found += self._across_an_amendment(kind, rows)
        for query in (*self._on_its_records(kind), *self._on_its_rows(rows), *_on_its_tariff(rows)):
            later = query.where(query.selected_columns[0] > self._seq)
            found += [seq for (seq,) in self._view.rows(later) if seq in self._rows]
        return set(found)

    def _across_an_amendment(self, kind: ActionKind, rows: Sequence[Touched]) -> list[int]:
        """An amendment changes how a whole sheet is read, so nothing there is undone across it."""
        sittings = [row for row in rows if row.table == tables.sitting.name]
        if kind in _AMENDMENTS:
            return [seq for row in sittings for seq in self._touching(row)]
        action = tables.action
        later = sa.select(action.c.seq).where(
            action.c.seq > self._seq, action.c.kind.in_(_AMENDMENTS)
        )
        own = {row[:2] for row in sittings}
        return [
            seq
            for (seq,) in self._view.rows(later)
            if any(row[:2] in own for row in self._rows.get(seq, ()))
        ]

    def _is_whole_table(self, row: Touched) -> bool:
        """A table's opening or closing goes back only with all that has happened at it since."""
        if row.table != tables.sitting.name:
            return False
        status = self._view.row(tables.sitting, row.id)["status"]
        return row.before is None or status != SittingStatus.OPEN

    def _on_its_records(self, kind: ActionKind) -> Iterator[sa.Select[int]]:
        def own(table: sa.Table, column: str) -> sa.Select[int]:
            return sa.select(table.c[column]).where(table.c.action == self._seq).correlate(None)

        lines_at = sa.select(_game.c.sitting).join(_event).where(_event.c.action == self._seq)
        sheets = sa.union(lines_at.correlate(None), own(_game, "sitting"))
        yield sa.select(_event.c.action).join(_game).where(_game.c.sitting.in_(sheets))
        yield sa.select(_game.c.action).where(_game.c.sitting.in_(sheets))
        # A review takes back only a fine that has not been waived, so it rests on the waiver.
        waived = sa.select(_step.c.case_file).where(_step.c.action.in_(own(_transfer, "ref")))
        cases = sa.union(own(_case, "id"), own(_step, "case_file"), waived.correlate(None))
        yield sa.select(_step.c.action).where(_step.c.case_file.in_(cases))
        yield sa.select(_receipt.c.action).where(_receipt.c.voids.in_(own(_receipt, "id")))
        moved = self._view.rows(sa.select(_transfer).where(_transfer.c.action == self._seq))
        keys = {key for one in moved for key in (one.source, one.target)}
        ends = [accounts.Account.from_key(key) for key in keys]
        posted = sa.select(_transfer.c.action)
        yield posted.where(_transfer.c.ref == self._seq)
        if kind == ActionKind.IMPORT:  # A later one posted only its difference from this one.
            openings = posted.where(_transfer.c.kind == TransferKind.OPENING)
            yield openings.where(_transfer.c.person.in_(own(_transfer, "person")))
        debts = [end.key for end in ends if end.kind == AccountKind.IOU]
        yield posted.where(_transfer.c.source.in_(debts) | _transfer.c.target.in_(debts))
        kitties = [end.sitting for end in ends if end.kind == AccountKind.KITTY]
        counts = sa.select(_noted.c.action).where(_noted.c.kind == KittyCount.kind)
        yield counts.where(_noted.c.sitting.in_(kitties))
        # A merge moved whatever these accounts held, and after it the two are paid as one.
        account = tables.account
        held = sa.select(account.c.key).where(
            account.c.person.is_not(None),
            account.c.key.in_(sa.union(own(_transfer, "source"), own(_transfer, "target"))),
        )
        shared = posted.where(_transfer.c.source.in_(held) | _transfer.c.target.in_(held))
        yield (
            shared
            if kind == ActionKind.MERGE_PEOPLE
            else shared.where(_transfer.c.kind == TransferKind.MERGE)
        )

    def _on_its_rows(self, rows: Sequence[Touched]) -> Iterator[sa.Select[int]]:
        added = [row.id for row in rows if row.table == tables.person.name and row.before is None]
        if added:
            for table in (_transfer, _noted, _case):
                yield sa.select(table.c.action).where(
                    table.c.person.between(min(added), max(added))
                )
        for row in rows:
            if row.table == tables.sitting.name and row.before and "state" in row.before:
                was, left = (rooms.decode_sitting(one["state"]) for one in (row.before, row.after))
                came = [person for person in left.columns if person not in was.columns]
                played = sa.select(_entry.c.action).select_from(
                    _entry.join(_event).join(_game, _event.c.game == _game.c.id)
                )
                yield played.where(_game.c.sitting == row.id, _entry.c.person.in_(came))
                own = [accounts.play(row.id, person).key for person in came]
                yield sa.select(_transfer.c.action).where(
                    _transfer.c.sitting == row.id,
                    _transfer.c.person.in_(came)
                    | _transfer.c.source.in_(own)
                    | _transfer.c.target.in_(own),
                )
                if came:  # A game begins with whoever is seated, even for no stake.
                    yield sa.select(_game.c.action).where(_game.c.sitting == row.id)
                # Those who went settled with the kitty only because they were going.
                went = [person for person in was.people if person not in left.people]
                yield sa.select(_transfer.c.action).where(
                    _transfer.c.sitting == row.id,
                    _transfer.c.person.in_(went),
                    _transfer.c.kind == TransferKind.SETTLED,
                )


def _on_its_tariff(rows: Sequence[Touched]) -> Iterator[sa.Select[int]]:
    """The books need the name of an item that was charged for, and the GSTIN once there is tax."""
    for row in rows:
        if row.table == tables.setting.name and row.before:
            old, new = (decode_settings(state["value"]) for state in (row.before, row.after))
            added = {one.id for one in new.charge_items} - {one.id for one in old.charge_items}
            incomes = [accounts.Account(AccountKind.CHARGE, other=item).key for item in added]
            yield sa.select(_transfer.c.action).where(_transfer.c.target.in_(incomes))
            if new.gstin and not old.gstin:
                yield sa.select(_transfer.c.action).where(_transfer.c.tax_rate.is_not(None))
