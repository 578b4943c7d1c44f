"""What must be on the sheet before players leave it, and whether they are ahead."""

from collections.abc import Mapping, Sequence

from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.play import posting, sheets
from rummyclub.desk.play.sheets import SheetLine, SittingSheets
from rummyclub.errors import BadInput, Refusal
from rummyclub.limits import COUNTED, RESULT
from rummyclub.money import accounts
from rummyclub.scoring.game import Event, EventKind, nets
from rummyclub.seating.room import Sitting
from rummyclub.seating.rotation import with_game
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import joined, msg


class InCounters(int):
    """A result given as the paise of counters a player holds, not as points."""


Results = Mapping[int, int]


class ResultsNeeded(Refusal):
    """The table keeps its own score, and these players' net results are not entered."""

    def __init__(self, sitting: int, people: Sequence[int], names: Mapping[int, str]) -> None:
        listed = joined((names[person] for person in people), ", ")
        super().__init__(
            msg("This table keeps its own score. Enter the net result of {names}.", names=listed)
        )
        self.sitting = sitting
        self.people = tuple(people)


def enter_final_results(
    work: Work, sitting_id: int, people: Sequence[int], results: Results | None
) -> Sitting:
    """Enter these players' net results, or take them out of a game that they are still in."""
    scores = sheets.sitting_sheets(work, sitting_id)
    sitting, results = scores.sitting, results or {}
    if sitting.terms.own_score and people:
        if missing := [person for person in people if person not in results]:
            raise ResultsNeeded(sitting_id, missing, work.names(missing))
        entries = {person: str(_points(work, scores, person, results[person])) for person in people}
        posting.append(work, scores, SheetLine(Event(EventKind.RESULT, entries)))
    elif sitting.in_game:
        standing = scores.sheet.standing
        if len(people) == len(sitting.seats):
            standing, _ = posting.append(work, scores, SheetLine(Event(EventKind.ABANDON)))
        for person in people:
            if person in (standing.playing or ()):
                leaves = SheetLine(Event(EventKind.RETIRE, {person: "LEFT"}))
                standing, _ = posting.append(work, sheets.sitting_sheets(work, sitting_id), leaves)
        sitting = with_game(sitting, standing.playing)
    return sitting


def _points(view: View, scores: SittingSheets, person: int, result: int) -> int:
    if not isinstance(result, InCounters):
        RESULT.check(result)
        return result
    COUNTED.check(result)
    stake = scores.sitting.terms.stake
    if not stake:
        raise BadInput(msg("This table plays for points only, so give the result in points."))
    gain = result - view.balance(accounts.play(scores.sitting.id, person))
    if gain % stake:
        raise BadInput(
            msg(
                "{name}'s counters differ from the book by {amount}, which is not a whole "
                "number of points at {stake}.",
                name=view.name(person),
                amount=rupees(abs(gain)),
                stake=rupees(stake),
            )
        )
    RESULT.check(gain // stake)
    return gain // stake


def net(view: View, sitting: Sitting, person: int) -> int:
    """Above zero if the player is ahead over their stint, at this table and those before it."""
    paise = points = 0
    for sitting_id in {sitting.id, *sitting.seat(person).stint.earlier}:
        for sheet in sheets.sitting_sheets(view, sitting_id).sheets:
            paise += nets(sheet.standing.flows)[person]
            points += sheet.standing.totals.get(person, 0)
    return paise or (0 if sitting.terms.stake else points)
