"""Closed sets that the whole desk shares. Their values are stored, so none may change."""

from enum import StrEnum

from rummyclub.text.messages import Message, msg, verbatim


class VisitStatus(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    UNDONE = "undone"


class SittingStatus(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    UNDONE = "undone"


# The floor events of an entry from a phone, which waits to be accepted.
PROPOSED, PROPOSAL_CLOSED = "proposed", "proposal closed"  # not shown


class ActionKind(StrEnum):
    """What the audit trail calls an action."""

    ADMISSION_CANCELLED = "admission cancelled"
    ANNOUNCE = "announce"
    AWAY = "away"
    BANKED = "banked"
    BOUNCE = "bounce"
    BILLS = "bills"
    BILLS_CANCELLED = "bills cancelled"
    CALL = "call"
    CALL_ANSWERED = "call answered"
    CHANGE_TABLE = "change table"
    CHARGE = "charge"
    CHECK_IN = "check in"
    CHECK_OUT = "check out"
    CLEARED = "cleared"
    CLOCK = "clock"
    CLOSE_TABLE = "close table"
    CASE_STEP = "case step"
    COMPLAINT = "complaint"
    CORRECTION = "correction"
    COUNTERS = "counters"
    DAY_CLOSE = "day close"
    DAY_REOPENED = "day reopened"
    DEAL = "deal"
    DEAL_COUNTED = "deal counted"
    DEBT_PAID = "debt paid"
    DEBTS_REPLACED = "debts replaced"
    DEBTS_PUT_BACK = "debts put back"  # not shown
    DECISION = "decision"
    DECLINE_KITTY = "decline kitty"
    DEVICE = "device"
    DEVICE_PAIRED = "device paired"
    DEVICE_REVOKED = "device revoked"
    FINE = "fine"
    FIRST_ACCOUNT = "first account"
    FIRST_RUN = "first run"
    FLOAT = "float"
    GAME_EVENT = "game event"
    IMPORT = "import"
    KITTY_COUNT = "kitty count"
    LAST_ROUND = "last round"
    LEAVE = "leave"
    LEAVE_QUEUE = "leave queue"
    MERGE = "merge"
    MERGE_PEOPLE = "merge people"
    MISSED_DEAL = "missed deal"
    NAMED_ACCOUNTS = "named accounts"
    NEXT_GAME = "next game"
    OPEN_TABLE = "open table"
    OWN_LANGUAGE = "own language"
    OWN_PIN = "own PIN"
    PAID_OUT = "paid out"
    PAUSE = "pause"
    PAYMENT = "payment"
    PAYMENT_MARKED = "payment marked"
    PERSON = "person"
    PICTURE = "photograph"
    PICTURE_ADDED = "photograph added"
    PLAYER_EXCHANGED = "player exchanged"
    PROPOSAL = "proposal"
    QUEUE = "queue"
    RECOUNT = "recount"
    RECOVERY = "recovery"
    RECOVERY_CODE = "recovery code"
    REDRAW = "redraw"
    REFUND = "refund"
    REPLY = "reply"
    RESERVATION = "reservation"
    RESTORE = "restore"
    ROOM = "room"
    SEAT = "seat"
    SETTINGS = "settings"
    SETTLE = "settle"
    SHEET_IMPORT = "sheet import"
    SIGN_IN = "sign in"
    SPLIT = "split"
    STAFF = "staff"
    SUBSTITUTE = "substitute"
    TABLE_NUMBER = "table number"
    TERMS = "terms"
    TIME_ZONE = "time zone"
    UNDO = "undo"
    VOID_RECEIPT = "void receipt"
    WAIVER = "waiver"
    WRITE_OFF = "write-off"

    @property
    def label(self) -> Message:
        return _ACTION_LABELS[self]


_ACTION_LABELS: dict[str, Message] = {
    ActionKind.ADMISSION_CANCELLED: msg("admission cancelled"),
    ActionKind.ANNOUNCE: msg("announce"),
    ActionKind.AWAY: msg("away"),
    ActionKind.BANKED: msg("banked"),
    ActionKind.BOUNCE: msg("cheque bounced"),
    ActionKind.BILLS: msg("bills"),
    ActionKind.BILLS_CANCELLED: msg("bills cancelled"),
    ActionKind.CALL: msg("call"),
    ActionKind.CALL_ANSWERED: msg("call answered"),
    ActionKind.CHANGE_TABLE: msg("change table"),
    ActionKind.CHARGE: msg("charge"),
    ActionKind.CHECK_IN: msg("check in"),
    ActionKind.CHECK_OUT: msg("check out"),
    ActionKind.CLEARED: msg("reached the bank"),
    ActionKind.CLOCK: msg("clock"),
    ActionKind.CLOSE_TABLE: msg("close table"),
    ActionKind.CASE_STEP: msg("case step"),
    ActionKind.COMPLAINT: msg("complaint"),
    ActionKind.CORRECTION: msg("correction"),
    ActionKind.COUNTERS: msg("counters"),
    ActionKind.DAY_CLOSE: msg("day close"),
    ActionKind.DAY_REOPENED: msg("day reopened"),
    ActionKind.DEAL: msg("deal"),
    ActionKind.DEAL_COUNTED: msg("deal counted"),
    ActionKind.DEBTS_REPLACED: msg("debts replaced"),
    ActionKind.DEBTS_PUT_BACK: msg("debts put back"),
    ActionKind.DEBT_PAID: msg("debt paid"),
    ActionKind.DECISION: msg("decision"),
    ActionKind.DECLINE_KITTY: msg("decline kitty"),
    ActionKind.DEVICE: msg("device"),
    ActionKind.DEVICE_PAIRED: msg("device paired"),
    ActionKind.DEVICE_REVOKED: msg("device revoked"),
    ActionKind.FINE: msg("fine"),
    ActionKind.FIRST_ACCOUNT: msg("first account"),
    ActionKind.FIRST_RUN: msg("first run"),
    ActionKind.FLOAT: msg("float"),
    ActionKind.GAME_EVENT: msg("game event"),
    ActionKind.IMPORT: msg("import"),
    ActionKind.KITTY_COUNT: msg("kitty count"),
    ActionKind.LAST_ROUND: msg("last round"),
    ActionKind.LEAVE: msg("leave"),
    ActionKind.LEAVE_QUEUE: msg("leave queue"),
    ActionKind.MERGE: msg("merge"),
    ActionKind.MERGE_PEOPLE: msg("merge people"),
    ActionKind.MISSED_DEAL: msg("missed deal"),
    ActionKind.NAMED_ACCOUNTS: msg("named accounts"),
    ActionKind.NEXT_GAME: msg("next game"),
    ActionKind.OPEN_TABLE: msg("open table"),
    ActionKind.OWN_LANGUAGE: msg("own language"),
    ActionKind.OWN_PIN: msg("own PIN"),
    ActionKind.PAID_OUT: msg("paid out"),
    ActionKind.PAUSE: msg("pause"),
    ActionKind.PAYMENT: msg("payment"),
    ActionKind.PAYMENT_MARKED: msg("payment marked"),
    ActionKind.PERSON: msg("person"),
    ActionKind.PICTURE: msg("photograph"),
    ActionKind.PICTURE_ADDED: msg("photograph added"),
    ActionKind.PLAYER_EXCHANGED: msg("player exchanged"),
    ActionKind.PROPOSAL: msg("proposal"),
    ActionKind.QUEUE: msg("queue"),
    ActionKind.RECOUNT: msg("recount"),
    ActionKind.RECOVERY: msg("recovery"),
    ActionKind.RECOVERY_CODE: msg("recovery code"),
    ActionKind.REDRAW: msg("redraw"),
    ActionKind.REFUND: msg("refund"),
    ActionKind.REPLY: msg("reply"),
    ActionKind.RESERVATION: msg("reservation"),
    ActionKind.RESTORE: msg("restore"),
    ActionKind.ROOM: msg("room"),
    ActionKind.SEAT: msg("seat"),
    ActionKind.SETTINGS: msg("settings"),
    ActionKind.SETTLE: msg("settle"),
    ActionKind.SHEET_IMPORT: msg("sheet import"),
    ActionKind.SIGN_IN: msg("sign in"),
    ActionKind.SPLIT: msg("split"),
    ActionKind.STAFF: msg("staff"),
    ActionKind.SUBSTITUTE: msg("substitute"),
    ActionKind.TABLE_NUMBER: msg("table number"),
    ActionKind.TERMS: msg("terms"),
    ActionKind.TIME_ZONE: msg("time zone"),
    ActionKind.UNDO: msg("undo"),
    ActionKind.VOID_RECEIPT: msg("void receipt"),
    ActionKind.WAIVER: msg("waiver"),
    ActionKind.WRITE_OFF: msg("write-off"),
}


def action_label(stored: str) -> Message:
    """The audit trail shows whatever it holds, even a kind that this release never writes."""
    return _ACTION_LABELS.get(stored) or verbatim(stored)
