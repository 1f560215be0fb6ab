"""Real screenshots from Debian's manuals, with the controls that `labels.txt` lists for them."""

import io
from itertools import groupby
from pathlib import Path

from PIL import Image

from zero_vision.media.pictures import upright

from ..manuals.gather import PACKAGES, pictures_in
from ..truth import Truth

_KINDS = {"on": "ticked", "off": "unticked", "?": "cut"}
_REACH = 7  # Pixels around a label's point.


def fetch(folder: Path, kept_out: bool = False) -> list[Path]:
    """Those of the manuals that are trained on, or of the others. Each has its truth beside it."""
    folder.mkdir(parents=True, exist_ok=True)
    lines = Path(__file__).with_name("labels.txt").read_text().splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    for package, own in groupby(rows, lambda row: row[0]):
        if (package in PACKAGES) != kept_out and not (done := folder / f"{package}.done").exists():
            pictures = dict(pictures_in(package))
            for _, name, *labels in (row for row in own if row[1] in pictures):
                path = folder / f"{package}-{name}.png"
                _truth(labels).save(path.with_suffix(".npz"))
                upright(Image.open(io.BytesIO(pictures[name])), name).save(path, compress_level=1)
            done.touch()
    return sorted(folder.glob("*.png"))


def _truth(labels: list[str]) -> Truth:
    areas = []
    for *point, kind in (label.split(",") for label in labels):
        x, y = map(int, point)
        areas.append([_KINDS[kind], x - _REACH, y - _REACH, x + _REACH, y + _REACH, x, y, 0, 0, 0])
    return Truth.measured({"characters": [], "areas": areas}, 1)
