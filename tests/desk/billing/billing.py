"""Billing a month as the Month's end tab does."""

from rummyclub.desk.billing import bills
from rummyclub.desk.billing.bill_drafts import preview


def bill_month(desk, day):
    """Gives the number of bills issued."""
    found = desk.ask(preview, day)
    members = [draft.person for draft in found.drafts]
    return sum(desk.do(bills.issue_bills, found.run, one).id for one in bills.batches(members))
