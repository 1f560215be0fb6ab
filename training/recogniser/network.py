"""The recogniser. One part finds where a line's characters are, and another names each one."""

import unicodedata

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from zero_vision.engines.screen.recognition.alphabet import BOX_DRAWING, CLASSES, TRAITS, TWINS
from zero_vision.engines.screen.recognition.strip import COLUMNS_PER_FRAME, HEIGHT, STRIDE

from ..optimise import Network, at_half_precision
from .crops import Batch

WIDTH = 192
FEATURES = 96
_HIDDEN = 192
_BLOCKS = 5
_KERNEL = 7
_SHAPES = np.array([next((twins[0] for twins in TWINS if c in twins), c) for c in CLASSES])
_SAME_SHAPE = torch.from_numpy(_SHAPES[:, None] == _SHAPES)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Parameter(torch.randn(WIDTH, 1, 1, _KERNEL) * 0.1)
        self.mix.data[..., _KERNEL // 2] += 0.5
        self.norm = nn.LayerNorm(WIDTH)
        self.widen = nn.Linear(WIDTH, 2 * WIDTH)
        self.narrow = nn.Linear(2 * WIDTH, WIDTH)

    def forward(self, steps: torch.Tensor) -> torch.Tensor:
        along = steps[None, None].permute(0, 3, 1, 2)
        mixed = functional.conv2d(along, self.mix, padding=(0, _KERNEL // 2), groups=WIDTH)
        return steps + self.narrow(
            self.widen(self.norm(mixed.permute(0, 2, 3, 1).reshape(-1, WIDTH))).relu()
        )


class Locator(nn.Module):
    """A strip [1, 2, HEIGHT, columns] to each column's share of a character, and to features."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(2, 24, (4, 4), stride=2, padding=1)
        self.second = nn.Conv2d(24, 48, (3, 4), stride=2, padding=1)
        self.project = nn.Linear(48 * HEIGHT // 4, WIDTH)
        self.settle = nn.LayerNorm(WIDTH)
        self.blocks = nn.Sequential(*(Block() for _ in range(_BLOCKS)))
        self.norm = nn.LayerNorm(WIDTH)
        self.split = nn.Linear(WIDTH, STRIDE // COLUMNS_PER_FRAME * FEATURES)
        self.last = nn.Linear(WIDTH, STRIDE)
        nn.init.constant_(self.last.bias, -2.4)

    def forward(self, strip: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        shapes = self.second(self.first(strip).relu()).relu()
        steps = self.project(shapes.flatten(1, 2).transpose(1, 2))[0]
        steps = self.norm(self.blocks(self.settle(steps)))
        return self.last(steps).reshape(-1), self.split(steps).reshape(-1, FEATURES)


def _parts_of(character: str) -> list[str]:
    """What a class shares with others, so that a rare one is learnt from the common ones."""
    if character in BOX_DRAWING:
        return unicodedata.name(character).split()
    base, *marks = unicodedata.normalize("NFD", character)
    base = next((twins[0] for twins in TWINS if base in twins), base)
    return [
        f"shape {base}",
        *(marks or ["unmarked"]),
        unicodedata.name(character, "none").split()[0],
    ]


class Classifier(nn.Module):
    """The features at each character to logits of its class and of its traits."""

    def __init__(self) -> None:
        super().__init__()
        parts = [{character, *_parts_of(character)} for character in CLASSES]
        names = sorted(set().union(*parts))
        membership = torch.tensor([[name in own for name in names] for own in parts]).float()
        self.register_buffer("membership", membership, persistent=False)
        self.widen = nn.Linear(FEATURES, _HIDDEN)
        self.last_parts = nn.Parameter(torch.randn(len(names), _HIDDEN) * 0.02)
        self.last_bias = nn.Parameter(torch.zeros(len(CLASSES)))
        self.last_traits = nn.Linear(_HIDDEN, len(TRAITS))

    def class_weights(self) -> torch.Tensor:
        rows, parts = self.membership.nonzero().T
        return torch.zeros(len(CLASSES), _HIDDEN).index_add(0, rows, self.last_parts[parts])

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        hidden = self.widen(features).relu()
        return functional.linear(hidden, self.class_weights(), self.last_bias), self.last_traits(
            hidden
        )


class Recogniser(Network):
    def __init__(self) -> None:
        super().__init__()
        self.locator, self.classifier = Locator(), Classifier()

    def losses(self, batch: Batch) -> dict[str, torch.Tensor]:
        logits, features = self._located(batch)
        middles, widths, classes, traits, is_known, _ = map(torch.from_numpy, batch.labels)
        count = len(middles) + 1
        places = middles + (0.08 * widths + 0.4) * torch.randn(len(middles)).clamp(-2, 2)
        places = torch.cat([places, torch.from_numpy(batch.gaps) + 0.5]) / COLUMNS_PER_FRAME
        features = features[places.long().clamp(0, len(features) - 1)]
        named, described = self.classifier(features.float())
        wanted = functional.pad(classes, (0, len(batch.gaps)))
        naming = functional.cross_entropy(named, wanted, reduction="none")
        describing = functional.binary_cross_entropy_with_logits(
            described[: len(traits)],
            traits.clamp(min=0),
            (traits >= 0) * torch.tensor([1, 0.2, 1]),
            reduction="sum",
        )
        return {
            # Some characters are damaged past reading. The logarithm keeps them from steering.
            "class": (4 * torch.log1p(naming / 4)).sum() / count,
            "traits": describing / count,
            **_placing(logits.float(), middles.float(), widths.float(), is_known),
        }

    @torch.no_grad()
    def errors(self, batch: Batch) -> np.ndarray:
        """For each column, how badly a character there is named, spaced, counted or made up."""
        logits, features = self._located(batch)
        middles, widths, classes, traits, *_ = map(torch.from_numpy, batch.labels)
        made_up = (logits.float().sigmoid() - 0.03).relu() * torch.from_numpy(batch.is_gap)
        columns = middles.long().clamp(0, len(logits) - 1)
        named, described = self.classifier(features[columns // COLUMNS_PER_FRAME].float())
        likeness = (named.softmax(1) * _SAME_SHAPE[classes]).sum(1)
        spacing = (described[:, 0].sigmoid() - traits[:, 0]).abs() * (traits[:, 0] >= 0)
        counting = _sums_over(logits.float().sigmoid(), middles, widths).sub(1).abs().clamp(max=1)
        errors = (0.99 - likeness).relu() + (spacing - 0.01).relu() + (counting - 0.25).relu()
        return made_up.index_add(0, columns, errors.float()).numpy()

    def _located(self, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
        strip = torch.from_numpy(batch.strip)[None].to(memory_format=torch.channels_last)
        with at_half_precision():
            return self.locator(strip)


def _sums_over(values: torch.Tensor, middles: torch.Tensor, widths: torch.Tensor) -> torch.Tensor:
    """The sum of the columns' values within each character."""
    totals = functional.pad(values.cumsum(0), (1, 0))
    starts, stops = (
        (middles + side * widths.clamp(min=3) / 2).round().long().clamp(0, len(values))
        for side in (-1, 1)
    )
    return totals[stops] - totals[starts]


def peaks_at(middles: torch.Tensor, widths: torch.Tensor, length: int) -> torch.Tensor:
    """Each character is a peak that sums to one, so counting them is adding up."""
    columns = (middles.long()[:, None] + torch.arange(-3, 4)).clamp(0, length - 1)
    reach = (0.25 * widths).clamp(1.5, 3)[:, None]
    peaks = (reach - (columns + 0.5 - middles[:, None]).abs()).clamp(min=0) + 1e-9
    shares = (peaks / peaks.sum(1, keepdim=True)).flatten()
    return torch.zeros(length).index_add(0, columns.flatten(), shares).clamp(max=1)


def _placing(
    logits: torch.Tensor, middles: torch.Tensor, widths: torch.Tensor, is_known: torch.Tensor
) -> dict[str, torch.Tensor]:
    wanted = peaks_at(middles, widths, len(logits))
    entropy = functional.binary_cross_entropy_with_logits(
        logits, wanted, is_known.float(), reduction="sum"
    )
    least = functional.binary_cross_entropy(wanted, wanted, is_known.float(), reduction="sum")
    miscount = _sums_over(logits.sigmoid() - wanted, middles, widths).square().sum()
    return {
        "place": 0.7 * (entropy - least) / (len(middles) + 1),
        "count": 1.5 * miscount / (len(middles) + 1),
    }
