"""Reading the books as an accountant's program would, with none of the app's own code."""

import re
from collections import Counter
from decimal import Decimal
from xml.etree import ElementTree


def paise(text):
    return int(Decimal(text or 0) * 100)


class Tally:
    """It imports as TallyPrime is reported to: masters first, and one voucher for each id."""

    def __init__(self, *folders):
        self.ledgers, self.vouchers = {}, {}
        for folder in folders:
            self.take(folder)

    def take(self, folder):
        masters, vouchers = (
            ElementTree.parse(folder / f"{n}.xml") for n in ("masters", "vouchers")
        )
        for file, report in ((masters, "All Masters"), (vouchers, "Vouchers")):
            assert file.findtext("HEADER/TALLYREQUEST") == "Import Data"
            assert file.findtext("BODY/IMPORTDATA/REQUESTDESC/REPORTNAME") == report
            self.company = file.findtext(".//REQUESTDESC/STATICVARIABLES/SVCURRENTCOMPANY")
        made = {one.get("NAME"): one for one in masters.iterfind(".//TALLYMESSAGE/LEDGER")}
        assert len(made) == len(masters.findall(".//LEDGER"))
        assert masters.find(".//OPENINGBALANCE") is None
        self.ledgers |= made
        assert len({re.sub("[- ]", "", name.lower()) for name in self.ledgers}) == len(self.ledgers)
        ids = [one.get("REMOTEID") for one in vouchers.iterfind(".//TALLYMESSAGE/VOUCHER")]
        assert len(set(ids)) == len(ids)
        for voucher in vouchers.iterfind(".//VOUCHER"):
            assert voucher.findtext("GUID") == voucher.get("REMOTEID")
            assert voucher.get("ACTION") == "Create"
            lines = {}
            for line in voucher.iterfind("ALLLEDGERENTRIES.LIST"):
                amount = lines[line.findtext("LEDGERNAME")] = paise(line.findtext("AMOUNT"))
                assert line.findtext("ISDEEMEDPOSITIVE") == ("Yes" if amount < 0 else "No")
            assert sum(lines.values()) == 0
            assert all(lines.values())
            assert set(lines) <= set(made)
            entry = voucher.findtext("DATE"), voucher.get("VCHTYPE"), lines
            assert self.vouchers.setdefault(voucher.get("REMOTEID"), entry) == entry

    def debits(self):
        """Each ledger's balance, a debit being above zero."""
        balances = Counter()
        for *_, lines in self.vouchers.values():
            balances.subtract(lines)
        return {name: amount for name, amount in balances.items() if amount}

    def group(self, name):
        return self.ledgers[name].findtext("PARENT")


def table(rows, *headings):
    """The rows under these first headings in a report's CSV, less the total."""
    start = next(at for at, row in enumerate(rows) if tuple(row[: len(headings)]) == headings)
    found = []
    for row in rows[start + 1 :]:
        if not any(row) or row[0] == "Total":
            break
        found.append(dict(zip(rows[start], row, strict=False)))
    return found


def debits(rows, debit="Debit", credit="Credit"):
    balances = Counter()
    for row in rows:
        balances[row["Account"]] += paise(row.get(debit)) - paise(row.get(credit))
    return {name: amount for name, amount in balances.items() if amount}
