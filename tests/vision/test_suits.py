"""Comparing the pips of one picture, with chances and shapes that are given by hand."""

import numpy as np
import pytest

from rummyclub.rules.cards import SUITS
from rummyclub.vision.corners import Corner
from rummyclub.vision.suits import compared
from rummyclub.vision.tones import Tone

POINTED, LOBED, ROUND, SMUDGED = np.eye(4) * 5


def pip(shape, rank=5, is_index=1, height=10, **chances):
    suits = np.array([chances.get(suit, 0) for suit in (*SUITS, "hidden")], float)
    return Corner(0, height * 1j, 0, is_index, 0, np.eye(14)[rank], suits, shape, Tone(5, 0, 0.8))


def read(*pips):
    return "".join(SUITS[one.suits[:4].argmax()] for one in compared(list(pips)))


@pytest.mark.parametrize(("one", "other"), ["SC", "CS", "HD", "DH"])
def test_a_doubtful_pip_goes_with_the_clear_ones_that_it_is_like(one, other):
    misread = pip(LOBED, **{one: 0.9, other: 0.1})
    clear = pip(POINTED, **{one: 1}), pip(LOBED, **{other: 1})
    assert read(misread) == one
    assert read(misread, *clear) == other + one + other


def test_the_only_club_is_known_by_being_unlike_the_spades():
    assert read(pip(LOBED, S=0.8, C=0.2), pip(POINTED, S=1), pip(POINTED, S=1)) == "CSS"


def test_the_commoner_suit_gains_nothing_by_its_numbers():
    spades = [pip(POINTED, S=1)] * 9
    assert read(pip(LOBED, S=0.4, C=0.6), pip(LOBED, C=1), *spades) == "CC" + "S" * 9


def test_a_smudged_pip_keeps_its_colour_though_it_is_like_no_other_of_that_colour():
    others = [pip(POINTED, S=1), pip(LOBED, C=1)] * 3
    assert read(pip(SMUDGED, C=0.9, S=0.05, H=0.05), *others)[0] == "C"


def test_a_large_pip_is_less_easily_overruled_than_a_small_one():
    def odd_spade(height):
        return read(pip(SMUDGED, height=height, S=0.998, C=0.002), *[pip(POINTED, S=1)] * 5)[0]

    assert (odd_spade(10), odd_spade(40)) == ("C", "S")


@pytest.mark.parametrize(
    "no_pip",
    [pip(LOBED, rank=0, S=1), pip(LOBED, is_index=0.01, S=1), pip(LOBED, S=0.01, hidden=0.99)],
    ids=["a joker", "a mark in the cloth", "a covered suit"],
)
def test_nothing_is_compared_with_what_is_not_a_pip(no_pip):
    assert read(pip(LOBED, S=0.3, C=0.7), no_pip)[0] == "C"
