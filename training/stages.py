"""The stages of training, in order. Each leaves its work in the run's folder."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import numpy as np
import torch

from zero_vision.engines.screen.detection import detector
from zero_vision.engines.screen.detection.box import LineBox
from zero_vision.engines.screen.detection.joining import lines_to_read
from zero_vision.engines.screen.networks import WEIGHTS

from . import hangul, uprights
from .controls import labelled, toolkits
from .controls import network as controls
from .controls.lists import compose_lists
from .debian import unpack
from .degrade import Source
from .detector import tiles
from .detector.network import Detector
from .export import export, quantise_detector
from .manuals.gather import PACKAGES, gather
from .native.screen import draw_native
from .native.stock import gather_stock
from .optimise import Network, fit, rank
from .recogniser import crops
from .recogniser.mending import Mender
from .recogniser.network import Recogniser
from .restore import restore_detector, restore_recogniser
from .screens import documents
from .screens.generate import generate

# The shares of the recogniser's rounds before it meets the detector's boxes, and before it is
# drilled on the lines that it reads worst.
_ON_TRUE_BOXES = 0.15
_ON_ALL_LINES = 0.35
# Shares of the screens that a network learns from. Chromium's are the rest.
_DETECTORS_MIX = {"native": 0.3, "lists": 0.07}
_RECOGNISERS_MIX = {"native": 0.28, "manuals": 0.22, "documents": 0.2}
_DRILLS = 0.3  # Screens full of the characters to mend, for each usual one.
_REFINING_RATES = {"detector": 4e-4, "recogniser": 6e-4}

Model = TypeVar("Model", bound=Network)


@dataclass(frozen=True)
class Plan:
    screens: int = 4000
    lists: int = 560
    documents: int = 2240
    phrases: int = 300_000  # In the stock for native screens.
    manuals: int = 150  # From each manual, at most.
    detector: int = 700
    recogniser: int = 2000
    hangul: int = 270
    controls: int = 600
    uprights: int = 12_000
    seed: int = 1
    refine: bool = False  # Start from the shipped detector and recogniser.
    mend: str = ""  # Teach the shipped recogniser only these characters.
    folder: Path = Path(__file__).parent / "runs" / "main"

    def pictures(self, kind: str) -> list[Path]:
        return sorted((self.folder / kind).glob("*.png"))

    def drawn(self) -> list[Path]:
        return self.pictures("screens")[: self.screens]

    def mixed(self, native: float, **others: float) -> list[Source]:
        """Chromium's screens, and the other kinds repeated until they make up these shares."""
        sources: list[Source] = [*self.drawn()]
        total = len(sources) / (1 - native - sum(others.values()))
        if self.phrases:
            sources += [partial(draw_native, self.folder / "stock")] * round(native * total)
        for kind, share in others.items():
            sources += islice(cycle(self.pictures(kind)), round(share * total))
        return sources


def _trained_detector(plan: Plan) -> detector.Detector:
    own = plan.folder / "weights" / "detector.onnx"
    is_shipped = plan.refine and not own.exists()
    return detector.Detector(weights=WEIGHTS / own.name if is_shipped else own)


def _untrained(make: type[Model], plan: Plan) -> Model:
    torch.manual_seed(plan.seed)
    return make().to(memory_format=torch.channels_last)


def _train(
    plan: Plan, name: str, model: Network, batches_of: Callable[[Random, float], Iterable[Any]]
) -> None:
    fit(model, plan.folder / f"{name}.pt", getattr(plan, name), batches_of, plan.seed)
    if not rank():
        (plan.folder / "weights").mkdir(exist_ok=True)
        export(model, plan.folder / "weights")


def draw_screens(plan: Plan) -> None:
    generate(plan.folder / "screens", plan.screens, plan.seed)


def draw_lists(plan: Plan) -> None:
    if plan.lists:
        toolkits.draw_all(pictures := plan.folder.absolute() / "toolkits")
        make = partial(compose_lists, pictures)
        generate(plan.folder / "lists", plan.lists, plan.seed, make=make)


def draw_documents(plan: Plan) -> None:
    if plan.documents:
        unpack([*documents.TRAINING, *documents.THEMES], root := plan.folder.absolute() / "sites")
        make = partial(documents.compose_document, root)
        generate(plan.folder / "documents", plan.documents, plan.seed, make=make)


def stock_up(plan: Plan) -> None:
    if plan.phrases:
        gather_stock(plan.folder / "stock", plan.phrases, plan.seed)


def label_manuals(plan: Plan) -> None:
    gather(plan.folder / "manuals", PACKAGES, plan.manuals, plan.seed)


def train_detector(plan: Plan) -> None:
    model, screens = _untrained(Detector, plan), plan.mixed(**_DETECTORS_MIX)
    if plan.refine:
        restore_detector(model, WEIGHTS)
        model.learning_rate = _REFINING_RATES["detector"]
    _train(plan, "detector", model, lambda random, _: tiles.round_of_batches(random, screens))
    batches = islice(tiles.round_of_batches(Random(plan.seed), screens), 30)
    pictures = (tile for batch in batches for tile in batch.pixels)
    quantise_detector(plan.folder / "weights" / "detector.onnx", pictures)


def train_recogniser(plan: Plan) -> None:
    if plan.mend:
        mend_recogniser(plan)
        return
    model, screens = _untrained(Recogniser, plan), plan.mixed(**_RECOGNISERS_MIX)
    trained = _trained_detector(plan)
    if plan.refine:
        restore_recogniser(model, WEIGHTS)
        model.learning_rate = _REFINING_RATES["recogniser"]

    def detect(pixels: np.ndarray) -> list[LineBox]:
        return lines_to_read(trained.find(pixels).lines)

    def batches_of(random: Random, done: float) -> Iterable[crops.Batch]:
        return crops.round_of_batches(
            random,
            screens,
            detect if plan.refine or done >= _ON_TRUE_BOXES else None,
            model.errors if plan.refine or done >= _ON_ALL_LINES else None,
        )

    _train(plan, "recogniser", model, batches_of)


def mend_recogniser(plan: Plan) -> None:
    """Only the locator is written, since the classifier stays as it is."""
    model, screens = _untrained(Recogniser, plan), plan.mixed(**_RECOGNISERS_MIX)
    restore_recogniser(model, WEIGHTS)
    if plan.phrases:
        drill = partial(draw_native, plan.folder / "stock", drilled=plan.mend)
        screens += [drill] * round(_DRILLS * len(screens))
    mender, trained = Mender(model, plan.mend), detector.Detector()

    def batches_of(random: Random, _: float) -> Iterable[crops.Batch]:
        return crops.round_of_batches(
            random, screens, lambda pixels: lines_to_read(trained.find(pixels).lines), mender.worth
        )

    fit(mender, plan.folder / "mender.pt", plan.recogniser, batches_of, plan.seed)
    model.locator = mender.locator
    (folder := plan.folder / "weights").mkdir(exist_ok=True)
    export(model, folder)
    (folder / "classifier.onnx").unlink()


def train_hangul(plan: Plan) -> None:
    screens = hangul.korean_among(plan.drawn())
    model = _untrained(hangul.Hangul, plan)
    _train(plan, "hangul", model, lambda random, _: hangul.round_of_batches(random, screens))


def train_controls(plan: Plan) -> None:
    lists = plan.pictures("lists")[: plan.lists]
    real = labelled.fetch(plan.folder / "labelled") if plan.manuals else []
    screens = plan.drawn()[: plan.lists or None] + lists + 5 * real  # A real one holds few.
    detect = _trained_detector(plan).find
    model = _untrained(controls.Controls, plan)
    _train(
        plan,
        "controls",
        model,
        lambda random, _: controls.round_of_batches(random, screens, detect),
    )


def learn_uprights(plan: Plan) -> None:
    (plan.folder / "weights").mkdir(parents=True, exist_ok=True)
    np.save(plan.folder / "weights" / "uprights.npy", uprights.learn(plan.uprights, plan.seed))


STAGES = {
    "screens": draw_screens,
    "lists": draw_lists,
    "documents": draw_documents,
    "stock": stock_up,
    "manuals": label_manuals,
    "detector": train_detector,
    "recogniser": train_recogniser,
    "hangul": train_hangul,
    "controls": train_controls,
    "uprights": learn_uprights,
}
REFINING_STAGES = tuple(STAGES)[:-3]
