"""A WhatsApp message about a member's dues. The app only writes it: a person sends it."""

import re
from urllib.parse import quote

from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.languages import catalogue_of
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import short_day
from rummyclub.text.messages import joined, msg

_INDIAN, _ABROAD = re.compile(r"[6-9][0-9]{9}"), re.compile(r"\+[0-9]{7,15}")


@query(*ANY_STAFF)
def whatsapp_link(view: View, person: int) -> str:
    """It gives today's dues, so that nobody is asked for what they have paid since their bill."""
    member, club = people.person(view, people.surviving(view, person)), view.settings
    if (due := -view.balance(accounts.member(member.id))) <= 0:
        raise Refusal(msg("{name} owes the club nothing now.", name=member.name))
    if _INDIAN.fullmatch(member.mobile):
        number = f"91{member.mobile}"
    elif _ABROAD.fullmatch(member.mobile):
        number = member.mobile[1:]
    else:
        raise Refusal(
            msg(
                "{name} has no mobile number on record. Add one under Members, and try again.",
                name=member.name,
            )
        )
    dues = msg(
        "Dear {name}, your dues at {club} are {amount} as on {day}.",
        name=member.name,
        club=club.name,
        amount=rupees(due),
        day=short_day(view.day),
    )
    if club.upi_address:
        how = msg("Please pay at the desk, or by UPI to {address}.", address=club.upi_address)
    else:
        how = msg("Please pay at the desk.")
    text = joined((dues, how)).worded(catalogue_of(member.language or club.language))
    return f"https://wa.me/{number}?text={quote(text, safe='')}"
