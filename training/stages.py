"""The stages of training, in order. Each leaves its work in the run's folder."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch

from zero_vision.engines.screen.detection import detector
from zero_vision.engines.screen.detection.box import LineBox
from zero_vision.engines.screen.detection.joining import lines_to_read

from . import hangul
from .detector import tiles
from .detector.network import Detector
from .export import export, quantise_detector
from .optimise import Network, fit
from .recogniser import crops
from .recogniser.network import Recogniser
from .screens.generate import generate

_ON_TRUE_BOXES = 0.4  # The share of the recogniser's rounds before it meets the detector's boxes.


@dataclass(frozen=True)
class Plan:
    screens: int = 4000
    detector: int = 700
    recogniser: int = 600
    hangul: int = 270
    seed: int = 1
    folder: Path = Path(__file__).parent / "runs" / "main"

    def drawn(self) -> list[Path]:
        return sorted((self.folder / "screens").glob("*.png"))[: self.screens]


def _train(
    plan: Plan, name: str, make: type[Network], batches_of: Callable[[Random, float], Iterable[Any]]
) -> None:
    torch.manual_seed(plan.seed)
    model = make().to(memory_format=torch.channels_last)
    fit(model, plan.folder / f"{name}.pt", getattr(plan, name), batches_of, plan.seed)
    (plan.folder / "weights").mkdir(exist_ok=True)
    export(model, plan.folder / "weights")


def draw_screens(plan: Plan) -> None:
    generate(plan.folder / "screens", plan.screens, plan.seed)


def train_detector(plan: Plan) -> None:
    _train(
        plan, "detector", Detector, lambda random, _: tiles.round_of_batches(random, plan.drawn())
    )
    batches = islice(tiles.round_of_batches(Random(plan.seed), plan.drawn()), 30)
    pictures = (tile for batch in batches for tile in batch.pixels)
    quantise_detector(plan.folder / "weights" / "detector.onnx", pictures)


def train_recogniser(plan: Plan) -> None:
    trained = detector.Detector(weights=plan.folder / "weights" / "detector.onnx")

    def detect(pixels: np.ndarray) -> list[LineBox]:
        return lines_to_read(trained.find(pixels).lines)

    def batches_of(random: Random, done: float) -> Iterable[crops.Batch]:
        return crops.round_of_batches(
            random, plan.drawn(), detect if done >= _ON_TRUE_BOXES else None
        )

    _train(plan, "recogniser", Recogniser, batches_of)


def train_hangul(plan: Plan) -> None:
    screens = hangul.korean_among(plan.drawn())
    _train(
        plan, "hangul", hangul.Hangul, lambda random, _: hangul.round_of_batches(random, screens)
    )


STAGES = {
    "screens": draw_screens,
    "detector": train_detector,
    "recogniser": train_recogniser,
    "hangul": train_hangul,
}
