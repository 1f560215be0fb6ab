"""Render screenshots with truth files, in Chromium, in fonts that training never saw but one.

python -m benchmarks.render_screens FOLDER
"""

import argparse
import base64
import subprocess
import sys
from pathlib import Path
from random import Random

from . import screen_pages

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from chromium import running_chromium

MONO = ("Hack", "Fira Code", "Noto Sans Mono")  # Fira Code is trained on, for its ligatures.
TEXT = ("Open Sans", "Cantarell", "Noto Serif")
PACKAGES = (
    "fonts-hack fonts-firacode fonts-noto-mono fonts-open-sans fonts-cantarell fonts-noto-core"
)
THEMES = {"dark": ("#1b1d23", "#d7dae0"), "light": ("#ffffff", "#202124")}
SHOTS = (("png", 1), ("png", 1), ("png", 2), ("jpeg", 1), ("png", 1.25), ("png", 1.5), ("png", 1))


def render(folder: Path, each: int, seed: int) -> None:
    for font in MONO + TEXT:
        if not subprocess.run(["fc-list", font], capture_output=True, check=True).stdout:
            sys.exit(f"the font {font} is missing; install {PACKAGES}")
    folder.mkdir(parents=True, exist_ok=True)
    with running_chromium() as browser:
        tab = browser.open("about:blank")
        for kind in screen_pages.KINDS:
            for number in range(each):
                random = Random(f"{seed}/{kind.__name__}/{number}")
                theme, (format, scale) = ("dark", "light")[number % 2], SHOTS[number % len(SHOTS)]
                body, lines = kind(random, theme)
                style = screen_pages.STYLE.format(
                    background=THEMES[theme][0],
                    foreground=THEMES[theme][1],
                    size=random.randint(12, 16),
                    leading=random.choice((1.2, 1.3, 1.4, 1.5)),
                    mono=MONO[number % 3],
                    text=TEXT[number % 3],
                )
                view = {"width": 1280, "height": 800, "deviceScaleFactor": scale, "mobile": False}
                browser.call("Emulation.setDeviceMetricsOverride", tab, **view)
                html = f"<!doctype html><style>{style}</style>{body}"
                browser.call("Page.setDocumentContent", tab, frameId=tab, html=html)
                shot = browser.call("Page.captureScreenshot", tab, format=format, quality=80)
                name = f"{kind.__name__}-{number:02}-{theme}-{scale}x"
                suffix = format.replace("jpeg", "jpg")
                (folder / f"{name}.{suffix}").write_bytes(base64.b64decode(shot["data"]))
                (folder / f"{name}.txt").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", type=int, default=9, help="screens of each kind")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    render(options.folder, options.each, options.seed)
