"""The `cloud-vlm` engine: the only one that sends pixels off the machine."""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import cast

from PIL.Image import Image

from ...config import CloudSettings, Config, config_path
from ...errors import UnavailableError, UnreadableError
from ...messages import Message, Option
from ...system.installing import install_command
from ...text.safe import one_line
from ..contract import Reading, Request
from ..models import chat
from ..models.exchange import Api, ModelCall, ask
from ..models.questions import encode, prompt_for
from .keys import find_key

MAX_BYTES = 10_000_000

# The module and the package of each provider's SDK.
_SDKS = {
    "gemini": ("google.genai", "google-genai"),
    "anthropic": ("anthropic", "anthropic"),
    "openai": ("openai", "openai"),
}


def check(config: Config) -> str:
    return check_request(Request(config=config))


def check_request(request: Request) -> str:
    settings = request.config.engines.cloud_vlm
    _ready_key(request)
    return f"{settings.model} at {settings.base_url or settings.provider}"


def read(image: Image, request: Request) -> Reading:
    settings = request.config.engines.cloud_vlm
    key = _ready_key(request)
    picture = encode(image, request.jpeg_quality)
    size = len(picture.data)
    if size > MAX_BYTES:
        raise UnreadableError(
            Message(
                f"the image is {size / 10**6:.1f} MB to send, over cloud-vlm's limit of "
                f"{MAX_BYTES // 10**6} MB; read a ",
                Option("region"),
                " of it, or make it smaller",
            ),
            "TOO_LARGE",
        )
    api = _api(settings)
    call = ModelCall(
        model=settings.model,
        base_url=settings.base_url,
        key=key,
        prompt=prompt_for(request),
        picture=picture,
        max_tokens=settings.max_tokens,
        deadline=request.time_limit("cloud-vlm", settings.timeout_ms),
    )
    if sys.stderr is not None:
        sys.stderr.write(one_line(f"engine=cloud-vlm model={call.model} bytes={size}") + "\n")
        sys.stderr.flush()
    return ask(api, call, request)


def _ready_key(request: Request) -> str:
    """The key, once everything else that a call needs is known to be there."""
    settings = request.config.engines.cloud_vlm
    names = request.key_names or ((settings.api_key_env,) if settings.api_key_env else ())
    needed = {
        "provider": settings.provider,
        "model": settings.model,
        "apiKeyEnv": names,
        "baseUrl": settings.base_url or settings.provider != "custom",
    }
    if unset := [f"`{name}`" for name, value in needed.items() if not value]:
        raise UnavailableError(
            f"cloud-vlm is not set up; set {', '.join(unset)} under `engines.cloud-vlm` "
            f"in {config_path()}"
        )
    key = find_key(names, request.key_file)
    if settings.provider in _SDKS and not _installed(_SDKS[settings.provider][0]):
        raise _no_sdk(settings.provider)
    return key


def _installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ImportError:  # Its parent package is missing too.
        return False


def _api(settings: CloudSettings) -> Api:
    if settings.provider == "custom":
        return chat
    try:
        return cast(Api, import_module(f".{settings.provider}", __name__))
    except ImportError as error:
        raise _no_sdk(str(settings.provider)) from error


def _no_sdk(provider: str) -> UnavailableError:
    return UnavailableError(
        f"cloud-vlm needs the {provider} SDK; run: "
        + install_command("--upgrade", _SDKS[provider][1])
    )
