"""Merging two records of one person. The duplicate stays, and points to the one that is kept."""

from dataclasses import replace

from rummyclub.desk.billing import member_dues
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.people import Person
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.desk.floor import door
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer, TransferKind
from rummyclub.store import tables
from rummyclub.text.messages import Message, msg


@use_case(ActionKind.MERGE_PEOPLE, COMMITTEE)
def merge_people(work: Work, duplicate_id: int, kept_id: int) -> int:
    """The kept record takes the account, the table debts, and any detail that it lacks."""
    duplicate, kept = people.person(work, duplicate_id), people.person(work, kept_id)
    _check(work, duplicate, kept)
    names = work.names((duplicate_id, kept_id))
    # Earlier duplicates are pointed at the survivor too, so that no pointer leads to another.
    for alias in people.aliases(work, duplicate_id):
        work.write.update(tables.person, alias, merged_into=kept_id, active=0)
    door.let_out(work, duplicate_id)
    _move_money(
        work, duplicate_id, kept_id, (msg("Merged from {duplicate}", duplicate=names[duplicate_id]))
    )
    completed = replace(
        kept,
        mobile=kept.mobile or duplicate.mobile,
        email=kept.email or duplicate.email,
        joined=kept.joined or duplicate.joined,
        category=kept.category or duplicate.category,
    )
    if completed != kept:
        work.write.update(tables.person, kept_id, **people.to_row(completed))
    work.say(
        msg(
            "{duplicate} is merged into {kept}.", duplicate=names[duplicate_id], kept=names[kept_id]
        )
    )
    return kept_id


def _check(work: Work, duplicate: Person, kept: Person) -> None:
    if duplicate.id == kept.id:
        raise BadInput(msg("Choose two different records."))
    if kept.guest and not duplicate.guest:
        raise Refusal(
            msg("{name} is a member, so keep that record and not the guest's.", name=duplicate.name)
        )
    playing = {
        player
        for sitting in work.room.sittings
        for seat in sitting.seats
        for player in (seat.person, seat.substitute)
    }
    for one in (duplicate, kept):
        if people.surviving(work, one.id) != one.id:
            raise Refusal(
                msg("That record of {name} has already been merged into another.", name=one.name)
            )
        if one.id in playing or one.id in work.room.waiting:
            raise Refusal(
                msg("{name} is seated or waiting. Merge the records afterwards.", name=one.name)
            )


def _move_money(work: Work, duplicate: int, kept: int, note: Message) -> None:
    old, new = accounts.member(duplicate), accounts.member(kept)
    moves = [(old, new, work.balance(old))]
    for debt in member_dues.table_debts(work, duplicate):
        debtor, creditor = debt.debtor, debt.creditor
        moves.append((accounts.iou(creditor, debtor), accounts.iou(debtor, creditor), debt.paise))
        debtor, creditor = (kept if party == duplicate else party for party in (debtor, creditor))
        if debtor != creditor:
            owed = accounts.iou(debtor, creditor), accounts.iou(creditor, debtor)
            moves.append((*owed, debt.paise))
    work.write.post(Transfer(*move, TransferKind.MERGE, person=kept, note=note) for move in moves)
