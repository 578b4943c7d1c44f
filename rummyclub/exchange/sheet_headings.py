"""What the headings of a score sheet mean, in English, Hindi, Marathi and Gujarati.

The patterns are for a heading's `key`.
"""

import re
from collections.abc import Mapping, Sequence

from rummyclub.exchange.lines import key

_NUMBER = "no|num|nr|number|#|नं|नंबर|नम्बर|संख्या|सं|क्र|क्रम|क्रमांक|નં|નંબર|ક્રમ|ક્રમાંક"
_ROUND = "round|hand|game|बाज़?ी|खेल|खेळ|गेम|राउंड|फेरी|બાજી|રમત|ગેમ|રાઉન્ડ"
_SERIAL = "s|sr|sl|serial|अ|अनु|क्र|क्रम|અ|અનુ|ક્રમ"
_NOTE = "notes?|नोट|टीप|નોંધ"
_REMARK = "remarks?|comments?|टिप्पणी|टिप्पणियाँ|शेरा|रिमार्क|ટિપ્પણી|ટીપ્પણી|શેરો|રિમાર્ક"
_ASIDE = re.compile(
    f"{_NUMBER}|{_ROUND}|serial|deals?|totals?|sum|check|checked|points?|pts|score|net|balance"
    "|amount|amt|money|fund|stakes?|rate|fees?|fine|date|day|time|table|tbl|session|dealer|dealt"
    "|winner|won|brokerage|commission|charges?|gst|diff|difference"
    "|joker|cut|cards?|signature|sign|scorer|scorekeeper|venue|club"
    "|कुल|योग|जोड़|टोटल|एकूण|बेरीज|अंक|गुण|पॉइंट्?स?|रकम|रक्कम|राशि|तारीख़?|दिनांक|समय|वेळ|टेबल|मेज़?"
    "|डीलर|वाटणारा|विजेता|जोकर|हस्ताक्षर|सही"
    "|કુલ|સરવાળો|ટોટલ|ગુણ|અંક|પો[ઇઈ]ન્ટ(્સ)?|રકમ|તારીખ|સમય|ટેબલ|ડીલર|વિજેતા|જોકર|સહી"
)
_BESIDE = re.compile(f"{_SERIAL}|rs|of|the|by|per|in|grand|sub|running|row|name|id|नाम|नाव|નામ")
# Each of these could be somebody's name or initials.
_EITHER = re.compile("kitty|pot|pool|bank|house|cash|rs|sr|sl|sn|rnd|किट्टी|किटी|કિટ્ટી|કિટી|કીટી")

DEAL = re.compile(f"(deals?|डील|डाव|ડીલ|દાવ) ?({_NUMBER})?")
COUNTER = re.compile(f"({_ROUND}|{_SERIAL})? ?({_NUMBER})|{_ROUND}|sr|sl")
NOTE = re.compile(_NOTE)
NOTE_OR_REMARK = re.compile(f"{_NOTE}|{_REMARK}")


def is_aside(heading: str) -> bool:
    """Whether the heading, such as Game No or Total Points, cannot be a player's."""
    word = key(heading)
    telling = [each for each in word.split() if not _BESIDE.fullmatch(each)]
    if word not in ("sr", "sl") and (DEAL.fullmatch(word) or COUNTER.fullmatch(word)):
        return True
    return bool(telling) and all(map(_ASIDE.fullmatch, telling))


def doubtful(idle: Mapping[str, Sequence[str]], playing: Sequence[str]) -> tuple[str, ...]:
    """Of the `idle` columns, in which nobody wins or packs, those that may be no player's."""
    # Beside Asha Points, who has won a deal, Hema Points is a player too.
    usual = {word for heading in playing for word in key(heading).split()}
    return tuple(
        heading
        for heading, cells in idle.items()
        if _counts_up(cells)
        or all(map(_EITHER.fullmatch, key(heading).split() or [heading]))
        or any(map(_ASIDE.fullmatch, {*key(heading).split()} - usual))
    )


def _counts_up(cells: Sequence[str]) -> bool:
    return len(cells) > 2 and all(cell == str(at) for at, cell in enumerate(cells, 1))
