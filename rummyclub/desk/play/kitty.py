"""The kitty: buying and returning counters, counting it, and handing it over."""

from dataclasses import replace

from rummyclub.desk.billing.amounts import need_positive
from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE
from rummyclub.desk.core.floor_log import KittyCount, KittyDeclined
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.desk.play import kitty_counts, table_ledger
from rummyclub.desk.play.handed_over import HandedOver
from rummyclub.errors import BadInput, Refusal
from rummyclub.limits import COUNTED
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer, TransferKind
from rummyclub.seating import kitty_master
from rummyclub.seating.room import Sitting
from rummyclub.text.amounts import over_or_short, rupees
from rummyclub.text.messages import joined, msg


def _on_the_sheet(work: Work, sitting_id: int, person: int) -> Sitting:
    sitting = work.room.sitting(sitting_id)
    if person not in sitting.columns:
        raise Refusal(
            msg(
                "{name} has not played at {table}.",
                name=work.name(person),
                table=work.room.name(sitting),
            )
        )
    return sitting


@use_case(ActionKind.COUNTERS, *ANY_STAFF)
def buy_counters(work: Work, sitting_id: int, people: tuple[int, ...], paise: int) -> None:
    """Each of `people` buys this much."""
    need_positive(paise)
    if not (people := tuple(dict.fromkeys(people))):
        raise BadInput(msg("Choose who is buying counters."))
    for person in people:
        _on_the_sheet(work, sitting_id, person)
    kitty = accounts.kitty(sitting_id)
    bought = [
        Transfer(kitty, accounts.play(sitting_id, p), paise, TransferKind.BOUGHT, person=p)
        for p in people
    ]
    table_ledger.post(work, sitting_id, bought)
    work.say(
        msg(
            "Counters bought, {amount} each: {names}.",
            amount=rupees(paise),
            names=joined(work.names(people).values(), ", "),
        )
    )
    sitting = work.room.sitting(sitting_id)
    work.save_sitting(replace(sitting, terms=replace(sitting.terms, counters=True)))


@use_case(ActionKind.COUNTERS, *ANY_STAFF)
def return_counters(work: Work, sitting_id: int, person: int, paise: int) -> None:
    need_positive(paise)
    sitting = _on_the_sheet(work, sitting_id, person)
    own, kitty = accounts.play(sitting_id, person), accounts.kitty(sitting_id)
    # At a table that keeps its own score, the ledger does not know what each player holds.
    if not sitting.terms.own_score and paise > (held := max(work.balance(own), 0)):
        raise Refusal(
            msg(
                "By the book {name} holds {amount} in counters, so cannot return {asked}.",
                name=work.name(person),
                amount=rupees(held),
                asked=rupees(paise),
            )
        )
    if paise > (cash := -work.balance(kitty)):
        raise Refusal(
            msg(
                "The kitty holds only {amount}, so it cannot pay out {asked}.",
                amount=rupees(cash),
                asked=rupees(paise),
            )
        )
    table_ledger.post(
        work, sitting_id, [Transfer(own, kitty, paise, TransferKind.RETURNED, person=person)]
    )
    work.say(
        msg("{name} returned {amount} in counters.", name=work.name(person), amount=rupees(paise))
    )


@use_case(ActionKind.SETTLE, *ANY_STAFF)
def settle_with_kitty(
    work: Work, sitting_id: int, people: tuple[int, ...], paid: HandedOver
) -> None:
    """Before the close: say, a leaver who did not settle at the time, or those a split moved."""
    sitting, people = work.room.sitting(sitting_id), tuple(dict.fromkeys(people))
    for person in people:
        _on_the_sheet(work, sitting_id, person)
    table_ledger.pay_off(work, sitting, people, paid)
    table_ledger.say_what_is_left(work, sitting, people)
    if not work.sentences:
        work.say(msg("There is nothing to settle."))


@use_case(ActionKind.KITTY_COUNT, *ANY_STAFF)
def count_kitty(
    work: Work,
    sitting_id: int,
    cash: int,
    counters: int | None = None,
    *,
    club_bears: bool | None = None,
) -> int:
    """Count against the ledger, which completes any handover. Returns the action's number.

    Cash short is charged to whoever answered for the kitty, unless the committee has the club
    bear it. Cash over goes to the club. A difference in counters is recorded but moves no money.
    A recount with no cash moved in between replaces the count before it. It keeps the committee's
    decision, unless the committee itself says that the club does not bear the shortage.
    """
    if min(cash, counters or 0) < 0:
        raise BadInput(msg("What is counted cannot be below zero."))
    COUNTED.check(max(cash, counters or 0))
    sitting = work.room.sitting(sitting_id)
    basis = kitty_counts.count_basis(work, sitting)
    replaced, expected = basis.replaced_by(cash), basis.expected(cash)
    keeper = replaced.person if replaced else basis.keeper
    bore = bool(replaced and kitty_counts.club_bears(replaced.data))
    club_bears = _club_bears(work, asked=club_bears, before=bore)
    incoming = replaced.data.incoming if replaced else None
    count = KittyCount(
        incoming=sitting.master if sitting.handover_from else incoming,
        expected=expected,
        cash=cash,
        counters=counters,
        to_club=cash > expected or club_bears,
        club_bears=club_bears,
        replaces=replaced.action if replaced else 0,
    )
    kitty_counts.record(work, sitting, keeper, count, replaced)
    _tell_of_count(work, sitting, count, keeper, replaced.data if replaced else None)
    if sitting.handover_from and sitting.master:
        work.say(msg("{name} now holds it.", name=work.name(sitting.master)))
        work.save_sitting(replace(sitting, handover_from=None))
    return work.seq


def _club_bears(work: Work, *, asked: bool | None, before: bool) -> bool:
    """`before` is the decision in the count that this one replaces."""
    if before:
        withdrawn = asked is False and COMMITTEE in work.caller.roles
        return not withdrawn
    if asked:
        work.caller.require(COMMITTEE)
        work.need_reason(msg("Give the reason for the club's bearing the shortage."))
    return bool(asked)


def _tell_of_count(
    work: Work, sitting: Sitting, count: KittyCount, keeper: int, replaced: KittyCount | None
) -> None:
    work.say(
        msg(
            "{table}: the kitty's cash is {difference}.",
            table=work.room.name(sitting),
            difference=over_or_short(count.cash - count.expected),
        )
    )
    if count.cash != count.expected:
        work.say(
            msg("That is the club's.")
            if count.to_club
            else msg("That is {name}'s.", name=work.name(keeper))
        )
    if replaced:
        work.say(msg("This replaces the count of {amount}.", amount=rupees(replaced.cash)))
    if count.counters is not None:
        difference = over_or_short(count.counters - count.expected)
        work.say(msg("The counters are {difference}.", difference=difference))


@use_case(ActionKind.DECLINE_KITTY, *ANY_STAFF)
def decline_kitty(work: Work, sitting_id: int) -> None:
    sitting = work.room.sitting(sitting_id)
    passed = kitty_master.decline(sitting)
    names = work.names(sitting.people)
    work.note(
        KittyDeclined(), sitting=sitting_id, person=sitting.master, clause=sitting.terms.clause(9)
    )
    work.say(
        msg(
            "{name} declines; the kitty goes to {successor}.",
            name=names[sitting.master or 0],
            successor=names[passed.master or 0],
        )
    )
    work.save_sitting(passed)
