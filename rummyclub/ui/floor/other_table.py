"""The fields that say to which table a player is going."""

from collections.abc import Callable

from rummyclub.desk.floor import players
from rummyclub.errors import BadInput, RummyClubError
from rummyclub.seating.room import Room
from rummyclub.ui.widgets.fields import Choice, Whole
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import game_text, tr, tr_sense


class OtherTable:
    """With the vote that a table in its last round must take."""

    def __init__(self, form: Form, room: Room, person: int, target: int) -> None:
        self._form, self._room, self._person = form, room, person
        others = [one for one in room.sittings if one is not room.seated(person)]
        named = [
            (f"{room.name(one)}: {game_text(one.terms.title, one.terms.stake)}", one.id)
            for one in others
        ]
        caption = tr_sense("which table", "To")
        self._to = form.add(caption, Choice(caption, named))
        self._to.choose(target)
        caption = tr("Players there who agree (G4)")
        self._votes = form.add(caption, Whole(caption))
        form.fields.setRowVisible(self._votes, any(one.last_round for one in others))

    @property
    def sitting(self) -> int:
        return self._to.value

    @property
    def votes(self) -> int | None:
        return self._votes.value if self._room.sitting(self.sitting).last_round else None

    def foresee(self, tell: Callable[[RummyClubError | None], object]) -> None:
        """Now and on each change, so that a reason is given for the rule that it would override."""

        def look() -> None:
            self._votes.setEnabled(self._room.sitting(self.sitting).last_round)
            try:
                votes = self.votes
            except BadInput as fault:
                tell(fault)
            else:
                hub = self._form.hub
                tell(hub.objection(players.change_table, self._person, self.sitting, votes))

        self._to.currentIndexChanged.connect(look)
        self._votes.textChanged.connect(look)
        look()
