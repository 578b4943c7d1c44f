"""The club's own choices. They are stored by these names: add with a default, rename none."""

from dataclasses import dataclass, field
from datetime import date

from rummyclub.errors import BadInput, Refusal
from rummyclub.money.accounts import FeeMethod
from rummyclub.money.fees import FeePeriod, Rate
from rummyclub.money.prices import ChargeItem, TaxRule
from rummyclub.rules.catalogue import BUILT_IN, changed, load_rules
from rummyclub.rules.ruleset import RuleSet
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import from_file, msg

PACK_INDICES = (2, 4)


@dataclass(frozen=True)
class NamedAccount:
    """One of the club's bank accounts, or a kind of expense. The plain one, 0, is not listed."""

    id: int
    name: str
    # It is no longer offered, but past entries keep its name.
    retired: bool = False


@dataclass(frozen=True)
class Settings:
    """Amounts are paise."""

    # Empty while first-run set-up is still to do.
    name: str = ""
    address: str = ""
    # Those that the club offers, by the names of their rule files.
    games: tuple[str, ...] = ("club-21", "club-27", "club-13")
    # No table plays for money.
    points_only: bool = False
    # The usual stakes, a point or a flake, and the highest that a table may agree.
    stakes: tuple[int, ...] = (100, 200)
    stake_ceiling: int = 1000
    # What a member pays to play (G24), and a guest each day, where no dated rate applies.
    card_fee: int = 0
    card_fee_period: FeePeriod = FeePeriod.DAILY
    guest_fee: int = 0
    fee_rates: tuple[Rate, ...] = ()
    # Visits once did not record their fee's period. This keeps it, once the club has changed it.
    former_fee_period: FeePeriod | None = None
    # What else staff may charge for.
    charge_items: tuple[ChargeItem, ...] = ()
    # Empty for a club that is not registered for GST.
    gstin: str = ""
    tax_rules: tuple[TaxRule, ...] = ()
    # How a fee is met unless the attendant says otherwise.
    fee_method: FeeMethod = FeeMethod.ACCOUNT
    # Where members' UPI payments go. Without it no payment code is shown.
    upi_address: str = ""
    # What cash is paid out for, and where money is banked.
    expense_accounts: tuple[NamedAccount, ...] = ()
    bank_accounts: tuple[NamedAccount, ...] = ()
    # For each offence under G1 or G2.
    phone_fine: int = 100_00
    # The hour of the morning at which a day that nobody closed ends.
    day_ends_at: int = 5
    # A deal entered on a table's phone waits until another player has accepted it.
    second_player_accepts: bool = True
    # The network that phones must join, for printing beside the tables' codes.
    wifi_name: str = ""
    # The company in Tally, if it is not called as the club is, and ledgers by accounts' keys.
    tally_company: str = ""
    ledger_names: dict[str, str] = field(default_factory=dict)
    # How many corners of the club's cards carry the rank and suit.
    pack_indices: int = 2
    # The code of the usual language: that of the sign-in, and of anyone who has not chosen.
    language: str = "en"
    # Each game's changed house values, as `{"club-21": {"scoring.pack": 25}}`.
    house: dict[str, dict[str, int | bool]] = field(default_factory=dict)
    # The club's own rule files, by name.
    own_games: dict[str, RuleSet] = field(default_factory=dict)

    @property
    def fee_schedule(self) -> tuple[Rate, ...]:
        return (
            Rate(date.min, self.card_fee, FeePeriod(self.card_fee_period)),
            Rate(date.min, self.guest_fee, guests=True),
            *self.fee_rates,
        )

    @property
    def known_games(self) -> tuple[str, ...]:
        return (*BUILT_IN, *self.own_games)

    @property
    def offered_stakes(self) -> tuple[int, ...]:
        return (0,) if self.points_only else self.stakes

    def rules(self, game: str) -> RuleSet:
        """A game with the house values now in force."""
        if game not in self.known_games:
            raise BadInput(msg("There is no game called {game}.", game=repr(game)))
        base = self.own_games.get(game) or load_rules(game)
        return changed(base, self.house[game]) if self.house.get(game) else base

    def offered(self) -> dict[str, RuleSet]:
        return {game: self.rules(game) for game in self.games}

    def check_play(self, game: str, stake: int) -> None:
        if game not in self.games:
            raise Refusal(
                msg("The club does not offer {game}.", game=from_file(self.rules(game).title))
            )
        if self.points_only and stake:
            raise Refusal(msg("The club plays for points only, so the stake must be zero."))
        if not 0 <= stake <= self.stake_ceiling:
            raise Refusal(
                msg(
                    "The club's highest stake is {ceiling}, not {stake}.",
                    ceiling=rupees(self.stake_ceiling),
                    stake=rupees(stake),
                )
            )
