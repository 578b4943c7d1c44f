"""The usual reasons for an action or an override, offered so that nobody has to type one."""

from rummyclub.desk.core.kinds import ActionKind
from rummyclub.text.messages import Message, msg

_BY_MISTAKE = msg("Entered by mistake")
_WRONG_PERSON = msg("Wrong person")
_WRONG_AMOUNT = msg("Wrong amount")
_TWICE = msg("Entered twice")
_COMMITTEE = msg("The committee allowed it")
_AGREED = msg("The table agreed")
_UNWELL = msg("Unwell")
_CALLED_HOME = msg("Called home")
_COUNTED_WRONGLY = msg("Counted wrongly")
_NAMESAKE = msg("A namesake was chosen")
_ALREADY_HAPPENED = msg("It has already happened")

_FOR_ACTION: dict[ActionKind, tuple[Message, ...]] = {
    ActionKind.ADMISSION_CANCELLED: (_WRONG_PERSON, _NAMESAKE, msg("Did not come in")),
    ActionKind.BANKED: (msg("The day's takings"), msg("Too much cash in the drawer")),
    ActionKind.BOUNCE: (msg("Not enough funds"), msg("Signature differs"), msg("Payment stopped")),
    ActionKind.CASE_STEP: (
        msg("The member admits it"),
        msg("No reply came in time"),
        msg("The member did not come"),
        msg("The complaint was withdrawn"),
    ),
    ActionKind.CORRECTION: (
        msg("Typed wrongly"),
        _COUNTED_WRONGLY,
        msg("Wrong player's column"),
        msg("Wrong table"),
        _TWICE,
    ),
    ActionKind.DAY_REOPENED: (msg("Closed too soon"), msg("Something was left out")),
    ActionKind.DECISION: (
        msg("Heard both sides"),
        msg("Borne out by the other players"),
        msg("Not borne out"),
        msg("Settled between the players"),
    ),
    ActionKind.FLOAT: (msg("Opening float"), msg("More change was needed")),
    ActionKind.KITTY_COUNT: (
        _COUNTED_WRONGLY,
        msg("Wrong change was given"),
        msg("The cause was not found"),
    ),
    ActionKind.MISSED_DEAL: (msg("Missed at the time"), msg("Saved at another table")),
    ActionKind.PAID_OUT: (msg("Tea and snacks"), msg("New cards"), msg("Cleaning"), msg("Repairs")),
    ActionKind.PAYMENT_MARKED: (msg("Marked paid by mistake"), msg("Paid since"), _WRONG_PERSON),
    ActionKind.PLAYER_EXCHANGED: (_NAMESAKE, msg("Wrong member number"), _WRONG_PERSON),
    ActionKind.RECOUNT: (_COUNTED_WRONGLY, msg("Typed wrongly"), msg("More cash was found")),
    ActionKind.REFUND: (msg("Paid too much"), msg("Paid twice"), msg("The charge was waived")),
    ActionKind.SUBSTITUTE: (_UNWELL, _CALLED_HOME, msg("Urgent phone call")),
    ActionKind.TERMS: (msg("Opened on the wrong terms"), msg("The table agreed to change")),
    ActionKind.UNDO: (_BY_MISTAKE, _WRONG_PERSON, msg("Wrong table"), _WRONG_AMOUNT, _TWICE),
    ActionKind.VOID_RECEIPT: (_WRONG_PERSON, _WRONG_AMOUNT, _TWICE, msg("The money never came")),
    ActionKind.WAIVER: (_WRONG_PERSON, msg("An emergency call"), msg("First time"), _COMMITTEE),
    ActionKind.WRITE_OFF: (
        msg("No longer a member"),
        msg("Too small to collect"),
        msg("The committee decided so"),
    ),
}

# Each game's part of the book numbers its table rules alike, so 27.3 and 21.3 are both ".3".
_FOR_CLAUSE: dict[str, tuple[Message, ...]] = {
    ".1": (msg("They changed turns"), _AGREED),
    ".2": (_AGREED, _ALREADY_HAPPENED),
    ".3": (msg("Those waiting agreed"), msg("The one ahead is not here"), _ALREADY_HAPPENED),
    ".5": (_AGREED, _UNWELL, _CALLED_HOME, msg("Has already gone")),
    "G4": (_AGREED, _ALREADY_HAPPENED),
    "G5": (msg("The re-deal has been played"), _AGREED),
    "G22": (_AGREED, _UNWELL, msg("Has already gone")),
    "G29": (msg("Was announced at the start"), _AGREED),
}
_FOR_ANY_RULE = (_AGREED, _COMMITTEE, _ALREADY_HAPPENED)
_FOR_NO_RULE = (msg("Checked, and it is right"), msg("The players agreed"), _COMMITTEE)


def for_action(kind: ActionKind) -> tuple[Message, ...]:
    return _FOR_ACTION.get(kind, (_BY_MISTAKE, _COMMITTEE))


def for_override(clause: str) -> tuple[Message, ...]:
    """Why staff go ahead against this clause. A refusal with no clause is the app's own caution."""
    if not clause:
        return _FOR_NO_RULE
    _, dot, number = clause.partition(".")
    return _FOR_CLAUSE.get(dot + number or clause, _FOR_ANY_RULE)
