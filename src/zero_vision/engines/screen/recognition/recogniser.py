"""Running the recogniser: it finds where each character of a line is, then names it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..detection.box import BESIDE, LineBox
from ..networks import WEIGHTS, Floats, load_network
from ..pixels import Pixels
from ..threads import spread
from .counting import places_in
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


class _Look(NamedTuple):
    left: float
    zoom: float
    shares: Floats  # How much of a character each column holds.
    features: Floats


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
        for lines in spread(_looks, self._runs(boxes, views), self.threads):
            span = slice(len(readings), len(readings) + len(lines))
            readings += _decoded(boxes[span], lines, places[span])
        return readings

    def _runs(
        self, boxes: Sequence[LineBox], views: Sequence[View]
    ) -> Iterator[list[list[tuple[float, float, Strip]]]]:
        run, columns = [], 0
        for box in boxes:
            run.append([self._cropped(box, view) for view in views])
            columns += sum(strip.shape[2] for *_, strip in run[-1])
            if columns > _COLUMNS_PER_RUN:
                yield run
                run, columns = [], 0
        if run:
            yield run

    def _cropped(self, box: LineBox, view: View) -> tuple[float, float, Strip]:
        seen = box._replace(size=box.size / view.zoom, middle=box.middle + view.drop * box.size)
        crop, zoom = crop_of(self.pixels, seen, stretch=view.stretch)
        return box.left, zoom, strip_of(crop)


def _looks(run: list[list[tuple[float, float, Strip]]]) -> list[list[_Look]]:
    parts = [DIVIDER, *(part for line in run for *_, strip in line for part in (strip, DIVIDER))]
    shares, features = load_network(WEIGHTS / "locator.onnx")(np.concatenate(parts, axis=2)[None])
    lines, start = [], DIVIDER.shape[2]
    for line in run:
        looks = []
        for left, zoom, strip in line:
            stop = start + strip.shape[2]
            frames = features[start // COLUMNS_PER_FRAME : stop // COLUMNS_PER_FRAME]
            looks.append(_Look(left, zoom, shares[start:stop], frames))
            start = stop + DIVIDER.shape[2]
        lines.append(looks)
    return lines


def _decoded(
    boxes: Sequence[LineBox], lines: list[list[_Look]], places: Sequence[Floats]
) -> Iterable[Reading]:
    counted = (
        list(map(_counted, boxes, lines))
        if not len(places)
        else [(xs, np.ones_like(xs), 1.0) for xs in places]
    )
    features = [
        look.features.take(
            ((xs - look.left) * look.zoom // COLUMNS_PER_FRAME).astype(np.intp), 0, mode="clip"
        )
        for looks_of_a_view in zip(*lines, strict=True)
        for look, (xs, *_) in zip(looks_of_a_view, counted, strict=True)
    ]
    # One more row, since a network cannot be run on none.
    outputs = load_network(WEIGHTS / "classifier.onnx")(
        np.concatenate([*features, lines[0][0].features[:1]])
    )
    views = len(lines[0])
    scores, traits = (
        out[:-1] if views == 1 else out[:-1].reshape(views, -1, out.shape[1]).mean(axis=0)
        for out in outputs
    )
    return spelled(boxes, counted, scores, traits)


def _counted(box: LineBox, looks: list[_Look]) -> tuple[Floats, Floats, float]:
    first, shares = looks[0], looks[0].shares
    if len(looks) > 1:
        edges = np.arange(len(shares) + 1) / first.zoom
        totals = [
            np.interp(
                edges * look.zoom, np.arange(len(look.shares) + 1), np.r_[0, look.shares.cumsum()]
            )
            for look in looks
        ]
        shares = np.diff(np.mean(totals, axis=0))
    columns, sureness, whole = places_in(shares, BESIDE * box.size * first.zoom)
    return first.left + columns / first.zoom, sureness, whole
