"""Forms for a table's kitty: counters, settling early, counting it and handing it over."""

from rummyclub.desk.billing.amounts import need_positive
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.play import kitty, settling
from rummyclub.desk.play.kitty_prompts import early_settlement, handover_due
from rummyclub.desk.play.settling import Position, TableMoney
from rummyclub.errors import RummyClubError
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import words
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import button, label
from rummyclub.ui.widgets.fields import Amount, Choice, needed, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.money import show_difference
from rummyclub.ui.words import tr


def open_buy(hub: Hub, money: TableMoney, player: Position) -> Form:
    form = Form(hub, tr("Buy counters at {table}", table=money.table), tr("Buy"))
    amount = form.add(tr("Amount each"), Amount(tr("Amount each")))
    buyers = [(player.name, (player.person,)), (tr("Everyone seated"), money.sitting.people)]
    who = form.add(tr("For"), Choice(tr("For"), buyers))
    return form.start(
        lambda request: request.do(kitty.buy_counters, money.sitting.id, who.value, amount.paise)
    )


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
    held = tr(
        "The kitty holds {amount}. Whatever is not paid now is settled at the close.",
        amount=rupees(money.kitty),
    )
    form = Form(hub, tr("Settle with the kitty"), tr("Settle"), f"{due} {held}")
    amount = form.add(tr("Paid now"), Amount(tr("Paid now"), early_settlement(money, player)))
    amount.selectAll()

    def submit(request: Request) -> Done:
        need_positive(amount.paise)
        return request.do(kitty.settle_with_kitty, money.sitting.id, player.person, amount.paise)

    return form.start(submit)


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
        needed(self.reason, False)
        self._cash = needed(self._add_count(tr("Cash counted")))
        self._counters = self._add_count(tr("Counters with the players"))
        self._counters.setPlaceholderText(tr("₹, if counted"))
        self._club_bears = self.add("", tick(tr("The club bears any shortage (committee only)")))
        self._slip = self.add("", tick(tr("Print the slip to sign"), on=handover))
        if handover:
            self.buttons.insertWidget(0, button(tr("New master declines"), self._decline))
        self._explain()
        self.start(self._count, self._print)

    def _add_count(self, caption: str) -> Amount:
        amount, verdict = self.add(caption, Amount(caption)), self.add("", label(wrap=True))
        verdict.hide()
        amount.textChanged.connect(lambda: show_difference(verdict, amount, self._money.kitty))
        return amount

    def _explain(self) -> None:
        money = self._money
        expected = tr(
            "By the book it holds {amount}, and {name} answers for any shortage.",
            amount=rupees(money.kitty),
            name=money.names[money.keeper],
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

    def _count(self, request: Request) -> Done:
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
