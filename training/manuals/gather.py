"""Real screenshots from the manuals that Debian ships, each saved with its trusted labels."""

import hashlib
import io
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from PIL import Image

from zero_vision.media.pictures import upright
from zero_vision.media.pixmap import pixels_of

from ..debian import archive_of
from .agreement import agreed_truth

PACKAGES = (
    "qtcreator-doc qtbase5-doc-html qtquickcontrols2-5-doc-html wireshark-doc gimp-help-en "
    "kicad-doc-en gnucash-docs jmeter-help kdevelop-data debian-handbook debian-edu-doc-en "
    "libreoffice-help-common geany-common gnome-user-docs mate-user-guide dolphin okular "
    "umbrello-data kdenlive-data buildbot-doc python-dask-doc python-ipython-doc python-urwid-doc "
    "python-celery-doc python-flask-doc mu-editor-doc sphinx-doc mkdocs-doc wx3.2-doc "
    "codeblocks-common texstudio-doc rkward-data cmake-doc erlang-doc labplot-data kexi-data "
    "skrooge-common k3b-data konsole kmail korganizer cervisia ktorrent-data konversation-data "
    "kdiff3-doc lokalize anjuta-common python-pandas-doc phpmyadmin jedit zoneminder-doc cacti "
    "qttools5-doc-html qt5-doc-html fltk1.3-doc gnuradio-doc jalview sweethome3d bluefish-data "
    "kstars-data grass-doc lava-server-doc doxygen-doc bacula-doc racket-doc"
).split()

_TRANSLATED = re.compile(
    r"/(HTML|help|html)/(?!en)[a-z]{2}([-_@]\w+)?/|gnucash.*[-/](de|it|ja|pt)/"
)


def gather(folder: Path, packages: list[str], each: int, seed: int) -> None:
    """Tries up to `each` pictures from each package that is not yet done."""
    folder.mkdir(parents=True, exist_ok=True)
    for package in packages if each else ():
        if (done := folder / f"{package}.done").exists():
            continue
        pictures = sorted(dict(pictures_in(package)).items())
        Random(seed).shuffle(pictures)
        for name, data in pictures[:each]:
            image = upright(Image.open(io.BytesIO(data)), name)
            if truth := agreed_truth(pixels_of(image)):
                truth.save(folder / f"{package}-{name}.npz")
                image.save(folder / f"{package}-{name}.png", compress_level=1)
        done.touch()
        print(f"manuals: {package}", flush=True)


def pictures_in(package: str) -> Iterator[tuple[str, bytes]]:
    """Those in English that are the size of a window, each named by its contents."""
    with archive_of(package) as archive:
        for member in archive:
            is_picture = member.isfile() and member.name.endswith((".png", ".jpg"))
            if is_picture and "/icons/" not in member.name and not _TRANSLATED.search(member.name):
                data = archive.extractfile(member).read()
                if _is_like_a_window(data):
                    yield hashlib.sha256(data).hexdigest()[:12], data


def _is_like_a_window(data: bytes) -> bool:
    try:
        width, height = Image.open(io.BytesIO(data)).size
    except OSError:
        return False
    return width >= 380 and height >= 150 and width * height < 4_000_000
