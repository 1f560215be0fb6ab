"""The user's settings. They are read afresh for each call, so an edit applies at once."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, field

from .errors import ConfigError

# JSON that overrides settings of the `see` section, for a host that has settings of its own.
SEE_VARIABLE = "ZEROVISION_SEE"

Text = Annotated[str, Meta(min_length=1)]
Positive = Annotated[int, Meta(gt=0)]
Milliseconds = Annotated[int, Meta(gt=0, le=86_400_000)]
Provider = Literal["gemini", "anthropic", "openai", "custom"]


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="camel"):
    pass


class ScreenSettings(Section, frozen=True):
    model_dir: str | None = None


class ProgramSettings(Section, frozen=True):
    timeout_ms: Milliseconds = 180_000


class LocalSettings(Section, frozen=True):
    model_path: Text | None = None
    projector_path: Text | None = None
    base_url: Text | None = None
    model: Text | None = None
    max_tokens: Positive = 1200
    timeout_ms: Milliseconds = 60_000


class CloudSettings(Section, frozen=True):
    provider: Provider | None = None
    model: Text | None = None
    base_url: Text | None = None
    api_key_env: Text | None = None
    max_tokens: Positive = 4096
    timeout_ms: Milliseconds = 120_000


class EngineSettings(Section, frozen=True):
    screen: ScreenSettings = field(default_factory=ScreenSettings)
    tesseract: ProgramSettings = field(default_factory=ProgramSettings)
    apple_vision: ProgramSettings = field(default_factory=ProgramSettings, name="apple-vision")
    apple_fm: ProgramSettings = field(default_factory=ProgramSettings, name="apple-fm")
    local_vlm: LocalSettings = field(default_factory=LocalSettings, name="local-vlm")
    cloud_vlm: CloudSettings = field(default_factory=CloudSettings, name="cloud-vlm")


class SeeSettings(Section, frozen=True):
    engine: Text | None = None
    default_model: Text | None = None
    fallback_models: tuple[Text, ...] = ()
    gateway_base_url: Text | None = None
    credential_path: Text | None = None
    credential_keys: tuple[Text, ...] = ()
    max_image_side: Annotated[int, Meta(ge=16, le=16_000)] = 1600
    ascii_width: Annotated[int, Meta(gt=0, le=1000)] = 88
    vlm_max_tokens: Positive = 1200
    vlm_max_chars: Positive = 4000
    ocr_timeout_ms: Milliseconds = 90_000
    ascii_timeout_ms: Milliseconds = 30_000
    vlm_timeout_ms: Milliseconds = 120_000


class McpSettings(Section, frozen=True):
    max_chars: Positive = 24_000
    allow_cloud: bool = False


class Config(Section, frozen=True):
    engine: str | None = None
    threads: Annotated[int, Meta(gt=0, le=256)] | None = None
    engines: EngineSettings = field(default_factory=EngineSettings)
    see: SeeSettings = field(default_factory=SeeSettings)
    mcp: McpSettings = field(default_factory=McpSettings)


_SECRET_NAME = re.compile(r"(key|token|secret|password|authorization)$", re.IGNORECASE)
_SECRET_VALUE = re.compile(r"sk-[\w-]{16}|AIza[\w-]{16}|Bearer ")
_VARIABLE_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
# What tells a pasted key from a variable's name: a long unbroken run, or mixed case with digits.
_RANDOM = re.compile(r"[^_]{24}|^(?=.{20})(?=.*[a-z])(?=.*[A-Z])(?=.*\d)")
_KEY_ADVICE = (
    "keep the key in an environment variable, and give only that variable's name as "
    "`engines.cloud-vlm.apiKeyEnv` or in `see.credentialKeys`"
)


def config_path() -> Path:
    home = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
    return Path(home) / "zero-vision" / "config.json"


def home_path(setting: str) -> Path:
    """A path from a setting, with `~` expanded where it can be."""
    return Path(os.path.expanduser(setting))  # noqa: PTH111 (Path.expanduser raises)


def load_config() -> Config:
    config = _from_file(config_path())
    if not (text := os.environ.get(SEE_VARIABLE)):
        return config
    with _blaming(SEE_VARIABLE):
        see = _parsed(text)
        if isinstance(see, dict):
            see = json.loads(msgspec.json.encode(config.see)) | see
        return msgspec.structs.replace(config, see=_checked({"see": see}).see)


def _from_file(path: Path) -> Config:
    try:
        with _blaming(path):
            return _checked(_parsed(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return Config()
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}; make it a readable file") from error


def _parsed(text: str | bytes) -> object:
    return json.loads(text, object_pairs_hook=_without_repeats)


def _checked(document: object) -> Config:
    for setting, text in _strings(document, ""):
        _check_string(setting, text)
    _check_names(document, Config, "")
    return msgspec.convert(document, Config)


@contextmanager
def _blaming(source: Path | str) -> Iterator[None]:
    try:
        yield
    except ConfigError as error:
        raise ConfigError(f"{source}: {error}") from None
    except msgspec.ValidationError as error:
        cause = str(error).replace(" - at `$.", " at `")
        raise ConfigError(f"{source}: {cause}; correct or remove that setting") from None
    except (ValueError, RecursionError) as error:
        # Not chained: a decoding error holds the whole file, which may hold a key.
        remedy = "write it as UTF-8 JSON, with no comments or trailing commas, and \\ as \\\\"
        raise ConfigError(f"{source}: is not valid JSON ({error}); {remedy}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    section: dict[str, Any] = {}
    for name, value in pairs:
        if name in section:
            raise ConfigError(f"`{name}` is set twice in one section; keep one")
        section[name] = value
    return section


def _strings(value: object, setting: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield setting, value
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item, setting)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _strings(item, f"{setting}.{name}" if setting else name)


def _check_string(setting: str, text: str) -> None:
    """A refusal names the setting and never quotes its value, which may be a key."""
    if _SECRET_NAME.search(setting) or _SECRET_VALUE.match(text):
        raise ConfigError(f"`{setting}`: an API key may not be kept in this file; {_KEY_ADVICE}")
    if setting.endswith(("apiKeyEnv", "credentialKeys")):
        if not _VARIABLE_NAME.fullmatch(text) or _RANDOM.search(text):
            raise ConfigError(f"`{setting}` is not the name of a variable; {_KEY_ADVICE}")
    elif setting.endswith(("baseUrl", "BaseUrl")) and not _is_plain_url(text):
        raise ConfigError(
            f"`{setting}` must be an http:// or https:// address with no password or query; "
            "write it like http://localhost:11434/v1"
        )
    elif setting == "engines.cloud-vlm.provider" and text not in get_args(Provider):
        raise ConfigError(f"`{setting}` is {text!r}; use one of {', '.join(get_args(Provider))}")
    elif "\0" in text:
        raise ConfigError(f"`{setting}` holds a NUL character; remove it")


def _is_plain_url(text: str) -> bool:
    try:
        url = urlsplit(text)
        reachable = url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
    except ValueError:
        return False
    return (
        reachable
        and text.isprintable()
        and not re.search(r"[ ?#\\]", text)
        and ("@" not in url.netloc)
    )


def _check_names(document: object, section: type[Section], prefix: str) -> None:
    if not isinstance(document, dict):
        return
    known = {item.encode_name: item.type for item in msgspec.structs.fields(section)}
    for name, value in document.items():
        if name not in known:
            raise ConfigError(f"`{prefix}{name}` is not a setting; use one of {', '.join(known)}")
        if isinstance(known[name], type) and issubclass(known[name], Section):
            _check_names(value, known[name], f"{prefix}{name}.")
