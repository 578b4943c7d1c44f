"""A picture's bytes to upright pixels, and back to a small JPEG that says nothing of its camera."""

from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from rummyclub.errors import BadInput
from rummyclub.limits import KEPT_PICTURE_BYTES, PICTURE_MEGABYTES, PICTURE_MEGAPIXELS
from rummyclub.text.messages import msg

# A card's index is still some 30 pixels high when 27 cards fill a picture of this size.
LONGEST_SIDE = 2400

# Our own limit is lower, and refuses with a sentence where Pillow would warn.
Image.MAX_IMAGE_PIXELS = None


def open_picture(raw: bytes) -> NDArray[np.uint8]:
    """Rows of blue, green and red, as OpenCV takes them. The limits are checked before decoding."""
    if len(raw) > PICTURE_MEGABYTES * 2**20:
        raise BadInput(
            msg("The picture is larger than the limit of {limit} MB.", limit=PICTURE_MEGABYTES)
        )
    try:
        with Image.open(BytesIO(raw), formats=("JPEG", "PNG", "WEBP")) as picture:
            _check_size(*picture.size)
            return np.ascontiguousarray(np.asarray(_upright(picture))[:, :, ::-1])
    except BadInput:
        raise
    except UnidentifiedImageError:
        raise BadInput(
            msg(
                "This is not a JPEG, PNG or WebP picture, or it is damaged. If the camera saves "
                "HEIC, set it to save JPEG, and take the picture again."
            )
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise BadInput(
            msg("The picture is damaged or cut short. Copy it again, or take another.")
        ) from None


def _check_size(width: int, height: int) -> None:
    if width * height > PICTURE_MEGAPIXELS * 10**6:
        raise BadInput(
            msg(
                "The picture is {width} by {height} pixels, and the limit is {limit} megapixels. "
                "Take it at the camera's ordinary size.",
                width=width,
                height=height,
                limit=PICTURE_MEGAPIXELS,
            )
        )


def _upright(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":  # Converting would clip it, not scale it.
        picture = picture.point(lambda level: level / 256).convert("L")
    if picture.mode in ("1", "P"):  # These can only be reduced by dropping pixels.
        picture = picture.convert("RGBA")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BILINEAR, reducing_gap=1)
    picture = ImageOps.exif_transpose(picture)
    if picture.has_transparency_data:
        cloth = Image.new("RGBA", picture.size, "darkgreen")
        picture = Image.alpha_composite(cloth, picture.convert("RGBA"))
    return picture.convert("RGB")


def reduced(pixels: NDArray[np.uint8]) -> bytes:
    """The picture as it is shown and kept. It is made from the pixels, so it has no metadata."""
    picture, side = Image.fromarray(pixels[:, :, ::-1]), 1600
    while True:
        picture.thumbnail((side, side))
        picture.save(jpeg := BytesIO(), "JPEG", quality=60, optimize=True)
        if jpeg.tell() <= KEPT_PICTURE_BYTES:
            return jpeg.getvalue()
        side = side * 4 // 5
