"""From each column's share of a character to the places of the characters of a run of lines.

A character is a peak that sums to one. A rule of dashes is a plateau that sums to their number.
"""

from typing import NamedTuple

import numpy as np

from ..networks import Floats

_EMPTY = 0.025


class Counted(NamedTuple):
    """The characters of several lines, in order."""

    lines: np.ndarray  # The number of each one's line.
    xs: np.ndarray
    sureness: np.ndarray  # That each is a character.
    completeness: np.ndarray  # For each line, that none was passed over.


def places_in(shares: Floats, starts: np.ndarray, stops: np.ndarray, margins: Floats) -> Counted:
    """In columns from the start of each line. The shares are nothing between the lines.

    What is passed over within a line's margin lies beside it, and is no doubt.
    """
    totals = np.zeros(len(shares) + 1)
    shares.cumsum(dtype=float, out=totals[1:])
    is_inked = np.zeros(len(shares) + 2, bool)
    np.greater(shares, _EMPTY, out=is_inked[1:-1])
    lefts, rights = (is_inked[1:] != is_inked[:-1]).nonzero()[0].reshape(-1, 2).T
    before, lines = totals[lefts], stops.searchsorted(rights)
    masses = totals[rights] - before
    counts = np.rint(masses).astype(np.intp)
    sureness = np.minimum(1, 1.1 - 1.2 * np.abs(masses - counts))
    owners = np.arange(len(counts)).repeat(counts)
    ranks = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    wanted = before[owners] + (ranks + 0.5) * masses[owners] / counts[owners]
    columns = np.interp(wanted, totals, np.arange(len(totals))) - starts[lines[owners]]
    is_within = (rights > (starts + margins)[lines]) & (lefts < (stops - margins)[lines])
    is_passed, completeness = is_within & (counts == 0), np.ones(len(starts))
    np.minimum.at(completeness, lines[is_passed], sureness[is_passed])
    return Counted(lines[owners], columns, sureness[owners], completeness)
