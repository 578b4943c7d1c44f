"""What this club's accounts are called in its books."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import msgspec
import sqlalchemy as sa

from rummyclub import limits
from rummyclub.desk.admin.setup import save_settings
from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput
from rummyclub.money.accounts import Account, AccountKind, Ledger, member
from rummyclub.money.chart import USUAL_NAMES, Chart, chart_of, one_line
from rummyclub.store import tables
from rummyclub.text.messages import msg

_account, _change, _transfer = tables.account, tables.change, tables.transfer


def usual_names(settings: Settings) -> dict[Account, str]:
    """Every account but the members', as it is called unless the club says otherwise."""
    names = dict(USUAL_NAMES)
    for bank in settings.bank_accounts:
        names[Account(AccountKind.BANK, other=bank.id)] = bank.name
    for expense in settings.expense_accounts:
        names[Account(AccountKind.EXPENSES, other=expense.id)] = expense.name
    for item in settings.charge_items:
        # A club often buys and sells the same thing, under the same name.
        names[Account(AccountKind.CHARGE, other=item.id)] = f"Charges: {item.name}"
    return names


def club_chart(view: View) -> Chart:
    own = _own_names(view.settings)
    # The adding of an item or an account can be undone after it was used.
    numbered = sa.select(_account.c.key).where(_account.c.other > 0, _account.c.person.is_(None))
    used = sorted(map(Account.from_key, view.connection.scalars(numbered)))
    unlisted = [(account, "") for account in used if account not in own]
    return chart_of([*own.items(), *unlisted, *_members(view)])


def _own_names(settings: Settings) -> dict[Account, str]:
    usual, given = usual_names(settings), settings.ledger_names
    return {account: given.get(account.key, name) for account, name in usual.items()}


def _members(view: View) -> Iterator[tuple[Account, str]]:
    """Each is named as it was when money first moved in it, and they come in that order.

    A later name would open a second ledger in Tally, and leave the balance in the first.
    """
    opened = _openings(view)
    records: dict[int, dict[str, object]] = {person: {} for person in opened}
    changes = (
        sa.select(*_change.c["action", "row_id", "after"])
        .where(_change.c.table_name == tables.person.name)
        .order_by(*_change.c["action", "line"])
    )
    for action, person, after in view.rows(changes):
        if action <= opened.get(person, 0):
            records[person] |= msgspec.json.decode(after)
    for person in sorted(opened, key=lambda person: (opened[person], person)):
        number = records[person]["member_no"] or f"guest {person}"
        yield member(person), f"{records[person]['name']} ({number})"


def _openings(view: View) -> dict[int, int]:
    """The first action to touch each person's account."""
    opened: dict[int, int] = {}
    for end in _transfer.c["source", "target"]:
        firsts = sa.select(end, sa.func.min(_transfer.c.action)).group_by(end)
        own = (_transfer.c.book == Ledger.CLUB, end.startswith(f"{AccountKind.MEMBER}:"))
        for key, action in view.rows(firsts.where(*own)):
            person = Account.from_key(key).person
            opened[person] = min(action, opened.get(person, action))
    return opened


@use_case(ActionKind.SETTINGS, COMMITTEE)
def name_ledgers(work: Work, company: str, names: Mapping[str, str]) -> None:
    """`names` are by accounts' keys. An account with none, or an empty one, has its usual name."""
    given = {
        account: name
        for account, usual in usual_names(work.settings).items()
        if (name := one_line(names.get(account.key, ""))) not in ("", usual)
    }
    for name in given.values():
        limits.LEDGER_NAME.check(name)
    # The new names come last, so that it is one of them which gives way in a clash.
    others = [one for one in usual_names(work.settings).items() if one[0] not in given]
    chart = chart_of([*others, *_members(work), *given.items()])
    for account, name in given.items():
        if chart[account].name != name:
            raise BadInput(
                msg(
                    "Tally would take {name} for another ledger, since it ignores capitals and "
                    "hyphens. Give each ledger a name of its own.",
                    name=name,
                )
            )
    stored = {account.key: name for account, name in given.items()}
    save_settings.run(
        work, replace(work.settings, tally_company=one_line(company), ledger_names=stored)
    )
