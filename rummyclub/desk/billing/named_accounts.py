"""The committee's two short lists: what cash is paid out for, and the club's bank accounts."""

from collections.abc import Sequence
from dataclasses import replace

from rummyclub import limits
from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.settings import NamedAccount, Settings
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput
from rummyclub.money.accounts import Account, AccountKind
from rummyclub.store import tables
from rummyclub.store.writer import to_json
from rummyclub.text.messages import Message, joined, msg

_PLAIN = {AccountKind.EXPENSES: msg("General expenses"), AccountKind.BANK: msg("Bank")}


def listed(settings: Settings, kind: AccountKind) -> tuple[NamedAccount, ...]:
    return settings.bank_accounts if kind == AccountKind.BANK else settings.expense_accounts


def names(settings: Settings, kind: AccountKind, *, retired: bool = False) -> dict[int, str]:
    """By number, with the plain one first."""
    own = {one.id: one.name for one in listed(settings, kind) if retired or not one.retired}
    return {0: _PLAIN[kind], **own}


def chosen(work: Work, kind: AccountKind, number: int) -> tuple[Account, Message]:
    """The account, and a note for its entry that keeps today's name with the reason."""
    offered = names(work.settings, kind)
    if number not in offered:
        raise BadInput(msg("That account is not on the committee's list. Choose another."))
    note = joined((offered[number] if number else "", work.reason), ": ")
    return Account(kind, other=number), note


# It is not a change of settings, which could be undone from under the entries that use it.
@use_case(ActionKind.NAMED_ACCOUNTS, COMMITTEE)
def save_accounts(
    work: Work, kind: AccountKind, changed: Sequence[NamedAccount], new: str = ""
) -> int:
    """Rename or retire those `changed`, and add any `new` one. Returns its number, or 0."""
    held = {one.id: one for one in listed(work.settings, kind)}
    held |= {one.id: one for one in changed if one.id in held}
    number = max(held, default=0) + 1 if new.strip() else 0
    if number:
        held[number] = NamedAccount(number, new)
    saved = tuple(replace(one, name=" ".join(one.name.split())) for one in held.values())
    _check(saved, _PLAIN[kind])
    if kind == AccountKind.BANK:
        work.settings = replace(work.settings, bank_accounts=saved)
    else:
        work.settings = replace(work.settings, expense_accounts=saved)
    work.write.update(tables.setting, 1, value=to_json(work.settings))
    offered = joined(names(work.settings, kind).values(), ", ")
    work.say(msg("The accounts to choose from are now: {names}.", names=offered))
    return number


def _check(accounts: Sequence[NamedAccount], plain: str) -> None:
    limits.NAMED_ACCOUNTS.check(len(accounts))
    seen = {plain.casefold()}
    for one in accounts:
        if not one.name:
            raise BadInput(msg("An account needs a name. To stop offering one, untick it."))
        limits.ACCOUNT_NAME.check(one.name)
        if one.name.casefold() in seen:
            raise BadInput(msg("There is already an account called {name}.", name=one.name))
        seen.add(one.name.casefold())
