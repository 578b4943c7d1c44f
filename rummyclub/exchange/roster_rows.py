"""Reading a roster's rows as members, once it is known what each column holds."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date

from rummyclub.errors import BadInput
from rummyclub.exchange.fields import is_blank, parse_balance, side_of
from rummyclub.exchange.lines import FileLine, is_total, key, quoted, without_point
from rummyclub.exchange.roster_columns import Columns
from rummyclub.exchange.roster_details import Details
from rummyclub.exchange.roster_headings import IN_CREDIT, is_heading_row, suggested
from rummyclub.exchange.roster_layout import MONEY, NAME_PARTS, Field
from rummyclub.exchange.roster_questions import date_as_number
from rummyclub.text.messages import Message, joined, msg, plural

Progress = Callable[[int, int], None]  # Is told the rows done and the rows in all.

_FAULTS_LISTED = 10
_PROGRESS_ROWS = 1000
_PLAIN_NUMBER = re.compile(r"[A-Za-z]{0,3}\W?\d+")
_SHORTENED = re.compile(r"\d(\.\d+)?e\+\d+", re.IGNORECASE)
_NOBODY = re.compile(
    r"[-–—.0]*|n/a|(?-i:N\.?A\.?|NIL)|\(?(vacant|blank|(not |un)(allott?ed|issued|used)|reserved"
    r"|cancell?ed|deleted|resigned|expired)\)?|रिक्त|ખાલી",
    re.IGNORECASE,
)
_LETTERED = re.compile(r"\(?([A-Z]|[IVX]+)[.)]?")
_FORM_HEADING = re.compile(r"timestamp|completion time|submi(ssion|tted) (date|time|at|on)")
_GROUP = r"\b(members|membership|category|section|debtors|creditors)\b|सदस्य|सभासद|સભ્ય|સભાસદ"
_SECTION = re.compile(
    rf"{_GROUP}|:$|^\W*\w\W*$|\b(member|life|ordinary|senior|associate|honorary|corporate|ladies"
    r"|gents|patron|founder|temporary|resident|dependent|expired|resigned|deceased|active|nri"
    r"|outstation|student|staff|family|widow|class|group|advance|secretary|treasurer)s?\b"
    r"|आजीवन|साधारण|આજીવન",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class RosterRow:
    """One member. A blank cell is "" or None."""

    line: int = field(compare=False)  # The row's number in its file.
    member_no: str
    name: str
    mobile: str = ""
    email: str = ""
    joined: date | None = None
    category: str = ""
    opening_paise: int | None = None  # Positive when the member owes.


class RowReader:
    """Collects `notes` on what it passes over, and `faults` in who someone is or what they owe."""

    def __init__(self, columns: Columns) -> None:
        self._table, self._of = columns.table, columns.of
        self._names = [self._of[part] for part in NAME_PARTS if part in self._of]
        self._money = [(one, self._of[one]) for one in MONEY if one in self._of]
        self._signed_credits = Field.CREDIT in self._of and not any(
            re.match(r"[^-(]*[1-9]", value) for value in columns.values(self._of[Field.CREDIT])
        )
        self._is_form = any(_FORM_HEADING.fullmatch(key(one)) for one in columns.headings)
        side = self._of.get(Field.SIDE)
        self._opposed = {} if side is None else columns.opposed_sides(side)
        self._signs_repeat_sides = side is not None and self._signs_agree(columns, side)
        self._senders: dict[tuple[str, str], str] = {}
        self._repeats = {tuple(line.keys) for line in self._table.heading_lines}
        self._banners = {top for top, left, _, right in self._table.grid.merged if left < right}
        self._credit_title = 0  # The row of the section's title, if that speaks of credits.
        self._members: dict[str, RosterRow] = {}
        self._last_member: FileLine | None = None
        self._other_table = False
        self.faults: list[tuple[int, Message]] = []
        self.notes: list[Message] = [
            msg("Row {row} was skipped: it stands above the headings.", row=line.number)
            for line in self._table.above
        ]
        self._details = Details(self._of, self.notes)

    def _side(self, text: str) -> int:
        return self._opposed.get(text) or side_of(text)

    def _signs_agree(self, columns: Columns, side: int) -> bool:
        """Whether one side's balances all have a minus, and the other's have none."""
        figures = ((row[columns.balance], self._side(row[side])) for row in columns.rows)
        seen = {(text[0] == "-", one) for text, one in figures if one and re.search("[1-9]", text)}
        return seen in ({(True, 1), (False, -1)}, {(True, -1), (False, 1)})

    def read(self, progress: Progress | None) -> tuple[RosterRow, ...]:
        rows = self._table.rows
        for done, line in enumerate(rows):
            if progress and done % _PROGRESS_ROWS == 0:
                progress(done, len(rows))
            try:
                if self._in_other_table(line):
                    continue
                if note := self._note_if_skipped(line):
                    self.notes.append(note)
                else:
                    self._add(line)
            except BadInput as fault:
                self.faults.append((line.number, fault.message))
        return tuple(self._members.values())

    def refusal(self) -> Message:
        (_, first), *others = self.faults
        return joined([first, _also([number for number, _ in others])])

    def _in_other_table(self, line: FileLine) -> bool:
        """One that lists something else. It lasts until members' headings come again."""
        if self._other_table:
            self._other_table = tuple(line.keys) not in self._repeats and not is_heading_row(line)
        elif self._heads_other_table(line):
            self._other_table = True
            self.notes.append(
                msg(
                    "Row {row} begins another table, whose rows were skipped: {text}.",
                    row=line.number,
                    text=quoted(", ".join(line.filled)),
                )
            )
        return self._other_table

    def _heads_other_table(self, line: FileLine) -> bool:
        """Set apart from the last member, with words where that member has figures."""
        above, number = self._last_member, self._of[Field.MEMBER_NO]
        if not above or line.number == above.number + 1 or not _word_under(above, line, number):
            return False
        if is_total(line.filled[0]) or tuple(line.keys) in self._repeats or is_heading_row(line):
            return False
        others = (at for at in range(len(line.cells)) if at != number)
        # A member's number may be a word such as HON, so that alone is not enough.
        return any(
            suggested(line[at]) if at in self._names else _word_under(above, line, at)
            for at in others
        ) and not any(_is_balance(line[at]) for _, at in self._money)

    def _note_if_skipped(self, line: FileLine) -> Message | None:
        number, filled = line[self._of[Field.MEMBER_NO]], line.filled
        name = " ".join(filter(None, (line[at] for at in self._names)))
        if line is self._table.rows[0] and _numbers_the_columns(filled):
            return msg("Row {row} was skipped: it repeats the headings.", row=line.number)
        is_member = _PLAIN_NUMBER.fullmatch(number) and not _NOBODY.fullmatch(name)
        if is_member and (filled[0] == number or not is_total(filled[0])):
            return None
        if is_total(filled[0]) or is_total(number) or (not number and self._is_sum(line, name)):
            return msg("Row {row} was skipped: it is a total.", row=line.number)
        if tuple(line.keys) in self._repeats:
            return msg("Row {row} was skipped: it repeats the headings.", row=line.number)
        if not re.search(r"\d", number) and is_heading_row(line):
            raise BadInput(
                msg(
                    "Row {row} has other headings than the rows above. Keep one list in a sheet.",
                    row=line.number,
                )
            )
        if self._is_title(line, number, name):
            self._credit_title = line.number if IN_CREDIT.search(key(" ".join(filled))) else 0
            text = quoted(" ".join(filled))
            return msg("Row {row} was skipped: it holds only {text}.", row=line.number, text=text)
        if _NOBODY.fullmatch(name) and not self._balance(line):
            return msg(
                "Row {row} was skipped: {text} has no name beside it.",
                row=line.number,
                text=quoted(number or filled[0]),
            )
        return None

    def _is_sum(self, line: FileLine, name: str) -> bool:
        """Called a total, or unnamed and equal to the balances above it."""
        if any(map(is_total, line.filled)):
            return True
        if name or not (paise := self._balance(line)):
            return False
        for member in reversed(self._members.values()):
            if not (paise := paise - (member.opening_paise or 0)):
                return True
        return False

    def _is_title(self, line: FileLine, number: str, name: str) -> bool:
        if len(filled := line.filled) > 1:
            # A lettered section, or one of Tally's groups with its sum.
            lettered = len(filled) == 2 and not re.search(r"\d", number)
            if lettered and _LETTERED.fullmatch(number) and len(name) > 1 and _SECTION.search(name):
                return True
            return (lettered or not number) and bool(re.search(_GROUP, name, re.IGNORECASE))
        if name:  # One name alone may be a member whose number was forgotten.
            return line.number in self._banners or bool(_SECTION.search(name))
        return not re.search(r"\d", filled[0]) or (bool(number) and number.count(" ") > 1)

    def _add(self, line: FileLine) -> None:
        number = self._member_no(line)
        member = RosterRow(
            line.number,
            number,
            self._name(line, number),
            opening_paise=self._balance(line),
            mobile=self._details.mobile(line),
            email=self._details.email(line),
            joined=self._details.joined(line),
            category=self._details.category(line),
        )
        listed = number.casefold()
        if self._is_form and listed not in self._members:  # One sender may type L-1, and then L1.
            sender = (re.sub(r"\W", "", listed), key(member.name))
            listed = self._senders.setdefault(sender, listed)
        if earlier := self._members.get(listed):
            member = self._sent_again(line, earlier, member)
        self._members[listed], self._last_member = member, line

    def _sent_again(self, line: FileLine, earlier: RosterRow, later: RosterRow) -> RosterRow:
        """One person's two rows as one, in which the later is taken as a correction."""
        same = key(earlier.name) == key(later.name) or (
            self._is_form and _one_sender(earlier, later)
        )
        # Outside a form, two balances might be meant to be added.
        balances = [row.opening_paise for row in (earlier, later) if row.opening_paise]
        if not same or len(set(balances) if self._is_form else balances) > 1:
            raise line.fault(
                self._of[Field.MEMBER_NO],
                msg(
                    "member number {number} is also in row {first}.",
                    number=later.member_no,
                    first=earlier.line,
                ),
            )
        self.notes.append(
            msg(
                "Row {row} is the same member as row {first}. The later details were kept.",
                row=later.line,
                first=earlier.line,
            )
        )
        return replace(earlier, **{name: value for name, value in vars(later).items() if value})

    def _member_no(self, line: FileLine) -> str:
        at = self._of[Field.MEMBER_NO]
        number = without_point(line.value(at))
        if is_blank(number):
            raise line.fault(at, msg("the member number is missing."))
        if _SHORTENED.fullmatch(number):
            raise line.fault(
                at, msg("Excel has shortened the member number to {number}.", number=number)
            )
        if (typed := date_as_number(line, at)) == "":
            raise line.fault(
                at,
                msg(
                    "Excel has turned the member number into the date {date}. Type it again as "
                    "text.",
                    date=number,
                ),
            )
        if typed:
            self.notes.append(
                msg(
                    "Row {row}: the date {date} was taken as member number {number}.",
                    row=line.number,
                    date=number,
                    number=typed,
                )
            )
            number = typed
        if Field.SUFFIX not in self._of:
            return number
        if is_blank(suffix := without_point(line.value(self._of[Field.SUFFIX]))):
            return number
        return number + suffix if suffix[0] in "-/" else f"{number}/{suffix}"

    def _name(self, line: FileLine, number: str) -> str:
        name = " ".join(filter(None, map(line.value, self._names)))
        if _NOBODY.fullmatch(name):
            raise BadInput(
                msg(
                    "Row {row}: member {number} has a balance but no name.",
                    row=line.number,
                    number=number,
                )
            )
        if "???" in name or "\ufffd" in name:
            raise BadInput(
                msg(
                    "Row {row}: letters of the name {text} were lost when the file was saved. Save "
                    "it from the original as CSV UTF-8 or .xlsx.",
                    row=line.number,
                    text=quoted(name),
                )
            )
        return name

    def _balance(self, line: FileLine) -> int | None:
        amounts = [
            self._amount(line, kind, at) for kind, at in self._money if not is_blank(line.value(at))
        ]
        return sum(amounts) if amounts else None

    def _amount(self, line: FileLine, kind: Field, at: int) -> int:
        text, side_at = line[at], self._of.get(Field.SIDE)
        if kind in (Field.OPENING, Field.OPENING_IN_CREDIT) and side_at is not None:
            if sign := self._side(side := line.value(side_at)):
                text = text.removeprefix("-") if self._signs_repeat_sides else text
                text += " Dr" if sign > 0 else " Cr"
            elif not is_blank(side) and re.search("[1-9]", text):
                raise line.fault(side_at, msg("{text} is neither Dr nor Cr.", text=quoted(side)))
        turned = kind is Field.OPENING_IN_CREDIT or (
            kind is Field.CREDIT and not self._signed_credits
        )
        computed = bool(self._table.grid.name)
        try:
            paise = parse_balance(text, -1 if turned else 1, computed=computed)
        except BadInput as fault:
            raise line.fault(at, fault.message) from None
        if kind is Field.CREDIT and paise > 0:
            raise line.fault(
                at,
                msg(
                    "{text} stands among credits but reads as a debt. Write a credit without a "
                    "sign, or move a debt to its own column.",
                    text=quoted(text),
                ),
            )
        if (
            self._credit_title
            and kind is Field.OPENING
            and parse_balance(text, -1, computed=computed) < 0 < paise
        ):
            raise line.fault(
                at,
                msg(
                    "the title in row {title} speaks of credits. Write Cr or Dr after {text}.",
                    title=self._credit_title,
                    text=quoted(text),
                ),
            )
        return paise


def _word_under(above: FileLine, line: FileLine, at: int) -> bool:
    figures = (bool(re.search(r"\d", one[at])) for one in (above, line))
    return tuple(figures) == (True, False) and not is_blank(line[at])


def _is_balance(cell: str) -> bool:
    try:
        parse_balance(cell)
    except BadInput:
        return False
    return bool(cell)


def _numbers_the_columns(cells: list[str]) -> bool:
    """A printed register has (1), (2), (3) under its headings."""
    return len(cells) > 2 and all(cell.strip("()") == str(at) for at, cell in enumerate(cells, 1))


def _one_sender(earlier: RosterRow, later: RosterRow) -> bool:
    """A couple may share a number and a mobile, but not a first name as well."""
    # Mrs stays, as Mrs Ravi Shah is not Ravi Shah.
    one, other = sorted(
        (
            re.sub("^(mr|ms|miss|shri|sri|dr) ", "", key(row.name)).split()
            for row in (earlier, later)
        ),
        key=len,
    )
    first = 2 if one[:1] in (["mrs"], ["smt"]) else 1
    if one[:first] != other[:first]:
        return False
    shortened = len(one) > first and one[-1] == other[-1] and set(one) <= set(other)
    return shortened or later.mobile == earlier.mobile != ""


def _also(rows: list[int]) -> Message:
    if not rows:
        return Message()
    shown = ", ".join(map(str, rows[:_FAULTS_LISTED]))
    if (more := len(rows) - _FAULTS_LISTED) > 0:
        return msg("Also correct rows {rows} and {more} more.", rows=shown, more=f"{more:,}")
    return plural("Also correct row {rows}.", "Also correct rows {rows}.", len(rows), rows=shown)
