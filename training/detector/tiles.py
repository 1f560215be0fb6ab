"""Pieces of screens, each with the maps that the detector should give for it."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from zero_vision.engines.screen.detection import maps
from zero_vision.engines.screen.recognition.alphabet import BOX_DRAWING

from ..degrade import Source, load_degraded
from ..truth import AREA_KINDS, Truth, runs_of

SCREENS_PER_ROUND = 20
TILES_PER_BATCH = 8
_ROWS, _COLUMNS = 160, 256
_CORE = 0.22  # Text is marked within this share of its size from its middle.
_DRAWN = [ord(character) for character in BOX_DRAWING]
_TEXT = [maps.TEXT_ABOVE, maps.TEXT_BELOW]
_ANY_TEXT = [*_TEXT, maps.TURNED, maps.SLANTED, maps.TINY]
_RARE = {maps.TURNED: 8, maps.TICKED: 2, maps.UNTICKED: 3}  # More tiles are cut around these.
_CONTROLS = [maps.TICKED, maps.UNTICKED]


class Batch(NamedTuple):
    pixels: np.ndarray
    targets: np.ndarray
    weights: np.ndarray


class _Band(NamedTuple):
    """The middle of a line, from end to end. One that is not sure teaches nothing."""

    ends: np.ndarray
    size: float
    is_sure: bool


def round_of_batches(random: Random, screens: Sequence[Source]) -> Iterator[Batch]:
    tiles = [
        tile
        for source in random.choices(screens, k=SCREENS_PER_ROUND)
        for tile in _tiles(random, source)
    ]
    random.shuffle(tiles)
    # A last short batch is left out, unless it is the only one.
    for start in range(0, max(1, len(tiles) - TILES_PER_BATCH + 1), TILES_PER_BATCH):
        yield Batch(*map(np.stack, zip(*tiles[start : start + TILES_PER_BATCH], strict=True)))


def _tiles(random: Random, source: Source) -> Iterator[Batch]:
    pixels, truth = load_degraded(random, source, random.choice((1.5, 4, 7, 9, 9, 9)))
    angle = random.choices(
        (0, random.uniform(-12, 12), 180, random.choice((90, 270)), random.uniform(-45, 45)),
        (84, 8, 2, 3, 3),
    )[0]
    size = np.maximum(np.array(pixels.shape[1::-1]) // 4 * 4, (_COLUMNS + 8, _ROWS + 8))
    turn = cv2.getRotationMatrix2D((size / 2 - 0.5).tolist(), angle, 1)
    pixels = cv2.warpAffine(pixels, turn, size.tolist(), borderValue=pixels[0, 0].tolist())
    targets, weights = _maps(
        truth, cv2.getRotationMatrix2D((size / 2).tolist(), angle, 1), size, angle
    )
    rows, columns = _ROWS // maps.STRIDE, _COLUMNS // maps.STRIDE
    most_y, most_x = len(targets) - rows - 1, targets.shape[1] - columns - 1
    count = max(2, min(26, int(size.prod()) // (_ROWS * _COLUMNS)))
    corners = [(random.randint(1, most_y), random.randint(1, most_x)) for _ in range(count)]
    for kind, extra in _RARE.items() if angle == 0 else ():
        places = np.argwhere(targets[..., kind]).tolist()
        for y, x in random.choices(places, k=min(extra, len(places) // 12)) if places else ():
            y, x = y - random.randrange(rows), x - random.randrange(columns)
            corners.append((min(max(y, 1), most_y), min(max(x, 1), most_x)))
    for y, x in corners:
        area = np.s_[y : y + rows, x : x + columns]
        if targets[area].any() or random.random() < 0.3:
            tile = pixels[4 * y - 1 : 4 * y + _ROWS + 1, 4 * x - 1 : 4 * x + _COLUMNS + 1]
            yield Batch(_recoloured(random, tile), targets[area], weights[area])


def _recoloured(random: Random, tile: np.ndarray) -> np.ndarray:
    if random.random() < 0.3:
        tile = tile[..., random.sample(range(3), 3)]
    if random.random() < 0.1:
        tile = cv2.convertScaleAbs(tile, alpha=random.uniform(0.4, 0.8), beta=random.uniform(0, 50))
    return 255 - tile if random.random() < 0.15 else tile


def _bands(truth: Truth) -> Iterator[_Band]:
    def band(run: np.ndarray, is_sure: bool) -> _Band:
        size = float(np.median(run["size"]))
        y = float(np.median(run["baseline"])) - maps.MIDDLE_HEIGHT * size
        return _Band(np.array([[run["left"].min(), y], [run["right"].max(), y]]), size, is_sure)

    characters = truth.characters[~np.isin(truth.characters["code"], _DRAWN)]
    # Whether a middling gap parts a line is left open, as is anything that is cut off.
    yield from (band(run, False) for run in runs_of(characters, 1.3))
    yield from (band(run, True) for run in runs_of(characters[characters["cut"] == 0], 0.75))
    for kind, left, top, right, bottom, x, y, length, size, angle in truth.areas.tolist():
        if AREA_KINDS[int(kind)] == "turned":
            yield _Band(np.array([[x, top], [x, bottom]]), size, right - left > size * 0.9)
        elif AREA_KINDS[int(kind)] == "slanted":
            reach = (
                length
                / 2
                * np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
            )
            yield _Band(np.array([x, y]) + np.array([-reach, reach]), size, True)


def _maps(
    truth: Truth, turn: np.ndarray, size: np.ndarray, angle: float
) -> tuple[np.ndarray, np.ndarray]:
    targets = np.zeros((size[1] // 4, size[0] // 4, maps.MAP_COUNT), np.float32)
    weights = np.ones_like(targets)
    weights[..., [maps.OFFSET, maps.LOG_SIZE]] = 0
    for band in _bands(truth):
        _mark_band(band._replace(ends=band.ends @ turn[:, :2].T + turn[:, 2]), targets, weights)
    for kind, left, top, right, bottom, x, y, *_ in truth.areas.tolist():
        if (name := AREA_KINDS[int(kind)]) not in ("turned", "slanted"):
            middle, half = turn @ (x, y, 1), np.array([right - left, bottom - top]) / 2
            is_known = name != "cut" and abs(angle) < 5
            # A control's rim is not marked, so that close ones stay apart.
            reach = np.maximum(0.7 * half - 2, 1.5) if is_known else half + 2
            weights[(*_cells(middle - reach, middle + reach), _CONTROLS)] = 0
            if is_known:
                reach = np.maximum(0.5 * half - 2, 1.5)
                inner = _cells(middle - reach, middle + reach)
                targets[(*inner, maps.TICKED if name == "ticked" else maps.UNTICKED)] = 1
                weights[(*inner, _CONTROLS)] = np.clip(36 / half.mean(), 0.6, 6)
    return targets, weights


def _cells(low: np.ndarray, high: np.ndarray) -> tuple[slice, slice]:
    (left, top), (right, bottom) = np.maximum(low // 4, 0), np.maximum(np.ceil(high / 4), 0)
    return slice(int(top), int(bottom)), slice(int(left), int(right))


def _mark_band(band: _Band, targets: np.ndarray, weights: np.ndarray) -> None:
    ends, size = band.ends, band.size
    area = _cells(ends.min(axis=0) - size / 2 - 2, ends.max(axis=0) + size / 2 + 2)
    targets, weights = targets[area], weights[area]
    if not targets.size:
        return
    xs = 4 * (area[1].start + np.arange(targets.shape[1])) + 2 - ends[:, 0].mean()
    ys = 4 * (area[0].start + np.arange(len(targets)))[:, None] + 2 - ends[:, 1].mean()
    dx, dy = (ends[1] - ends[0]) * (1 if ends[1, 0] >= ends[0, 0] else -1)
    length, tilt = math.hypot(dx, dy), math.atan2(dy, dx)
    beyond = np.abs(xs * math.cos(tilt) + ys * math.sin(tilt)) - length / 2
    below = ys * math.cos(tilt) - xs * math.sin(tilt)
    degrees = abs(math.degrees(tilt))
    body = (beyond < 2) & (np.abs(below) < max(2, 0.4 * size))
    is_borderline = (
        5 < degrees < 6.5 or 6 < size < 7.2 or size > 76 or (degrees > 5 and length < 1.2 * size)
    )
    if not band.is_sure or is_borderline:
        near = (beyond < 2 + size / 6) & (np.abs(below) < 2 + size / 3)
        weights[..., _ANY_TEXT] *= ~near[..., None]
    elif size <= 6 or degrees > 5:
        kind = maps.TINY if size <= 6 else maps.TURNED if degrees > 82 else maps.SLANTED
        targets[..., kind][body] = weights[..., kind][body] = 1
        if size <= 6:
            weights[..., _TEXT] *= ~body[..., None]
    else:
        # A short line, such as a lone bracket, counts nearly as much as a word.
        # So do the ends of a long one, where a short word is easily lost.
        weight = float(np.clip(3 * size / length, 1, 4) * np.clip(16 / size, 0.4, 1.3))
        emphasis = weight * (1 + (beyond > -1.3 * size))
        for half, shift in zip(_TEXT, (-1, 1), strict=True):
            off = np.abs(below + shift)
            core = (beyond < max(0.5, 2.1 - length / 2)) & (off < max(1.1, _CORE * size))
            targets[..., half][core] = 1
            weights[..., half][core] = emphasis[core]
            weights[..., half][(beyond < 0) & (off > 0.34 * size) & (off < 0.6 * size) & ~core] = 1
        weights[..., _ANY_TEXT[2:]] += body[..., None] * (1 - weights[..., _ANY_TEXT[2:]])
        measured = (beyond < 2) & (np.abs(below) < _CORE * size + 2)
        targets[..., maps.OFFSET][measured] = -below[measured] / size
        targets[..., maps.LOG_SIZE][measured] = math.log(size / maps.USUAL_SIZE)
        for kind in (maps.OFFSET, maps.LOG_SIZE):
            weights[..., kind][measured] = weight**0.5
