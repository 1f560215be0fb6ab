"""Asking a model server on this machine, such as Ollama, LM Studio or llama-server."""

import re
from urllib.parse import urljoin

import httpx2
import msgspec
from PIL.Image import Image

from ...config import LocalSettings, config_path
from ...errors import ConfigError, UnavailableError, UsageError
from ...system.deadlines import Deadline
from ...system.http import is_loopback
from ..contract import Reading, Request
from ..models import chat
from ..models.exchange import ModelCall, ask, open_client
from ..models.questions import encode, prompt_for

# Ollama relays `NAME:cloud` and `NAME:SIZE-cloud`; Apple's `fm serve` relays `pcc`.
_RELAYED = re.compile(r"[:-]cloud\b|^pcc$", re.IGNORECASE)


class _Listed(msgspec.Struct):
    name: str = ""
    remote_host: str | None = None


class _Listing(msgspec.Struct):
    models: list[_Listed]


def check(settings: LocalSettings) -> str:
    _require_local(settings, Deadline(5, "check that it is a model server"))
    return f"{settings.model or 'the model'} at {settings.base_url}"


def read(image: Image, request: Request) -> Reading:
    settings = request.config.engines.local_vlm
    deadline = request.time_limit("local-vlm", settings.timeout_ms)
    _require_local(settings, deadline)
    call = ModelCall(
        base_url=settings.base_url,
        model=settings.model,
        prompt=prompt_for(request),
        picture=encode(image, request.jpeg_quality),
        max_tokens=settings.max_tokens,
        deadline=deadline,
    )
    return ask(chat, call, request)


def _require_local(settings: LocalSettings, deadline: Deadline) -> None:
    url, model = str(settings.base_url), settings.model or ""
    if not is_loopback(url):
        raise ConfigError(
            f"local-vlm refuses {url}, which is not a loopback address; set `baseUrl` to "
            f"localhost in {config_path()}, or use cloud-vlm"
        )
    if _RELAYED.search(model) or _bare(model) in deadline.wait_for(
        url, lambda: _relayed_models(url, deadline)
    ):
        raise UsageError(
            f"local-vlm refuses {model}, which the server would relay to a cloud; "
            "name a local model, or use cloud-vlm"
        )


def _relayed_models(url: str, deadline: Deadline) -> set[str]:
    """Ollama lets a cloud model go by any name, and marks it only in its own list."""
    try:
        with open_client(url, deadline) as http:
            body = http.get(urljoin(f"{url.rstrip('/')}/", "../api/tags")).content
        listing = msgspec.json.decode(body, type=_Listing)
    except httpx2.ConnectError as error:
        raise UnavailableError(
            f"local-vlm cannot connect to {url}; start that server, or correct `baseUrl`"
        ) from error
    except (httpx2.HTTPError, msgspec.DecodeError, UnicodeDecodeError):
        return set()  # Another kind of server.
    return {_bare(model.name) for model in listing.models if model.remote_host}


def _bare(model: str) -> str:
    return model.lower().rpartition("/")[2].removesuffix(":latest")
