"""A form whose action takes too long for the UI thread."""

from collections.abc import Callable
from typing import TypeVar

from rummyclub.errors import RummyClubError
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import show_message
from rummyclub.ui.widgets.form import Form

_Answer = TypeVar("_Answer")


class SlowForm(Form):
    """It stays in front until the work ends, so that nothing is entered at this desk meanwhile."""

    _working = False

    def submit(self) -> None:
        if self.isVisible() and not self._working:
            try:
                self.begin()
            except RummyClubError as error:
                self.refuse(error)

    def begin(self) -> None:
        """Read the fields, and call `work`."""
        raise NotImplementedError

    def work(self, doing: str, job: Callable[[], _Answer], then: Callable[[_Answer], None]) -> None:
        def succeeded(answer: _Answer) -> None:
            self._set_working(False)
            self.accept()
            then(answer)

        self._set_working(True)
        show_message(self.message, doing, Look.INFO)
        self.hub.background(job, succeeded, self._failed)

    def reject(self) -> None:
        if not self._working:
            super().reject()

    def _failed(self, error: BaseException) -> None:
        self._set_working(False)
        self.ok.setFocus()
        if isinstance(error, RummyClubError):
            self.refuse(error)
        else:
            self.reject()
            self.hub.complain(error)

    def _set_working(self, working: bool) -> None:
        self._working = working
        self.ok.setEnabled(not working)
        self.cancel.setEnabled(not working)
