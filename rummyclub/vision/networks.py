"""Runs the networks in `models/`."""

from functools import cache
from importlib.resources import files
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

Name = Literal["finder", "namer", "checker", "comparer", "surveyor"]


def answer(name: Name, batch: NDArray[np.float32]) -> NDArray[Any]:
    # A network is quick to make. One that was kept would hold on to its working memory, and could
    # not be shared by threads.
    network = cv2.dnn.readNetFromONNX(_weights(name))
    network.setInput(np.ascontiguousarray(batch))
    return network.forward()


@cache
def _weights(name: Name) -> NDArray[np.uint8]:
    # OpenCV is given bytes, since on Windows it cannot open a path that is not ASCII.
    return np.frombuffer((files(__package__) / "models" / f"{name}.onnx").read_bytes(), np.uint8)
