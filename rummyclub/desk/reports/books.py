"""The accountant's reports: the journal, the trial balance and the GST summary."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rummyclub.desk.reports.books_names import club_chart
from rummyclub.desk.reports.reading.vouchers import brought_forward, vouchers
from rummyclub.desk.reports.scope import Scope
from rummyclub.document import Document, ReportRow
from rummyclub.money.accounts import CGST, SGST, WAIVED, Account
from rummyclub.money.chart import Chart, Group, Voucher
from rummyclub.money.gst import Split, Tax
from rummyclub.text.messages import msg


def _sides(paise: int) -> tuple[int | None, int | None]:
    """As a debit and a credit."""
    return -paise if paise < 0 else None, paise if paise > 0 else None


def journal(scope: Scope) -> Document:
    chart = club_chart(scope.view)
    rows = [
        (one.day, one.number, chart[account].name, one.narration, *_sides(paise))
        for one in scope.each(vouchers(scope))
        for account, paise in sorted(one.lines.items(), key=lambda line: line[1] > 0)
    ]
    return scope.document(rows={"entries": rows})


def trial_balance(scope: Scope) -> Document:
    chart, opening = club_chart(scope.view), brought_forward(scope)
    debits, credits = Counter[Account](), Counter[Account]()
    for voucher in scope.each(vouchers(scope)):
        for account, paise in voucher.lines.items():
            (credits if paise > 0 else debits)[account] += abs(paise)
    groups = list(Group)
    rows = [
        (
            head.name,
            head.group.value,
            *_sides(opening[account]),
            debits[account] or None,
            credits[account] or None,
            *_sides(opening[account] - debits[account] + credits[account]),
        )
        for account, head in sorted(
            chart.items(), key=lambda one: (groups.index(one[1].group), one[1].name.casefold())
        )
        if opening[account] or debits[account] or credits[account]
    ]
    return scope.document(rows={"accounts": rows})


def gst_summary(scope: Scope) -> Document:
    chart = club_chart(scope.view)
    by_rate: defaultdict[Tax, list[Split]] = defaultdict(list)
    by_account: defaultdict[tuple[str, Tax], list[Split]] = defaultdict(list)
    untaxed: Counter[str] = Counter()
    for voucher in scope.each(vouchers(scope)):
        for name, split in _earnings(voucher, chart):
            if voucher.tax:
                by_rate[voucher.tax].append(split)
                by_account[name, voucher.tax].append(split)
            else:
                untaxed[name] += split.taxable
    rows: dict[str, Sequence[ReportRow]] = {
        "rates": [_tax_row(tax, splits) for tax, splits in sorted(by_rate.items())],
        "accounts": [
            (name, *_tax_row(tax, splits)) for (name, tax), splits in sorted(by_account.items())
        ],
        "untaxed": sorted(untaxed.items()),
    }
    gstin = scope.view.settings.gstin
    return scope.document(rows=rows, facts=[(msg("GSTIN"), gstin)] if gstin else [])


def _earnings(voucher: Voucher, chart: Chart) -> Iterator[tuple[str, Split]]:
    for account, paise in voucher.lines.items():
        if chart[account].group == Group.INCOME or account == WAIVED:
            taxes = (voucher.lines.get(tax, 0) for tax in (CGST, SGST))
            yield chart[account].name, Split(paise, *taxes)


def _tax_row(tax: Tax, splits: Iterable[Split]) -> ReportRow:
    sums = [sum(column) for column in zip(*splits, strict=True)]
    return tax.sac, f"{tax.rate / 100:g}%", *sums, sum(sums)
