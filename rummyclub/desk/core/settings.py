"""The club's own choices. They are stored by these names: add with a default, rename none."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from rummyclub.errors import BadInput, Refusal
from rummyclub.rules.catalogue import BUILT_IN, changed, load_rules
from rummyclub.rules.ruleset import RuleSet
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, msg


class FeePeriod(StrEnum):
    """How long a member's card fee lasts."""

    DAILY = "daily"
    MONTHLY = "monthly"

    @property
    def label(self) -> Message:
        match self:
            case FeePeriod.DAILY:
                return msg("each day of play")
            case FeePeriod.MONTHLY:
                return msg("once a month")


@dataclass(frozen=True)
class Settings:
    """Amounts are paise. An empty `name` means that first-run set-up is still to do.

    `house` holds each game's changed values, as `{"club-21": {"scoring.pack": 25}}`, and
    `own_games` the club's own rule files.
    """

    name: str = ""
    address: str = ""
    games: tuple[str, ...] = ("club-21", "club-27", "club-13")
    points_only: bool = False
    stakes: tuple[int, ...] = (100, 200)
    stake_ceiling: int = 1000
    card_fee: int = 0
    card_fee_period: FeePeriod = FeePeriod.DAILY
    guest_fee: int = 0
    fee_method: Literal["account", "cash"] = "account"
    phone_fine: int = 100_00
    day_ends_at: int = 5
    house: dict[str, dict[str, int | bool]] = field(default_factory=dict)
    own_games: dict[str, RuleSet] = field(default_factory=dict)

    @property
    def known_games(self) -> tuple[str, ...]:
        return (*BUILT_IN, *self.own_games)

    @property
    def offered_stakes(self) -> tuple[int, ...]:
        return (0,) if self.points_only else self.stakes

    def rules(self, game: str) -> RuleSet:
        """A game with the house values now in force."""
        if game not in self.known_games:
            raise BadInput(f"There is no game called {game!r}.")
        base = self.own_games.get(game) or load_rules(game)
        return changed(base, self.house[game]) if self.house.get(game) else base

    def offered(self) -> dict[str, RuleSet]:
        return {game: self.rules(game) for game in self.games}

    def check_play(self, game: str, stake: int) -> None:
        if game not in self.games:
            raise Refusal(f"The club does not offer {self.rules(game).title}.")
        if self.points_only and stake:
            raise Refusal("The club plays for points only, so the stake must be zero.")
        if not 0 <= stake <= self.stake_ceiling:
            raise Refusal(
                f"The club's highest stake is {rupees(self.stake_ceiling)}, not {rupees(stake)}."
            )
