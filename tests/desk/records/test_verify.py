import random

import pytest

from rummyclub.desk.days import day_close
from rummyclub.desk.floor import sittings
from rummyclub.desk.play import corrections
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.desk.records.verify import verify, verify_at
from rummyclub.errors import MachineFailure
from rummyclub.store import chain
from tests.databases import contents, run, spoil, sqlite_only, tamper

FIRST_DEAL = "(SELECT min(action) FROM event)"
UNSEALED = {"head", "queue", "sitting", "undo"}
DAMAGE_TRIES = 15


@pytest.fixture
def played(club):
    """A closed table with a correction, an open pool, and a closed day."""
    points = club.open(3)
    first = club.deal(points, Asha="W", Bharat=10, Chitra=20)
    club.deal(points)
    line = club.line(Asha="W", Bharat=10, Chitra=25)
    club.desk.because("Misread").do(corrections.correct_deal, points, first, line)
    club.desk.because("Early night").do(sittings.close_table, points, ALL_PAID)
    club.deal(club.open(["Dinesh", "Farida", "Gopal"], "pool-101"))
    club.desk.because("Late game").do(day_close.close_day, 0)
    return club


def found_after(club, *statements):
    tamper(club.location, *statements)
    return verify(club.desk).problems


@pytest.mark.on_both
def test_a_sound_club_has_no_problems_and_shows_its_seal(played):
    head, findings = played.desk.read(lambda view: view.head), verify(played.desk)
    assert findings.problems == ()
    assert (findings.entries, findings.seal) == (head.seq, chain.seal(head.hash))


@pytest.mark.on_both
def test_an_amount_edited_behind_the_apps_back_is_caught_three_ways(played):
    edit = f"UPDATE transfer SET paise = 100 WHERE action = {FIRST_DEAL} AND paise = 2000"
    found = found_after(played, edit)
    assert "Account play:1:2:0 shows ₹0, but its transfers come to ₹19." in found
    assert any("was altered" in one and "Table 1: deal 1 saved." in one for one in found)
    ledger = "the sheet gives account play:1:2:0 -₹40, but the ledger gives it -₹21."
    assert f"Sitting 1 of 2026-03-14: {ledger}" in found
    assert len(found) == 5


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("UPDATE account SET balance = 1 WHERE key = 'play:1:1:0'", "Sitting 1 is closed, but"),
        ("UPDATE account SET person = 9 WHERE key = 'play:1:1:0'", "filed under the wrong"),
        ("UPDATE entry SET text = '11' WHERE text = '25'", "the sheet gives account"),
        ("UPDATE entry SET text = 'W' WHERE text = '25'", "sheet that cannot be scored"),
        ("UPDATE sitting SET state = '{' WHERE id = 1", "sheet that cannot be scored"),
        ("UPDATE event SET kind = 'bluff' WHERE id = 2", "sheet that cannot be scored"),
        ("UPDATE transfer SET kind = 'gift' WHERE kind = 'deal'", "the sheet gives account"),
        ("UPDATE action SET kind = 'whim' WHERE seq = 3", "Entry 3 of 2026-03-14 was altered"),
        ("UPDATE action SET actor = 'Another' WHERE seq = 3", "Entry 3 of 2026-03-14 was altered"),
        ("DELETE FROM action WHERE seq = 3", "jumps from entry 2 to entry 4"),
        ("DELETE FROM action WHERE kind = 'day close'", "which is not the last one made"),
        ("DELETE FROM day_close", "was altered"),
        ("DELETE FROM person WHERE id = 1", "A row of entry refers to person 1, which does not"),
        ("DELETE FROM person WHERE id = 16", "Row 16 of person was deleted outside the app."),
        ("UPDATE person SET name = 'X' WHERE id = 2", "person was altered outside the app: name."),
        ("UPDATE setting SET value = '{}'", "Row 1 of setting was altered"),
        (
            "INSERT INTO staff VALUES (7, 'X', '', '', '', 1, 0, 0, NULL)",
            "Row 7 of staff was added",
        ),
        ("UPDATE change SET after = 'x' WHERE action = 3", "Damage kept the members"),
    ],
)
def test_each_kind_of_edit_is_named(played, statement, words):
    found = found_after(played, statement)
    assert any(words in problem for problem in found), found


@pytest.mark.on_both
def test_a_missing_guard_is_named(club):
    on_file = club.desk.database.path
    off = "ALTER TABLE transfer DISABLE TRIGGER transfer_no_change"
    run(club.location, "DROP TRIGGER transfer_no_delete" if on_file else off)
    assert verify(club.desk).problems == (
        "The guard against changing transfer rows is missing or switched off.",
    )


@pytest.mark.on_both
def test_a_missing_table_does_not_hide_other_problems(played):
    run(played.location, "DROP TABLE case_step")
    found = found_after(played, "UPDATE person SET name = 'X' WHERE id = 2")
    assert "The case_step table is missing." in found
    assert "Row 2 of person was altered outside the app: name." in found


@sqlite_only
def test_a_damaged_page_is_reported_and_left_as_it_is(played):
    played.desk.close()
    spoil(played.location)
    before = played.location.read_bytes()
    assert "file" in verify_at(played.location).problems[0]
    assert played.location.read_bytes() == before


@sqlite_only
def test_damage_anywhere_is_either_reported_or_harmless_to_the_record(played, tmp_path):
    played.desk.close()
    whole, chance, caught = played.location.read_bytes(), random.Random(6), 0
    sound = contents(played.location)
    for _ in range(DAMAGE_TRIES):
        # The schema is in the first pages, and a page's cells are at its end.
        page = chance.randrange(chance.choice((4, len(whole) // 4096)))
        at = 4096 * page + chance.choice((chance.randrange(8), 4096 - chance.randrange(9, 300)))
        (tmp_path / "hit").write_bytes(whole[:at] + chance.randbytes(8) + whole[at + 8 :])
        try:
            noticed = bool(verify_at(tmp_path / "hit").problems)
        except MachineFailure:  # Taken for another program's file, or a newer release's.
            noticed = True
        caught += noticed
        if not noticed:
            read = contents(tmp_path / "hit")
            assert {name for name in sound if read[name] != sound[name]} <= UNSEALED
    assert caught
