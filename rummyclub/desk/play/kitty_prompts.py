"""What staff are told, and offered, when they deal with a table's money."""

from rummyclub.desk.play.settling import TableMoney
from rummyclub.text.messages import Message, msg, plural


def held_out(money: TableMoney) -> Message:
    """Empty unless a deal is disputed."""
    if not money.disputed:
        return Message()
    return plural(
        "{count} disputed deal held out until the committee decides (G30).",
        "{count} disputed deals held out until the committee decides (G30).",
        money.disputed,
    )


def handover_due(money: TableMoney) -> Message:
    """Empty unless the kitty is to change hands."""
    outgoing, incoming = money.sitting.handover_from, money.sitting.master
    if money.closed or not (outgoing and incoming):
        return Message()
    return msg(
        "{outgoing} is to count the kitty and hand it to {incoming}.",
        outgoing=money.names[outgoing],
        incoming=money.names[incoming],
    )
