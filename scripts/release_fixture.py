"""Keep a small club of this release in tests/releases, which every later one must open.

uv run python -m scripts.release_fixture
"""

import json
import sys
from dataclasses import replace
from datetime import date, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from rummyclub.desk.admin import setup, staff
from rummyclub.desk.billing import bill_drafts, bills, receipts
from rummyclub.desk.core import lookups, people
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.floor_log import payments_made
from rummyclub.desk.deal_entry.kept_drafts import Draft
from rummyclub.desk.demo import fill
from rummyclub.desk.floor import door, players, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.members import merging
from rummyclub.desk.mending import admissions, exchanges, terms, undo
from rummyclub.desk.phones import amendments, links, proposals
from rummyclub.desk.phones.typed import Began, Typed
from rummyclub.desk.play import deals, marking
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.desk.play.sheets import Evidence, SheetLine, sitting_sheets
from rummyclub.desk.records.backups import back_up_to
from rummyclub.rules.catalogue import load_rules
from rummyclub.scoring.game import Event
from tests.photographs import jpeg
from tests.releases.figures import PIN, RELEASES, figures

EVENING = int(datetime(2026, 11, 2, 20, 40).timestamp())


def add_what_the_demo_lacks(desk):
    desk.do(staff.first_account, staff.Founder("Secretary", PIN, "AAAA-BBBB-CCCC-DDDD-EEEE"))
    settings = desk.ask(lookups.settings)
    own = {"sunday": replace(load_rules("club-21"), name="sunday", title="Sunday 21")}
    house = {**settings.house, "sunday": {"scoring.pack": 20}}
    changed = replace(settings, own_games=own, games=(*settings.games, "sunday"), house=house)
    desk.do(setup.save_settings, changed)
    new = [
        desk.do(people.save_person, people.Person(f"Invented Player {n}", f"X-{n}")).id
        for n in range(5)
    ]
    desk.do(merging.merge_people, new.pop(), new[0])
    paid = desk.do(receipts.take_payment, new[0], 250_50, "upi", "1234").id
    desk.because("Paid twice").do(receipts.void_receipt, paid)
    table = desk.read(lambda view: view.room.free_tables[0].id)
    opening = sittings.Opening("sunday", 100, own_score=True)
    own_score = desk.do(sittings.open_table, table, opening, list(map(Arrival, new))).id
    desk.do(deals.count_deal, own_score)
    desk.do(players.leave, new[1], players.Departure(emergency=True, paid=ALL_PAID), {new[1]: -45})
    desk.do(sittings.set_paused, own_score, paused=True)
    desk.do(undo.undo, desk.latest())
    first = desk.read(lambda view: view.room.sittings[0].id)
    due = deals.due_to_play(desk.ask(sitting_sheets, first))
    hand = Evidence("A good rummy.", "21.10–15", "AS 2S 3S", "7H", "Valid by melds.")
    desk.do(
        deals.record_deal,
        first,
        SheetLine(Event("deal", {due[0]: "W"}, ("DISPUTED",)), {due[0]: hand}),
    )


def mend_some_slips(desk):
    wrong, right, second, third, absent = (
        desk.do(people.save_person, people.Person(f"Invented Visitor {n}", f"Y-{n}")).id
        for n in range(5)
    )
    table = desk.read(lambda view: view.room.free_tables[0].id)
    arrivals = [Arrival(wrong), Arrival(second), Arrival(third)]
    sitting = desk.do(sittings.open_table, table, sittings.Opening("club-13", 100), arrivals).id
    deal = SheetLine(Event("deal", {wrong: "W", second: "30", third: "P"}))
    desk.do(deals.record_deal, sitting, deal)
    desk.do(deals.record_deal, sitting, deal)
    desk.do(undo.undo, desk.latest())
    desk.do(terms.amend_terms, sitting, terms.Amendment("club-13", 200, terms.Since.START))
    desk.do(exchanges.exchange_player, wrong, Arrival(right))
    desk.do(sittings.close_table, sitting, ALL_PAID)
    desk.do(marking.mark_payments, sitting, {desk.read(payments_made, sitting)[0]: 0})
    desk.do(door.check_in, Arrival(absent))
    desk.do(admissions.cancel_admission, absent)


def use_phones_and_bills(desk):
    """A deal from a phone, disputed with a picture, and last month's bills with one in Hindi."""
    table = desk.read(lambda view: view.room.free_tables[0].id)
    players = [
        desk.do(people.save_person, people.Person(f"Invented Caller {n}", f"Z-{n}")).id
        for n in range(3)
    ]
    opening = sittings.Opening("club-13", 100)
    sitting = desk.do(sittings.open_table, table, opening, list(map(Arrival, players))).id
    (link,) = (one for one in desk.ask(links.open_links) if one.number == sitting)
    phone = desk.for_caller(desk.ask(links.admit, link.token).caller)
    scores = desk.ask(sitting_sheets, sitting)
    draft = Draft(dict(zip(players, ("W", "25", "P"), strict=True)))
    typed = Typed(desk.read(Began.now, scores)).holding(draft, scores.sheet.standing.codes)
    move = proposals.Move(proposals.MoveKind.DEAL, typed, by=players[0])
    phone.do(proposals.accept, sitting, phone.do(proposals.send, sitting, move).id, players[1])
    (line,) = desk.ask(sitting_sheets, sitting).sheet.lines
    phone.do(amendments.dispute, sitting, line.first_id, "The count was 15", jpeg())

    preview = desk.ask(bill_drafts.preview, date(2026, 10, 31))
    billed = [draft.person for draft in preview.drafts]
    desk.do(people.save_person, replace(desk.ask(people.person, billed[0]), language="hi"))
    desk.do(bills.issue_bills, preview.run, billed)


def main():
    kept = RELEASES / f"{version('rummyclub')}.sqlite"
    if kept.exists():
        sys.exit(f"{kept} is what that release stored, so it is never made again.")
    with (
        TemporaryDirectory() as folder,
        Desk(Path(folder) / "club.sqlite", COMMAND_LINE, lambda: EVENING) as desk,
    ):
        desk.name = "office"
        fill(desk, members=60)
        mend_some_slips(desk)
        use_phones_and_bills(desk)
        add_what_the_demo_lacks(desk)
        back_up_to(desk.location, kept)
        kept.with_suffix(".json").write_text(json.dumps(desk.read(figures), indent=1) + "\n")


if __name__ == "__main__":
    main()
