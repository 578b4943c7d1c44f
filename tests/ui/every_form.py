"""One table that opens every form in the app.

Each row names the function or class that builds the form. A new form needs a row here.
"""

from dataclasses import replace
from datetime import date

from rummyclub.desk.admin import house_values, setup, tariff
from rummyclub.desk.billing import debt_circles, receipts, waivers
from rummyclub.desk.billing.named_accounts import save_accounts
from rummyclub.desk.core import lookups, people
from rummyclub.desk.days import day_close
from rummyclub.desk.deal_entry.unconfirmed import UnconfirmedCards
from rummyclub.desk.discipline import fines
from rummyclub.desk.floor import door, overview, players, sittings
from rummyclub.desk.mending.visits import paid_at_the_door
from rummyclub.desk.phones.links import open_links
from rummyclub.desk.play.pictures import KeptPicture
from rummyclub.money.accounts import AccountKind, Method
from rummyclub.money.prices import ChargeItem
from rummyclub.rules.procedure import Stage
from rummyclub.ui import charging
from rummyclub.ui.cases import forms as case_forms
from rummyclub.ui.cases import steps
from rummyclub.ui.cases.dispute import open_dispute
from rummyclub.ui.checker.confirming import ConfirmForm
from rummyclub.ui.checker.panel import HandPanel
from rummyclub.ui.floor import guest_fields, moving, seat_forms, table_forms
from rummyclub.ui.floor.admitting import AdmitForm
from rummyclub.ui.mending import forms as mending_forms
from rummyclub.ui.month import tally
from rummyclub.ui.phones import forms as phone_forms
from rummyclub.ui.records import desks, restore
from rummyclub.ui.settings import tariff_forms
from rummyclub.ui.settings.wizard import FirstRun
from rummyclub.ui.settle import accounts, closing, kitty
from rummyclub.ui.settle.banking import open_accounts
from rummyclub.ui.staff import sign_in
from rummyclub.ui.widgets.pictures import show_pictures
from tests.accounts import CODE, hire
from tests.club import NAMES
from tests.desk.billing.billing import bill_month
from tests.desk.ledgers import leave_owing
from tests.desk.phones.test_proposals import Table
from tests.photographs import WINNING, jpeg, reading
from tests.ui.driving import click, control, dialog, fill, keys, pick, settle
from tests.ui.evening import at_seat, for_asha, with_kitty


def last_round_vote(at):
    at.club.desk.do(sittings.set_last_round, at.table, last=True)
    AdmitForm(at.hub, at.floor, at.club.desk.ask(people.person, at.club["Jaya"]), at.sitting)
    keys(at.window, "<Return>")


def entry_from_a_phone(at):
    table = Table(at.club, NAMES[4:7])
    first, second, third = NAMES[4:7]
    table.send(table.typed(**{first: "W", second: 10, third: 20}), by=first)
    at.hub.go("score", sitting=table.id)
    click(at.window, "Check and accept it")


def unpaid_fee(at):
    at.do(setup.save_settings, replace(at.club.desk.ask(lookups.settings), card_fee=50_00))
    at.do(door.check_in, door.Arrival(at.asha.id, method="cash"))
    mending_forms.open_unpaid_fee(at.hub, "Asha", at.club.desk.ask(paid_at_the_door, at.asha.id))


def charge_for_tea(at):
    at.do(tariff.save_item, ChargeItem(0, "Tea", 10_00))
    charging.open_charge(at.hub, at.asha.id)


def waive_a_fee(at):
    at.do(setup.save_settings, replace(at.club.desk.ask(lookups.settings), card_fee=50_00))
    at.do(door.check_in, door.Arrival(at.asha.id))
    (fee,) = at.club.desk.ask(waivers.charges_of, at.asha.id)
    charging.open_charge_waiver(at.hub, at.asha.id, fee)


def two_tables(at):
    other = at.club.open(NAMES[4:7])
    return at.floor, at.sitting, at.floor.room.sitting(other)


def read_out(at):
    table_forms.merge(at.hub, *two_tables(at))
    dialog(at.window).submit()


def change_table(at):
    floor, _, _ = two_tables(at)
    seat_forms.change_table(at.hub, floor, at.asha.id)


def wrong_seat(at):
    floor, _, other = two_tables(at)
    moving.move(at.hub, floor, other.people[-1])


def split(at):
    sitting = at.club.open(7)
    floor = at.club.desk.ask(overview.floor)
    table_forms.split(at.hub, floor, floor.room.sitting(sitting))


def out_of_turn(at):
    at.on("score", sitting=at.club.open(7))
    for name, entry in zip(NAMES, ("w", *["10"] * 6), strict=False):
        fill(at.window, f"Entry of {name}", entry)
    keys(at.window, "<Return>")


def rejoin(at):
    sitting = at.club.open(3, game="jackpot")
    for bharat in (10, 10, 10):
        at.club.deal(sitting, Asha="W", Bharat=bharat, Chitra=80)
    at.on("score", "Let Chitra rejoin", sitting=sitting)


def void_an_old_deal(at):
    for _ in range(3):
        at.club.deal(at.table)
    at.club.clock.advance(minutes=60)
    at.scoring("<Up>", "<Up>", "<Up>", "<Delete>")


def dispute_a_line(at):
    at.club.deal(at.table)
    at.scoring("<Up>", "<Ctrl+M>")
    pick(at.window, "Dispute the chosen line")


def paper_sheet_columns(at):
    at.scoring("<Ctrl+M>")
    pick(at.window, "Import a paper sheet")
    at.read_file("Asha,Bharat,Chitra,Dinesh,Kitty\nW,10,20,30,5\n")


def paper_sheet(at):
    at.scoring("<Ctrl+M>")
    pick(at.window, "Import a paper sheet")
    at.read_file("Asha,Bharat,Chitra,Dinesh\nW,10,20,30\n")


def import_members(at):
    at.on("members", "Import…")
    at.read_file("Member No,Name\n0500,Zubin\n")
    at.wait_until(lambda: not dialog(at.window).busy)


def leave_set_up(at):
    FirstRun(at.hub, lambda _: None)
    keys(at.window, "Meera", "<Escape>")


def month_end(at, button, *, billed=False):
    at.club.desk.do(fines.fine, 1, "G1")
    if billed:
        bill_month(at.club.desk, date(2026, 3, 1))
    at.on("settle", tab="month")
    control(at.window, "Month").setCurrentIndex(0)
    at.wait_until(lambda: control(at.window, button).isEnabled())
    click(at.window, button)


def void_receipt(at):
    at.do(receipts.take_payment, at.asha.id, 100_00, Method.CASH, "")
    at.on("settle", "Void receipt", tab="drawer")


def bounced_cheque(at):
    at.do(receipts.take_payment, at.asha.id, 100_00, Method.CHEQUE, "17")
    at.on("settle", "Cheque bounced", tab="drawer")


def bank_accounts(at):
    at.do(save_accounts, AccountKind.BANK, [], "Savings")
    open_accounts(at.hub, AccountKind.BANK, lambda _: None)


def close_unpaid(at):
    closing.open_close_table(at.hub, at.table).submit()
    settle()


def mark_payments(at):
    close_unpaid(at)
    closing.open_marking(at.hub, at.money)


def debt_paid(at):
    close_unpaid(at)
    at.on("settle", "Record debt paid", tab="dues")


def chain_of_debts(at):
    leave_owing(at.club, "Om", "Ravi", 30)
    leave_owing(at.club, "Ravi", "Priya", 30)


def fewest_payments(at):
    chain_of_debts(at)
    at.on("settle", "Fewest payments", tab="dues")


def put_debts_back(at):
    chain_of_debts(at)
    desk = at.club.desk
    chain = desk.ask(debt_circles.fewest_debts, desk.ask(debt_circles.group_of, at.club["Om"]))
    desk.do(debt_circles.replace_debts, chain, agreed=True)
    at.on("settle", "Put old debts back", tab="dues")


def lock_day(at):
    at.on("settle", tab="day")
    fill(at.window, "Cash counted", "0")
    click(at.window, "Close the day…")


def closed_day(at, button):
    at.do(day_close.close_day, 0)
    at.on("settle", button, tab="day")


def clock_jumped(at):
    at.club.clock.advance(minutes=365 * 24 * 60)
    at.on("floor", "<F9>")


def staffed(at, *steps):
    hire(at.club.desk)
    at.on("settings", *steps, tab="staff")


def reset_all(at):
    settings = at.club.desk.ask(lookups.settings)
    for game in settings.offered():
        if any(one.key == "scoring.pack" for one in house_values.choices(settings, game)):
            settings = house_values.with_house(settings, game, {"scoring.pack": 11})
    at.do(setup.save_settings, settings)
    at.on("settings", "Reset all", tab="house")


def choose_member(at):
    at.on("reports")
    at.window.showing._choose_member()


def old_undo(at):
    at.fine()
    at.club.clock.advance(minutes=60)
    at.on("floor", "<Ctrl+Z>")


def blocked_undo(at):
    at.club.deal(at.sitting.id)
    first = at.club.desk.latest()
    at.club.deal(at.sitting.id)
    at.hub.undo_of_wanted.emit(first)


def own_score(at):
    closing.open_close_table(at.hub, at.club.open(3, own_score=True))


# By the module under rummyclub/ui, and the function or class. After a comma comes which variant.
FORMS = {
    "cases.forms:open_fine": lambda at: at.on("cases", "Record a fine"),
    "cases.forms:open_complaint": lambda at: at.on("cases", "Record a complaint"),
    "cases.forms:open_waiver": lambda at: case_forms.open_waiver(at.hub, at.fine()),
    "cases.steps:_step_form, notice": lambda at: steps.open_notice(at.hub, at.case()),
    "cases.steps:_step_form, reply": lambda at: steps.open_reply(at.hub, at.case()),
    "cases.steps:_step_form, hearing": lambda at: steps.open_hearing(at.hub, at.case()),
    "cases.steps:_step_form, order": lambda at: steps.open_order(at.hub, at.case()),
    "cases.steps:open_passing_over": lambda at: steps.open_passing_over(
        at.hub, at.case(), Stage.NOTICE
    ),
    "cases.dispute:DisputeForm": lambda at: open_dispute(at.hub, at.case(disputed=True).id),
    "clock:_open_form": clock_jumped,
    "floor.admitting:AdmitForm, member": lambda at: at.on("floor", "0009", "<Return>"),
    "floor.admitting:AdmitForm, guest": lambda at: at.on("floor", "<Ctrl+G>"),
    "floor.admitting:_ask_for_votes": last_round_vote,
    "floor.admitting:open_queue_form": lambda at: at.on(
        "floor", "0009", "<Return>", "<End>", "<Return>"
    ),
    "charging:open_charge": charge_for_tea,
    "charging:open_charge_waiver": waive_a_fee,
    "settings.tariff_forms:open_rate": lambda at: tariff_forms.open_rate(at.hub),
    "settings.tariff_forms:open_item": lambda at: tariff_forms.open_item(at.hub),
    "settings.tariff_forms:open_tax": lambda at: tariff_forms.open_tax(at.hub),
    "floor.guest_fields:open_guest_form": lambda at: guest_fields.open_guest_form(
        at.hub, people.Person("", guest=True), "", lambda _: None
    ),
    "floor.guest_fields:open_guest_correction": lambda at: guest_fields.open_guest_correction(
        at.hub, at.guest()
    ),
    "floor.opening:OpeningForm": lambda at: at.on("floor", "<Ctrl+O>"),
    "floor.seat_forms:leave": at_seat(seat_forms.leave),
    "floor.seat_forms:remove": at_seat(seat_forms.remove),
    "floor.moving:_open_wrong_seat": wrong_seat,
    "floor.seat_forms:change_table": change_table,
    "floor.seat_forms:announce": at_seat(seat_forms.announce),
    "floor.seat_forms:substitute": at_seat(seat_forms.substitute),
    "floor.table_forms:redraw": lambda at: table_forms.redraw(at.hub, at.floor, at.sitting),
    "floor.table_forms:split": split,
    "floor.table_forms:merge": lambda at: table_forms.merge(at.hub, *two_tables(at)),
    "floor.table_forms:_read_out": read_out,
    "floor.table_forms:reserve": lambda at: table_forms.reserve(
        at.hub, at.club.room.free_tables[0]
    ),
    "keys:show_keys": lambda at: at.on("floor", "<F1>"),
    "members.importing:ImportForm": import_members,
    "members.forms:_MemberForm, new": lambda at: at.on("members", "Add…"),
    "members.forms:_MemberForm, changed": lambda at: at.on("members", "Edit…"),
    "members.forms:open_merge": lambda at: at.on("members", "Merge…"),
    "mending.forms:open_unpaid_fee": unpaid_fee,
    "mending.forms:open_table_number": lambda at: mending_forms.open_table_number(at.hub, at.table),
    "mending.forms:open_cancel_admission": lambda at: mending_forms.open_cancel_admission(
        at.hub, at.guest()
    ),
    "mending.forms:ExchangeForm": lambda at: mending_forms.open_exchange(at.hub, at.asha.id),
    "mending.forms:TermsForm": lambda at: mending_forms.open_terms(at.hub, at.table),
    "records.backups:_choose_second_folder": lambda at: at.on(
        "records", "Second folder", tab="backups"
    ),
    "phones.forms:open_address": lambda at: phone_forms.open_address(
        at.hub, {"127.0.0.1": "lo"}, at.hub.prefs.phones, lambda _: None
    ),
    "phones.forms:open_settings": lambda at: at.on("phones", "Wi-Fi and acceptance"),
    "phones.forms:open_revoking": lambda at: phone_forms.open_revoking(
        at.hub, at.hub.ask(open_links)[0]
    ),
    "phones.forms:open_pairing": lambda at: phone_forms.open_pairing(at.hub, lambda _: None),
    "records.desks:_PlaceForm": lambda at: desks.open_connect(at.hub),
    "records.restore:_RestoreForm": lambda at: restore.open_restore(at.hub),
    "reports.screen:_choose_member": choose_member,
    "score.dispute:open_disputing": dispute_a_line,
    "score.paper:_confirm": paper_sheet,
    "score.paper:_choose_columns": paper_sheet_columns,
    "score.rulings:RulingForm": lambda at: at.scoring("<Ctrl+G>"),
    "score.rulings:DeclarationForm": lambda at: at.scoring("<Ctrl+D>"),
    "checker.confirming:ConfirmForm": lambda at: ConfirmForm(
        at.hub, HandPanel(), jpeg(), UnconfirmedCards(reading(WINNING)), lambda *_: None
    ),
    "widgets.pictures:show_pictures": lambda at: show_pictures(
        at.hub, [KeptPicture("Asha's cards", jpeg())]
    ),
    "month.tally:open_names": lambda at: tally.open_names(at.hub),
    "score.phone_news:_offer_acceptance": entry_from_a_phone,
    "score.screen:_take_offer": rejoin,
    "score.sheet_page:_save_next": out_of_turn,
    "score.sheet_page:_ask_why": void_an_old_deal,
    "score.miscount:MiscountForm": lambda at: at.scoring("5", "Miscounted"),
    "settings.club:change, name": lambda at: at.on("settings", "Change: Name", tab="club"),
    "settings.club:change, games": lambda at: at.on("settings", "Change: Games", tab="club"),
    "settings.club:change, stakes": lambda at: at.on("settings", "Change: Stakes", tab="club"),
    "settings.club:change, fees": lambda at: at.on("settings", "Change: Fees", tab="club"),
    "settings.club:_change_tables": lambda at: at.on("settings", "Change: Tables", tab="club"),
    "settings.club:_change_zone": lambda at: at.on("settings", "Change: Time zone", tab="club"),
    "settings.house:_change": lambda at: at.on("settings", "Change…", tab="house"),
    "settings.house:_reset_game": reset_all,
    "settings.wizard:reject": leave_set_up,
    "settings.wizard:FirstRun": lambda at: FirstRun(at.hub, lambda _: None),
    "settle.accounts:_open_receipt, payment": for_asha(accounts.open_payment),
    "settle.accounts:_open_receipt, refund": for_asha(accounts.open_refund),
    "month.billing:open_billing": lambda at: month_end(at, "Bill the month"),
    "month.billing:open_cancelling": lambda at: month_end(at, "Cancel this bill", billed=True),
    "settle.accounts:open_write_off": for_asha(accounts.open_write_off),
    "settle.accounts:_open_void": void_receipt,
    "settle.accounts:_open_debt_paid": debt_paid,
    "settle.circles:FewestPaymentsForm": fewest_payments,
    "settle.circles:open_put_back": put_debts_back,
    "settle.banking:open_accounts": bank_accounts,
    "settle.banking:open_reach_bank": lambda at: at.on("settle", "Reached the bank", tab="drawer"),
    "settle.banking:open_bounce": bounced_cheque,
    "settle.closing:open_close_table": own_score,
    "settle.closing:_open_payments": lambda at: closing.open_close_table(at.hub, at.table),
    "settle.closing:open_marking": mark_payments,
    "settle.day_close:_confirm": lock_day,
    "settle.day_close:_open_recount": lambda at: closed_day(at, "Count again"),
    "settle.day_close:_open_reopening": lambda at: closed_day(at, "Reopen the day"),
    "settle.drawer:_move_cash": lambda at: at.on("settle", "Pay out", tab="drawer"),
    "settle.kitty:open_buy": with_kitty(kitty.open_buy),
    "settle.kitty:open_return": with_kitty(kitty.open_return),
    "settle.kitty:open_settle": with_kitty(kitty.open_settle),
    "settle.kitty:open_unmark": with_kitty(kitty.open_unmark),
    "settle.kitty:_CountForm": lambda at: kitty.open_handover(at.hub, at.table),
    "staff.accounts:_edit": lambda at: staffed(at, "Add someone"),
    "staff.accounts:_replace_code": lambda at: staffed(at, "New recovery code"),
    "staff.sign_in:SignIn": lambda at: staffed(at, "<F2>"),
    "staff.sign_in:_recover": lambda at: staffed(at, "<F2>", "Forgotten PIN"),
    "staff.sign_in:_NextCode": lambda at: sign_in._NextCode(at.hub, CODE),
    "staff.sign_in:change_own_secret": lambda at: sign_in.change_own_secret(at.hub),
    "undoing:take_back": old_undo,
    "undoing:_offer_chain": blocked_undo,
    "undoing:RecentForm": lambda at: at.on("floor", "<F8>"),
    "window:_ask_reason": lambda at: at.hub.do(
        players.leave, at.sitting.people[1], players.Departure()
    ),
}
