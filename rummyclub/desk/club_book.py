"""The club's own money beyond fees and fines: the drawer, write-offs and debts."""

from rummyclub.desk.desk import use_case
from rummyclub.desk.receipts import check_drawer, need_positive
from rummyclub.desk.roles import ANY_STAFF, ATTENDANT, COMMITTEE
from rummyclub.desk.work import Work
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer
from rummyclub.money.amounts import rupees


@use_case("float", ATTENDANT, COMMITTEE)
def add_float(work: Work, paise: int) -> None:
    need_positive(paise)
    work.write.post([Transfer(accounts.CASH, accounts.BANK, paise, "float", note=work.reason)])
    work.say(f"A float of {rupees(paise)} is in the drawer.")


@use_case("banked", ATTENDANT, COMMITTEE)
def bank_cash(work: Work, paise: int) -> None:
    need_positive(paise)
    check_drawer(work, paise)
    work.write.post([Transfer(accounts.BANK, accounts.CASH, paise, "banked", note=work.reason)])
    work.say(f"{rupees(paise)} banked.")


@use_case("paid out", COMMITTEE)
def pay_out(work: Work, paise: int) -> None:
    need_positive(paise)
    work.need_reason("the payment")
    check_drawer(work, paise)
    paid = Transfer(accounts.EXPENSES, accounts.CASH, paise, "paid out", note=work.reason)
    work.write.post([paid])
    work.say(f"{rupees(paise)} paid out.")


@use_case("write-off", COMMITTEE)
def write_off(work: Work, person: int, paise: int) -> None:
    need_positive(paise)
    work.need_reason("the write-off")
    account = accounts.member(person)
    if paise > (due := max(-work.balance(account), 0)):
        raise Refusal(f"{work.name(person)} owes the club {rupees(due)}, not {rupees(paise)}.")
    off = Transfer(accounts.WAIVED, account, paise, "write-off", person=person, note=work.reason)
    work.write.post([off])
    work.say(f"{rupees(paise)} of {work.name(person)}'s dues written off.")


@use_case("debt paid", *ANY_STAFF)
def pay_debt(work: Work, debtor: int, creditor: int, paise: int) -> None:
    """One player pays another what was carried forward from a table. No club money moves."""
    need_positive(paise)
    claim, names = accounts.iou(creditor, debtor), work.names((debtor, creditor))
    if paise > (owed := max(work.balance(claim), 0)):
        raise Refusal(
            f"{names[debtor]} owes {names[creditor]} {rupees(owed)}, not {rupees(paise)}."
        )
    paid = Transfer(claim, accounts.iou(debtor, creditor), paise, "debt paid", person=debtor)
    work.write.post([paid])
    work.say(f"{names[debtor]} paid {names[creditor]} {rupees(paise)}.")
    if owed > paise:
        work.say(f"{rupees(owed - paise)} is still owed.")
