"""Gathering the detector's cells into lines, with large type apart from the small beside it."""

from itertools import pairwise
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from ..networks import Floats
from .maps import STRIDE

Indices = NDArray[np.signedinteger]

UNLIKE = 1.55  # Sizes that differ by more than this cannot be read from one crop.
_VARIED = 0.06  # The deviation of a line's log size, below which it is not looked at.
_NARROWEST = 0.5  # In sizes. Anything less is the blurred edge of its neighbour.


def lines_among(rows: Indices, columns: Indices, sizes: Floats, weights: Floats) -> Indices:
    """The number of each cell's line. Cells that touch share one, unless their sizes are unlike."""
    owners, logs = _touching(rows, columns), np.log(sizes)
    totals = np.bincount(owners, weights)
    means = np.bincount(owners, weights * logs) / totals
    variances = np.bincount(owners, weights * (logs - means[owners]) ** 2) / totals
    (varied,) = (variances > _VARIED**2).nonzero()
    if not len(varied):
        return owners
    order, count = owners.argsort(kind="stable"), len(totals)
    for start, stop in owners[order].searchsorted([varied, varied + 1]).T.tolist():
        cells = order[start:stop]
        along = columns[cells] - columns[cells].min()
        weight = np.bincount(along, weights[cells])
        if cuts := _cuts(np.bincount(along, weights[cells] * logs[cells]) / weight):
            spread = along + np.searchsorted(cuts, along, "right")  # With a gap at each cut.
            parts = _touching(rows[cells] - rows[cells].min(), spread)
            owners[cells] = np.where(parts, count + parts - 1, owners[cells])
            count += int(parts.max())
    return owners


def _touching(rows: Indices, columns: Indices) -> Indices:
    marked = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    marked[rows, columns] = 1
    return np.asarray(cv2.connectedComponents(marked)[1][rows, columns] - 1)


def _cuts(logs: NDArray[np.floating]) -> list[int]:
    """Where a line, with this log size in each column, goes from large to small or back."""
    least, most = logs.min(), logs.max()
    if most - least < np.log(UNLIKE):
        return []
    is_large = logs > (least + most) / 2
    for _ in range(3):  # Away from the extremes, so that a third size between them is not cut up.
        is_large = logs > (logs[is_large].mean() + logs[~is_large].mean()) / 2
    edges = [0, *(np.flatnonzero(np.diff(is_large)) + 1).tolist(), len(logs)]
    runs = [
        (start, stop, size)
        for start, stop in pairwise(edges)
        if STRIDE * (stop - start) >= _NARROWEST * (size := np.exp(median(logs[start:stop])))
    ]
    return [
        (end + start) // 2
        for (_, end, before), (start, _, after) in pairwise(runs)
        if max(before, after) > UNLIKE * min(before, after)
    ]
