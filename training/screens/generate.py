"""Drawing numbered screens into a folder, each as a PNG with its truth beside it."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from . import pixel_fonts
from .chromium import Rendering, open_stage
from .compose import Screen, compose

SCREENS_PER_BROWSER = 40
# macOS and phones do not hint; Linux hints slightly; Windows hints and colours its edges.
_RENDERINGS = (
    Rendering(1, "slight", "subpixel"), Rendering(2, "none", "grey"), Rendering(1, "none", "grey"),
    Rendering(1, "full", "subpixel"), Rendering(1.5, "full", "subpixel"),
    Rendering(1, "slight", "grey"),
    Rendering(1, "full", "none"), Rendering(2, "none", "grey"), Rendering(1, "none", "subpixel"),
    Rendering(1.25, "slight", "grey"), Rendering(1, "full", "none"),
    Rendering(2.75, "none", "grey"),
    Rendering(1, "full", "subpixel"), Rendering(1, "none", "grey"),
)  # fmt: skip


def generate(
    folder: Path,
    count: int,
    seed: int,
    kept_out: bool = False,
    make: Callable[[Random, float, bool, bool], Screen] = compose,
) -> list[Path]:
    """Draws those that are missing, and returns the paths of all."""
    folder.mkdir(parents=True, exist_ok=True)
    pixel_fonts.convert_all(fonts := folder.parent.absolute() / "fonts")
    paths = [folder / f"{number:05}.png" for number in range(count)]
    for start in range(0, count, SCREENS_PER_BROWSER):
        missing = [path for path in paths[start : start + SCREENS_PER_BROWSER] if not path.exists()]
        if not missing:
            continue
        rendering = _RENDERINGS[start // SCREENS_PER_BROWSER % len(_RENDERINGS)]
        with open_stage(rendering, fonts, kept_out) as stage:
            for path in missing:
                random = Random(f"{seed}/{kept_out}/{path.stem}")
                stage.save(
                    make(random, rendering.scale, rendering.hinting == "full", kept_out), path
                )
        print(f"{folder.name}: {min(count, start + SCREENS_PER_BROWSER)} of {count}", flush=True)
    return paths
