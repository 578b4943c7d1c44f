"""The Muon optimiser, for convolutions.

PyTorch's own works in bfloat16, which takes longer than the rest of a step on a processor that
has to imitate it.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM, DECAY = 0.95, 0.1


class Muon(torch.optim.Optimizer):
    def __init__(self, layers: Iterable[Tensor]) -> None:
        super().__init__(layers, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for kernels in group["params"]:
            trend = self.state[kernels].setdefault("trend", torch.zeros_like(kernels))
            trend.lerp_(kernels.grad, 1 - MOMENTUM)
            change = _evened(kernels.grad.lerp(trend, MOMENTUM).flatten(1))
            # This is about the size of a step of Adam's, so that both can share a rate.
            size = 0.18 * max(change.shape) ** 0.5
            kernels.mul_(1 - group["lr"] * DECAY)
            kernels.sub_(change.view(kernels.shape), alpha=group["lr"] * size)


def _evened(matrix: Tensor) -> Tensor:
    """The matrix with each singular value brought to 1, except those too faint to trust."""
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    squares, directions = torch.linalg.eigh(matrix @ matrix.T)
    return directions * (squares.clamp(min=0) + 4e-6).rsqrt() @ directions.T @ matrix
