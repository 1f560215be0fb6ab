"""Parting large type from the small type that touches it, such as a figure from its unit."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..networks import Floats
from .maps import STRIDE

Indices = NDArray[np.signedinteger]

UNLIKE = 1.55  # Sizes that differ by more than this cannot be read from one crop.
_VARIED = 0.06  # The deviation of a line's log size, below which it is not looked at.
_NARROWEST = 0.5  # In sizes. Anything less is the blurred edge of its neighbour.


def parted_by_size(owners: Indices, columns: Indices, sizes: Floats, weights: Floats) -> Indices:
    """Each cell's line, as in `owners`, but with a new one wherever the size changes sharply."""
    logs, totals = np.log(sizes), np.bincount(owners, weights)
    means = np.bincount(owners, weights * logs) / totals
    variances = np.bincount(owners, weights * (logs - means[owners]) ** 2) / totals
    (varied,) = (variances > _VARIED**2).nonzero()
    if not len(varied):
        return owners
    order, parted, count = owners.argsort(kind="stable"), owners.copy(), len(totals)
    for start, stop in owners[order].searchsorted([varied, varied + 1]).T.tolist():
        cells = order[start:stop]
        along = columns[cells] - columns[cells].min()
        weight = np.bincount(along, weights[cells])
        for cut in _cuts(np.bincount(along, (weights[cells] * logs[cells])) / weight):
            parted[cells[along >= cut]] = count
            count += 1
    return parted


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
        (start, stop)
        for start, stop in pairwise(edges)
        if STRIDE * (stop - start) >= _NARROWEST * np.exp(logs[start:stop].mean())
    ]
    return [
        (end + start) // 2
        for (_, end), (start, _) in pairwise(runs)
        if is_large[end - 1] != is_large[start]
    ]
