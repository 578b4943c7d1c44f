"""Filling a hand from a photograph: it is read, confirmed, and then judged as if it were typed."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Request
from rummyclub.desk.deal_entry.photographs import Photographed, read_photograph
from rummyclub.desk.deal_entry.unconfirmed import UnconfirmedCards
from rummyclub.desk.play.pictures import digest_of, keep_picture
from rummyclub.errors import RummyClubError
from rummyclub.ui.checker.confirming import ConfirmForm
from rummyclub.ui.checker.panel import HandPanel
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, label, row, shortcut, show_message
from rummyclub.ui.widgets.fields import tick
from rummyclub.ui.widgets.photo_intake import PhotoIntake, Source
from rummyclub.ui.words import tr


class PhotographBar(QWidget):
    """A picture may be dropped or pasted anywhere on `host`.

    `sitting` gives the table with which a confirmed picture is kept, or 0 for none.
    """

    def __init__(
        self, hub: Hub, hand: HandPanel, host: QWidget, sitting: Callable[[], int]
    ) -> None:
        super().__init__()
        self._hub, self._hand, self._sitting = hub, hand, sitting
        self._digest = ""
        # Only the latest picture that was offered is shown.
        self._turn = 0
        intake = PhotoIntake(host)
        intake.offered.connect(self.read)
        choose = button(tr("Photograph… (Ctrl+O)"), intake.ask_for_file)
        shortcut(self, "Ctrl+O", choose.click)
        self._note = label(wrap=True)
        self._attached = tick(tr("Keep the photograph with the deal"))
        # The picture and the cards as last confirmed. Typing over the cards hides the way back.
        self._confirmed: tuple[bytes, UnconfirmedCards] | None = None
        self._again = button(tr("Back to the check"), self._check_again)
        self.setLayout(row(choose, self._again, self._note, self._attached, grow=self._note))
        hand.cards.textChanged.connect(self._follow_cards)
        hand.add_bar(self)
        self.forget()

    @property
    def digest(self) -> str:
        """That of the photograph which goes with the cards, if there is one."""
        return self._digest if self._attached.isChecked() else ""

    def forget(self) -> None:
        self._turn += 1
        self._attach("")
        self._again.hide()
        self._invite()

    def _invite(self) -> None:
        show_message(self._note, tr("Or drop or paste a photograph here."), Look.QUIET)

    def _attach(self, digest: str) -> None:
        self._digest = digest
        self._attached.setChecked(bool(digest))
        self._attached.setVisible(bool(digest))

    def _follow_cards(self, text: str) -> None:
        self._again.hide()
        if not text.strip():
            self._attach("")

    def read(self, source: Source) -> None:
        self._turn += 1
        show_message(self._note, tr("Reading the photograph…"), Look.INFO)
        desk = self._hub.desk
        self._hub.background(
            lambda: read_photograph(source(), desk.ask(lookups.settings).pack_indices),
            partial(self._offer, self._turn),
            partial(self._refuse, self._turn),
        )

    def _still_wanted(self, turn: int) -> bool:
        return isValid(self) and turn == self._turn

    def _refuse(self, turn: int, error: BaseException) -> None:
        if not isinstance(error, RummyClubError):
            self._hub.complain(error)
        if self._still_wanted(turn):
            known = isinstance(error, RummyClubError)
            failed = tr("The photograph could not be read. Type the cards instead.")
            show_message(self._note, str(error) if known else failed)

    def _offer(self, turn: int, photo: Photographed) -> None:
        if not self._still_wanted(turn):
            return
        self._invite()
        if self.isVisible():
            self._check(photo.jpeg, UnconfirmedCards(photo.reading))

    def _check_again(self) -> None:
        if self._confirmed:
            self._check(*deepcopy(self._confirmed))  # A copy, so that Cancel changes nothing.

    def _check(self, jpeg: bytes, cards: UnconfirmedCards) -> None:
        form = ConfirmForm(self._hub, self._hand, jpeg, cards, partial(self._take, jpeg))
        form.accepted.connect(self._hand.focus_next_blank)

    def _take(self, jpeg: bytes, request: Request, cards: UnconfirmedCards, drawn: bool) -> None:
        if sitting := self._sitting():
            request.do(keep_picture, sitting, jpeg)
        self._hand.drawn.setChecked(drawn)
        self._hand.cards.setText(cards.typed(grouped=self._hand.groups_matter))
        self._attach(digest_of(jpeg) if sitting else "")
        self._confirmed = jpeg, cards
        self._again.show()
