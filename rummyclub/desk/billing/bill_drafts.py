"""What each member's bill would say. The preview and the run both come from here."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing import bill_entries, bill_register
from rummyclub.desk.billing.bill_contents import BillLine, Contents, Issuer, Month
from rummyclub.desk.billing.bill_entries import ON_AN_ACCOUNT, BillEntry
from rummyclub.desk.billing.bill_register import STANDS, Bill
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.money.accounts import AccountKind, Ledger, TransferKind
from rummyclub.store import tables
from rummyclub.store.days import DATED
from rummyclub.text.messages import Message, msg

_account, _bill, _person, _transfer = tables.account, tables.bill, tables.person, tables.transfer
_KEPT = sa.func.coalesce(_person.c.merged_into, _person.c.id)
_READ_AT_ONCE = 500
USUAL_DAYS_TO_PAY = 15


class Start(NamedTuple):
    """Where a club's billing began. What came earlier is brought forward, and not listed."""

    day: date
    # Actions up to this one are brought forward as a whole, so years of them cost nothing.
    action: int


class Run(NamedTuple):
    month: Month
    start: Start
    days_to_pay: int


class DraftBill(NamedTuple):
    person: int
    contents: Contents  # With no line yet for `credits`.
    covers: tuple[BillEntry, ...]
    # They take back taxed charges of earlier bills, and so need credit notes.
    credits: tuple[BillEntry, ...]

    @property
    def charged(self) -> int:
        return self.contents.charged + sum(entry.paise for entry in self.credits)

    @property
    def due(self) -> int:
        return self.contents.brought_forward + self.charged - self.contents.paid

    @property
    def to_pay(self) -> int:
        return self.contents.left_of(self.due)


class BillingPreview(NamedTuple):
    run: Run
    drafts: list[DraftBill]  # By name.
    obstacle: Message  # Why the month cannot be billed, if it cannot.
    unfinished: bool  # The month has not ended.

    @property
    def due(self) -> int:
        """One member's credit is not set against another's debt."""
        return sum(max(draft.due, 0) for draft in self.drafts)

    @property
    def to_pay(self) -> int:
        return sum(draft.to_pay for draft in self.drafts)


@query(*ANY_STAFF)
def preview(view: View, day: date, days_to_pay: int = USUAL_DAYS_TO_PAY) -> BillingPreview:
    """The bills that are still to be issued for the month of this day."""
    month = Month.of(day)
    run = Run(month, started(view) or _new_start(view, month), days_to_pay)
    if obstacle := out_of_turn(view, month):
        return BillingPreview(run, [], obstacle, unfinished=False)
    holders = sa.select(_KEPT).join(_account, _account.c.person == _person.c.id).distinct()
    people = list(view.connection.scalars(holders.where(_account.c.kind == AccountKind.MEMBER)))
    found = [
        draft
        for at in range(0, len(people), _READ_AT_ONCE)
        for draft in drafts(view, run, people[at : at + _READ_AT_ONCE])
    ]
    found.sort(key=lambda draft: (draft.contents.name.casefold(), draft.person))
    return BillingPreview(run, found, lacking(found), unfinished=view.day <= month.last)


def started(view: View) -> Start | None:
    first = sa.select(*_bill.c["start_day", "start_action"]).where(STANDS).limit(1)
    return next((Start(date.fromisoformat(day), seq) for day, seq in view.rows(first)), None)


def _new_start(view: View, month: Month) -> Start:
    """A taxed charge needs an invoice however old it is, so billing reaches back to the first."""
    in_month = sa.select(sa.func.min(DATED.c.seq)).where(DATED.c.club_day >= str(month.first))
    taxed = sa.select(sa.func.min(_transfer.c.action)).where(
        _transfer.c.book == Ledger.CLUB, _transfer.c.tax_rate.is_not(None), ON_AN_ACCOUNT
    )
    firsts = filter(None, map(view.connection.scalar, (in_month, taxed)))
    return Start(month.first, min(firsts, default=view.head.seq + 1) - 1)


def out_of_turn(view: View, month: Month) -> Message:
    if month.first > view.day:
        return msg("{month} has not begun.", month=month.label)
    later = sa.select(_bill.c.month).where(_bill.c.month > str(month.last), STANDS)
    if billed := view.connection.scalar(later.order_by(_bill.c.month.desc()).limit(1)):
        return msg(
            "{later} has been billed, so anything left from {month} goes on the next bills.",
            later=Month.of(date.fromisoformat(billed)).label,
            month=month.label,
        )
    return Message()


def lacking(found: Sequence[DraftBill]) -> Message:
    taxed = (one.contents.club for one in found if one.contents.taxed or one.credits)
    if any(not (club.address and club.gstin) for club in taxed):
        return msg(
            "A bill with GST must show the club's address and GSTIN. Enter both under Rules and "
            "settings, and then bill the month."
        )
    return Message()


def drafts(view: View, run: Run, people: Collection[int]) -> list[DraftBill]:
    """In the order of `people`, leaving out whoever has nothing to be told."""
    own = (_account.c.person == _person.c.id) & (_account.c.kind + "" == AccountKind.MEMBER)
    found = sa.select(_person, _account.c.balance).select_from(_person.outerjoin(_account, own))
    rows = view.rows(found.where(_person.c.id.in_(people) | _person.c.merged_into.in_(people)))
    kept = {row.id: row.merged_into or row.id for row in rows}
    members: defaultdict[int, _Member] = defaultdict(lambda: _Member([], [], []))
    for row in rows:
        members[kept[row.id]].records.append(row)
    for entry in bill_entries.unbilled(view, kept, run.start.action):
        members[kept[entry.person]].entries.append(entry)
    for bill in bill_register.latest_bills(view, kept):
        members[kept[bill.person]].bills.append(bill)
    made = (_draft(view, run, members[one]) for one in dict.fromkeys(people) if one in members)
    return [draft for draft in made if draft]


class _Member(NamedTuple):
    """With any records that were merged into theirs."""

    records: list[Any]
    entries: list[BillEntry]
    bills: list[Bill]  # Each record's last, earliest first.

    @property
    def last_due(self) -> int:
        """A bill that was issued after a merge has taken in those of both records."""
        due, taken_in = 0, set[int]()
        for bill in reversed(self.bills):
            due += 0 if bill.person in taken_in else bill.contents.due
            taken_in.update(bill.contents.records)
        return due


def _draft(view: View, run: Run, member: _Member) -> DraftBill | None:
    owed = -sum(row.balance or 0 for row in member.records)
    before = owed - sum(entry.paise for entry in member.entries)
    covers = [entry for entry in member.entries if entry.day <= run.month.last]
    listed, lines = bill_entries.worth_listing(covers), []
    if not member.bills:
        brought = before + sum(entry.paise for entry in listed if _is_history(entry, run))
        listed = [entry for entry in listed if not _is_history(entry, run)]
    elif moved := before - (brought := member.last_due):
        # A record with an old balance and no bill was merged in, or a billed merge was undone.
        lines.append(BillLine(min(view.day, run.month.last), TransferKind.MERGE, "", moved))
    told = any(bill.month >= run.month for bill in member.bills)
    if not (listed or lines or (brought > 0 and not told)):
        return None
    credits = _needing_credit_notes(listed) if member.bills else ()
    lines += [entry.as_line() for entry in listed if entry not in credits]
    person, settings = next(row for row in member.records if not row.merged_into), view.settings
    later = [entry for entry in member.entries if entry.day > run.month.last]
    paid_since, credited_since = bill_entries.settled_by(later)
    contents = Contents(
        club=Issuer(settings.name, settings.address, settings.gstin, settings.upi_address),
        name=person.name,
        member_no=person.member_no or "",
        records=tuple(sorted(row.id for row in member.records)),
        dated=view.day,
        lines=tuple(sorted(lines, key=lambda line: line.day)),
        brought_forward=brought,
        due_by=view.day + timedelta(run.days_to_pay),
        paid_since=paid_since,
        credited_since=credited_since,
        language=person.language or settings.language,
    )
    return DraftBill(
        person.id, contents, tuple(one for one in covers if one not in credits), credits
    )


def _is_history(entry: BillEntry, run: Run) -> bool:
    return not entry.tax and (entry.day < run.start.day or entry.kind == TransferKind.OPENING)


def _needing_credit_notes(listed: Sequence[BillEntry]) -> tuple[BillEntry, ...]:
    """A credit whose charge is on the same bill needs none."""
    charges, credits = [entry for entry in listed if entry.tax and entry.paise > 0], []
    for credit in (entry for entry in listed if entry.tax and entry.paise < 0):
        if charge := next((one for one in charges if _answers(credit, one)), None):
            charges.remove(charge)
        else:
            credits.append(credit)
    return tuple(credits)


def _answers(credit: BillEntry, charge: BillEntry) -> bool:
    if credit.ref:
        return credit.ref == charge.action
    alike = (credit.kind, credit.tax, -credit.paise) == (charge.kind, charge.tax, charge.paise)
    return alike and charge.action <= credit.action
