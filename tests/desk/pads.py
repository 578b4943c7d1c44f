"""A table's sheet as a scorekeeper has it in front of them."""

from rummyclub.desk.core import lookups
from rummyclub.desk.deal_entry.kept_drafts import Drafts
from rummyclub.desk.deal_entry.score_pad import ScorePad


def pad_of(club, sitting):
    sitting_sheets = club.record(sitting)
    names = club.desk.ask(lookups.names, sitting_sheets.sitting.columns)
    return ScorePad(sitting_sheets, names, Drafts())


def type_in(club, deal, note="", **cells):
    deal.type_in({club[name]: str(text) for name, text in cells.items()}, note)
