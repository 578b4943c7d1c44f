import msgspec
import pytest

from rummyclub.desk.core.desk import Request
from rummyclub.desk.deal_entry.drafts import TypedDeal
from rummyclub.desk.deal_entry.kept_drafts import Draft, Drafts
from rummyclub.desk.play.deals import SheetMovedOn, next_game
from rummyclub.desk.play.sheets import Evidence
from rummyclub.scoring.entries import EMPTY_POOL, ENTRY_DOUBLE, REDEAL
from rummyclub.scoring.prices import ADVISED
from tests.desk.pads import pad_of, type_in

FILE_OF_1_0_0 = (
    '{"%s":{"cells":{"1":"34","2":"DP"},"note":"ED","evidence":{"2":{"ruling":"Drew out of turn.",'
    '"clause":"G21","cards":"","joker":"","verdict":""}},"lines_seen":0,"key":"a1"}}'
)


@pytest.fixture
def deal(club):
    """Seven are seated, so Hema sits out."""
    return pad_of(club, club.open(7)).deal


def save(club, deal, reason=""):
    return deal.save(Request(club.desk, deal.draft.key, reason))


def test_typing_goes_round_the_blanks_and_passes_over_who_sits_out(club, deal):
    columns = deal.sitting_sheets.sitting.columns
    type_in(club, deal, Asha="w", Chitra=5, Gopal=5)
    assert deal.first_cell(columns) == club["Bharat"]
    assert deal.cell_after(columns, club["Bharat"]) == club["Dinesh"]
    assert deal.cell_after(columns, club["Gopal"]) == club["Bharat"]
    type_in(club, deal, Asha="w", Bharat=5, Chitra=5, Dinesh=5, Gopal=5)
    assert deal.cell_after(columns, None) == club["Farida"]
    assert deal.cell_after(columns, club["Farida"]) is None


def test_a_note_is_toggled_and_a_redeal_needs_no_entries(deal):
    for note in (ENTRY_DOUBLE, REDEAL, ENTRY_DOUBLE, EMPTY_POOL):
        deal.toggle_note(note)
    assert (deal.draft.note, deal.needed()) == ("RD", ())


def test_codes_and_counts_are_written_in_column_order(club, deal):
    type_in(club, deal, Chitra="wr", Dinesh="P")
    deal.write_code(club["Hema"], ADVISED)
    deal.write_count(club["Chitra"], 41)
    deal.write_count(club["Dinesh"], 7)
    deal.write_code(club["Asha"], deal.codes[0])
    assert list(deal.draft.cells.values()) == ["W", "WR 41", "7", "OUT ADV"]


def test_a_deal_saved_elsewhere_is_told_once_and_a_repeat_saves_once(club):
    sitting = club.open(3)
    deal = pad_of(club, sitting).deal
    type_in(club, deal, Asha="w", Bharat=1, Chitra=2)
    club.deal(sitting)
    with pytest.raises(SheetMovedOn):
        save(club, deal)
    save(club, deal)
    save(club, deal)
    assert club.points(sitting) == {"Asha": 23, "Bharat": -11, "Chitra": -12}


def test_a_line_is_corrected_and_a_missed_deal_goes_before_it(club):
    sitting = club.open(3)
    club.deal(sitting)
    read = club.record(sitting)
    correction = TypedDeal.correction(read, read.sheet, 0)
    correction.write_count(club["Bharat"], 15)
    save(club, correction, "Misheard")
    read = club.record(sitting)
    missed = TypedDeal.missed_deal(read, read.sheet, before=0)
    type_in(club, missed, Asha=2, Bharat="w", Chitra=3)
    save(club, missed, "Missed")
    rows = club.record(sitting).sheet.standing.rows
    assert [row.points[club["Bharat"]] for row in rows] == [5, -15]


@pytest.mark.parametrize(("corrected", "kept"), [("Bharat", False), ("Chitra", True)])
def test_a_correction_keeps_a_ruling_only_with_the_entry_that_it_wrote(club, corrected, kept):
    sitting = club.open(3)
    deal = pad_of(club, sitting).deal
    type_in(club, deal, Asha="w", Bharat="DP", Chitra=5)
    deal.draft.evidence[club["Bharat"]] = Evidence("Drew out of turn.", "G21")
    save(club, deal)
    read = club.record(sitting)
    correction = TypedDeal.correction(read, read.sheet, 0)
    correction.write_count(club[corrected], 15)
    assert bool(correction.line().evidence) == kept


def test_the_first_releases_drafts_are_read_and_kept_alike(deal):
    sitting = deal.sitting_sheets.sitting
    written = (FILE_OF_1_0_0 % f"{sitting.id} {sitting.opened_at}").encode()
    drafts = Drafts(msgspec.json.decode(written, type=dict[str, Draft]))
    assert drafts.of(sitting).cells == {1: "34", 2: "DP"}
    assert drafts.of(sitting).rulings()[2].clause == "G21"
    kept = msgspec.json.encode(drafts.to_keep())
    assert msgspec.json.decode(kept, type=dict[str, Draft]) == drafts.to_keep()


def test_a_deal_saved_elsewhere_is_told_of_even_after_the_next_game_has_begun(club):
    sitting = club.open(2, "basic")
    pad = pad_of(club, sitting)
    type_in(club, pad.deal, Asha="R", Bharat=60)
    club.deal(sitting, Asha="R", Bharat=60)
    club.desk.do(next_game, sitting)
    pad.show(club.record(sitting), pad.names, {})
    with pytest.raises(SheetMovedOn):
        save(club, pad.deal)
