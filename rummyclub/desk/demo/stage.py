"""What the invented days share: the desk, a clock to move, the luck, and who has come."""

from collections import deque
from collections.abc import Iterable, Iterator
from datetime import date
from random import Random

from rummyclub.desk.core.calendar import Calendar
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.demo.names import any_name
from rummyclub.desk.floor import door
from rummyclub.desk.floor.door import Arrival
from rummyclub.money.accounts import FeeMethod, Method
from rummyclub.seating.room import Room

# Something that goes on in the room. It yields the minutes to wait before its next step.
Script = Iterator[int]

_MOST_IN_A_DAY = 60


class Stage:
    def __init__(self, desk: Desk, chance: Random, calendar: Calendar, now: int) -> None:
        self.desk = desk
        self.chance = chance
        self.calendar = calendar
        self.now = now
        self.members: list[int] = []
        self.present: list[int] = []
        self.suspended: dict[int, date] = {}
        # Oldest first. A debt is its debtor and its creditor.
        self.on_account: deque[int] = deque()
        self.debts: deque[tuple[int, int]] = deque()
        self._expected: list[int] = []
        self._due: dict[Script, int] = {}

    @property
    def room(self) -> Room:
        return self.desk.read(lambda view: view.room)

    def begin(self, day: date) -> None:
        """Choose the members who will come on this day."""
        self.suspended = {person: last for person, last in self.suspended.items() if last >= day}
        coming = self.chance.sample(self.members, min(len(self.members), _MOST_IN_A_DAY))
        self._expected = [person for person in coming if person not in self.suspended]
        self.present = []

    def run(self, scripts: Iterable[Script], start: int, seconds_a_minute: int = 60) -> None:
        """Play the scripts side by side, moving the clock to each next step."""
        self._due = dict.fromkeys(scripts, 0)
        while self._due:
            script = min(self._due, key=self._due.__getitem__)
            self.now = start + self._due[script] * seconds_a_minute
            if (wait := next(script, None)) is None:
                del self._due[script]
            else:
                self._due[script] += wait

    def start(self, script: Script) -> None:
        """Add one to those that are running."""
        self._due[script] = min(self._due.values())

    def arrival(self) -> Arrival:
        """The next member through the door; in a club that has run out of them, a guest."""
        if not self._expected:
            return self.guest()
        person = self._expected.pop()
        self.present.append(person)
        method = self.chance.choices((FeeMethod.CASH, FeeMethod.UPI, FeeMethod.ACCOUNT), (6, 3, 1))[
            0
        ]
        if method == FeeMethod.ACCOUNT:
            self.charged(person)
        return Arrival(person, method=method, reference=self.reference(method))

    def guest(self) -> Arrival:
        """A guest is checked in at once, having no number to cut with until then."""
        host = self.chance.choice(self.present)
        new = Arrival(guest_name=any_name(self.chance), host=host, method=FeeMethod.CASH)
        return Arrival(self.desk.do(door.check_in, new).id, host=host)

    def charged(self, member: int) -> None:
        if member not in self.on_account:
            self.on_account.append(member)

    def reference(self, method: FeeMethod | Method) -> str:
        return (
            str(self.chance.randrange(10**11, 10**12))
            if method in (FeeMethod.UPI, Method.UPI)
            else ""
        )
