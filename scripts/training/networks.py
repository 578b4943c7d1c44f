"""The networks, and what each is punished for."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from rummyclub.vision.patches import (
    CHECKED_SUIT,
    COMPARED_SUIT,
    CORRECTION,
    IS_INDEX,
    ON_RIGHT,
    RANK,
    SHAPE,
    SKEW,
    SUIT,
    SUIT_AT,
    SURVEYED_RANK,
    SURVEYED_SUIT,
    likeness,
)


def _layer(inputs: int, outputs: int, stride: int = 1, side: int = 3, pad: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, side, stride, pad, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def finder() -> nn.Module:
    """For each cell of a picture: whether a rank is centred there, and its pose."""
    return nn.Sequential(
        _layer(3, 16, stride=2, side=4),
        _layer(16, 32, stride=2),
        _layer(32, 32),
        _layer(32, 64, stride=2),
        _layer(64, 64),
        _layer(64, 64),
        _layer(64, 64),
        nn.Conv2d(64, 6 * 4, 1),
        nn.PixelShuffle(2),
    )


class Namer(nn.Module):
    """For two views of a place: whether it is an index, which, and how its pose is out."""

    def __init__(self) -> None:
        super().__init__()
        self.near, self.far = (
            nn.Sequential(_layer(3, 16, 2, side=4), _layer(16, middle, 2), _layer(middle, last, 2))
            for middle, last in ((48, 64), (32, 48))
        )
        self.both = nn.Sequential(
            _layer(64 + 48, 80),
            _layer(80, 96, pad=0),
            _layer(96, 160, side=(4, 3), pad=0),
            _layer(160, 160, side=1, pad=0),
            nn.Conv2d(160, CORRECTION.stop, 1),
            nn.Flatten(),
        )

    def forward(self, views: Tensor) -> Tensor:
        return self.both(torch.cat([self.near(views[:, :3]), self.far(views[:, 3:])], dim=1))


def checker() -> nn.Module:
    """For a close view of one sign: which rank or suit it is, if any."""
    return nn.Sequential(
        _layer(3, 24, stride=2, side=4),
        _layer(24, 48, stride=2),
        _layer(48, 64, pad=0),
        _layer(64, 80, pad=0),
        _layer(80, 128, pad=0),
        nn.Conv2d(128, CHECKED_SUIT.stop, 1),
        nn.Flatten(),
    )


def comparer() -> nn.Module:
    """For a close view of one pip: a shape, which is near that of the suit's other pips."""
    return nn.Sequential(
        _layer(3, 24, stride=2, side=4),
        _layer(24, 40, stride=2),
        _layer(40, 64, side=4, pad=0),
        _layer(64, 96, side=1, pad=0),
        _layer(96, 96, side=1, pad=0),
        nn.Conv2d(96, SHAPE.stop, 1),
        nn.Flatten(),
    )


def surveyor() -> nn.Module:
    """For a wide view from an index into its card: which card it is."""
    return nn.Sequential(
        _layer(3, 16, stride=2, side=4),
        _layer(16, 40, stride=2),
        _layer(40, 64, stride=2),
        _layer(64, 72, stride=2),
        _layer(72, 96, pad=0),
        _layer(96, 96, side=1, pad=0),
        nn.Conv2d(96, SURVEYED_SUIT.stop, 1),
        nn.Flatten(),
    )


def finder_loss(answer: Tensor, heat: Tensor, counts: Tensor, pose: Tensor) -> Tensor:
    """A focal loss on the peaks, and the error of the pose near them."""
    odds = answer[:, 0]
    chance, peak = odds.sigmoid(), (heat == 1).float()
    missed = -functional.logsigmoid(odds) * (1 - chance) ** 2 * peak
    invented = -functional.logsigmoid(-odds) * chance**2 * (1 - heat) ** 4 * counts
    near = heat * (heat > 0.3)
    astray = functional.smooth_l1_loss(answer[:, 1:], pose, reduction="none", beta=0.2)
    weights = torch.tensor([0.4, 0.4, 1.5, 1.5, 1.5])[:, None, None]
    posed = ((astray * weights).sum(1) * near).sum() / near.sum().clamp(min=1)
    return (2 * missed + invented).sum() / peak.sum().clamp(min=1) + posed


def naming_loss(odds: Tensor, truth: Tensor) -> Tensor:
    return functional.cross_entropy(odds, truth, ignore_index=-1, label_smoothing=0.005)


def namer_loss(
    answer: Tensor, labels: Tensor, correction: Tensor, skew: Tensor, suit_at: Tensor
) -> Tensor:
    """A label of -1 is one that cannot fairly be asked for."""
    is_index, on_right, rank, suit = labels.T

    def yes_or_no(odds: Tensor, truth: Tensor) -> Tensor:
        asked = truth >= 0
        return functional.binary_cross_entropy_with_logits(odds[asked], truth[asked].float())

    posed = is_index != 0
    return (
        2 * yes_or_no(answer[:, IS_INDEX], is_index)
        + 0.3 * yes_or_no(answer[:, ON_RIGHT], on_right)
        + 0.6 * naming_loss(answer[:, RANK], rank)
        + 0.6 * naming_loss(answer[:, SUIT], suit)
        + 1.3 * functional.smooth_l1_loss(answer[posed, CORRECTION], correction[posed], beta=0.15)
        + functional.smooth_l1_loss(answer[rank >= 0, SKEW], skew[rank >= 0], beta=0.05)
        + functional.smooth_l1_loss(answer[rank > 0, SUIT_AT], suit_at[rank > 0], beta=0.05)
    )


def surveyor_loss(answer: Tensor, ranks: Tensor, suits: Tensor) -> Tensor:
    return naming_loss(answer[:, SURVEYED_RANK], ranks) + naming_loss(
        answer[:, SURVEYED_SUIT], suits
    )


def compared(answer: Tensor, pictures: Tensor, hints: Tensor) -> Tensor:
    """Each pip's odds beside the others of its picture, whose own suits are not known for sure."""
    alone = answer[:, COMPARED_SUIT]
    others = (pictures[:, None] == pictures).float().fill_diagonal_(0)
    return alone + likeness(answer[:, SHAPE], (alone.detach() + hints).softmax(1), others)


def comparer_loss(answer: Tensor, suits: Tensor, pictures: Tensor, hints: Tensor) -> Tensor:
    alone = functional.cross_entropy(answer[:, COMPARED_SUIT], suits)
    return alone / 2 + functional.cross_entropy(compared(answer, pictures, hints), suits)
