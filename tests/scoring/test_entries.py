import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummyclub.errors import BadInput
from rummyclub.scoring.entries import Entry, parse_entry, parse_notes

NUMBERS = st.integers(0, 270)
MARKS = {"advised": st.booleans(), "no_turn": st.booleans(), "luck_check": st.booleans()}
ENTRIES = st.one_of(
    st.builds(Entry, st.sampled_from(["W", "P", "MP", "DP", "OUT", "WR", "SD", "CD"]), **MARKS),
    st.builds(
        Entry,
        st.sampled_from(["", "WR", "SD", "CD"]),
        NUMBERS,
        st.none() | NUMBERS,
        value=NUMBERS,
        **MARKS,
    ),
)
WORDS = ["W", "P", "MP", "WR", "CD", "OUT", "ADV", "said", "NIL", "+", "-", "7", "41", " ", "."]


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("w", Entry("W")),
        (" 34 ", Entry("", 34)),
        ("३४", Entry("", 34)),
        ("0", Entry("", 0)),
        ("nil", Entry("", 0)),
        ("middle  pack", Entry("MP")),
        ("wr41", Entry("WR", 41)),
        ("SD", Entry("SD")),
        ("CD 23", Entry("CD", 23)),
        ("9 said 6", Entry("", 9, 6)),
        ("9 said nil", Entry("", 9, 0)),
        ("-", Entry("OUT")),
        ("– adv", Entry("OUT", advised=True)),
        ("34 +30", Entry("", 34, value=30)),
        ("W+100", Entry("W", value=100)),
    ],
)
def test_an_entry_reads_as_meant(text, entry):
    assert parse_entry(text) == entry


@pytest.mark.parametrize(
    "text",
    ["", "ADV", "-5", "2.5", "3 4", "W 5", "P 30", "said 6", "9 said", "5 ADV ADV", "+30", "X"],
)
def test_anything_else_is_refused_by_name(text):
    with pytest.raises(BadInput, match="is not an entry") as refused:
        parse_entry(text)
    assert repr(text) in str(refused.value)


@given(ENTRIES, st.sampled_from([str, str.lower, str.title]), st.sampled_from([" ", "  ", "\t"]))
def test_every_entry_reads_back_in_any_case_and_spacing(entry, case, gap):
    assert parse_entry(case(str(entry)).replace(" ", gap)) == entry


@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=5).map("".join))
def test_any_text_is_refused_or_has_one_settled_spelling(text):
    try:
        entry = parse_entry(text)
    except BadInput:
        return
    assert parse_entry(str(entry)) == entry


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("", ()),
        ("e.d.", ("ED",)),
        ("Entry double", ("ED",)),
        ("redeal", ("RD",)),
        ("Re-deal # card on the floor", ("RD",)),
        ("disputed, ed", ("ED", "DISPUTED")),
    ],
)
def test_notes(text, notes):
    assert parse_notes(text) == notes


def test_a_mistyped_note_does_not_pass_as_a_remark():
    with pytest.raises(BadInput, match="'DE' is not a note"):
        parse_notes("DE")
