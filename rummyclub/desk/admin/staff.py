"""Staff accounts: signing in, roles, and recovering a forgotten PIN."""

import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rummyclub.desk.admin import credentials
from rummyclub.desk.core.callers import ANY_STAFF, COMMAND_LINE, COMMITTEE, NOBODY, Caller, Role
from rummyclub.desk.core.desk import Desk, Done
from rummyclub.desk.core.floor_log import WrongRecoveryCode
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.languages import check_language
from rummyclub.desk.core.staff_list import Staff, account, everyone, own_account
from rummyclub.desk.core.topics import EVERYTHING
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput, Refusal
from rummyclub.store import tables
from rummyclub.text.messages import Message, msg, plural
from rummyclub.text.words import listed

LONGEST_NAME = 40
# The recovery code is the club's, not a person's. It is kept in the first row, active or not.
_CODE_ROW = 1
_staff = tables.staff


@dataclass(frozen=True)
class Founder:
    """The first account, which holds every role, and the club's recovery code."""

    name: str
    secret: str = field(repr=False)
    code: str = field(repr=False)


class SignedIn(NamedTuple):
    done: Done
    caller: Caller


def sign_in(desk: Desk, staff_id: int, secret: str) -> SignedIn:
    return signed_in(desk, desk.do(_sign_in, staff_id, secret))


def change_own_secret(desk: Desk, old: str, new: str) -> Done:
    return _passed(desk.do(_change_own_secret, old, new))


def recover(desk: Desk, staff_id: int, code: str, secret: str, next_code: str) -> SignedIn:
    """Give a committee member a new PIN and sign them in. `next_code` replaces the code used."""
    return signed_in(desk, desk.do(_recover, staff_id, code, secret, next_code))


def _passed(done: Done) -> Done:
    """A wrong try must be committed to count, so it becomes a refusal only afterwards."""
    if not done.id:
        raise Refusal(done.summary)
    return done


def signed_in(desk: Desk, done: Done) -> SignedIn:
    """Whoever has just proved, or founded, the account that `done` names."""
    one = desk.ask(account, _passed(done).id)
    caller = Caller(one.name, one.roles) if one else NOBODY
    return SignedIn(replace(done, changed=EVERYTHING), caller)


@use_case(ActionKind.FIRST_ACCOUNT, any_clock=True)
def first_account(work: Work, founder: Founder) -> int:
    """Open to anyone, but only while the club has no staff at all."""
    if everyone(work):
        raise Refusal(
            msg("This club already has staff. Sign in, or ask the committee for an account.")
        )
    staff_id = save_staff.run(work, Staff(founder.name, frozenset(Role)), founder.secret)
    work.write.update(_staff, _CODE_ROW, recovery=credentials.hashed_code(founder.code))
    return staff_id or 0


@use_case(ActionKind.STAFF, COMMITTEE, secrets=("secret",))
def save_staff(work: Work, one: Staff, secret: str = "") -> int:
    """Add or change an account. Without a `secret`, an old account keeps its own."""
    others = [other for other in everyone(work) if other.id != one.id]
    name = checked_name(one.name, others)
    if not one.roles:
        raise BadInput(msg("Give {name} at least one role.", name=name))
    if not any(person.on_committee for person in (one, *others)):
        raise Refusal(msg("The club needs one active committee member. Add another one first."))
    check_language(one.language, work.row(_staff, one.id)["language"] if one.id else "")
    values = {"name": name, "roles": " ".join(one.role_names), "active": int(one.active)}
    values |= {"language": one.language or None}
    if secret or not one.id:
        values |= _new_secret(secret)
    work.say(
        msg("{name} is {roles}.", name=name, roles=listed(one.role_labels))
        if one.active
        else msg("{name} is deactivated.", name=name)
    )
    if not one.id:
        return work.write.create(_staff, recovery="", **values)
    if (was := work.row(_staff, one.id)["name"]) != name:
        work.say(msg("The account was called {former}.", former=was))
    if secret:
        work.say(msg("The PIN was reset."))
    work.write.update(_staff, one.id, **values)
    return one.id


@use_case(ActionKind.RECOVERY_CODE, COMMITTEE, secrets=("code",))
def replace_code(work: Work, code: str) -> None:
    if not everyone(work):
        raise Refusal(msg("Add a committee member first: the code is for recovering their PIN."))
    work.write.update(_staff, _CODE_ROW, recovery=credentials.hashed_code(code))
    work.say(msg("The recovery code was replaced. The old one no longer works."))


@use_case(ActionKind.SIGN_IN, any_clock=True, secrets=("secret",))
def _sign_in(work: Work, staff_id: int, secret: str) -> int:
    one = account(work, staff_id)
    if one is None:
        raise Refusal(msg("That account is not active. Ask the committee."))
    if not _proves(work, one, secret):
        return 0
    work.say(msg("{name} signed in.", name=one.name))
    return staff_id


@use_case(ActionKind.OWN_PIN, *ANY_STAFF, any_clock=True, secrets=("old", "new"))
def _change_own_secret(work: Work, old: str, new: str) -> int:
    one = own_account(work)
    if one is None:
        raise Refusal(msg("Sign in with your own account to change its PIN."))
    credentials.check_secret(new)
    if not _proves(work, one, old):
        return 0
    work.write.update(_staff, one.id, **_new_secret(new))
    work.say(msg("{name} has a new PIN.", name=one.name))
    return one.id


@use_case(ActionKind.OWN_LANGUAGE, *ANY_STAFF, any_clock=True)
def choose_own_language(work: Work, code: str) -> None:
    one = own_account(work)
    if one is None:
        raise Refusal(msg("Sign in with your own account to choose its language."))
    check_language(code, one.language)
    if code != one.language:
        work.write.update(_staff, one.id, language=code or None)
    work.say(msg("{name}'s language is saved.", name=one.name))


@use_case(ActionKind.RECOVERY, any_clock=True, secrets=("code", "secret", "next_code"))
def _recover(work: Work, staff_id: int, code: str, secret: str, next_code: str) -> int:
    """The code is too long to guess, so a wrong one is logged but brings no delay."""
    one = account(work, staff_id)
    if one is None or not one.on_committee:
        raise Refusal(
            msg("The recovery code is for the committee, who can then reset any other PIN.")
        )
    credentials.check_secret(secret)
    stored = work.row(_staff, _CODE_ROW)["recovery"]
    if not credentials.matches(credentials.plain_code(code), stored):
        work.note(WrongRecoveryCode(staff_id))
        work.say(msg("That is not the club's recovery code. Each code works only once."))
        return 0
    work.write.update(_staff, staff_id, **_new_secret(secret))
    work.say(msg("{name} set a new PIN with the recovery code.", name=one.name))
    replace_code.run(work, next_code)
    return staff_id


def _proves(work: Work, one: Staff, secret: str) -> bool:
    """Whether `secret` is right. If not, the try is counted and the reason said."""
    if not secret:
        raise BadInput(msg("Type the PIN or password."))
    now, row = work.now, work.row(_staff, one.id)
    tries, left = row["wrong_tries"], row["locked_until"] - now
    if wait := min(max(left, 0), credentials.delay(tries)):
        if left > wait:
            # The clock has gone back, which must not stretch the wait.
            work.write.update(_staff, one.id, locked_until=now + wait)
        work.say(msg("Too many wrong tries for {name}.", name=one.name))
        work.say(_try_again(wait))
        return False
    if credentials.matches(secret, row["secret"]):
        work.write.update(_staff, one.id, wrong_tries=0, locked_until=0)
        return True
    wait = credentials.delay(tries + 1)
    work.write.update(_staff, one.id, wrong_tries=tries + 1, locked_until=now + wait)
    work.say(msg("Wrong PIN or password for {name}.", name=one.name))
    work.say(_try_again(wait))
    return False


def _try_again(seconds: int) -> Message:
    if not seconds:
        return msg("Try again.")
    if seconds < 120:
        return plural("Try again in {count} second.", "Try again in {count} seconds.", seconds)
    minutes = math.ceil(seconds / 60)
    return plural("Try again in {count} minute.", "Try again in {count} minutes.", minutes)


def _new_secret(secret: str) -> dict[str, str | int]:
    credentials.check_secret(secret)
    return {"secret": credentials.hashed(secret), "wrong_tries": 0, "locked_until": 0}


def checked_name(typed: str, others: list[Staff]) -> str:
    """The audit trail knows people by name, so no two may share one."""
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInput(msg("Give the person's name, in {most} letters at most.", most=LONGEST_NAME))
    taken = (NOBODY.name, COMMAND_LINE.name, *(other.name.casefold() for other in others))
    if name.casefold() in taken:
        raise BadInput(msg("The name {name} is taken. Add a surname or an initial.", name=name))
    return name
