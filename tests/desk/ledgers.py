"""Looks at a test club's books, by players' names."""

import sqlalchemy as sa

from rummyclub.desk.floor import players, sittings
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.money import accounts
from rummyclub.store import tables


def rows(club, table):
    return club.desk.read(lambda view: view.rows(sa.select(table).order_by(*table.primary_key)))


def ledger(club):
    """Every account that is not at zero."""
    return {row.key: row.balance for row in rows(club, tables.account) if row.balance}


def debts(club):
    """By debtor and creditor."""
    owed = (row for row in rows(club, tables.account) if row.kind == "iou" and row.balance > 0)
    return {tuple(club.named((row.other, row.person))): row.balance for row in owed}


def due(club, name):
    return -club.balance(accounts.member(club[name]))


def held(club, account):
    """Real money: a kitty's, or the drawer's."""
    return -club.balance(account)


def on_sheet(club, sitting, name):
    return club.balance(accounts.play(sitting, club[name]))


def overrides(club):
    return [row.clause for row in rows(club, tables.floor_event) if row.kind == "override"]


def called_away(club, name, results=None, **how):
    departure = players.Departure(emergency=True, **{"paid": ALL_PAID, **how})
    return club.desk.do(players.leave, club[name], departure, results).summary


def leave_owing(club, debtor, creditor, rupees):
    """One deal is played, in which Nisha loses nothing, and the table closes unpaid."""
    table = club.open([creditor, debtor, "Nisha"], "club-21", 100)
    club.deal(table, **{creditor: "W", debtor: rupees}, Nisha=0)
    club.desk.do(sittings.close_table, table)
    return table
