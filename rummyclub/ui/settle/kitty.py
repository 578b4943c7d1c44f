"""Forms for a table's kitty: counters, settling early, counting it and handing it over."""

from rummyclub.desk.billing.receipts import need_positive
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.play import kitty, settling
from rummyclub.desk.play.settling import Position, TableMoney
from rummyclub.errors import RummyClubError
from rummyclub.text.amounts import rupees
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import button, label
from rummyclub.ui.widgets.fields import Amount, Choice, needed, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.money import show_difference
from rummyclub.ui.words import tr


def open_buy(hub: Hub, money: TableMoney, player: Position) -> Form:
    form = Form(hub, tr("Buy counters at {}").format(money.table), tr("Buy"))
    amount = form.add(tr("Amount each"), Amount(tr("Amount each")))
    buyers = [(player.name, (player.person,)), (tr("Everyone seated"), money.sitting.people)]
    who = form.add(tr("For"), Choice(tr("For"), buyers))
    return form.start(
        lambda request: request.do(kitty.buy_counters, money.sitting.id, who.value, amount.paise)
    )


def open_return(hub: Hub, money: TableMoney, player: Position) -> Form:
    intro = tr("The kitty holds {}.").format(rupees(money.kitty))
    form = Form(hub, tr("{} returns counters").format(player.name), tr("Return"), intro)
    amount = form.add(tr("Amount"), Amount(tr("Amount")))
    sitting = money.sitting.id
    return form.start(
        lambda request: request.do(kitty.return_counters, sitting, player.person, amount.paise)
    )


def open_settle(hub: Hub, money: TableMoney, player: Position) -> Form:
    words = tr("{} is owed {}.") if player.due > 0 else tr("{} owes {}.")
    intro = words.format(player.name, rupees(abs(player.due))) + " "
    intro += tr("The kitty holds {}. Whatever is not paid now is settled at the close.").format(
        rupees(money.kitty)
    )
    form = Form(hub, tr("Settle with the kitty"), tr("Settle"), intro)
    amount = form.add(tr("Paid now"), Amount(tr("Paid now"), abs(min(player.due, money.kitty))))
    amount.selectAll()

    def submit(request: Request) -> Done:
        need_positive(amount.paise)
        return request.do(kitty.settle_with_kitty, money.sitting.id, player.person, amount.paise)

    return form.start(submit)


def handover_due(money: TableMoney) -> str:
    outgoing, incoming = money.sitting.handover_from, money.sitting.master
    if money.closed or not (outgoing and incoming):
        return ""
    return tr("{} is to count the kitty and hand it to {}.").format(
        money.names[outgoing], money.names[incoming]
    )


def open_handover(hub: Hub, sitting_id: int) -> Form:
    """Count the kitty against the book, which completes a handover if one is due."""
    return _CountForm(hub, hub.ask(settling.table_money, sitting_id))


class _CountForm(Form):
    def __init__(self, hub: Hub, money: TableMoney) -> None:
        handover = bool(handover_due(money))
        verb = tr("Hand over") if handover else tr("Record the count")
        note = tr("Note (needed if the club bears a shortage)")
        super().__init__(hub, tr("The kitty at {}").format(money.table), verb, reason=note)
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

    def _add_count(self, words: str) -> Amount:
        amount, verdict = self.add(words, Amount(words)), self.add("", label(wrap=True))
        verdict.hide()
        amount.textChanged.connect(lambda: show_difference(verdict, amount, self._money.kitty))
        return amount

    def _explain(self) -> None:
        money = self._money
        book = tr("By the book it holds {}, and {} answers for any shortage.").format(
            rupees(money.kitty), money.names[money.keeper]
        )
        self.intro.setText(f"{handover_due(money)} {book}".strip())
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
