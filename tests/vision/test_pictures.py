import struct
import zlib
from io import BytesIO

import numpy as np
import pytest
from PIL import ExifTags, Image

from rummyclub.errors import BadInput
from rummyclub.vision.pictures import open_picture, reduced

RED, WHITE = (0, 0, 255), (255, 255, 255)


def saved(picture, kind, **settings):
    picture.save(raw := BytesIO(), kind, **settings)
    return raw.getvalue()


def red_corner(size=(300, 200)):
    picture = Image.new("RGB", size, "white")
    picture.paste("red", (0, 0, 60, 60))
    return picture


def near(pixel, colour):
    return np.abs(pixel.astype(int) - colour).max() < 12


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_taken_sideways_is_read_upright(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # To be turned a quarter clockwise.
    pixels = open_picture(saved(red_corner(), kind, exif=exif))
    assert pixels.shape == (300, 200, 3)
    assert near(pixels[20, -20], RED)
    assert near(pixels[20, 20], WHITE)


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("P", "PNG"), ("RGBA", "WEBP")])
def test_each_way_of_storing_colour_gives_the_same_pixels(mode, kind):
    pixels = open_picture(saved(red_corner().convert(mode), kind))
    assert near(pixels[20, 20], RED)
    assert near(pixels[-20, -20], WHITE)


def test_sixteen_bits_of_grey_are_scaled():
    grey = Image.fromarray(np.full((50, 50), 100 * 256, np.uint16))
    assert near(open_picture(saved(grey, "PNG"))[5, 5], (100, 100, 100))


def claiming(width, height):
    """A PNG whose heading gives this size, with hardly any pixels behind it."""
    raw = saved(red_corner(), "PNG")
    heading = b"IHDR" + struct.pack(">II", width, height) + raw[24:29]
    return raw[:12] + heading + struct.pack(">I", zlib.crc32(heading)) + raw[33:]


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: b"", "not a JPEG, PNG or WebP"),
        (lambda: saved(red_corner(), "GIF"), "not a JPEG, PNG or WebP"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(99), "HEIC"),
        (lambda: saved(red_corner(), "JPEG")[:-400], "damaged"),
        (lambda: saved(red_corner(), "PNG")[:-200], "damaged"),
        (lambda: saved(red_corner(), "WEBP")[:-50], "damaged"),
        (lambda: claiming(10_000, 7_001), "10000 by 7001 pixels, and the limit is 70 megapixels"),
        (lambda: claiming(90_000, 90_000), "the limit is 70 megapixels"),
        (lambda: bytes(40 * 2**20 + 1), "the limit of 40 MB"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, says):
    with pytest.raises(BadInput, match=says):
        open_picture(make())


def test_a_kept_picture_is_small_and_says_nothing_of_where_it_was_taken():
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "Invented camera"
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (1300, 1700, 3), np.uint8))
    kept = reduced(open_picture(saved(noise, "JPEG", exif=exif, comment="Invented place")))
    assert len(kept) <= 150_000
    assert b"Invented" not in kept
    assert Image.open(BytesIO(kept)).format == "JPEG"
