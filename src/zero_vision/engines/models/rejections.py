"""Rejections whose status misleads, such as a 400 for a bad key, known by the provider's words."""

import json
import re
from contextlib import suppress

from ...messages import Message, Option

_SMALLER = Message("read a ", Option("region"), " of the image, or make it smaller")
# Gemini also says "exceeded your current quota" of a limit by the minute, so that is not here.
_REMEDIES = {
    r"insufficient_quota|credit balance is too low|insufficient (balance|credits)|HTTP 402": (
        "add credit to the account, or raise its spending limit"
    ),
    r"API key (not valid|expired)|API_KEY_INVALID": "check the key, or make a new one",
    r"dimensions exceed max|image exceeds \d+ MB|request_too_large|HTTP 413": _SMALLER,
    r"context_length_exceeded|exceeds the available context|prompt is too long": _SMALLER,
    r"location is not supported|unsupported_country": (
        "this provider does not serve your country, so choose another"
    ),
    r"max_(completion_)?tokens(: \d+ > \d+| is too large)": (
        "lower `maxTokens`, or `see.vlmMaxTokens` for see"
    ),
}


def known_remedy(status: int, body: bytes) -> str | None:
    """Asking again helps with none of these."""
    said = f"HTTP {status}"
    with suppress(ValueError, LookupError, TypeError):
        error = json.loads(body)["error"]
        # Only the start of each part, as a server may go on to quote the picture's text.
        said += " ".join(
            f" {part}"[:300] for part in (error.values() if isinstance(error, dict) else [error])
        )
    found = (fix for words, fix in _REMEDIES.items() if re.search(words, said, re.IGNORECASE))
    return next(found, None)
