"""The reader with its shipped networks, on generated shows of designs kept out of training."""

import json
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from rummyclub.vision.corners import find_corners
from rummyclub.vision.patches import HIDDEN, face
from rummyclub.vision.pictures import open_picture
from rummyclub.vision.reader import read_cards
from rummyclub.vision.reading import RetakePicture

SHOWS = Path(__file__).parent / "shows"
LABELS = [json.loads(line) for line in (SHOWS / "labels.jsonl").read_text().splitlines()]


def picture(label):
    return open_picture((SHOWS / label["file"]).read_bytes())


def names(reading):
    return sorted([str(one.card) for one in group] for group in reading.groups)


def test_shows_are_read_with_their_copies_jokers_and_groups_on_several_threads_at_once():
    with ThreadPoolExecutor() as threads:
        readings = threads.map(lambda label: read_cards(picture(label), label["indices"]), LABELS)
    for label, reading in zip(LABELS, readings, strict=True):
        assert names(reading) == sorted(label["groups"])


def test_a_pack_of_four_indices_is_read_rightly_by_a_club_that_left_the_setting_at_two():
    label = next(label for label in LABELS if label["indices"] == 4)
    assert names(read_cards(picture(label), indices=2)) == sorted(label["groups"])


def test_a_card_is_marked_on_its_index_and_is_not_named_once_its_suit_is_hidden():
    label = LABELS[0]
    pixels = picture(label)
    height, width = pixels.shape[:2]
    first = next(
        group[0]
        for group in read_cards(pixels, label["indices"]).groups
        if len(group) > 2 and not group[0].card.is_fantoosh
    )
    place, reach = (round(first.x * width), round(first.y * height)), first.size * max(pixels.shape)
    cv2.circle(pixels, place, round(reach * 0.55), (225, 225, 225), -1)
    left = [str(one.card) for one in read_cards(pixels, label["indices"]).found if one.card]
    assert sorted([*left, str(first.card)]) == sorted(label["cards"])


def small(label):
    pixels = picture(label)
    scale = 480 / max(pixels.shape)
    return cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def test_in_a_small_picture_each_pip_is_most_like_another_of_its_suit():
    label = LABELS[2]
    assert names(read_cards(small(label), label["indices"])) == sorted(label["groups"])
    corners = [one for one in find_corners(small(label)) if one.is_index > 0.99]
    pips = [one for one in corners if not one.is_joker and one.suits[HIDDEN] < 0.1]
    assert len({one.suits.argmax() for one in pips}) == 4
    for pip in pips:
        _, nearest, *_ = sorted(pips, key=lambda one: np.linalg.norm(one.shape - pip.shape))
        assert nearest.suits.argmax() == pip.suits.argmax()


def test_the_surveyors_view_runs_into_the_card_from_either_of_its_upper_corners():
    # The card is 8 ranks wide, and its indices are half a rank inside its edges.
    pixels = np.zeros((200, 200, 3), np.uint8)
    pixels[45:170, 60:140] = 255
    left, right = (face([pixels], x + 50j, 10j, x > 100) for x in (64.5, 134.5))
    assert left[8:, 8:].min() == 255
    assert left[:, :3].max() == 0
    assert np.array_equal(left, right)


def page_of_print():
    page = Image.new("RGB", (420, 520), "white")
    font = ImageFont.truetype(str(files("rummyclub.resources") / "fonts/NotoSans-Bold.ttf"), 20)
    lines = ["Table 4  A K Q J 10 9 8 7  JOKER", "Deal 2:  80  25  0  40  36  5"] * 9
    ImageDraw.Draw(page).multiline_text((20, 20), "\n".join(lines), "black", font)
    return np.asarray(page)


def noise():
    return np.random.default_rng(1).integers(0, 256, (300, 520, 3), np.uint8)


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (page_of_print, "No cards"),
        (noise, "No cards"),
        (lambda: np.full((200, 520, 3), (40, 110, 30), np.uint8), "No cards"),
        (lambda: cv2.GaussianBlur(picture(LABELS[0]), (0, 0), 7), "too blurred"),
        (lambda: cv2.resize(picture(LABELS[0]), None, fx=0.22, fy=0.22), "too small"),
        (lambda: np.zeros((1, 2400, 3), np.uint8), "too small"),
    ],
)
def test_a_picture_that_cannot_be_read_gets_advice_that_fits(make, advice):
    with pytest.raises(RetakePicture, match=advice):
        read_cards(make())


def test_the_networks_are_under_two_megabytes():
    models = (files("rummyclub.vision") / "models").iterdir()
    assert 0 < sum(len(model.read_bytes()) for model in models) < 2_000_000
