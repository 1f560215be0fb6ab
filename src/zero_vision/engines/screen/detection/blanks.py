"""Running the detector on a tile whose wide blank strips are closed up."""

from itertools import accumulate

import cv2
import numpy as np

from ..networks import Floats, Network
from ..pixels import Pixels
from .maps import MAP_COUNT, MULTIPLE, STRIDE

_CONTEXT = 5  # Cells that are kept on each side of any change.
_NOTHING = -9.0


def maps_of(network: Network, tile: Pixels) -> Floats:
    """The tile has one more pixel all round than its maps cover."""
    bytes_ = tile.reshape(len(tile), -1)
    down = _changes(bytes_[1:-1], bytes_[2:]).max(axis=1)
    across = _changes(bytes_[:, 3:-3], bytes_[:, 6:]).max(axis=0)
    rows, columns = _kept(down.reshape(-1, STRIDE)), _kept(across.reshape(-1, 3 * STRIDE))
    output = np.full((MAP_COUNT, *(side // STRIDE for side in tile.shape[:2])), _NOTHING, "f")
    if rows and columns:
        part = np.concatenate([tile[span] for span in _in_pixels(rows)])
        part = np.concatenate([part[:, span] for span in _in_pixels(columns)], axis=1)
        ((given,),) = network(part.reshape(1, 1, len(part), -1))
        for row, from_row in zip(rows, _closed_up(rows), strict=True):
            for column, from_column in zip(columns, _closed_up(columns), strict=True):
                output[:, row, column] = given[:, from_row, from_column]
    return output


def _changes(before: Pixels, after: Pixels) -> Pixels:
    """Not with OpenCV, whose threads go on spinning and take a core from the network."""
    larger: Pixels = np.maximum(before, after)
    larger -= np.minimum(before, after)
    return larger


def _kept(changes: np.ndarray) -> list[slice]:
    """The runs of cells near a change, made up to a number that the network takes."""
    reach = np.ones((2 * _CONTEXT + 1, 1), np.uint8)
    is_kept = cv2.dilate(changes.max(axis=1, keepdims=True), reach)[:, 0] > 2
    is_kept[np.flatnonzero(~is_kept)[: -int(is_kept.sum()) % (MULTIPLE // STRIDE)]] = True
    edges = np.flatnonzero(np.diff(is_kept, prepend=False, append=False)).tolist()
    return list(map(slice, edges[::2], edges[1::2]))


def _in_pixels(runs: list[slice]) -> list[slice]:
    edges = [[STRIDE * run.start + 1, STRIDE * run.stop + 1] for run in runs]
    edges[0][0] -= 1
    edges[-1][1] += 1
    return [slice(*pair) for pair in edges]


def _closed_up(runs: list[slice]) -> list[slice]:
    edges = [0, *accumulate(run.stop - run.start for run in runs)]
    return list(map(slice, edges, edges[1:]))
