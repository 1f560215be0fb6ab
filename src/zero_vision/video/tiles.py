"""Measuring a picture on a coarse grid, at a size where one character still shows."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from ..media.frames import Plane
from ..text.lines import Line

TILE = 16
NOISE = 9  # Levels of brightness that compression changes by itself.

Area = tuple[slice, slice]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Patch:
    """Tiles that touch."""

    area: Area  # In tiles.
    tiles: Mask  # Those within the area that belong to it.

    @property
    def pixels(self) -> Area:
        rows, columns = (slice(span.start * TILE, span.stop * TILE) for span in self.area)
        return rows, columns

    def of(self, grid: NDArray[np.generic]) -> NDArray[np.float64]:
        return grid[self.area][self.tiles].astype(np.float64)

    def count_lines(self, lines: Iterable[Line]) -> int:
        rows, columns = self.pixels
        return sum(
            rows.start <= line.middle < rows.stop
            and line.right > columns.start
            and line.left < columns.stop
            for line in lines
        )

    def distance_to(self, other: "Patch") -> int:
        return sum(abs(a.start - b.start) for a, b in zip(self.area, other.area, strict=True))


def patches_of(mask: Mask, reach: tuple[int, int] = (2, 3)) -> list[Patch]:
    if not mask.any():
        return []
    joined = cv2.dilate(mask.astype(np.uint8), np.ones(reach, np.uint8))
    count, labels = cv2.connectedComponents(joined)
    patches = []
    for label in range(1, count):
        tiles = (labels == label) & mask
        x, y, width, height = cv2.boundingRect(tiles.astype(np.uint8))
        area = slice(y, y + height), slice(x, x + width)
        patches.append(Patch(area, tiles[area]))
    return patches


def edges_of(plane: MatLike) -> Plane:
    return np.asarray(
        cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)), np.uint8
    )


def strongest(plane: MatLike) -> Plane:
    """The highest value in each tile."""
    height, width = plane.shape
    whole = height - height % TILE
    rows = plane[:whole].reshape(-1, TILE, width).max(axis=1)
    if whole < height:
        rows = np.vstack([rows, plane[whole:].max(axis=0)])
    return np.asarray(cv2.dilate(rows, np.ones((1, TILE), np.uint8), anchor=(0, 0))[:, ::TILE])


def sharpness(plane: MatLike, highest: Plane | None = None) -> Plane:
    """The strongest edge in each tile of a change. Smooth ones hold no text."""
    # No edge is stronger than its tile's highest value, which is cheaper to find.
    grid = (strongest(plane) if highest is None else highest).copy()
    x, y, width, height = cv2.boundingRect((grid > NOISE).astype(np.uint8))
    if width:
        busy = Patch((slice(y, y + height), slice(x, x + width)), np.ones((height, width), bool))
        grid[busy.area] = strongest(edges_of(plane[busy.pixels]))
    return grid


def around(grid: MatLike, columns: int = 3) -> Plane:
    """The highest value of each tile and its neighbours."""
    return np.asarray(cv2.dilate(grid, np.ones((3, columns), np.uint8)), np.uint8)
