"""The child process that calls Vision. Each line of JSON on stdin gets one line in reply."""

import base64
import json
import sys
from typing import Any

from ...errors import UnavailableError, UnreadableError, UsageError, ZeroVisionError
from ...system.children import claim_stdout

REVISION = 3

_LEVELS = {"accurate": 0, "fast": 1}


def recognise(image: bytes, level: str, languages: list[str]) -> list[dict[str, Any]]:
    try:
        import objc
        import Vision
    except ImportError as error:
        raise UnavailableError(f"PyObjC does not load ({error})") from error

    with objc.autorelease_pool():
        request = Vision.VNRecognizeTextRequest.alloc().init()
        if not hasattr(request, "setAutomaticallyDetectsLanguage_"):
            raise UnavailableError("this system's Vision is too old")
        request.setRevision_(REVISION)
        request.setRecognitionLevel_(_LEVELS[level])
        request.setUsesLanguageCorrection_(True)
        # Apple gives the default as 0 in its header, and in its manual as 1/32 of the picture's
        # height, which is more than most text on a screen.
        request.setMinimumTextHeight_(0.0)
        if languages:
            # What is supported depends on the revision and the level, so those come first.
            supported = list(
                map(str, request.supportedRecognitionLanguagesAndReturnError_(None)[0])
            )
            request.setRecognitionLanguages_([match(tag, supported) for tag in languages])
        else:
            request.setAutomaticallyDetectsLanguage_(True)
        handler = Vision.VNImageRequestHandler.alloc().initWithData_options_(image, None)
        outcome = handler.performRequests_error_([request], None)
        ok, failure = outcome if isinstance(outcome, tuple) else (outcome, None)
        if not ok or failure is not None:
            raise UnreadableError(str(failure or "no reason given"))
        return [_line(item) for item in request.results() or () if item.topCandidates_(1)]


def match(tag: str, supported: list[str]) -> str:
    """The supported tag that is meant: `de` and `de-AT` both find `de-DE`."""
    wanted = tag.lower().replace("_", "-")
    wanted = "zh-hant" if wanted in ("zh-tw", "zh-hk", "zh-mo") else wanted
    for prefix in (wanted, wanted.rpartition("-")[0], wanted.partition("-")[0]):
        for candidate in supported:
            if f"{candidate.lower()}-".startswith(f"{prefix}-"):
                return candidate
    raise UsageError(
        f"apple-vision cannot read {tag!r} at this level; use one of {', '.join(supported)}"
    )


def _line(item: Any) -> dict[str, Any]:
    box = item.boundingBox()
    return {
        "text": str(item.topCandidates_(1)[0].string()),
        "confidence": float(item.confidence()),
        "box": [float(n) for n in (box.origin.x, box.origin.y, box.size.width, box.size.height)],
    }


def main() -> None:
    with claim_stdout() as replies:
        for job in map(json.loads, sys.stdin.buffer):
            reply: dict[str, Any]
            try:
                image = base64.b64decode(job["image"])
                reply = {"lines": recognise(image, job["level"], job["languages"])}
            except Exception as error:  # PyObjC raises Cocoa's exceptions as its own.
                code = error.code if isinstance(error, ZeroVisionError) else None
                reply = {"error": str(error), "code": code}
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()


if __name__ == "__main__":
    main()
