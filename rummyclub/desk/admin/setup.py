"""Setting the club up: its settings and its physical tables."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from zoneinfo import ZoneInfo, available_timezones

import sqlalchemy as sa

from rummyclub.desk.admin import staff
from rummyclub.desk.admin.tariff_checks import checked_tariff
from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.floor_log import ZoneChanged
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.languages import check_language
from rummyclub.desk.core.settings import PACK_INDICES, Settings
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput, Refusal
from rummyclub.money.upi import checked_address
from rummyclub.rules.applicability import value_of
from rummyclub.rules.catalogue import BUILT_IN, check_heeded, every_value
from rummyclub.scoring.game import Game
from rummyclub.scoring.replay import replay
from rummyclub.store import tables
from rummyclub.store.writer import to_json
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, from_file, joined, msg, plural

MOST_TABLES = 30
LATEST_DAY_END = 11
# What the audit trail calls each setting, but for the house values.
_SETTING_NAMES = {
    "name": msg("name"),
    "address": msg("address"),
    "games": msg("games"),
    "points_only": msg("points only"),
    "stakes": msg("stakes"),
    "stake_ceiling": msg("stake ceiling"),
    "card_fee": msg("card fee"),
    "card_fee_period": msg("card fee period"),
    "guest_fee": msg("guest fee"),
    "fee_rates": msg("fee schedule"),
    "charge_items": msg("other charges"),
    "gstin": msg("GSTIN"),
    "tax_rules": msg("GST rates"),
    "fee_method": msg("fee method"),
    "upi_address": msg("the UPI address"),
    "expense_accounts": msg("expense accounts"),
    "bank_accounts": msg("bank accounts"),
    "phone_fine": msg("phone fine"),
    "day_ends_at": msg("day ends at"),
    "tally_company": msg("the company in Tally"),
    "ledger_names": msg("the ledgers' names"),
    "own_games": msg("own games"),
    "second_player_accepts": msg("acceptance by a second player"),
    "pack_indices": msg("the corners of the cards"),
    "language": msg("the usual language"),
    "wifi_name": msg("the Wi-Fi's name"),
}


@query()
def table_names(view: View) -> list[str]:
    return [table.name for table in view.room.tables]


@use_case(ActionKind.FIRST_RUN)
def found_club(work: Work, new: Settings, names: Sequence[str], founder: staff.Founder) -> int:
    """All of first-run set-up, or none of it. Returns the first account."""
    staff_id = staff.first_account.run(work, founder)
    save_settings.run(work, new)
    set_tables.run(work, names)
    work.sentences = [
        (
            msg(
                "{club} is set up, with {name} on the committee.",
                club=work.settings.name,
                name=founder.name,
            )
        )
    ]
    return staff_id or 0


@use_case(ActionKind.FIRST_ACCOUNT, any_clock=True)
def staff_club(work: Work, language: str, founder: staff.Founder) -> int:
    """First-run set-up for a club that already has its settings and tables."""
    staff_id = staff.first_account.run(work, founder)
    if language != work.settings.language:
        save_settings.run(work, replace(work.settings, language=language))
    return staff_id or 0


def check_settings(new: Settings) -> None:
    """Refuse what could not be saved, naming the first fault."""
    if fault := next(_faults(new), None):
        raise BadInput(fault)
    for game in {*new.games, *new.house, *new.own_games}:
        replay(Game(new.rules(game), 0, (1, 2)), ())


@use_case(ActionKind.SETTINGS, COMMITTEE)
def save_settings(work: Work, new: Settings) -> None:
    """Tables in play keep the values they opened with."""
    new = replace(new, name=new.name.strip(), stakes=tuple(sorted(set(new.stakes))))
    address = new.upi_address.strip()
    new = replace(new, upi_address=address and checked_address(address))
    check_settings(new)
    check_language(new.language, work.settings.language)
    for game, values in new.house.items():
        # An earlier release may have stored a value that does nothing. Only new ones are refused.
        stored = work.settings.house.get(game, {})
        check_heeded(new.rules(game), [key for key in values if values[key] != stored.get(key)])
    new = checked_tariff(work.settings, new, work.day)
    differences = joined(_differences(work.settings, new), "; ")
    if new != work.settings:
        work.write.update(tables.setting, 1, value=to_json(new))
        work.settings = new
    work.say(
        msg("Settings saved: {differences}.", differences=differences)
        if differences
        else msg("Settings saved: no change.")
    )


def _differences(old: Settings, new: Settings) -> Iterator[Message]:
    """House values are named one by one, since they change what players pay."""
    for name in (field.name for field in fields(Settings)):
        if name not in ("house", "former_fee_period") and getattr(new, name) != getattr(old, name):
            yield _SETTING_NAMES[name]
    for game in new.known_games:
        if game in old.known_games and old.house.get(game) != new.house.get(game):
            rules, before = new.rules(game), old.rules(game)
            for key, about in every_value().items():
                chosen = key in old.house.get(game, {}) or key in new.house.get(game, {})
                if chosen and value_of(rules, key) != value_of(before, key):
                    yield msg(
                        "“{label}” is now {value} in {game}",
                        label=about.label,
                        value=_in_words(value_of(rules, key)),
                        game=from_file(rules.title),
                    )


def _in_words(value: int | bool) -> Message | int:
    if isinstance(value, bool):
        return msg("yes") if value else msg("no")
    return value


def _faults(new: Settings) -> Iterator[Message]:
    if not new.name.strip():
        yield (msg("Give the club's name."))
    if not new.games:
        yield (msg("Offer at least one game."))
    if not new.offered_stakes:
        yield (msg("Give at least one stake, or choose points only."))
    if max(new.offered_stakes, default=0) > new.stake_ceiling:
        yield (
            msg(
                "A stake of {stake} is above the ceiling of {ceiling}.",
                stake=rupees(max(new.stakes)),
                ceiling=rupees(new.stake_ceiling),
            )
        )
    if min(new.card_fee, new.guest_fee, new.phone_fine, new.stake_ceiling, *new.stakes) < 0:
        yield (msg("No fee, fine or stake can be below zero."))
    if not 0 <= new.day_ends_at <= LATEST_DAY_END:
        yield (msg("The club day must end between midnight and {hour}:00.", hour=LATEST_DAY_END))
    if new.pack_indices not in PACK_INDICES:
        yield msg("A card shows its rank and suit in two corners or in four.")
    for name in set(new.own_games) & set(BUILT_IN):
        yield (msg("{name} is a built-in game. Give the rule file another name.", name=name))


def checked_tables(typed: Sequence[str]) -> list[str]:
    names = [" ".join(name.split()) for name in typed]
    if not 1 <= len(names) <= MOST_TABLES:
        raise BadInput(msg("A room has from 1 to {most} tables.", most=MOST_TABLES))
    if not all(names) or len({name.casefold() for name in names}) < len(names):
        raise BadInput(msg("Give each table a name of its own."))
    return names


@use_case(ActionKind.ROOM, COMMITTEE)
def set_tables(work: Work, names: Sequence[str]) -> None:
    """Name the room's tables in order. Any beyond these are put away, keeping their history."""
    names = checked_tables(names)
    for sitting in work.room.sittings:
        if sitting.table > len(names):
            raise Refusal(
                msg("{table} is in play, so it cannot be put away.", table=work.room.name(sitting))
            )
    rows = {row.id: row for row in work.rows(sa.select(tables.room_table))}
    for number, name in enumerate(names, 1):
        if number not in rows:
            work.write.create(tables.room_table, id=number, name=name, reserved_for="", active=1)
        elif (rows[number].name, rows[number].active) != (name, 1):
            work.write.update(tables.room_table, number, name=name, active=1)
    for number, row in rows.items():
        if number > len(names) and row.active:
            work.write.update(tables.room_table, number, active=0)
    work.reread_room()
    work.say(plural("The room has {count} tables.", "The room has {count} tables.", len(names)))


@use_case(ActionKind.TIME_ZONE, COMMITTEE)
def set_zone(work: Work, name: str) -> None:
    """Entries keep their days. Their times are shown in the new zone."""
    if name not in zone_names():
        raise BadInput(
            msg("There is no time zone called {name}. India's is Asia/Kolkata.", name=repr(name))
        )
    if name == work.zone.key:
        work.say(msg("The club's time zone is already {name}.", name=name))
        return
    work.note(ZoneChanged(was=work.zone.key, now=name))
    work.say(
        msg("The club's time zone is now {name}. It was {former}.", name=name, former=work.zone.key)
    )
    work.next_day = work.day
    work.zone = ZoneInfo(name)


def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})
