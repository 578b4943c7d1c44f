"""Checking a club's records from end to end, and listing every problem."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec
import sqlalchemy as sa

from rummyclub.desk.billing import bill_checks
from rummyclub.desk.core.callers import NOBODY
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.kinds import SittingStatus
from rummyclub.desk.core.view import View, read_head
from rummyclub.desk.play import pictures, sheets, table_ledger
from rummyclub.errors import BadInput, Refusal, RummyClubError
from rummyclub.money.accounts import Ledger, TransferKind
from rummyclub.store import checks, migrations, opening, tables, zipped
from rummyclub.store.chain import seal
from rummyclub.store.database import Database
from rummyclub.store.failures import Damaged
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, msg

_GAME_KINDS = (
    TransferKind.DEAL,
    TransferKind.ENTRY,
    TransferKind.PRIZE,
    TransferKind.BROKERAGE,
    TransferKind.LUCK_CHECK,
)
_transfer = tables.transfer
_SITTINGS = (
    sa.select(*tables.sitting.c["id", "club_day"])
    .where(tables.sitting.c.status != SittingStatus.UNDONE)
    .order_by(tables.sitting.c.id)
)
_POSTED = sa.select(*_transfer.c["book", "kind", "source", "target", "paise"]).where(
    _transfer.c.sitting == sa.bindparam("sitting")
)


@dataclass(frozen=True)
class Findings:
    """With no problems, `entries` and `seal` say how far the audit trail had come."""

    problems: tuple[Message, ...]
    entries: int = 0
    seal: str = ""


def verify(desk: Desk) -> Findings:
    """Safe off the UI thread, and while other desks work."""
    return verify_at(desk.location)


def verify_at(location: str | Path) -> Findings:
    """Check a club or a backup without altering it, even one too damaged to open."""
    try:
        with zipped.unzipped(location) as plain, Database(plain, read_only=True) as database:
            if opening.existing(plain, for_damage=False) == migrations.latest():
                return _findings(database)
            with opening.scratch_copy(database) as path, Database(path) as upgraded:
                return _findings(upgraded)
    except Damaged as damage:
        return Findings((damage.message,))


def _findings(database: Database) -> Findings:
    more = (msg("the deals"), _deals_against_ledger), (msg("the photographs"), pictures.altered)
    if found := checks.problems(database, *more, (msg("the bills"), bill_checks.problems)):
        return Findings(tuple(found))
    with database.reading() as connection:
        head = read_head(connection)
    return Findings((), head.seq, seal(head.hash) if head.seq else "")


def _deals_against_ledger(connection: sa.Connection) -> Iterator[Message]:
    view = View(connection, NOBODY, 0)
    for sitting, day in view.rows(_SITTINGS):
        try:
            scored = _scored(sheets.sitting_sheets(view, sitting))
        except (BadInput, Refusal, msgspec.DecodeError, ValueError, sa.exc.NoResultFound) as fault:
            why = fault.message if isinstance(fault, RummyClubError) else str(fault)
            yield (
                msg(
                    "Sitting {sitting} of {day} has a sheet that cannot be scored: {why}",
                    sitting=sitting,
                    day=day,
                    why=why,
                )
            )
            continue
        posted = _posted(view, sitting)
        for key in sorted(scored.keys() | posted.keys()):
            if scored[key] != posted[key]:
                yield (
                    msg(
                        "Sitting {sitting} of {day}: the sheet gives account {account} {scored}, "
                        "but the ledger gives it {posted}.",
                        sitting=sitting,
                        day=day,
                        account=key,
                        scored=rupees(scored[key]),
                        posted=rupees(posted[key]),
                    )
                )


def _scored(scores: sheets.SittingSheets) -> Counter[str]:
    gained: Counter[str] = Counter()
    for sheet in scores.sheets:
        for flow in sheet.posted_flows:
            gained[table_ledger.account(scores.sitting.id, flow.payer).key] -= flow.paise
            gained[table_ledger.account(scores.sitting.id, flow.payee).key] += flow.paise
    return gained


def _posted(view: View, sitting: int) -> Counter[str]:
    gained: Counter[str] = Counter()
    # Sifted here, since a condition on the ledger would lead SQLite to the wrong index.
    for ledger, kind, source, target, paise in view.rows(_POSTED, sitting=sitting):
        if ledger == Ledger.TABLE and kind in _GAME_KINDS:
            gained[source] -= paise
            gained[target] += paise
    return gained
