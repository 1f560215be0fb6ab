"""Lines cut from whole screens with all their clutter, and laid end to end in batches."""

import string
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from zero_vision.engines.screen.detection.box import LineBox
from zero_vision.engines.screen.detection.maps import MIDDLE_HEIGHT
from zero_vision.engines.screen.recognition import alphabet
from zero_vision.engines.screen.recognition.alphabet import CLASSES
from zero_vision.engines.screen.recognition.strip import DIVIDER, HEIGHT, crop_of, strip_of

from ..degrade import Source, draw_pointer_line, load_degraded, watermarked
from ..truth import AREA_KINDS, Truth, runs_of, usual
from .labels import Labels, class_of, labels_of, with_plain_dots

SCREENS_PER_ROUND = 22
COLUMNS_PER_BATCH = 10_240
SMALLEST = 7.5
_LONGEST = 39  # In sizes. Longer lines would make a batch less varied.
_LOOK_ALIKES = "O0oQDIl1iB8S$5Z2gq9Ww{}@"
_MOVABLE = string.ascii_letters + string.digits + "$@%{}(),'‘’"  # These form no ligatures.
_PLACEHOLDERS = len(alphabet.PLACEHOLDERS)

_EASY_SHARE = 0.13  # Of the lines that are read well, when the hard ones are drilled.

Detect = Callable[[np.ndarray], list[LineBox]]
Sample = tuple[np.ndarray, Labels]


class Batch(NamedTuple):
    strip: np.ndarray
    labels: Labels
    is_gap: np.ndarray  # For each column: no character is there.
    gaps: np.ndarray  # Some of those columns.


def round_of_batches(
    random: Random,
    screens: Sequence[Source],
    detect: Detect | None,
    errors_of: Callable[[Batch], np.ndarray] | None = None,
) -> Iterator[Batch]:
    """With `detect`, nearly half of the screens are cut where the detector finds their lines.

    With `errors_of`, which scores each column, a line is kept the more often the worse it is read.
    """
    samples = []
    for source in random.choices(screens, k=SCREENS_PER_ROUND):
        pixels, truth = load_degraded(random, source, 9.5)
        if detect and random.random() < 0.45:
            boxes = [_shortened(random, box) for box in detect(pixels)]
        else:
            boxes = [
                *_true_boxes(random, truth.characters),
                *_stray_boxes(random, truth, pixels.shape),
            ]
        if random.random() < 0.04:
            pixels = watermarked(random, pixels)
        if random.random() < 0.25:
            boxes += _on_pointer_lines(random, pixels, boxes)
        samples += _samples(random, pixels, truth, boxes)
    random.shuffle(samples)
    if errors_of:
        samples = [
            sample
            for group in _groups(samples)
            for sample in _hardest(random, group, errors_of(_joined(random, group)))
        ]
    return (_joined(random, group) for group in _groups(samples))


def _hardest(random: Random, group: list[Sample], errors: np.ndarray) -> Iterator[Sample]:
    start = DIVIDER.shape[2]
    for strip, labels in group:
        stop = start + strip.shape[2]
        if random.random() < _EASY_SHARE + 200 * errors[start:stop].mean():
            yield strip, labels
        start = stop + DIVIDER.shape[2]


def _groups(samples: list[Sample]) -> Iterator[list[Sample]]:
    """As many lines as fit in a batch."""
    waiting, columns = [], 0
    for strip, labels in samples:
        if columns + strip.shape[2] + DIVIDER.shape[2] > COLUMNS_PER_BATCH:
            yield waiting
            waiting, columns = [], 0
        waiting.append((strip, labels))
        columns += strip.shape[2] + DIVIDER.shape[2]
    if waiting:
        yield waiting


def misplaced(random: Random, run: np.ndarray) -> LineBox:
    """The box of some characters, with the errors that a detector would make."""
    error = random.choice((1, 1, 1, 2)) * (1.5 if len(run) < 3 else 1)
    size = usual(run, "size")
    middle = usual(run, "baseline") + size * (random.gauss(0, 0.035) * error - MIDDLE_HEIGHT)
    box = LineBox(float(run["left"].min()), float(run["right"].max()), middle, size)
    slope = random.gauss(0, 0.1) * size / max(box.right - box.left, 5 * size) * (error > 1)
    return box._replace(size=size * float(np.exp(random.gauss(0, 0.045) * error)), slope=slope)


def _true_boxes(random: Random, characters: np.ndarray) -> Iterator[LineBox]:
    for run in runs_of(characters[characters["cut"] == 0], random.choice((0.9, 1.6, 2.5, 4))):
        yield _with_margins(random, misplaced(random, run))


def _with_margins(random: Random, box: LineBox) -> LineBox:
    before, after = (
        box.size * random.choice((0.4, 0.9, 1.2, 1.3, 1.3, 1.6)) + random.random() for _ in "12"
    )
    return _shortened(random, box.spanning(box.left - before, box.right + after))


def _shortened(random: Random, box: LineBox) -> LineBox:
    spare = max(0, box.right - box.left - _LONGEST * box.size)
    return random.choice(
        (box.spanning(box.left + spare, box.right), box.spanning(box.left, box.right - spare))
    )


def _stray_boxes(random: Random, truth: Truth, shape: tuple[int, ...]) -> Iterator[LineBox]:
    """Beside lines, where icons, controls, guides and frames are."""
    for _ in range(10 if len(truth.characters) else 0):
        _, left, _, baseline, size, *_ = random.choice(truth.characters).tolist()
        left = random.choice((left - 4 * size, random.uniform(0, shape[1])))
        yield LineBox(
            left, left + random.uniform(2, 6) * size, baseline - MIDDLE_HEIGHT * size, size
        )


def _on_pointer_lines(random: Random, pixels: np.ndarray, boxes: list[LineBox]) -> list[LineBox]:
    """Draws one after some of the boxes. A terminal's cells are read there, for their ink."""
    after = [
        box.spanning(box.right - 3 * box.size, box.right + 14 * box.size)
        for box in random.sample(boxes, min(len(boxes), 6))
    ]
    for box in after:
        draw_pointer_line(random, pixels, box.left + 11 * box.size, box.middle, box.size)
    return after


def _samples(
    random: Random, pixels: np.ndarray, truth: Truth, boxes: list[LineBox]
) -> Iterator[Sample]:
    characters = with_plain_dots(truth.characters)
    turned = truth.areas[truth.areas["kind"] == AREA_KINDS.index("turned")]
    for box in boxes:
        is_turned = (turned["left"] < box.right) & (turned["right"] > box.left)
        is_turned &= (turned["top"] < box.middle + box.size) & (
            turned["bottom"] > box.middle - box.size
        )
        if box.size < SMALLEST or is_turned.any():
            continue
        crop, zoom = crop_of(
            pixels, box, stretch=random.choice((1, 1, 1, random.uniform(0.8, 1.2)))
        )
        labels = labels_of(characters, box, zoom, crop.shape[1])
        is_mostly_unnamed = (
            np.count_nonzero(labels.classes < _PLACEHOLDERS) > len(labels.classes) / 2
        )
        is_monospace = len(labels.classes) > 3 and labels.traits[:, 1].all()
        is_plain = not is_monospace and len(labels.classes) > 12 and labels.codes.max() < 128
        if (is_mostly_unnamed or is_plain) and random.random() < 0.35:
            continue
        if random.random() < 0.015:
            crop, labels = _inverted(crop, labels)
        elif CLASSES.index(alphabet.HAN) in labels.classes and random.random() < 0.15:
            crop = _in_a_column(crop, labels)
        elif is_monospace and random.random() < 0.3:
            crop, labels = _scrambled(random, crop, labels)
        elif is_monospace and random.random() < 0.06:
            crop = _under_a_cursor(random, crop, labels)
        if is_monospace and random.random() < 0.15:
            crop = _with_underlined_gap(random, crop, labels)
        if is_monospace and random.random() < (0.2 if ord("_") in labels.codes else 0.06):
            crop = _over_a_bar(random, crop, labels)
        yield strip_of(crop), labels


def _inverted(crop: np.ndarray, labels: Labels) -> Sample:
    """Only letters and digits tell which way up a line is, and only when there are several."""
    tells = np.array([chr(code).isalnum() for code in labels.codes.tolist()], bool)
    if tells.sum() < 5:
        return crop, labels
    classes = np.full_like(labels.classes, CLASSES.index(alphabet.INVERTED))
    middles, traits = crop.shape[1] - labels.middles, np.full_like(labels.traits, -1)
    flipped = labels._replace(
        middles=middles, classes=classes, traits=traits, is_known=labels.is_known[::-1]
    )
    return np.ascontiguousarray(crop[::-1, ::-1]), flipped


def _scrambled(random: Random, crop: np.ndarray, labels: Labels) -> Sample:
    """A line's letters and digits in each other's cells, so that only their shapes tell."""
    half = int(np.median(labels.widths) / 2)
    lefts = np.rint(labels.middles).astype(int) - half
    letters = [chr(code) for code in labels.codes.tolist()]
    places = [
        at
        for at, letter in enumerate(letters)
        if letter in _MOVABLE and 0 < lefts[at] < crop.shape[1] - 2 * half
    ]
    if not places:
        return crop, labels
    odds = [(1 + 4 * (letters[at] in _LOOK_ALIKES)) / letters.count(letters[at]) for at in places]
    scrambled, classes, middles = crop.copy(), labels.classes.copy(), labels.middles.copy()
    for at, source in zip(places, random.choices(places, odds, k=len(places)), strict=True):
        cell = crop[:, lefts[source] - 1 : lefts[source] + 2 * half + 1]
        scrambled[:, lefts[at] - 1 : lefts[at] + 2 * half + 1] = cell
        classes[at] = labels.classes[source]
        middles[at] = labels.middles[source] + lefts[at] - lefts[source]
    return scrambled, labels._replace(classes=classes, middles=middles)


def _under_a_cursor(random: Random, crop: np.ndarray, labels: Labels) -> np.ndarray:
    """A terminal's block cursor swaps the two colours of one cell."""
    at = random.choice((0, random.randrange(len(labels.middles))))
    left, right = (
        max(0, round(labels.middles[at] + side * labels.widths[at])) for side in (-0.5, 0.5)
    )
    background, foreground = _colours_of(crop)
    crop, cell = (
        crop.copy(),
        np.s_[random.randint(0, 2) : HEIGHT - random.randint(0, 2), left:right],
    )
    crop[cell] = (background + foreground - crop[cell]).clip(0, 255)
    return crop


def _with_underlined_gap(random: Random, crop: np.ndarray, labels: Labels) -> np.ndarray:
    """The headings of a table are underlined together with the spaces between them."""
    width = np.median(labels.widths)
    if not len(gaps := np.flatnonzero(np.diff(labels.middles) > 2.5 * width)):
        return crop
    at = random.choice(gaps)
    around = labels.middles[max(0, at - random.randint(1, 9)) : at + random.randint(3, 11)]
    middle, thickness = random.uniform(HEIGHT - 6, HEIGHT - 3), random.uniform(0.8, 1.4)
    cover = (thickness - np.abs(np.arange(HEIGHT) - middle)).clip(0, 1)[:, None, None]
    span = np.s_[:, max(0, round(around[0] - width / 2)) : round(around[-1] + width / 2)]
    crop = crop.copy()
    crop[span] = crop[span] + (_colours_of(crop)[1] - crop[span]) * cover
    return crop


def _over_a_bar(random: Random, crop: np.ndarray, labels: Labels) -> np.ndarray:
    """The next row is a status bar, and this one's underscores rest on its edge."""
    (background, foreground), lowest = _colours_of(crop), HEIGHT - 6
    if len(columns := labels.middles[labels.codes == ord("_")].astype(int)):
        ink = np.abs(crop[lowest:, columns.clip(0, crop.shape[1] - 1)] - background)
        edge = lowest + ink.sum(axis=(1, 2)).argmax() + random.uniform(1, 2)
    else:
        edge = random.uniform(HEIGHT - 4, HEIGHT - 1)
    cover = (np.arange(HEIGHT) + 1 - edge).clip(0, 1)[:, None, None]
    bar = background + (foreground - background) * random.uniform(0.4, 1.1)
    return (crop + (bar - crop) * cover).clip(0, 255).astype(np.uint8)


def _colours_of(crop: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Its background and its foreground."""
    colours = crop.reshape(-1, 3).astype(np.float32)
    background = np.median(colours, axis=0)
    return background, colours[np.abs(colours - background).sum(axis=1).argmax()]


def _in_a_column(crop: np.ndarray, labels: Labels) -> np.ndarray:
    """A Chinese or Japanese column, turned to read from the left, has sideways characters."""
    crop = crop.copy()
    for middle, width, code in zip(labels.middles, labels.widths, labels.codes, strict=True):
        half = min(round(width / 2), HEIGHT // 2)
        left = round(middle) - half
        if (
            CLASSES[class_of(code)] in alphabet.HAN + alphabet.KANA
            and 0 <= left <= crop.shape[1] - 2 * half
        ):
            square = np.s_[HEIGHT // 2 - half : HEIGHT // 2 + half, left : left + 2 * half]
            crop[square] = np.rot90(crop[square].copy())
    return crop


def _joined(random: Random, samples: list[Sample]) -> Batch:
    strip = np.tile(DIVIDER, COLUMNS_PER_BATCH // DIVIDER.shape[2])
    is_known, is_gap = np.ones(COLUMNS_PER_BATCH, bool), np.zeros(COLUMNS_PER_BATCH, bool)
    start, moved = DIVIDER.shape[2], []
    for own, labels in samples:
        span = slice(start, start + own.shape[2])
        strip[..., span], is_known[span], is_gap[span] = own, labels.is_known, labels.is_known
        moved.append(labels._replace(middles=labels.middles + start))
        start = span.stop + DIVIDER.shape[2]
    labels = Labels(*map(np.concatenate, zip(*moved, strict=True)))._replace(is_known=is_known)
    for middle, width in zip(labels.middles.tolist(), labels.widths.tolist(), strict=True):
        is_gap[max(0, int(middle - width / 2) - 1) : int(middle + width / 2) + 2] = False
    # Inked gaps are the ones that might be taken for a character.
    odds = is_gap * (0.15 + strip[0].std(axis=0) * 4 + strip[0].mean(axis=0)) + 1e-9
    gaps = random.choices(range(COLUMNS_PER_BATCH), odds.tolist(), k=len(labels.middles) // 6 + 1)
    return Batch(strip, labels, is_gap, np.array(gaps))
