"""A network in training, which may be kept in a file between rounds."""

import math
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from rummyclub.vision import patches
from scripts.training.muon import Muon

MODELS = Path(patches.__file__).parent / "models"
RATE = 4e-3


def quickly() -> torch.autocast:
    """Computes in bfloat16 where the processor can. Any other would imitate it, slowly."""
    return torch.autocast("cpu", torch.bfloat16, torch.cpu.get_capabilities()["avx512_bf16"])


def paces(steps: float, rise: float, fall: float, number: int = 0, rounds: int = 1) -> list[float]:
    """The share of the full rate of learning, for each step of one of so many rounds.

    It rises by `rise` in a round until it is whole, and falls to nothing in the last `fall` rounds.
    """
    steps = math.ceil(steps)
    done = number + (np.arange(steps) + 0.5) / steps
    return np.minimum(np.minimum(done * rise, (rounds - done) / fall), 1).tolist()


class Pupil:
    def __init__(
        self, make: Callable[[], nn.Module], loss_of: Callable, saved: Path | None = None
    ) -> None:
        torch.manual_seed(1)
        self.network = make().to(memory_format=torch.channels_last)
        self.loss_of, self.saved, self.losses = loss_of, saved, []
        # Muon learns more from each picture than Adam does, but suits only the inner layers.
        inner = [one for one in self.network.parameters() if one.ndim == 4][1:-1]
        rest = [one for one in self.network.parameters() if all(one is not k for k in inner)]
        self.optimisers = Muon(inner), torch.optim.AdamW(rest, weight_decay=0.01, fused=True)
        if saved and saved.exists():
            for part, state in zip(self._parts(), torch.load(saved), strict=True):
                part.load_state_dict(state)

    def _parts(self) -> tuple:
        return self.network, *self.optimisers

    def learn(self, batch: list[np.ndarray], pace: float) -> np.ndarray:
        """Takes one step, and returns what the network answered before it."""
        pictures, *truth = map(torch.from_numpy, batch)
        with quickly():
            answer = self.network(pictures.contiguous(memory_format=torch.channels_last)).float()
        loss = self.loss_of(answer, *truth)
        self.network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), 5, foreach=True)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = RATE * pace
            optimiser.step()
        self.losses.append(loss.item())
        return answer.detach().numpy()

    def finish(self, example: tuple[int, ...], free: list[int], path: Path) -> float:
        """Saves the round's work, writes the network for the reader, and returns the mean loss."""
        if self.saved:
            torch.save([part.state_dict() for part in self._parts()], self.saved)
        axes = {"pixels": {axis: f"axis{axis}" for axis in free}}
        self.network.eval().to(memory_format=torch.contiguous_format)
        inputs = (torch.zeros(example),)
        torch.onnx.export(
            self.network, inputs, path, input_names=["pixels"], dynamic_axes=axes, dynamo=False
        )
        _halve(path)
        self.network.to(memory_format=torch.channels_last)
        return fmean(self.losses)


def _halve(path: Path) -> None:
    """Stores a network's weights in 16 bits. It still computes with 32."""
    model = onnx.load(path)
    for weights in model.graph.initializer:
        name, short = weights.name, numpy_helper.to_array(weights).astype(np.float16)
        weights.CopyFrom(numpy_helper.from_array(short, f"{name}.short"))
        widen = onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
        model.graph.node.insert(0, widen)
    onnx.save(model, path)
