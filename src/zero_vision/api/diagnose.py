"""What is usable on this machine, and whether anything is set to leave it. Contacts no cloud."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..config import Config, config_path, load_config
from ..engines import ENGINES, choose_engine, engine_set_in
from ..errors import ZeroVisionError
from ..results import json_form
from ..sight.choice import describing_engine, requests_for
from ..text.safe import one_line

_SEE_BELOW = ", which cannot run; its own line says why"


@dataclass(frozen=True)
class Finding:
    """`detail` is what would be used, or else the problem and its fix."""

    name: str
    ok: bool
    detail: str


@dataclass(frozen=True)
class Diagnosis:
    # The config is sound and the engines that it chooses can run.
    ready: bool
    checks: tuple[Finding, ...]
    # Each way in which the settings let pixels reach a cloud.
    leaves_machine: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"ok": True, **json_form(self)}


def diagnose() -> Diagnosis:
    settings = _examine("config", _config)
    config = load_config() if settings.ok else None
    engines = {
        name: _examine(name, partial(engine.check, config or Config()))
        for name, engine in ENGINES.items()
    }
    chosen = []
    if config is not None:
        general = engines[choose_engine(None, config).name]
        chosen = [
            Finding("ocr", general.ok, f"uses {general.name}" + ("" if general.ok else _SEE_BELOW)),
            _examine("see", partial(_see, config)),
        ]
    desktop = [
        _examine("browser", _browser),
        _examine("capture", _capture),
        _examine("clipboard", _clipboard),
    ]
    return Diagnosis(
        ready=all(finding.ok for finding in (settings, *chosen)),
        checks=(settings, *chosen, *engines.values(), *desktop),
        leaves_machine=tuple(_cloud_routes(config)) if config else (),
    )


def _examine(name: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(name, True, one_line(check()))
    except ZeroVisionError as error:
        return Finding(name, False, one_line(str(error)))
    except Exception as error:  # A broken installation is what this command is for.
        cause = f"{type(error).__name__}: {one_line(str(error), 200)}"
        return Finding(name, False, f"{cause}; reinstall zero-vision")


def _config() -> str:
    config = load_config()
    describing_engine(None, config)
    if config.engine is not None:
        engine_set_in(f"{config_path()}: `engine`", config.engine)
    exists = config_path().exists()
    return str(config_path()) if exists else f"defaults, as there is no {config_path()}"


def _see(config: Config) -> str:
    engine = describing_engine(None, config)
    if engine is None:
        return "gives text and layout; set `see.engine` to add a description"
    request = next(iter(requests_for(engine, None, config).values()))
    if engine.cloud:
        from ..engines.cloud_vlm import check_request

        return f"describes with {engine.name}: {check_request(request)}"
    return f"describes with {engine.name}: {engine.check(request.config)}"


def _browser() -> str:
    from ..browser.endpoint import find_endpoint, plan_search

    endpoint = find_endpoint(plan_search(None, None))
    return f"Chrome's debug port at {endpoint.address}:{endpoint.port}"


def _capture() -> str:
    from ..media.capture import find_picker

    return find_picker().name


def _clipboard() -> str:
    from ..media.clipboard import clipboard_tool

    return clipboard_tool()


def _cloud_routes(config: Config) -> Iterator[str]:
    if choose_engine(None, config).cloud:
        setting = "ZEROVISION_ENGINE" if os.environ.get("ZEROVISION_ENGINE") else "`engine`"
        yield f"every image read goes to {_destination(config)}, as {setting} is cloud-vlm"
    describer = describing_engine(None, config)
    if describer is not None and describer.cloud:
        request = next(iter(requests_for(describer, None, config).values()))
        yield f"see sends each image and its text to {_destination(request.config)} with cloud-vlm"
    if config.mcp.allow_cloud:
        yield f"an MCP client may send images to {_destination(config)}, as `mcp.allowCloud` is on"


def _destination(config: Config) -> str:
    cloud = config.engines.cloud_vlm
    return cloud.base_url or cloud.provider or "a cloud provider"
