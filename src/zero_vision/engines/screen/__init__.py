"""The default engine: two small networks of our own, trained on whole screens."""

from collections.abc import Iterator

from PIL.Image import Image

from ...config import Config
from ...media.pixmap import Pixels, pixels_of
from ...messages import Message, Option
from ...text.lines import Line
from ...text.safe import one_line
from ..contract import Reading, Request
from .edges import Trimmed, at_the_edges
from .level import LevelReader, LevelText
from .photos import with_photographed_text
from .ppocr import ppocr_for
from .recognition.other_scripts import UNREAD
from .straightening import straightened
from .threads import thread_count
from .turned import with_turned_text

# A line whose least sure character is below this is doubtful.
DOUBT = 0.7
_LETTERS_OF_A_SCRIPT = 4  # Fewer on a whole screen may be icons, so no script is blamed.
_UNREADABLE_LANGUAGES = frozenset(
    "am ar bn fa gu he hi hy ka km kn lo ml mr my ne pa si ta te th ur".split()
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
    ppocr = ppocr_for(config)
    return f"built-in recogniser, then {ppocr.recogniser.stem}; {thread_count(config)} threads"


def read(image: Image, request: Request) -> Reading:
    pixels, config = pixels_of(image), request.config
    looks_again = request.level == "accurate" and request.retry_doubtful
    reader = LevelReader(ppocr_for(config), thread_count(config), looks_again, request.line_cache)
    level = reader.read(pixels)
    # In a video, it is the captions that matter, and not a page that the camera passes.
    if not request.line_cache and (straight := straightened(pixels, level.found)):
        level = reader.read(straight.pixels)
        lines = list(map(straight.put_back, _all_lines(straight.pixels, level, reader)))
    else:
        lines = _all_lines(pixels, level, reader)
    legible = [line for line in lines if not _is_foreign(line)]
    trimmed = at_the_edges(pixels, legible)
    is_script = sum(line.text.count(UNREAD) for line in lines) >= _LETTERS_OF_A_SCRIPT
    warnings = list(_warnings(trimmed, len(lines) - len(legible), is_script, level))
    if not reader.ppocr.is_users_own:
        warnings += [
            Message(f"the screen engine cannot read the language {tag}; ", _OTHER_ENGINES)
            for tag in request.languages
            if tag.lower().replace("_", "-").partition("-")[0] in _UNREADABLE_LANGUAGES
        ]
    return Reading(lines=tuple(trimmed.lines), warnings=tuple(warnings))


def _all_lines(pixels: Pixels, level: LevelText, reader: LevelReader) -> list[Line]:
    lines = with_turned_text(pixels, level, reader)
    return with_photographed_text(pixels, lines, level.found.slanted, reader)


def _is_foreign(line: Line) -> bool:
    """Nothing is left of it but what may be misread letters of the other script."""
    return UNREAD in line.text and not any(
        len(word) > 2 - word.isdigit() and UNREAD not in word and any(map(str.isalnum, word))
        for word in line.text.split()
    )


def _warnings(trimmed: Trimmed, left_out: int, is_script: bool, level: LevelText) -> Iterator[str]:
    lines = trimmed.lines
    marked = sum(UNREAD in line.text for line in lines)
    if is_script:
        yield Message(
            f"text in a script that the screen engine cannot read: {left_out} line(s) left out, "
            f"{marked} with {UNREAD} in its place; ",
            _OTHER_ENGINES,
        )
    if illegible := level.illegible + trimmed.illegible + (0 if is_script else marked + left_out):
        yield f"{illegible} line(s) of text were found but could not be read"
    if level.icons:
        signs = " ".join(list(dict.fromkeys(f'"{line.text}"' for line in level.icons))[:5])
        yield f"{len(level.icons)} mark(s) were left out as icons, but may be signs: {signs}"
    if level.found.tiny:
        yield f"text in {len(level.found.tiny)} area(s) is too small to read; use a larger picture"
    doubtful = [
        line for line in lines if (line.confidence or 0) < DOUBT and UNREAD not in line.text
    ]
    if doubtful:
        doubtful.sort(key=lambda line: line.confidence or 0)
        examples = "; ".join(f'"{one_line(line.text, 40)}"' for line in doubtful[:3])
        cause = f". An edge may cut {trimmed.cut} of them" * bool(trimmed.cut)
        yield (
            f"{len(doubtful)} of {len(lines)} lines may hold a wrong character "
            f"(confidence under {DOUBT}): {examples}{cause}"
        )
