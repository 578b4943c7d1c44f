"""The photographs of a disputed deal, beside its case."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rummyclub.desk.deal_entry.photographs import reduced_photograph
from rummyclub.desk.discipline.registers import Case
from rummyclub.desk.play.pictures import keep_picture, pictures_of
from rummyclub.errors import RummyClubError
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import button, column
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.widgets.photo_intake import PhotoIntake, Source
from rummyclub.ui.widgets.pictures import KeptPictures, show_pictures
from rummyclub.ui.words import tr


class CasePictures(QWidget):
    """It shows only for a disputed deal. A picture may be dropped or pasted anywhere on `host`."""

    def __init__(self, hub: Hub, host: QWidget) -> None:
        super().__init__()
        self._hub = hub
        self._case: Case | None = None
        self._viewer = KeptPictures()
        intake = PhotoIntake(host)
        intake.offered.connect(self._add)
        self._choose = button(tr("Add a photograph…"), intake.ask_for_file)
        self._enlarge = button(tr("Enlarge"), lambda: show_pictures(hub, self._viewer.pictures))
        self.setLayout(column(self._viewer, Flow(self._enlarge, self._choose), grow=self._viewer))
        self.hide()

    def show_case(self, case: Case | None) -> None:
        self._case = case = case if case and case.disputed_deal else None
        self.setVisible(case is not None)
        if case is None:
            return
        try:
            pictures = self._hub.ask(pictures_of, case.sitting, case.event)
        except RummyClubError as error:
            self._hub.complain(error)
            pictures = []
        self._viewer.offer(pictures)
        self._enlarge.setEnabled(any(one.jpeg for one in pictures))
        self._choose.setVisible(case.outcome is None)

    def _add(self, source: Source) -> None:
        if case := self._case:
            self._hub.background(lambda: reduced_photograph(source()), partial(self._keep, case))

    def _keep(self, case: Case, jpeg: bytes) -> None:
        self._hub.do(keep_picture, case.sitting, jpeg, case.event)
