"""The detector: a small U-shaped network from pixels to maps of text and controls."""

import torch
from torch import nn
from torch.nn import functional

from zero_vision.engines.screen.detection import maps

from ..optimise import Network, at_half_precision
from .tiles import Batch

_EVEN, _SIGNED = 16, 8
_SCORES = [
    maps.TEXT_ABOVE,
    maps.TEXT_BELOW,
    maps.TURNED,
    maps.SLANTED,
    maps.TINY,
    maps.TICKED,
    maps.UNTICKED,
]


def _layer(given: int, made: int, kernel: tuple[int, int] = (3, 3), stride: int = 1) -> nn.Module:
    padding = (kernel[0] // 2, kernel[1] // 2)
    convolution = nn.Conv2d(given, made, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(made), nn.ReLU(inplace=True))


class Detector(Network):
    """RGB [batch, 3, rows + 2, columns + 2] to [batch, maps, rows / 4, columns / 4]."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Parameter(torch.randn(_EVEN + _SIGNED, 1, 6, 6).repeat(1, 3, 1, 1) * 0.1)
        self.first.data += torch.randn_like(self.first) * 0.04
        self.down = nn.ModuleList([
            _layer(_EVEN + _SIGNED, 16),
            nn.Sequential(_layer(16, 32, stride=2), _layer(32, 32)),
            nn.Sequential(_layer(32, 56, stride=2), _layer(56, 56)),
            nn.Sequential(_layer(56, 72, stride=2), _layer(72, 72, (3, 5))),
        ])  # fmt: skip
        self.narrow = nn.ModuleList(nn.Conv2d(a, b, 1) for a, b in ((72, 56), (56, 32), (32, 16)))
        self.up = nn.ModuleList([_layer(56, 56), _layer(32, 32), _layer(16, 16)])
        self.last = nn.Conv2d(16, maps.MAP_COUNT, 1)
        self.last.bias.data[_SCORES] = -4

    def filters(self) -> torch.Tensor:
        """Most of them sum to nothing, so that they do not see the background's colour."""
        even = self.first[:-2] - self.first[:-2].mean((2, 3), keepdim=True)
        return torch.cat([even, 0.2 * self.first[-2:]]) / 64

    def set_filters(self, filters: torch.Tensor) -> None:
        self.first.data.copy_(64 * torch.cat([filters[:-2], filters[-2:] / 0.2]))

    def from_edges(self, edges: torch.Tensor) -> torch.Tensor:
        # Dark and light themes look alike without the sign, and faint text like strong by its root.
        even, signed = edges.split([_EVEN, _SIGNED], 1)
        features = (torch.cat([even.abs(), signed.relu()], 1) + 0.02).sqrt()
        levels = [features := stage(features) for stage in self.down]
        for narrow, up, finer in zip(self.narrow, self.up, levels[-2::-1], strict=True):
            features = up(finer + functional.interpolate(narrow(features), scale_factor=2.0))
        return self.last(features)

    def losses(self, batch: Batch) -> dict[str, torch.Tensor]:
        pixels, targets, weights = (
            torch.from_numpy(part).permute(0, 3, 1, 2).float() for part in batch
        )
        edges = functional.conv2d(pixels, self.filters(), stride=maps.STRIDE)
        with at_half_precision():
            output = self.from_edges(edges).float()
        logits, wanted, weight = output[:, _SCORES], targets[:, _SCORES], weights[:, _SCORES]
        entropy = functional.binary_cross_entropy_with_logits(
            logits, wanted, weight, reduction="none"
        )
        chance = logits.sigmoid()
        overlap = (chance * wanted * weight).sum((0, 2, 3))
        dice = 1 - (2 * overlap + 30) / (((chance + wanted) * weight).sum((0, 2, 3)) + 30)
        place = [maps.OFFSET, maps.LOG_SIZE]
        error = functional.smooth_l1_loss(
            output[:, place], targets[:, place], reduction="none", beta=0.02
        )
        entropy = entropy.mean((0, 2, 3))
        return {
            "text": 5 * entropy[:2].sum() + dice[:2].mean(),
            "other": 3 * entropy[2:5].sum() + 0.04 * dice[2:5].sum(),
            "controls": 10 * entropy[5:].sum() + 0.15 * dice[5:].sum(),
            "place": 4 * (error * weights[:, place]).sum() / (weights[:, place].sum() + 50),
        }
