"""Comparing two images."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from PIL.Image import Image

from ..comparison.colour_spaces import Space, in_one_space
from ..comparison.findings import Finding
from ..comparison.results import UNCHANGED, ImageChange, ImageDiff
from ..comparison.scaling import scale_between, scaled_picture
from ..comparison.steps import compare
from ..config import load_config
from ..engines import Engine
from ..engines.contract import Request
from ..errors import UnreadableError, UsageError
from ..layout import arrange
from ..media import pictures
from ..media.barcodes import with_barcodes
from ..media.pictures import Source
from ..media.pixmap import pixels_of, pixmap_of
from ..messages import Message, Option
from ..results import Box, Region
from ..scene.pixels import scaled
from ..sight.choice import transcribing_engine
from ..text.lines import Line
from ..text.safe import one_line

MAX_PIXELS = 40_000_000
_DOUBT = 0.7


def diff_images(
    before: Source,
    after: Source,
    *,
    engine: str | None = None,
    lang: str | Sequence[str] = (),
    region: Sequence[int] | None = None,
) -> ImageDiff:
    """Say what was added, removed, changed, moved or restyled from one image to the other.

    Each is a path, encoded bytes or a Pillow image. `region` is X, Y, W, H in pixels of both.
    """
    started = time.perf_counter()
    config = load_config()
    reader = transcribing_engine(engine, config)
    if engine not in (None, reader.name):
        raise UsageError(f"engine {engine} gives no boxes, so it cannot compare; use screen")
    request = Request(config=config, languages=(lang,) if isinstance(lang, str) else tuple(lang))
    warnings: list[str] = []
    old, new = (_Side.of(source, region, warnings) for source in (before, after))
    is_identical = (
        old.picture.size == new.picture.size and old.picture.tobytes() == new.picture.tobytes()
    )
    changes = () if is_identical else _changes(old, new, reader, request, warnings)
    return ImageDiff(
        engine=reader.name,
        text="\n".join(change.line for change in changes) or UNCHANGED,
        changes=changes,
        ms=round((time.perf_counter() - started) * 1000),
        warnings=tuple(warnings),
    )


@dataclass(frozen=True)
class _Side:
    picture: Image
    area: Region
    space: Space

    @classmethod
    def of(cls, source: Source, region: Sequence[int] | None, warnings: list[str]) -> "_Side":
        whole = pictures.load_picture(source, warnings)
        area = pictures.fit_region(region, whole.size)
        if area.width * area.height > MAX_PIXELS:
            cause = f"is over the limit of {MAX_PIXELS // 10**6} million pixels for a comparison"
            message = Message(f"{pictures.name_of(source)}: {cause}; give a ", Option("region"))
            raise UnreadableError(message, "TOO_LARGE")
        return cls(
            pixmap_of(pictures.crop(whole, area)), area, Space(whole.info.get("icc_profile"))
        )


def _changes(
    old: _Side, new: _Side, engine: Engine, request: Request, warnings: list[str]
) -> tuple[ImageChange, ...]:
    both, space = in_one_space([old.picture, new.picture], [old.space, new.space])
    both = [pixmap_of(picture) for picture in both]
    lines: list[Sequence[Line]] = [
        arrange(with_barcodes(picture, engine.read(picture, request).lines or ())).lines
        for picture in both
    ]
    pixels = [pixels_of(picture) for picture in both]
    scale = scale_between(pixels[0], pixels[1], (lines[0], lines[1]))
    if old.picture.size != new.picture.size:
        sizes = " and ".join(f"{side.area.width}x{side.area.height}" for side in (old, new))
        how = (
            "from their top left corners"
            if scale == 1
            else "at one scale, which hides small changes"
        )
        warnings.append(f"the sizes differ, {sizes}; they were compared {how}")
    # The larger is reduced, since enlarging the smaller would not make it as sharp.
    factors = min(scale, 1), min(1 / scale, 1)
    for at, factor in enumerate(factors):
        if factor < 1:
            pixels[at], lines[at] = scaled_picture(pixels[at], lines[at], factor)
    found = space.named_in_srgb(compare(pixels[0], pixels[1], (lines[0], lines[1]), scale=scale))
    warnings += _doubts(found, [*lines[0], *lines[1]])
    return tuple(
        _change(f, *((old.area, factors[0]) if f.kind == "removed" else (new.area, factors[1])))
        for f in found
    )


def _doubts(found: Sequence[Finding], lines: Sequence[Line]) -> list[str]:
    """Doubt matters only in the lines that are said to differ."""
    said = {
        text
        for f in found
        if f.kind in ("added", "removed", "changed")
        for text in (f.text, f.before)
    }
    doubtful = [
        n.text
        for n in lines
        if n.text in said and n.confidence is not None and n.confidence < _DOUBT
    ]
    examples = "; ".join(f'"{one_line(text, 40)}"' for text in doubtful[:3])
    return [f"{len(doubtful)} of these lines may hold a wrong character: {examples}"] * bool(
        doubtful
    )


def _change(finding: Finding, area: Region, factor: float) -> ImageChange:
    left, top, right, bottom = map(round, scaled(finding.rect, 1 / factor).moved(area.x, area.y))
    return ImageChange(
        kind=finding.kind,
        text=finding.text,
        before=finding.before,
        bbox=Box(left, top, right - left, bottom - top),
        detail=finding.detail,
    )
