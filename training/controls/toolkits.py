"""Pictures of the controls that GTK and Qt draw, in each of their themes."""

import os
import subprocess
from pathlib import Path

from PIL import Image

# Not Breeze or Numix, whose disabled checkbox is a plain patch.
_GTK_THEMES = {
    "light": "Adwaita HighContrast Arc Greybird Materia Orchis Yaru Yaru-blue Menta "
    "Blue-Submarine TraditionalOk",
    "dark": "Adwaita:dark HighContrastInverse Arc-Dark Greybird-dark Materia-dark "
    "Orchis-Dark Yaru-dark BlackMATE",
}
_QT_STYLES = "Fusion Windows Breeze Oxygen cleanlooks plastique".split()


def draw_all(folder: Path) -> None:
    """As `SHADE/THEME/*-KIND-*-on.png` and `*-off.png`, unless that is done."""
    if (done := folder / "done").exists():
        return
    for shade, themes in _GTK_THEMES.items():
        for theme in themes.split():
            _draw("draw_gtk.py", folder / shade / theme, [], GTK_THEME=theme, NO_AT_BRIDGE="1")
        for style in _QT_STYLES:
            _draw("draw_qt.py", folder / shade / f"Qt-{style}", [style, shade])
    done.touch()


def _draw(script: str, folder: Path, arguments: list[str], **settings: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    program = ["xvfb-run", "--auto-servernum", "/usr/bin/python3", Path(__file__).with_name(script)]
    subprocess.run([*program, folder / "a", *arguments], env=os.environ | settings, check=True)
    for path in folder.iterdir():
        picture = Image.open(path).convert("RGBA")
        picture.crop(picture.getchannel("A").point(lambda alpha: alpha > 12).getbbox()).save(path)
