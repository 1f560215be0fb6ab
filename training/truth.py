"""What a drawn screen holds: where each character is, and its controls and turned text."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

import cv2
import numpy as np

FIELDS = ("code", "left", "right", "baseline", "size", "spaced", "mono", "raised", "cut")
# A slanted area is a band of this length and size, through its middle at this angle.
AREA_FIELDS = ("kind", "left", "top", "right", "bottom", "x", "y", "length", "size", "angle")
AREA_KINDS = ("cut", "turned", "slanted", "ticked", "unticked")
_LEAST_DEVIATION = 3
_LENGTHS = {"left", "top", "right", "bottom", "baseline", "size", "x", "y", "length"}


def _table(rows: Any, fields: tuple[str, ...]) -> np.ndarray:
    values = np.array(rows, np.float32).reshape(-1, len(fields))
    return values.view([(field, np.float32) for field in fields])[:, 0]


@dataclass(frozen=True)
class Truth:
    characters: np.ndarray  # In the document's order, without spaces.
    areas: np.ndarray

    @classmethod
    def measured(cls, measured: dict[str, Any], scale: float) -> "Truth":
        characters = _table(measured["characters"], FIELDS)
        # A raised character belongs to the line that it is raised from. So does a lowered one,
        # whose `raised` is -1.
        for at in np.flatnonzero(characters["raised"][1:]) + 1:
            if abs(characters["left"][at] - characters["right"][at - 1]) < characters["size"][at]:
                for field in ("baseline", "size"):
                    characters[field][at] = characters[field][at - 1]
        areas = [[AREA_KINDS.index(kind), *rest] for kind, *rest in measured["areas"]]
        return cls(characters, _table(areas, AREA_FIELDS)).scaled(scale)

    @classmethod
    def load(cls, path: Path) -> "Truth":
        with np.load(path) as saved:
            return cls(saved["characters"], saved["areas"])

    def save(self, path: Path) -> None:
        np.savez(path, characters=self.characters, areas=self.areas)

    def cut_unseen(self, pixels: np.ndarray) -> None:
        """Mark what came out in the colour of its background, so that it is not learnt from."""

        def is_unseen(left: float, top: float, right: float, bottom: float) -> bool:
            patch = pixels[max(0, int(top)) : int(bottom) + 1, max(0, int(left)) : int(right) + 1]
            return not patch.size or cv2.meanStdDev(patch)[1].max() < _LEAST_DEVIATION

        for at, (_, left, right, baseline, size, *_) in enumerate(self.characters.tolist()):
            if is_unseen(left, baseline - 0.75 * size, right, baseline + 0.2 * size):
                self.characters["cut"][at] = 1
        for at, (_, *edges) in enumerate(self.areas.tolist()):
            if is_unseen(*edges[:4]):
                self.areas["kind"][at] = AREA_KINDS.index("cut")

    def kind_at(self, x: float, y: float) -> str | None:
        """Of the first area that holds this point."""
        for kind, left, top, right, bottom, *_ in self.areas.tolist():
            if left < x < right and top < y < bottom:
                return AREA_KINDS[int(kind)]
        return None

    def scaled(self, factor: float) -> "Truth":
        characters, areas = self.characters.copy(), self.areas.copy()
        for table in (characters, areas):
            for field in _LENGTHS.intersection(table.dtype.names):
                table[field] *= factor
        return Truth(characters, areas)


def text_of(characters: np.ndarray) -> str:
    return "".join(" " * int(c["spaced"]) + chr(int(c["code"])) for c in characters).strip()


def usual(run: np.ndarray, field: str) -> float:
    """The median. NumPy's takes ten times as long over so few values."""
    return median(run[field].tolist())


def runs_of(characters: np.ndarray, widest_gap: float) -> list[np.ndarray]:
    """Neighbours on one baseline, with no gap of more than `widest_gap` times their size."""
    before, after = characters[:-1], characters[1:]
    size = np.maximum(before["size"], after["size"])
    gap = np.maximum(after["left"] - before["right"], before["left"] - after["right"])
    is_break = (
        (gap > widest_gap * size)
        | (np.abs(after["baseline"] - before["baseline"]) > 0.2 * size)
        | (size > 1.7 * np.minimum(before["size"], after["size"]))
    )
    edges = [0, *(np.flatnonzero(is_break) + 1), len(characters)]
    return [characters[start:stop] for start, stop in pairwise(edges) if stop > start]
