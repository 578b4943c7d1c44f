"""The second look's places. A pose is a rank's centre, and the step from its top to its foot."""

import numpy as np

from rummyclub.vision.places import guessed

NONE = np.empty((0, 2), complex)


def line(*places):
    return np.array([(place, 20j) for place in places])


def test_a_gap_in_a_line_of_indices_and_both_of_its_ends_are_tried():
    tried = guessed(line(100, 130, 190, 220), NONE).tolist()
    assert all([place, 20j] in tried for place in (70, 160, 250))


def test_no_clear_index_is_tried_again():
    clear = line(100, 130, 160, 190)
    assert not {100, 130, 160, 190} & {centre for centre, _ in guessed(clear, clear).tolist()}


def test_a_sign_found_at_a_wrong_turn_and_size_is_tried_at_its_neighbours_both_ways_up():
    star = np.array([(100 + 60j, 9)])
    assert guessed(line(100), star).tolist() == [[100 + 60j, 20j], [100 + 60j, -20j]]


def test_nothing_is_guessed_without_a_clear_index():
    assert not len(guessed(NONE, line(100, 130)))
