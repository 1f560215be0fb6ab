"""Running the recogniser: it finds where each character of a line is, then names it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..detection.box import BESIDE, LineBox
from ..networks import WEIGHTS, Floats, load_network
from ..pixels import Pixels
from ..threads import spread
from .counting import Counted, places_in
from .reading import Reading
from .spelling import spelled
from .strip import COLUMNS_PER_FRAME, DIVIDER, Strip, crop_of, strip_of

_COLUMNS_PER_RUN = 1500


class View(NamedTuple):
    """A way to crop a line. Mistakes that come from the crop seldom survive two of them."""

    zoom: float = 1.0
    stretch: float = 1.0
    drop: float = 0.0  # In sizes.


VIEWS = (View(), View(zoom=1.1, stretch=1.05, drop=0.02), View(zoom=0.93, stretch=1.2, drop=-0.02))


class _Run(NamedTuple):
    """Lines that the locator saw end to end. The first three are by line, then by view."""

    zooms: np.ndarray
    starts: np.ndarray
    stops: np.ndarray
    shares: Floats  # How much of a character each column holds.
    features: Floats


_Crops = list[list[tuple[float, Strip]]]


@dataclass(frozen=True)
class Recogniser:
    pixels: Pixels
    threads: int = 1

    def read(
        self,
        boxes: Sequence[LineBox],
        views: Sequence[View] = (View(),),
        places: Sequence[Floats] = (),
    ) -> list[Reading]:
        """Several views are averaged. With `places`, each line is read at those xs alone."""
        readings: list[Reading] = []
        for run in spread(_located, self._runs(boxes, views), self.threads):
            span = slice(len(readings), len(readings) + len(run.zooms))
            readings += _decoded(boxes[span], run, places[span])
        return readings

    def _runs(self, boxes: Sequence[LineBox], views: Sequence[View]) -> Iterator[_Crops]:
        run, columns = [], 0
        for box in boxes:
            run.append([self._cropped(box, view) for view in views])
            columns += sum(strip.shape[2] for _, strip in run[-1])
            if columns > _COLUMNS_PER_RUN:
                yield run
                run, columns = [], 0
        if run:
            yield run

    def _cropped(self, box: LineBox, view: View) -> tuple[float, Strip]:
        seen = box._replace(size=box.size / view.zoom, middle=box.middle + view.drop * box.size)
        crop, zoom = crop_of(self.pixels, seen, stretch=view.stretch)
        return zoom, strip_of(crop)


def _located(crops: _Crops) -> _Run:
    parts = [DIVIDER, *(part for line in crops for _, strip in line for part in (strip, DIVIDER))]
    shares, features = load_network(WEIGHTS / "locator.onnx")(np.concatenate(parts, axis=2)[None])
    edges = np.array([*accumulate(part.shape[2] for part in parts[:-1])]).reshape(len(crops), -1, 2)
    zooms = np.array([[zoom for zoom, _ in line] for line in crops])
    return _Run(zooms, edges[..., 0], edges[..., 1], shares, features)


def _decoded(boxes: Sequence[LineBox], run: _Run, places: Sequence[Floats]) -> Iterable[Reading]:
    lefts, sizes = np.array([(box.left, box.size) for box in boxes]).T
    if len(places):
        lines = np.arange(len(boxes)).repeat([len(xs) for xs in places])
        counted = Counted(lines, np.concatenate(places), np.ones(len(lines)), np.ones(len(boxes)))
    else:
        zooms, starts, stops = (by_view[:, 0] for by_view in run[:3])
        counted = places_in(_mean_shares(run), starts, stops, BESIDE * sizes * zooms)
        lines = counted.lines
        counted = counted._replace(xs=lefts[lines] + counted.xs / zooms[lines])
    starts = run.starts[lines].T
    columns = starts + np.maximum(counted.xs - lefts[lines], 0) * run.zooms[lines].T
    frames = np.minimum(columns.astype(np.intp), run.stops[lines].T - 1) // COLUMNS_PER_FRAME
    # One more row, since a network cannot be run on none.
    features = run.features[np.append(frames, run.starts[0, 0] // COLUMNS_PER_FRAME)]
    scores, traits = (
        out[:-1] if len(frames) == 1 else out[:-1].reshape(*frames.shape, out.shape[1]).mean(axis=0)
        for out in load_network(WEIGHTS / "classifier.onnx")(features)
    )
    return spelled(boxes, counted, scores, traits)


def _mean_shares(run: _Run) -> Floats:
    """Of all the views of each line, in the columns of its first."""
    mean = np.zeros_like(run.shares)
    for zooms, starts, stops in zip(*(by_view.tolist() for by_view in run[:3]), strict=True):
        own = mean[starts[0] : stops[0]]
        own += run.shares[starts[0] : stops[0]]
        for zoom, start, stop in zip(zooms[1:], starts[1:], stops[1:], strict=True):
            edges = np.arange(len(own) + 1) * (zoom / zooms[0])
            totals = np.append(0, run.shares[start:stop].cumsum())
            own += np.diff(np.interp(edges, np.arange(len(totals)), totals))
    mean /= run.zooms.shape[1]
    return mean
