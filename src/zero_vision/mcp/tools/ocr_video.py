"""`ocr_video`: the text that a video shows."""

import time
from typing import Annotated, Any, cast

from msgspec import Meta

from ...config import Config, load_config
from ...engines import ENGINES, Engine
from ...errors import ZeroVisionError
from ...results import Level, Perception, TranscriptEntry
from ...video.formats import Mode, stamped
from .. import replies
from ..arguments import Arguments, Languages, Path, Region
from ..calls import Call
from ..inputs import allowed_engine, regular_file
from ..pool import Job, lanes_for
from ..service import Service
from .tool import Tool

DEFAULT_FRAMES = 60
MAX_FRAMES = 200
VIDEO_SECONDS = 180.0
# A video stops by itself this much sooner, so that it can finish the frame that it is reading.
VIDEO_MARGIN_SECONDS = 5.0

Time = Annotated[float | str, Meta(description="Seconds")]


class VideoArguments(Arguments, frozen=True, kw_only=True):
    path: Path
    mode: Mode | None = None
    interval: Annotated[float, Meta(description="Seconds")] | None = None
    max_frames: Annotated[int, Meta(ge=1, le=MAX_FRAMES)] = DEFAULT_FRAMES
    start: Time | None = None
    end: Time | None = None
    changes: Annotated[bool, Meta(description="Also lines that vanish, and blank screens")] = False
    region: Region | None = None
    engine: str | None = None
    level: Level | None = None
    lang: Languages | None = None


def run(service: Service, given: VideoArguments, call: Call) -> str:
    config = load_config()
    engine = allowed_engine(given.engine, config)
    path = regular_file(given.path)
    options = given.options() | {"path": path}
    read = service.continued(
        given, path, options, lambda: _read_in_worker(service, options, engine, config, call)
    )
    return replies.perception(read, service.window(given, config))


def _read_in_worker(
    service: Service, options: dict[str, Any], engine: Engine, config: Config, call: Call
) -> Perception:
    started = time.monotonic()
    entries: list[TranscriptEntry] = []
    job = Job(
        "video",
        options | {"time_limit": VIDEO_SECONDS - VIDEO_MARGIN_SECONDS},
        VIDEO_SECONDS,
        "give a later `start`, or use a faster engine",
        ["video", *lanes_for([engine], config.engines.local_vlm.base_url)],
        entries.append,
    )
    try:
        return cast(Perception, service.pool.run(job, call))
    except ZeroVisionError as error:
        if error.code != "TIMEOUT" or len(entries) < 2:
            raise
        # A frame overran. Lines after the last entry may be lost, so go on from that entry.
        *kept, last = entries
        cause = str(error).partition(";")[0]
        return Perception(
            engine=engine.name,
            task="transcribe",
            path=options["path"],
            text="\n".join(map(stamped, kept)),
            transcript=tuple(kept),
            next_start=last.t,
            ms=round((time.monotonic() - started) * 1000),
            warnings=(f"{cause}; continue with `start` {last.t}",),
        )


TOOL = Tool(
    "ocr_video",
    "For a screen recording or slides: the text shown, with times, without viewing frames. "
    "It hears no audio.",
    VideoArguments,
    run,
    tuple(name for name, engine in ENGINES.items() if not engine.cloud),
)
