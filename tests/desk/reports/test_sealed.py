import re
from dataclasses import replace
from datetime import date
from pathlib import Path
from shutil import copyfile
from types import SimpleNamespace

import pytest

from rummyclub.desk.admin import setup
from rummyclub.desk.billing import banking, member_dues, receipts
from rummyclub.desk.core import lookups, people
from rummyclub.desk.core.callers import Caller, Role
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.days import day_close
from rummyclub.desk.days.clock import accept_clock
from rummyclub.desk.discipline import cases, fines, orders
from rummyclub.desk.floor import door, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.members import merging
from rummyclub.desk.mending import terms
from rummyclub.desk.play import corrections, deals, kitty
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.desk.reports.catalogue import AS_SEALED, build_report
from rummyclub.desk.reports.output import rendered
from rummyclub.desk.reports.scope import Order, latest_day
from rummyclub.rules.procedure import Decision, StepKind
from tests.club import EVERY_ROLE
from tests.desk.reports.printed import missing, text
from tests.printing.reading import pdf_text

FIRST, SECOND = date(2026, 3, 14), date(2026, 3, 15)


def printed(club, *days):
    """Each report's CSV and PDF text, but for who printed it and when."""
    found = {}
    for name in AS_SEALED:
        document = club.desk.ask(build_report, Order(name, *days))
        files = rendered(document, ".csv").decode(), pdf_text(rendered(document, ".pdf"))
        found[name] = [file.replace(document.imprint, "") for file in files]
    return found


def rename(club, person, **changes):
    club.desk.do(people.save_person, replace(club.desk.ask(people.person, person), **changes))


@pytest.mark.on_both
def test_sealed_days_print_the_same_whatever_happens_afterwards(evening):
    club = evening

    def do(*request):
        return club.desk.because("For the test").do(*request)

    club.days_later(1)
    club.clock.advance(minutes=-6 * 60)
    do(door.check_in, Arrival(club["Om"]))
    fine = do(fines.fine, club["Om"], "G1").id
    case = do(cases.complain, club["Om"], next(iter(cases.COMPLAINTS)), "Shouted").id
    carried = club.open(["Farida", "Gopal", "Hema"])
    club.deal(carried)
    do(kitty.count_kitty, carried, 0, 0)
    own_score = club.open(["Jaya", "Kiran", "Lata"], own_score=True)
    do(deals.count_deal, own_score)
    cheque = do(receipts.take_payment, club["Om"], 40_00, "cheque", "104522").id
    do(day_close.close_day, 375_00)
    periods = (FIRST, FIRST), (FIRST, SECOND)
    sealed = [printed(club, *days) for days in periods]

    club.days_later(1)
    rename(club, club["Asha"], name="Asha Rao", member_no="A-1")
    rename(club, club["Imran"], name="Gopal")
    (guest,) = club.desk.ask(people.search, "Zoya")
    rename(club, guest.id, name="Zoya Khan", member_no="0099")
    club.seat("Imran", carried)
    club.deal(carried)
    do(deals.count_deal, own_score)
    do(sittings.renumber_table, carried, 4)
    do(terms.amend_terms, carried, terms.Amendment("club-13", 100))
    do(sittings.close_table, carried, ALL_PAID)
    do(door.check_out, club["Farida"])
    line = club.line(Asha="W", Bharat="P", Chitra=35, Dinesh="DP")
    do(corrections.correct_deal, club.table, club.first_deal, line)
    do(member_dues.pay_debt, club["Dinesh"], club["Bharat"], 15_00)
    do(fines.waive_fine, fine)
    club.desk.because("Admitted").do(
        orders.decide_case, case, Decision(StepKind.WARNING, "Made up")
    )
    do(member_dues.write_off, club["Dinesh"], 10_00)
    do(receipts.void_receipt, 2)
    do(banking.bounce_cheque, cheque)
    do(merging.merge_people, club["Chitra"], club["Ravi"])
    do(setup.set_tables, ["North", "South", "East", "West", "Porch"])
    settings = club.desk.ask(lookups.settings)
    do(setup.save_settings, replace(settings, name="New Club", address="Hill Road", day_ends_at=3))
    do(setup.set_zone, "Asia/Dubai")
    club.sign_in(Caller("Another name", frozenset(Role)))

    for days, before in zip(periods, sealed, strict=True):
        after = printed(club, *days)
        assert all(" - VOID" in file for file in after["receipt"])
        after["receipt"] = [re.sub(" - (VOID|BOUNCED)", "", file) for file in after["receipt"]]
        for name in AS_SEALED:
            assert after[name] == before[name], name
    assert not missing(text(club, "dues-by-age"), "New Club", "A-1 Asha Rao", "0016 Ravi")
    statement = text(club, "member-statements", FIRST, FIRST, person=club["Ravi"])
    assert not missing(statement, "Ravi (0016)", "14/03/2026 Card fee")


def test_a_day_that_an_earlier_release_sealed_keeps_its_names(tmp_path):
    released = Path(__file__).parents[2] / "releases" / "1.0.0.sqlite"
    with Desk(copyfile(released, tmp_path / "club.sqlite"), EVERY_ROLE, durable=False) as desk:
        club, day = SimpleNamespace(desk=desk), desk.ask(latest_day)
        desk.do(accept_clock)
        sealed = printed(club, day, day)
        for one in desk.ask(people.search, ""):
            rename(club, one.id, name="Renamed")
        desk.do(setup.save_settings, replace(desk.ask(lookups.settings), name="New Club"))
        assert printed(club, day, day) == sealed
        assert not missing(text(club, "standings", day, day), "New Club", "Renamed")
