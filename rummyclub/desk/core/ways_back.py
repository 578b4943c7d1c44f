"""How each kind of action is put right. A use case cannot be defined without its entry here."""

from dataclasses import dataclass

from rummyclub.desk.core.kinds import ActionKind as Kind
from rummyclub.text.messages import Message, msg


@dataclass(frozen=True)
class Undone:
    """Undo takes it back on its own day. `later` says what to do once that is too late."""

    later: Message


@dataclass(frozen=True)
class Amended:
    """Another action supersedes it."""

    how: Message


@dataclass(frozen=True)
class Final:
    why: Message


WayBack = Undone | Amended | Final


def _each(way: WayBack, *kinds: Kind) -> dict[Kind, WayBack]:
    return dict.fromkeys(kinds, way)


WAYS_BACK: dict[Kind, WayBack] = {
    **_each(
        Undone(msg("On the Floor, cancel the admission or put the right person in their place.")),
        *(Kind.CHECK_IN, Kind.SEAT, Kind.QUEUE, Kind.ADMISSION_CANCELLED, Kind.PLAYER_EXCHANGED),
    ),
    **_each(
        Undone(msg("Admit or seat the person again on the Floor.")),
        *(Kind.CHECK_OUT, Kind.LEAVE, Kind.LEAVE_QUEUE, Kind.CHANGE_TABLE),
    ),
    **_each(
        Undone(msg("Choose the opposite, or the same again, from the seat's or the table's menu.")),
        *(Kind.AWAY, Kind.ANNOUNCE, Kind.SUBSTITUTE, Kind.PAUSE, Kind.LAST_ROUND, Kind.REDRAW),
        *(Kind.RESERVATION, Kind.DECLINE_KITTY, Kind.DEAL_COUNTED),
    ),
    **_each(
        Undone(msg("In the table's menu, choose “Wrong stake or game…” or “Wrong table number…”.")),
        Kind.OPEN_TABLE,
    ),
    **_each(Undone(msg("In the table's menu, choose “Wrong stake or game…”.")), Kind.TERMS),
    **_each(Undone(msg("In the table's menu, choose “Wrong table number…”.")), Kind.TABLE_NUMBER),
    **_each(Undone(msg("Move the players one by one, from their seats.")), Kind.SPLIT, Kind.MERGE),
    **_each(
        Undone(msg("Correct its sheet or its payments under Settle, or open a new table.")),
        *(Kind.CLOSE_TABLE, Kind.PAYMENT_MARKED),
    ),
    **_each(
        Undone(msg("Choose its line on Score, and correct it or make it void.")),
        *(Kind.DEAL, Kind.GAME_EVENT, Kind.NEXT_GAME, Kind.CORRECTION, Kind.MISSED_DEAL),
        Kind.SHEET_IMPORT,
    ),
    **_each(
        Undone(
            msg(
                "Under Settle, buy or return counters for the difference, or count the kitty again."
            )
        ),
        *(Kind.COUNTERS, Kind.SETTLE, Kind.KITTY_COUNT),
    ),
    **_each(
        Undone(msg("Make the receipt void, or take the payment again, on the member's record.")),
        *(Kind.PAYMENT, Kind.REFUND, Kind.VOID_RECEIPT),
    ),
    **_each(
        Undone(msg("Under Settle, add a float or bank cash for the difference.")),
        *(Kind.FLOAT, Kind.BANKED, Kind.PAID_OUT),
    ),
    **_each(Undone(msg("Take the payment by the same cheque again.")), Kind.BOUNCE),
    **_each(
        Undone(msg("Under Settle, choose “Reached the bank…” and record it the other way.")),
        Kind.CLEARED,
    ),
    **_each(Amended(msg("Rename the account, or stop offering it.")), Kind.NAMED_ACCOUNTS),
    **_each(Undone(msg("The committee can waive the fine.")), Kind.FINE),
    **_each(Undone(msg("The committee can waive it, on the member's record.")), Kind.CHARGE),
    **_each(Undone(msg("The committee can dismiss the case.")), Kind.COMPLAINT),
    **_each(Undone(msg("Add the right photograph to the case as well.")), Kind.PICTURE_ADDED),
    **_each(Amended(msg("Take another. One that no deal uses goes after its day.")), Kind.PICTURE),
    **_each(Undone(msg("Record that step of the case again.")), Kind.REPLY, Kind.CASE_STEP),
    **_each(Undone(msg("The committee can review its order, or correct the deal.")), Kind.DECISION),
    **_each(
        Undone(msg("Once its day has ended, the committee's decision is final (G30).")),
        *(Kind.WAIVER, Kind.WRITE_OFF, Kind.MERGE_PEOPLE),
    ),
    **_each(Undone(msg("The two players must settle it between them.")), Kind.DEBT_PAID),
    **_each(Undone(msg("Under Settle, choose “Put old debts back…”.")), Kind.DEBTS_REPLACED),
    **_each(Undone(msg("Under Settle, choose “Fewest payments…” again.")), Kind.DEBTS_PUT_BACK),
    **_each(Undone(msg("Edit the member's record.")), Kind.PERSON),
    **_each(
        Undone(
            msg(
                "To correct an opening balance, import a file with the member's number, name and "
                "right balance, or 0 for none: only the difference is posted. For anything else, "
                "edit the member's record."
            )
        ),
        Kind.IMPORT,
    ),
    **_each(Undone(msg("Change it again under Rules and settings.")), Kind.SETTINGS, Kind.ROOM),
    **_each(
        Amended(msg("Count the day again, reopen it or close it, under Settle.")),
        *(Kind.DAY_CLOSE, Kind.RECOUNT, Kind.DAY_REOPENED),
    ),
    **_each(
        Amended(msg("Set the computer's clock right, and confirm the date again.")), Kind.CLOCK
    ),
    **_each(
        Amended(msg("Change it again under Rules and settings.")),
        *(Kind.TIME_ZONE, Kind.STAFF, Kind.OWN_PIN, Kind.FIRST_RUN, Kind.FIRST_ACCOUNT),
    ),
    **_each(Amended(msg("Choose the language again.")), Kind.OWN_LANGUAGE),
    **_each(Amended(msg("Withdraw it on the table's phone, or send it again.")), Kind.PROPOSAL),
    **_each(Amended(msg("Mark it as answered on the Floor.")), Kind.CALL),
    **_each(Amended(msg("The table can call again.")), Kind.CALL_ANSWERED),
    **_each(Amended(msg("Revoke it under Phones.")), Kind.DEVICE, Kind.DEVICE_PAIRED),
    **_each(Amended(msg("Scan a new code under Phones.")), Kind.DEVICE_REVOKED),
    **_each(Amended(msg("Restore the backup that was made before it.")), Kind.RESTORE),
    **_each(Amended(msg("Cancel the bills under Settle, Month's end.")), Kind.BILLS),
    **_each(Amended(msg("Bill the month again.")), Kind.BILLS_CANCELLED),
    **_each(Amended(msg("Do the action again.")), Kind.UNDO),
    **_each(Final(msg("Signing in changes no record.")), Kind.SIGN_IN),
    **_each(
        Final(msg("A recovery code that has been replaced must never work again.")),
        *(Kind.RECOVERY, Kind.RECOVERY_CODE),
    ),
}


def advice(way: WayBack) -> Message:
    match way:
        case Undone(words) | Amended(words) | Final(words):
            return words


def is_undoable(kind: Kind) -> bool:
    return isinstance(WAYS_BACK[kind], Undone)
