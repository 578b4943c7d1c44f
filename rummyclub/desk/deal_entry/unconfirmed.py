"""The cards read from a photograph, while a person puts them right."""

from dataclasses import dataclass, replace

from rummyclub.desk.deal_entry.photographs import Position
from rummyclub.rules.cards import Card
from rummyclub.vision.reading import Found, Reading


@dataclass(eq=False)
class Slot:
    # None is a place to fill.
    card: Card | None
    doubtful: bool = False
    # Where it lies in the picture, unless the person added it.
    found: Found | None = None

    @property
    def changed(self) -> bool:
        """Whether the person gave this card, and not the reader."""
        return not self.found or self.card != self.found.card


class UnconfirmedCards:
    """Choosing the position after the last card of a group adds to that group.

    The last group is always empty, so that a card can be added to a new group or moved to one.
    """

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.chosen: Position | None = None
        self._earlier: list[tuple[list[list[Slot]], Position | None]] = []
        self._lay_as_read()

    def _lay_as_read(self) -> None:
        self.groups = [
            [Slot(one.card, one.doubtful, one) for one in group] for group in self.reading.groups
        ]
        self._settle(None)

    def start_again(self) -> None:
        self._remember()
        self._lay_as_read()

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        if self._earlier:
            self.groups, self.chosen = self._earlier.pop()

    def _remember(self) -> None:
        copies = [[replace(slot) for slot in group] for group in self.groups]
        self._earlier.append((copies, self.chosen))

    @property
    def cards(self) -> list[list[Card | None]]:
        return [[slot.card for slot in group] for group in self.groups]

    @property
    def slots(self) -> dict[Position, Slot]:
        return {
            (number, place): slot
            for number, group in enumerate(self.groups)
            for place, slot in enumerate(group)
        }

    @property
    def slot(self) -> Slot | None:
        """The chosen card."""
        return self.slots.get(self.chosen) if self.chosen else None

    def typed(self, *, grouped: bool) -> str:
        """As the same cards would be typed."""
        groups = (" ".join(map(str, group)) for group in self.cards if group)
        return (" | " if grouped else " ").join(groups)

    def step(self, by: int) -> None:
        every = [
            (n, place) for n, group in enumerate(self.groups) for place in range(len(group) + 1)
        ]
        at = every.index(self.chosen) + by if self.chosen else min(by, 0)
        self.chosen = every[at % len(every)]

    def put(self, card: Card) -> None:
        """Change the chosen card, or add one where that was chosen."""
        if slot := self.slot:
            self._remember()
            slot.card, slot.doubtful = card, False
        elif self.chosen:
            self._remember()
            self.groups[self.chosen[0]].append(slot := Slot(card))
            self._settle(slot)
            self.step(1)

    def remove(self) -> None:
        if self.chosen and (slot := self.slot):
            self._remember()
            self.groups[self.chosen[0]].remove(slot)
            self._settle(None)

    def move_to(self, number: int) -> None:
        if self.chosen and (slot := self.slot) and 0 <= number < len(self.groups):
            self._remember()
            self.groups[self.chosen[0]].remove(slot)
            self.groups[number].append(slot)
            self._settle(slot)

    def split_or_join(self) -> None:
        """Begin a group at the chosen card. If one begins there, join it to the one before."""
        if not (self.chosen and (slot := self.slot)) or self.chosen == (0, 0):
            return
        self._remember()
        number, place = self.chosen
        group = self.groups[number]
        if place:
            self.groups[number : number + 1] = [group[:place], group[place:]]
        else:
            self.groups[number - 1].extend(self.groups.pop(number))
        self._settle(slot)

    def _settle(self, chosen: Slot | None) -> None:
        self.groups = [*filter(None, self.groups), []]
        self.chosen = next(
            (position for position, slot in self.slots.items() if slot is chosen), None
        )
