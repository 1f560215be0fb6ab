"""The default engine: lines found from ink, read by our own recogniser."""

from collections.abc import Iterator

import numpy as np
from PIL.Image import Image

from ...config import Config
from ...messages import Message, Option
from ...text.lines import Line
from ...text.safe import one_line
from ..contract import Reading, Request
from .boxdrawing import drawings_in
from .flat import read_flat
from .general import general_reader
from .lookalikes import as_typed
from .ornaments import without_ornaments
from .photos import read_photos, regions_of
from .strip import Pixels
from .threads import thread_count
from .transcribe import DOUBT, UNREAD, LineReader

_SQUEEZE = {"accurate": 1.0, "fast": 0.8}
_UNREADABLE_LANGUAGES = frozenset(
    "am ar bn el fa gu he hi hy ka km kn ko lo ml mr my ne pa si ta te th ur vi".split()
)
_OTHER_ENGINES = Message(
    "use ",
    Option("engine"),
    " tesseract with ",
    Option("lang"),
    ", or ",
    Option("engine"),
    " apple-vision on a Mac",
)


def check(config: Config) -> str:
    general = general_reader(config)
    return f"built-in recogniser, then {general.recogniser.stem}; {thread_count(config)} threads"


def read(image: Image, request: Request) -> Reading:
    pixels, threads = _pixels_of(image), thread_count(request.config)
    rereads = request.level == "accurate" and request.retry_doubtful
    general = general_reader(request.config)
    reader = LineReader(general, _SQUEEZE[request.level], request.line_cache, rereads)
    flat = read_flat(pixels, reader, threads)
    drawings = list(drawings_in(pixels, flat.line_art, flat.lines))
    if drawings:  # Their strokes join lines and hide them, so read again without.
        for drawing in drawings:
            drawing.erase(pixels)
        flat = read_flat(pixels, reader, threads)
    lines = flat.lines
    if regions := regions_of(flat, image.height, image.width):
        lines = read_photos(pixels, regions, flat, reader, threads)
    legible = [line for line in lines if not _is_foreign(line)]
    text = without_ornaments([as_typed(line) for line in legible])
    warnings = list(_warnings(text, len(lines) - len(legible)))
    if not reader.general.is_users_own:
        warnings += [
            Message(f"the screen engine cannot read the language {tag}; ", _OTHER_ENGINES)
            for tag in request.languages
            if tag.lower().replace("_", "-").partition("-")[0] in _UNREADABLE_LANGUAGES
        ]
    drawn = (line for drawing in drawings for line in drawing.lines())
    return Reading(lines=(*text, *drawn), warnings=tuple(warnings))


def _pixels_of(image: Image) -> Pixels:
    """Copied in bands, since NumPy's view of a whole image takes two more copies of it."""
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, 64):
        bottom = min(top + 64, image.height)
        pixels[top:bottom] = np.asarray(image.crop((0, top, image.width, bottom)))
    return pixels


def _is_foreign(line: Line) -> bool:
    """Nothing is left of it but what may be misread scraps of the other script."""
    return UNREAD in line.text and not any(
        len(word) > 2 - word.isdigit() and UNREAD not in word and any(map(str.isalnum, word))
        for word in line.text.split()
    )


def _warnings(lines: list[Line], left_out: int) -> Iterator[str]:
    marked = sum(UNREAD in line.text for line in lines)
    if marked or left_out:
        yield Message(
            f"text in a script that the screen engine cannot read: {left_out} line(s) left out, "
            f"{marked} with {UNREAD} in its place; ",
            _OTHER_ENGINES,
        )
    doubtful = [
        line for line in lines if (line.confidence or 0) < DOUBT and UNREAD not in line.text
    ]
    if doubtful:
        doubtful.sort(key=lambda line: line.confidence or 0)
        examples = "; ".join(f'"{one_line(line.text, 40)}"' for line in doubtful[:3])
        yield (
            f"{len(doubtful)} of {len(lines)} lines may hold a wrong character "
            f"(confidence under {DOUBT}): {examples}"
        )
