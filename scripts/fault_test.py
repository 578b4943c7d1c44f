"""Make the disk fail during saves at the desk and on phones, backups, restores and upgrades.

    uv run python -m scripts.fault_test --faults 300

It needs Linux and a C compiler. Each message is compared with what is on the disk at once, and
again after the process is killed. The work is then tried again, and must be there exactly once.
"""

import argparse
import ctypes
import errno
import itertools
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from rummyclub.errors import MachineFailure
from scripts.fault_jobs import DONE, JOBS, SET_ASIDE, UNTOUCHED
from scripts.forking import Child

SHIM = Path(__file__).with_name("failing_disk.c")
CALLS = ("write", "sync", "rename", "truncate", "delete")
SPELLS = ("once", "that call from then on", "every call from then on")
ERRORS = (errno.EIO, errno.ENOSPC)

# The first of these that a message contains, and the states of the disk in which it is true.
CLAIMS = {
    "It worked": {DONE},
    "Nothing was changed": {UNTOUCHED},
    "No backup was made": {UNTOUCHED},
    "The backup was written": {DONE},
    "The club was not replaced. Its former files are in": {SET_ASIDE},
    "may have been moved": {UNTOUCHED, SET_ASIDE},
    "may or may not": {DONE, UNTOUCHED, SET_ASIDE},
    # A phone's page then sends the same again by itself.
    "cannot reach the club's records": {DONE, UNTOUCHED},
    "": {DONE, UNTOUCHED},
}


class Fault(NamedTuple):
    """It begins at the call of this `number`. With 0, the calls are only counted."""

    call: str = CALLS[0]
    number: int = 0
    spell: str = SPELLS[0]
    error: int = 0


class Bench:
    """One job, whose folder is put back as it was before each fault."""

    def __init__(self, kind, root):
        self.folder = root / kind.__name__
        self.job = kind(self.folder)
        (self.folder / "temporary").mkdir()
        self._fresh = shutil.copytree(self.folder, root / f"fresh {kind.__name__}")

    def start(self, fault, *, retry=False):
        """Returns the process, still alive, its message, and the calls that it made."""

        def work(tell):
            disk = ctypes.CDLL(None)
            tempfile.tempdir = str(self.folder / "temporary")
            self.job.get_ready()
            call, spell = CALLS.index(fault.call), SPELLS.index(fault.spell)
            disk.arm(bytes(self.folder), call, fault.number, spell, fault.error)
            message = "It worked"
            try:
                self.job.run()
            except MachineFailure as error:
                message = str(error)
            seen = list((ctypes.c_int * len(CALLS)).in_dll(disk, "calls_seen"))
            injected = ctypes.c_int.in_dll(disk, "faults_injected").value
            assert injected or not fault.number, "The fault was never reached."
            disk.arm(b"", 0, 0, 0, 0)
            if retry:
                self.job.run()
            tell("ended", message, seen)

        shutil.rmtree(self.folder)
        shutil.copytree(self._fresh, self.folder)
        child = Child(work)
        if not (ended := child.wait_for("ended")):
            child.kill()
            sys.exit(f"{self.folder.name}, {fault}: {child.told('broke')[0]}")
        return child, *ended

    def faults(self, chance):
        """A shuffled list for each kind of call. The last call comes first: it is the commit's."""
        child, _, seen = self.start(Fault())
        child.kill()
        if self.job.state() != DONE:
            sys.exit(f"{self.folder.name} was not done even without a fault.")
        for call, count in zip(CALLS, seen, strict=True):
            each = itertools.product([call], range(1, count + 1), SPELLS, ERRORS)
            faults = [Fault(*one) for one in each]
            chance.shuffle(faults)
            last = [fault for fault in faults if fault.number == count][:2]
            yield [(self, one) for one in dict.fromkeys((*last, *faults))]

    def meet(self, fault):
        """Returns what the message claimed, and what was wrong."""
        child, message, _ = self.start(fault)
        states = {"at once": self.job.state()}
        child.kill()
        states["after a kill"] = self.job.state()
        claim = next(words for words in CLAIMS if words in message)
        wrong = [
            f"It said {message!r}, but {when} the club was {state}."
            for when, state in states.items()
            if state not in CLAIMS[claim]
        ]
        if claim == "may or may not" and fault.spell == "once":
            wrong.append(f"It said {message!r}, though the disk worked again.")
        if not claim and self.job.kind != "upgrade":  # That may fail in merely opening the club.
            wrong.append(f"It said {message!r}, and not what became of the work.")
        self.job.run_afresh()
        wrong += self._once("after the kill")
        if self.job.kind in ("save", "phone"):
            self.start(fault, retry=True)[0].kill()
            wrong += self._once("before the kill")
        return claim, wrong

    def _once(self, when):
        if (state := self.job.state()) != DONE:
            return [f"Tried again {when}, the club was {state}."]
        return list(self.job.problems())


def in_turn(lists):
    return [one for round in itertools.zip_longest(*lists) for one in round if one]


def run(options, root):
    os.environ["RUMMYCLUB_HOME"] = str(root / "home")
    chance, tally, failed = random.Random(options.seed), Counter(), 0
    benches = [Bench(job, root) for job in JOBS if not options.only or job.kind in options.only]
    planned = in_turn([in_turn(bench.faults(chance)) for bench in benches])[: options.faults]
    for bench, fault in planned:
        claim, wrong = bench.meet(fault)
        tally.update([f"in {bench.job.kind}", f"of {fault.call}", f"said: {claim or 'the cause'}"])
        if wrong:
            failed += 1
            print(f"{bench.folder.name}, {fault}:", *wrong, sep="\n  ")
    print(f"{len(planned)} faults: {failed} lost something or gave a false message.")
    for what, count in sorted(tally.items()):
        print(f"{count:7} {what}")
    return 1 if failed else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=sorted({job.kind for job in JOBS}))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        if hasattr(ctypes.CDLL(None), "faults_injected"):
            return run(options, root)
        library = root / "failing_disk.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, SHIM, "-ldl"], check=True)
        again = [sys.executable, "-m", __spec__.name, *sys.argv[1:]]
        return subprocess.run(again, env=os.environ | {"LD_PRELOAD": str(library)}).returncode


if __name__ == "__main__":
    sys.exit(main())
