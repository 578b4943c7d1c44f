"""Issuing bills and credit notes, and cancelling them. Neither posts anything to the ledger."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import sqlalchemy as sa
from msgspec.structs import replace

from rummyclub.desk.billing import bill_drafts, bill_register
from rummyclub.desk.billing.bill_contents import BillLine, Contents, Series
from rummyclub.desk.billing.bill_drafts import DraftBill, Run
from rummyclub.desk.billing.bill_entries import COVERS, BillEntry
from rummyclub.desk.billing.bill_register import STANDS
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput, Refusal
from rummyclub.money.fees import financial_year
from rummyclub.store import tables
from rummyclub.store.writer import StoredRow, to_json
from rummyclub.text.dates import short_day
from rummyclub.text.messages import msg, plural

_bill, _billed, _transfer = tables.bill, tables.billed, tables.transfer
# Each batch is one action, and short enough that a deal's save hardly waits for it.
BATCH = 25
_MOST_DAYS_TO_PAY = 365


def batches(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (ids[at : at + BATCH] for at in range(0, len(ids), BATCH))


@use_case(ActionKind.BILLS, COMMITTEE)
def issue_bills(work: Work, run: Run, members: Sequence[int]) -> int:
    """Gives the number issued. They are drafted afresh under the lock, so a repeat issues none."""
    if not 0 <= run.days_to_pay <= _MOST_DAYS_TO_PAY:
        raise BadInput(
            msg(
                "A bill must fall due within a year of its date: give from 0 to {most} "
                "days, not {days}.",
                most=_MOST_DAYS_TO_PAY,
                days=run.days_to_pay,
            )
        )
    run = run._replace(start=bill_drafts.started(work) or run.start)
    drafts = bill_drafts.drafts(work, run, members)
    if obstacle := bill_drafts.out_of_turn(work, run.month) or bill_drafts.lacking(drafts):
        raise Refusal(obstacle)
    if not drafts:
        work.say(msg("These members have nothing left to bill."))
        return 0
    batch = _Batch(work, run)
    numbers = [batch.bill(draft) for draft in drafts]
    work.write.add(_bill, *batch.bills)
    work.write.add(_billed, *batch.covered)
    work.say(
        plural(
            "One bill is issued for {month}: {numbers}.",
            "{count} bills are issued for {month}: {numbers}.",
            len(numbers),
            numbers=" – ".join(dict.fromkeys((numbers[0], numbers[-1]))),
            month=run.month.label,
        )
    )
    return len(numbers)


class _Batch:
    """Numbers one action's bills, and gathers their rows."""

    def __init__(self, work: Work, run: Run) -> None:
        self._work, self._run, self._year = work, run, financial_year(work.day)
        self._first_id = work.write.next_id(_bill)
        last = sa.select(sa.func.max(_bill.c.number)).where(_bill.c.year == self._year)
        self._last = {
            series: work.connection.scalar(last.where(_bill.c.series == series)) or 0
            for series in Series
        }
        self.bills: list[StoredRow] = []
        self.covered: list[StoredRow] = []

    def bill(self, draft: DraftBill) -> str:
        by_invoice: defaultdict[str, list[BillEntry]] = defaultdict(list)
        for credit in draft.credits:
            by_invoice[self._invoice_of(credit, draft.contents.records)].append(credit)
        notes = [self._credit_note(draft, *credited) for credited in by_invoice.items()]
        contents = replace(draft.contents, lines=(*draft.contents.lines, *notes))
        return self._add(Series.BILL, draft.person, contents, draft.covers)

    def _credit_note(
        self, draft: DraftBill, against: str, credits: Sequence[BillEntry]
    ) -> BillLine:
        """Gives the line that stands for it on the bill."""
        lines = tuple(credit.as_line() for credit in credits)
        note = replace(draft.contents, lines=lines, brought_forward=0, due_by=None, against=against)
        note = replace(note, paid_since=0, credited_since=0)
        number = self._add(Series.CREDIT_NOTE, draft.person, note, credits)
        return BillLine(lines[-1].day, lines[-1].kind, "", note.due, credit_note=number)

    def _invoice_of(self, credit: BillEntry, records: Sequence[int]) -> str:
        """A credit that names no action is set against the latest charge of its kind."""
        charge = _transfer.c.action == credit.ref if credit.ref else _transfer.c.kind == credit.kind
        covering = sa.select(_billed.c.bill).join(_transfer, COVERS)
        covering = covering.where(charge, _transfer.c.person.in_(records))
        found = bill_register.issued(self._work, _bill.c.id.in_(covering), STANDS)
        invoice = (found or bill_register.latest_bills(self._work, records))[-1]
        return f"{invoice.number}, {short_day(invoice.contents.dated)}"

    def _add(
        self, series: Series, person: int, contents: Contents, covers: Sequence[BillEntry]
    ) -> str:
        self._last[series] += 1
        bill = self._first_id + len(self.bills)
        self.bills.append(
            {
                "id": bill,
                "series": series,
                "year": self._year,
                "number": self._last[series],
                "person": person,
                "month": str(self._run.month.first),
                "start_day": str(self._run.start.day),
                "start_action": self._run.start.action,
                "contents": to_json(contents),
            }
        )
        self.covered += [
            {"posted": one.action, "posted_line": one.line, "attempt": one.attempts, "bill": bill}
            for one in covers
        ]
        return series.numbered(self._year, self._last[series])


@use_case(ActionKind.BILLS_CANCELLED, COMMITTEE)
def cancel_bills(work: Work, ids: Sequence[int]) -> int:
    """Gives the number cancelled. Their numbers stay used, and their charges can be billed again.

    A bill and the credit notes that were issued with it go together.
    """
    work.need_reason(msg("Give the reason for cancelling."))
    numbers = []
    for chosen in reversed(bill_register.issued(work, _bill.c.id.in_(ids), STANDS)):
        records = people.aliases(work, people.surviving(work, chosen.person))
        since = _bill.c.person.in_(records), _bill.c.action >= chosen.action, STANDS
        for one in reversed(bill_register.issued(work, *since)):
            if one.action > chosen.action and chosen.person in one.contents.records:
                raise Refusal(
                    msg(
                        "{later} has brought {number} forward, and must be cancelled first.",
                        later=one.number,
                        number=chosen.number,
                    )
                )
            if (one.action, one.person) == (chosen.action, chosen.person):
                work.write.add(tables.bill_cancelled, {"bill": one.id})
                numbers.append(one.number)
    if numbers:
        work.say(msg("Cancelled: {numbers}.", numbers=", ".join(sorted(numbers))))
    else:
        work.say(msg("That has already been cancelled."))
    return len(numbers)


def send_issue(run: Run, request: Request, members: Sequence[int]) -> Done:
    """Unlike a use case, this and the next can be named to another process."""
    return request.do(issue_bills, run, members)


def send_cancel(request: Request, ids: Sequence[int]) -> Done:
    return request.do(cancel_bills, ids)
