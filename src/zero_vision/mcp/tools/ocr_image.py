"""`ocr_image`: the text of an image or a PDF."""

from typing import Annotated, Any, cast

from msgspec import Meta

from ...config import Config, load_config
from ...engines import Engine
from ...errors import UsageError
from ...layout import TextFormat
from ...media.source import is_folder
from ...results import BoxStyle, Level, Perception, Task
from .. import replies
from ..arguments import Arguments, Languages, Path, Prompt, Region
from ..calls import Call
from ..inputs import allowed_engine, decode_base64, real_path, regular_file
from ..pool import Job, lanes_for
from ..service import Service
from .tool import Tool

# A little over the budget of `see`, whose channels should get to report their own time limits.
IMAGE_SECONDS = 245.0

_READ_LESS = "read fewer pages or a region, or save the file again"


class ImageArguments(Arguments, frozen=True, kw_only=True):
    path: Path | None = None
    base64: str | None = None
    clipboard: bool = False
    engine: str | None = None
    task: Task | None = None
    prompt: Prompt | None = None
    region: Region | None = None
    format: TextFormat | None = None
    pages: Annotated[str | int, Meta(description="Of a PDF: 1 (default), 2-5 or all")] | None = None
    force_ocr: Annotated[bool, Meta(description="Ignore a PDF's own text")] = False
    password: str | None = None
    unwrap: Annotated[bool, Meta(description="Join wrapped lines")] = False
    find: Annotated[str, Meta(description="Only lines with this text")] | None = None
    table: Annotated[int, Meta(description="Only the Nth table")] | None = None
    csv: bool = False
    grid: Annotated[str, Meta(description="Label a contact sheet's cells: 3x3")] | None = None
    bbox: Annotated[BoxStyle, Meta(description="Style of the boxes in json")] | None = None
    level: Level | None = None
    lang: Languages | None = None


def run(service: Service, given: ImageArguments, call: Call) -> str:
    if (given.path is not None) + (given.base64 is not None) + given.clipboard != 1:
        raise UsageError("the image has one source; give one of `path`, `base64`, `clipboard`")
    config = load_config()
    engine = allowed_engine(given.engine, config)
    source: str | bytes | None = None
    if given.path is not None:
        path = real_path(given.path)
        source = path if is_folder(path) else regular_file(path)
    elif given.base64 is not None:
        source = decode_base64(given.base64)
    options = given.options("path", "base64", "clipboard")
    read = service.continued(
        given,
        source,
        options,
        lambda: read_in_worker(service, source, options, engine, config, call),
    )
    return replies.perception(read, service.window(given, config))


def read_in_worker(
    service: Service,
    source: str | bytes | None,
    options: dict[str, Any],
    engine: Engine,
    config: Config,
    call: Call,
) -> Perception:
    lanes = lanes_for([engine], config.engines.local_vlm.base_url)
    job = Job("image", options | {"source": source}, IMAGE_SECONDS, _READ_LESS, lanes)
    return cast(Perception, service.pool.run(job, call))


TOOL = Tool(
    "ocr_image",
    "Copy the words of a saved screenshot, photo or PDF verbatim, more exactly than by looking. "
    "Give exactly one of path (a file or a folder), base64, clipboard.",
    ImageArguments,
    run,
)
