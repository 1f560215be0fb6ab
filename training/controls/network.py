"""The network that looks at a suspected control, and the views that it learns from."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from zero_vision.engines.screen.detection.decoding import Found
from zero_vision.engines.screen.recognition.controls import KINDS, sizes_beside, view_of

from ..degrade import load_degraded
from ..optimise import Network, at_half_precision, layer

SCREENS_PER_ROUND = 60
_BATCH = 128

Batch = tuple[np.ndarray, np.ndarray]


class Controls(Network):
    """Views [suspects, 3, ROWS, COLUMNS] to the logits of KINDS."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(3, 24, 4, 2, 1)
        self.hidden = nn.Sequential(
            nn.ReLU(), layer(24, 32, 2), layer(32, 32, 1), layer(32, 48, 2), layer(48, 48, 1),
            layer(48, 64, 2), nn.Flatten(), nn.Linear(64 * 3 * 4, 64), nn.ReLU(),
        )  # fmt: skip
        self.last = nn.Linear(64, len(KINDS))

    def forward(self, views: torch.Tensor) -> torch.Tensor:
        return self.last(self.hidden(self.first(views)))

    def losses(self, batch: Batch) -> dict[str, torch.Tensor]:
        views, kinds = map(torch.from_numpy, batch)
        with at_half_precision():
            logits = self(views.to(memory_format=torch.channels_last)).float()
        return {"kind": functional.cross_entropy(logits, kinds, label_smoothing=0.01)}


def round_of_batches(
    random: Random, screens: Sequence[Path], detect: Callable[[np.ndarray], Found]
) -> Iterator[Batch]:
    """What the detector suspects, rightly or not. That is all that the network will be asked."""
    views, kinds = [], []
    for path in random.choices(screens, k=SCREENS_PER_ROUND):
        pixels, truth = load_degraded(random, path, 9)
        found = detect(pixels)
        suspects = found.controls if found.lines else []
        for rect, size in zip(suspects, sizes_beside(suspects, found.lines), strict=True):
            if (kind := truth.kind_at(*rect.centre) or "neither") in KINDS:
                x, y = (middle + random.gauss(0, 0.06) * size for middle in rect.centre)
                view = view_of(pixels, x, y, size * random.lognormvariate(0, 0.12))
                views.append(view[random.sample(range(3), 3)] if random.random() < 0.3 else view)
                kinds.append(KINDS.index(kind))
    order = np.array(random.sample(range(len(kinds)), len(kinds)))
    for chosen in np.array_split(order, len(order) // _BATCH + 1) if len(kinds) > 1 else ():
        yield np.stack([views[at] for at in chosen]), np.array(kinds)[chosen]
