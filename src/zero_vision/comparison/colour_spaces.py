"""Bringing two pictures into one colour space. A Mac saves a screenshot in that of its display."""

import io
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from PIL import Image

from ..media.profiles import to_srgb
from ..scene.pixels import hex_of
from .findings import Finding

_PROBES = list(product((60, 128, 200), repeat=3))
_SAMPLE = (160, 160)
_COMMON_COLOURS = 16
_FAR = 8
_HEX = re.compile(r"#([0-9a-f]{6})\b")


@dataclass(frozen=True)
class Space:
    """A picture's ICC profile, if it has one."""

    profile: bytes | None

    @property
    def is_srgb(self) -> bool:
        """Also without a usable profile."""
        convert = to_srgb(self._tagged())
        return bool(np.abs(np.subtract([convert(each) for each in _PROBES], _PROBES)).max() <= 1)

    def converted(self, picture: Image.Image, to: "Space") -> Image.Image:
        from PIL import ImageCms

        source, target = (
            ImageCms.createProfile("sRGB") if each.is_srgb else io.BytesIO(each.profile or b"")
            for each in (self, to)
        )
        with suppress(ImageCms.PyCMSError):
            return ImageCms.buildTransform(source, target, "RGB", "RGB").apply(picture)
        return picture

    def named_in_srgb(self, findings: list[Finding]) -> list[Finding]:
        """With colours as a style sheet has them. A move's detail quotes text, and has none."""
        convert = to_srgb(self._tagged())

        def named(colour: re.Match[str]) -> str:
            return hex_of(convert(tuple(bytes.fromhex(colour[1]))))

        return [
            replace(f, detail=_HEX.sub(named, f.detail)) if f.detail and f.kind != "moved" else f
            for f in findings
        ]

    def _tagged(self) -> Image.Image:
        pixel = Image.new("RGB", (1, 1))
        pixel.info["icc_profile"] = self.profile
        return pixel


def in_one_space(
    pictures: list[Image.Image], spaces: list[Space]
) -> tuple[list[Image.Image], Space]:
    """It is a display's, since converting from there to sRGB would magnify rounding."""
    is_srgb = [space.is_srgb for space in spaces]
    if all(is_srgb):
        return pictures, Space(None)
    moved, kept = (1, 0) if is_srgb[1] else (0, 1)
    if spaces[moved] == spaces[kept]:
        return pictures, spaces[kept]
    converted = spaces[moved].converted(pictures[moved], spaces[kept])
    # An editor or an upload may drop the profile and leave the pixels.
    if not spaces[moved].profile and (
        _mismatch(pictures[moved], pictures[kept]) < _mismatch(converted, pictures[kept])
    ):
        return pictures, spaces[kept]
    return [converted if at == moved else pictures[at] for at in (0, 1)], spaces[kept]


def _mismatch(picture: Image.Image, other: Image.Image) -> int:
    """How far the commonest colours of one lie from those of the other."""
    own, others = (np.array(_common_colours(each)) for each in (picture, other))
    nearest = np.abs(own[:, None] - others).max(axis=2).min(axis=1)
    return int(np.minimum(nearest, _FAR).sum())


def _common_colours(picture: Image.Image) -> list[object]:
    counts = picture.resize(_SAMPLE, Image.Resampling.NEAREST).getcolors(1 << 15) or []
    return [colour for _, colour in sorted(counts, reverse=True)[:_COMMON_COLOURS]]
