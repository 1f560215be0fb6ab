"""What an engine is given and what it hands back."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from ..config import Config
from ..results import Level, Task, Tokens
from ..system.deadlines import Deadline
from ..text.lines import Line

if TYPE_CHECKING:
    from PIL.Image import Image

    from .ink_cache import InkCache


@dataclass(frozen=True, kw_only=True)
class Request:
    config: Config
    task: Task = "transcribe"
    level: Level = "accurate"
    languages: tuple[str, ...] = ()
    prompt: str | None = None
    # Send the picture to a model as a JPEG of this quality. None leaves it to the engine.
    jpeg_quality: int | None = None
    # These two stand in for the cloud engine's `apiKeyEnv`, and name a file to look in as well.
    key_names: tuple[str, ...] = ()
    key_file: str | None = None
    # The caller's limit. It applies when it falls before the engine's own.
    deadline: Deadline | None = field(default=None, compare=False)
    # The same cache for every frame of a video. An `in_process` engine may keep in it what it
    # has read, as values of its own kind.
    line_cache: "InkCache[Any] | None" = field(default=None, compare=False)
    # Whether a doubtful line is worth a second reading. In a video, most doubt is motion.
    retry_doubtful: bool = field(default=True, compare=False)

    def __post_init__(self) -> None:
        # As one tag, `de-DE,fr-FR` would be taken for German alone.
        tags = re.findall(r"[^\s,+]+", " ".join(self.languages))
        object.__setattr__(self, "languages", tuple(tags))

    def time_limit(self, engine: str, milliseconds: int) -> Deadline:
        own = Deadline.set_by(f"engines.{engine}.timeoutMs", milliseconds)
        return own.or_sooner(self.deadline)


@dataclass(frozen=True, kw_only=True)
class Reading:
    """An engine with boxes fills `lines`, in any order. One without fills `text`."""

    lines: tuple[Line, ...] | None = None
    text: str = ""
    model: str | None = None
    tokens: Tokens | None = None
    cost_usd: float | None = None
    warnings: tuple[str, ...] = ()


class EngineModule(Protocol):
    def read(self, image: "Image", request: Request) -> Reading:
        """Read one upright RGB image. A failure raises; it is never an empty reading."""

    def check(self, config: Config) -> str:
        """Say what would run, or raise `UnavailableError`. Loads no model, contacts no cloud."""
