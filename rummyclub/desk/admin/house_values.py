"""The values that the committee may choose for each game, and the club's own games."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rummyclub.desk.admin.rule_book import explanation
from rummyclub.desk.core.settings import Settings
from rummyclub.errors import BadInput
from rummyclub.rules.catalogue import BUILT_IN, house_values
from rummyclub.rules.ruleset import GameFormat, HouseValueInfo, RuleSet
from rummyclub.text.messages import Message, from_file, msg

_WITH_DROPS = (GameFormat.POINTS, GameFormat.POOL, GameFormat.RAPID)


@dataclass(frozen=True)
class HouseChoice:
    """`usual` is the value in the game's rule file."""

    key: str
    about: HouseValueInfo
    explanation: Message
    value: int | bool
    usual: int | bool


def choices(settings: Settings, game: str) -> list[HouseChoice]:
    """Only those that make a difference to this game."""
    rules = settings.rules(game)
    usual = {one.key: one.value for one in house_values(replace(settings, house={}).rules(game))}
    return [
        HouseChoice(one.key, one.about, explanation(one.key), one.value, usual[one.key])
        for one in house_values(rules)
        if _matters(one.key, rules)
    ]


def with_house(settings: Settings, game: str, values: Mapping[str, int | bool]) -> Settings:
    """`settings` with these values chosen. Only those that differ from the usual are kept."""
    offered = {one.key: one for one in choices(settings, game)}
    if unknown := values.keys() - offered.keys():
        title, key = from_file(settings.rules(game).title), min(unknown)
        raise BadInput(msg("{title} has no house value called {key}.", title=title, key=repr(key)))
    wanted = {**settings.house.get(game, {}), **values}
    replace(settings, house={game: wanted}).rules(game)
    kept = {k: v for k, v in wanted.items() if k not in offered or v != offered[k].usual}
    house = {**settings.house, game: kept}
    return replace(settings, house={name: chosen for name, chosen in house.items() if chosen})


def with_own_game(settings: Settings, rules: RuleSet) -> Settings:
    """`settings` offering a club's own rule file, in place of any earlier one of its name."""
    if rules.name.lower() in BUILT_IN:
        raise BadInput(
            msg("{name} is a built-in game. Give the rule file another name.", name=rules.name)
        )
    others = (settings.rules(game) for game in settings.known_games if game != rules.name)
    if any(other.title.casefold() == rules.title.casefold() for other in others):
        raise BadInput(
            msg(
                "There is already a game called {title}. Give the file a new title.",
                title=rules.title,
            )
        )
    return replace(
        settings,
        games=tuple(dict.fromkeys((*settings.games, rules.name))),
        own_games={**settings.own_games, rules.name: rules},
        house={game: chosen for game, chosen in settings.house.items() if game != rules.name},
    )


def _matters(key: str, rules: RuleSet) -> bool:
    table, form = rules.table, rules.format
    if key.partition(".")[0] in ("hand", "scoring") and form in (
        GameFormat.BASIC,
        GameFormat.RUMMIKUB,
    ):
        return False
    return {
        "hand.jokers_with_jackpots": bool(rules.hand and rules.hand.wins_by_jackpots),
        "scoring.pack": form in _WITH_DROPS,
        "scoring.middle_pack": form in _WITH_DROPS,
        "scoring.entry_double_times": form == GameFormat.POINTS,
        "scoring.packs_doubled": form == GameFormat.POINTS,
        "scoring.value_cards": form in (GameFormat.POINTS, GameFormat.RAPID),
        "table.cut_deals": table.splits,
        "table.newcomer_sits_out": table.seats > table.dealt_in,
        "table.lowest_move": table.splits,
        "table.free_below": table.splits,
        "table.own_score": form == GameFormat.POINTS,
        "prize.entry": form in (GameFormat.POOL, GameFormat.BEST_OF),
        "prize.flakes_a_point": form == GameFormat.RAPID,
        "prize.tie_break": form == GameFormat.BEST_OF,
        "pool.share_equally": bool(rules.pool and rules.pool.shares_itself),
    }.get(key, True)
