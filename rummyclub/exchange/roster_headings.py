"""Finding a roster's headings, and what each of them suggests."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rummyclub.exchange.lines import FileLine, Grid, key
from rummyclub.exchange.roster_layout import MONEY, Field

_TITLE_ROWS = 50
_NUMBER = "(no|num|nr|number|id|code|#|क्रमांक|क्र|संख्या|सं|नंबर|नं|ક્રમાંક|નંબર|નં)"
# Alone, these may head a count of the rows or a mobile as well as a member number.
BARE_NUMBER = "no|number|नं|नंबर|નં|નંબર"
_MEMBER = "(members?|membership|memb?|m|mship|सदस्य(ता|त्व)?|सभासद|मेंबर|સભ્ય(પદ)?|સભાસદ|મેમ્બર)"
_RUPEES = r"(amount|amt)?((as(on|at|of)|on|upto|till)\d.*)?(in)?(inr|rs|rupees)?"
_OPENING = "(opening|op)(balance|bal|dues)?"
_OWED = (
    "((total|net)?(dues?|balance|bal|outstanding)|arrears|(amount|balance)due|outstandingbalance"
    "|pending(dues)?|बकाया(राशि)?|(थक)?बाकी|शेष(राशि)?|બાકી(રકમ)?)"
)
_CLOSING = "(closing|cl|current)(balance|bal|dues)?"
_DEBIT = "(dr|debit|नामे|नावे|उधार|ઉધાર)"
_CREDIT = "(cr|credit|advance|जमा|अग्रिम|જમા)"
_EITHER = "(drcr|crdr|debitcredit|creditdebit|drorcr|dc|cd)"
_BALANCES = (_OPENING, _OWED, _CLOSING)
# Each field's headings, without spaces or punctuation. Of two that are present, the earlier wins.
_HEADINGS = {
    Field.MEMBER_NO: (
        f"(club)?{_MEMBER}(card)?{_NUMBER}",
        f"(card|account|acc?|folio|खाता|खाते|ખાતા){_NUMBER}",
        "id|code",
        f"(reg|regn|regd|registration|enroll?ment|roll|lm|नोंदणी|पंजीकरण|નોંધણી){_NUMBER}",
        BARE_NUMBER,
    ),
    Field.SUFFIX: (f"(sub|dependent|dependant|spouse){_NUMBER}|{_MEMBER}?suffix|sub",),
    Field.NAME: (
        f"{_MEMBER}?(full)?name|(full)?nameof(the)?members?|nameinfull"
        f"|({_MEMBER}(का|ाचे|ांचे|નું)?)?(पूरा|पूर्ण|संपूर्ण|પૂરું|પુરું)?(नाम|नां?व|નામ)",
        "member|सदस्य|सभासद|સભ્ય|(ledger|party|account)name|particulars",
    ),
    Field.FIRST_NAME: ("(first|given)name|namefirst|पहलानाम|पहिलेनाव|પ્રથમનામ",),
    Field.MIDDLE_NAME: ("middlename|namemiddle|मधलेनाव",),
    Field.LAST_NAME: ("(last|family|sur)name|namelast|उपनाम|आडनाव|અટક",),
    Field.MOBILE: (
        f"(mobile|mob|mo|cell|मोबा[इई]ल|भ्रमणध्वनी|मो|મોબા[ઇઈ]લ|મો)(phone)?{_NUMBER}?[s1]?",
        f"(phone|ph|tel|telephone|contact|whatsapp|फ़?ोन|दूरभाष|दूरध्वनी|संपर्क|ફોન|સંપર્ક){_NUMBER}?[s1]?",
    ),
    Field.EMAIL: ("e?mail(id|address)?[s1]?|[ईइ]मेल(आईडी|आयडी|पता)?|[ઈઇ]મે[ઇઈ]?લ",),
    Field.JOINED: (
        "(date(of)?|yearof)?join(ed|ing)?(on|date|year)?|doj|(member)?since"
        "|(admission|membership)date|dateof(admission|membership)"
        "|(प्रवेश|सदस्यता|सभासदत्व)(की)?(तिथि|दिनांक|तारीख)|(પ્રવેશ|જોડાયા|દાખલ)(ની)?તારીખ",
    ),
    Field.CATEGORY: (
        f"{_MEMBER}?(category|type|class|श्रेणी|प्रकार|वर्ग|પ્રકાર|શ્રેણી)|cat"
        f"|(type|category|class)of{_MEMBER}",
    ),
    Field.OPENING: tuple(f"{one}{_RUPEES}{_EITHER}?" for one in _BALANCES),
    Field.DEBIT: tuple(f"({one}{_RUPEES})?{_DEBIT}(balance|bal)?{_RUPEES}" for one in _BALANCES),
    Field.CREDIT: tuple(f"({one}{_RUPEES})?{_CREDIT}(balance|bal)?{_RUPEES}" for one in _BALANCES),
    Field.SIDE: (f"{_EITHER}|side|balance(type|side)",),
}
_ASKING = re.compile(
    r"^(q ?)?\d+ |\?|\b(please|kindly|what|which|when|is|did|enter|write|type(?= your)|provide"
    r"|tell us|select|your?|the|club|\d+ digits?|आपका|आपले|तुमचे|તમારું|તમારો)(?= |$)"
)
_SOMEONE_ELSE = re.compile(
    "spouse|wife|husband|father|mother|nominee|propose|seconde|emergency|guardian|child"
)
# A detail may be known by these words alone, in a question of any length.
_MENTIONED = {
    Field.MOBILE: re.compile(r"\b(mobile|phone|whatsapp|contact) (number|no)\b"),
    Field.EMAIL: re.compile(r"\be ?mail (address|id)\b"),
}
_UNIT = re.compile(r"(\(.*\)|(in )?(rs\.?|inr|₹))", re.IGNORECASE)
_DEEPEST = 6  # Rows of headings.
IN_CREDIT = re.compile(
    r"\b(cr|credit(or)?s?|advances?|prepaid|wallet|excess|refund\w*)\b|जमा|अग्रिम|જમા"
)

Suggestion = tuple[Field, int]  # With its rank: of two columns, the lower is the likelier.


@dataclass(frozen=True)
class Table:
    """A sheet, divided at its headings. There is one of each for every column in use."""

    grid: Grid
    headings: tuple[str, ...]
    suggestions: tuple[Suggestion | None, ...]
    heading_lines: tuple[FileLine, ...]  # None in a file that has no headings.
    above: tuple[FileLine, ...]
    rows: tuple[FileLine, ...]

    @property
    def is_roster(self) -> bool:
        return _names_members(list(self.suggestions))


def table_of(grid: Grid) -> Table:
    start, count = _heading_rows(grid)
    lines, rows = grid.lines[start : start + count], grid.lines[start + count :]
    parts = _stacked(grid, lines)
    width = max(len(line.cells) for line in grid.lines[start:])
    parts += [("", "")] * (width - len(parts))
    return Table(
        grid,
        tuple(" ".join(dict.fromkeys(filter(None, pair))) for pair in parts),
        tuple(_suggested_by(*pair) for pair in parts),
        lines,
        grid.lines[:start],
        rows,
    )


def is_heading_row(line: FileLine) -> bool:
    return _names_members([suggested(cell) for cell in line.cells])


@lru_cache(maxsize=1024)
def suggested(heading: str) -> Suggestion | None:
    """Also reads a form's question, a heading with a hint in brackets, and one in two languages."""
    if whole := _matched(key(heading)):
        return whole
    if _SOMEONE_ELSE.search(key(heading)):
        return None
    bare = re.sub(r"\(.*?\)|\[.*?\]", " ", heading)
    for part in (bare, *re.split(r"[/?]| - | or ", bare)):
        if found := _matched(_ASKING.sub("", key(part))):
            # What was set aside may be the very word that turns the balance round.
            turned = found[0] in MONEY and IN_CREDIT.search(key(heading))
            return None if turned else (found[0], found[1] + 10)
    return next(((one, 310) for one, words in _MENTIONED.items() if words.search(key(bare))), None)


def _matched(words: str) -> Suggestion | None:
    word = words.replace(" ", "").replace("॰", "")
    for field, patterns in _HEADINGS.items():
        for rank, pattern in enumerate(patterns):
            if re.fullmatch(pattern, word):
                return field, 100 * rank
    return None


def _suggested_by(upper: str, lower: str) -> Suggestion | None:
    if not (upper and lower):
        return suggested(upper or lower)
    if both := suggested(f"{upper} {lower}"):
        return both
    if _SOMEONE_ELSE.search(key(upper)):
        return None
    # Debit under Transactions is no balance, though Mobile under anything is a mobile.
    alone = suggested(lower)
    return None if alone and alone[0] in MONEY else alone


def _names_members(suggestions: list[Suggestion | None]) -> bool:
    fields = {one[0] for one in suggestions if one}
    return Field.MEMBER_NO in fields and bool({Field.NAME, Field.FIRST_NAME} & fields)


def _heading_rows(grid: Grid) -> tuple[int, int]:
    """Where the headings start among the sheet's lines, and how many lines they take."""
    top = grid.lines[:_TITLE_ROWS]
    options = []
    for at, line in enumerate(top):
        lines = top[at : at + (2 if _is_two_rows(grid, top[at : at + 2]) else 1)]
        found = [_suggested_by(*pair) for pair in _stacked(grid, lines)]
        if _names_members(found):
            return at, max(len(lines), _depth(top[at : at + _DEEPEST], found))
        if any(found) and len(line.filled) > 1 and not _has_figures(line):
            options.append((-sum(map(bool, found)), at, len(lines)))
    if options:
        return min(options)[1:]
    at = next((at for at, line in enumerate(top) if len(line.filled) > 1), 0)
    return at, 0 if _has_figures(top[at]) else 1


def _depth(lines: tuple[FileLine, ...], found: list[Suggestion | None]) -> int:
    """Tally stacks the group, the club and the period above Closing Balance and its two sides."""
    who = [at for at, one in enumerate(found) if one and one[0] in (Field.MEMBER_NO, Field.NAME)]
    depth = 1
    for count, line in enumerate(lines[1:], 2):
        if any(line[at] for at in who):
            break
        money = (one[0] in MONEY for one in map(suggested, line.filled) if one)
        if any(money) or all(map(_UNIT.fullmatch, line.filled)):
            depth = depth if _has_figures(line) else count
    return depth


def _has_figures(line: FileLine) -> bool:
    return any(re.fullmatch(r"(\w{0,3}|\S+[-/])\W?\d[\d\W]*\w?", cell) for cell in line.cells)


def _is_two_rows(grid: Grid, lines: tuple[FileLine, ...]) -> bool:
    if len(lines) < 2 or _has_figures(lines[0]) or _has_figures(lines[1]):
        return False
    upper, lower = lines
    if len(upper.filled) == 1 and upper[lower.cells.index(lower.filled[0])]:
        return False  # A title.
    pairs = _stacked(grid, lines)
    known = sum(bool(_suggested_by(*pair)) for pair in pairs if pair[1])
    joins = any(
        _matched(key(f"{top} {under}")) not in (None, _matched(key(top)))
        for top, under in pairs
        if top
    )
    return joins or (known * 2 >= len(lower.filled) > 1 and any(map(suggested, upper.cells)))


def _telling(lines: tuple[FileLine, ...]) -> FileLine:
    """Several rows of headings as one. In each column, what has a meaning hides what has none."""
    cells = []
    for at in range(max(len(line.cells) for line in lines)):
        stack = [line[at] for line in lines if line[at]]
        cells.append(" ".join(filter(suggested, stack)) or " ".join(stack))
    return FileLine(lines[0].number, tuple(cells))


def _stacked(grid: Grid, lines: tuple[FileLine, ...]) -> list[tuple[str, str]]:
    """Each column's upper and lower heading."""
    if len(lines) < 2:
        return [(cell, "") for line in lines for cell in line.cells]
    upper, lower = _telling(lines[:-1]), lines[-1]
    spans = [
        (left, right)
        for top, left, end, right in grid.merged
        if top <= lines[-2].number and lines[0].number <= end
    ]
    pairs: list[tuple[str, str]] = []
    for at in range(max(len(upper.cells), len(lower.cells))):
        # A CSV file keeps no merging, so there a heading reaches as far as those under it do.
        reaches = (
            any(left < at <= right for left, right in spans)
            if spans
            else at > 0 and bool(lower[at] and lower[at - 1])
        )
        pairs.append((upper[at] or (pairs[-1][0] if reaches else ""), lower[at]))
    return pairs
