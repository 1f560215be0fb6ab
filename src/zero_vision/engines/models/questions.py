"""What a model is asked, and what its answer is worth."""

import base64
import io
from dataclasses import dataclass
from typing import Literal

from PIL.Image import Image

from ...errors import UnreadableError
from ...results import Tokens
from ...text.safe import one_line, printable
from ..contract import Reading, Request

# A model that says nothing has failed, so it is given a way to say that there is nothing.
NO_TEXT = "[no text]"

_TRANSCRIBE = (
    "Transcribe all text in this image verbatim, in reading order, keeping its line breaks and "
    f"indentation. Add nothing. If there is none, answer only: {NO_TEXT}"
)
_DESCRIBE = "Describe this image: what it shows, how it is laid out, and any text that matters."
_LARGE_PHOTO_PIXELS = 2_500_000
_PHOTO_QUALITY = 92

Ending = Literal["complete", "cut off", "perhaps cut off", "interrupted", "refused"]


@dataclass(frozen=True)
class Picture:
    data: bytes
    media_type: Literal["image/png", "image/jpeg"]

    @property
    def file_name(self) -> str:
        return "image.png" if self.media_type == "image/png" else "image.jpg"

    @property
    def base64(self) -> str:
        return base64.b64encode(self.data).decode()


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What came back. The text of a refusal is its reason."""

    text: str
    ending: Ending = "complete"
    is_reasoning: bool = False
    model: str | None = None
    tokens: Tokens | None = None
    cost_usd: float | None = None


def prompt_for(request: Request) -> str:
    if request.prompt:
        return printable(request.prompt)
    if request.task == "describe":
        return _DESCRIBE
    expected = f" Expect these languages: {', '.join(request.languages)}."
    return _TRANSCRIBE + (printable(expected) if request.languages else "")


def as_argument(prompt: str) -> str:
    """A prompt that a program will not take for an option."""
    return f" {prompt}" if prompt.startswith("-") else prompt


def encode(image: Image, jpeg_quality: int | None = None) -> Picture:
    """The pixels alone, with no location or other metadata. Only a large photo loses detail."""
    if jpeg_quality is None and _is_large_photo(image):
        jpeg_quality = _PHOTO_QUALITY
    file = io.BytesIO()
    if jpeg_quality is None:
        image.save(file, "PNG", compress_level=3, icc_profile=None, transparency=None)
        return Picture(file.getvalue(), "image/png")
    image.save(file, "JPEG", quality=jpeg_quality, comment=b"", xmp=b"")
    return Picture(file.getvalue(), "image/jpeg")


def _is_large_photo(image: Image) -> bool:
    # Turning or cropping an image forgets its format, but keeps what its header said.
    if image.format is None:
        from_camera = "jfif" in image.info or "exif" in image.info
    else:
        from_camera = image.format in ("JPEG", "MPO", "HEIF", "AVIF")
    too_long_for_jpeg = max(image.size) > 65_000
    large = image.width * image.height > _LARGE_PHOTO_PIXELS
    return from_camera and large and not too_long_for_jpeg


def reading_of(answer: Answer, request: Request, *, asked: str, max_tokens: int = 0) -> Reading:
    """Raise for a refusal or for silence. An answer that was cut off is kept, with a warning."""
    text = answer.text.replace("\r\n", "\n").rstrip()
    text = text.lstrip("\r\n" if request.task == "transcribe" else None)
    limit = f"at the limit of {max_tokens} tokens" if max_tokens else "at the token limit"
    more = "raise `maxTokens`, or `see.vlmMaxTokens` for see"
    if answer.ending == "refused":
        reason = f" ({one_line(text, 160)})" if text else ""
        raise UnreadableError(f"{asked}: refused to answer{reason}; try another model", "REFUSED")
    if not text and answer.ending == "cut off":
        instead = "or use a model that does not think first"
        raise UnreadableError(
            f"{asked}: cut off {limit} before it answered; {more}, {instead}", "CUT_OFF"
        )
    if not text:
        raise UnreadableError(f"{asked}: gave an empty answer; try another model", "EMPTY_ANSWER")
    warnings = []
    if answer.ending == "interrupted":
        warnings.append("the server ended the answer early, so text may be missing; see its log")
    elif answer.ending != "complete":
        warnings.append(f"the answer was {answer.ending} {limit}; {more}")
    # It is not cut out, since a picture may show these very tags.
    if text.startswith("<think>") or (answer.is_reasoning and request.task == "transcribe"):
        warnings.append(
            "the text may hold the model's reasoning; use a model that does not think first"
        )
    return Reading(
        text="" if request.task == "transcribe" and text.strip() == NO_TEXT else text,
        model=answer.model or asked,
        tokens=answer.tokens,
        cost_usd=answer.cost_usd,
        warnings=tuple(warnings),
    )
