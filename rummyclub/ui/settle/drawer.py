"""The club's cash drawer with its receipts, and what is still owed."""

from functools import partial

from rummyclub.desk.billing import debt_circles, drawer, member_dues, receipts, unlikely
from rummyclub.desk.billing.drawer import Movement
from rummyclub.desk.billing.member_dues import Due
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.topics import Topic
from rummyclub.desk.core.use_cases import UseCase
from rummyclub.money.accounts import AccountKind
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import clock_time
from rummyclub.ui.hub import Hub, ScreenName
from rummyclub.ui.screen import Screen
from rummyclub.ui.settle.accounts import debt_list, open_payment, open_write_off, receipt_list
from rummyclub.ui.settle.amounts import confirmed
from rummyclub.ui.settle.banking import add_account_choice, open_reach_bank
from rummyclub.ui.settle.circles import open_fewest_payments, open_put_back
from rummyclub.ui.settle.tables import ClubDay
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row
from rummyclub.ui.widgets.fields import Amount, needed
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Column
from rummyclub.ui.widgets.money import entry_text, money_column
from rummyclub.ui.widgets.worklist import Worklist
from rummyclub.ui.words import tr


class DrawerPage(Screen):
    topics = frozenset({Topic.MONEY, Topic.PEOPLE})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._held = label(role=Look.HEADING)
        self._cash_held = 0
        self.day = ClubDay(hub, tr("Day of the receipts"))
        columns: list[Column[Movement]] = [
            Column(tr("Time"), lambda one: clock_time(one.at, hub.zone), 5),
            Column(tr("Cash in and out"), lambda one: entry_text(one.kind, one.note)),
            Column(tr("Amount"), lambda one: rupees(one.paise, sign=True), 9, right=True),
        ]
        self.cash = Worklist(tr("Cash"), columns, tr("No cash has moved. Begin with a float."))
        for case, verb, note in (
            (drawer.add_float, tr("Add a float"), tr("Note, if any")),
            (drawer.bank_cash, tr("Bank cash"), tr("Note, if any")),
            (drawer.pay_out, tr("Pay out"), tr("What it is for")),
        ):
            self.cash.buttons.addWidget(
                button(f"{verb}…", partial(self._move_cash, case, verb, note))
            )
        self.cash.buttons.addWidget(button(tr("Reached the bank…"), partial(open_reach_bank, hub)))
        self.receipts = receipt_list(
            hub,
            Column(tr("Member"), lambda one: one.name),
            tr("No receipts on this day. Take a payment under Dues and debts, or on Members."),
        )
        both = row(self.cash, self.receipts, spacing=12)
        both.setStretch(0, 2)
        both.setStretch(1, 3)
        self.setLayout(
            column(row(self._held, STRETCH, label(tr("Day")), self.day), both, grow=both)
        )
        self.day.dateChanged.connect(self.refresh)

    def refresh(self) -> None:
        self.day.follow_open_day()
        self._cash_held = self.hub.ask(drawer.cash_held)
        self._held.setText(
            tr("The drawer should now hold {amount}", amount=rupees(self._cash_held))
        )
        self.cash.listing.fill(self.hub.ask(drawer.cash_movements, self.day.day))
        issued = self.hub.ask(receipts.receipts_of_day, self.day.day)
        self.receipts.listing.fill(issued, lambda one: one.id)

    def _move_cash(self, case: UseCase[[int, int]], verb: str, note: str) -> None:
        if self.hub.allows(case):
            intro = tr("The drawer should now hold {amount}.", amount=rupees(self._cash_held))
            form = Form(self.hub, verb, tr("Record"), intro, reason=note)
            kind = AccountKind.EXPENSES if case is drawer.pay_out else AccountKind.BANK
            account = add_account_choice(form, kind)
            amount = form.add(tr("Amount"), needed(Amount(tr("Amount"))))
            needed(form.reason, case is drawer.pay_out)
            form.offer_reasons(case.kind)

            def submit(request: Request) -> Done | None:
                if case is drawer.add_float:
                    question = self.hub.ask(unlikely.drawer_float, amount.paise)
                    if not confirmed(form, question, amount):
                        return None
                return request.do(case, amount.paise, account.value)

            form.start(submit)


class DuesPage(Screen):
    topics = frozenset({Topic.MONEY, Topic.PEOPLE})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        columns: list[Column[Due]] = [
            Column(tr("Number"), lambda due: due.member_no, 8),
            Column(tr("Name"), lambda due: due.name),
            money_column(tr("Due"), lambda due: due.paise),
        ]
        empty = tr("Nobody owes the club. To take an advance, find the member on Members.")
        self.dues = Worklist(tr("Dues"), columns, empty)
        self.dues.offer(tr("Take payment…"), lambda due: open_payment(hub, due.person))
        self.dues.offer(tr("Write off…"), lambda due: open_write_off(hub, due.person))
        self.dues.offer(
            tr("Open the record"), lambda due: hub.go(ScreenName.MEMBERS, person=due.person)
        )
        self.debts = debt_list(hub)
        self.debts.offer(
            tr("Fewest payments…"), lambda debt: open_fewest_payments(hub, debt.debtor)
        )
        self._put_back = button(tr("Put old debts back…"), lambda: open_put_back(hub))
        self.debts.buttons.addWidget(self._put_back)
        self._to_club, self._to_players = label(role=Look.HEADING), label(role=Look.HEADING)
        halves = column(self._to_club, self.dues), column(self._to_players, self.debts)
        self.setLayout(row(*halves, spacing=12))

    def refresh(self) -> None:
        dues, debts = self.hub.ask(member_dues.dues), self.hub.ask(member_dues.table_debts)
        self.dues.listing.fill(dues, lambda due: due.person)
        self.debts.listing.fill(debts, lambda debt: (debt.debtor, debt.creditor))
        self._put_back.setEnabled(bool(self.hub.ask(debt_circles.replacements)))
        to_club, to_players = sum(due.paise for due in dues), sum(debt.paise for debt in debts)
        self._to_club.setText(tr("Due to the club: {amount}", amount=rupees(to_club)))
        self._to_players.setText(
            tr("Table debts between players: {amount}", amount=rupees(to_players))
        )
