"""What a room's light and a phone's camera do to a picture."""

from random import Random

import cv2
import numpy as np

from scripts.training.cloths import noise


def viewpoint(random: Random, span: float, steepest: float) -> np.ndarray:
    """From a table centred on 0 and `span` across, to the camera's view of it."""
    tilt = steepest * random.random() ** 1.5
    distance = span * random.uniform(0.9, 1.8)
    return np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]])


def photographed(
    random: Random, table: np.ndarray, rank_height: float, harshness: float
) -> np.ndarray:
    picture = _blurred(random, _lit(random, table, harshness), rank_height * harshness)
    size, grain = picture.shape[1::-1], random.uniform(1, 2)
    speckle = noise(random, size, (grain, grain)) * (random.random() ** 2 * 6 * harshness)
    picture = cv2.add(picture, cv2.merge([speckle] * 3), dtype=cv2.CV_8U)
    if random.random() < 0.4:  # Phones sharpen, which leaves a halo round the ink.
        soft, amount = cv2.GaussianBlur(picture, (0, 0), 1.3), random.uniform(0.3, 1.2)
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    _, jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, random.randint(45, 95)))
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)


def _lit(random: Random, table: np.ndarray, harshness: float) -> np.ndarray:
    between, size = random.uniform, table.shape[1::-1]
    small = (size[0] // 6, size[1] // 6)

    def patches(grain: float) -> np.ndarray:
        return noise(random, small, (max(small) * grain,) * 2)[..., None]

    light = np.exp(patches(0.6) * 0.12) * random.choice((between(0.3, 0.7), 0.85, 0.95, 1.1))
    if random.random() < 0.45:
        shadow = np.clip((patches(between(0.15, 0.5)) - 0.3) * between(2, 25), 0, 1)
        light *= 1 - shadow * between(0.2, 0.6)
    warmth = between(-0.15, 0.3)
    light = light * np.float32([1 - warmth, 1 - warmth * 0.35 + between(-0.04, 0.04), 1])
    glare = np.full_like(light, between(0, 0.12))
    if random.random() < 0.35:
        glare += np.clip(patches(between(0.05, 0.3)) - 0.3, 0, 1) * between(0.3, 0.6) * harshness
    glare = np.minimum(glare, 0.65 * harshness)
    gain = cv2.resize(light * (1 - glare), size)
    veil = cv2.resize(glare * 255 * min(1.05, float(light.mean()) * 1.3), size)
    return cv2.add(cv2.multiply(table, gain, dtype=cv2.CV_32F), veil, dtype=cv2.CV_8U)


def _blurred(random: Random, picture: np.ndarray, scale: float) -> np.ndarray:
    if random.random() < 0.2:
        shake = np.zeros((21, 21), np.float32)
        turn, length = random.uniform(0, np.pi), scale * random.uniform(0.03, 0.1)
        x, y = round(np.cos(turn) * length), round(np.sin(turn) * length)
        cv2.line(shake, (10 - x, 10 - y), (10 + x, 10 + y), 1)
        reach = min(10, max(abs(x), abs(y)))
        shake = shake[10 - reach : 11 + reach, 10 - reach : 11 + reach]
        return cv2.filter2D(picture, -1, shake / shake.sum())
    return cv2.GaussianBlur(picture, (0, 0), 0.3 + scale * 0.055 * random.random() ** 2)
