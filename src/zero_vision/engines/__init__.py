"""The engine registry. An engine is one module with `read` and `check`, and one line here."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar, cast

from ..config import Config, config_path
from ..errors import ConfigError, UsageError, require_choice
from .contract import EngineModule, Reading, Request

if TYPE_CHECKING:
    from PIL.Image import Image

    from .answers import Answers

DEFAULT_ENGINE = "screen"

Result = TypeVar("Result")

# Unless this is set before it loads, ONNX Runtime stores a device id and reports to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


@dataclass(frozen=True)
class Engine:
    name: str
    describes: bool = False
    cloud: bool = False
    # It works in this process, where a time limit cannot stop it.
    in_process: bool = False
    answers: "Answers | None" = field(default=None, compare=False)

    def remembering(self, answers: "Answers | None") -> "Engine":
        """The same engine, which looks in `answers` before it asks a model."""
        return replace(self, answers=answers)

    def check(self, config: Config) -> str:
        """Say in a few words what it would run here, or raise `UnavailableError`."""
        return self._module().check(config)

    def accept(self, request: Request) -> None:
        if request.task == "describe":
            self.require_describing()

    def require_describing(self) -> None:
        if not self.describes:
            *most, last = (engine.name for engine in ENGINES.values() if engine.describes)
            raise UsageError(
                f"engine {self.name} cannot describe; use {', '.join(most)}, or {last}"
            )

    def read(self, image: "Image", request: Request) -> Reading:
        self.accept(request)
        read = self._module().read
        if self.describes and self.answers is not None:
            from .answers import recall

            return recall(self.answers, self.name, image, request, read)
        return read(image, request)

    def loading_beside(self, work: Callable[[], Result]) -> Result:
        """If the engine is not loaded yet, it loads while another thread does `work`."""
        if self._module_name in sys.modules:
            return work()
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as pool:
            working = pool.submit(work)
            self._module()
            return working.result()

    @property
    def _module_name(self) -> str:
        return f"{__name__}.{self.name.replace('-', '_')}"

    def _module(self) -> EngineModule:
        return cast(EngineModule, import_module(self._module_name))


ENGINES = {
    engine.name: engine
    for engine in (
        Engine("screen", in_process=True),
        Engine("tesseract"),
        Engine("apple-vision"),
        Engine("apple-fm", describes=True),
        Engine("local-vlm", describes=True),
        Engine("cloud-vlm", describes=True, cloud=True),
    )
}


def choose_engine(name: str | None, config: Config) -> Engine:
    """The argument decides, then the environment, then the config file."""
    if name is not None:
        require_choice("engine", name, ENGINES)
        return ENGINES[name]
    if variable := os.environ.get("ZEROVISION_ENGINE"):
        return engine_set_in("ZEROVISION_ENGINE", variable)
    if config.engine is not None:
        return engine_set_in(f"{config_path()}: `engine`", config.engine)
    return ENGINES[DEFAULT_ENGINE]


def engine_set_in(setting: str, name: str) -> Engine:
    if name not in ENGINES:
        raise ConfigError(f"{setting} is {name!r}; use one of {', '.join(ENGINES)}")
    return ENGINES[name]
