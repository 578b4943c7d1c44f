"""A report's process that is started before it is needed, since starting is most of its time."""

from PySide6.QtCore import QObject, QProcess, QTimer

# Someone who only passes through a screen starts nothing.
_PAUSE_MILLISECONDS = 500


class Spare(QObject):
    """It takes memory, so one is kept only while a report is likely to be asked for."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process: QProcess | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._start)

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.state() == QProcess.ProcessState.Running

    def keep(self, wanted: bool) -> None:
        if not wanted:
            self._pause.stop()
            self._discard()
        elif not self._process:
            self._pause.start()

    def take(self) -> QProcess | None:
        """The process, which is waiting for its task. Another is started in its place."""
        if not self.running:
            return None
        process, self._process = self._process, None
        self._pause.start()
        return process

    def _start(self) -> None:
        from rummyclub.desk.reports import worker  # It is slow to load.

        program, *arguments = worker.command()
        self._process = QProcess(self)
        self._process.start(program, arguments)

    def _discard(self) -> None:
        process, self._process = self._process, None
        if process:
            end(process)


def end(process: QProcess) -> None:
    """A report's process only reads the club's records, so it can be ended at any moment."""
    process.blockSignals(True)
    process.kill()
    process.waitForFinished()
    process.deleteLater()
