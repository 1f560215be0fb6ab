"""The network that names a Korean syllable by its three letters, and the crops it learns from."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from zero_vision.engines.screen.recognition.alphabet import FIRST_SYLLABLE, JAMO_COUNTS
from zero_vision.engines.screen.recognition.strip import SQUARE, squares_of

from .degrade import load_degraded
from .optimise import Network, at_half_precision, layer
from .recogniser.crops import misplaced
from .truth import Truth, runs_of

SCREENS_PER_ROUND = 24
_BATCH = 128

Batch = tuple[np.ndarray, np.ndarray]


class Hangul(Network):
    """Squares [syllables, 2, SQUARE, SQUARE] to the logits of each of the three letters."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(2, 32, 4, 2, 1)
        self.hidden = nn.Sequential(
            nn.ReLU(), layer(32, 48, 2), layer(48, 48, 1), layer(48, 80, 2), nn.Flatten(),
            nn.Linear(80 * (SQUARE // 8) ** 2, 192), nn.ReLU(),
        )  # fmt: skip
        self.last = nn.Linear(192, sum(JAMO_COUNTS))

    def forward(self, squares: torch.Tensor) -> torch.Tensor:
        return self.last(self.hidden(self.first(squares)))

    def losses(self, batch: Batch) -> dict[str, torch.Tensor]:
        with at_half_precision():
            logits = self(torch.from_numpy(batch[0]).to(memory_format=torch.channels_last)).float()
        letters = map(torch.from_numpy, np.unravel_index(batch[1], JAMO_COUNTS))
        return {
            "letters": sum(map(functional.cross_entropy, logits.split(JAMO_COUNTS, 1), letters))
        }


def _syllables(truth: Truth) -> np.ndarray:
    characters = truth.characters[truth.characters["cut"] == 0]
    numbers = characters["code"] - FIRST_SYLLABLE
    return characters[(numbers >= 0) & (numbers < np.prod(JAMO_COUNTS))]


def korean_among(screens: Sequence[Path]) -> list[Path]:
    counts = [len(_syllables(Truth.load(path.with_suffix(".npz")))) for path in screens]
    return [
        path for path, count in zip(screens, counts, strict=True) if count >= min(60, max(counts))
    ]


def round_of_batches(random: Random, screens: Sequence[Path]) -> Iterator[Batch]:
    squares, numbers = [], []
    for path in random.choices(screens, k=SCREENS_PER_ROUND):
        pixels, truth = load_degraded(random, path, 11.5)
        for run in runs_of(_syllables(truth), 4):
            box = misplaced(random, run)
            xs = [x + random.gauss(0, 0.04) * box.size for x in (run["left"] + run["right"]) / 2]
            if box.size > 10:
                squares.append(squares_of(pixels, box, xs))
                numbers.append(run["code"].astype(np.int64) - FIRST_SYLLABLE)
    squares, numbers = np.concatenate(squares), np.concatenate(numbers)
    order = np.array(random.sample(range(len(numbers)), len(numbers)))
    for chosen in np.array_split(order, len(order) // _BATCH + 1):
        yield squares[chosen], numbers[chosen]
