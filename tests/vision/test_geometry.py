"""Joining and grouping, on corners placed by hand. Lengths are in ranks' heights."""

import cmath
from dataclasses import replace

import numpy as np
import pytest

from rummyclub.rules.cards import SUITS, parse_card
from rummyclub.vision import reader
from rummyclub.vision.corners import Corner
from rummyclub.vision.grouping import group_cards
from rummyclub.vision.joining import join_corners
from rummyclub.vision.patches import HIDDEN
from rummyclub.vision.reading import RetakePicture
from rummyclub.vision.tones import Tone, tone_of

WIDE, HIGH = 5, 8
WHITE = Tone(light=5.4, tint=0, contrast=0.8)
SHAPES = dict(zip(SUITS, np.eye(4) * 5, strict=True))
# Each corner's place from the upper left one, its way down, and whether it is on the right.
CORNERS = {
    "first": (0, 1j, 0),
    "upper right": (WIDE, 1j, 1),
    "lower left": (HIGH * 1j, -1j, 1),
    "opposite": (WIDE + HIGH * 1j, -1j, 0),
}


def card(name, at, *showing, lean=0):
    rank, suit = parse_card(name)
    chances = np.eye(14)[rank], np.eye(5)[SUITS.index(suit)]
    turn = cmath.rect(1, lean)
    return [
        Corner(at + place * turn, down * turn, 0, 1, on_right, *chances, SHAPES[suit], WHITE)
        for place, down, on_right in map(CORNERS.get, showing)
    ]


def row(names, at, indices=2, step=1.3):
    *covered, top = names.split()
    edge = ("first", "lower left")[: indices // 2]
    whole = CORNERS if indices == 4 else ("first", "opposite")
    corners = [one for n, name in enumerate(covered) for one in card(name, at + n * step, *edge)]
    return corners + card(top, at + len(covered) * step, *whole)


def shown(corners, indices=2, turn=0):
    view = cmath.rect(20, turn)
    seen = [
        replace(one, centre=one.centre * view, down=one.down * view)
        for one in sorted(corners, key=lambda one: one.centre.real * 7 % 1)
    ]
    return " | ".join(
        " ".join(
            f"{c.corners[0].ranks.argmax()}{SUITS[c.corners[0].suits.argmax()]}" for c in group
        )
        for group in group_cards(join_corners(seen, indices))
    )


@pytest.mark.parametrize("indices", [2, 4])
@pytest.mark.parametrize("turn", [0, 1, 3.1, 4.5])
def test_copies_count_apart_and_one_cards_corners_once_at_any_turn(indices, turn):
    corners = [
        *row("5H 5H 5H", 0, indices),
        *row("2S 3S 4S 9D", 11, indices),
        *row("9D", 12j, indices),
        *row("7C 8C 8C", 9 + 12j, indices),
    ]
    assert shown(corners, indices, turn) == "5H 5H 5H | 2S 3S 4S 9D | 9D | 7C 8C 8C"


def test_copies_a_cards_width_apart_are_two_cards_in_a_pack_of_two_indices():
    assert shown(row("6D 6D 2C", 0, step=WIDE)) == "6D 6D 2C"


def test_different_cards_are_not_joined_for_lying_where_one_cards_corners_would():
    corners = card("6D", 0, "first") + card("2C", 0, "opposite")
    assert sorted(shown(corners).split()) == ["2C", "6D"]


def test_an_unclear_mark_that_overlaps_an_index_is_not_another_card():
    [mark] = card("7S", -0.6, "first")
    corners = [*row("10S 9S 8S", 0), replace(mark, ranks=mark.ranks * 0.7)]
    assert shown(corners) == "10S 9S 8S"


def test_a_card_whose_side_is_misjudged_keeps_its_place_among_its_neighbours():
    corners = row("6S 7S 8S 9S", 0, indices=4)
    corners[2:4] = [replace(one, on_right=abs(one.on_right - 0.6)) for one in corners[2:4]]
    assert shown(corners, indices=4) == "6S 7S 8S 9S"


def test_a_joker_is_counted_once_though_two_of_its_stars_are_seen_at_a_wrong_turn():
    stars = [replace(one, ranks=np.eye(14)[0]) for one in card("AS", 0, *CORNERS)]
    stars[1:3] = [replace(one, down=one.down * 1j, is_index=0.95) for one in stars[1:3]]
    assert len(join_corners(stars, indices=4)) == 1


def test_cards_side_by_side_are_divided_by_the_wider_gap():
    corners = row("2S 3S 4S", 0, step=6.6) + row("7H 7D 7C", 23, step=6.6)
    assert shown(corners) == "2S 3S 4S | 7H 7D 7C"


def test_a_half_circle_of_cards_and_a_column_keep_their_order():
    fan = []
    for rank in range(2, 11):
        lean = (rank - 6) * 0.33
        showing = ("first", "opposite")[: 1 + (rank == 10)]
        fan += card(f"{rank}S", 9j + (-1 - 9j) * cmath.rect(1, lean), *showing, lean=lean)
    column = card("4H", 20, "first") + card("2H", 19.9 + 2.5j, "first") + row("3H", 20.1 + 5j)
    assert shown(fan + column) == "2S 3S 4S 5S 6S 7S 8S 9S 10S | 4H 2H 3H"


@pytest.mark.parametrize(
    ("paper", "ink", "read"),
    [
        ((225, 225, 225), (45, 45, 45), "2S 3S 4S | 9D"),
        ((225, 225, 225), (40, 45, 220), "2S 3S 4S | 9D"),
        ((60, 140, 50), (10, 25, 10), "2S 3S 4S"),
        ((225, 225, 225), (190, 190, 190), "2S 3S 4S"),
    ],
    ids=["black ink", "red ink", "green cloth", "a faint fleck"],
)
def test_an_unsure_mark_is_believed_only_on_paper_and_in_ink_like_the_others(paper, ink, read):
    pixels = np.full((60, 60, 3), paper, np.uint8)
    pixels[20:32, 27:33] = ink
    tone = tone_of([pixels], 30 + 26j, 12j)
    mark = [replace(one, is_index=0.95, tone=tone) for one in card("9D", 14, "first")]
    assert shown(row("2S 3S 4S", 0) + mark) == read


def test_at_a_steep_slant_a_card_that_looks_wider_than_the_rest_is_counted_once():
    def squeezed(name, at, width, skew):
        return [
            replace(
                one, centre=at + complex(x * width, one.centre.imag + x * width * skew), skew=skew
            )
            for one in card(name, 0, *CORNERS)
            for x in [one.centre.real]
        ]

    corners = [
        *squeezed("2C", 0, 0.7, 0.45),
        *squeezed("3C", 12, 0.7, -0.45),
        *squeezed("4C", 24, 0.7, 0.45),
        *squeezed("5C", 36, 1.2, 0),
    ]
    assert sorted(shown(corners, 4).replace("|", "").split()) == ["2C", "3C", "4C", "5C"]


def test_a_card_much_wider_than_the_rest_is_one_card_if_all_four_of_its_corners_show():
    corners = [
        replace(one, centre=at + complex(one.centre.real * width, one.centre.imag))
        for name, at, width in (("2C", 0, 0.7), ("3C", 12, 0.7), ("4C", 24, 0.7), ("5C", 36, 1.4))
        for one in card(name, 0, *CORNERS)
    ]
    assert sorted(shown(corners, 4).replace("|", "").split()) == ["2C", "3C", "4C", "5C"]


def test_half_of_a_right_hand_8_is_not_another_card_for_looking_like_a_3():
    corners = [*card("8C", 0, "first"), *card("3C", 0, "upper right"), *row("9C", 1 + 1.5j, 4)]
    assert len(join_corners(corners, indices=4)) == 2


def test_the_right_hand_tip_of_a_card_in_a_fan_is_not_another_card():
    [tip] = card("7S", -1.5j, "upper right")
    corners = [*row("JS QS", 0, 4), replace(tip, suits=np.eye(5)[HIDDEN])]
    assert shown(corners, 4) == "11S 12S"


def test_the_clear_end_of_a_line_of_indices_tells_the_side_of_them_all():
    corners = row("5S 6S 7S 8S 9S 10S", 0, indices=4)
    corners[4:8] = [replace(one, on_right=abs(one.on_right - 0.85)) for one in corners[4:8]]
    assert shown(corners, indices=4) == "5S 6S 7S 8S 9S 10S"


def test_cards_with_large_indices_that_barely_overlap_are_one_group():
    # The indices are 3 apart across a card that is 4.25 wide.
    corners = row("2S 3S 4S 5S", 0, indices=4, step=2)
    corners = [*card("AS", -6, "first", "lower left"), *corners]
    large = [replace(one, down=one.down * 5 / 3) for one in corners]
    assert shown(large, indices=4) == "1S 2S 3S 4S 5S"


def test_a_card_that_shows_one_corner_is_in_the_group_of_the_card_that_covers_the_rest():
    corners = card("2S", 0, "first") + row("3S 4S 5S", 6.4)
    assert shown(corners) == "2S 3S 4S 5S"


def test_an_unsure_index_is_believed_in_a_column_but_not_on_its_own():
    def with_unsure(at):
        unsure = replace(card("3H", at, "first")[0], is_index=0.8)
        return shown([*card("2H", 0, "first"), unsure, *row("4H", 5j)])

    assert with_unsure(2.5j) == "2H 3H 4H"
    assert with_unsure(20 + 2.5j) == "2H 4H"


def test_a_less_clear_copy_is_counted_though_the_top_cards_far_corner_fits_the_copy_under_it():
    corners = [*card("4S", 0, "first", "opposite"), *card("4S", 1.1 + 0.3j, "first")]
    corners[2] = replace(corners[2], is_index=0.97)
    assert shown(corners) == "4S 4S"


@pytest.mark.parametrize(
    ("indices", "showing", "step", "wider"),
    [(2, ("first", "opposite"), 6.9, 1.3), (4, CORNERS, 6.6, 1.4)],
    ids=["two indices", "four indices"],
)
def test_cards_side_by_side_are_one_group_though_a_slant_widens_them(indices, showing, step, wider):
    def spread(names, at, width):
        return [
            replace(one, centre=at + complex((one.centre.real + n * step) * width, one.centre.imag))
            for n, name in enumerate(names.split())
            for one in card(name, 0, *showing)
        ]

    corners = spread("2S 3S 4S", 0, wider) + spread("5H 6H 7H 8H 9H", 14j, 1)
    assert shown(corners, indices) == "2S 3S 4S | 5H 6H 7H 8H 9H"


def test_ranks_under_seven_pixels_are_read_only_if_all_are_clear_and_over_six(monkeypatch):
    def read(height, sureness):
        corners = [
            replace(one, centre=one.centre * height, down=one.down * height)
            for one in row("2H 3H 4H", 2 + 2j)
        ]
        corners[0] = replace(corners[0], ranks=np.array([0, 1 - sureness, sureness, *[0] * 11]))
        monkeypatch.setattr(reader, "find_corners", lambda picture: corners)
        return [str(one.card) for one in reader.read_cards(np.zeros((200, 200, 3), np.uint8)).found]

    assert read(6.5, sureness=1) == read(7.5, sureness=0.7) == ["2H", "3H", "4H"]
    for height, sureness in ((6.5, 0.7), (5.5, 1)):
        with pytest.raises(RetakePicture, match="too small"):
            read(height, sureness)
