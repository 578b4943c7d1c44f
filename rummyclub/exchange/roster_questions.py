"""What must be asked before a roster is read: any doubt of who someone is or what they owe."""

import re
from collections.abc import Iterator

from rummyclub.errors import BadInput
from rummyclub.exchange.fields import is_blank, parse_balance, side_of
from rummyclub.exchange.lines import FileLine, column_letter, key, quoted
from rummyclub.exchange.roster_columns import SUFFIX, Columns
from rummyclub.exchange.roster_headings import BARE_NUMBER, IN_CREDIT
from rummyclub.exchange.roster_layout import IGNORE, MONEY, NAME_PARTS, Field, NeedsChoice
from rummyclub.text.messages import Message, joined, msg

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_DATE = re.compile(
    r"\d{4}-(?P<month>\d\d)-(?P<day>\d\d)( .*)?"
    rf"|(?P<named_day>\d\d?)-(?P<name>{'|'.join(_MONTHS)})(-\d+)?|({'|'.join(_MONTHS)})-\d\d"
)
_BALANCE = re.compile(
    r"balance|closing|opening|outstanding|arrear|pending|able\b"
    r"|\b(bal|net|dues?|owe[sd]|owing|o s)\b"
    "|बकाया|बाकी|शेष|शिल्लक|देणे|બાકી|સિલક|આપવાના"
)
_AMOUNT = re.compile(r"\b(amount|amt|total|deposit|rs|inr|debit|dr)\b|राशि|रक्?क?म|રકમ")
_NOT_OWED = re.compile(r"\b(limit|date|days|years?|months?|no|number|points|table)\b")
_CHARGE = re.compile(r"\b(paid|fees?|subscription|billed|received)\b|(^| )(फ़?ीस?|शुल्क|ફી)( |$)")
_FIGURE = re.compile(r"^\W*(rs\W*|inr\W*)?\d[\d,. ]*\W*([dc]r\W*)?$", re.IGNORECASE)
_CODE = re.compile(r"^[A-Za-z]+[-/ ]?\d+\S*$|^\d{3,6}$")
_SIGNED = re.compile(r"^[-(]|(?<![a-z])[dc]r", re.IGNORECASE)
_REMARKS = re.compile("^$|remark|note|comment|narration|status")
_SAID_TO_BE_CREDIT = re.compile(
    r"\b(in credit|cr|advance|excess|overpaid|prepaid|refund\w*)\b|जमा|જમા", re.IGNORECASE
)
_MARKED = re.compile(r"\d ?[dc]r\b|^(₹|rs\b)|\d\.\d\d$", re.IGNORECASE)


def questions(columns: Columns) -> Iterator[NeedsChoice]:
    if missing := list(_missing(columns)):
        yield from missing
        return
    of_money = (_unused_money, _unused_sides, _titled_as_credits)
    for ask in (_repeated, _serial_numbers, *of_money, _strays, _dates, _shared_numbers):
        yield from ask(columns)


def date_as_number(line: FileLine, at: int) -> str | None:
    """`12/3` if Excel made that 12 March, "" if what was typed is lost, None if it is no date."""
    if not (found := _DATE.fullmatch(line[at])):
        return line[at] if at in line.dates else None
    # Excel reads 3/98 as 1 March 1998, so the first of a month might have been either.
    if (day := int(found["day"] or found["named_day"] or 1)) == 1:
        return ""
    return f"{day}/{int(found['month'] or _MONTHS.index(found['name']) + 1)}"


def _ask(columns: Columns, sentence: Message, *answers: tuple[int, str]) -> NeedsChoice:
    return NeedsChoice(sentence, ((columns.key(at), meaning) for at, meaning in answers))


def _missing(columns: Columns) -> Iterator[NeedsChoice]:
    spare = [at for at in columns.spare if columns.values(at)]
    if Field.MEMBER_NO not in columns.of:
        doubted = [at for at in columns.of.values() if columns.suggestion(at) is Field.MEMBER_NO]
        likely = [at for at in spare if columns.share(at, re.compile(r"\d"))] + doubted
        yield _ask(
            columns,
            msg(
                "No column is known to hold the member number. The columns are: {headings}. "
                "Say which it is, or add one headed 'Member No'.",
                headings=_listed(columns),
            ),
            *((at, Field.MEMBER_NO) for at in likely or spare),
        )
    if not {Field.NAME, Field.FIRST_NAME} & columns.of.keys():
        likely = [at for at in spare if not columns.share(at, re.compile(r"\d"))]
        yield _ask(
            columns,
            msg(
                "No column is known to hold the name. The columns are: {headings}. "
                "Say which it is, or add one headed 'Name'.",
                headings=_listed(columns),
            ),
            *((at, Field.NAME) for at in likely or spare),
        )


def _listed(columns: Columns) -> str:
    return ", ".join(
        quoted(heading) if heading else column_letter(at)
        for at, heading in enumerate(columns.headings[:20])
    )


def _repeated(columns: Columns) -> Iterator[NeedsChoice]:
    for field, first, second in columns.ties:
        if field in (Field.MEMBER_NO, *NAME_PARTS, *MONEY) and field in columns.of:
            yield _either(columns, field, first, second)


def _serial_numbers(columns: Columns) -> Iterator[NeedsChoice]:
    """A column headed only No or ID may just count the rows, and an account may be a bank's."""
    at = columns.of[Field.MEMBER_NO]
    if at in columns.chosen:
        return
    heading = key(columns.headings[at])
    for other in columns.spare:
        if columns.suggestion(other) is Field.MEMBER_NO and columns.values(other):
            is_bank = heading.startswith("a") and columns.share(at, re.compile(r"\d{9}")) > 0.5
            if is_bank or (
                heading == "id" and _counts(columns, at) and not _counts(columns, other)
            ):
                yield _either(columns, Field.MEMBER_NO, other, at)
    if not re.fullmatch(f"id|{BARE_NUMBER}", heading):
        return
    for other in columns.spare:
        if (
            re.search("memb|सदस्य|सभासद|સભ્ય", key(columns.headings[other]))
            and columns.share(other, _CODE) > 0.5
            and len(columns.values(other)) >= len(columns.values(at))
        ):
            yield _either(columns, Field.MEMBER_NO, other, at)


def _counts(columns: Columns, at: int) -> bool:
    values = columns.values(at)
    return values == set(map(str, range(1, len(values) + 1)))


def _either(columns: Columns, field: Field, first: int, second: int) -> NeedsChoice:
    sentence = msg(
        "Columns {first} and {second} could each be: {use}. Say which to read.",
        first=columns.shown(first),
        second=columns.shown(second),
        use=field.label,
    )
    return _ask(columns, sentence, (first, field), (second, field))


def _titled_as_credits(columns: Columns) -> Iterator[NeedsChoice]:
    at, table = columns.balance, columns.table
    if at is None or at in columns.chosen or Field.SIDE in columns.of:
        return
    titles = [table.grid.name, *(" ".join(line.filled) for line in table.above)]
    title = next((one for one in titles if IN_CREDIT.search(key(one))), "")
    if title and not columns.share(at, _SIGNED):
        sentence = msg(
            "The list is titled {title}. Say whether the figures in column {column} are credits.",
            title=quoted(title),
            column=columns.shown(at),
        )
        yield _ask(columns, sentence, (at, Field.OPENING_IN_CREDIT), (at, Field.OPENING))


def _unused_money(columns: Columns) -> Iterator[NeedsChoice]:
    tied = {second for _, _, second in columns.ties}
    unused = [at for at in columns.spare if at not in tied and _may_be_owed(columns, at)]
    # A ledger's debits and credits are already counted in its closing balance.
    balances = [
        at for at in range(len(columns.headings)) if columns.suggestion(at) is Field.OPENING
    ]
    if len(balances) > 1 or _adds_up(columns):
        unused = [
            at
            for at in unused
            if not (
                columns.suggestion(at) in (Field.DEBIT, Field.CREDIT)
                or "transaction" in key(columns.headings[at])
            )
            or "advance" in key(columns.headings[at])
        ]
    for at in unused:
        meanings = [Field.OPENING, Field.OPENING_IN_CREDIT]
        if IN_CREDIT.search(key(columns.headings[at])) or _is_other_half(columns, at):
            meanings = [Field.CREDIT, Field.OPENING_IN_CREDIT]
        elif columns.suggestion(at) is Field.DEBIT:
            meanings = [Field.DEBIT]
        yield _about_money(columns, at, meanings)


def _about_money(columns: Columns, at: int, meanings: list[Field]) -> NeedsChoice:
    answers = [(columns.key(at), one) for one in (*meanings, IGNORE)]
    read = [columns.of[field] for field in MONEY if field in columns.of]
    if not read:
        sentence = msg(
            "Column {column} holds money but would not be read. Say whether it is the members' "
            "balance, or is to be ignored.",
            column=columns.shown(at),
        )
        return NeedsChoice(sentence, answers)
    rival = joined(map(columns.shown, read), ", ")
    filled = [row for row in columns.rows if not is_blank(row[at])]
    row = next((row for row in filled if row[at] != row[read[0]]), filled[0])
    sentence = msg(
        "The balance would be read from {rival}, but column {column} holds money too. In row "
        "{row}, that is {first} against {second}. Choose what gives the members' balances today.",
        rival=rival,
        column=columns.shown(at),
        row=row.number,
        first=", ".join(quoted(row[one]) for one in read),
        second=quoted(row[at]),
    )
    return NeedsChoice(sentence, answers, {IGNORE: msg("Use only {rival}", rival=rival)})


def _is_other_half(columns: Columns, at: int) -> bool:
    """Unheaded, and filled only where the balance before it is not, as a ledger's credits are."""
    return (
        not columns.headings[at]
        and at - 1 == columns.balance
        and all(
            is_blank(row[at]) or is_blank(row[at - 1])
            for row in columns.rows
            if row[columns.of[Field.MEMBER_NO]]
        )
    )


def _may_be_owed(columns: Columns, at: int) -> bool:
    heading, suggestion = key(columns.headings[at]), columns.suggestion(at)
    if suggestion not in (None, *MONEY) or _NOT_OWED.search(heading):
        return False
    if suggestion and suggestion in columns.chosen.values():
        return False  # The user has put another column in its place.
    if (
        suggestion in (Field.DEBIT, Field.CREDIT)
        or IN_CREDIT.search(heading)
        or _is_other_half(columns, at)
    ):
        named = True
    elif columns.balance in columns.chosen:
        named = False
    elif suggestion or _BALANCE.search(heading):
        named = True
    else:
        named = not (columns.of.keys() & MONEY or _CHARGE.search(heading)) and bool(
            _AMOUNT.search(heading)
            or columns.share(at, _MARKED)
            or (at + 1 in columns.spare and _credits_in(columns, at + 1))
        )
    return named and columns.share(at, _FIGURE) >= 0.5


def _adds_up(columns: Columns) -> bool:
    """Whether each balance is just the row's debit less its credit."""
    at = {columns.suggestion(one): one for one in columns.spare}
    if columns.balance is None or not {Field.DEBIT, Field.CREDIT} <= at.keys():
        return False

    def paise(text: str) -> int:
        return 0 if is_blank(text) else parse_balance(text)

    side = columns.of.get(Field.SIDE)
    try:
        return all(
            paise(f"{row[columns.balance]} {row[side]}".strip())
            == paise(row[at[Field.DEBIT]]) - paise(row[at[Field.CREDIT]])
            for row in columns.rows
        )
    except BadInput:
        return False


def _credits_in(columns: Columns, at: int) -> list[str]:
    """A lone C counts only in a column that has nothing but sides."""
    opposed = columns.opposed_sides(at)
    sides = opposed or {value: side_of(value) for value in columns.values(at)}
    only = opposed or all(sides.values())
    return sorted(one for one, side in sides.items() if side < 0 and (only or len(one) > 1))


def _remarked_credits(columns: Columns, at: int) -> list[str]:
    """Remarks that speak of a credit, beside a figure that would be read as a debt."""
    if columns.of.get(Field.OPENING) is None or not _REMARKS.search(key(columns.headings[at])):
        return []
    return [
        row[at]
        for row in columns.rows
        if _SAID_TO_BE_CREDIT.search(row[at])
        and re.search("[1-9]", figure := row[columns.balance])
        and not _SIGNED.search(figure)
    ]


def _unused_sides(columns: Columns) -> Iterator[NeedsChoice]:
    if columns.balance is None or Field.SIDE in columns.of:
        return
    category = columns.of.get(Field.CATEGORY)
    doubtful = columns.spare + (
        [] if category is None or category in columns.chosen else [category]
    )
    for at in doubtful:
        if credits := _credits_in(columns, at) or _remarked_credits(columns, at):
            sentence = msg(
                "Column {column} holds {text}. Say whether it marks a balance as a credit.",
                column=columns.shown(at),
                text=quoted(credits[0]),
            )
            otherwise = Field.CATEGORY if at == category else IGNORE
            yield _ask(columns, sentence, (at, Field.SIDE), (at, otherwise))


def _strays(columns: Columns) -> Iterator[NeedsChoice]:
    """In a CSV file, a value past the last heading most often means a comma pushed it there."""
    headed = [at for at, heading in enumerate(columns.headings) if heading]
    if columns.table.grid.name or not headed:
        return
    # Words cannot have been pushed out of a column of figures or addresses.
    after_figures = columns.suggestion(headed[-1]) in (
        Field.MOBILE,
        Field.EMAIL,
        Field.JOINED,
        *MONEY,
    )
    for at in columns.spare:
        if at > headed[-1]:
            strays = (row for row in columns.rows if not is_blank(row[at]))
            if row := next(
                (r for r in strays if not after_figures or re.search(r"[\d@]", r[at])), None
            ):
                sentence = msg(
                    "{fault} If a comma has split a name or an amount, correct the row. "
                    "Otherwise ignore the column.",
                    fault=row.stray(at).message,
                )
                yield _ask(columns, sentence, (at, IGNORE))


def _dates(columns: Columns) -> Iterator[NeedsChoice]:
    if (at := columns.of[Field.MEMBER_NO]) in columns.chosen:
        return
    for row in columns.rows:
        if number := date_as_number(row, at):
            sentence = msg(
                "Row {row}: Excel has turned a member number into the date {date}. It was "
                "probably typed as {number}. If it was not, correct the cell in Excel, as text, "
                "and import the file again.",
                row=row.number,
                date=row[at],
                number=number,
            )
            agreed = msg("Read it as {number}, and any others like it", number=number)
            answer = (columns.key(at), Field.MEMBER_NO)
            yield NeedsChoice(sentence, [answer], {Field.MEMBER_NO: agreed})
            return


def _shared_numbers(columns: Columns) -> Iterator[NeedsChoice]:
    """A family may share one number, with another column to tell them apart."""
    at, name = (
        columns.of[Field.MEMBER_NO],
        columns.of.get(Field.NAME, columns.of.get(Field.FIRST_NAME)),
    )
    if Field.SUFFIX in columns.of or not columns.spare:
        return
    first: dict[str, FileLine] = {}
    named = (row for row in columns.rows if row[at] and row[name])
    pairs = [(first.setdefault(row[at], row), row) for row in named]
    if not (pairs := [(one, other) for one, other in pairs if key(one[name]) != key(other[name])]):
        return
    # A suffix stands after its number; a serial number, before it.
    suffixes = [
        spare
        for spare in columns.spare
        if spare > at
        and all(map(SUFFIX.fullmatch, columns.values(spare)))
        and all(one[spare] != other[spare] for one, other in pairs)
    ]
    if suffixes:
        one, other = pairs[0]
        sentence = msg(
            "Rows {first} and {second} share the member number {number}. Correct one, or say "
            "which column holds a suffix that tells them apart.",
            first=one.number,
            second=other.number,
            number=one[at],
        )
        yield _ask(columns, sentence, *((spare, Field.SUFFIX) for spare in suffixes))
