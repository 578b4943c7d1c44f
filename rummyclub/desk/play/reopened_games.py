"""A correction may show that a finished game was not over after all."""

from rummyclub.desk.core.work import Work
from rummyclub.desk.play.sheets import Sheet, SittingSheets
from rummyclub.errors import Refusal
from rummyclub.text.messages import msg


class GameWouldResume(Refusal):
    """A correction would leave a game unfinished, after the table has closed or begun another."""


def check_ending(work: Work, scores: SittingSheets, sheet: Sheet, *, end_game: bool) -> None:
    """Posting ends a game that cannot be played on, which must be what the user asked for."""
    if sheet is scores.sheet:
        step = msg("Take back the close with Ctrl+Z or under Recent actions, F8.")
    elif scores.closed:
        step = msg("Take back the close and the new game with Ctrl+Z or under Recent actions, F8.")
    else:
        step = msg("Take back the new game with Ctrl+Z or under Recent actions, F8.")
    refusal = GameWouldResume(
        msg(
            "With this correction the game is not over. {step} Then correct the deal and play on. "
            "If it is too late for that, the game can be ended early, and any pot shared by those "
            "still in.",
            step=step,
        ),
        overridable=True,
    )
    if not end_game:
        raise refusal
    with work.overridable(scores.sitting.id):
        raise refusal
    work.say(msg("The game could not be played on, so it is ended early."))


def say_resumed(work: Work, scores: SittingSheets, playing: tuple[int, ...]) -> None:
    work.say(msg("The game is not over, and play goes on."))
    for name in work.names(p for p in playing if p not in scores.sitting.people).values():
        work.say(
            msg(
                "{name} is still in it but has left the table. "
                "Take that back under Recent actions, F8, or record that they leave the game.",
                name=name,
            )
        )
