"""The words above and below each player's column."""

from collections.abc import Mapping, Sequence

from rummyclub.desk.play.deals import due_to_play
from rummyclub.desk.play.sheets import Sheet, SittingSheets
from rummyclub.scoring.game import nets
from rummyclub.seating import rotation
from rummyclub.text.amounts import rupees
from rummyclub.ui.floor.faces import felt_lines
from rummyclub.ui.score.grid import Heading
from rummyclub.ui.score.history import points_text
from rummyclub.ui.words import day_text, game_text, tr


def headings(
    record: SittingSheets, sheet: Sheet, players: Sequence[int], names: Mapping[int, str]
) -> dict[int, Heading]:
    standing, sitting = sheet.standing, record.sitting
    gained, due = nets(standing.flows), due_to_play(record)
    live = not record.closed and sheet is record.sheet and not standing.over
    dealer = rotation.dealer(sitting)

    def place(player: int) -> str:
        if player not in sitting.people:
            return tr("left")
        if sitting.seat(player).away:
            return tr("away")
        if player == rotation.sitting_out(sitting):
            return tr("sits out")
        return tr("deals") if player == dealer and player in due else ""

    return {
        player: Heading(
            names[player],
            " · ".join(filter(None, (standing.status.get(player), place(player) * live))),
            points_text(standing.totals.get(player, 0), signed=not standing.low_wins),
            rupees(gained[player], sign=True) if sitting.terms.stake else "",
            "OUT" if live and player in sitting.people and player not in due else "",
        )
        for player in players
    }


def about(record: SittingSheets, sheet: Sheet) -> str:
    terms = record.sitting.terms
    state = felt_lines(record.sitting)[1]
    parts = (
        game_text(terms.title, terms.stake),
        tr("neighbours are jokers") * terms.neighbours,
        tr("settled, {}").format(day_text(record.day)) if record.closed else state.lower(),
        tr("PAUSED") * (record.sitting.paused_at is not None and not record.closed),
        sheet.standing.headline,
    )
    return " · ".join(filter(None, parts))
