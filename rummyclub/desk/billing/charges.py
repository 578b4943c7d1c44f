"""Other charges, such as for a pack of cards, from the committee's list."""

from rummyclub import limits
from rummyclub.desk.billing import receipts
from rummyclub.desk.billing.methods import checked_method
from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT, COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.people import answerable, surviving
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Account, AccountKind, FeeMethod, Transfer, TransferKind
from rummyclub.money.prices import ChargeItem, Price, priced, rule_on
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg


def price_today(view: View, paise: int, kind: TransferKind, item: int = 0) -> Price:
    return priced(paise, rule_on(view.settings.tax_rules, view.day, kind, item))


@query(*ANY_STAFF)
def quote(view: View, item_id: int, quantity: int) -> Price:
    limits.QUANTITY.check(quantity)
    if quantity < 1:
        raise BadInput(msg("The quantity must be at least 1."))
    return price_today(view, _offered(view, item_id).paise * quantity, TransferKind.CHARGE, item_id)


def _offered(view: View, item_id: int) -> ChargeItem:
    for item in view.settings.charge_items:
        if item.id == item_id and item.offered:
            return item
    raise Refusal(msg("That item is not on the committee's list."))


@use_case(ActionKind.CHARGE, ATTENDANT, COMMITTEE)
def post_charge(
    work: Work,
    person: int,
    item_id: int,
    quantity: int = 1,
    method: FeeMethod = FeeMethod.ACCOUNT,
    reference: str = "",
    *,
    shared: bool = False,
) -> int:
    """A guest's goes to the host (G28). Returns the action's number."""
    person = surviving(work, person)
    (paise, tax), member = quote.run(work, item_id, quantity), answerable(work, person)
    what = msg("{item} × {quantity}", item=_offered(work, item_id).name, quantity=quantity)
    if member != person:
        what = msg("{item} (guest {name})", item=what, name=work.name(person))
    income = Account(AccountKind.CHARGE, other=item_id)
    charge = Transfer(accounts.member(member), income, paise, TransferKind.CHARGE, person=member)
    work.write.post([charge._replace(note=what, tax=tax)])
    name, amount = work.name(member), rupees(paise)
    if method == FeeMethod.ACCOUNT:
        work.say(msg("{name}: {item}, {amount} on account.", name=name, item=what, amount=amount))
    else:
        work.say(msg("{name}: {item}, {amount} paid.", name=name, item=what, amount=amount))
        receipts.issue(
            work,
            receipts.ReceiptKind.PAYMENT,
            person=member,
            paise=paise,
            method=checked_method(method),
            reference=reference,
            purpose=what,
            shared=shared,
        )
    return work.seq
