"""A chart's texts as lines that give each printed value its label. Nothing is left out."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

MAX_TEXTS = 400

_NUMBER = re.compile(r"[(+\-−]?[$€£¥]?\s?([+\-−]?\d[\d,.\s]*?)\s?(?:[%‰°€]|[A-Za-z]{1,3})?\)?")


@dataclass(frozen=True, eq=False)
class Spot:
    """A text and its box. Colours are any names that are equal for equal colours."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    # Of the bar or slice that it is printed on, and of the legend's swatch before it.
    colour: str = ""
    swatch: str = ""

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2


_Measure = Callable[[Spot], float]
_Pairs = dict[Spot, list[Spot]]


def chart_lines(spots: Sequence[Spot]) -> list[str] | None:
    """None unless the texts are plainly labels with values."""
    if len(spots) > MAX_TEXTS:
        return None
    numbers = [spot for spot in spots if _NUMBER.fullmatch(spot.text) and not spot.swatch]
    series = _legend(spots)
    pairs = _along_an_axis(spots, numbers)
    if pairs:
        rows = {
            label: ", ".join(_named(value, series, label) for value in values)
            for label, values in pairs.items()
        }
    else:
        pairs = {label: [n for n in numbers if n.colour == c] for c, label in series.items()}
        if sum(len(values) == 1 for values in pairs.values()) < max(len(pairs) / 2, 2):
            return None
        rows = {label: ", ".join(v.text for v in values) for label, values in pairs.items()}
    used = {*pairs, *(value for values in pairs.values() for value in values)}
    rest = [spot for spot in spots if spot not in used]
    scales = list(_scales(rest))
    ticks = {tick for scale in scales for tick in scale}
    top = min(spot.top for spot in used)
    notes = sorted((spot for spot in rest if spot not in ticks), key=lambda s: (s.top, s.left))
    return [
        *(note.text for note in notes if note.bottom <= top),
        *(f"{label.text}: {row}" if row else label.text for label, row in rows.items()),
        *(note.text for note in notes if note.bottom > top),
        *("[axis: " + ", ".join(tick.text for tick in scale) + "]" for scale in scales),
    ]


def _legend(spots: Sequence[Spot]) -> dict[str, Spot]:
    entries = [spot for spot in spots if spot.swatch]
    by_colour = {spot.swatch: spot for spot in entries}
    return by_colour if len(by_colour) == len(entries) > 1 else {}


def _named(value: Spot, series: dict[str, Spot], label: Spot) -> str:
    name = series.get(value.colour)
    return f"{value.text} ({name.text})" if name and name.text != label.text else value.text


def _along_an_axis(spots: Sequence[Spot], numbers: list[Spot]) -> _Pairs:
    """Labels stand in a row below upright bars, or in a column to the left of lying ones."""
    best: _Pairs = {}
    best_score = 0.0
    turned = {spot: _turned(spot) for spot in spots}
    for views in ({spot: spot for spot in spots}, turned):
        back = {view: spot for spot, view in views.items()}
        is_turned = views is turned
        across = _columns([views[n] for n in numbers], is_turned)
        ticks = {tick for line in across if _is_scale(line) and len(line) > 2 for tick in line}
        candidates = [views[spot] for spot in spots if not spot.swatch]
        for labels in _aligned(candidates, lambda spot: spot.top):
            labels = sorted((each for each in labels if each not in ticks), key=lambda s: s.x)
            values = [views[n] for n in numbers if views[n] not in ticks and views[n] not in labels]
            pairs, score = _paired(labels, values)
            # Numbers are labels, as years are, only if no words will do.
            score *= 0.6 if all(back[label] in numbers for label in labels) else 1
            if score > best_score:
                best_score = score
                best = {back[label]: [back[v] for v in found] for label, found in pairs.items()}
    return best


def _turned(spot: Spot) -> Spot:
    """Turned so that a chart of lying bars stands upright."""
    return replace(spot, left=spot.top, right=spot.bottom, top=-spot.right, bottom=-spot.left)


def _columns(numbers: list[Spot], is_turned: bool) -> Iterator[list[Spot]]:
    edges: list[_Measure] = [lambda s: s.x] if is_turned else [lambda s: s.right, lambda s: s.left]
    for edge in edges:
        for line in _aligned(numbers, edge):
            yield sorted(line, key=lambda spot: -spot.y)


def _aligned(spots: Sequence[Spot], measure: _Measure) -> Iterator[list[Spot]]:
    line: list[Spot] = []
    for spot in sorted(spots, key=measure):
        if line and measure(spot) - measure(line[0]) > 5:
            yield line
            line = []
        line.append(spot)
    if line:
        yield line


def _paired(labels: list[Spot], values: list[Spot]) -> tuple[_Pairs, float]:
    """Each label's values, and how well they fit: 0 for not at all."""
    gaps = [b.x - a.x for a, b in pairwise(labels)]
    if not gaps or min(gaps) < 6 or max(gaps) > 1.3 * min(gaps):
        return {}, 0
    pitch = min(gaps)
    pairs: _Pairs = {label: [] for label in labels}
    for value in sorted(values, key=lambda spot: (round(spot.x / 6), -spot.y)):
        label = min(labels, key=lambda each: abs(each.x - value.x))
        if value.y < label.top and abs(label.x - value.x) < pitch / 2:
            pairs[label].append(value)
    filled = {label: found for label, found in pairs.items() if found}
    errors = [abs(fmean(v.x for v in found) - label.x) for label, found in filled.items()]
    is_centred = sum(error <= max(0.06 * pitch, 4) for error in errors) >= 0.6 * len(errors)
    # An axis that skips labels has values between them, which belong to neither.
    counts = [len(found) for found in filled.values()]
    inner_gaps = [b - a for a, b in pairwise(sorted({round(v.x) for v in values})) if b - a > 6]
    is_sparse = bool(counts) and max(counts) > 1 and _is_even(inner_gaps, pitch)
    if len(filled) < max(2, len(labels) / 2) or not is_centred or is_sparse:
        return {}, 0
    return pairs, len(filled) * (1 - fmean(errors) / pitch)


def _is_even(gaps: list[int], pitch: float) -> bool:
    return len(gaps) > 2 and max(gaps) < 0.6 * pitch and max(gaps) - min(gaps) <= 3


def _scales(spots: list[Spot]) -> Iterator[list[Spot]]:
    numbers = [spot for spot in spots if _NUMBER.fullmatch(spot.text)]
    turned = {_turned(spot): spot for spot in numbers}
    lines = [*_columns(numbers, False)]
    lines += ([turned[spot] for spot in line] for line in _columns(list(turned), True))
    seen: set[Spot] = set()
    for line in lines:
        if len(line) > 2 and seen.isdisjoint(line) and (_is_scale(line) or _is_level(line)):
            seen.update(line)
            yield line


def _is_level(line: list[Spot]) -> bool:
    return _is_scale([_turned(spot) for spot in line])


def _is_scale(line: list[Spot]) -> bool:
    """Numbers up a column, that rise evenly, or lie at whole multiples of one distance."""
    gaps = [a.y - b.y for a, b in pairwise(line)]
    if not gaps or min(gaps) < 6:
        return False
    is_regular = all(abs(gap / min(gaps) - round(gap / min(gaps))) < 0.12 for gap in gaps)
    amounts = [_amount(spot.text) for spot in line]
    steps = {round(b - a, 9) for a, b in pairwise(amounts)}
    return min(steps) > 0 and (is_regular or len(steps) == 1)


def _amount(text: str) -> float:
    digits = re.search(r"\d+(?:\.\d+)?", re.sub(r"[,\s](?=\d{3})", "", text).replace(",", "."))
    factor = {"k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "G": 1e9}.get(text[-1], 1)
    return float(digits[0] if digits else 0) * factor * (-1 if re.search("[-−]", text) else 1)
