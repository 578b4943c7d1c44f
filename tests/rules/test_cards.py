import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummyclub.errors import BadInput
from rummyclub.rules.cards import FANTOOSH, STANDARD_PACK, parse_card, parse_cards, parse_groups
from rummyclub.text.words import spaced

cards = st.sampled_from((*STANDARD_PACK, FANTOOSH))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("as, th 10H", "AS 10H 10H"),
        ("s345 h9tjq d777 jk", "3S 4S 5S 9H 10H JH QH 7D 7D 7D JK"),
        ("h910j sjk", "9H 10H JH JS KS"),
        ("\ufeffQ♦\ufe0f\u00a0♤a2", "QD AS 2S"),
    ],
)
def test_shorthand(text, meant):
    assert spaced(parse_cards(text)) == meant


@pytest.mark.parametrize("token", ["1S", "11H", "AX", "s", "s1", "J", "ASKS"])
def test_an_unknown_card_is_named(token):
    with pytest.raises(BadInput, match=f"'{token}' is not a card"):
        parse_cards(f"AS {token}")


@pytest.mark.parametrize("text", ["", "AS KS", "s34"])
def test_one_card_means_one(text):
    with pytest.raises(BadInput, match="Give one card"):
        parse_card(text)


@given(st.lists(st.lists(cards, min_size=1)), st.sampled_from([" ", ",", " ,\t"]), st.booleans())
def test_what_is_written_reads_back(groups, between, pretty):
    words = ((card.pretty if pretty else str(card).lower() for card in group) for group in groups)
    assert parse_groups("|".join(map(between.join, words))) == tuple(map(tuple, groups))


@given(st.text() | st.text("shdcajqkt01239♥ |,"))
def test_any_text_is_real_cards_or_refused(text):
    try:
        read = parse_cards(text)
    except BadInput:
        return
    assert set(read) <= {*STANDARD_PACK, FANTOOSH}
