"""Checking what a model asks to have read, and with which engine."""

import binascii
import os
from pathlib import Path

from ..config import Config, config_path
from ..engines import ENGINES, Engine, choose_engine
from ..errors import UnreadableError, UsageError
from ..media.source import locate, open_regular
from ..system.paths import expanded
from ..text.safe import one_line

MAX_BASE64_BYTES = 30_000_000


def real_path(given: str) -> str:
    """A host starts the server in any folder, so a relative path means nothing."""
    path = expanded(given)
    if not Path(path).is_absolute() or "\0" in path:
        is_address = given.startswith(("http://", "https://"))
        remedy = "read it with peek_page and `fetch`" if is_address else "give the whole path"
        raise UsageError(f"{one_line(given, 200)!r} is not an absolute path; {remedy}")
    return os.path.realpath(locate(path))


def regular_file(path: str) -> str:
    resolved = real_path(path)
    open_regular(resolved).close()
    return resolved


def decode_base64(text: str) -> bytes:
    """Line breaks, missing padding and a `data:` prefix are accepted."""
    digits = "".join((text.partition(",")[2] if text.startswith("data:") else text).split())
    if len(digits.rstrip("=")) * 3 // 4 > MAX_BASE64_BYTES:
        raise UnreadableError(
            f"`base64` holds over the limit of {MAX_BASE64_BYTES // 10**6} MB; "
            "save the file and give its `path`",
            "TOO_LARGE",
        )
    try:
        return binascii.a2b_base64(digits + "=" * (-len(digits) % 4), strict_mode=True)
    except ValueError:
        raise UsageError(
            "`base64` is not valid base64; encode it again, or give a `path`"
        ) from None


def check_consent(name: str | None, users_choice: Engine | None, config: Config) -> None:
    """The model is not the user, so its word alone sends no pixel off the machine."""
    engine = ENGINES.get(name or "")
    if engine and engine.cloud and engine != users_choice and not config.mcp.allow_cloud:
        raise UsageError(
            f"engine {name} sends the image off this machine, which only the user can allow; leave "
            f"out `engine`, or ask the user to set `mcp.allowCloud` to true in {config_path()}",
            "CLOUD_NOT_ALLOWED",
        )


def allowed_engine(name: str | None, config: Config) -> Engine:
    engine = choose_engine(name, config)
    if engine.cloud:
        check_consent(name, choose_engine(None, config), config)
    return engine
