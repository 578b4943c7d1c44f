"""The committee's order in a case, which nobody but the committee can review (G30)."""

from rummyclub.desk.billing.charges import price_today
from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.people import surviving
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.desk.discipline import fines
from rummyclub.desk.discipline.proceedings import take_step
from rummyclub.desk.discipline.registers import Case, case_numbered
from rummyclub.errors import Refusal
from rummyclub.money.accounts import TransferKind
from rummyclub.rules.procedure import Decision, checked_order
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg


@use_case(ActionKind.DECISION, COMMITTEE)
def decide_case(work: Work, case_id: int, decision: Decision) -> None:
    case = case_numbered(work, case_id)
    if case.outcome:
        raise Refusal(
            msg("case {case} has its order, which is final unless it is reviewed.", case=case_id),
            "G30",
        )
    order = checked_order(decision)
    take_step(work, case, order)
    work.say(
        msg(
            "Case {case} decided for {name}: {order}.",
            case=case_id,
            name=case.member,
            order=order.title,
        )
    )
    _charge(work, case, order.paise)


@use_case(ActionKind.DECISION, COMMITTEE)
def review_order(work: Work, case_id: int, decision: Decision) -> None:
    """The new order takes the place of the last. A fine that it repeats is left as it stands."""
    case = case_numbered(work, case_id)
    if not case.orders:
        raise Refusal(msg("Case {case} has no order to review.", case=case_id))
    order = checked_order(decision)
    take_step(work, case, order)
    work.say(
        msg(
            "Case {case} reviewed for {name}: {order}.",
            case=case_id,
            name=case.member,
            order=order.title,
        )
    )
    if order.paise != case.orders[-1].taken.paise:
        for earlier in case.orders:
            if not fines.is_waived(work, charged := fines.charged_by(work, earlier.action)):
                fines.waive(work, charged, msg("Case {case} was reviewed", case=case_id))
        _charge(work, case, order.paise)


def _charge(work: Work, case: Case, paise: int) -> None:
    """All staff see a member's account, so the entry gives neither the matter nor its clause."""
    if paise:
        price = price_today(work, paise, TransferKind.FINE)
        what = msg("Order in case {case}", case=case.id)
        fines.charge_fine(work, surviving(work, case.person), price, "G30", what)
        if price.paise != paise:
            work.say(msg("With GST, {amount} is charged.", amount=rupees(price.paise)))
