"""The register of bills, and the bills themselves, which print from what was stored with them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import msgspec

from rummyclub.desk.billing.bill_contents import BillLine, Contents, Series
from rummyclub.desk.billing.bill_drafts import preview
from rummyclub.desk.billing.bill_register import Bill, bills_for
from rummyclub.desk.reports.output import Suffix, rendered
from rummyclub.desk.reports.reading.ledger import entry_words
from rummyclub.desk.reports.scope import Scope
from rummyclub.document import Document, Fact, Part, ReportRow, load_layout
from rummyclub.exchange.files import save
from rummyclub.money.accounts import TransferKind
from rummyclub.money.upi import pay_link
from rummyclub.text.dates import short_day
from rummyclub.text.file_names import file_stem
from rummyclub.text.messages import Message, in_sense, joined, msg


def register(scope: Scope) -> Document:
    rows: dict[str, list[ReportRow]] = {"bills": [], "credits": [], "cancelled": []}
    for bill in scope.each(bills_for(scope.view, scope.first, scope.last)):
        says = bill.contents
        which = (bill.number, says.dated, says.member_no, says.name)
        if bill.cancelled:
            rows["cancelled"].append(which)
        elif bill.series == Series.CREDIT_NOTE:
            rows["credits"].append((*which, says.against, -says.due, -says.tax))
        else:
            amounts = (says.brought_forward, says.charged, says.paid, says.due)
            due_by = says.due_by if says.to_pay else None
            rows["bills"].append((*which, *amounts, due_by, says.tax or None))
    rows["waiting"] = [
        (says.member_no, says.name, says.brought_forward, draft.charged, says.paid, draft.due)
        for draft in preview(scope.view, scope.last).drafts
        for says in [draft.contents]
    ]
    return scope.document(rows=rows)


def member_bills(scope: Scope) -> Document:
    """A cancelled one is printed only when its member's are asked for."""
    found = bills_for(scope.view, scope.first, scope.last, scope.aliases)
    wanted = [bill for bill in found if scope.aliases or not bill.cancelled]
    if not wanted:
        return scope.document()
    parts = [_part(bill) for bill in scope.each(wanted)]
    return replace(
        _as_issued(parts, scope.local(scope.view.now)), printed_by=scope.view.caller.name
    )


def save_each(bills: Sequence[Bill], folder: str, now: datetime) -> Iterator[int]:
    """One PDF for each, with a 1 as each is saved. Whoever stops asking has cancelled the rest."""
    for bill in bills:
        save(Path(folder) / file_name(bill), rendered(_as_issued([_part(bill)], now), Suffix.PDF))
        yield 1


def file_name(bill: Bill) -> str:
    """The number keeps it distinct."""
    return file_stem(bill.number, f"{bill.contents.member_no} {bill.contents.name}") + ".pdf"


def _as_issued(parts: Sequence[Part], now: datetime) -> Document:
    """Today's letterhead is left off: each part names the club as it was, and what it is."""
    layout = msgspec.structs.replace(load_layout("member-bills"), title=Message())
    return Document(layout=layout, printed_at=now, parts=parts)


def _part(bill: Bill) -> Part:
    says, club, code = bill.contents, bill.contents.club, ""
    facts: list[Fact] = [
        (msg("Date"), short_day(says.dated)),
        (in_sense("which month", "For"), bill.month.label),
    ]
    if says.against:
        facts.append((msg("Against invoice"), says.against))
    asking: list[ReportRow] = []
    if says.to_pay and not bill.cancelled:
        asking.append((says.due_by, club.upi_address or None))
        if club.upi_address:
            note = f"{bill.number} {says.member_no}".strip()
            code = pay_link(club.upi_address, club.name, says.to_pay, note)
    charges = [line for line in says.lines if not line.is_payment]
    sign = -1 if bill.series == Series.CREDIT_NOTE else 1
    rows: dict[str, Sequence[ReportRow]] = {
        "figures": [_figures(bill)],
        "since": _since(says),
        "asking": asking,
        "parties": _parties(says),
        "payments": [(one.day, _what(one), -one.paise) for one in says.lines if one.is_payment],
    }
    if says.taxed:
        rows["taxed"] = [_taxed(line, sign) for line in charges]
    else:
        rows["charges"] = [(line.day, _what(line), line.paise) for line in charges]
    return Part(
        joined((_title(bill), club.name), " · "), facts, rows, code=code, language=says.language
    )


def _title(bill: Bill) -> Message:
    if bill.series == Series.CREDIT_NOTE:
        title = msg("Credit note {number}", number=bill.number)
    elif bill.contents.taxed:
        title = msg("Tax invoice {number}", number=bill.number)
    else:
        title = msg("Bill {number}", number=bill.number)
    return msg("{title} (cancelled)", title=title) if bill.cancelled else title


def _figures(bill: Bill) -> ReportRow:
    says = bill.contents
    if bill.series == Series.CREDIT_NOTE:
        return (None, None, None, None, None, None, -says.due)
    month = (says.brought_forward, says.charged, says.paid)
    if _since(says):
        return (*month, says.due, None, None, None)
    due = (says.due, None) if says.due >= 0 else (None, -says.due)
    return (*month, None, *due, None)


def _since(says: Contents) -> list[ReportRow]:
    """Someone who owed nothing, and has only paid since, was paying for newer charges."""
    changes = (says.paid_since, says.credited_since)
    if not any(changes) or (says.due <= 0 <= min(changes)):
        return []
    paid, returned = max(says.paid_since, 0), max(-says.paid_since, 0)
    return [(paid or None, returned or None, says.credited_since or None, says.to_pay)]


def _parties(says: Contents) -> list[ReportRow]:
    club = says.club
    number = says.member_no and msg("Member number {number}", number=says.member_no)
    rows: list[ReportRow] = [(club.name, says.name)]
    if club.address or number:
        rows.append((club.address, number))
    if club.gstin:
        place = msg("Place of supply: state code {code}", code=club.gstin[:2])
        rows.append((msg("GSTIN {gstin}", gstin=club.gstin), place))
    return rows


def _what(line: BillLine) -> Message:
    if line.credit_note:
        return msg("Credit note {number}", number=line.credit_note)
    if line.kind == TransferKind.MERGE:
        return msg("Balance moved between two records")
    what = entry_words(line.kind, line.note, line.clause)
    if line.charged_on:
        return msg("{waiver} (charged on {day})", waiver=what, day=short_day(line.charged_on))
    return what


def _taxed(line: BillLine, sign: int) -> ReportRow:
    if not line.rate:
        return (line.day, _what(line), None, None, None, None, None, line.paise)
    taxable, cgst, sgst, whole = (
        sign * paise
        for paise in (line.paise - line.cgst - line.sgst, line.cgst, line.sgst, line.paise)
    )
    return (line.day, _what(line), line.sac, taxable, f"{line.rate / 200:g}%", cgst, sgst, whole)
