"""Making a report in another process. In a thread, it would slow the saving of a deal."""

import pickle

import msgspec
from PySide6.QtCore import QObject, QProcess, Signal

from rummyclub.desk.core.desk import Desk
from rummyclub.desk.reports import worker
from rummyclub.desk.reports.scope import Order
from rummyclub.errors import MachineFailure, Refusal
from rummyclub.text.messages import msg, verbatim
from rummyclub.ui.spare import Spare, end

_decode = msgspec.json.Decoder(worker.Answer).decode


class Job(QObject):
    """One report at a time: starting another cancels the last.

    `made` carries the file's bytes, `stepped` a `worker.Progressed`, and `failed` an exception.
    """

    stepped = Signal(object)
    made = Signal(object)
    failed = Signal(object)

    def __init__(self, parent: QObject, spare: Spare) -> None:
        super().__init__(parent)
        self._spare = spare
        self._process: QProcess | None = None
        self._received = bytearray()
        self._ending: worker.Made | worker.Refused | None = None

    @property
    def running(self) -> bool:
        return self._process is not None

    def start(self, desk: Desk, order: Order, suffix: str, language: str) -> None:
        self.cancel()
        waiting = self._spare.take()
        process = self._process = waiting or QProcess()
        process.setParent(self)
        process.readyReadStandardOutput.connect(self._read)
        process.finished.connect(self._finish)
        process.errorOccurred.connect(self._broke)
        if not waiting:
            program, *arguments = worker.command()
            process.start(program, arguments)
        if self.running:
            # Not as an argument, where others could read a database's password.
            task = worker.Task(desk.location, desk.caller, desk.clock(), order, suffix, language)
            process.write(pickle.dumps(task))

    def cancel(self) -> None:
        process, self._process = self._process, None
        self._received, self._ending = bytearray(), None
        if process:
            end(process)

    def _read(self) -> None:
        if self._process:
            self._received += self._process.readAllStandardOutput().data()
        while not self._ending and b"\n" in self._received:
            line, _, self._received = self._received.partition(b"\n")
            answer = _decode(line)
            if isinstance(answer, worker.Progressed):
                self.stepped.emit(answer)
            else:
                self._ending = answer

    def _finish(self) -> None:
        self._read()
        if not self._process:
            return
        ending, content = self._ending, bytes(self._received)
        complaints = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
        self.cancel()
        if ending == worker.Made(len(content)):
            self.made.emit(content)
        elif isinstance(ending, worker.Refused):
            self.failed.emit(Refusal(verbatim(ending.sentence)))
        else:
            self.failed.emit(RuntimeError(f"The report's process ended early.\n{complaints}"))

    def _broke(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self.cancel()
            sentence = msg("The program that makes reports would not start. Install the app again.")
            self.failed.emit(MachineFailure(sentence))
