"""From each column's share of a character to the places of a line's characters.

A character is a peak that sums to one. A rule of dashes is a plateau that sums to their number.
"""

import numpy as np

from ..networks import Floats

_EMPTY = 0.025


def places_in(shares: Floats, margin: float = 0) -> tuple[Floats, Floats, float]:
    """The column of each character, how sure it is to be one, and that none was passed over.

    What is passed over within `margin` columns of an end lies beside the line, and is no doubt.
    """
    totals = np.zeros(len(shares) + 1, np.float32)
    shares.cumsum(out=totals[1:])
    is_inked = np.zeros(len(shares) + 2, bool)
    np.greater(shares, _EMPTY, out=is_inked[1:-1])
    (edges,) = (is_inked[1:] != is_inked[:-1]).nonzero()
    before = totals[edges[::2]]
    masses = totals[edges[1::2]] - before
    counts = np.rint(masses).astype(np.intp)
    sureness = np.minimum(1, 1.1 - 1.2 * np.abs(masses - counts))
    owners = np.repeat(np.arange(len(counts)), counts)
    ranks = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    wanted = before[owners] + (ranks + 0.5) * masses[owners] / counts[owners]
    columns = np.interp(wanted, totals, np.arange(len(totals)))
    is_passed = (counts == 0) & (edges[1::2] > margin) & (edges[::2] < len(shares) - margin)
    return columns.astype(np.float32), sureness[owners], float(sureness[is_passed].min(initial=1))
