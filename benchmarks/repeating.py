"""A club of years, made from a few weeks that the release's `demo` has played.

The weeks are written out again and again, each time with later dates, further numbers and other
members in the seats. Hashes and balances are worked out afresh, so the club passes `verify`.
The names inside the audit trail's sentences stay those of the first weeks.
"""

import json
import re
import shutil
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from datetime import date, timedelta
from functools import cache, partial
from hashlib import sha256

from rummyclub.store.chain import link

HASHED = (
    *("ruleset", "game", "event", "entry", "floor_event", "transfer", "receipt"),
    *("case_file", "case_step", "day_close", "change"),
)
MUTABLE = ("person", "visit", "sitting")
NUMBERED = ("game", "event", "receipt", "case_file", *MUTABLE)
# What each column or JSON key holds. A table's name stands for the numbers of its rows.
HOLDING = {
    "action": "seq action ref revision",
    "person": "person played_by host columns master handover_from dealer out substitute "
    "payer payee incoming volunteers",
    "sitting": "sitting parent earlier",
    "event": "event supersedes precedes",
    "case_file": "case_file",
    "time": "at came_at left_at opened_at closed_at running_since leaves_at away_since paused_at "
    "full_since",
    "day": "day club_day from_day to_day",
    "account": "source target",
    "words": "summary note",
    "json": "state data after",
    "people": "players",
    "cut": "cards",
    "unique": "key reference",
}
HOLDS = {name: what for what, names in HOLDING.items() for name in names.split()}
RESULTS = {
    **dict.fromkeys(("deal", "correction"), "event"),
    **dict.fromkeys(("open table", "split"), "sitting"),
    **dict.fromkeys(("fine", "kitty count"), "action"),
    "check in": "person",
    "complaint": "case_file",
    "payment": "receipt",
}
IN_WORDS = re.compile(r"(\d{4}-\d\d/\d{4,})|(\d\d)/(\d\d)/(\d{4})")


class Weeks:
    """The played club's rows, by action: its set-up, its whole days and its last evening."""

    def __init__(self, club):
        def rows(table):
            return [dict(row) for row in club.execute(f"SELECT * FROM {table}")]

        self.actions, self.added = rows("action"), defaultdict(lambda: defaultdict(list))
        for table in HASHED:
            for row in rows(table):
                self.added[row["action"]][table].append(row)
        self.mutable = {table: rows(table) for table in MUTABLE}
        self.start = next(one["seq"] for one in self.actions if one["kind"] == "float") - 1
        closes = rows("day_close")
        self.days, self.end, self.cash = len(closes), closes[-1]["action"], closes[-1]["counted"]
        self.members = sum(not one["guest"] for one in self.mutable["person"])
        today = self.actions[-1]["club_day"]

        def count(table, *values, where):
            return club.execute(f"SELECT count(*) FROM {table} WHERE {where}", values).fetchone()[0]

        # How many rows of each table the whole days add.
        self.counts = {"action": self.end - self.start}
        for table in ("game", "event", "receipt", "case_file"):
            self.counts[table] = count(table, self.end, where="action <= ?")
        for table in ("visit", "sitting"):
            self.counts[table] = count(table, today, where="club_day < ?")
        guests = "table_name = 'person' AND action BETWEEN ? AND ?"
        self.counts["person"] = count("change", self.start + 1, self.end, where=guests)


class Turn:
    """One writing-out of the weeks. The last keeps their dates and their members."""

    def __init__(self, weeks, number, left, issued):
        self.weeks, self.number, self.left, self.issued = weeks, number, left, issued
        self.receipts = {}
        self.moves = {name: partial(self.numbered, name) for name in weeks.counts}
        for name in ("person", "time", "words", "json", "people", "cut", "unique"):
            self.moves[name] = getattr(self, name)
        self.moves |= {"day": cache(self.day), "account": cache(self.account)}

    def numbered(self, table, number):
        return number + self.number * self.weeks.counts[table]

    def person(self, number):
        if number > self.weeks.members:
            return self.numbered("person", number)
        return (number - 1 + 37 * self.left) % self.weeks.members + 1 if number > 0 else number

    def time(self, at):
        return at - self.left * self.weeks.days * 24 * 60 * 60

    def day(self, day):
        return str(date.fromisoformat(day) - timedelta(self.left * self.weeks.days))

    def account(self, key):
        kind, sitting, *people = key.split(":")
        moved = int(sitting) and self.numbered("sitting", int(sitting))
        return ":".join(map(str, (kind, moved, *(self.person(int(one)) for one in people))))

    def words(self, text):
        def moved(found):
            receipt, day, month, year = found.groups()
            if receipt:
                return self.receipts[receipt]
            return "/".join(reversed(self.moves["day"](f"{year}-{month}-{day}").split("-")))

        return IN_WORDS.sub(moved, text) if "/" in text else text

    def json(self, text):
        moved = json.loads(text, object_hook=self.values)
        if "seats" in moved:
            moved["id"] = self.numbered("sitting", moved["id"])
        return json.dumps(moved, separators=(",", ":"), ensure_ascii=False)

    def people(self, text):
        return " ".join(str(self.person(int(one))) for one in text.split())

    def cut(self, cards):
        return {str(self.person(int(one))): card for one, card in cards.items()}

    def unique(self, text):
        digest = sha256(f"{self.number} {text}".encode()).hexdigest()
        return str(int(digest, 16))[:12] if len(text) == 12 else digest[:32]

    def values(self, old):
        new = dict(old)
        for name, value in old.items():
            if value and name in HOLDS:
                move = self.moves[HOLDS[name]]
                new[name] = list(map(move, value)) if isinstance(value, list) else move(value)
        return new

    def row(self, table, old):
        new = self.values(old)
        if table in NUMBERED:
            new["id"] = self.moves[table](old["id"])
        if table == "change":
            new["row_id"] = self.moves[old["table_name"]](old["row_id"])
        elif table == "event":
            new["game"] = self.numbered("game", old["game"])
        elif table == "case_file" and old["guest"]:
            new["guest"] = self.person(old["guest"])
        elif table == "action" and old["result"]:
            new["result"] = self.moves[RESULTS[old["kind"]]](old["result"])
        return new

    def receipt(self, old, day):
        """Receipts are numbered through each financial year."""
        year = int(day[:4]) - (day[5:] < "04")
        self.issued[year] += 1
        new = self.row("receipt", old) | {"year": year, "number": self.issued[year]}
        was, now = (f"{r['year']}-{(r['year'] + 1) % 100:02}/{r['number']:04}" for r in (old, new))
        self.receipts[was] = now
        return new

    def actions(self):
        """Each action with its rows, less its hash."""
        weeks = self.weeks
        for old in weeks.actions[self.number and weeks.start : weeks.end if self.left else None]:
            added = weeks.added[old["seq"]]
            day = self.moves["day"](old["club_day"])
            if old["seq"] <= weeks.start:
                yield old | {"at": self.time(old["at"]), "club_day": day}, added
                continue
            rows = {"receipt": [self.receipt(one, day) for one in added.get("receipt", ())]}
            for table in added.keys() - {"receipt", "ruleset" if self.number else ""}:
                rows[table] = [self.row(table, one) for one in added[table]]
            if self.number and old["seq"] == weeks.start + 1:
                rows["transfer"][0]["paise"] -= weeks.cash  # The drawer has last night's cash.
            yield self.row("action", old), rows

    def mutable(self, table):
        rows, count = self.weeks.mutable[table], self.weeks.counts[table]
        rows = rows[self.weeks.members :] if table == "person" else rows
        return [self.row(table, one) for one in rows[: count if self.left else None]]


def insert(club, table, rows):
    if rows:
        marks = ", ".join("?" * len(rows[0]))
        club.executemany(f"INSERT INTO {table} VALUES ({marks})", (tuple(r.values()) for r in rows))


def account_row(key, balance):
    kind, *numbers = key.split(":")
    sitting, person, other = (int(number) or None for number in numbers)
    return (key, kind, sitting, person, other, balance)


def write_turns(club, weeks, times):
    issued, balances, last = Counter(), Counter(), {"hash": ""}
    for number in range(times):
        turn, written = Turn(weeks, number, times - number - 1, issued), defaultdict(list)
        for action, added in turn.actions():
            last = action | {"hash": link(last["hash"], action, added)}
            written["action"].append(last)
            for table, rows in added.items():
                written[table] += rows
        for table, rows in (written | {table: turn.mutable(table) for table in MUTABLE}).items():
            insert(club, table, rows)
        for transfer in written["transfer"]:
            balances[transfer["source"]] -= transfer["paise"]
            balances[transfer["target"]] += transfer["paise"]
    accounts = [account_row(*pair) for pair in balances.items()]
    club.executemany("INSERT INTO account VALUES (?, ?, ?, ?, ?, ?)", accounts)
    club.execute("UPDATE head SET seq = ?, hash = ?", (last["seq"], last["hash"]))


def repeat(played, path, times):
    """Write to `path` the club `played`, with its whole days `times` over."""
    shutil.copy(played, path)
    with closing(sqlite3.connect(path)) as club:
        club.row_factory = sqlite3.Row
        weeks = Weeks(club)
        club.executescript("PRAGMA journal_mode=OFF; PRAGMA cache_size=-500000")
        guards = club.execute("SELECT name, sql FROM sqlite_master WHERE type='trigger'").fetchall()
        for name, _ in guards:
            club.execute(f"DROP TRIGGER {name}")
        for table in ("action", *HASHED, "visit", "sitting", "account"):
            club.execute(f"DELETE FROM {table}")
        club.execute("DELETE FROM person WHERE guest")
        club.execute("UPDATE undo SET action = 0, rows = '[]'")
        write_turns(club, weeks, times)
        for _, definition in guards:
            club.execute(definition)
        club.commit()
        club.execute("PRAGMA journal_mode=WAL")
