"""Score the telling of controls from icons, on manuals that are kept out of training.

    python -m benchmarks.controls

It fetches ten of Debian 12's packages with apt-get. Only places that the detector suspects are
labelled, so a control that it passes over is not counted.
"""

from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image

from training.controls.labelled import fetch
from training.truth import Truth
from zero_vision.engines.screen.detection.detector import Detector
from zero_vision.engines.screen.recognition.controls import controls_among

from .report import print_table

WORK = Path(__file__).parent / ".work" / "controls"
KINDS = ("ticked", "unticked", "neither")


def verdicts(path):
    """What each suspect is, and what it was taken for."""
    pixels, truth = np.array(Image.open(path)), Truth.load(path.with_suffix(".npz"))
    found = Detector().find(pixels)
    given = {c.rect: KINDS[not c.is_ticked] for c in controls_among(pixels, found)}
    for rect in found.controls:
        yield truth.kind_at(*rect.centre) or "neither", given.get(rect, "neither")


def main():
    paths = fetch(WORK, kept_out=True)
    counts = Counter(verdict for path in paths for verdict in verdicts(path))
    rows = {true: {f"given as {kind}": counts[true, kind] for kind in KINDS} for true in KINDS}
    print_table(f"{len(paths)} screenshots", rows)


if __name__ == "__main__":
    main()
