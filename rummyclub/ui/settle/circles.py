"""Forms that replace a group's debts with the fewest payments, and put the old ones back."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from rummyclub.desk.billing import debt_circles, member_dues
from rummyclub.desk.billing.debt_circles import Change, Replacement
from rummyclub.desk.billing.member_dues import Debt
from rummyclub.errors import RummyClubError
from rummyclub.money.settlement import EXACT_UP_TO
from rummyclub.text.amounts import rupees
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.settle.accounts import debt_columns
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import column, label, row, show_message
from rummyclub.ui.widgets.fields import Choice, browsed
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Listing
from rummyclub.ui.words import day_text, tr, tr_plural

_MOST_NAMES = 4


class _BeforeAndAfter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.change = Change((), ())
        self._before = browsed(Listing(tr("Debts now"), debt_columns(), tr("No debts.")))
        self._after = browsed(Listing(tr("Debts after"), debt_columns(), tr("No debts.")))
        self._now, self._then = label(role=Look.STRONG), label(role=Look.STRONG)
        self.setLayout(row(column(self._now, self._before), column(self._then, self._after)))
        size = theme.font().pixelSize()
        self.setMinimumSize(56 * size, 16 * size)

    def show_change(self, change: Change) -> None:
        self.change = change
        self._before.fill(change.before)
        self._after.fill(change.after)
        self._now.setText(tr("Now: {debts}", debts=_in_all(change.before)))
        self._then.setText(tr("After: {debts}", debts=_in_all(change.after)))


def _in_all(debts: tuple[Debt, ...]) -> str:
    total = rupees(sum(debt.paise for debt in debts))
    return tr_plural("{count} debt, {total}", "{count} debts, {total}", len(debts), total=total)


def open_fewest_payments(hub: Hub, person: int) -> None:
    if group := hub.ask(debt_circles.group_to_shorten, person):
        FewestPaymentsForm(hub, group)
    else:
        hub.say(tr("None of these debts can be cleared in fewer payments."), Look.INFO)


class FewestPaymentsForm(Form):
    """For a group of players whom debts connect."""

    def __init__(self, hub: Hub, group: dict[int, str]) -> None:
        intro = tr(
            "Debts are taken one connected group at a time. "
            "Nobody gains or loses, and no payment is recorded: only who owes whom changes. "
            "Untick anyone who does not agree, and their debts stay as they are."
        )
        super().__init__(hub, tr("Fewest payments"), tr("Replace the debts"), intro)
        self._people = QListWidget()
        self._people.setAccessibleName(tr("Players"))
        self._people.setFixedWidth(14 * theme.font().pixelSize())
        self._ticks: dict[int, QListWidgetItem] = {}
        for one, name in group.items():
            self._ticks[one] = QListWidgetItem(name, self._people)
            self._ticks[one].setCheckState(Qt.CheckState.Checked)
        self._debts = _BeforeAndAfter()
        players = column(label(tr("Players"), Look.STRONG), self._people)
        self.add("", row(players, self._debts, grow=self._debts))
        if rest := tuple(d for d in hub.ask(member_dues.table_debts) if d.debtor not in group):
            apart = tr("Outside this group, and not changed: {debts}.", debts=_in_all(rest))
            self.add("", label(apart, wrap=True))
        self._remark = self.add("", label(wrap=True))
        self._agreed = self.add("", QCheckBox(tr("All the ticked players agree")))
        self._people.itemChanged.connect(self._work_out)
        self.refused.connect(self._work_out)
        self._work_out()
        self.start(
            lambda request: request.do(
                debt_circles.replace_debts, self._debts.change, agreed=self._agreed.isChecked()
            )
        )

    def _work_out(self) -> None:
        ticked = [
            p for p, tick in self._ticks.items() if tick.checkState() == Qt.CheckState.Checked
        ]
        try:
            change = self.hub.ask(debt_circles.fewest_debts, ticked)
        except RummyClubError as error:
            self.warn(error)
            return
        self._debts.show_change(change)
        # What they agreed to was something else.
        self._agreed.setChecked(False)
        self.ok.setEnabled(change.after != change.before)
        show_message(self._remark, _remark(change), Look.INFO)


def _remark(change: Change) -> str:
    if not change.fewest:
        return tr(
            "More than {limit} players are up or down, so a shorter list may exist. "
            "Untick some to be sure of the fewest.",
            limit=EXACT_UP_TO,
        )
    if change.after == change.before:
        return tr("These debts cannot be cleared in fewer payments.")
    return tr("The list under After is the shortest possible.")


def open_put_back(hub: Hub) -> None:
    made = hub.ask(debt_circles.replacements)
    if not made:
        hub.say(tr("No debts have been replaced, so there are none to put back."), Look.BAD)
        return
    intro = tr("Nobody gains or loses. Whatever has been paid on a new debt is then owed back.")
    form = Form(hub, tr("Put the old debts back"), tr("Put them back"), intro, tr("Reason"))
    which = Choice(tr("Replaced on"), [(_described(one), one.action) for one in made])
    form.add(tr("Replaced on"), which)
    debts = form.add("", _BeforeAndAfter())

    def work_out() -> None:
        try:
            debts.show_change(hub.ask(debt_circles.old_debts, which.value))
        except RummyClubError as error:
            form.warn(error)

    which.currentIndexChanged.connect(work_out)
    form.refused.connect(work_out)
    work_out()
    form.start(lambda request: request.do(debt_circles.put_back, which.value, debts.change))


def _described(made: Replacement) -> str:
    more = "…" if len(made.names) > _MOST_NAMES else ""
    return f"{day_text(made.day)}: {', '.join(made.names[:_MOST_NAMES])}{more}"
