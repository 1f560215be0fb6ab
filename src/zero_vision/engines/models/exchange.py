"""One question to a model over HTTP: its time limit, its retries, and keeping the key secret."""

import email.utils
import json
import re
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Protocol

import httpx2
import msgspec

from ...errors import UnreadableError
from ...messages import Message
from ...system.deadlines import Deadline
from ...system.http import USER_AGENT, http_client
from ...text.safe import one_line
from ..contract import Reading, Request
from .questions import Answer, Picture, reading_of
from .rejections import known_remedy

RETRIES = 2
FIRST_WAIT_SECONDS = 0.5

# OpenCode's gateway refuses a request that lacks one.
_SESSION = str(uuid.uuid4())
# Anything shorter is a placeholder such as "none", and may well be a word in the picture.
_SHORTEST_KEY = 8


@dataclass(frozen=True, kw_only=True)
class ModelCall:
    model: str | None
    base_url: str | None
    key: str | None = field(default=None, repr=False)
    prompt: str
    picture: Picture = field(repr=False)
    max_tokens: int
    deadline: Deadline

    @property
    def name(self) -> str:
        return self.model or "the model"

    @property
    def headers(self) -> dict[str, str]:
        session = {"x-opencode-session": _SESSION} if self.base_url else {}
        return {"User-Agent": USER_AGENT, **session}

    def redact(self, text: str) -> str:
        is_secret = self.key and len(self.key) >= _SHORTEST_KEY
        return text.replace(self.key, "[key]") if self.key and is_secret else text


class Api(Protocol):
    def send(self, call: ModelCall, http: httpx2.Client) -> bytes:
        """Make one request through `http`, with no retry, and return the reply's body."""

    def parse(self, body: bytes) -> Answer:
        """Raises `msgspec.DecodeError` for a body of the wrong shape."""


def ask(api: Api, call: ModelCall, request: Request) -> Reading:
    with open_client(call.base_url, call.deadline) as http:
        body = _with_retries(call, lambda: api.send(call, http))
    try:
        answer = api.parse(body)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise UnreadableError(
            f"{call.name}: the reply is not a model's answer ({_complaint(body, call)}); "
            "check the provider and its address",
            "PROVIDER_ERROR",
        ) from None
    model = one_line(call.redact(answer.model or "")) or None
    answer = replace(answer, text=call.redact(answer.text), model=model)
    reading = reading_of(answer, request, asked=call.name, max_tokens=call.max_tokens)
    if call.model and model and not _same_model(call.model, model):
        rerouted = f"{call.model} was asked, but {model} answered; check that it can see images"
        return replace(reading, warnings=(*reading.warnings, rerouted))
    return reading


def open_client(base_url: str | None, deadline: Deadline) -> httpx2.Client:
    """A redirect is a failure like any other status, since it could carry pixels away."""

    def raise_for_status(response: httpx2.Response) -> None:
        response.read()
        response.raise_for_status()

    hooks = {"response": [raise_for_status]}
    return http_client(base_url, "PROVIDER_ERROR", timeout=deadline.left + 1, event_hooks=hooks)


def _with_retries(call: ModelCall, send: Callable[[], bytes]) -> bytes:
    attempt = 0
    while True:
        try:
            return call.deadline.wait_for(f"{call.name}:", send)
        except UnreadableError:
            raise
        except Exception as error:  # Each SDK wraps the HTTP client's errors in its own.
            cause = _http_cause(error)
        wait = _wait_before_retry(cause, attempt)
        if wait is None or attempt == RETRIES or wait >= call.deadline.left:
            # Raised out here so that it has no context: the request holds the key.
            raise _failure(cause, call, wait)
        time.sleep(wait)
        attempt += 1


def _http_cause(error: BaseException) -> BaseException:
    cause: BaseException | None = error
    while cause is not None and not isinstance(cause, httpx2.HTTPError):
        cause = cause.__cause__
    return cause or error


def _wait_before_retry(error: BaseException, attempt: int) -> float | None:
    """Seconds, or None if asking again would not help."""
    backoff = FIRST_WAIT_SECONDS * 2.0**attempt
    if isinstance(error, httpx2.NetworkError | httpx2.RemoteProtocolError):
        return backoff
    if not isinstance(error, httpx2.HTTPStatusError):
        return None
    if error.response.status_code not in (408, 409, 429) and error.response.status_code < 500:
        return None
    if known_remedy(error.response.status_code, error.response.content):
        return None
    headers = error.response.headers
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        moment = email.utils.parsedate_to_datetime(headers["retry-after"])
        return max(0.0, moment.timestamp() - time.time())
    return backoff


def _failure(error: BaseException, call: ModelCall, wait: float | None) -> UnreadableError:
    if not isinstance(error, httpx2.HTTPStatusError):
        detail = one_line(call.redact(str(error)), 160) or type(error).__name__
        unreachable = isinstance(error, httpx2.ConnectError)
        cause = "cannot connect" if unreachable else "the request failed"
        return UnreadableError(
            f"{call.name}: {cause} ({detail}); check the provider's address and the network",
            "UNREACHABLE" if unreachable else "PROVIDER_ERROR",
        )
    status = error.response.status_code
    later = f"try again in {wait:.0f} s" if wait and wait > 2 else "try again later"
    kind, remedy, code = "", "check the model's name, and that it takes images", "PROVIDER_ERROR"
    if known := known_remedy(status, error.response.content):
        remedy = known
    elif status == 429:
        kind, remedy, code = " rate limited", later, "RATE_LIMITED"
    elif status in (503, 529):
        kind, remedy, code = " overloaded", later, "OVERLOADED"
    elif status in (401, 403):
        kind, remedy = " access denied", "check the key and what it may use"
    elif status in (404, 405) and b"model" not in error.response.content.lower():
        remedy = "check the address in the config: for chat completions it usually ends in /v1"
    elif status < 400:
        kind, remedy = " redirect, not followed", "set the final address in the config"
    elif wait is not None:
        remedy = later
    said = _complaint(error.response.content, call)
    return UnreadableError(Message(f"{call.name}: HTTP {status}{kind} ({said}); ", remedy), code)


def _complaint(body: bytes, call: ModelCall) -> str:
    said: object = body.decode(errors="replace")
    with suppress(ValueError):
        said = json.loads(body)
    for name in ("error", "message"):
        if isinstance(said, dict):
            said = said.get(name) or said
    # A server that rejects a request may quote it, picture and all.
    text = re.sub(r"[\w+/=]{200,}", "…", call.redact(str(said)))
    return one_line(text, 160) or "no message"


def _same_model(asked: str, answered: str) -> bool:
    """Providers add a vendor, a date or a tag to a name, and resolve `latest`."""
    if "latest" in asked:
        return True
    one, other = (
        re.sub(r"\W", "", name.lower().rpartition("/")[2].partition(":")[0])
        for name in (asked, answered)
    )
    return one in other or other in one
