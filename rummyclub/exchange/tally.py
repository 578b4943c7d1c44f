"""The two XML files that TallyPrime imports."""

from collections.abc import Iterable
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, tostring

from rummyclub.money.chart import Chart, Group, Head, Voucher, VoucherType, one_line

_ENVELOPE = """\ufeff<?xml version="1.0" encoding="UTF-16"?>
<ENVELOPE>
<HEADER><TALLYREQUEST>Import Data</TALLYREQUEST></HEADER>
<BODY><IMPORTDATA>
{description}
<REQUESTDATA>
{messages}
</REQUESTDATA>
</IMPORTDATA></BODY>
</ENVELOPE>
"""


def masters_xml(company: str, heads: Iterable[Head]) -> bytes:
    """No ledger has an opening balance, since each import of it would overwrite the last."""
    return _file("All Masters", company, map(_ledger, heads))


def vouchers_xml(company: str, vouchers: Iterable[Voucher], chart: Chart) -> bytes:
    return _file("Vouchers", company, (_voucher(one, chart) for one in vouchers))


def _file(report: str, company: str, contents: Iterable[Element]) -> bytes:
    """In the encoding that Tally itself writes. A year's vouchers are never all in one tree."""
    description = _filled(Element("REQUESTDESC"), REPORTNAME=report)
    _filled(SubElement(description, "STATICVARIABLES"), SVCURRENTCOMPANY=company)
    messages = (f"<TALLYMESSAGE>{tostring(one, 'unicode')}</TALLYMESSAGE>" for one in contents)
    whole = _ENVELOPE.format(
        description=tostring(description, "unicode"), messages="\n".join(messages)
    )
    return whole.encode("utf-16-le")


def _filled(parent: Element, **fields: str) -> Element:
    for tag, text in fields.items():
        if text:
            SubElement(parent, tag).text = one_line(text)
    return parent


def _ledger(head: Head) -> Element:
    return _filled(
        Element("LEDGER", NAME=head.name, ACTION="Create"),
        NAME=head.name,
        PARENT=head.group,
        TAXTYPE="GST" if head.duty else "",
        GSTDUTYHEAD=head.duty,
    )


def _voucher(voucher: Voucher, chart: Chart) -> Element:
    kind, identity = voucher.type_in(chart), str(voucher.id)
    lines = [(chart[account], paise) for account, paise in voucher.lines.items()]
    members = (head.name for head, _ in lines if head.group == Group.DEBTORS)
    element = _filled(
        Element(
            "VOUCHER",
            REMOTEID=identity,
            VCHTYPE=kind.value,
            ACTION="Create",
            OBJVIEW="Accounting Voucher View",
        ),
        DATE=f"{voucher.day:%Y%m%d}",
        GUID=identity,
        VOUCHERTYPENAME=kind,
        VOUCHERNUMBER=voucher.number,
        PARTYLEDGERNAME=next(members, lines[0][0].name),
        NARRATION=voucher.narration,
    )
    # Tally's own receipts and contras begin with the credit, and the others with the debit.
    credit_first = kind in (VoucherType.RECEIPT, VoucherType.CONTRA)
    for head, paise in sorted(lines, key=lambda line: (line[1] > 0) != credit_first):
        _filled(
            SubElement(element, "ALLLEDGERENTRIES.LIST"),
            LEDGERNAME=head.name,
            ISDEEMEDPOSITIVE="Yes" if paise < 0 else "No",
            AMOUNT=str(Decimal(paise).scaleb(-2)),
        )
    return element
