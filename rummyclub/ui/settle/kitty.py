"""Forms for a table's kitty: counters, settling early, counting it and handing it over."""

from contextlib import suppress

from rummyclub.desk.billing import unlikely
from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.play import kitty, kitty_counts, marking, settling, table_ledger
from rummyclub.desk.play.kitty_prompts import handover_due
from rummyclub.desk.play.settling import Position, TableMoney
from rummyclub.errors import BadInput, RummyClubError
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import words
from rummyclub.ui.hub import Hub
from rummyclub.ui.payments import PaymentTicks, warn_of_half_typed
from rummyclub.ui.settle.amounts import add_amount, confirmed
from rummyclub.ui.widgets.basics import button, label
from rummyclub.ui.widgets.fields import Amount, Choice, needed, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.money import show_difference
from rummyclub.ui.words import tr, tr_sense


def open_buy(hub: Hub, money: TableMoney, player: Position) -> Form:
    form = Form(hub, tr("Buy counters at {table}", table=money.table), tr("Buy"))
    amount = form.add(tr("Amount each"), needed(Amount(tr("Amount each"))))
    buyers = [(player.name, (player.person,)), (tr("Everyone seated"), money.sitting.people)]
    who = form.add(tr("For"), Choice(tr("For"), buyers))

    def submit(request: Request) -> Done | None:
        if not confirmed(form, hub.ask(unlikely.counters, money.sitting, amount.paise), amount):
            return None
        return request.do(kitty.buy_counters, money.sitting.id, who.value, amount.paise)

    return form.start(submit)


def open_return(hub: Hub, money: TableMoney, player: Position) -> Form:
    intro = tr("The kitty holds {amount}.", amount=rupees(money.kitty))
    form = Form(hub, tr("{name} returns counters", name=player.name), tr("Return"), intro)
    amount = form.add(tr("Amount"), Amount(tr("Amount")))
    sitting = money.sitting.id
    return form.start(
        lambda request: request.do(kitty.return_counters, sitting, player.person, amount.paise)
    )


def open_settle(hub: Hub, money: TableMoney, player: Position) -> Form:
    if player.due > 0:
        due = tr("{name} is owed {amount}.", name=player.name, amount=rupees(player.due))
    else:
        due = tr("{name} owes {amount}.", name=player.name, amount=rupees(-player.due))
    held = tr("The kitty holds {amount}.", amount=rupees(money.kitty))
    form = Form(hub, tr("Settle with the kitty"), tr_sense("to do it", "Settle"), f"{due} {held}")
    people = (player.person,)
    warn_of_half_typed(form, money.sitting)
    ticks = PaymentTicks(form, money.sitting)
    ticks.offer(hub.ask(table_ledger.kitty_payments, money.sitting, people))
    return form.start(
        lambda ask: ask.do(kitty.settle_with_kitty, money.sitting.id, people, ticks.paid)
    )


def open_unmark(hub: Hub, money: TableMoney, player: Position) -> Form:
    name, marked = player.name, rupees(abs(player.settled))
    intro = (
        tr(
            "{name} is marked as taking {amount} from the kitty. How much of it was not taken?",
            name=name,
            amount=marked,
        )
        if player.settled > 0
        else tr(
            "{name} is marked as paying {amount} into the kitty. How much of it was not paid?",
            name=name,
            amount=marked,
        )
    )
    form = Form(hub, tr("{name} did not settle", name=name), tr("Mark it unpaid"), intro)
    amount, sitting = add_amount(form, abs(player.settled)), money.sitting.id
    return form.start(
        lambda ask: ask.do(marking.unmark_settlement, sitting, player.person, amount.paise)
    )


def open_handover(hub: Hub, sitting_id: int) -> Form:
    """Count the kitty against the ledger, which completes a handover if one is due."""
    return _CountForm(hub, hub.ask(settling.table_money, sitting_id))


class _CountForm(Form):
    def __init__(self, hub: Hub, money: TableMoney) -> None:
        handover = bool(handover_due(money))
        verb = tr("Hand over") if handover else tr("Record the count")
        note = tr("Note (needed if the club bears a shortage)")
        super().__init__(hub, tr("The kitty at {table}", table=money.table), verb, reason=note)
        self._money = money
        self._basis = hub.ask(kitty_counts.count_basis, money.sitting)
        self.offer_reasons(ActionKind.KITTY_COUNT)
        needed(self.reason, False)
        self._cash = needed(self._add_count(tr("Cash counted")))
        self._counters = self._add_count(tr("Counters with the players"))
        self._counters.setPlaceholderText(tr("₹, if counted"))
        last = self._basis.last
        self._decided = bool(last and kitty_counts.club_bears(last.data))
        bears = tick(tr("The club bears any shortage (committee only)"), on=self._decided)
        self._club_bears = self.add("", bears)
        bears.setDisabled(self._decided and COMMITTEE not in hub.desk.caller.roles)
        self._slip = self.add("", tick(tr("Print the slip to sign"), on=handover))
        if handover:
            self.buttons.insertWidget(0, button(tr("New master declines"), self._decline))
        self._explain()
        self.start(self._count, self._print)

    def _add_count(self, caption: str) -> Amount:
        amount, verdict = self.add(caption, Amount(caption)), self.add("", label(wrap=True))
        show_difference(verdict, amount, 0)
        amount.textChanged.connect(lambda: show_difference(verdict, amount, self._expected))
        return amount

    @property
    def _expected(self) -> int:
        with suppress(BadInput):  # The verdict says what is wrong with the amount.
            return self._basis.expected(self._cash.paise)
        return self._basis.held

    def _explain(self) -> None:
        money = self._money
        expected = tr(
            "By the book it holds {amount}, and {name} answers for any shortage.",
            amount=rupees(money.kitty),
            name=money.names[money.keeper],
        )
        if last := self._basis.last:
            expected = tr(
                "{name} answered for {expected}, and {counted} was counted. No cash has moved "
                "since, so a recount replaces that count.",
                name=money.names[last.person],
                expected=rupees(last.data.expected),
                counted=rupees(last.data.cash),
            )
        self.intro.setText(f"{words(handover_due(money))} {expected}".strip())
        self.intro.show()

    def _decline(self) -> None:
        try:
            done = self.hub.done(self.hub.request().do(kitty.decline_kitty, self._money.sitting.id))
            self._money = self.hub.ask(settling.table_money, self._money.sitting.id)
        except RummyClubError as error:
            self.refuse(error)
        else:
            self._explain()
            self.warn(None, done.summary)

    def _count(self, request: Request) -> Done | None:
        self._basis = self.hub.ask(kitty_counts.count_basis, self._money.sitting)
        if not confirmed(self, unlikely.count(self._cash.paise, self._expected), self._cash):
            return None
        return request.do(
            kitty.count_kitty,
            self._money.sitting.id,
            self._cash.paise,
            self._counters.paise_if_given,
            club_bears=self._club_bears.isChecked(),
        )

    def _print(self, done: Done) -> None:
        if self._slip.isChecked():
            self.hub.report("kitty-handover", action=done.id)
