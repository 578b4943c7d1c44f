"""The values that the committee may choose for each game, and the club's own games."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from rummyclub.desk.admin.rule_book import explanation, section
from rummyclub.desk.core.settings import Settings
from rummyclub.errors import BadInput
from rummyclub.rules.applicability import value_of, why_ignored
from rummyclub.rules.catalogue import BUILT_IN, changed, check_heeded, every_value, house_values
from rummyclub.rules.ruleset import HouseValueInfo, RuleSet
from rummyclub.scoring.samples import Effect, Outcome, effect
from rummyclub.text.messages import Message, from_file, joined, msg, words
from rummyclub.text.scripts import sentences_in


@dataclass(frozen=True)
class HouseChoice:
    """`usual` is the value in the game's rule file."""

    key: str
    about: HouseValueInfo
    explanation: Message
    value: int | bool
    usual: int | bool

    def matches(self, search: str) -> bool:
        """Every word must occur in its name or its meaning."""
        shown = words(joined([self.about.label, self.explanation])).casefold()
        return all(word in shown for word in search.casefold().split())


def choices(settings: Settings, game: str) -> list[HouseChoice]:
    """Only those that make a difference to this game."""
    usual = _usual(settings, game)
    return [
        HouseChoice(one.key, one.about, explanation(one.key), one.value, value_of(usual, one.key))
        for one in house_values(settings.rules(game))
    ]


def with_house(settings: Settings, game: str, values: Mapping[str, int | bool]) -> Settings:
    """`settings` with these values chosen. Only those that differ from the usual are kept.

    A value that depends on one now turned off goes back to its default.
    """
    before, usual, known = settings.rules(game), _usual(settings, game), every_value()
    if unknown := [key for key in values if not isinstance(known.get(key), HouseValueInfo)]:
        title, key = from_file(before.title), min(unknown)
        raise BadInput(msg("{title} has no house value called {key}.", title=title, key=repr(key)))
    after = changed(before, values)
    wanted = {**settings.house.get(game, {}), **values}
    differing = [key for key, value in wanted.items() if value != value_of(usual, key)]
    check_heeded(after, [key for key in differing if key in values])
    lapsed = {key for key in differing if why_ignored(after, key) and not why_ignored(before, key)}
    house = {**settings.house, game: {key: wanted[key] for key in differing if key not in lapsed}}
    return replace(settings, house={name: kept for name, kept in house.items() if kept})


def foreseen(settings: Settings, game: str, key: str, value: int | bool) -> Effect:
    """What choosing `value` would do: to a sample deal, or else to the words of the notice."""
    wanted = with_house(settings, game, {key: value})
    if sample := effect(settings.rules(game), wanted.rules(game), key):
        return sample
    story = msg("No score depends on this. A new value changes the words of the notice.")
    old, new = (_sentences(one.rules(game)) for one in (settings, wanted))
    if old == new:
        return Effect(story, ())
    gone, come = (one for one in old if one not in new), (one for one in new if one not in old)
    return Effect(story, (Outcome(msg("The notice"), _or_silent(gone), _or_silent(come)),))


def _sentences(rules: RuleSet) -> list[str]:
    """The game's part of the notice, in the reader's language."""
    return [one for clause in section(rules) for one in sentences_in(words(clause.text))]


def _or_silent(sentences: Iterable[str]) -> Message:
    return joined(sentences) or msg("Nothing is said.")


def _usual(settings: Settings, game: str) -> RuleSet:
    return replace(settings, house={}).rules(game)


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
