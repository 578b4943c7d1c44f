"""A forked process that tells its parent how it is getting on, until it is killed."""

import json
import os
import signal
import traceback
from contextlib import suppress


class Child:
    """Runs `work(tell)`. Forking saves the second that each start would spend on imports."""

    def __init__(self, work):
        hearing, telling = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            _run(work, lambda *news: os.write(telling, json.dumps(news).encode() + b"\n"))
        os.setpgid(self.pid, self.pid)
        os.close(telling)
        self._lines = os.fdopen(hearing)
        self.news = []

    def wait_for(self, *words):
        """The rest of the next news that begins with `words`; None if the process ended first."""
        for line in self._lines:
            self.news.append(news := json.loads(line))
            if news[0] == "broke":
                break
            if tuple(news[: len(words)]) == words:
                return news[len(words) :]
        return None

    def kill(self):
        """With the processes that it started, and with no chance to tidy up."""
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        with self._lines:
            self.news += map(json.loads, self._lines)

    def told(self, word):
        return [news[1] for news in self.news if news[0] == word]


def _run(work, tell):
    try:
        work(tell)
        tell("finished")
    except BaseException:
        tell("broke", traceback.format_exc()[-3000:])
    finally:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(60)  # In case the parent has gone.
        signal.pause()
        os._exit(1)
